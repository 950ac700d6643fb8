"""How a scene's painted tiles are found, and its hero comes into a world.

The nodes and `Scene.build` both go through here, which is why their worlds are the same.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ..._data.words import quoted
from ...grid import TILE_MASK, Cell, LayerDefinition, MapLayer
from ...motion import DynamicTile, Realm

Found = Sequence[tuple[MapLayer[DynamicTile], Cell]]


def cells_with(
    layer: MapLayer[DynamicTile] | LayerDefinition, numbers: Iterable[int]
) -> list[Cell]:
    """Where any of these tiles is painted, flipped or not, row by row."""
    left, top = layer.origin
    matches = np.isin(layer.cells & TILE_MASK, [num & TILE_MASK for num in numbers])
    return [(left + column, top + row) for row, column in np.argwhere(matches).tolist()]


def lift_all(found: Found) -> list[DynamicTile]:
    """Make these painted tiles dynamic."""
    lifted = (layer.dynamic_layer.transfer_to_dynamic(*cell) for layer, cell in found)
    return [tile for tile in lifted if tile is not None]


def lift_one(found: Found, name: str, where: str) -> DynamicTile:
    """Make dynamic the only tile that was found."""
    if len(found) != 1:
        raise LookupError(f"paint one {quoted(name)} on {where}; it has {len(found)}")
    return lift_all(found)[0]


def single_names(tables: Iterable[Mapping[str, tuple[int, ...]]]) -> dict[str, int]:
    """The names that mean one tile throughout a scene, by which saves know its tiles."""
    nums: dict[str, set[int]] = {}
    for names in tables:
        for name, numbers in names.items():
            nums.setdefault(name, set()).update(numbers)
    return {name: min(it) for name, it in nums.items() if len(it) == 1}


def merged_nums(layers: Iterable[Any]) -> dict[str, tuple[int, ...]]:
    """The numbers of each name on any of these layers' `LayerTiles`, lowest first."""
    found: dict[str, set[int]] = {}
    for tiles in layers:
        for name, numbers in tiles.numbers.items():
            found.setdefault(name, set()).update(numbers)
    return {name: tuple(sorted(found[name])) for name in sorted(found)}


def place_hero(realm: Realm, node: str, name: str, floors: Iterable[tuple[str, Found]]) -> None:
    """Unless there is a hero, make one of the tile `name` on the first floor that has it."""
    if realm.hero is not None or not name:
        return
    for floor, found in floors:
        if found:
            realm.add_hero(lift_one(found, name, floor))
            return
    raise LookupError(
        f'{node} finds no hero: paint a tile named "{name}", or set its '
        "hero_tile to another name, or to nothing if a script adds the hero later"
    )
