"""Saves in named slots."""
