"""Lets Python's `json` write the engine's containers, however deep they lie."""

import json
from typing import Any

from godot._api import variant_types as vt

import _godot

_refuse = json.JSONEncoder.default


def _default(self: json.JSONEncoder, o: Any) -> Any:
    kind = vt.kind_of(type(o)) if isinstance(o, _godot.Value) else vt.ANY
    if kind == vt.DICTIONARY:
        return dict(o.items())
    if kind >= vt.ARRAY:
        return _godot.items(o)
    return str(o) if kind == vt.NODE_PATH else _refuse(self, o)


def install() -> None:
    json.JSONEncoder.default = _default  # type: ignore[method-assign]
