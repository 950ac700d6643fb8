"""Fog of war."""
