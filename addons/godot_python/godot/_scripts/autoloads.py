"""The project's autoloads and named classes, for `godot.globals`."""

from typing import Any

from godot._objects.base import load
from godot._objects.classes import path_of_named_class, singleton
from godot._scripts import importer

import _godot

_ids: dict[str, int] = {}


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
    for module in importer.project_modules() if _ids[name] else ():
        for key, value in list(vars(module).items()):
            if type(value) is _Pending and value._name == name:
                setattr(module, key, node)


def withdraw(name: str) -> None:
    _ids.pop(name, None)


def look_up(name: str) -> Any:
    from godot._scripts.script import PythonScript

    if name in _ids or singleton("ProjectSettings").has_setting(f"autoload/{name}"):
        return _godot.from_id(_ids.get(name, 0)) or _Pending(name)
    if path := path_of_named_class(name):
        script = load(path)
        ours = PythonScript.of(script)
        return ours.python_class() if ours else script
    raise AttributeError(f"the project has no autoload or named class {name!r}")
