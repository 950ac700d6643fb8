"""The project's autoloads and named classes, for `godot.globals`."""

from typing import Any

from godot._api.resources import named_class
from godot._api.singletons import singleton
from godot._classes import named
from godot._project import importer

import _godot

_ids: dict[str, int] = {}
_pending: dict[str, "_Pending"] = {}


class _Pending:
    """Stands for an autoload that an earlier one imports before the engine has made it."""

    def __init__(self, name: str) -> None:
        vars(self)["_name"] = name

    def _node(self) -> Any:
        if (node := _godot.from_id(_ids.get(self._name, 0))) is None:
            raise RuntimeError(
                f"the autoload {self._name} does not exist yet; use it from _ready on"
            )
        return node

    def __getattr__(self, name: str) -> Any:
        return getattr(self._node(), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._node(), name, value)


def announce(name: str, node: object) -> None:
    """The engine names each autoload twice: first with nothing, then with its node."""
    _ids[name] = _godot.id_of(node) if isinstance(node, _godot.Wrapper) else 0
    if _ids[name] and name in _pending:
        importer.rebind(_pending.pop(name), node)


def withdraw(name: str) -> None:
    _ids.pop(name, None)


def look_up(name: str) -> Any:
    if name in _ids or singleton("ProjectSettings").has_setting(f"autoload/{name}"):
        return _godot.from_id(_ids.get(name, 0)) or _pending.setdefault(name, _Pending(name))
    if found := named_class(name):
        return named.class_of(found)
    raise AttributeError(f"the project has no autoload or named class {name!r}")
