"""What an actor's node shows in the editor, where no layer runs and no actor is made."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from godot import Engine, Node, Rect2, TileMapLayer, TileSet, Transform2D, Vector2, Vector2i

from ..._data.words import unknown
from ...actors._internal import ActorSpec
from ...world import DataError
from .._views.tile_appearance import Look, Looks
from .._views.tile_table import TileTable
from .._views.tree import ancestors


class ActorPreview:
    """Draws a node's tile on the cell where its actor will begin, and finds what is set wrongly."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._settings: object = None
        self._look: Look | None = None
        self._size = 1, 1
        self._place: Transform2D | None = None

    def update(self, node: Any, spec: Callable[[], ActorSpec]) -> None:
        """Follow the node's place and exports. The editor announces no change of the latter."""
        layer = next(filter(_is_grid_layer, _painted_above(node)), None)
        files = (it.get("tiles_file") for it in ancestors(node))
        tiles_file = next(filter(None, files), "")
        own = node.tile_name, node.actors_file, node.actor_name, node.size
        settings = *own, tiles_file, layer, layer and layer.tile_set
        if settings != self._settings:
            self._settings, self._look, self._place, self.warnings = settings, None, None, []
            self._read(node, spec, layer, tiles_file)
            node.update_configuration_warnings()
            node.queue_redraw()
        if layer and self._look and (place := self._place_on(layer, node)) != self._place:
            self._place = place
            node.queue_redraw()

    def draw(self, node: Any) -> None:
        """Draw the tile, if there is one."""
        look = self._look
        if self._place is None or look is None or look.style is None or look.region is None:
            return
        style, region = look.style, look.region
        if style["texture"] is not None:
            corner = Transform2D(0.0, style["offset"] - region.size / 2)
            node.draw_set_transform_matrix(self._place * style["transform"] * corner)
            box = Rect2(Vector2(), region.size)
            node.draw_texture_rect_region(style["texture"], box, region, style["self_modulate"])

    def _read(
        self, node: Any, spec: Callable[[], ActorSpec], layer: TileMapLayer | None, tiles_file: str
    ) -> None:
        if layer is None:
            # The root of a scene of its own gets its layer where it is instanced.
            if node.owner is not None:
                self.warnings.append("Place it below a GridLayer; elsewhere it makes no actor.")
            return
        try:
            self._size = spec().size
        except (DataError, LookupError, OSError, ValueError) as error:
            self.warnings.append(str(error))
        if not node.tile_name:
            return
        try:
            table = _table(layer.tile_set, tiles_file, Engine.get_process_frames())
        except (DataError, OSError) as error:
            self.warnings.append(str(error))
            return
        if numbers := table.nums_of(node.tile_name):
            self._look = Looks(layer, table)[numbers[0]]
        else:
            names = [*table.names, *(group.name for group in table.faces)]
            self.warnings.append(unknown("tile_name", node.tile_name, names))

    def _place_on(self, layer: TileMapLayer, node: Any) -> Transform2D:
        """From the middle of its picture to the node's own space."""
        cell = layer.local_to_map(layer.to_local(node.global_position))
        first = layer.map_to_local(cell)
        half = (layer.map_to_local(cell + Vector2i(*self._size) - Vector2i.ONE) - first) / 2
        style = self._look and self._look.style
        moved = style["offset"] if style else Vector2()
        middle = first + Vector2(0 if moved.x > 0 else half.x, 0 if moved.y > 0 else half.y)
        inward = node.global_transform.affine_inverse() * layer.global_transform
        place: Transform2D = inward * Transform2D(0.0, middle)
        return place


def _painted_above(node: Node) -> list[TileMapLayer]:
    return [it for it in ancestors(node) if isinstance(it, TileMapLayer)]


def _is_grid_layer(layer: TileMapLayer) -> bool:
    """By an export, since a script that the editor does not run has no class there."""
    return layer.get("steps_per_walk_cycle") is not None


@lru_cache(maxsize=1)
def _cached(tile_set: int, tiles_file: str, frame: int) -> list[TileTable]:
    return []


def _table(tile_set: TileSet | None, tiles_file: str, frame: int) -> TileTable:
    """One table for all the nodes of a scene that is being opened. No TileSet is kept alive."""
    kept = _cached(tile_set.get_instance_id() if tile_set else 0, tiles_file, frame)
    if not kept:
        kept.append(TileTable(tile_set, tiles_file))
    return kept[0]
