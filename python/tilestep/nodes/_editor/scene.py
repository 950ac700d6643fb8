"""The floors of the scene that is being edited, kept up to date for all the tools."""

from __future__ import annotations

from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from godot import CanvasItem, Node, TileMapLayer, TileSet, Vector2, Vector2i

from ...grid import Cell
from ...levels import Level, PieceKind
from ...levels._internal import PieceSpec, find_footing
from ...motion import Realm, Stairs, Terrain
from ...world import DataError, World
from .._layers.floor_binding import FloorNode
from .._layers.grid_layer import GridLayer
from .._layers.layout import LayoutReader
from .._layers.level_file import FileNode, stamp_of
from .._layers.roles import is_piece
from .._scenes.edited import EditedFloor, is_layer, is_level, is_painted, node_of, noting, path_in
from .._views.tile_table import TileTable, in_project
from .._views.tree import ancestors, walk

FILES = ("tiles_file", "rules_file")


def file_in(node: Node, export: str) -> str:
    """The `res://` path of the file that an export names, or nothing."""
    return (path := path_in(node, export)) and in_project(path)


class ShownFloor(EditedFloor):
    """A floor that has been read. If `is_sound`, its `level` and `terrain` can be had."""

    def __init__(self, head: Node, tables: Tables) -> None:
        super().__init__(head)
        self._shared_tables = tables
        self.is_sound = False
        self.faults: list[str] = []
        """The errors and warnings that a game would log of it."""
        self.grid = next((it for it in self.layers if it.tile_set is not None), None)
        """The layer that gives it its shape and its place."""

    def read(self) -> None:
        """Read its cells and its files."""
        try:
            with noting(self.faults):
                self.is_sound = self.grid is not None and self.terrain is not None
        except DataError as error:
            self.faults += map(str, error.faults)
        except ValueError as error:
            self.faults.append(str(error))

    def table(self, layer: TileMapLayer) -> TileTable:
        if isinstance(self.head, FileNode) and isinstance(layer, GridLayer):
            return layer.tiles
        return self._shared_tables.get(layer.tile_set, self.file_of(layer, "tiles_file"))

    @cached_property
    def level(self) -> Level:
        # The node of a level file runs in the editor, and has rules that no export names.
        if isinstance(self.head, FileNode) and isinstance(self.head, FloorNode):
            return Level(self.head.floor_definition(), self.head.floor_rules())
        return super().level

    @cached_property
    def pieces(self) -> tuple[PieceSpec, ...]:
        """The doors, plates and the like that stand on it."""
        surfaces = {layer: (self.name, name) for layer, name in self.layers.items()}
        nodes = filter(is_piece, walk(self.head, children_first=True))
        return tuple(LayoutReader(self.head, surfaces).read(nodes).pieces)

    @cached_property
    def terrain(self) -> Terrain:
        return self.new_terrain()

    def new_terrain(self) -> Terrain:
        """It in a new world, with its pieces as they are when a game starts."""
        realm = Realm(World())
        terrain = realm.add_floor(self.level.build(realm))
        tables = {name: self.table(layer) for layer, name in self.layers.items()}
        names = cache(lambda _, layer: tables[layer].nums_by_name())
        for spec in self.pieces:
            with suppress(LookupError):  # A game leaves it out, as its own triangle says.
                footing = find_footing(spec, terrain, names)
                if spec.kind is PieceKind.STAIRS:
                    footing.stairs = Stairs(next(iter(spec.targets), "back"))
                footing.paint(False)
                for cell in footing.ruled_cells() if (rule := footing.rule(False)) else ():
                    own = terrain.cell_rules.get(cell)
                    terrain.set_cell_rule(*cell, own | rule if own and rule else rule)
        return terrain

    def is_visible(self) -> bool:
        """Whether the 2D view shows it."""
        return isinstance(self.head, CanvasItem) and self.head.is_visible_in_tree()

    def is_editable(self) -> bool:
        """Whether its layers belong to the edited scene, and not to a file or an instance."""
        root = self.head.get_tree().edited_scene_root
        return all(is_layer(it) and root in (it, it.owner) for it in self.layers)

    def file_of(self, layer: TileMapLayer, export: str) -> str:
        """A layer's own tiles or rules file, or else its level's."""
        return file_in(node_of(layer), export) or file_in(self.head, export)

    def layer_of(self, node: Node) -> TileMapLayer | None:
        """The layer that a node is or lies below, or else the front one."""
        drawn = [it for it in reversed(self.layers) if it.tile_set is not None]
        own = (it for above in (node, *ancestors(node)) for it in drawn if node_of(it) is above)
        return next(own, drawn[0] if drawn else None)

    def tile_names(self) -> list[str]:
        """The names of its tiles and face groups."""
        tables = map(self.table, self.layers if self.is_sound else ())
        return sorted({name for table in tables for name in table.nums_by_name()})

    def cell_at(self, point: Vector2) -> Cell:
        """The cell under a point of the scene."""
        assert self.grid is not None
        cell = self.grid.local_to_map(self.grid.to_local(point))
        return cell.x, cell.y

    def centre_of(self, cell: Cell) -> Vector2:
        """The reverse."""
        assert self.grid is not None
        return self.grid.to_global(self.grid.map_to_local(Vector2i(*cell)))


class Tables:
    """The `TileTable` of each TileSet and tile file, read again only when one of them changes."""

    def __init__(self) -> None:
        self.changes = 0
        """How often a TileSet that it watches has changed."""
        self._watched: dict[int, TileSet] = {}
        self._tables: dict[tuple[int, str], tuple[object, TileTable, list[str]]] = {}

    def get(self, tile_set: TileSet | None, path: str) -> TileTable:
        """Raises `DataError`."""
        key, state = (self.watch(tile_set), path), (self.changes, path and stamp_of(path))
        if key not in self._tables or self._tables[key][0] != state:
            with noting(warnings := list[str]()):
                self._tables[key] = state, TileTable(tile_set, path), warnings
        return self._tables[key][1]

    def warnings_of(self, table: TileTable) -> list[str]:
        """What was logged as it was read."""
        return next((said for _, it, said in self._tables.values() if it is table), [])

    def watch(self, tile_set: TileSet | None) -> int:
        """Count a TileSet's changes from now on, and return its id."""
        key = int(tile_set.get_instance_id()) if tile_set else 0
        if tile_set and key not in self._watched:
            self._watched[key] = tile_set
            tile_set.changed.connect(self._count)
        return key

    def clear(self) -> None:
        """Let all go."""
        for tile_set in self._watched.values():
            tile_set.changed.disconnect(self._count)
        self._watched, self._tables = {}, {}

    def _count(self) -> None:
        self.changes += 1


class EditedScene:
    """The edited scene's floors. One that has not changed is the same object after a `read`."""

    def __init__(self) -> None:
        self.root: Any = None
        self.floors: list[ShownFloor] = []
        self.tables = Tables()
        self._kept: dict[object, ShownFloor] = {}
        self._files: set[str] = set()

    def outside_state(self) -> object:
        """What may change with no edit of the scene: its files and its TileSets."""
        return self.tables.changes, [stamp_of(path) for path in self._files]

    def watch(self, path: str) -> None:
        """Have a file count in `outside_state` until the next `read`."""
        self._files.add(path)

    def read(self, root: Node | None) -> None:
        """Take up a scene as it is now."""
        if root is not self.root:
            self.tables.clear()
            self._kept = {}
        self.root, self._files, kept, self._kept = root, set(), self._kept, {}
        for head in filter(_is_head, walk(root)) if root else ():
            state = self._state_of(floor := ShownFloor(head, self.tables))
            if state not in kept:
                floor.read()
            self._kept[state] = kept.get(state, floor)
        self.floors = list(self._kept.values())

    def is_stale(self) -> bool:
        """Whether a node that it knows has left the tree since."""
        nodes = (node for it in self.floors for node in (it.head, *it.layers))
        return not all(node and node.is_inside_tree() for node in nodes)

    def floor_of(self, node: Node) -> ShownFloor | None:
        """The floor that a node is part of."""
        above = (node, *ancestors(node))
        return next((it for up in above for it in self.floors if it.head is up), None)

    def _state_of(self, floor: ShownFloor) -> object:
        head = floor.head
        nodes = (head, *map(node_of, floor.layers))
        files = [file_in(it, name) for it in nodes for name in FILES]
        files.append(head.file if isinstance(head, FileNode) else "")
        self._files.update(filter(None, files))
        return (
            *(head.get_instance_id(), floor.name, self.tables.changes, *floor.layers.values()),
            *((it.get_instance_id(), it.z_index) for it in floor.layers),
            *(self.tables.watch(it.tile_set) for it in floor.layers),
            *(hash(bytes(it.get_tile_map_data_as_array())) for it in floor.layers),
            repr(floor.pieces),
            *(str(it.get("bounds")) for it in nodes),
            *((path, path and stamp_of(path)) for path in files),
        )


def _is_head(node: Node) -> bool:
    return is_level(node) or (is_painted(node) and not any(map(is_level, ancestors(node))))
