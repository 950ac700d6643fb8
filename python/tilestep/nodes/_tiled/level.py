"""The node that shows a Tiled map as a level."""

from __future__ import annotations

from collections.abc import Iterator

from godot import CanvasItem, Color, Engine, PackedVector2Array, Polygon2D, Rect2, Vector2

from ..._data.words import quoted, unknown
from ...grid import LayerDefinition
from ...grid._cells import empty_cells
from ...levels._level.level import Spawn
from ...levels._tiled.file import load_tiled
from ...levels._tiled.map import TiledMap
from ...motion import DynamicTile, RuleBook
from ...world import Fault
from .._layers.floor_binding import numbered
from .._layers.grid_input import GridInput
from .._layers.grid_level import GridLevel
from .._layers.layer_binding import Painted
from .._layers.level_file import FileRead, FromFile
from .._views.tile_table import TileTable
from .layers import Drawing, FileLayer
from .play import follow, free_cell, names_hero
from .table import PAWN, TiledTable


class TiledLevel(FromFile, GridLevel):
    """A level whose layers, tiles and rules are those of a Tiled map. Tile numbers are its ids."""

    _file_filter = "*.tmx,*.tmj,*.json,*.xml"
    _tiled_drawing: Drawing | None = None
    _tiled_checked: TiledMap | None = None

    @property
    def map(self) -> TiledMap:
        """What `load_tiled` gave for its file."""
        return self._tiled_drawn().map

    @property
    def spawns(self) -> tuple[Spawn, ...]:
        """One for each object of the map, in the file's order."""
        return self.map.level.spawns

    @property
    def tiles(self) -> TileTable:
        """The numbers and names of its tiles: `self.tiles["box"]`."""
        return self._tiled_drawn().table

    def place(self, spawn: Spawn | str, num: int | None = None) -> DynamicTile:
        """Make a dynamic tile on a spawn, or on the first of that name, in place of its picture.

        It has the number `num`, or else that of the spawn's tile.
        """
        drawing, spawns = self._tiled_drawn(), self.spawns
        if isinstance(spawn, str):
            names = [it.name for it in spawns]
            if spawn not in names:
                raise LookupError(unknown("spawn", spawn, [name for name in names if name]))
            spawn = spawns[names.index(spawn)]
        layer = self._tiled_layer_for(spawn.layer).dynamic_layer
        if picture := drawing.pictures.pop(id(spawn), None):
            picture.free()
        return layer.create_dynamic(spawn.num if num is None else num, *spawn.cell)

    def floor_rules(self) -> RuleBook:
        """The map's rules, under those of `rules_file` and of layers of your own."""
        self._tiled_read()
        if self._tiled_drawing is None:
            return super().floor_rules()
        level = self._tiled_drawing.map.level
        # The reader calls the floor after the file, and the world after this node.
        name = self._grid_floor_name() if self._grid_floor is None else self._grid_floor.name
        cells = {name if it == level.floor.name else it: c for it, c in level.rules.cells.items()}
        return RuleBook(level.rules.tiles, cells) | super().floor_rules()

    def _grid_members(self) -> Iterator[Painted]:
        self._tiled_read()
        # The file's layers come first, so that they keep their names.
        return iter(sorted(super()._grid_members(), key=lambda it: not isinstance(it, FileLayer)))

    def _file_check(self) -> None:
        self._tiled_checked = load_tiled(self.file)

    def _file_build(self) -> FileRead:
        tiled, self._tiled_checked = self._tiled_checked or load_tiled(self.file), None
        table = TiledTable(tiled, self.tiles_file)
        drawing = self._tiled_drawing = Drawing(table)
        if tiled.background is not None:
            drawing.root.add_child(_ground(drawing.area, Color(*tiled.background)))
            drawing.root.move_child(drawing.root.get_child(-1), 0)
        if self.playable and not Engine.is_editor_hint():
            drawing.root.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
            table.place_of(PAWN)
            self.call_deferred("_tiled_play")
        self.add_child(drawing.root)
        self.move_child(drawing.root, 0)
        warnings = [*tiled.warnings, *table.images.warnings]
        overlaps = any(node.y_sort_enabled for _, node in drawing.tile_layers)
        if overlaps and tiled.render_order.endswith("up"):
            cause = f"the render order {quoted(tiled.render_order)} is drawn from the top down"
            warnings.append(Fault(self.file, 1, cause))
        return FileRead(tiled.sources, warnings)

    def _file_clear(self) -> None:
        # Layers of the user's own leave this floor with what is painted on them, to join the next.
        for member in list(self._grid_members()):
            for layer in member._grid_layers:
                for tile in list(layer.dynamic_layer):
                    if not tile.deleted:
                        tile.delete()
            member._grid_hide()
            member._grid_floor, member._grid_layers = None, ()
        drawing, self._tiled_drawing = self._tiled_drawing, None
        if drawing is not None and drawing.root:
            drawing.root.free()

    def _tiled_read(self) -> None:
        if not self._file_begun:
            self.reload()

    def _tiled_drawn(self) -> Drawing:
        self._tiled_read()
        if self._tiled_drawing is None:
            cause = "\n".join(map(str, self.faults)) or "its file is not set"
            raise LookupError(f"{self._grid_floor_name()} has no map: {cause}")
        return self._tiled_drawing

    def _tiled_layer_for(self, name: str) -> FileLayer:
        """The layer of this name, or else the top one, if what stands on it is plainly seen."""
        drawing = self._tiled_drawn()
        plain = {
            node._grid_given.name: node
            for layer, node in drawing.tile_layers
            if layer.visible and layer.opacity == 1 and layer.parallax == (1, 1)
        }
        if not plain:
            taken = {layer.name for layer in self.floor.layers}
            name, box = next(it for it in numbered("Spawns") if it not in taken), drawing.box()
            cells, origin = empty_cells(box.size.x, box.size.y), (box.position.x, box.position.y)
            plain[name] = drawing.add_tile_layer(LayerDefinition(name, cells, len(taken), origin))
        found: FileLayer = plain.get(name) or [*plain.values()][-1]
        return found

    def _tiled_play(self) -> None:
        drawing = self._tiled_drawing
        if drawing is None or not self.is_inside_tree() or self.realm.hero is not None:
            return
        hero = self._tiled_hero()
        self.realm.add_hero(hero)
        view = self._grid_find_clock().views[hero]
        if not view._layer.node.y_sort_enabled:
            view.z_index = 1  # Above the objects on his layer, and still below the next tile layer.
        follow(view, self.global_transform * drawing.reach(), drawing.map.tile_size[1])
        drawing.root.add_child(GridInput())

    def _tiled_hero(self) -> DynamicTile:
        names = self.tiles.names
        named = [name for name in names if names_hero(name)]
        num = names[named[0]] if named else PAWN
        marked = [it for it in self.spawns if names_hero(it.name) or names_hero(it.kind)]
        if marked:
            return self.place(marked[0], marked[0].num or num)
        for name in named:
            for layer, cell in self._grid_cells_of(name):
                if (tile := layer.dynamic_layer.transfer_to_dynamic(*cell)) is not None:
                    return tile
        top = self._tiled_layer_for("").dynamic_layer
        covered = [it.cell for it in self.spawns if it.num]
        return top.create_dynamic(num, *free_cell(self.realm.add_floor(self.floor), covered))


def _ground(area: Rect2, color: Color) -> Polygon2D:
    ground, start, end = Polygon2D(), area.position, area.end
    corners = [start, Vector2(end.x, start.y), end, Vector2(start.x, end.y)]
    ground.name, ground.polygon, ground.color = "Background", PackedVector2Array(corners), color
    return ground
