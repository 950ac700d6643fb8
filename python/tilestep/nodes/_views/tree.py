"""Finding nodes in the scene tree, and calling them later."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import godot
from godot import Node, Node2D, TileMapLayer, Transform2D

from ...grid import Cell

T = TypeVar("T")


def ancestors(node: Node) -> Iterator[Node]:
    """A node's parent, its parent, and so on."""
    while (node := node.get_parent()) is not None:
        yield node


def nearest(node: Node, kind: type[T]) -> T | None:
    """The first of a node's ancestors that is of a class."""
    return next((found for found in ancestors(node) if isinstance(found, kind)), None)


def walk(node: Node, *, children_first: bool = False) -> Iterator[Node]:
    """A node and all below it. With `children_first`, in the order in which they get ready."""
    if not children_first:
        yield node
    for child in node.get_children():
        yield from walk(child, children_first=children_first)
    if children_first:
        yield node


def later(node: Node, call: Callable[[], object]) -> None:
    """As `call_deferred`, for a method of an object that a node holds: dropped with the node."""

    def unless_freed() -> None:
        if node:
            call()

    godot.Callable(unless_freed).call_deferred()


def cell_under(node: Node2D, layer: TileMapLayer) -> Cell:
    """The cell of a layer on which a node of the same scene stands, in the tree or out of it."""
    shared = next(it for it in ancestors(node) if it is layer or it.is_ancestor_of(layer))
    point = _within(layer, shared).affine_inverse() * _within(node, shared).origin
    cell = layer.local_to_map(point)
    return cell.x, cell.y


def _within(node: Node, above: Node) -> Transform2D:
    placed = Transform2D()
    while node is not above:
        placed = node.transform * placed if isinstance(node, Node2D) else placed
        node = node.get_parent()
    return placed
