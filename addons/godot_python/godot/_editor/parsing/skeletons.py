"""Classes and functions with their declarations, and without their code."""

import ast
import enum
import inspect
import itertools
import types
from functools import partial
from typing import Any

from godot._classes.declarations import exposed, onready, rpc, signal
from godot._classes.exports import Export, export
from godot._editor.parsing.expressions import evaluate, guess, read_annotation
from godot._editor.parsing.scopes import Scope, Unknown
from godot._objects.base import Base
from godot._objects.script_types import StandIn, is_script

Function = ast.FunctionDef | ast.AsyncFunctionDef
Parameter = inspect.Parameter


def exposing_decorator(node: ast.ClassDef, scope: Scope) -> ast.expr | None:
    found = (d for d in node.decorator_list if guess(getattr(d, "func", d), scope) is exposed)
    return next(found, None)


def build_class(node: ast.ClassDef, outer: Scope) -> type:
    scope = Scope(outer.modules, outer.name, outer.path, node.body, outer)
    bases = tuple(base for each in node.bases if _is_usable(base := _base(each, outer)))
    exposing = exposing_decorator(node, outer)
    if exposing and not any(issubclass(base, Base) for base in bases):
        for each in node.bases:
            evaluate(each, outer)  # says why, if one of them is unknown
    is_enum = any(issubclass(base, enum.Enum) for base in bases)

    def fill(namespace: dict[str, Any]) -> None:
        namespace["__module__"] = outer.name
        for name, member in (_enum_members if is_enum else _members)(node, scope).items():
            namespace[name] = member

    try:
        cls = types.new_class(node.name, bases, None, fill)
        return evaluate(exposing, outer)(cls) if exposing else cls
    except (TypeError, ValueError) as error:
        raise Unknown(str(error), outer, node) from None


def _base(node: ast.expr, scope: Scope) -> Any:
    base = guess(node, scope)
    try:
        return base.__mro_entries__(())[0] if isinstance(base, StandIn) or is_script(base) else base
    except (TypeError, OSError, Unknown) as error:
        raise Unknown(str(error), scope, node) from None


def _is_usable(base: object) -> bool:
    """`Generic`, `Protocol`, `dict` and the like declare nothing that the engine sees."""
    is_ours = isinstance(base, type) and (hasattr(base, "_lines") or issubclass(base, Base))
    return is_ours or isinstance(base, enum.EnumType) or base is int or base is str


def _enum_members(node: ast.ClassDef, scope: Scope) -> dict[str, Any]:
    assigned = [
        t.id
        for n in node.body
        if isinstance(n, ast.Assign)
        for t in n.targets
        if isinstance(t, ast.Name)
    ]
    return {name: scope.look_up(name) for name in assigned if not name.startswith("_")}


def _members(node: ast.ClassDef, scope: Scope) -> dict[str, Any]:
    members: dict[str, Any] = {"__doc__": ast.get_docstring(node), "_lines": {}}
    members["__attribute_docs__"] = {
        name: inspect.cleandoc(after.value.value)
        for statement, after in itertools.pairwise(node.body)
        if isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)
        if isinstance(after.value.value, str)
        for name, _ in _declared(statement)
    }
    if scope.path.startswith("res://"):
        members["_script_path"] = scope.path
    members["__read_annotation__"] = partial(read_annotation, scope)
    members["__annotations__"] = {
        each.target.id: ast.unparse(each.annotation)
        for each in node.body
        if isinstance(each, ast.AnnAssign) and isinstance(each.target, ast.Name)
    }
    for statement in () if scope.modules.headings_only else node.body:
        for name, value in _declared(statement):
            members["_lines"].setdefault(name, statement.lineno)
            if name.startswith("__"):
                continue
            try:
                members[name] = scope.look_up(name, (statement.end_lineno or 0) + 1)
            except Unknown as error:
                # The editor has no use for other attributes, so those may be anything.
                members[name] = _computed(value, scope) or error
                if any(
                    guess(getattr(each, "func", None), scope) in (export, signal) for each in value
                ):
                    scope.modules.faults.append(error)
    return members


def _computed(value: list[ast.expr], scope: Scope) -> Any:
    """An `onready`, of which only the class matters here."""
    call = next(iter(value), None)
    if not (isinstance(call, ast.Call) and guess(call.func, scope) is onready):
        return None
    return onready(guess(next(iter(call.args), None), scope))


def _declared(statement: ast.stmt) -> list[tuple[str, list[ast.expr]]]:
    """The names that a statement of a class body binds, each with what may declare it."""
    match statement:
        case ast.Assign():
            return [(t.id, [statement.value]) for t in statement.targets if isinstance(t, ast.Name)]
        case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
            return [(name, [value])]
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [(statement.name, statement.decorator_list)]
    return []


def build_function(node: Function, scope: Scope) -> Any:
    def skeleton(*args: object, **keywords: object) -> None:
        raise Unknown("the editor does not run this script")

    skeleton.__name__, skeleton.__doc__ = node.name, ast.get_docstring(node)
    skeleton.__signature__ = _signature(node)  # type: ignore[attr-defined]
    result: Any = skeleton
    for decorator in reversed(node.decorator_list):
        result = _decorate(result, decorator, scope)
    return result


def _decorate(function: Any, decorator: ast.expr, scope: Scope) -> Any:
    called = guess(getattr(decorator, "func", decorator), scope)
    if any(called is each for each in (export, rpc, property, staticmethod, classmethod)):
        return evaluate(decorator, scope)(function)
    if isinstance(getattr(called, "__self__", None), Export | property):  # `@health.setter`
        return called(function)
    if ast.unparse(decorator).endswith("cached_property"):
        return property(function)
    return function


def _signature(node: Function) -> inspect.Signature:
    """Its annotations are strings, which may name a class that is not built yet."""
    positional = node.args.posonlyargs + node.args.args
    # Of a default, it only matters whether it is None.
    defaults = [None if ast.unparse(each) == "None" else ... for each in node.args.defaults]
    required = [Parameter.empty] * (len(positional) - len(defaults))
    parameters = [
        Parameter(
            each.arg,
            Parameter.POSITIONAL_OR_KEYWORD,
            default=default,
            annotation=_text(each.annotation),
        )
        for each, default in zip(positional, [*required, *defaults], strict=True)
    ]
    if node.args.vararg:
        parameters.append(Parameter(node.args.vararg.arg, Parameter.VAR_POSITIONAL))
    result = None if isinstance(node, ast.AsyncFunctionDef) else node.returns
    return inspect.Signature(parameters, return_annotation=_text(result))


def _text(annotation: ast.expr | None) -> Any:
    return ast.unparse(annotation) if annotation else Parameter.empty
