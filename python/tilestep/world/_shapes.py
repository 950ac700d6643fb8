"""What JSON loses of a `snapshot()` that a game wrote: its tuples, and keys that are not text.

A shape travels beside the snapshot, which stays as recordings have digested it.
"""

import json
from typing import Any

from ._plain import plain


def shape_of(value: Any) -> dict[str, Any] | None:
    """What `reshaped` needs to make it from `plain(value)`; None if that is equal to it."""
    return None if plain(value) == value else _shape(value)


def reshaped(data: Any, shape: dict[str, Any] | None) -> Any:
    """Plain data in a shape, as far as that still fits: a migration may have changed it."""
    if not shape:
        return data
    inner = shape.get("in", {})
    if type(data) is list:
        items = [reshaped(item, inner.get(str(at))) for at, item in enumerate(data)]
        return tuple(items) if shape.get("tuple") else items
    if type(data) is dict:
        keys = {json.dumps(key): key for key in shape.get("keys", ())}
        return {keys.get(key, key): reshaped(item, inner.get(key)) for key, item in data.items()}
    return data


def _shape(value: Any) -> dict[str, Any] | None:
    keys: list[Any] = []
    if isinstance(value, dict):
        keys = [key for key in value if not isinstance(key, str)]
        items = [(k if isinstance(k, str) else json.dumps(k), it) for k, it in value.items()]
    elif isinstance(value, list | tuple):
        items = [(str(at), item) for at, item in enumerate(value)]
    else:
        return None
    inner = {key: found for key, item in items if (found := _shape(item))}
    shape = {"tuple": isinstance(value, tuple), "keys": plain(keys), "in": inner}
    return {key: it for key, it in shape.items() if it} or None
