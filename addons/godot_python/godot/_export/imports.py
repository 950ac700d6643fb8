"""What a Python file imports, read from its syntax."""

import ast
import warnings
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from godot._project.faults import UNREADABLE, Fault, fault_of

_CATCHING = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


class When(IntEnum):
    ALWAYS = 0
    MAYBE = 1
    NEVER = 2


class Import(NamedTuple):
    module: str  # with its leading dots, if relative
    names: tuple[str, ...]  # those after `from module import`
    line: int
    column: int
    when: When


class Source(NamedTuple):
    tree: ast.Module
    imports: list[Import]
    faults: list[Fault]


def read_source(path: str, file: Path) -> Source:
    try:
        text = file.read_bytes().decode("utf-8-sig")
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            # Only the compiler finds some mistakes, such as `await` outside a coroutine.
            compile(text, path, "exec", dont_inherit=True)
    except UNREADABLE as error:
        return Source(ast.Module([], []), [], [fault_of(path, error)])
    return Source(tree, list(_imports_in(tree)), [])


def may_define(source: Source, name: str, package: str) -> bool:
    """False only if a package's `__init__.py` surely gives it no such attribute."""
    bound = set()
    for node in ast.walk(source.tree):
        match node:
            case ast.ImportFrom(module=None, level=1):
                bound |= {alias.asname for alias in node.names}
            case ast.ImportFrom(module=module, level=0) if module == package:
                bound |= {alias.asname for alias in node.names}
            case ast.Import() | ast.ImportFrom():
                bound |= {alias.asname or alias.name.partition(".")[0] for alias in node.names}
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                bound.add(node.name)
            case ast.Name():
                bound.add(node.id)
    dynamic = {"*", "__getattr__", "globals", "locals", "vars", "setattr", "exec"}
    return bool(source.faults or name in bound or bound & dynamic)


def _imports_in(tree: ast.Module) -> Iterator[Import]:
    pending: list[tuple[ast.AST, When]] = [(tree, When.ALWAYS)]
    while pending:
        node, when = pending.pop()
        if isinstance(node, ast.Import | ast.ImportFrom | ast.Call):
            for module, names in _imported_by(node):
                yield Import(module, names, node.lineno, node.col_offset + 1, when)
        for field, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            if children and isinstance(children[-1], ast.AST):
                inner = max(when, _when_run(node, field))
                if inner < When.NEVER:
                    pending += [(child, inner) for child in children if child is not None]


def _imported_by(
    node: ast.Import | ast.ImportFrom | ast.Call,
) -> list[tuple[str, tuple[str, ...]]]:
    if isinstance(node, ast.Import):
        return [(alias.name, ()) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [("." * node.level + (node.module or ""), tuple(each.name for each in node.names))]
    if _last_name(node.func) not in ("import_module", "__import__"):
        return []
    given = dict(zip(("name", "package"), node.args, strict=False))
    given |= {each.arg: each.value for each in node.keywords if each.arg}
    match given.get("name"), given.get("package"):
        case ast.Constant(str(name)), _ if name and not name.startswith("."):
            return [(name, ())]
        case ast.Constant(str(name)), ast.Name("__package__") if name:
            return [(name, ())]
        case ast.Constant(str(name)), ast.Constant(str(package)) if name.rfind(".", 0, 2) == 0:
            return [(package + name, ())]
    return []


def _when_run(node: ast.AST, field: str) -> When:
    match node:
        case ast.If() | ast.IfExp() if field != "test":
            known = _known_truth(node.test)
            return When.NEVER if known is (field == "orelse") else When.MAYBE
        case ast.match_case() | ast.ExceptHandler() | ast.BoolOp():
            return When.MAYBE
        case ast.Try() | ast.TryStar() if field != "finalbody":
            if any(each.type is None or _catches(each.type) for each in node.handlers):
                return When.MAYBE
        case ast.With() if field == "body":
            for call in (item.context_expr for item in node.items):
                named = isinstance(call, ast.Call) and _last_name(call.func) == "suppress"
                if named and _catches(call):
                    return When.MAYBE
    return When.ALWAYS


def _known_truth(test: ast.expr) -> bool | None:
    """No file of a game is type-checked as it runs, or runs as `__main__`."""
    match test:
        case ast.UnaryOp(ast.Not(), operand) if _last_name(operand) == "TYPE_CHECKING":
            return True
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return False
    return False if _last_name(test) == "TYPE_CHECKING" else None


def _catches(types: ast.expr) -> bool:
    return any(_last_name(each) in _CATCHING for each in ast.walk(types))


def _last_name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")
