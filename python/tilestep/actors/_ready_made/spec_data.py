"""Specs as plain data, for snapshots. What has its default value is left out."""

from __future__ import annotations

from dataclasses import fields, replace
from typing import Any, Generic, TypeVar

from .reach import read_cell
from .specs import ActorSpec, DropChance, Patrol

S = TypeVar("S", bound=ActorSpec)

# The fields that snapshots store under another key.
_KEYS = {"max_hp": "hp", "num": "tile"}
_FIELDS = {key: name for name, key in _KEYS.items()}


class SpecData(Generic[S]):
    """Keeps the data of an actor's latest spec, since every snapshot asks for it."""

    __slots__ = ("_data", "_kind", "_spec")

    def __init__(self, kind: type[S]) -> None:
        self._kind = kind
        self._spec: S | None = None
        self._data: dict[str, Any] = {}

    def write(self, spec: S) -> dict[str, Any]:
        """A spec's data, which must not be changed."""
        if spec is not self._spec:
            self._spec, self._data = spec, _write_fields(spec, self._kind)
        return self._data

    def read(self, data: dict[str, Any], spec: S) -> S:
        """The spec that the data describes: `spec` itself, if that fits."""
        if data == self.write(spec):
            return spec
        values: dict[str, Any] = {field.name: field.default for field in fields(self._kind)}
        return replace(spec, **values | _read_fields(data))


def _write_fields(spec: object, kind: type[Any]) -> dict[str, Any]:
    values = ((field, getattr(spec, field.name)) for field in fields(kind))
    return {
        _KEYS.get(field.name, field.name): _write(value)
        for field, value in values
        if value != field.default
    }


def _read_fields(data: dict[str, Any]) -> dict[str, Any]:
    return {_FIELDS.get(key, key): _read(key, value) for key, value in data.items()}


def _write(value: Any) -> Any:
    match value:
        case Patrol():
            return value.value
        case DropChance():
            return _write_fields(value, DropChance)
        case tuple() | list():
            return [_write(item) for item in value]
        case float() if value.is_integer():  # 2.0 and 2 are one spec, and must have one hash.
            return int(value)
    return value


def _read(key: str, value: Any) -> Any:
    match key:
        case "patrol":
            return Patrol(value) if isinstance(value, str) else tuple(map(read_cell, value))
        case "drops":
            return tuple(DropChance(**_read_fields(row)) for row in value)
        case "count" | "size":
            return read_cell(value)
        case "items" if isinstance(value, dict):  # Code may give them as a file does.
            return dict(value)
        case "items":
            return tuple((item, count) for item, count in value)
    return value
