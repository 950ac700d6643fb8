"""`Guard | None`, where `Guard` stands for a type without being a Python class."""

from typing import Any


class AnyOf:
    """Python's own union takes classes only, and would test by class where a script decides."""

    def __init__(self, *options: Any) -> None:
        nested = (each.options if type(each) is AnyOf else (each,) for each in options)
        self.options: tuple[Any, ...] = sum(nested, ())

    def __or__(self, other: object) -> "AnyOf":
        return AnyOf(self, other)

    def __ror__(self, other: object) -> "AnyOf":
        return AnyOf(other, self)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, tuple(type(None) if o is None else o for o in self.options))

    def __repr__(self) -> str:
        return " | ".join(getattr(each, "__name__", None) or repr(each) for each in self.options)
