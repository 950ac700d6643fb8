"""The world of a scene. A running scene has one too, and so this needs nothing that builds one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..._data.words import Named, quoted, unknown
from ..._dataclass import dataclass
from ...grid import FaceGroup
from ...grid._internal import empty_cells
from ...motion import DynamicTile, Floor, Realm, RuleBook, Steering
from ...stories._internal import TileSource
from .._level.level import Spawn
from .placing import Found, lift_all, lift_one, merged_nums

if TYPE_CHECKING:
    from ...motion import Crowd
    from .scene import Scene


@dataclass(frozen=True, slots=True)
class LayerTiles:
    """What a painted layer calls its tiles. The layers of one floor may differ in that."""

    numbers: Mapping[str, tuple[int, ...]]
    """All the tiles of each name and of each face group."""
    faces: tuple[FaceGroup, ...]


class SceneWorld:
    """One world built from a `Scene`, with what the scene's nodes would have made in it."""

    def __init__(self, scene: Scene, realm: Realm) -> None:
        self.scene = scene
        """The data that it was built from."""
        self.realm = realm
        """The realm that it belongs to."""
        self.world = realm.world
        """The world that it belongs to."""
        self.floors: dict[str, Floor] = Named("floor")
        """Its floors by name."""
        self.actors: dict[str, Any] = Named("actor")
        """By their nodes' paths from the scene's root."""
        self.crowds: dict[str, Crowd] = Named("crowd")
        """Likewise."""
        self.rules: Any = None
        """What the `set_up` of the scene's `rules_script` has returned."""
        self._name = scene.path
        self._name_tiles_for_stories()

    def _name_tiles_for_stories(self) -> None:
        self.world.attach_part(TileSource, TileSource(lambda: map(self.tile_nums, self.floors)))

    @property
    def steering(self) -> Steering:
        """What carries out the hero's commands. Without a `GridInput` it is made on first use."""
        return Steering.of(self.realm)

    def lift(self, name: str, floor: str | None = None) -> DynamicTile:
        """Make dynamic the one tile of this name, or face group, on a floor or in the scene."""
        return lift_one(self._find(name, floor), name, floor or self._name)

    def lift_all(self, name: str, floor: str | None = None) -> list[DynamicTile]:
        """Make dynamic all tiles of this name, or face group: layer by layer, row by row."""
        return lift_all(self._find(name, floor))

    def markers(self, floor: str) -> tuple[Spawn, ...]:
        """A floor's `Marker2D`s, in the order of the scene tree, with their metadata."""
        spawns = self.scene.levels[self._known(floor)].spawns
        return tuple(spawn for spawn in spawns if spawn.kind == "marker")

    def tile_nums(self, floor: str) -> dict[str, tuple[int, ...]]:
        """The numbers of all tiles of each name and face group on a floor, lowest first."""
        return merged_nums(self._layer_tiles(self._known(floor)))

    def new_floor(self, name: str, like: str) -> Floor:
        """Make an empty floor with the layers, size, faces and tile rules of the floor `like`.

        In the engine, a new `GridLevel` of that name draws it. That has the same TileSets and layer
        settings as the model, but none of its scripts or other children. A plain `Floor` is never
        drawn.
        """
        model = self.floors[self._known(like)]
        if self.world.has_state(f"floor:{name}"):
            raise ValueError(f"the world has a floor {quoted(name)} already")
        floor = type(model)(
            model.width, model.height, name=name, origin=model.origin, world=self.world
        )
        floor.use_board(model.board)
        floor.set_face_binder(model.face_binder)
        for layer in model.layers_as_added:
            cells = empty_cells(layer.width, layer.height)
            made = floor.add_layer(layer.name, cells, z_index=layer.z_index, origin=layer.origin)
            made.dynamic_layer.set_face_binder(layer.dynamic_layer.face_binder)
        self.realm.add_floor(floor, RuleBook(self.realm.add_floor(model).rules.tiles))
        return floor

    def _known(self, floor: str) -> str:
        if floor not in self.floors:
            raise KeyError(unknown("floor", floor, self.floors))
        return floor

    def _layer_tiles(self, floor: str) -> list[LayerTiles]:
        return list(self.scene.layer_tiles(floor).values())

    def _find(self, name: str, floor: str | None) -> Found:
        floors = self.floors if floor is None else [self._known(floor)]
        return [place for each in floors for place in self._find_on(each, name)]

    def _find_on(self, floor: str, name: str) -> Found:
        return self.scene.find(name, floor, self.floors[floor])
