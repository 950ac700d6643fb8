"""The engine's API dump, and the signatures and enums that are read from it."""
