"""A painted scene as data, from which worlds are built."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import field
from functools import partial
from pathlib import Path
from typing import Any

from ..._data.files import reading_from
from ..._data.words import counted, unknown
from ..._dataclass import dataclass
from ..._unpromised import internal
from ...actors import Conversations
from ...grid import RoleFaceBinder
from ...motion import Floor, Fog, Realm, Steering, Timing
from ...world import Fault, World
from ...world._internal import SetUp
from .._level.level import Level, Spawn
from .._pieces.setting_up import set_up_layout
from .._pieces.specs import Layout
from .._sokoban.game import SokobanGame
from .._sokoban.puzzle import SokobanCollection
from .._stage.definition import LevelDefinition
from .._stage.play import StagePlay
from .actors import place_actor
from .crowds import CrowdSpec, place_crowd
from .placing import (
    Found,
    cells_with,
    place_hero,
    single_names,
)
from .rules_script import maker_of, migrations_of, module_of, rules_of
from .scene_world import LayerTiles, SceneWorld


class BakeError(RuntimeError):
    """A scene could not be read.

    The scene or one of its scripts does not load, it has no single world, or no engine can be had.
    The message ends with the engine's log.
    """


@dataclass(frozen=True, slots=True)
class PlacedActor:
    """An actor node."""

    floor: str
    spawn: Spawn

    def place(self, built: SceneWorld, make_actor: Any) -> None:
        """Make its actor."""
        spawn, layer = self.spawn, built.floors[self.floor][self.spawn.layer]
        spec, dialogues = spawn.properties["spec"], spawn.properties["dialogues"]
        built.actors[spawn.properties["path"]], _ = place_actor(
            built.realm, spawn.name, layer, spawn.cell, spawn.num, spec, dialogues, make_actor
        )


@dataclass(frozen=True, slots=True)
class PlacedCrowd:
    """A `CrowdNode`."""

    floor: str
    layer: str
    path: str
    spec: CrowdSpec

    def place(self, built: SceneWorld, make_actor: Any) -> None:
        """Make its crowd."""
        layer = built.floors[self.floor][self.layer]
        built.crowds[self.path] = place_crowd(built.realm, layer, self.spec)


@dataclass(frozen=True, slots=True)
class PlacedFog:
    """A `FogNode`."""

    radius: float

    def fog_of(self, realm: Realm) -> Fog:
        """Make its fog."""
        fog = Fog.of(realm)
        fog.radius = self.radius
        return fog

    def place(self, built: SceneWorld, make_actor: Any) -> None:
        """As `fog_of`."""
        self.fog_of(built.realm)


@dataclass(frozen=True, slots=True)
class PlacedStage:
    """A `StageLevel`."""

    floor: str
    stage: LevelDefinition
    cell_size: float
    enemy_num: int

    def place(self, built: SceneWorld, make_actor: Any) -> None:
        """Begin its play."""
        floor, size, enemy = built.floors[self.floor], self.cell_size, self.enemy_num
        StagePlay(built.realm, self.stage, cell_size=size, floor=floor, enemy_num=enemy)


@dataclass(frozen=True, slots=True)
class PlacedInput:
    """A `GridInput`, and the floors on which it looks for its hero."""

    name: str
    hero_tile: str
    floors: tuple[str, ...]
    click_bumps: bool = False
    click_foresees_ice: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    """What `load_scene` gives. It has no state, so any number of worlds can be built from it.

    Its `seed`, `tick_rate`, `timing`, `rest_other_floors` and `fast_routes` are those of its
    `GridWorld`, or else the defaults.
    """

    path: str
    seed: int
    tick_rate: int
    timing: Timing
    levels: Mapping[str, Level]
    """By the names of their floors, in the order of the scene tree."""
    files: Mapping[str, str]
    """The file of each `StageLevel`, `TiledLevel` and `SokobanLevel`, by the node's path."""
    warnings: tuple[Fault, ...] = ()
    """What is doubtful in the scene, or was left out."""
    _tiles: Mapping[str, Mapping[str, LayerTiles]] = field(default_factory=dict, repr=False)
    # In the order in which the nodes get ready, which decides their ids.
    _placed: tuple[PlacedActor | PlacedCrowd | PlacedFog | PlacedStage, ...] = field(
        default=(), repr=False
    )
    _inputs: tuple[PlacedInput, ...] = field(default=(), repr=False)
    _talks: bool = field(default=False, repr=False)
    _puzzles: Mapping[str, tuple[SokobanCollection, int]] = field(default_factory=dict, repr=False)
    rules_script: str = ""
    """The module whose `set_up(realm, scene)` each build calls, if any."""
    rest_other_floors: bool = False
    """Whether monsters and looping plans rest on the floors where the hero is not."""
    fast_routes: bool = False
    """Whether walkers take whichever of the cheapest routes is found soonest."""
    _project: Path | None = field(default=None, repr=False, compare=False)
    _layout: Layout = field(default_factory=Layout, repr=False)

    def build(
        self,
        ready: Callable[[SceneWorld], object] | None = None,
        *,
        seed: int | None = None,
        floor_type: type[Floor] = Floor,
    ) -> SceneWorld:
        """A new world, in the state in which the live scene's is before its first tick.

        `ready` runs where the root's `_ready` would: after the actors are made and the
        `rules_script` has run, and before a `GridInput` looks for a hero.
        """
        if self.only_puzzle() is not None:
            raise BakeError(f"{self.path}: its only world is a SokobanLevel's; use build_puzzle()")
        world = World(self.seed if seed is None else seed, tick_rate=self.tick_rate)
        if self._talks:
            Conversations.of(world)
        realm = Realm(
            world,
            timing=self.timing,
            rest_other_floors=self.rest_other_floors,
            fast_routes=self.fast_routes,
        )
        built, set_up = SceneWorld(self, realm), SetUp.of(world)
        set_up.begin(self.path, lambda: self._place_heroes(built))
        tables = [it.numbers for layers in self._tiles.values() for it in layers.values()]
        set_up.names = lambda: single_names(tables)
        for name, level in self.levels.items():
            floor = built.floors[name] = floor_type.from_definition(level.floor, world)
            for layer, tiles in self.layer_tiles(name).items():
                if tiles.faces:
                    floor[layer].dynamic_layer.set_face_binder(RoleFaceBinder(tiles.faces))
            built.realm.add_floor(floor, level.rules)
        make_actor = maker_of(self.rules_script, self._project)
        for placed in self._placed:
            placed.place(built, make_actor)
        importer = partial(module_of, project=self._project)
        with reading_from(self._project):
            set_up_layout(realm, self._layout, self.tile_names, built.actors, importer)
        if self.rules_script:
            built.rules = rules_of(self.rules_script, self._project)(built.realm, built)
        if ready is not None:
            ready(built)
        self._place_heroes(built)
        set_up.end()
        return built

    @internal
    def migrations(self) -> dict[int, Any]:
        """The `MIGRATIONS` of its `rules_script`."""
        return migrations_of(self.rules_script, self._project)

    def _place_heroes(self, built: SceneWorld) -> None:
        for it in self._inputs:
            steering = Steering.of(built.realm)
            steering.click_bumps |= it.click_bumps
            steering.click_foresees_ice |= it.click_foresees_ice
            found = ((at, self.find(it.hero_tile, at, built.floors[at])) for at in it.floors)
            place_hero(built.realm, it.name, it.hero_tile, found)

    def build_puzzle(self, node: str | None = None) -> SokobanGame:
        """The game, in a new world, of the `SokobanLevel` at this path, or of the first one."""
        path = next(iter(self._puzzles), "") if node is None else node
        if path not in self._puzzles:
            raise KeyError(unknown("SokobanLevel", path, self._puzzles))
        return SokobanGame(*self._puzzles[path])

    @internal
    def summary(self) -> str:
        """What it holds, in one line."""
        spawns = sum(len(level.spawns) for level in self.levels.values())
        counts = {"floor": len(self.levels), "spawn": spawns}
        if self._puzzles:
            counts["puzzle"] = len(self._puzzles)
        return ", ".join(map(counted, counts.values(), counts))

    @internal
    def only_puzzle(self) -> tuple[SokobanCollection, int] | None:
        """The first collection and its level's number, if the scene has no other kind of world."""
        return None if self.levels else next(iter(self._puzzles.values()), None)

    @internal
    def layer_tiles(self, level: str) -> Mapping[str, LayerTiles]:
        """What each painted layer of a level calls its tiles."""
        return self._tiles.get(level, {})

    @internal
    def tile_names(self, level: str, layer: str) -> Mapping[str, tuple[int, ...]]:
        """The numbers of each name on one layer."""
        tiles = self.layer_tiles(level).get(layer)
        return {} if tiles is None else tiles.numbers

    @internal
    def needs_project(self) -> bool:
        """Whether a build reads files of its project."""
        return bool(self.rules_script or self._layout.lores)

    @internal
    def find(self, name: str, level: str, floor: Floor) -> Found:
        """Where the tiles of a name are, on a floor that was built from a level."""
        return [
            (floor[layer], cell)
            for layer, tiles in self.layer_tiles(level).items()
            for cell in cells_with(floor[layer], tiles.numbers.get(name, ()))
        ]
