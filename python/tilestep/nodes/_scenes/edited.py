"""The floors of a scene in the editor, where their scripts do not run and have only exports."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from godot import Node, Rect2i, ResourceUID, TileMap, TileMapLayer

from ...grid import FloorDefinition, LayerDefinition
from ...grid._internal import SQUARE
from ...levels import Level
from ...motion import Realm, RuleBook, Terrain
from ...world import World
from .._layers.floor_binding import numbered
from .._layers.tile_rules import custom_rules, file_rules
from .._views.painted_cells import box_around, read_cells
from .._views.tile_board import board_of
from .._views.tile_table import TileTable
from .._views.tree import ancestors


def is_layer(node: Node) -> bool:
    """Whether a node is a `GridLayer`."""
    return isinstance(node, TileMapLayer) and is_painted(node)


def is_painted(node: Node) -> bool:
    """Whether a node is a `GridLayer` or a `GridTileMap`."""
    return node.get("steps_per_walk_cycle") is not None


def node_of(layer: TileMapLayer) -> Node:
    """The node with a layer's exports: itself, or the `GridTileMap` that it is a layer of."""
    return layer if is_painted(layer) else layer.get_parent()


def is_level(node: Node) -> bool:
    """Whether a node is a `GridLevel`."""
    return node.get("rules_script") is not None and node.get("tiles_file") is not None


def is_world(node: Node) -> bool:
    """Whether a node is a `GridWorld`."""
    return node.get("hide_other_floors") is not None


def owner_in_editor(node: Node) -> Node | None:
    """The node that owns the world in which this one lies."""
    chain = [
        it for it in (node, *ancestors(node)) if is_painted(it) or is_level(it) or is_world(it)
    ]
    return next(filter(is_world, chain), chain[-1] if chain else None)


def path_in(node: Node, export: str) -> str:
    """The `res://` path that an export holds, or nothing."""
    path = node.get(export)
    return str(ResourceUID.ensure_path(path)) if isinstance(path, str) and path else ""


@contextmanager
def noting(warnings: list[str]) -> Iterator[None]:
    """Keep the kit's warnings out of the log, where each edit would repeat them."""

    def note(record: logging.LogRecord) -> bool:
        warnings.append(record.getMessage())
        return False

    log = logging.getLogger("tilestep")
    log.filters.insert(0, note)
    try:
        yield
    finally:
        log.removeFilter(note)


class EditedFloor:
    """A floor as it is painted now. Make a new one after an edit. A wrong file is a `DataError`.

    Its `name` is the one that it has in the edited scene, unless another is given.
    """

    def __init__(self, head: Node, name: str = "") -> None:
        owner = owner_in_editor(head) or head
        self.head = head
        self.name = name or str(head.name if owner is head else owner.get_path_to(head))
        self.layers: dict[TileMapLayer, str] = {}
        """Its `GridLayer`s from back to front, each with its name in the floor."""
        for layer in _own_layers(head) if is_painted(head) else _layers_below(head):
            free = (it for it in numbered(str(layer.name)) if it not in self.layers.values())
            self.layers[layer] = next(free)
        self._tables: dict[object, TileTable] = {}

    @classmethod
    def of(cls, node: Node) -> EditedFloor | None:
        """The floor that a node is, or lies on."""
        chain = (node, *ancestors(node))
        head = next(filter(is_level, chain), None) or next(filter(is_layer, chain), None)
        return None if head is None else cls(head)

    def table(self, layer: TileMapLayer) -> TileTable:
        """The numbers and names of a layer's tiles."""
        key = (
            layer.tile_set,
            path_in(node_of(layer), "tiles_file") or path_in(self.head, "tiles_file"),
        )
        if key not in self._tables:
            self._tables[key] = TileTable(*key)
        return self._tables[key]

    @cached_property
    def level(self) -> Level:
        """Its cells and rules as data."""
        nodes, book = [self.head, *map(node_of, self.layers)], RuleBook()
        drawn = {self.table(it): it.tile_set for it in self.layers if it.tile_set is not None}
        for table, tile_set in drawn.items():
            book |= custom_rules(tile_set, table)
        for path in filter(None, dict.fromkeys(path_in(it, "rules_file") for it in nodes)):
            book |= file_rules(path, list(drawn))
        # A layer that is a floor by itself may use all the ground that is painted beside it.
        parent = self.head.get_parent() if is_layer(self.head) else None
        beside = (
            [it for it in parent.get_children() if isinstance(it, TileMapLayer)] if parent else []
        )
        boxes = [it.get_used_rect() for it in (*self.layers, *beside)]
        box = box_around([*boxes, *(it.get("bounds") or Rect2i() for it in nodes)])
        origin = box.position.x, box.position.y
        layers = tuple(
            LayerDefinition(name, read_cells(it, self.table(it), box), it.z_index, origin)
            for it, name in self.layers.items()
        )
        faces = next(filter(None, (table.faces for table in drawn)), ())
        board = next(map(board_of, drawn.values()), SQUARE)
        return Level(FloorDefinition(self.name, layers, faces, board), book)

    @cached_property
    def terrain(self) -> Terrain:
        """Its painted cells under their rules, in a world of its own that never ticks."""
        realm = Realm(World())
        return realm.add_floor(self.level.build(realm))


def _own_layers(node: Node) -> list[TileMapLayer]:
    if isinstance(node, TileMap):
        return [node.get_child(index, True) for index in range(node.get_layers_count())]
    return [node] if isinstance(node, TileMapLayer) else []


def _layers_below(node: Node) -> Iterator[TileMapLayer]:
    for child in node.get_children():
        if is_painted(child):
            yield from _own_layers(child)
        if not (is_level(child) or is_world(child)):
            yield from _layers_below(child)
