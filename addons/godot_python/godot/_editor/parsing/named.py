"""`godot.globals`, as the editor reads it: the project's named classes, of which none is run."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from godot._api.resources import Named, load, named_class
from godot._editor.parsing.scopes import END, Scope, Unknown
from godot._editor.parsing.skeletons import exposing_decorator
from godot._objects.script_types import StandIn
from godot._project import files, importer

MODULE = "godot.globals"


class _Parsed(StandIn):
    """Nothing is read until a member or a base is needed, so classes may name each other."""

    def __init__(self, named: Named, modules: Any) -> None:
        super().__init__(named)
        vars(self)["_modules"] = modules

    def resolve(self) -> Any:
        if not self.named.path.endswith(".py"):
            return load(self.named.path)
        scope = self._modules.get(importer.module_name(self.named.path))
        for node in scope.classes:
            if exposing_decorator(node, scope):
                return scope.look_up(node.name)
        raise Unknown(f"{self.named.path} no longer has the class {self.named.name}")


class Globals(Scope):
    """With `first`, a scope whose own names come before those of the named classes."""

    def __init__(self, modules: Any, first: Scope | None = None) -> None:
        super().__init__(modules, MODULE, first.path if first else "", [])
        self._first = first

    def look_up(self, name: str, before_line: int = END) -> Any:
        for scope in (self._first.outer, self._first) if self._first else ():
            with suppress(Unknown):
                return scope and scope.look_up(name)
        named = named_class(name)
        if self.modules.headings_only and not (named and files.is_file(named.path)):
            named = _search(name)
        if named is None:
            raise Unknown(f"the project has no named class {name!r}")
        return _Parsed(named, self.modules)


def _search(name: str) -> Named | None:
    """While the editor makes its list of named classes, a base may not be on it yet."""
    declaration = re.compile(rf"""class_name(\s*=\s*["']|[ \t]+){re.escape(name)}\b""")
    for path in _scripts_in("res://"):
        if declaration.search(files.read_bytes(path).decode(errors="replace")):
            return Named(name, path, "")
    return None


def _scripts_in(folder: str) -> Iterator[str]:
    for name in () if files.is_file(f"{folder}.gdignore") else files.names_in(folder):
        if name.endswith((".py", ".gd")) and files.is_file(folder + name):
            yield folder + name
        elif not name.startswith(".") and files.is_folder(folder + name):
            yield from _scripts_in(f"{folder}{name}/")
