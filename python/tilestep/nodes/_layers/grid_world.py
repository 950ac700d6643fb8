"""The nodes that own a world or a floor, and the level that draws a floor made by the rules."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from functools import cached_property

from godot import ClassDB, Engine, Node, Node2D, PropertyUsageFlags, TileMapLayer, export

from ..._data.words import quoted
from ..._unpromised import internal
from ...motion import Floor, Realm, Timing
from ...world import World
from .floor_binding import FloorBinding, FloorNode, PaintedNode
from .grid_layer import GridLayer
from .live_layout import LiveLayout
from .live_scene import LiveScene
from .roles import read_lore
from .world_host import NodeBinding, RuledNode, WorldNode

log = logging.getLogger("tilestep")

_NOT_LOOKS = {"script", "tile_map_data", "unique_name_in_owner"}
_LAYER_EXPORTS = (
    "rules_file",
    "step_transition",
    "step_ease",
    "jump_height",
    "steps_per_walk_cycle",
    "tile_scenes",
)


class StoriedNode(RuledNode):
    """Base of the nodes that can name the stories of their world, so that it needs no Python."""

    story_files = export(list[str], file="*.yaml,*.yml,*.py", group="Stories")
    """Story files, dialogue files, and modules with `@story` functions, for its nodes to name."""
    story_items = export(dict[str, str], group="Stories")
    """Items that no pick-up or story file defines, each with the name of its picture's tile."""
    story_stats = export(dict[str, int], group="Stories")
    """The first values of stats, such as `gold`, that no story file gives."""
    plans_file = export(str, file="*.yaml,*.yml", group="Stories")
    """The plans that its NPCs, monsters and stories name."""

    @internal
    def grid_lay(self) -> None:
        return None

    def _notification(self, what: int) -> None:
        if Engine.is_editor_hint():
            return
        if what == Node.NOTIFICATION_READY:
            LiveLayout.of(self.grid_binding.host())
        elif what == Node.NOTIFICATION_ENTER_TREE and not self.is_node_ready() and read_lore(self):
            LiveLayout.of(self.grid_binding.host()).expect(self)


class GridWorld(StoriedNode):
    """One world for all the levels and layers below it. Pausing it stops them all."""

    seed = export(int)
    """The seed of the world's random source."""
    tick_rate = export(int, default=60, range=(1, 1000, 1))
    """Ticks a second."""
    timing = export(Timing, default=Timing.REAL_TIME)
    """Whether its realm begins in real time or by turns."""
    rest_other_floors = export(bool)
    """Whether monsters and looping plans rest on the floors where the hero is not."""
    fast_routes = export(bool)
    """Whether walkers take whichever of the cheapest routes is found soonest. A recording plays
    only with the setting that it was made with."""
    hide_other_floors = export(bool, default=True)
    """Whether only the level that the hero is on is visible."""

    @cached_property
    @internal
    def grid_binding(self) -> WorldBinding:
        return WorldBinding(self)


class WorldBinding(NodeBinding):
    """That of a `GridWorld`, whose world is always its own."""

    node: GridWorld

    def above(self) -> None:
        return None

    def create_world(self) -> World:
        return World(self.node.seed, tick_rate=self.node.tick_rate)

    def create_realm(self) -> Realm:
        node = self.node
        return Realm(
            node.world,
            timing=node.timing,
            rest_other_floors=node.rest_other_floors,
            fast_routes=node.fast_routes,
        )

    def hides_other_floors(self) -> bool:
        return bool(self.node.hide_other_floors)

    def live_scene(self) -> LiveScene:
        return LiveScene(self.node, _draw_like)


class GridLevel(StoriedNode, FloorNode):
    """One floor, whose layers are the GridLayers and GridTileMaps below it, by their names."""

    @cached_property
    @internal
    def grid_binding(self) -> LevelBinding:
        return LevelBinding(self)

    def _get_configuration_warnings(self) -> list[str]:
        return self.grid_binding.unused_paint()


class LevelBinding(FloorBinding):
    """That of a `GridLevel`."""

    def assemble(self) -> None:
        for cause in self.unused_paint() if self._floor is None else ():
            log.warning("%s", cause)
        super().assemble()

    def unused_paint(self) -> list[str]:
        """A warning if all that is painted below it is on plain layers, which are only scenery."""
        if self.members() or not (names := [quoted(str(it.name)) for it in _plain(self.node)]):
            return []
        return [
            f"{quoted(self.name())} has no layers, so its floor is empty: "
            f"attach the GridLayer script to {' and '.join(names[:3])}"
        ]

    def reveal(self, shown: bool) -> None:
        self.node.visible = shown

    def live_scene(self) -> LiveScene:
        return LiveScene(self.node, _draw_like)


def _plain(node: Node) -> Iterator[TileMapLayer]:
    for child in node.get_children():
        if isinstance(child, TileMapLayer) and child.get_used_rect().has_area():
            yield child
        if not isinstance(child, WorldNode):
            yield from _plain(child)


def _draw_like(floor: Floor, model: FloorBinding) -> GridLevel:
    """A level for an empty floor, with the TileSets and looks of the node that owns another."""
    host, level, members, node = model.host(), GridLevel(), model.members(), model.node
    if model is not host.owner and model not in members:
        _copy_looks(node, level, "Node2D")
    level.name, level.tiles_file, level.rules_file = floor.name, node.tiles_file, node.rules_file
    level.grid_binding.own(floor, host)
    layers = {}
    for member in members:
        for surface, layer in zip(member.surfaces(), member.layers, strict=False):
            if floor.get_layer(layer.name) is not None:
                copy = layers[layer.name] = _copy_of(member.node, surface)
                copy.grid_binding.join(floor)
                level.add_child(copy)
    if model is host.owner:
        node.add_child(level)
    else:
        node.add_sibling(level)
    for name, copy in layers.items():
        copy.grid_binding.show(floor, [name])
    host.show_floors()
    return level


def _copy_of(member: PaintedNode, surface: TileMapLayer) -> GridLayer:
    copy = GridLayer()
    _copy_looks(surface, copy, "TileMapLayer")
    for name in _LAYER_EXPORTS:
        setattr(copy, name, getattr(member, name))
    copy.name = surface.name
    copy.grid_binding.use_table(member.tiles)
    return copy


def _copy_looks(source: Node2D, target: Node2D, engine_class: str) -> None:
    for entry in ClassDB.class_get_property_list(engine_class):
        name = str(entry["name"])
        if entry["usage"] & PropertyUsageFlags.STORAGE and name not in _NOT_LOOKS:
            target.set(name, source.get(name))
