"""Turns painted nodes into a floor definition, and that into their floor."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from godot import Rect2i, export

from ...grid import Cell, FloorDefinition, LayerDefinition, MapLayer
from ...grid._cells import empty_cells
from ...levels._scenes.placing import cells_with, lift_all, lift_one
from ...motion import DynamicTile, Floor, RuleBook
from .._views.painted_cells import box_around
from .._views.tree import ancestors
from .grid_world import InWorld
from .tile_rules import custom_rules, file_rules

if TYPE_CHECKING:
    from .layer_binding import Painted


class Floored(InWorld):
    """Base of the nodes that have a floor: their level's, or else one of their own."""

    tiles_file = export(str, file="*.yaml,*.yml")
    """Tile names, walk frames and face bindings. A layer with none uses its level's."""
    rules_file = export(str, file="*.yaml,*.yml")
    """Rules for its floor's tiles and cells. They replace those in the TileSet's custom data."""
    bounds = export(Rect2i)
    """Cells that belong to the floor even if nothing is painted that far."""

    floor_type: type[Floor] = Floor
    """The class of the floor. A subclass of `Floor` can have tiles and movers of its own."""

    _grid_floor: Floor | None = None
    _grid_owns_floor = False

    @property
    def floor(self) -> Floor:
        """Its floor, made from what is painted when this is first used or the node is ready."""
        if self._grid_floor is None:
            self._grid_set_up()
        assert self._grid_floor is not None
        return self._grid_floor

    def floor_definition(self) -> FloorDefinition:
        """What is painted now, as data from which the floor can be built without the engine."""
        head = self._grid_head()
        return head._grid_define(list(head._grid_members()), set())[0]

    def floor_rules(self) -> RuleBook:
        """The rules of its floor, from custom data and rules files, as data for any `Realm`."""
        head = self._grid_head()
        members: list[Any] = list(head._grid_members())
        book = RuleBook()
        for member in members:
            book |= custom_rules(member.tile_set, member.tiles)
        for path in dict.fromkeys(node.rules_file for node in (head, *members) if node.rules_file):
            book |= file_rules(path, [member.tiles for member in members])
        return book

    def lift(self, name: str) -> DynamicTile:
        """Make dynamic the one tile of this name, or face group, that is painted on its layers."""
        return lift_one(self._grid_cells_of(name), name, self._grid_floor_name())

    def lift_all(self, name: str) -> list[DynamicTile]:
        """Make dynamic all tiles of this name, or face group: layer by layer, row by row."""
        return lift_all(self._grid_cells_of(name))

    def _grid_cells_of(self, name: str) -> list[tuple[MapLayer[DynamicTile], Cell]]:
        self._grid_set_up()
        return [
            (layer, cell)
            for member in self._grid_members()
            for layer in member._grid_layers
            for cell in cells_with(layer, member.tiles.nums_of(name))
        ]

    def _grid_reveal(self, shown: bool) -> None:
        """The hero has come to its floor, or is on another. Only a level acts on that."""

    def _grid_head(self) -> Floored:
        """The node that owns the floor."""
        return self

    def _grid_members(self) -> Iterator[Painted]:
        """The painted nodes of the floor that this one owns, in drawing order."""
        raise NotImplementedError

    def _grid_painted_box(self) -> Rect2i:
        return box_around(
            [self.bounds, *(member._grid_own_box() for member in self._grid_members())]
        )

    def _grid_floor_name(self: Any) -> str:
        path = [self]
        if self._grid_world_above() is not None:
            path += itertools.takewhile(_is_below_world, ancestors(self))
        return "/".join(str(node.name) or node.get_class() for node in reversed(path))

    def _grid_define(
        self, members: list[Painted], taken: set[str]
    ) -> tuple[FloorDefinition, list[list[str]]]:
        """The definition, and the names in it of each member's layers."""
        box, floor = self._grid_painted_box(), self._grid_floor
        if floor is not None:
            box = box_around([box, Rect2i(*floor.origin, floor.width, floor.height)])
        try:
            empty_cells(box.size.x, box.size.y)
        except ValueError as error:
            error.add_note(f"{self._grid_floor_name()} is painted from {box.position} to {box.end}")
            raise
        layers: list[LayerDefinition] = []
        names = []
        for member in members:
            own = member._grid_define_layers(box, taken)
            layers += own
            names.append([layer.name for layer in own])
        faces = next((member.tiles.faces for member in members if member.tiles.faces), ())
        return FloorDefinition(self._grid_floor_name(), tuple(layers), faces), names

    def _grid_set_up(self) -> None:
        head = self._grid_head()
        members = [member for member in head._grid_members() if member._grid_floor is None]
        if head._grid_floor is not None and not members:
            return
        taken = (
            set() if head._grid_floor is None else {layer.name for layer in head._grid_floor.layers}
        )
        definition, names = head._grid_define(members, taken)
        if head._grid_floor is None:
            head._grid_floor, head._grid_owns_floor = head._grid_build(definition), True
            head._grid_find_clock().floors.append(head)
        else:
            for layer in definition.layers:
                head._grid_floor.add_layer(
                    layer.name, layer.cells, z_index=layer.z_index, origin=layer.origin
                )
        for member, own in zip(members, names, strict=True):
            member._grid_show(head._grid_floor, own)
        clock: Any = head._grid_find_clock()
        if clock.realm is not None:
            clock.realm.add_floor(head._grid_floor, head.floor_rules())
            clock.owner._grid_show_floors()

    def _grid_build(self, definition: FloorDefinition) -> Floor:
        # A level that has left the tree is still in the world, under the name of its successor.
        for name in numbered(definition.name):
            if not self.world.has_state(f"floor:{name}"):
                break
        return self.floor_type.from_definition(replace(definition, name=name), self.world)

    def _grid_tear_down(self) -> None:
        if self._grid_floor is not None and self._grid_owns_floor:
            for member in self._grid_members():
                member._grid_hide()
            self._grid_find_clock().floors.remove(self)
            self._grid_floor.close()


def numbered(name: str) -> Iterator[str]:
    """A name, then `name 2`, `name 3` and so on."""
    yield name
    for count in itertools.count(2):
        yield f"{name} {count}"


def _is_below_world(node: object) -> bool:
    return not isinstance(node, InWorld) or node._grid_world_above() is not None
