"""The engine as a source of scenes. With none installed, they are baked and read from the disk."""

from types import ModuleType
from typing import Protocol


class SceneSource(Protocol):
    """What only a running engine can do."""

    def read(self, path: str) -> object:
        """The `Scene` of the file at `path`."""

    def module(self, script: str) -> ModuleType:
        """The module at a `res://` path, which may be in a pack."""


_source: SceneSource | None = None


def install_scene_source(source: SceneSource) -> None:
    """Take all scenes and rules scripts from `source` from now on."""
    global _source
    _source = source


def scene_source() -> SceneSource | None:
    """The one that is installed, if any."""
    return _source
