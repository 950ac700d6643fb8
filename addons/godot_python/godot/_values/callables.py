"""Python's functions as the engine's Callables."""

import inspect
from contextlib import suppress
from functools import partial
from types import BuiltinMethodType, CellType, FunctionType, MethodType
from typing import Any
from weakref import WeakKeyDictionary

from godot._api import variant_types as vt
from godot._api.signatures import object_method

import _godot

_HANDLERS = (FunctionType, MethodType, partial)

# A connection may outlive such a function, whose address another one could then take.
_identities: WeakKeyDictionary[FunctionType, object] = WeakKeyDictionary()


def to_callable(function: Any, emitter: object = None) -> Any:
    """With an `emitter`, Python's collector is told that this object alone holds the result."""
    if isinstance(function, BuiltinMethodType):  # `items.append`
        code_id = hash(function.__name__) % 2**63
        return _godot.custom_callable(function, 0, code_id, id(function.__self__), emitter)
    owner = _owner(function)
    if isinstance(function, MethodType):
        receiver, code = function.__self__, function.__func__
        name = getattr(code, "__name__", "")
        if _answers_by_name(receiver, name, code):
            # The kind that scenes and GDScript make, so that both can disconnect it.
            return _godot.construct(vt.CALLABLE, receiver, name)
        return _godot.custom_callable(function, owner, id(code), id(receiver), emitter)
    identity = function
    if _is_counted(owner) and isinstance(function, FunctionType):
        identity = _identities.setdefault(function, object())
        if emitter is not None and _godot.id_of(emitter) == owner and _godot.script_id(emitter):
            function = _WithoutSelf(function, owner, identity)
    return _godot.custom_callable(function, owner, id(identity), 0, emitter)


def for_signal_of(emitter: object, handler: object) -> Any:
    """What to connect, so that a RefCounted is not kept alive by a handler of its own signal."""
    if _is_counted(_godot.id_of(emitter)) and isinstance(handler, _HANDLERS):
        return to_callable(handler, emitter)
    return handler


def _is_counted(object_id: int) -> bool:
    return object_id < 0


class _WithoutSelf:
    """A closure that gets its `self` anew for each call, and so does not hold it in between."""

    def __init__(self, function: FunctionType, owner: int, identity: object) -> None:
        cells = list(function.__closure__ or ())
        self._place = function.__code__.co_freevars.index("self")
        cells[self._place] = CellType()
        self.__wrapped__ = _with_cells(function, cells)
        self.__qualname__ = function.__qualname__
        self._owner, self._identity = owner, identity

    def __call__(self, *args: object) -> Any:
        cells = list(self.__wrapped__.__closure__ or ())
        cells[self._place] = CellType(_godot.from_id(self._owner))
        return _with_cells(self.__wrapped__, cells)(*args)


def _with_cells(function: FunctionType, cells: list[CellType]) -> FunctionType:
    made = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, tuple(cells)
    )
    made.__kwdefaults__ = function.__kwdefaults__
    return made


def _answers_by_name(receiver: Any, name: str, code: object) -> bool:
    is_object = isinstance(receiver, _godot.Wrapper)
    is_its_own = is_object and getattr(type(receiver), name, None) is code
    return is_its_own and bool(object_method("has_method")(receiver, name))


def _owner(function: Any) -> int:
    """The object that a function belongs to. As in GDScript, its connections end with it."""
    owner = getattr(function, "__self__", None)
    if isinstance(function, partial):
        return _owner(function.func)
    if isinstance(function, FunctionType) and function.__closure__:
        cells = dict(zip(function.__code__.co_freevars, function.__closure__, strict=True))
        with suppress(KeyError, ValueError):  # it uses no `self`, or that has no value yet
            owner = cells["self"].cell_contents
    return _godot.id_of(owner) if isinstance(owner, _godot.Wrapper) else 0


def argument_count(function: Any) -> int | None:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # some built-in functions do not tell
        return None
    return sum(each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters)
