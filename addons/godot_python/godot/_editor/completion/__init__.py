"""Completion, call hints and symbol lookup, on unfinished code and without running any of it."""

import keyword
import pkgutil
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from godot._api import variant_types as vt
from godot._api.constants import (
    ERR_CANT_RESOLVE,
    LOCATION_LOCAL,
    LOCATION_OTHER,
    LOCATION_PARENT_MASK,
    LOOKUP_RESULT_CLASS,
    LOOKUP_RESULT_CLASS_CONSTANT,
    LOOKUP_RESULT_CLASS_ENUM,
    LOOKUP_RESULT_CLASS_METHOD,
    LOOKUP_RESULT_CLASS_PROPERTY,
    LOOKUP_RESULT_CLASS_SIGNAL,
    LOOKUP_RESULT_LOCAL_VARIABLE,
    OK,
)
from godot._api.resources import load
from godot._api.singletons import singleton
from godot._classes.description import Row
from godot._editor.completion.caret import MARK, Caret
from godot._editor.completion.sources import Class
from godot._editor.completion.symbols import Function, Kind, Symbol
from godot._editor.help_pages import markup
from godot._editor.parsing.modules import find_module
from godot._editor.parsing.scopes import Unknown
from godot._project import files, importer
from godot._values.types import value_class

_LOOKUP_TYPES = {
    Kind.CLASS: LOOKUP_RESULT_CLASS,
    Kind.CONSTANT: LOOKUP_RESULT_CLASS_CONSTANT,
    Kind.MEMBER: LOOKUP_RESULT_CLASS_PROPERTY,
    Kind.FUNCTION: LOOKUP_RESULT_CLASS_METHOD,
    Kind.SIGNAL: LOOKUP_RESULT_CLASS_SIGNAL,
    Kind.ENUM: LOOKUP_RESULT_CLASS_ENUM,
}
_FROM_IMPORT = re.compile(r"\s*from\s+([\w.]+)\s+import\b")
_MODULE = re.compile(r"\s*(?:from|import)\s+([\w.]*)$")
_TAKES_NODE_PATH = re.compile(r"\b(get_node|get_node_or_null|has_node|child|onready)$")
_TAKES_ACTION = re.compile(r"(\b(is|get)_action\w*|\baction_\w+|\bget_axis|\bget_vector)$")


def complete(source: str, path: str, owner: Any) -> Row:
    caret = Caret(source, path)
    options, hint = [], ""
    with suppress(RecursionError):  # names that are defined by each other
        hint = _call_hint(caret)
        options = _in_text(caret, owner) if caret.text else _in_code(caret)
    return {"result": OK, "force": False, "call_hint": hint, "options": options}


def _option(text: str, kind: Kind, location: int = LOCATION_OTHER, insert: str = "") -> Row:
    return {
        "kind": int(kind),
        "display": text,
        "insert_text": insert or text,
        "font_color": value_class(vt.COLOR)(1, 1, 1),
        "icon": None,
        "default_value": None,
        "location": location,
    }


def _options(symbols: Iterable[Symbol], caret: Caret, calls: bool = True) -> list[Row]:
    typed = caret.code[caret.word_start :]
    options = []
    for each in symbols:
        is_foreign = each.path != caret.path or not each.line
        if each.name.startswith("_") and is_foreign and not typed.startswith("_"):
            continue
        is_known = each.page or each.path
        location = (
            (LOCATION_PARENT_MASK if is_known else LOCATION_OTHER) if is_foreign else LOCATION_LOCAL
        )
        is_call = calls and each.kind is Kind.FUNCTION and not caret.after.startswith("(")
        options.append(_option(each.name, each.kind, location, each.name + "(" * is_call))
    return options


def _in_code(caret: Caret) -> list[Row]:
    statement = caret.statement
    if found := _FROM_IMPORT.match(statement):
        name = caret.scope.absolute(found[1])
        names = _options(caret.scope.module(name).members().values(), caret, calls=False)
        return names + ([] if name == "godot" else _modules(name))
    if found := _MODULE.match(statement):
        return _modules(
            caret.scope.absolute(found[1].removesuffix(".") if found[1].strip(".") else found[1])
        )
    if re.fullmatch(r"\s*(async\s+)?def\s+", statement):
        return _overrides(caret)
    if re.search(r"\b(class|as|for)\s+$", statement):  # a new name
        return []
    # In `pressed.connect(self.open)` and after `@`, a function is named and not called.
    calls = not re.search(r"(connect(ed)?\(|@)\s*[\w.]*$", statement)
    if (receiver := caret.receiver()) is not None:
        return _options(receiver.members().values(), caret, calls)
    if statement.rstrip().endswith(",") and caret.word_start == len(caret.code):
        return []  # the call hint is of more use here than every name
    named = {
        p.split(":")[0].split("=")[0].strip() for f in _signatures(caret) for p in f.parameters
    }
    return [
        *_options(caret.scope.visible().values(), caret, calls),
        *(_option(f"{name}=", Kind.VARIABLE) for name in sorted(named) if name.isidentifier()),
        *(_option(word, Kind.PLAIN_TEXT) for word in keyword.kwlist),
    ]


def _modules(package: str) -> list[Row]:
    try:
        folders = find_module(package).submodule_search_locations if package else importer.ROOTS
    except Unknown:
        return []
    paths = [files.real_path(each) for each in folders or ()] + ([] if package else sys.path)
    names = {each.name for each in pkgutil.iter_modules(paths)}
    names |= set() if package else {"godot", *sys.stdlib_module_names}
    return [_option(name, Kind.CLASS) for name in sorted(names) if not name.startswith("_")]


def _overrides(caret: Caret) -> list[Row]:
    scope = caret.scope
    if not isinstance(scope, Class):
        return []
    here = caret.before.count("\n") + 1
    written = {name for name, each in scope.own.items() if each.line != here}
    options = []
    for name, each in scope.inherited().items():
        may = each.kind is Kind.FUNCTION and (each.is_virtual or each.path) and name not in written
        if may and isinstance(function := each.value(), Function):
            # An annotation is evaluated, so one whose name is not imported would break the script.
            def usable(kind: str) -> bool:
                return kind.strip().partition(".")[0] in ("None", *scope.visible())

            listed = [
                p if usable(p.partition(":")[2].split("=")[0]) else _bare(p)
                for p in function.parameters
            ]
            returns = f" -> {function.returns}" if usable(function.returns) else ""
            text = f"{name}({', '.join(['self', *listed])}){returns}:"
            options.append(_option(text, Kind.FUNCTION, LOCATION_PARENT_MASK))
    return options


def _bare(parameter: str) -> str:
    return re.sub(r":[^=]*", "", parameter, count=1) if re.match(r"\w+:", parameter) else parameter


def _in_text(caret: Caret, owner: Any) -> list[Row]:
    call = caret.call()
    if call is None or caret.text is None or caret.text["comment"]:
        return []
    callee = caret.code[max(0, call[0] - 100) : call[0]]
    if _TAKES_NODE_PATH.search(callee) and owner is not None:
        paths = (owner.get_path_to(node) for node in owner.find_children("*"))
        return [_option(f'"{path}"', Kind.NODE_PATH) for path in paths]
    if _TAKES_ACTION.search(callee):
        names = (row["name"] for row in singleton("ProjectSettings").get_property_list())
        actions = (name.removeprefix("input/") for name in names if name.startswith("input/"))
        return [_option(f'"{action}"', Kind.CONSTANT) for action in actions]
    return []


def _signatures(caret: Caret) -> list[Function]:
    call = caret.call()
    is_definition = re.match(r"\s*(async\s+)?(def|class|from)\b", caret.statement)
    return caret.value_before(call[0]).signatures() if call and not is_definition else []


def _call_hint(caret: Caret) -> str:
    place = (caret.call() or (0, 0))[1]
    lines = []
    for function in _signatures(caret):
        listed = [
            f"{MARK}{p}{MARK}" if i == place else p for i, p in enumerate(function.parameters)
        ]
        if place < len(listed) or not place or "*" in "".join(listed):
            returns = f" -> {function.returns}" if function.returns else ""
            lines.append(f"{function.name}({', '.join(listed)}){returns}")
    return "\n".join(lines)


def look_up(source: str, name: str, path: str) -> Row:
    """Where the name at the caret is explained or defined."""
    symbol = None
    with suppress(RecursionError):
        symbol = _symbol_at(Caret(source, path), name)
    if symbol and symbol.page:
        member = symbol.name.removesuffix("_")
        page = {"class_name": symbol.page, "class_member": member}
        return {"result": OK, "type": _LOOKUP_TYPES[symbol.kind], **page}
    if symbol and (symbol.path == path or symbol.path.startswith("res://")) and symbol.line:
        return {
            "result": OK,
            "type": LOOKUP_RESULT_LOCAL_VARIABLE,  # the one type whose tooltip takes a text of ours
            "description": markup(symbol.doc),
            "location": symbol.line,
            "script_path": symbol.path,
            "script": None if symbol.path == path else load(symbol.path),
        }
    return {"result": ERR_CANT_RESOLVE, "type": 0}


def _symbol_at(caret: Caret, name: str) -> Symbol | None:
    if caret.text:
        return None
    scope = caret.scope
    if re.fullmatch(r"\s*(async\s+)?def\s+", caret.statement) and isinstance(scope, Class):
        return scope.inherited().get(name) or scope.own.get(name)
    receiver = caret.receiver()
    found = (scope.visible() if receiver is None else receiver.members()).get(name)
    return found and scope.definition_of(found)
