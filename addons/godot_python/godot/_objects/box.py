"""Carries any Python object through the engine. It comes back as itself."""

from typing import Any

from godot._api import variant_types as vt
from godot._objects.classes import engine_class
from godot._objects.extension import Extension
from godot._objects.script_types import StandIn
from godot._values import packed
from godot._values.callables import to_callable
from godot._values.conversion import plain_number

import _godot

# A boxed object has one box at a time, so that the engine finds it equal to itself.
_box_ids: dict[int, int] = {}


class Box(Extension):
    """GDScript sees a PythonObject, whose properties are the content's public attributes."""

    engine_name = "PythonObject"
    extends = "RefCounted"
    content: Any = None

    def __del__(self) -> None:
        if _box_ids.get(id(self.content)) == self.id:
            del _box_ids[id(self.content)]

    def _get(self, name: str) -> Any:
        return (
            NotImplemented if name.startswith("_") else getattr(self.content, name, NotImplemented)
        )

    def _set(self, name: str, value: object) -> Any:
        if self._get(name) is NotImplemented:
            return NotImplemented
        setattr(self.content, name, value)
        return True


def _box(content: object) -> Any:
    known = _godot.wrap_box(engine_class("RefCounted"), _box_ids.get(id(content), 0))
    if known is not None:
        return known
    made = _godot.create(engine_class("RefCounted"), Box.engine_name)
    _box_ids[id(content)] = _godot.id_of(made)
    _godot.implementations[_godot.id_of(made)].content = content
    return _godot.wrap_box(type(made), _godot.id_of(made))


def adapt(value: Any) -> Any:
    """Something that the core can make a Variant of, for any Python object at all."""
    if isinstance(value, float):
        return float(value)
    if (number := plain_number(value)) is not NotImplemented:
        return number
    if isinstance(value, bytes | bytearray | memoryview):
        return packed.from_bytes(value)
    if packed.is_numpy_array(value):
        kind = packed.natural_kind(value)
        return value.tolist() if kind == vt.ARRAY else packed.from_numpy(value, kind)
    if isinstance(value, range):
        return list(value)
    if isinstance(value, StandIn):
        return value.resolve()
    if callable(value) and not isinstance(value, type):
        return to_callable(value)
    return _box(value)
