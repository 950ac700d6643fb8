"""Tiles by their names, so that no rule has to know a number."""

import numpy as np

from tilestep import TILE_MASK, Cell, DynamicTile, FaceDirection, MapLayer, Realm, SceneWorld

Layer = MapLayer[DynamicTile]


class Tiles:
    """Finds tiles on the hero's floor. A name may stand for several variants."""

    def __init__(self, realm: Realm, scene: SceneWorld) -> None:
        assert realm.hero is not None
        self._hero = realm.hero
        self._numbers = scene.tile_nums(realm.hero.terrain.floor.name)
        # A face group comes before the names of its tiles, which therefore win.
        self._names = {num: name for name, nums in self._numbers.items() for num in nums}

    def number(self, name: str) -> int:
        """The number of a tile, or of one in a face group."""
        if name not in self._numbers:
            raise LookupError(f'data/dungeon.tres and data/tiles.yaml have no tile "{name}"')
        return self._numbers[name][0]

    def name_of(self, num: int) -> str:
        """A tile's name, or nothing."""
        return self._names.get(num & TILE_MASK, "")

    def name_at(self, layer: Layer, cell: Cell) -> str:
        """The name of what is painted on a cell of a layer, or nothing."""
        return self.name_of(layer.get_block(*cell)) if layer.in_bounds(*cell) else ""

    def names_at(self, cell: Cell) -> list[str]:
        """The names of all that is painted on a cell, from back to front."""
        names = (self.name_at(layer, cell) for layer in self._hero.terrain.floor.layers)
        return [name for name in names if name]

    def cells(self, *names: str, floor: str | None = None) -> list[Cell]:
        """Where any of these tiles is painted, on a floor or else on the hero's."""
        terrain = self._hero.terrain if floor is None else self._hero.realm.terrain(floor)
        numbers = [num for name in names for num in self._numbers.get(name, ())]
        wanted = np.array(numbers, np.uint32)[:, None]
        return [
            (layer.origin[0] + index % layer.width, layer.origin[1] + index // layer.width)
            for layer in terrain.floor.layers
            # On layers this small, `np.isin` takes several times as long.
            for index in ((layer.cells.ravel() & TILE_MASK) == wanted).any(0).nonzero()[0].tolist()
        ]

    def has_box(self, cell: Cell) -> bool:
        """Whether a box is on a cell, at rest or moving."""
        terrain = self._hero.terrain
        moving = (box.tile for box in terrain.walkers_at(*cell) if box.pushable)
        return terrain.rule_at(*cell).pushable or any((it.x, it.y) == cell for it in moving)

    def create(self, name: str, cell: Cell) -> DynamicTile:
        """Put a figure of a face group on the hero's layer."""
        tile = self._hero.tile.layer.create_dynamic(self.number(name), *cell)
        tile.set_face_direction(FaceDirection.DOWN)
        return tile
