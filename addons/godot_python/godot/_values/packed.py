"""Filling packed arrays from bytes and numpy arrays, in one copy."""

import sys
from functools import cache
from typing import Any

from godot._api import dump, signatures
from godot._api import variant_types as vt

import _godot


@cache
def element_of(kind: int) -> signatures.Element:
    return signatures.element(dump.entry(vt.TYPE_NAMES[kind])["indexing_return_type"])


def is_numpy_array(value: object) -> bool:
    numpy = sys.modules.get("numpy")  # a game without numpy must not pay for importing it
    return numpy is not None and isinstance(value, getattr(numpy, "ndarray", ()))


def _sized(kind: int, length: int) -> Any:
    array = _godot.construct(kind)
    if array.resize(length):
        raise MemoryError(f"the engine has no room for {length} items")
    return array


def from_bytes(source: bytes | bytearray | memoryview) -> Any:
    view = memoryview(source)
    array = _sized(vt.PACKED_BYTES, view.nbytes)
    if view.nbytes:
        _godot.writable_memory(array)[:] = view.cast("B") if view.c_contiguous else view.tobytes()
    return array


def from_numpy(source: Any, kind: int) -> Any:
    """numpy casts and gathers straight into the engine's memory."""
    numpy = sys.modules["numpy"]
    with memoryview(_godot.construct(kind)) as layout:
        dtype, columns = numpy.dtype(layout.format), (layout.shape or ())[1:]
    name = vt.TYPE_NAMES[kind]
    if columns and source.shape[-1:] != columns:
        raise TypeError(f"a {name} needs {columns[0]} columns, not the shape {source.shape}")
    if source.dtype.kind not in ("biuf" if dtype.kind == "f" else "biu"):
        raise TypeError(f"a {name} cannot hold {source.dtype}; convert it with astype()")
    if source.size and dtype.kind != "f" and not numpy.can_cast(source.dtype, dtype):
        limits = numpy.iinfo(dtype)
        if source.min() < limits.min or source.max() > limits.max:
            raise OverflowError(f"a {name} holds numbers from {limits.min} to {limits.max}")
    array = _sized(kind, source.size // (columns[0] if columns else 1))
    target = numpy.frombuffer(_godot.writable_memory(array), dtype).reshape(source.shape)
    numpy.copyto(target, source, casting="unsafe")
    return array


def natural_kind(source: Any) -> int:
    """The packed type for a numpy array where the engine takes any Variant; else Array."""
    dtype = source.dtype
    if source.ndim == 2 and dtype.kind == "f" and 2 <= source.shape[1] <= 4:
        return vt.TYPE_IDS[f"PackedVector{source.shape[1]}Array"]
    if source.ndim != 1 or dtype.kind not in "iuf":
        return vt.ARRAY
    if dtype.kind == "f":
        return vt.TYPE_IDS["PackedFloat64Array" if dtype.itemsize > 4 else "PackedFloat32Array"]
    if dtype == "uint8":
        return vt.PACKED_BYTES
    fits = sys.modules["numpy"].can_cast(dtype, "int32")
    return vt.TYPE_IDS["PackedInt32Array" if fits else "PackedInt64Array"]
