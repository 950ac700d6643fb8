"""Works out the expressions that declarations are made of, and refuses all others.

Those are literals, arithmetic, names of constants, enum members, types and value constructors.
Nothing here calls a function that the user wrote.
"""

import ast
import enum
import operator
from collections.abc import Callable, Sized
from types import ModuleType
from typing import Any

from godot._api.resources import load
from godot._classes.declarations import exposed, rpc, signal
from godot._classes.exports import export
from godot._editor.parsing.scopes import END, Scope, Unknown
from godot._values.strings import String, StringName

import _godot

# The editor works these out after each pause in typing, so `9 ** 9 ** 9` must not be tried.
LARGEST_POWER, LONGEST_REPEAT = 1024, 1_000_000

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Pow: operator.pow,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.inv,
    ast.Not: operator.not_,
}
_CALLABLE = (export, signal, exposed, rpc, enum.auto, String, StringName, bool, int, float, str)


def guess(node: ast.expr | None, scope: Scope, otherwise: Any = None) -> Any:
    try:
        return otherwise if node is None else evaluate(node, scope)
    except Unknown:
        return otherwise


def evaluate(node: ast.expr, scope: Scope) -> Any:
    try:
        return _evaluate(node, scope)
    except Unknown as error:
        raise error if error.path else Unknown(str(error), scope, node) from None
    except Exception as error:  # what running it would raise
        raise Unknown(f"{type(error).__name__}: {error}", scope, node) from None


def read_annotation(scope: Scope, text: str) -> Any:
    """As it reads once the module has run, when the project's named classes count too."""
    tree = ast.parse(text.strip(), mode="eval").body
    return evaluate(ast.increment_lineno(tree, END - 1), scope.modules.for_annotations(scope))


def _evaluate(node: ast.expr, scope: Scope) -> Any:
    match node:
        case ast.Constant():
            return node.value
        case ast.Name():
            return scope.look_up(node.id, node.lineno)
        case ast.Tuple():
            return tuple(evaluate(each, scope) for each in node.elts)
        case ast.List():
            return [evaluate(each, scope) for each in node.elts]
        case ast.Dict() if all(node.keys):
            pairs = zip(filter(None, node.keys), node.values, strict=True)
            return {evaluate(key, scope): evaluate(value, scope) for key, value in pairs}
        case ast.UnaryOp():
            return _OPERATORS[type(node.op)](evaluate(node.operand, scope))
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return _operate(node.op, evaluate(node.left, scope), evaluate(node.right, scope))
        case ast.Attribute() if not node.attr.startswith("__"):
            return _attribute(evaluate(node.value, scope), node.attr, scope)
        case ast.Subscript():
            whole = evaluate(node.value, scope)
            return whole if hasattr(whole, "_lines") else whole[evaluate(node.slice, scope)]
        case ast.Call() if _may_call(node, function := guess(node.func, scope)):
            arguments = [evaluate(each, scope) for each in node.args]
            keywords = {str(each.arg): evaluate(each.value, scope) for each in node.keywords}
            return function(*arguments, **keywords)
    raise Unknown(
        f"the editor cannot work out `{ast.unparse(node)}` without running the script; write a "
        "literal, an enum member, a value such as Vector2(1, 2), or a constant of those"
    )


def _operate(op: ast.operator, left: Any, right: Any) -> Any:
    is_huge = (
        isinstance(op, ast.Pow | ast.LShift) and max(abs(right), len(f"{left}")) > LARGEST_POWER
    )
    if isinstance(op, ast.Mult):
        sizes = [(len(a), b) for a, b in ((left, right), (right, left)) if isinstance(a, Sized)]
        is_huge = any(isinstance(n, int) and size * n > LONGEST_REPEAT for size, n in sizes)
        is_huge &= not isinstance(left, _godot.Value) and not isinstance(right, _godot.Value)
    if is_huge:
        raise Unknown("this value is too large for the editor to work out")
    return _OPERATORS[type(op)](left, right)


def _attribute(whole: Any, name: str, scope: Scope) -> Any:
    if isinstance(whole, ModuleType):
        return scope.modules.member(whole.__name__, name)
    if isinstance(whole, Scope):
        return whole.modules.member(whole.name, name)
    if isinstance(found := getattr(whole, name), Unknown):  # a class attribute that is computed
        raise found
    return found


def _may_call(call: ast.Call, function: Any) -> bool:
    if any(each.arg is None for each in call.keywords):
        return False
    if function is load:  # a script is a type; any other resource could take long
        path = getattr(call.args[0], "value", None) if call.args else None
        return isinstance(path, str) and path.endswith((".gd", ".py"))
    if isinstance(function, _godot.Method):  # `Color.from_hsv`, `deg_to_rad`
        owner, entry = function.description
        return bool(owner == "Color" or entry.get("category") == "math")
    is_value = isinstance(function, type) and issubclass(function, _godot.Value | enum.Enum)
    return is_value or any(function is each for each in (*_CALLABLE, list, dict, tuple))
