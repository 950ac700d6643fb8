"""What the node of a piece or an actor does in the editor, where no layer runs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from godot import (
    CanvasItem,
    Engine,
    Node,
    PropertyHint,
    Rect2,
    TileMapLayer,
    Transform2D,
    Vector2,
    Vector2i,
)

from ..._data.words import unknown
from ...world import DataError
from .._views.tile_appearance import Look, Looks
from .._views.tile_table import TileTable
from .._views.tree import ancestors
from .edited import is_layer, noting, path_in
from .survey import Survey, sentence

_SUGGESTS = int(PropertyHint.PROPERTY_HINT_ENUM_SUGGESTION)
_STRING, _ARRAY, _DICTIONARY = 4, 28, 27
_KINDS = {
    "tile_name": "tile", "changed_tile": "tile", "plan_name": "plan", "story_name": "story",
    "seen_story": "story", "sets_flag": "flag", "needs_flag": "flag", "key": "item", "item": "item",
    "items": "item", "drops": "item", "far_target": "place", "far_doors": "door",
}  # fmt: skip


class Preview:
    """Keeps a node on the middle of a cell, draws its tile, and holds its warnings and drop-downs.

    `check(node)` gives the columns and rows of its picture, and any warnings of its own.
    """

    def __init__(self, check: Callable[[Any], tuple[tuple[int, int], list[str]]]) -> None:
        self.warnings: list[str] = []
        self.layer: TileMapLayer | None = None
        self._check = check
        self._stamp: object = None
        self._look: Look | None = None
        self._tile_name: str | None = None
        self._size = 1, 1

    def notify(self, node: Any, what: int) -> None:
        """Act on one of the node's notifications."""
        if what == Node.NOTIFICATION_INTERNAL_PROCESS:
            if (name := getattr(node, "tile_name", "")) != self._tile_name:
                self._tile_name, is_new = name, self._tile_name is None
                if not is_new:
                    Survey.hurry()
            if Survey.is_due() or Survey.stamp() != self._stamp:
                self._update(node)
        elif what == CanvasItem.NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
            self._snap(node)
        elif what == Node.NOTIFICATION_ENTER_TREE:
            self._stamp = None
            Survey.hurry()
        elif what == Node.NOTIFICATION_EXIT_TREE:
            self.layer = self._look = None
        if what in (Node.NOTIFICATION_READY, CanvasItem.NOTIFICATION_DRAW):
            # A script that is attached later is never ready.
            node.set_process_internal(True)
            node.set_notify_local_transform(True)
        if what == CanvasItem.NOTIFICATION_DRAW:
            self._draw(node)

    def suggest(self, node: Any, row: dict[str, Any], own: Mapping[str, list[str]]) -> None:
        """Make a drop-down of an export that holds a name. A new name may still be typed."""
        name = str(row["name"])
        if (name not in _KINDS and name not in own) or (survey := Survey.of(node)) is None:
            return
        names = own[name] if name in own else survey.names.get(_KINDS[name], [])
        if name == "item":
            names = [*names, *survey.names.get("stat", ())]
        listed = ",".join(it for it in sorted(set(names)) if not set(it) & set(",:;*"))
        if not listed:
            return
        if row["type"] == _STRING:
            row["hint"], row["hint_string"] = _SUGGESTS, listed
        elif row["type"] in (_ARRAY, _DICTIONARY):
            values = {"items": ";2:", "drops": ";3:"}.get(name, "")
            row["hint"] = int(PropertyHint.PROPERTY_HINT_TYPE_STRING)
            row["hint_string"] = f"{_STRING}/{_SUGGESTS}:{listed}{values}"

    @property
    def has_picture(self) -> bool:
        """Whether it draws a tile."""
        return self._look is not None

    def _update(self, node: Any) -> None:
        survey = Survey.of(node)
        if Survey.stamp() == self._stamp:
            return
        self._stamp, self._look, old = Survey.stamp(), None, self.warnings
        self.layer = next((it for it in ancestors(node) if is_layer(it)), None)  # type: ignore[assignment]
        if self.layer is None:
            # The root of a scene of its own gets its layer where it is instanced.
            is_stray = node.owner is not None
            self.warnings = ["Place it below a GridLayer; elsewhere it is left out."] * is_stray
        elif self.layer.tile_set is None:
            self.warnings = [f"Give its layer, {self.layer.name}, a TileSet."]
        else:
            self._size, own = self._check(node)
            found = [] if survey is None else survey.warnings(node)
            unknown_tile = self._find_look(node, self.layer)
            is_told = any("Tile Name" in it or "cannot be read" in it for it in found)
            self.warnings = [*map(sentence, own + unknown_tile * (not is_told)), *found]
            self._snap(node)
        if self.warnings != old:
            node.update_configuration_warnings()
        node.queue_redraw()

    def _find_look(self, node: Any, layer: TileMapLayer) -> list[str]:
        if not (name := node.get("tile_name")):
            return []
        tiles_file = next(filter(None, (path_in(it, "tiles_file") for it in ancestors(node))), "")
        kept = _cached(layer.tile_set.get_instance_id(), tiles_file, Engine.get_process_frames())
        try:
            with noting([]):
                kept[:] = kept or [TileTable(layer.tile_set, tiles_file)]
        except (DataError, OSError) as error:
            return [str(error)]
        if numbers := kept[0].nums_of(name):
            self._look = Looks(layer, kept[0])[numbers[0]]
            return []
        return [f"Tile Name: {unknown('tile', name, kept[0].nums_by_name())}"]

    def _snap(self, node: Any) -> None:
        if (layer := self.layer) and layer.tile_set is not None and node.is_inside_tree():
            middle = layer.to_global(layer.map_to_local(cell_of(node, layer)))
            if not middle.is_equal_approx(node.global_position):
                node.set_notify_local_transform(False)
                node.global_position = middle
                node.set_notify_local_transform(True)
            node.queue_redraw()

    def _draw(self, node: Any) -> None:
        look, layer = self._look, self.layer
        if not layer or look is None or look.style is None or look.region is None:
            return
        style, region, cell = look.style, look.region, cell_of(node, layer)
        if style["texture"] is None or layer.tile_set is None:
            return
        first, moved = layer.map_to_local(cell), style["offset"]
        half = (layer.map_to_local(cell + Vector2i(*self._size) - Vector2i.ONE) - first) / 2
        middle = first + Vector2(0 if moved.x > 0 else half.x, 0 if moved.y > 0 else half.y)
        place = from_layer(node, layer) * Transform2D(0.0, middle)
        corner = Transform2D(0.0, moved - region.size / 2)
        node.draw_set_transform_matrix(place * style["transform"] * corner)
        box = Rect2(Vector2(), region.size)
        node.draw_texture_rect_region(style["texture"], box, region, style["self_modulate"])
        node.draw_set_transform_matrix(Transform2D())


def cell_of(node: Any, layer: TileMapLayer) -> Vector2i:
    """The cell on which a node in the tree stands."""
    return layer.local_to_map(layer.to_local(node.global_position))


def from_layer(node: Any, layer: TileMapLayer) -> Transform2D:
    """From a layer's space to a node's."""
    inward: Transform2D = node.global_transform.affine_inverse() * layer.global_transform
    return inward


@lru_cache(maxsize=1)
def _cached(tile_set: int, tiles_file: str, frame: int) -> list[TileTable]:
    """One table for all the nodes that are drawn anew in a frame. No TileSet is kept alive."""
    return []
