"""The conversions that the C core leaves to Python: all that are not exact or not frequent."""

import enum
import os
import sys
from collections.abc import Collection, Mapping
from typing import Any

from godot._api import variant_types as vt
from godot._api.signatures import Element
from godot._values import packed
from godot._values.callables import to_callable

import _godot

# The implicit conversions between value types that GDScript makes too.
_ALIKE = (
    *(("Vector2", "Vector2i"), ("Vector3", "Vector3i"), ("Vector4", "Vector4i")),
    *(("Rect2", "Rect2i"), ("Basis", "Quaternion"), ("Transform3D", "Projection")),
)
_IMPLICIT = {(vt.TYPE_IDS[a], vt.TYPE_IDS[b]) for pair in _ALIKE for a, b in (pair, pair[::-1])}
_SCALARS = {vt.BOOL: bool, vt.INT: int, vt.FLOAT: float, vt.STRING: str, vt.STRING_NAME: str}


def plain_number(value: Any) -> Any:
    """A numpy scalar as Python's own; NotImplemented for anything else."""
    numpy = sys.modules.get("numpy")
    if numpy is not None and isinstance(value, numpy.number | numpy.bool_):
        number = value.item()
        return number if type(number) in (bool, int, float) else NotImplemented
    return NotImplemented


def convert(value: Any, kind: int, detail: Element | None = None, what: str = "the value") -> Any:
    """The value as that Variant type; else a TypeError that says `what` is wrong."""
    if kind == vt.ANY or (detail is None and _is_exactly(value, kind)):
        return value
    converted = _coerce(value, kind, detail, what)
    if converted is NotImplemented:
        wanted = _SCALARS[kind].__name__ if kind in _SCALARS else vt.TYPE_NAMES[kind]
        raise TypeError(f"{what} must be {wanted}, not {_type_name(value)}")
    return converted


def convert_element(value: Any, element: Element, what: str) -> Any:
    converted = convert(value, element.type, what=what)
    if element.class_name and value is not None and not value.is_class(element.class_name):
        raise TypeError(f"{what} must be {element.class_name}, not {_type_name(value)}")
    if element.script is not None and value is not None and not isinstance(value, element.script):
        raise TypeError(f"{what} must be {element.script.__name__}, not {_type_name(value)}")
    return converted


def element_of(array: Any) -> Element:
    """What an Array or a packed array may hold."""
    if (kind := vt.kind_of(type(array))) != vt.ARRAY:
        return packed.element_of(kind)
    kind = array.get_typed_builtin()
    if kind != vt.OBJECT:
        return Element(kind)
    return Element(kind, array.get_typed_class_name(), array.get_typed_script())


def elements_of(dictionary: Any) -> tuple[Element, Element]:
    """What a Dictionary's keys and values may be."""
    d = dictionary
    return (
        Element(d.get_typed_key_builtin(), d.get_typed_key_class_name(), d.get_typed_key_script()),
        Element(
            d.get_typed_value_builtin(), d.get_typed_value_class_name(), d.get_typed_value_script()
        ),
    )


def coerce(value: Any, kind: int, detail: Element | None, callee: str, name: str) -> Any:
    """For an argument that is not of its parameter's type. NotImplemented if it cannot be."""
    return _coerce(value, kind, detail, f"{callee}: {name!r}")


def _type_name(value: object) -> str:
    return "None" if value is None else type(value).__name__


def _is_exactly(value: object, kind: int) -> bool:
    if kind == vt.OBJECT:
        return value is None or isinstance(value, _godot.Wrapper)
    if isinstance(value, _godot.Value):
        return vt.kind_of(type(value)) == kind
    return type(value) is _SCALARS.get(kind) and kind != vt.STRING_NAME


def _coerce(value: Any, kind: int, detail: Element | None, what: str) -> Any:
    if kind in _SCALARS:
        return _to_scalar(value, kind)
    if kind >= vt.ARRAY:
        return _to_sequence(value, kind, detail, what)
    if kind == vt.DICTIONARY and isinstance(value, Mapping):
        return _godot.construct(kind, dict(value))
    if kind == vt.CALLABLE and callable(value):
        return to_callable(value)
    if kind == vt.NODE_PATH and isinstance(value, str):
        return _godot.construct(kind, value)
    if kind == vt.COLOR and isinstance(value, str):
        return _to_color(value, what)
    if kind == vt.RID and isinstance(value, _godot.Wrapper) and hasattr(value, "get_rid"):
        return value.get_rid()
    if isinstance(value, _godot.Value) and (vt.kind_of(type(value)), kind) in _IMPLICIT:
        return _godot.construct(kind, value)
    if kind in vt.PLAIN and (isinstance(value, tuple | list) or packed.is_numpy_array(value)):
        try:
            return type(_godot.construct(kind))(*value) if len(value) > 1 else NotImplemented
        except TypeError as error:
            raise TypeError(f"{what}: {error}") from None
    return NotImplemented


def _to_color(text: str, what: str) -> Any:
    impossible = _godot.construct(vt.COLOR, -1, -1, -1)
    color = impossible.from_string(text, impossible)
    if color == impossible:
        raise ValueError(f"{what}: {text!r} is neither a colour's name nor a code like '#ff8800'")
    return color


def _to_scalar(value: Any, kind: int) -> Any:
    if kind in (vt.STRING, vt.STRING_NAME):
        if isinstance(value, os.PathLike):
            value = os.fspath(value)
        is_text = isinstance(value, str) or _is_exactly(value, vt.NODE_PATH)
        return _godot.construct(kind, value) if is_text else NotImplemented
    if isinstance(value, enum.Enum):
        value = value.value
    if hasattr(value, "__index__") and not hasattr(value, "dtype"):
        value = value.__index__()
    number = value if isinstance(value, int | float) else plain_number(value)
    if number is NotImplemented or (isinstance(number, float) and kind != vt.FLOAT):
        return NotImplemented
    return _SCALARS[kind](number)


def _to_sequence(value: Any, kind: int, detail: Element | None, what: str) -> Any:
    if kind == vt.PACKED_BYTES and isinstance(value, bytes | bytearray | memoryview):
        return packed.from_bytes(value)
    if packed.is_numpy_array(value):
        if kind in vt.PACKED and kind != vt.PACKED_STRINGS:
            try:
                return packed.from_numpy(value, kind)
            except TypeError as error:
                raise TypeError(f"{what}: {error}") from None
        value = value.tolist()
    if isinstance(value, str | Mapping) or not isinstance(value, Collection):
        return NotImplemented
    element = packed.element_of(kind) if kind in vt.PACKED else detail
    if element is None:
        return _godot.construct(kind, list(value))
    if kind == vt.ARRAY and _is_exactly(value, kind) and element_of(value) == element:
        return value
    items = [convert_element(item, element, f"{what}[{i}]") for i, item in enumerate(value)]
    if kind == vt.ARRAY:
        return _godot.construct(kind, items, *element)
    if kind == vt.PACKED_BYTES:
        if not all(0 <= item <= 255 for item in items):
            raise OverflowError(f"{what}: a PackedByteArray holds numbers from 0 to 255")
        return packed.from_bytes(bytes(items))
    return _godot.construct(kind, items)
