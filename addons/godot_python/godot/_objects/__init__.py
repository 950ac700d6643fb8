"""The engine's classes as Python classes."""
