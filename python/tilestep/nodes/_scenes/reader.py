"""Reads a scene's nodes as data. They never enter the tree, so none of them gets ready."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from godot import (
    Engine,
    Marker2D,
    Node,
    PackedScene,
    ProjectSettings,
    ResourceLoader,
    TileMapLayer,
)

from ..._data.files import note_read
from ..._data.words import quoted
from ...levels import Level, SokobanCollection, Spawn
from ...levels._scenes.placing import cells_with
from ...levels._scenes.scene import (
    BakeError,
    LayerTiles,
    PlacedActor,
    PlacedCrowd,
    PlacedInput,
    PlacedStage,
    Scene,
)
from ...motion import Timing
from ...world import Fault
from .._actors.base import ActorNode, cell_under
from .._actors.dialogue_box import DialogueBox
from .._crowd.node import CrowdNode
from .._layers.floor_binding import Floored
from .._layers.grid_input import GridInput
from .._layers.grid_world import GridWorld, InWorld, Ruled, world_node_above
from .._layers.level_file import FromFile
from .._layers.tile_rules import plain_value, stray_cells
from .._sokoban.level import SokobanLevel
from .._stage.level import StageLevel
from .._tiled.level import TiledLevel
from .._views.tree import ancestors, nearest


def read_scene(path: str) -> Scene:
    """The data of the scene at `path`."""
    path = ProjectSettings.localize_path(path)
    if Engine.is_editor_hint():
        raise BakeError(f"{path}: the editor runs only tool scripts, so it cannot read a scene")
    if not ResourceLoader.exists(path):
        raise BakeError(f"{path}: no such file")
    packed = ResourceLoader.load(path)
    root = packed.instantiate() if isinstance(packed, PackedScene) else None
    if root is None:
        raise BakeError(f"{path}: the engine cannot load it")
    try:
        return SceneReader(path, root).read()
    finally:
        root.free()


def walk(node: Node, *, children_first: bool = False) -> Iterator[Any]:
    """A node and all below it. With `children_first`, in the order in which they get ready."""
    if not children_first:
        yield node
    for child in node.get_children():
        yield from walk(child, children_first=children_first)
    if children_first:
        yield node


def owner_of(node: Any) -> Any:
    """The node that owns the world in which this one lies, or None."""
    owner = node if isinstance(node, InWorld) else nearest(node, InWorld)
    while owner is not None and (above := owner._grid_world_above()) is not None:
        owner = above
    return owner


def tiles_of(member: Any) -> LayerTiles:
    """The names and faces of a painted node's tiles."""
    return LayerTiles(member.tiles._nums_by_name(), member.tiles.faces)


class SceneReader:
    """Gathers the floors, spawns and warnings of one scene."""

    def __init__(self, path: str, root: Node) -> None:
        self.path, self.root = path, root
        self.levels: dict[str, Level] = {}
        self.tiles: dict[str, dict[str, LayerTiles]] = {}
        self.spawns: dict[str, list[Spawn]] = {}
        self.heads: dict[Any, str] = {}
        self.surfaces: dict[TileMapLayer, tuple[str, str]] = {}
        """The floor and layer that each TileMapLayer stands for."""
        self.warnings: list[Fault] = []

    def read(self) -> Scene:
        owner = self.find_owner()
        nodes = [node for node in walk(self.root) if owner_of(node) in (owner, None)]
        files = {
            self.path_of(node): node.file
            for node in walk(self.root)
            if isinstance(node, FromFile) and node.file
        }
        for node in nodes:
            if isinstance(node, FromFile):
                self.read_file_of(node)
        for node in nodes:
            if isinstance(node, Floored) and node._grid_head() is node:
                self.add_floor(node)
        ready = [it for it in walk(self.root, children_first=True) if owner_of(it) is owner]
        placed: list[PlacedActor | PlacedCrowd | PlacedStage] = []
        for node in ready:
            if isinstance(node, ActorNode):
                placed.append(self.actor(node))
            elif isinstance(node, CrowdNode):
                placed.append(self.crowd(node))
            elif isinstance(node, StageLevel) and (stage := node.definition) is not None:
                floor = self.heads[node]
                placed.append(
                    PlacedStage(floor, stage, node.pixels_per_cell, node._stage_enemy_num)
                )
        inputs = tuple(self.input(node) for node in ready if isinstance(node, GridInput))
        self.mark_hero(inputs, [it for it in placed if isinstance(it, PlacedActor)])
        for node in nodes:
            if isinstance(node, Marker2D):
                self.marker(node)
        puzzles = dict(self.puzzles())
        self.warnings += stray_cells(self.heads, self.levels)
        levels = {k: replace(it, spawns=tuple(self.spawns[k])) for k, it in self.levels.items()}
        own = owner if isinstance(owner, GridWorld) else None
        return Scene(
            self.path,
            own.seed if own else 0,
            own.tick_rate if own else 60,
            Timing(own.timing) if own else Timing.REAL_TIME,
            levels,
            files,
            tuple(dict.fromkeys(self.warnings)),
            self.tiles,
            tuple(placed),
            inputs,
            any(isinstance(node, DialogueBox) for node in ready),
            puzzles,
            owner._grid_rules_path() if isinstance(owner, Ruled) else "",
            bool(own and own.rest_other_floors),
        )

    def find_owner(self) -> Any:
        nodes = list(walk(self.root))
        for node in nodes:
            if (script := node.get_script()) is not None and not script.can_instantiate():
                raise self.error(f"{script.resource_path}, on {self.tell(node)}, does not load")
            if isinstance(node, ActorNode | CrowdNode | GridInput) and owner_of(node) is None:
                raise self.error(f"{self.tell(node)} must lie below a GridLayer or GridLevel")
        owners = [node for node in nodes if owner_of(node) is node]
        puzzles = [node for node in owners if isinstance(node, SokobanLevel)]
        owners = [node for node in owners if node not in puzzles]
        outer = [it for it in owners if it is self.root or owner_of(it.get_parent()) is None]
        if not outer and not puzzles:
            raise self.error("it has no GridWorld, GridLevel, GridLayer or GridTileMap")
        if len(outer) > 1:
            both = " and ".join(map(self.tell, outer[:2]))
            raise self.error(f"{both} each have a world; put them below one GridWorld or GridLevel")
        for inner in (it for it in owners if it not in outer):
            self.warn(f"{self.tell(inner)} is a world of its own, and is left out")
        return outer[0] if outer else None

    def puzzles(self) -> Iterator[tuple[str, tuple[SokobanCollection, int]]]:
        for node in walk(self.root):
            if isinstance(node, SokobanLevel) and node.file:
                collection, puzzle = node._sokoban_read()
                self.warnings += collection.warnings
                yield self.path_of(node), (collection, puzzle.number)

    def read_file_of(self, node: Any) -> None:
        """As its `reload` does, but faults are raised and warnings kept, and neither is logged."""
        if node.playable:
            self.warn(f"{self.tell(node)} is playable; the hero that it brings is left out")
        node.playable, node._file_begun = False, True
        if node.file:
            read = node._file_build()
            self.warnings += read.warnings
            for path in (node.file, *read.paths):
                note_read(path)

    def add_floor(self, head: Floored) -> None:
        members = list(head._grid_members())
        definition, layers = head._grid_define(members, set())
        floor = self.heads[head] = definition.name
        if floor in self.levels:
            raise self.error(f"two floors are called {quoted(floor)}; rename one")
        given = head.map.level if isinstance(head, TiledLevel) and head.file else Level(definition)
        names = {name: num for it in reversed(members) for name, num in it.tiles.names.items()}
        self.levels[floor] = replace(given, floor=definition, rules=head.floor_rules(), names=names)
        self.spawns[floor] = list(given.spawns)
        self.tiles[floor] = {}
        for member, own in zip(members, layers, strict=True):
            tiles = tiles_of(member)
            for surface, layer in zip(member._grid_surfaces(), own, strict=True):
                self.tiles[floor][layer] = tiles
                self.surfaces[surface] = floor, layer

    def actor(self, node: ActorNode) -> PlacedActor:
        try:
            surface = node._grid_layer()
            spec, dialogues = node._grid_chosen_spec(), node._grid_dialogues()
            num = node._grid_number(surface)
        except (LookupError, RuntimeError) as error:
            raise self.error(str(error)) from None
        floor, layer = self.surfaces[surface]
        kind = type(spec).__name__.removesuffix("Spec").lower()
        given = self.properties(node) | {"spec": spec, "dialogues": dialogues}
        spawn = Spawn(str(node.name), kind, cell_under(node, surface), layer, num, given)
        self.spawns[floor].append(spawn)
        return PlacedActor(floor, spawn)

    def crowd(self, node: CrowdNode) -> PlacedCrowd:
        try:
            surface, spec = node._grid_layer(), node._grid_spec()
        except (LookupError, RuntimeError) as error:
            raise self.error(str(error)) from None
        return PlacedCrowd(*self.surfaces[surface], self.path_of(node), spec)

    def input(self, node: GridInput) -> PlacedInput:
        above: Any = world_node_above(node)
        if isinstance(above, Floored):
            floors = [self.heads[above._grid_head()]]
        else:
            floors = list(self.levels)
        return PlacedInput(str(node.name), node.hero_tile, tuple(floors))

    def mark_hero(self, inputs: tuple[PlacedInput, ...], actors: list[PlacedActor]) -> None:
        if any(it.spawn.kind == "player" for it in actors):
            return
        lifted = {(it.floor, it.spawn.layer, it.spawn.cell) for it in actors if not it.spawn.num}
        for name, floor in ((it.hero_tile, floor) for it in inputs for floor in it.floors):
            tiles = self.tiles.get(floor, {})
            found = [
                (layer, cell)
                for layer in self.levels[floor].floor.layers
                if layer.name in tiles
                for cell in cells_with(layer, tiles[layer.name].numbers.get(name, ()))
                if (floor, layer.name, cell) not in lifted
            ]
            if len(found) == 1:
                [(layer, (x, y))] = found
                num = int(layer.cells[y - layer.origin[1], x - layer.origin[0]])
                self.spawns[floor].append(Spawn(name, "hero", (x, y), layer.name, num))
            if found:
                return

    def marker(self, node: Marker2D) -> None:
        """It lies on the layer above it, or else on the first one of the nearest level."""
        drawn = [surface for surface in self.surfaces if surface.tile_set is not None]
        for above in ancestors(node):
            below = (it for it in drawn if it is above or above.is_ancestor_of(it))
            if (surface := next(below, None)) is not None:
                floor, layer = self.surfaces[surface]
                cell, layer = cell_under(node, surface), layer if surface is above else ""
                spawn = Spawn(str(node.name), "marker", cell, layer, 0, self.properties(node))
                self.spawns[floor].append(spawn)
                return
            if above in self.heads:
                break
        self.warn(f"{self.tell(node)} lies on no painted floor, and is left out")

    def properties(self, node: Node) -> dict[str, Any]:
        # A name that starts with an underscore is the editor's.
        names = (name for name in map(str, node.get_meta_list()) if not name.startswith("_"))
        given: dict[str, Any] = {name: plain_value(node.get_meta(name)) for name in names}
        return given | {"path": self.path_of(node)}

    def path_of(self, node: Any) -> str:
        return str(self.root.get_path_to(node))

    def tell(self, node: Node) -> str:
        return quoted(str(node.name if node is self.root else self.root.get_path_to(node)))

    def warn(self, cause: str) -> None:
        self.warnings.append(Fault(self.path, 1, cause))

    def error(self, cause: str) -> BakeError:
        return BakeError(f"{self.path}: {cause}")
