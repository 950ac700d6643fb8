"""The node that shows a Tiled map as a level."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from godot import CanvasItem, Color, Engine, PackedVector2Array, Polygon2D, Rect2, Vector2, export

from ..._data.words import quoted, unknown
from ..._unpromised import internal
from ...grid import FloorDefinition, LayerDefinition
from ...grid._internal import empty_cells
from ...levels import Level, Spawn, TiledMap, TiledOrientation, load_tiled
from ...levels._internal import HEX_TURN, NO_WALLS
from ...motion import DynamicTile, RuleBook
from ...world import Fault
from .._layers.floor_binding import LayerBinding, numbered
from .._layers.grid_input import GridInput
from .._layers.grid_world import GridLevel, LevelBinding
from .._layers.level_file import FileNode, FileRead
from .._views.tile_table import TileTable
from .._views.tree import later
from .layers import Drawing, FileLayer, FileLayerBinding
from .play import follow, free_cell, names_hero
from .table import PAWN, TiledTable


class TiledLevel(FileNode, GridLevel):
    """A level whose layers, tile numbers and rules are those that `load_tiled` gives for a map.

    As for any level, its floor is named after the node. A `rules_file` or a `tiles_file` can use
    the map's tile names, and wins over the map.

    A reload makes the child `Map` and the floor anew, so dynamic tiles and actors end. Other
    children of your own stay, including painted layers. Place spawns on the signal `file_loaded`,
    to have them back after each reload.
    """

    @export(dict[str, str])  # type: ignore[prop-decorator]
    @property
    def marks(self) -> dict[str, str]:
        """Rules for what the map's author marked, such as `solid` for the key `layer:Collision`.

        To change them from code, assign a new dict, which reads the file again.
        """
        return dict(self.grid_binding.marks)

    @marks.setter
    def marks(self, marks: Mapping[str, str]) -> None:
        if (given := dict(marks)) != self.grid_binding.marks:
            self.grid_binding.marks = given
            self.grid_file.refresh()

    @cached_property
    @internal
    def grid_binding(self) -> TiledBinding:
        return TiledBinding(self)

    @property
    def map(self) -> TiledMap:
        """What `load_tiled` gave for its file."""
        return self.grid_binding.drawn().map

    @property
    def spawns(self) -> tuple[Spawn, ...]:
        """One for each object of the map, in the file's order."""
        return self.map.level.spawns

    @property
    def tiles(self) -> TileTable:
        """The numbers and names of its tiles: `self.tiles["box"]`."""
        return self.grid_binding.drawn().table

    def place(self, spawn: Spawn | str, num: int | None = None) -> DynamicTile:
        """Make a dynamic tile on a spawn, or on the first of that name, in place of its picture.

        It has the number `num`, or else that of the spawn's tile.
        """
        drawing, spawns = self.grid_binding.drawn(), self.spawns
        if isinstance(spawn, str):
            names = [it.name for it in spawns]
            if spawn not in names:
                raise LookupError(unknown("spawn", spawn, [name for name in names if name]))
            spawn = spawns[names.index(spawn)]
        layer = self.grid_binding.layer_for(spawn.layer).dynamic_layer
        if picture := drawing.pictures.pop(id(spawn), None):
            picture.free()
        return layer.create_dynamic(spawn.num if num is None else num, *spawn.cell, key=spawn.name)

    def floor_rules(self) -> RuleBook:
        """The map's rules, under those of `rules_file` and of layers of your own."""
        return self.grid_binding.with_turns(self.grid_binding.map_rules() | super().floor_rules())


class TiledBinding(LevelBinding):
    """What a `TiledLevel` holds: the drawing of its map, and what plays that alone."""

    node: TiledLevel
    patterns = "*.tmx,*.tmj,*.json,*.xml"

    def __init__(self, node: TiledLevel) -> None:
        super().__init__(node)
        self.marks: dict[str, str] = {}
        self._drawing: Drawing | None = None
        self._checked: TiledMap | None = None

    def set_up(self) -> None:
        self.node.grid_file.begin()
        if not Engine.is_editor_hint():
            super().set_up()

    def map_rules(self) -> RuleBook:
        """The rules that the map itself gives."""
        self.node.grid_file.begin()
        if self._drawing is None:
            return RuleBook()
        level = self._drawing.map.level
        # The reader calls the floor after the file, and the world after this node.
        name = self.name() if self._floor is None else self._floor.name
        cells = {name if it == level.floor.name else it: c for it, c in level.rules.cells.items()}
        return RuleBook(level.rules.tiles, cells)

    def with_turns(self, book: RuleBook) -> RuleBook:
        """A turned hexagon has a number of its own, and the rule of the plain one."""
        if self._drawing is None or self._drawing.map.orientation is not TiledOrientation.HEXAGONAL:
            return book
        turned = {num | HEX_TURN: rule for num, rule in book.tiles.items() if 0 < num < HEX_TURN}
        return book | RuleBook(turned)

    def level(self, definition: FloorDefinition) -> Level:
        return self.node.map.level if self.node.file else super().level(definition)

    def members(self) -> list[LayerBinding]:
        self.node.grid_file.begin()
        # The file's layers come first, so that they keep their names.
        return sorted(super().members(), key=lambda it: not isinstance(it, FileLayerBinding))

    def check(self) -> None:
        self._checked = self._load()

    def build(self) -> FileRead:
        tiled, self._checked = self._checked or self._load(), None
        table = TiledTable(tiled, self.node.tiles_file)
        drawing = self._drawing = Drawing(table)
        if tiled.background is not None:
            drawing.root.add_child(_ground(drawing.area, Color(*tiled.background)))
            drawing.root.move_child(drawing.root.get_child(-1), 0)
        if self.node.playable and not Engine.is_editor_hint():
            drawing.root.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
            table.place_of(PAWN)
            later(self.node, self._play)
        self.node.add_child(drawing.root)
        self.node.move_child(drawing.root, 0)
        warnings = [*tiled.warnings, *table.images.warnings]
        if self.node.rules_file:  # The walls may be there.
            warnings = [it for it in warnings if not it.cause.startswith(NO_WALLS)]
        overlaps = any(node.y_sort_enabled for _, node in drawing.tile_layers)
        if overlaps and tiled.level.floor.board.is_plain and tiled.render_order.endswith("up"):
            cause = f"the render order {quoted(tiled.render_order)} is drawn from the top down"
            warnings.append(Fault(self.node.file, 1, cause))
        return FileRead(tiled.sources, warnings)

    def clear(self) -> None:
        for member in self.members():
            member.leave()
        drawing, self._drawing = self._drawing, None
        if drawing is not None and drawing.root:
            drawing.root.free()

    def vacate(self) -> None:
        """Close its floor. A world of its own ends with it, so that play begins afresh."""
        if self._floor is not None:
            self.tear_down()
            self._floor, self._owns_floor = None, False
            self._end_own_world()

    def drawn(self) -> Drawing:
        """The drawing of its map. Raises `LookupError` if it has none."""
        self.node.grid_file.begin()
        if self._drawing is None:
            cause = "\n".join(map(str, self.node.faults)) or "its file is not set"
            raise LookupError(f"{self.name()} has no map: {cause}")
        return self._drawing

    def layer_for(self, name: str) -> FileLayer:
        """The layer of this name, or else the top one, if what stands on it is plainly seen."""
        drawing = self.drawn()
        plain = {
            node.grid_binding.given.name: node
            for layer, node in drawing.tile_layers
            if layer.visible and layer.opacity == 1 and layer.parallax == (1, 1)
        }
        if not plain:
            taken = {layer.name for layer in self.node.floor.layers}
            name, box = next(it for it in numbered("Spawns") if it not in taken), drawing.box()
            cells, origin = empty_cells(box.size.x, box.size.y), (box.position.x, box.position.y)
            plain[name] = drawing.add_tile_layer(LayerDefinition(name, cells, len(taken), origin))
        found: FileLayer = plain.get(name) or [*plain.values()][-1]
        return found

    def _load(self) -> TiledMap:
        # The inspector has a row with no key while one is being typed.
        marks = {what: rule for what, rule in self.marks.items() if what}
        return load_tiled(self.node.file, marks=marks)

    def _play(self) -> None:
        drawing = self._drawing
        if drawing is None or not self.node.is_inside_tree() or self.node.realm.hero is not None:
            return
        hero = self._hero()
        self.node.realm.add_hero(hero)
        figure = self.host().figures.of_tile[hero]
        view = figure.view
        node = figure.surface.node if figure.surface else None
        # Staggered ground is sorted too, but its next row must not cover him.
        is_ground = not self.node.floor.board.is_plain and node is drawing.tile_layers[0][1]
        if node and (is_ground or not node.y_sort_enabled):
            view.z_index = 1  # Above the objects on his layer, and still below the next tile layer.
        follow(view, self.node.global_transform * drawing.reach(), drawing.map.tile_size[1])
        drawing.root.add_child(GridInput())

    def _hero(self) -> DynamicTile:
        names = self.node.tiles.names
        named = [name for name in names if names_hero(name)]
        num = names[named[0]] if named else PAWN
        marked = [it for it in self.node.spawns if names_hero(it.name) or names_hero(it.kind)]
        if marked:
            return self.node.place(marked[0], marked[0].num or num)
        for name in named:
            for layer, cell in self.cells_of(name):
                if (tile := layer.dynamic_layer.transfer_to_dynamic(*cell)) is not None:
                    return tile
        top = self.layer_for("").dynamic_layer
        covered = [it.cell for it in self.node.spawns if it.num]
        return top.create_dynamic(
            num, *free_cell(self.node.realm.add_floor(self.node.floor), covered)
        )


def _ground(area: Rect2, color: Color) -> Polygon2D:
    ground, start, end = Polygon2D(), area.position, area.end
    corners = [start, Vector2(end.x, start.y), end, Vector2(start.x, end.y)]
    ground.name, ground.polygon, ground.color = "Background", PackedVector2Array(corners), color
    return ground
