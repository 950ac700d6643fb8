"""A trigger with arguments, as a rule spells it: `door(key=red_key, cost=2)`."""

import ast
import re
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from ..._data.syntax import parse_expression
from ..._data.words import quoted

_CALL = re.compile(r"([^()=]+?)\s*(\(\s*\w+\s*=.*)", re.DOTALL)
_TRUTH = {"true": True, "false": False}
NO_ARGUMENTS: Mapping[str, Any] = MappingProxyType({})


@lru_cache(4096)
def split_trigger(text: str) -> tuple[str, Mapping[str, Any]]:
    """Its name and its arguments. Raises `ValueError` if those are written wrongly."""
    if (found := _CALL.fullmatch(text)) is None:
        return text, NO_ARGUMENTS
    try:
        call = parse_expression("call" + found[2])
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
            raise ValueError("something follows the arguments")
        arguments = {str(it.arg): _value(it.value) for it in call.keywords if it.arg}
        if call.args or len(arguments) != len(call.keywords):
            raise ValueError("each argument needs a name of its own")
    except ValueError as error:
        example = 'write it as "door(key=red_key, cost=2)", in quotes if it has a comma'
        raise ValueError(f"cannot read the trigger {quoted(text)}: {error}; {example}") from None
    return found[1], MappingProxyType(arguments)


def trigger_name(text: str) -> str:
    """The name alone; or all the text, if its arguments cannot be read."""
    try:
        return split_trigger(text)[0]
    except ValueError:
        return text


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | float() | str() as value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(value=int() | float() as number)):
            return -number
        case ast.Name(id=word):
            return _TRUTH.get(word, word)
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return tuple(map(_value, items))
    raise ValueError("an argument is a number, a word, text in quotes, or a list of those")
