"""Finds a script's functions, and writes the method for a signal that was connected."""

import ast
from collections.abc import Iterator, Sequence

from godot._api import dump
from godot._api.signatures import python_name
from godot._editor.indentation import unit_of
from godot._editor.parsing.repair import indent_of, lines_of, repair, tolerant_parse

Function = ast.FunctionDef | ast.AsyncFunctionDef

_BUILT_IN = {"String": "str", "StringName": "str", "bool": "bool", "int": "int", "float": "float"}


def _script_class(tree: ast.Module) -> ast.ClassDef | None:
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    marked = (c for c in classes if any("exposed" in ast.unparse(d) for d in c.decorator_list))
    return next(marked, classes[-1] if classes else None)


def outline(source: str) -> list[str]:
    """As `name:line`. The editor matches connections by name, so the script's own go unprefixed."""
    tree = tolerant_parse(repair(source))
    own = _script_class(tree)

    def walk(body: list[ast.stmt], prefix: str) -> Iterator[str]:
        for node in body:
            if isinstance(node, Function):
                yield f"{prefix}{node.name}:{node.lineno}"
            elif isinstance(node, ast.ClassDef):
                yield from walk(node.body, "" if node is own else f"{prefix}{node.name}.")

    return list(walk(tree.body, ""))


def line_of(name: str, source: str) -> int:
    """Of that method of the script's class, from 1; or -1."""
    cls = _script_class(tolerant_parse(repair(source)))
    found = (
        n.lineno for n in (cls.body if cls else ()) if isinstance(n, Function) and n.name == name
    )
    return next(found, -1)


def _annotation(engine_type: str) -> str:
    name = engine_type.strip().partition("[")[0]
    index = dump.index()
    is_known = name.partition(".")[0] in index.places or name in index.enums
    return _BUILT_IN.get(name, name if is_known and name not in index.singletons else "")


def definition(name: str, arguments: Sequence[str], indent: str, unit: str) -> str:
    """Each argument is `name: Type`, in the engine's words."""
    parameters = {"self": ""}
    for argument in arguments:
        label, _, kind = argument.partition(":")
        label = python_name(label.strip()) if label.strip().isidentifier() else "argument"
        while label in parameters:
            label += "_"
        parameters[label] = _annotation(kind)
    listed = ", ".join(f"{label}: {kind}" if kind else label for label, kind in parameters.items())
    return f"{indent}def {name}({listed}) -> None:\n{indent}{unit}pass"


def with_method(source: str, name: str, arguments: Sequence[str]) -> str:
    """The source with that method at the end of the script's class, and the imports it needs."""
    tree = tolerant_parse(repair(source))
    cls = _script_class(tree)
    if cls is None or line_of(name, source) > 0:
        return source
    lines, unit, first = lines_of(source), unit_of(source), cls.body[0]
    end = cls.end_lineno or cls.lineno
    head = lines[first.lineno - 1].encode()[: first.col_offset].decode(errors="ignore")
    indent = indent_of(lines[cls.lineno - 1]) + unit if head.strip() else head
    if head.strip():  # `class Door(Node): pass`
        lines[first.lineno - 1] = f"{head.rstrip()}\n{indent}{lines[first.lineno - 1][len(head) :]}"
    # Comments and unfinished lines that trail the last method stay with it.
    for number in range(end, len(lines)):
        if lines[number].strip():
            if not lines[number].startswith(indent):
                break
            end = number + 1
    lines[end:end] = ["", definition(name, arguments, indent, unit)]
    kinds = {_annotation(each.partition(":")[2]).partition(".")[0] for each in arguments}
    _add_imports(lines, tree, cls, kinds - {"", *_BUILT_IN.values()})
    return "\n".join(lines).rstrip("\n") + "\n"


def _add_imports(lines: list[str], tree: ast.Module, cls: ast.ClassDef, names: set[str]) -> None:
    before = [node for node in tree.body if node.lineno < cls.lineno]
    imports = [node for node in before if isinstance(node, ast.Import | ast.ImportFrom)]
    ours = [node for node in imports if getattr(node, "module", "") == "godot"]
    names -= {alias.asname or alias.name for node in imports for alias in node.names}
    names -= {node.name for node in before if isinstance(node, ast.ClassDef)}
    if not names or any(node.names[0].name == "*" for node in ours):
        return
    last = (ours or imports)[-1] if imports else None
    if last in ours and last and lines[last.lineno - 1] == ast.unparse(last):
        listed = sorted({*names, *map(ast.unparse, last.names)})
        lines[last.lineno - 1] = f"from godot import {', '.join(listed)}"
    else:
        at = last.end_lineno or 0 if last else 0
        lines.insert(at, f"from godot import {', '.join(sorted(names))}")
