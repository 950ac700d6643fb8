"""What Python expects of values beyond the engine's own methods. `types` copies these in."""

import struct
from collections.abc import Iterator
from functools import cache
from typing import Any

from godot._api import dump, signatures
from godot._api import variant_types as vt
from godot._api.errors import FreedObjectError
from godot._values import callables, conversion, declared

import _godot


class Value:
    _kind: int

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __copy__(self) -> Any:
        return _godot.construct(self._kind, self)

    def __deepcopy__(self, memo: object) -> Any:
        return self.__copy__()

    def _operand(self, other: object, comparing: bool) -> object:
        """The other side of an operator, as the engine should see it."""
        return NotImplemented


@cache
def _parts(kind: int) -> list[str]:
    """The members that make up a value, without derived ones such as `Rect2.end`."""
    members = [member["name"] for member in dump.entry(vt.TYPE_NAMES[kind])["members"]]
    return [name for name in members[:4] if name != "end"]


def _shortest(part: object) -> str:
    """A component, with the fewest digits that give the same 32-bit float again."""
    if not isinstance(part, float):
        return repr(part)
    texts = (f"{part:.{digits}g}" for digits in (6, 7, 8))
    exact = (text for text in texts if struct.pack("f", float(text)) == struct.pack("f", part))
    return next(exact, f"{part:.9g}")


class Plain(Value):
    """Vectors, rectangles, transforms and colours."""

    # Above numpy's scalars and below its arrays, so `numpy.float32(2) * vector` is a vector.
    __array_priority__ = -1.0

    def __iter__(self) -> Iterator[Any]:
        return (getattr(self, name) for name in _parts(self._kind))

    def __len__(self) -> int:
        return len(_parts(self._kind))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(_shortest, self))})"

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return type(self), tuple(self)

    def __abs__(self: Any) -> Any:
        return self.abs()

    def __round__(self: Any) -> Any:
        return self.round()

    def _operand(self, other: Any, comparing: bool) -> object:
        if isinstance(other, tuple | list):
            # Equal things must hash alike, so a tuple is added to a vector, but never equals one.
            if comparing:
                return NotImplemented
            made = type(self)(*other)
            is_whole = vt.TYPE_NAMES[self._kind].endswith("i")
            return NotImplemented if is_whole and tuple(made) != tuple(other) else made
        return conversion.plain_number(other)

    def _checked(self, index: object, item: object) -> object:
        name = vt.TYPE_NAMES[self._kind]
        kind = signatures.type_of(dump.entry(name)["indexing_return_type"])
        return conversion.convert(item, kind, what=f"an item of a {name}")

    def _slice(self, part: slice) -> tuple[Any, ...]:
        return tuple(self)[part]

    def _splice(self, part: slice, items: object) -> None:
        raise TypeError(f"a slice of a {type(self).__name__} cannot be assigned to")

    def _delete(self, index: object) -> None:
        raise TypeError(f"the items of a {type(self).__name__} cannot be deleted")


class NodePath(Value):
    def __repr__(self) -> str:
        return f"NodePath({str(self)!r})"

    def __hash__(self) -> int:
        return hash(str(self))

    def _operand(self, other: object, comparing: bool) -> object:
        return _godot.construct(vt.NODE_PATH, other) if isinstance(other, str) else NotImplemented


def _methods_of(target: Any) -> list[Any]:
    if not target:
        return []
    statics = target.get_script_method_list() if target.is_class("Script") else ()
    return [*statics, *target.get_method_list()]


class Callable(Value):
    def __call__(self: Any, *args: object) -> Any:
        try:
            return self.call(*args)
        except TypeError:  # the call was refused: an exception inside it would have been logged
            target = self.get_object() if self.is_standard() else None
            converted = declared.arguments(_methods_of(target), self.get_method(), args)
            if converted is None:
                raise
        return self.call(*converted)

    def callv(self: Any, arguments: Any) -> Any:
        """The engine's own logs a failed call and gives None."""
        return self(*conversion.convert(arguments, vt.ARRAY, what="callv(): 'arguments'"))

    def _operand(self, other: object, comparing: bool) -> object:
        return other if callable(other) else NotImplemented


class Signal(Value):
    def _require_emitter(self: Any) -> None:
        if self.get_object() is None:
            raise FreedObjectError(f"the object of the signal {self} was freed")

    def connect(self: Any, callable: object, flags: int = 0) -> Any:
        self._require_emitter()
        return self._engine_connect(callables.for_signal_of(self.get_object(), callable), flags)

    def disconnect(self: Any, callable: object) -> None:
        self._require_emitter()
        self._engine_disconnect(callable)

    def is_connected(self: Any, callable: object) -> Any:
        return self.get_object() is not None and self._engine_is_connected(callable)

    def has_connections(self: Any) -> Any:
        return self.get_object() is not None and self._engine_has_connections()
