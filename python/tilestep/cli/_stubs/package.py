"""Joins what the dump declares with what the binding adds, which `additions.pyi.in` declares."""

import ast
import builtins
from collections.abc import Iterable
from pathlib import Path
from string import Template

from . import members, objects, values
from .annotations import OPEN_CLASSES, Annotations, Entry
from .members import Lines, Members

_ADDITIONS = Path(__file__).with_name("additions.pyi.in")
_SCALARS = ("Nil", "bool", "int", "float")
_EXPORT = {
    "hint": 'hint: int = 0, usage: int = 6, hint_string: _b.str = ""',
    "controls": """
        range: _abc.Sequence[float | _b.str] | None = None,
        choices: _abc.Sequence[_b.str] | None = None, flags: _abc.Sequence[_b.str] | None = None,
        file: _b.str | None = None, folder: bool = False, multiline: bool = False,
        group: _b.str = "", subgroup: _b.str = ""
    """,
}
_GLOBALS = '''\
"""The project's autoloads and named classes: `from godot.globals import Music`."""

from typing import Any

def __getattr__(name: str) -> Any: ...
'''


def sources() -> list[Path]:
    """The files that decide what is written, besides the dump."""
    return [_ADDITIONS, *sorted(_ADDITIONS.parent.glob("*.py"))]


def stub_files(api: Entry) -> dict[str, str]:
    """The text of each file of the `godot-stubs` package, by its name."""
    declared = _declarations(api)
    public = [name for name in declared if not name.startswith("_")]
    # As at run time, a star import leaves `print`, `max` and `str` alone.
    starred = [name for name in public if not hasattr(builtins, name)]
    lines = [line for each in declared.values() for line in each]
    return {
        "__init__.pyi": "\n".join([*lines, f"__all__ = {starred!r}", ""]),
        "bindings.pyi": "".join(f"from godot import {name} as {name}\n" for name in public)
        + f"__all__ = {starred!r}\n",
        "globals.pyi": _GLOBALS,
    }


def _declarations(api: Entry) -> Members:
    types = Annotations(api)
    additions = ast.parse(Template(_ADDITIONS.read_text(encoding="utf-8")).substitute(_EXPORT))
    added = {each.name: each for each in additions.body if isinstance(each, ast.ClassDef)}
    found = members.enums(each for each in api["global_enums"] if "." not in each["name"])
    nested = [each for each in api["global_enums"] if each["name"].startswith("Variant.")]
    found |= {name: lines for name, lines in members.enums(nested).items() if "." not in name}
    found["Variant"] = members.block("class Variant", _flat(map(members.enum_class, nested)))
    for each in api["utility_functions"]:
        found[each["name"]] = members.function(each, types, in_class=False)
    functions = {each["name"]: each for each in api["utility_functions"]}
    found = {"_header": []} | found | _members_of(additions.body, functions)

    number = next(each for each in api["builtin_classes"] if each["name"] == "float")
    string = next(each for each in api["builtin_classes"] if each["name"] == "String")
    for entry in api["builtin_classes"]:
        if (name := entry["name"]) in _SCALARS:
            continue
        own = values.value_members(string if name == "StringName" else entry, number, types)
        base = values.base_of(entry, types)
        if name == "StringName":  # Python's methods win
            own = {key: lines for key, lines in own.items() if not hasattr(str, key)}
        if name == "Array" or name.startswith("Packed"):
            inherited = _members_of(added["_Sequence"].body, {})
            own = {key: lines for key, lines in own.items() if key not in inherited}
        found[name] = _class(name, base, entry, own, added.get(name))
        if values.is_plain(entry):
            found[f"_{name}Like"] = values.alias(entry, types)

    classes = {each["name"]: each for each in api["classes"]}
    for name, entry in classes.items():
        own = objects.class_members(entry, classes, types)
        base, spelt = types.class_name(entry.get("inherits", "")), types.class_name(name)
        found[spelt] = _class(spelt, base, entry, own, added.get(name))
        if spelt != name:
            found[name] = members.attribute(entry, f"_Final[{spelt}]")
    for name, spelt in OPEN_CLASSES.items():
        text = f'"""Any {name}. Only the caller knows its class, so it passes for each."""'
        found[spelt] = members.block(f"class {spelt}({name}, _Any)", [text])
    return found


def _class(name: str, base: str, entry: Entry, own: Members, added: ast.ClassDef | None) -> Lines:
    if added:
        base = ", ".join(map(ast.unparse, added.bases)) or base
        own = own | _members_of(added.body, {m["name"]: m for m in entry.get("methods", ())})
    header = f"class {name}({base})" if base else f"class {name}"
    return members.block(header, members.described(entry) + _flat(own.values()))


def _members_of(body: list[ast.stmt], documented: dict[str, Entry]) -> Members:
    """The statements by the name that each declares. A bare function gets the engine's docs."""
    found: Members = {}
    for statement in body:
        name = _name_of(statement)
        lines = ast.unparse(statement).split("\n")
        is_bare = isinstance(statement, ast.FunctionDef) and not ast.get_docstring(statement)
        if is_bare and name in documented:
            lines[-1:] = members.indented(members.described(documented[name]) or ["..."])
        found.setdefault(name, []).extend(lines)
    return found


def _name_of(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return "_header"


def _flat(groups: Iterable[Lines]) -> Lines:
    return [line for lines in groups for line in lines]
