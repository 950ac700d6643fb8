"""Reads a scene's nodes as data. They never enter the tree, so none of them gets ready."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Protocol, runtime_checkable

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
from ...levels import BakeError, Level, Scene, SokobanCollection, Spawn
from ...levels._internal import (
    LayerTiles,
    Layout,
    PlacedActor,
    PlacedCrowd,
    PlacedFog,
    PlacedInput,
    PlacedStage,
    Review,
    cells_with,
)
from ...motion import Timing
from ...world import Fault
from .._layers.floor_binding import FloorBinding, FloorNode
from .._layers.grid_input import GridInput
from .._layers.grid_world import GridWorld, LevelBinding
from .._layers.layout import LayoutReader
from .._layers.level_file import FileNode
from .._layers.live_scene import Placing
from .._layers.markers import read_marker
from .._layers.roles import figure_kind, is_piece
from .._layers.tile_rules import stray_cells
from .._layers.world_host import WorldNode, owner_of, world_node_above
from .._ui.media import media_folders, missing_media
from .._views.tree import ancestors, walk
from .game_code import code_files, read_code


@runtime_checkable
class Described(Protocol):
    """A node that has a part in its scene's data."""

    def grid_describe(self, reader: SceneReader) -> None:
        """Add that part. Nodes are asked in the order in which they would get ready."""


@runtime_checkable
class PuzzleNode(Protocol):
    """A node whose world is its own, and is kept beside the scene's."""

    def grid_puzzle(self) -> tuple[SokobanCollection, int]:
        """What its file holds, and the number of the level that it would start on."""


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


class SceneReader:
    """Gathers the floors, spawns and warnings of one scene."""

    def __init__(self, path: str, root: Node) -> None:
        self.path, self.root = path, root
        self.levels: dict[str, Level] = {}
        self.tiles: dict[str, dict[str, LayerTiles]] = {}
        self.spawns: dict[str, list[Spawn]] = {}
        self.heads: dict[Node, str] = {}
        self.surfaces: dict[TileMapLayer, tuple[str, str]] = {}
        """The floor and layer that each TileMapLayer stands for."""
        self.warnings: list[Fault] = []
        self.placed: list[PlacedActor | PlacedCrowd | PlacedFog | PlacedStage] = []
        self.talks = False
        """Whether a node shows conversations."""
        self._left_out: set[Node] = set()

    def read(self) -> Scene:
        owner = self.find_owner()
        nodes = [node for node in walk(self.root) if owner_of(node) in (owner, None)]
        files = {
            self.path_of(node): node.file
            for node in walk(self.root)
            if isinstance(node, FileNode) and node.file
        }
        for node in nodes:
            if isinstance(node, FileNode):
                self.read_file_of(node)
        floors = (node.grid_binding for node in nodes if isinstance(node, FloorNode))
        heads = [each for each in floors if each.head() is each]
        for head in heads:
            self.add_floor(head)
        ready = [it for it in walk(self.root, children_first=True) if owner_of(it) is owner]
        for node in ready:
            if isinstance(node, Described):
                node.grid_describe(self)
        inputs = tuple(self.input(node) for node in ready if isinstance(node, GridInput))
        self.mark_hero(inputs, [it for it in self.placed if isinstance(it, PlacedActor)])
        for node in nodes:
            if isinstance(node, Marker2D):
                self.marker(node)
        puzzles = dict(self.puzzles())
        books = [(head.rule_book(), head.rules_files()) for head in heads]
        self.warnings += stray_cells(books, self.levels)
        levels = {k: replace(it, spawns=tuple(self.spawns[k])) for k, it in self.levels.items()}
        layout = LayoutReader(self.root, self.surfaces).read(it for it in ready if self.is_laid(it))
        if layout:
            self.review(layout, nodes)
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
            tuple(self.placed),
            inputs,
            self.talks,
            puzzles,
            "" if owner is None else owner.grid_binding.rules_path(),
            bool(own and own.rest_other_floors),
            bool(own and own.fast_routes),
            _layout=layout if layout else Layout(),
        )

    def leave_out(self, node: Node, cause: str) -> None:
        """A wrong node is a warning, and the rest of the scene plays, as it does in the engine."""
        self._left_out.add(node)
        self.warn(f"{self.path_of(node)} is left out: {cause}")

    def is_laid(self, node: Node) -> bool:
        if node in self._left_out:
            return False
        if is_piece(node) and not any(it in self.surfaces for it in ancestors(node)):
            self.warn(f"{self.tell(node)} must lie below a GridLayer, and is left out")
        return isinstance(node, Marker2D) or hasattr(node, "grid_lay")

    def review(self, layout: Layout, nodes: list[Node]) -> None:
        """Keep, as warnings, what the editor would show on the nodes."""

        def tiles(floor: str, layer: str) -> Mapping[str, tuple[int, ...]]:
            return self.tiles[floor][layer].numbers if layer in self.tiles[floor] else {}

        code = read_code(code_files(nodes, layout.lores))
        missing = partial(missing_media, media_folders(nodes))
        review = Review(self.levels, tiles, layout, code, has_box=self.talks, missing_media=missing)
        for problem in review.problems:
            self.warn(str(problem))

    def find_owner(self) -> WorldNode | None:
        nodes = list(walk(self.root))
        for node in nodes:
            if (script := node.get_script()) is not None and not script.can_instantiate():
                raise self.error(f"{script.resource_path}, on {self.tell(node)}, does not load")
            if figure_kind(node) and owner_of(node) is None:
                self.leave_out(node, f"{node.name} must lie below a GridLayer")
            elif isinstance(node, Placing | GridInput) and owner_of(node) is None:
                raise self.error(f"{self.tell(node)} must lie below a GridLayer or GridLevel")
        owners = [it for it in nodes if isinstance(it, WorldNode) and owner_of(it) is it]
        puzzles = [node for node in owners if isinstance(node, PuzzleNode)]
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
            if isinstance(node, FileNode) and node.file and isinstance(node, PuzzleNode):
                collection, number = node.grid_puzzle()
                self.warnings += collection.warnings
                yield self.path_of(node), (collection, number)

    def read_file_of(self, node: FileNode) -> None:
        """As its `reload` does, but faults are raised and warnings kept, and neither is logged."""
        if node.playable:
            self.warn(f"{self.tell(node)} is playable; the hero that it brings is left out")
        node.playable = False
        read = node.grid_file.read_once()
        if node.file:
            self.warnings += read.warnings
            for path in (node.file, *read.paths):
                note_read(path)

    def add_floor(self, head: FloorBinding) -> None:
        members = head.members()
        definition, layers = head.define(members, set())
        floor = self.heads[head.node] = definition.name
        if floor in self.levels:
            raise self.error(f"two floors are called {quoted(floor)}; rename one")
        for cause in head.unused_paint() if isinstance(head, LevelBinding) else ():
            self.warn(cause)
        given = head.level(definition)
        names = {name: num for it in reversed(members) for name, num in it.node.tiles.names.items()}
        self.levels[floor] = replace(given, floor=definition, rules=head.rule_book(), names=names)
        self.spawns[floor] = list(given.spawns)
        self.tiles[floor] = {}
        for member, own in zip(members, layers, strict=True):
            tiles = member.tile_names()
            for surface, layer in zip(member.surfaces(), own, strict=True):
                self.tiles[floor][layer] = tiles
                self.surfaces[surface] = floor, layer

    @contextmanager
    def blaming(self) -> Iterator[None]:
        """Make the scene's error of a node's complaint about how it is set."""
        try:
            yield
        except (LookupError, RuntimeError) as error:
            raise self.error(str(error)) from None

    def input(self, node: GridInput) -> PlacedInput:
        above = world_node_above(node)
        if isinstance(above, FloorNode):
            floors = [self.heads[above.grid_binding.head().node]]
        else:
            floors = list(self.levels)
        clicks = node.click_bumps, node.click_foresees_ice
        return PlacedInput(str(node.name), node.hero_tile, tuple(floors), *clicks)

    def mark_hero(self, inputs: tuple[PlacedInput, ...], actors: list[PlacedActor]) -> None:
        players = (it.spawn.properties["spec"] for it in actors if it.spawn.kind == "player")
        if any(not spec.in_party for spec in players):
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
        if found := read_marker(node, self.root, self.surfaces, self.heads):
            self.spawns[found[0]].append(found[1])
        else:
            self.warn(f"{self.tell(node)} lies on no painted floor, and is left out")

    def path_of(self, node: Node) -> str:
        return str(self.root.get_path_to(node))

    def tell(self, node: Node) -> str:
        return quoted(str(node.name if node is self.root else self.root.get_path_to(node)))

    def warn(self, cause: str) -> None:
        self.warnings.append(Fault(self.path, 1, cause))

    def error(self, cause: str) -> BakeError:
        return BakeError(f"{self.path}: {cause}")
