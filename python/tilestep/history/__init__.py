"""Saving, undoing and replaying a world."""

__all__: list[str] = []
