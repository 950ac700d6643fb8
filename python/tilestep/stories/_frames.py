"""Where a waiting story stands: its line, locals and loops, in a form that can be compared."""

from __future__ import annotations

import functools
import gc
import sys
import types
from collections.abc import Callable, Coroutine, Hashable, Iterator
from enum import Enum
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

_MOST_VALUES = 5000
_ATOMS = frozenset({types.NoneType, bool, int, float, str, bytes, range})
_FIXED = (type, types.ModuleType, types.BuiltinFunctionType, Enum)
_AS_THEY_ARE = (*_ATOMS, *_FIXED)
_COLLECTIONS = (tuple, list, set, frozenset)
_leaves: set[int] = set()


def leaf(method: F) -> F:
    """Mark a method that returns straight after its one wait, so that its locals do not matter."""
    _leaves.add(id(method.__code__))
    return method


def is_kit(module: object) -> bool:
    """Whether a module's name is one of the kit's."""
    return str(module).startswith("tilestep.")


def author_line(coroutine: Coroutine[Any, Any, Any] | None = None) -> tuple[str, int] | None:
    """The innermost line that is not the kit's: of a waiting coroutine, or of the running code."""
    frames: list[types.FrameType] = []
    if coroutine is not None:
        frames = [it.cr_frame for it in _chain(coroutine)][::-1]
    else:
        frame: types.FrameType | None = sys._getframe(1)  # noqa: SLF001 (its documented name)
        while frame is not None and is_kit(frame.f_globals.get("__name__")):
            frame = frame.f_back
        frames = [] if frame is None else [frame]
    own = (it for it in frames if not is_kit(it.f_globals.get("__name__")))
    return next(((it.f_code.co_filename, it.f_lineno) for it in own), None)


def state_of(coroutine: Coroutine[Any, Any, Any]) -> Hashable:
    """Equal for two moments from which a coroutine goes on alike. None if that cannot be told."""
    return _state_of(coroutine) if _shows_loops() else None


def _state_of(coroutine: Coroutine[Any, Any, Any]) -> Hashable:
    freezer = _Freezer()
    try:
        return tuple(freezer.frame(it, it.cr_frame) for it in _chain(coroutine))
    except Exception:  # A local is too large, or cannot be looked into.
        return None


def _chain(coroutine: Any) -> Iterator[Any]:
    while isinstance(coroutine, types.CoroutineType) and id(coroutine.cr_code) not in _leaves:
        yield coroutine
        coroutine = coroutine.cr_await


class _Freezer:
    def __init__(self) -> None:
        self._left = _MOST_VALUES

    def frame(self, owner: object, frame: types.FrameType) -> Hashable:
        # Only the collector is shown the iterators of `for` loops, which are no named locals.
        held = gc.get_referents(owner)
        functions = (it for it in held if getattr(it, "__code__", None) is frame.f_code)
        # The variables around a function are not its own state, any more than globals are.
        outer = {id(cell) for it in functions for cell in it.__closure__ or ()}
        return frame.f_lasti, *(self.value(it) for it in held if id(it) not in outer)

    def value(self, it: Any) -> Hashable:
        self._left -= 1
        kind: Any = type(it)
        if self._left < 0:
            raise OverflowError
        if kind in _ATOMS or isinstance(it, _AS_THEY_ARE):
            return kind, it
        if isinstance(it, _COLLECTIONS):
            return kind, *map(self.value, it)
        if kind is dict:
            return kind, *map(self.value, it.items())
        if kind in (types.FrameType, types.CoroutineType):
            return None
        if kind is types.CodeType:
            return id(it)
        if kind is types.FunctionType:
            return id(it.__code__), self.value(it.__defaults__)
        if kind is types.CellType:
            return self.value(gc.get_referents(it))
        if kind is types.GeneratorType:
            return it.gi_frame and self.frame(it, it.gi_frame)
        if is_kit(kind.__module__) and kind.__hash__ is not None:
            return hash(it), it
        return self.value(it.__reduce_ex__(2))


@functools.cache
def _shows_loops() -> bool:
    """Whether this Python lets two rounds of a `for` be told apart. No loop is cut otherwise."""

    @types.coroutine
    def pause() -> Any:
        yield

    @leaf
    async def wait() -> None:
        await pause()

    async def twice() -> None:
        for _ in (0, 0):
            await wait()

    probe, states = twice(), set()
    for _ in range(2):
        probe.send(None)
        states.add(_state_of(probe))
    probe.close()
    return len(states) == 2
