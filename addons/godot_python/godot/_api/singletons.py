"""The engine's singletons, each looked up when it is first needed."""

from functools import cache
from typing import Any

from godot._api import dump

import _godot

_singletons: dict[str, Any] = {}


def singleton(name: str) -> Any:
    if name not in _singletons:
        if name != "Engine" and name not in present_singletons():
            raise AttributeError(f"the singleton {name} does not exist in this run of the engine")
        _singletons[name] = _godot.singleton(name)
    return _singletons[name]


def present_singletons() -> list[str]:
    """Not by `has_singleton`, which also answers true for the editor's in a game."""
    return _godot.items(singleton("Engine").get_singleton_list())


@cache
def nearest_known(name: str) -> str:
    """The class itself, unless it comes from an extension or a newer engine."""
    while name and name not in dump.index().classes:
        name = str(singleton("ClassDB").get_parent_class(name))
    return name or "Object"


class AbsentSingleton:
    """Lets a tool script import `EditorInterface` in a game. It is false, and using it raises."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __bool__(self) -> bool:
        return self._name in present_singletons()

    def __getattr__(self, attribute: str) -> Any:
        return getattr(singleton(self._name), attribute)
