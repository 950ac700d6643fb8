"""The kit's frozen data as JSON, and back. Only its own records and enums are made."""

import base64
import dataclasses
import sys
import zlib
from collections.abc import Mapping
from enum import Enum
from types import MappingProxyType
from typing import Any

import numpy as np

from ..._lazy import import_rules

_KIT = __name__.partition(".")[0] + "."
_SEQUENCES: dict[str, Any] = {"tuple": tuple, "list": list, "frozenset": frozenset}


def encode(value: Any) -> Any:
    """Plain data, in which each list starts with a word for what it stands for."""
    kind = type(value)
    if isinstance(value, Enum):
        return ["enum", _name_of(kind), encode(value.value)]
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        packed = base64.b64encode(zlib.compress(value.tobytes(), 1)).decode()
        return ["array", value.dtype.str, list(value.shape), packed]
    if isinstance(value, Mapping):
        return ["mapping", [[encode(key), encode(item)] for key, item in value.items()]]
    if kind in _SEQUENCES.values():
        return [kind.__name__, [encode(item) for item in value]]
    name = _name_of(kind)
    if isinstance(value, tuple):
        return ["data", name, dict(zip(kind._fields, map(encode, value), strict=True))]
    given = (field.name for field in dataclasses.fields(value) if field.init)
    return ["data", name, {field: encode(getattr(value, field)) for field in given}]


def decode(data: Any) -> Any:
    """The reverse of `encode`, with mappings and arrays that cannot be written to."""
    match data:
        case None | bool() | int() | float() | str():
            return data
        case ["enum", str(name), value]:
            return _class_of(name)(decode(value))
        case ["array", str(kind), shape, str(packed)]:
            return np.frombuffer(zlib.decompress(base64.b64decode(packed)), kind).reshape(shape)
        case ["mapping", pairs]:
            return MappingProxyType({decode(key): decode(item) for key, item in pairs})
        case ["data", str(name), dict(fields)]:
            return _class_of(name)(**{key: decode(item) for key, item in fields.items()})
        case [str(kind), items] if kind in _SEQUENCES:
            return _SEQUENCES[kind](map(decode, items))
    raise ValueError("not baked data")


def _name_of(kind: type) -> str:
    if not _is_data(kind):
        raise TypeError(f"a {kind.__qualname__} is not data that can be baked")
    return f"{kind.__module__}:{kind.__name__}"


def _class_of(name: str) -> Any:
    module, _, attribute = name.partition(":")
    # Only what is loaded, so that a file cannot choose what is imported.
    if module not in sys.modules:  # noqa: TID251
        import_rules()
    loaded = sys.modules.get(module)  # noqa: TID251
    kind = getattr(loaded, attribute, None) if module.startswith(_KIT) else None
    if not _is_data(kind):
        raise ValueError(f"{name} is not data of the kit")
    return kind


def _is_data(kind: Any) -> bool:
    if not isinstance(kind, type) or not kind.__module__.startswith(_KIT):
        return False
    options = getattr(kind, "__dataclass_params__", None)
    named_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
    return issubclass(kind, Enum) or named_tuple or bool(options and options.frozen)
