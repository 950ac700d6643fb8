"""Marks for the members of a public class that are there for the kit alone.

A name that starts with `_` is touched only by its own class, so an operation that another part of
the kit needs has a plain name. With one of these marks it stays out of the public API, and may
change in any release.
"""

from typing import Annotated, TypeAlias, TypeVar

T = TypeVar("T")

Internal: TypeAlias = Annotated[T, "internal"]
"""The annotation of an attribute that holds one of the kit's own objects."""


def internal(member: T) -> T:
    """Mark a method or a property."""
    return member
