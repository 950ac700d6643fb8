"""Turns painted nodes into a floor, and shows that floor's layers on them."""

from __future__ import annotations

import itertools
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast

from godot import Node, PackedScene, Rect2i, TileMapLayer, Tween, Vector2i, export, signal

from ..._unpromised import internal
from ...grid import Board, FloorDefinition, LayerDefinition, MapLayer, RoleFaceBinder
from ...grid._internal import SQUARE, empty_cells
from ...levels import Level
from ...levels._internal import Found, LayerTiles, cells_with, lift_all, lift_one
from ...motion import DynamicTile, Floor, RuleBook
from .._views.dynamic_view import DynamicView, holder_of
from .._views.painted_cells import box_around, read_cells
from .._views.static_view import StaticView
from .._views.surface import Surface
from .._views.tile_board import board_of
from .._views.tile_table import TileTable
from .._views.tile_view import TileView
from .._views.tree import ancestors
from .tile_rules import custom_rules, file_rules
from .world_host import NodeBinding, WorldHost, WorldNode

log = logging.getLogger("tilestep")


class FloorNode(WorldNode):
    """Base of the nodes that have a floor: their level's, or else one of their own."""

    tiles_file = export(str, file="*.yaml,*.yml")
    """Tile names, walk frames and face bindings. A layer with none uses its level's."""
    rules_file = export(str, file="*.yaml,*.yml")
    """Rules for its floor's tiles and cells. They replace those in the TileSet's custom data."""
    bounds = export(Rect2i)
    """Cells that belong to the floor even if nothing is painted that far."""

    floor_type: type[Floor] = Floor
    """The class of the floor. A subclass of `Floor` can have tiles and movers of its own."""

    @cached_property
    @internal
    def grid_binding(self) -> FloorBinding:
        return FloorBinding(self)

    @property
    def floor(self) -> Floor:
        """Its floor, made from what is painted when this is first used or the node is ready."""
        return self.grid_binding.floor()

    def floor_definition(self) -> FloorDefinition:
        """What is painted now, as data from which the floor can be built without the engine."""
        head = self.grid_binding.head()
        return head.define(head.members(), set())[0]

    def floor_rules(self) -> RuleBook:
        """The rules of its floor, from custom data and rules files, as data for any `Realm`."""
        return self.grid_binding.head().painted_rules()

    def lift(self, name: str) -> DynamicTile:
        """Make dynamic the one tile of this name, or face group, that is painted on its layers."""
        return lift_one(self.grid_binding.cells_of(name), name, self.grid_binding.name())

    def lift_all(self, name: str) -> list[DynamicTile]:
        """Make dynamic all tiles of this name, or face group: layer by layer, row by row."""
        return lift_all(self.grid_binding.cells_of(name))


class PaintedNode(FloorNode):
    """Base of the nodes whose painted cells are static layers."""

    step_started = signal(tile=object, motion=object)
    """A tile begins a step of any kind. `motion.duration` is 0 for one that takes no time."""
    step_ended = signal(tile=object, motion=object)
    """That step has landed, or was given up."""

    step_transition = export(Tween.TransitionType, default=Tween.TRANS_LINEAR)
    """The curve of each step's tween."""
    step_ease = export(Tween.EaseType, default=Tween.EASE_IN_OUT)
    """The end of the step at which that curve applies."""
    jump_height = export(float, default=0.75, range=(0, 8, 0.05))
    """The top of a jump's arc, in cells."""
    steps_per_walk_cycle = export(int, default=1, range=(1, 8, 1))
    """The number of steps over which a tile's walk frames play once."""
    tile_scenes = export(dict[str, PackedScene])
    """Scenes that draw dynamic tiles, by the name of a tile or of a face group."""

    @cached_property
    @internal
    def grid_binding(self) -> LayerBinding:
        return LayerBinding(self)

    @property
    def tiles(self) -> TileTable:
        """The numbers and names of its tiles: `self.tiles["box"]`."""
        return self.grid_binding.table()

    def view_of(self, tile: DynamicTile) -> TileView:
        """The node that shows one of its dynamic tiles. It is made when first asked for."""
        return self.grid_binding.view_of(tile)

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_ENTER_TREE:
            for surface in self.grid_binding.surfaces():
                holder_of(surface)


class FloorBinding(NodeBinding):
    """A node's tie to its floor. The head owns the floor, and its members paint the layers."""

    node: FloorNode

    def __init__(self, node: FloorNode) -> None:
        super().__init__(node)
        self._floor: Floor | None = None
        self._owns_floor = False

    def floor(self) -> Floor:
        """Its floor, made on first use."""
        if self._floor is None:
            self.set_up()
        assert self._floor is not None
        return self._floor

    def head(self) -> FloorBinding:
        """The binding that owns its floor."""
        return self

    def members(self) -> list[LayerBinding]:
        """Those that paint the floor that this one owns, in drawing order."""
        return list(_painted_below(self.node))

    def name(self) -> str:
        """The node's path from the one that owns the world."""
        path: list[Node] = [self.node]
        if self.above() is not None:
            path += itertools.takewhile(_is_below_world, ancestors(self.node))
        return "/".join(str(node.name) or node.get_class() for node in reversed(path))

    def rules_files(self) -> list[str]:
        """Its own, and then those of its members."""
        paths = (each.node.rules_file for each in (self, *self.members()))
        return [path for path in dict.fromkeys(paths) if path]

    def painted_rules(self) -> RuleBook:
        """The rules in its members' custom data, under those of the rules files."""
        nodes, book = [member.node for member in self.members()], RuleBook()
        for node in nodes:
            book |= custom_rules(cast(TileMapLayer, node).tile_set, node.tiles)
        for path in self.rules_files():
            book |= file_rules(path, [node.tiles for node in nodes])
        return book

    def rule_book(self) -> RuleBook:
        """The node's `floor_rules`, which a script may override."""
        return self.node.floor_rules()

    def level(self, definition: FloorDefinition) -> Level:
        """What a baked scene keeps of it, before rules, names and placed nodes are added."""
        return Level(definition)

    def layer_tiles(self) -> list[LayerTiles]:
        """What each of its layers calls its tiles."""
        return [member.tile_names() for member in self.members()]

    def cells_of(self, name: str) -> Found:
        """Where the tiles of a name, or of a face group, are painted."""
        self.set_up()
        return [
            (layer, cell)
            for member in self.members()
            for layer in member.layers
            for cell in cells_with(layer, member.node.tiles.nums_of(name))
        ]

    def reveal(self, shown: bool) -> None:
        """The hero has come to its floor, or is on another. Only a level acts on that."""

    def define(
        self, members: list[LayerBinding], taken: set[str]
    ) -> tuple[FloorDefinition, list[list[str]]]:
        """The definition, and the names in it of each member's layers."""
        box, floor = self._painted_box(), self._floor
        if floor is not None:
            box = box_around([box, Rect2i(*floor.origin, floor.width, floor.height)])
        try:
            empty_cells(box.size.x, box.size.y)
        except ValueError as error:
            error.add_note(f"{self.name()} is painted from {box.position} to {box.end}")
            raise
        each = [member.define_layers(box, taken) for member in members]
        faces = next(filter(None, (member.node.tiles.faces for member in members)), ())
        layers = tuple(itertools.chain(*each))
        definition = FloorDefinition(self.name(), layers, faces, self._board(members))
        return definition, [[layer.name for layer in own] for own in each]

    def set_up(self) -> None:
        self.head().assemble()

    def assemble(self) -> None:
        """Make the floor that it owns, or add the layers of members that have come since."""
        members = [member for member in self.members() if not member.is_shown()]
        if self._floor is not None and not members:
            return
        taken = set() if self._floor is None else {layer.name for layer in self._floor.layers}
        definition, names = self.define(members, taken)
        if (floor := self._floor) is None:
            self.own(floor := self._build(definition), self.host())
        else:
            for it in definition.layers:
                floor.add_layer(it.name, it.cells, z_index=it.z_index, origin=it.origin)
        for member, own in zip(members, names, strict=True):
            member.show(floor, own)
        self.host().update_floor(self)

    def own(self, floor: Floor, host: WorldHost) -> None:
        """Become the head of a floor in that world."""
        self._host, self._floor, self._owns_floor = host, floor, True
        host.floors.append(self)

    def tear_down(self) -> None:
        if self._floor is not None and self._owns_floor:
            for member in self.members():
                member.hide()
            self.host().floors.remove(self)
            self._floor.close()

    def _board(self, members: list[LayerBinding]) -> Board:
        """The shape of its floor, which is that of the first layer with a TileSet."""
        board = None if self._floor is None else self._floor.board
        for member in members:
            if (tile_set := cast(TileMapLayer, member.node).tile_set) is None:
                continue
            own = board_of(tile_set)
            board = board or own
            if own != board and not (own.is_plain and board.is_plain):
                log.warning(
                    "%s has %s cells, but is walked as the rest of %s, which is %s; "
                    "give the TileSets of a level one shape, layout and offset axis",
                    *(member.name(), own, self.name(), board),
                )
        return board or SQUARE

    def _painted_box(self) -> Rect2i:
        return box_around([self.node.bounds, *(member.own_box() for member in self.members())])

    def _build(self, definition: FloorDefinition) -> Floor:
        # A level that has left the tree is still in the world, under the name of its successor.
        world = self.node.world
        name = next(it for it in numbered(definition.name) if not world.has_state(f"floor:{it}"))
        return self.node.floor_type.from_definition(replace(definition, name=name), world)


class LayerBinding(FloorBinding):
    """A painted node's tie to its layers. With no level above, it is its own head."""

    node: PaintedNode

    def __init__(self, node: PaintedNode) -> None:
        super().__init__(node)
        self.layers: tuple[MapLayer[DynamicTile], ...] = ()
        """One for each of its `surfaces`, once it is shown."""
        self._table: TileTable | None = None
        self._static_views: tuple[StaticView, ...] = ()
        self._dynamic_views: tuple[DynamicView, ...] = ()

    def surfaces(self) -> list[TileMapLayer]:
        """The TileMapLayers that hold its cells."""
        return [cast(TileMapLayer, self.node)]

    def table(self) -> TileTable:
        """The numbers and names of its tiles, read on first use."""
        if self._table is None:
            path = self.node.tiles_file or self.head().node.tiles_file
            self._table = TileTable(cast(TileMapLayer, self.node).tile_set, path)
        return self._table

    def use_table(self, table: TileTable) -> None:
        """Take a table in place of reading one."""
        self._table = table

    def tile_names(self) -> LayerTiles:
        """The names and faces of its tiles, as data."""
        return LayerTiles(self.node.tiles.nums_by_name(), self.node.tiles.faces)

    def view_of(self, tile: DynamicTile) -> TileView:
        """As on the node."""
        for layer in self._dynamic_views:
            if (figure := layer.figure_of(tile)) is not None:
                return figure.view
        raise LookupError(f"{tile!r} is not a dynamic tile of {self.name()}")

    def head(self) -> FloorBinding:
        above = (node for node in ancestors(self.node) if isinstance(node, WorldNode))
        level = next((node for node in above if not isinstance(node, PaintedNode)), None)
        return level.grid_binding if isinstance(level, FloorNode) and not self._owns_floor else self

    def members(self) -> list[LayerBinding]:
        return [self]

    def own_box(self) -> Rect2i:
        """The cells that it has painted, or claims by its `bounds`."""
        return box_around([self.node.bounds, *(it.get_used_rect() for it in self.surfaces())])

    def define_layers(self, box: Rect2i, taken: set[str]) -> list[LayerDefinition]:
        """What it has painted in `box`, under names that it adds to those `taken`."""
        layers, origin = [], (box.position.x, box.position.y)
        for surface in self.surfaces():
            wanted = numbered(str(surface.name) or surface.get_class())
            taken.add(name := next(name for name in wanted if name not in taken))
            cells = read_cells(surface, self.node.tiles, box)
            layers.append(LayerDefinition(name, cells, surface.z_index, origin))
        return layers

    def set_up(self) -> None:
        if self._floor is None:
            super().set_up()

    def is_shown(self) -> bool:
        """Whether it has joined a floor."""
        return self._floor is not None

    def join(self, floor: Floor) -> None:
        """Belong to a floor that has its layers already, and so give it none."""
        self._floor = floor

    def show(self, floor: Floor, names: list[str]) -> None:
        """Join a floor, and draw its layers of these names from now on."""
        self._floor, self.layers = floor, tuple(floor[name] for name in names)
        table, host = self.node.tiles, self.host()
        for node, layer in zip(self.surfaces(), self.layers, strict=True):
            if table.faces:
                layer.dynamic_layer.set_face_binder(RoleFaceBinder(table.faces))
            self._static_views += (StaticView(node, layer, table),)
            surface = Surface(self.node, node, table, host.clock)
            self._dynamic_views += (DynamicView(surface, layer.dynamic_layer, host.figures),)

    def adopt(self, coords: Sequence[Vector2i]) -> None:
        """Write into its layers what the engine has painted on these cells."""
        for view in self._static_views:
            view.adopt(coords)

    def hide(self) -> None:
        """Stop drawing its layers."""
        for view in self._static_views + self._dynamic_views:
            view.close()
        self._static_views = self._dynamic_views = ()

    def leave(self) -> None:
        """Leave a floor that is about to close, with what is painted, to join the next."""
        for layer in self.layers:
            for tile in list(layer.dynamic_layer):
                if not tile.deleted:
                    tile.delete()
        self.hide()
        self._floor, self.layers = None, ()

    def tear_down(self) -> None:
        self.hide()
        for layer in self.layers:
            if layer.floor.get_layer(layer.name) is layer:
                layer.floor.remove_layer(layer.name)
        super().tear_down()


def numbered(name: str) -> Iterator[str]:
    """A name, then `name 2`, `name 3` and so on."""
    yield name
    for count in itertools.count(2):
        yield f"{name} {count}"


def _painted_below(node: Node) -> Iterator[LayerBinding]:
    for child in node.get_children():
        if isinstance(child, PaintedNode):
            yield child.grid_binding
        elif isinstance(child, WorldNode):
            continue
        yield from _painted_below(child)


def _is_below_world(node: Node) -> bool:
    return not isinstance(node, WorldNode) or node.grid_binding.above() is not None
