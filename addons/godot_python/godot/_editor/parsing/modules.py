"""Finds the source of the modules that a script imports, without importing them."""

import ast
import importlib
import tokenize
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from godot._editor.parsing import expressions, named, skeletons
from godot._editor.parsing.scopes import Scope, Unknown, parse
from godot._project import files, importer

# These are imported for real: they are not the user's code, and declarations are made of them.
TRUSTED = ("godot", "godot.bindings", "abc", "enum", "math", "typing")


class Modules:
    """The modules that one parse has looked at, and the faulty declarations in them."""

    # How a scope works out what its names are bound to.
    evaluate = staticmethod(expressions.evaluate)
    build_class = staticmethod(skeletons.build_class)
    build_function = staticmethod(skeletons.build_function)

    def __init__(self, headings_only: bool = False) -> None:
        self.headings_only = headings_only  # classes get their bases and `@exposed`, but no members
        self.faults: list[Unknown] = []
        self._scopes: dict[str, Scope] = {named.MODULE: named.Globals(self)}

    def open_script(self, path: str, tree: ast.Module) -> Scope:
        """The script itself comes from the editor, which may not have saved it."""
        name = importer.module_name(path) if path.startswith("res://") else "<script>"
        scope = self._scopes[name] = Scope(self, name, path, tree.body)
        return scope

    def for_annotations(self, scope: Scope) -> Scope:
        return named.Globals(self, scope)

    def get(self, name: str) -> Any:
        if name in TRUSTED:
            return importlib.import_module(name)
        if name not in self._scopes:
            spec = find_module(name)
            path = files.with_slashes(spec.origin or "")
            if path.startswith("res://") and (proper := importer.module_name(path)) != name:
                return self.get(proper)
            self._scopes[name] = Scope(self, name, path, read_body(path))
        return self._scopes[name]

    def member(self, module_name: str, name: str) -> Any:
        if f"{module_name}.{name}" == named.MODULE:
            return self.get(named.MODULE)
        module = self.get(module_name)
        if not isinstance(module, Scope):
            if not hasattr(module, name):
                raise Unknown(f"{module_name} has no {name!r}")
            return getattr(module, name)
        if name in module.bindings or module_name == named.MODULE:
            return module.look_up(name)
        try:
            return self.get(f"{module_name}.{name}")
        except Unknown:
            return module.look_up(name)


def find_module(name: str) -> ModuleSpec:
    parent, _, last = name.rpartition(".")
    folders = list(find_module(parent).submodule_search_locations or ()) if parent else None
    # By its last name alone, or a namespace package would look for its parent in `sys.modules`.
    spec = importer.find_spec(name, folders) or PathFinder.find_spec(last, folders)
    if spec is None:
        raise Unknown(f"there is no module {name!r}")
    if isinstance(spec.loader, importer.AliasLoader):
        return find_module(spec.loader.name)
    return spec


def read_body(path: str) -> list[ast.stmt]:
    if not path.endswith(".py"):  # a bare folder, or a compiled module
        return []
    try:
        if path.startswith("res://"):
            return parse(files.read_text(path)).body
        with tokenize.open(path) as file:
            return parse(file.read()).body
    except SyntaxError as error:
        raise Unknown(f"{path}:{error.lineno}: {error.msg}") from None
    except (OSError, ValueError) as error:
        raise Unknown(f"{path} cannot be read: {error}") from None
