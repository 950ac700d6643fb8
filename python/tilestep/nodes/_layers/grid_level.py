"""The node that makes one floor of several layers."""

from collections.abc import Iterator

from godot import Node, Node2D

from .floor_binding import Floored
from .grid_world import InWorld, Ruled
from .layer_binding import Painted


class GridLevel(Ruled, Floored, Node2D):
    """One floor, whose layers are the GridLayers and GridTileMaps below it, by their names."""

    def _grid_members(self) -> Iterator[Painted]:
        return _painted_below(self)

    def _grid_reveal(self, shown: bool) -> None:
        self.visible = shown


def _painted_below(node: Node) -> Iterator[Painted]:
    for child in node.get_children():
        if isinstance(child, Painted):
            yield child
        elif isinstance(child, InWorld):
            continue
        yield from _painted_below(child)
