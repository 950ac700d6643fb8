"""Flags and stats: named numbers, truth values and texts."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

MAX_NUMBER = 10**15
MAX_TEXT = 10_000


def checked_value(value: Any) -> Any:
    """A value as it comes back from a save. Raises for what would not, or has run away."""
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise ValueError(f"a text has grown past {MAX_TEXT:,} characters")
        return str(value)
    if not isinstance(value, float) and not hasattr(value, "__index__"):
        raise TypeError(f"a flag or stat is a number, a text, True or False, not {value!r}")
    number = float(value) if isinstance(value, float) else int(operator.index(value))
    if abs(number) > MAX_NUMBER or math.isnan(number):
        raise ValueError(f"a number has grown past {MAX_NUMBER:,}")
    return number


class Values:
    """Read and set as `values.name` or `values["name"]`. Its lack of methods frees all names."""

    __slots__ = ("_get", "_names", "_set")
    _get: Callable[[str], Any]
    _set: Callable[[str, Any], object]
    _names: Callable[[], Iterable[str]]

    def __init__(
        self,
        get: Callable[[str], Any],
        set: Callable[[str, Any], object],
        names: Callable[[], Iterable[str]],
    ) -> None:
        for slot, function in (("_get", get), ("_set", set), ("_names", names)):
            object.__setattr__(self, slot, function)

    def __getitem__(self, name: str) -> Any:
        return self._get(_checked_name(name))

    def __setitem__(self, name: str, value: Any) -> None:
        self._set(_checked_name(name), checked_value(value))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __iter__(self) -> Iterator[str]:
        return iter(self._names())

    def __repr__(self) -> str:
        return repr({name: self[name] for name in self})


def _checked_name(name: str) -> str:
    if not isinstance(name, str) or not name:
        raise TypeError(f"a flag or stat has a name, such as 'met_smith', not {name!r}")
    return name
