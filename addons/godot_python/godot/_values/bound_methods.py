"""Gives a method of an engine object what a Callable has: `self.hurt.bind(3)`, `self.ping.rpc()`.

The names are added to Python's own type of bound methods. A method class of ours would cost every
call the interpreter's fast path, and would not be what `inspect` and `asyncio` take for a method.
Any other object's methods answer as they did.
"""

import gc
from types import MethodType
from typing import Any

from godot._api import dump
from godot._values.callables import to_callable

import _godot


class _OfItsCallable:
    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, method: Any, owner: type) -> Any:
        if method is None:
            return self
        if _is_the_engines(method.__self__) and not hasattr(method.__func__, self._name):
            return getattr(to_callable(method), self._name)
        return getattr(method.__func__, self._name)


def _is_the_engines(receiver: object) -> bool:
    cls = receiver if isinstance(receiver, type) else type(receiver)
    return issubclass(cls, _godot.Wrapper | _godot.Value)


def install() -> None:
    (attributes,) = gc.get_referents(vars(MethodType))
    for function in dump.entry("Callable")["methods"]:
        if not function["is_static"]:
            attributes[function["name"]] = _OfItsCallable(function["name"])
    _godot.type_modified(MethodType)
