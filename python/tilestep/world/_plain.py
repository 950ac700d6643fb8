"""Plain data: what a snapshot is made of, and checks of what claims to be one."""

import json
import operator
from typing import Any, TypeVar

from .._library import core

T = TypeVar("T")

_KINDS = {dict: "a mapping", list: "a list", str: "text", int: "a whole number"}


def plain(value: Any) -> Any:
    """A copy as it would come back from a file, so that play and replay see the same."""
    copy = core.plain_copy(value)
    return json.loads(_encode(value)) if copy is None else copy


def canonical(value: Any) -> bytes:
    """The one spelling of plain data that is hashed."""
    return core.sorted_json(value) or _encode_sorted(value).encode()


def in_order(value: Any) -> bytes:
    """As `canonical`, but keys keep their order, which a game may go by."""
    return core.ordered_json(value) or _encode_in_order(value).encode()


def expect(value: object, kind: type[T], what: str) -> T:
    """`value`, if it is of exactly this kind."""
    if type(value) is not kind:
        found = "nothing" if value is None else _KINDS.get(type(value), type(value).__name__)
        raise ValueError(f"{what} must be {_KINDS[kind]}, not {found}")
    return value


def whole(value: object, what: str, low: int = -(2**62), high: int = 2**62) -> int:
    """`value`, if it is a whole number from `low` to `high`."""
    number = expect(value, int, what)
    if not low <= number <= high:
        raise ValueError(f"{what} must be from {low:,} to {high:,}")
    return number


def pair(value: object, what: str) -> tuple[int, int]:
    """Two whole numbers."""
    items = expect(value, list, what)
    if len(items) != 2:
        raise ValueError(f"{what} must be two numbers")
    return whole(items[0], what), whole(items[1], what)


def _number(value: Any) -> int:
    if hasattr(value, "__index__"):  # A number read from a numpy array.
        return operator.index(value)
    raise TypeError(f"{value!r} is not plain data; use numbers, text, lists and dicts")


_encode = json.JSONEncoder(allow_nan=False, default=_number).encode
_encode_sorted = json.JSONEncoder(
    allow_nan=False, default=_number, sort_keys=True, separators=(",", ":")
).encode
_encode_in_order = json.JSONEncoder(
    allow_nan=False, default=_number, check_circular=False, separators=(",", ":")
).encode
