"""Python's values as the debugger's panels can show them: as copies, made of the engine's types."""

import traceback
from collections import deque
from collections.abc import Collection
from itertools import islice
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from godot._values.conversion import plain_number

import _godot

MOST_ITEMS = 100  # of one container
MOST_IN_ALL = 1000  # of one variable, with all that it holds
MOST_CHARACTERS = 2000
DEEPEST = 4
MORE = "\N{HORIZONTAL ELLIPSIS}"


def is_data(name: str, value: object) -> bool:
    """False for what a module or a class defines or imports, rather than keeps."""
    kinds = (type, ModuleType, FunctionType, MethodType, _godot.Method)
    is_typing = type(value).__module__ in ("typing", "__future__")
    return not (name.startswith("__") or issubclass(type(value), kinds) or is_typing)


def attributes_of(value: object) -> dict[str, Any]:
    """What the object stores. No property runs, so looking changes nothing."""
    found = {}
    for cls in reversed(type(value).__mro__):
        for name, slot in vars(cls).items() if "__slots__" in vars(cls) else ():
            if isinstance(slot, MemberDescriptorType) and hasattr(value, name):
                found[name] = slot.__get__(value)
    found |= vars(value) if type(value).__dictoffset__ else {}
    return {name: each for name, each in found.items() if not str(name).startswith("__")}


def shown(value: object) -> Any:
    return _Copier().copy(value, DEEPEST)


def summary(error: BaseException) -> str:
    """Its type and message. The lines above a syntax error's, which are indented, are left out."""
    lines = traceback.format_exception_only(error)
    return _text("".join(line for line in lines if not line.startswith(" ")).strip())


class _Copier:
    def __init__(self) -> None:
        self._left = MOST_IN_ALL

    def copy(self, value: Any, depth: int) -> Any:
        self._left -= 1
        try:
            return self._copy(value, depth)
        except Exception as error:  # a half-built object's `__repr__`, most often
            return f"<{type(value).__name__}, which raised {type(error).__name__}>"

    def _copy(self, value: Any, depth: int) -> Any:
        kind: Any = type(value)
        if value is None or kind in (bool, float) or (kind is int and -(2**63) <= value < 2**63):
            return value
        if kind is str:
            return _text(value)
        if isinstance(value, _godot.Wrapper):
            return value if _godot.is_alive(value) else "<freed object>"
        if isinstance(value, _godot.Value):
            return value
        if (number := plain_number(value)) is not NotImplemented:
            return self._copy(number, depth)
        is_plain = kind.__repr__ is object.__repr__
        if isinstance(value, dict) or is_plain:
            return self._mapping(value, is_plain, depth)
        if isinstance(value, list | set | frozenset | deque) or kind is tuple:
            if not depth:
                return f"<{kind.__name__} of {len(value)}>"
            items = [self.copy(each, depth - 1) for each in self._some(value)]
            return items + [f"{MORE} {len(value) - len(items)} more"] * (len(items) < len(value))
        return _text(repr(value))

    def _mapping(self, value: Any, is_object: bool, depth: int) -> Any:
        kind, entries = type(value).__name__, attributes_of(value) if is_object else value
        if not depth:
            return f"<{kind}>"
        pairs = self._some(entries.items())
        copy = {"__class__": kind} if is_object else {}
        for key, each in pairs:
            name = self.copy(key, 0) if type(key) in (str, int) else _text(repr(key))
            copy[name] = self.copy(each, depth - 1)
        if len(pairs) < len(entries):
            copy[MORE] = f"{len(entries) - len(pairs)} more"
        return copy

    def _some(self, items: Collection[Any]) -> list[Any]:
        return list(islice(items, max(0, min(MOST_ITEMS, self._left))))


def _text(text: str) -> str:
    cut = text[:MOST_CHARACTERS] + MORE * (len(text) > MOST_CHARACTERS)
    return cut.encode(errors="backslashreplace").decode().replace("\0", "\\0")
