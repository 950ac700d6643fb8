"""A scene's `Marker2D`s as spawns, for the live scene and the baked one alike."""

from collections.abc import Container, Mapping
from typing import Any

from godot import Marker2D, Node, TileMapLayer

from ...levels import Spawn
from .._views.tree import ancestors, cell_under
from .tile_rules import plain_value

Surfaces = Mapping[TileMapLayer, tuple[str, str]]
"""The floor and layer that each TileMapLayer stands for."""


def read_marker(
    node: Marker2D, root: Node, surfaces: Surfaces, heads: Container[Node]
) -> tuple[str, Spawn] | None:
    """Its floor and spawn: on the layer above it, or else on the first of the nearest level."""
    drawn = [surface for surface in surfaces if surface.tile_set is not None]
    for above in ancestors(node):
        below = (it for it in drawn if it is above or above.is_ancestor_of(it))
        if (surface := next(below, None)) is not None:
            floor, layer = surfaces[surface]
            cell, layer = cell_under(node, surface), layer if surface is above else ""
            return floor, Spawn(str(node.name), "marker", cell, layer, 0, properties(node, root))
        if above in heads:
            break
    return None


def properties(node: Node, root: Node) -> dict[str, Any]:
    """A node's metadata, and its path."""
    # A name that starts with an underscore is the editor's.
    names = (name for name in map(str, node.get_meta_list()) if not name.startswith("_"))
    given: dict[str, Any] = {name: plain_value(node.get_meta(name)) for name in names}
    return given | {"path": str(root.get_path_to(node))}
