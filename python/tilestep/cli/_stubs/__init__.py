"""Writes the type stubs of the `godot` package from the engine's documented API dump."""

from .package import sources, stub_files

__all__ = ["sources", "stub_files"]
