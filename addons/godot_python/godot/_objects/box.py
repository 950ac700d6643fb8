"""Carries any Python object through the engine. It comes back as itself."""

from typing import Any

from godot._objects.classes import engine_class
from godot._objects.extension import Extension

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


def box(content: object) -> Any:
    known = _godot.wrap_box(engine_class("RefCounted"), _box_ids.get(id(content), 0))
    if known is not None:
        return known
    made = _godot.create(engine_class("RefCounted"), Box.engine_name)
    _box_ids[id(content)] = _godot.id_of(made)
    _godot.implementations[_godot.id_of(made)].content = content
    return _godot.wrap_box(type(made), _godot.id_of(made))
