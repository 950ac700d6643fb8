"""The utility functions that take numbers or vectors of any type, such as `lerp`."""

from collections.abc import Callable
from typing import Any

from godot._api.signatures import utility

# These report a wrong argument by returning None, or the message in place of a result.
GENERIC = frozenset(
    ("abs", "ceil", "clamp", "floor", "lerp", "max", "min", "round", "sign", "snapped", "wrap")
)


def checked(name: str) -> Callable[..., Any]:
    """That function, raising a TypeError for a wrong argument."""
    unchecked = utility(name)

    def function(*args: object, **keywords: object) -> Any:
        result = unchecked(*args, **keywords)
        if result is None or type(result) is str:
            given = ", ".join(type(value).__name__ for value in (*args, *keywords.values()))
            raise TypeError(f"{name}() cannot take ({given}). {result or ''}".rstrip())
        return result

    function.__name__ = function.__qualname__ = name
    return function
