"""Looking up the scene tree."""

from collections.abc import Iterator
from typing import TypeVar

from godot import Node

T = TypeVar("T")


def ancestors(node: Node) -> Iterator[Node]:
    """A node's parent, its parent, and so on."""
    while (node := node.get_parent()) is not None:
        yield node


def nearest(node: Node, kind: type[T]) -> T | None:
    """The first of a node's ancestors that is of a class."""
    return next((found for found in ancestors(node) if isinstance(found, kind)), None)
