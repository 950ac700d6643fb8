"""A piece's hold on its cell: the tile that shows it, and the rule that it gives the cell."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ..._data.words import quoted, unknown
from ..._dataclass import dataclass
from ...grid import TILE_MASK, Cell, MapLayer
from ...motion import DynamicTile, Stairs, Terrain, TileRule
from .specs import PieceKind, PieceSpec, Spot

TileNames = Callable[[str, str], Mapping[str, Sequence[int]]]
"""The numbers of each name, on a floor's layer."""

TOUCH, ARRIVE, WEIGH = "piece.touch", "piece.arrive", "piece.weigh"
"""The triggers: the hero uses a piece; he steps on one; anyone steps on a plate, or off it."""

_SHUT = TileRule(solid=True, on_hit=(TOUCH,), on_interact=(TOUCH,))
_RULES = {
    PieceKind.DOOR: replace(_SHUT, opaque=True),
    PieceKind.CHEST: _SHUT,
    PieceKind.SIGN: _SHUT,
    # A key that is held against it bumps again and again, and would flip it each time.
    PieceKind.SWITCH: TileRule(solid=True, on_interact=(TOUCH,)),
    PieceKind.PICKUP: TileRule(on_enter=(ARRIVE,)),
    PieceKind.STAIRS: TileRule(on_enter=(ARRIVE,)),
    PieceKind.ZONE: TileRule(on_enter=(ARRIVE,)),
    PieceKind.PLATE: TileRule(on_enter=(WEIGH,), on_leave=(WEIGH,)),
}
_VANISHING = (PieceKind.DOOR, PieceKind.CHEST, PieceKind.PICKUP)
_WALKED_ON = (PieceKind.DOOR, PieceKind.PICKUP, PieceKind.PLATE, PieceKind.STAIRS)
_HANGING = (PieceKind.SIGN, PieceKind.SWITCH)
_SUFFIXES = ("_open", "_on", "_down")


@dataclass(slots=True)
class Footing:
    """`nums` are the tiles that show it while it is off and on. With two of 0 it paints nothing."""

    spec: PieceSpec
    terrain: Terrain
    layer: MapLayer[DynamicTile]
    nums: tuple[int, int] = (0, 0)
    tile_name: str = ""
    is_gone_when_on: bool = False
    stairs: Stairs | None = None
    wall: tuple[MapLayer[DynamicTile], int] | None = None
    """The wall that it hangs on, and the layer behind its own to which that moves."""

    def paint(self, is_on: bool) -> None:
        """Show it in a state."""
        if self.wall is not None:
            self.wall[0].set_block(self.wall[1], *self.spec.spot.cell)
        if any(self.nums) and self.layer.get_block(*self.spec.spot.cell) != self.nums[is_on]:
            self.layer.set_block(self.nums[is_on], *self.spec.spot.cell)

    def looks_on(self) -> bool:
        """Whether its cell shows what only play could have left there."""
        off, on = self.nums
        shown = self.layer.get_block(*self.spec.spot.cell)
        return off != on and shown != off and (shown == on or self.spec.kind in _VANISHING)

    def rule(self, is_on: bool) -> TileRule | None:
        """What it adds to the rule of each of its `ruled_cells`."""
        spec = self.spec
        if is_on and spec.kind in _VANISHING:
            is_there = spec.kind is PieceKind.CHEST and not self.is_gone_when_on
            return TileRule(solid=True) if is_there else None
        if not spec.by_hand:
            return TileRule(solid=True)
        return replace(_RULES[spec.kind], stairs=self.stairs)

    def ruled_cells(self) -> list[Cell]:
        """A zone has its rim, so that its story stops the hero at the first step into it."""
        spot = self.spec.spot
        if self.spec.kind is not PieceKind.ZONE:
            return [spot.cell]
        around = self.terrain.floor.board.neighbours
        cells = (
            (it for it in spot.cells() if self.terrain.in_bounds(*it)) if self.spec.words else ()
        )
        return [it for it in cells if not all(map(spot.covers, around(it)))]

    def doubt(self) -> str | None:
        """What would keep it from working as it seems to."""
        spec, rules = self.spec, self.terrain.rules
        is_bare = not any(self.nums) and len(_painted(self.terrain, spec.spot.cell)) < 2
        if is_bare and spec.kind is not PieceKind.ZONE:
            return "it has no picture; pick a Tile Name, or paint a tile on its cell"
        if spec.kind not in _WALKED_ON:
            return None
        for layer, num in _painted(self.terrain, spec.spot.cell):
            rule = rules.rule_of(num)
            if layer is not self.layer and rule.solid and not rule.pushable:
                return f"a solid tile is painted on its cell, on {quoted(layer.name)}; erase that"
        shown = self.nums[spec.kind is PieceKind.DOOR]
        if shown and rules.rule_of(shown).solid:
            export = "Changed Tile" if spec.kind is PieceKind.DOOR else "Tile Name"
            return f"its tile is solid, so nobody can step on it; pick another {export}"
        return None


def find_footing(spec: PieceSpec, terrain: Terrain, tiles: TileNames) -> Footing:
    """Choose a piece's layer and tiles. Raises `LookupError` if it has no place."""
    spot = spec.spot
    footing = Footing(spec, terrain, terrain.floor[spot.layer])
    if spec.kind is PieceKind.ZONE:
        return footing
    if not terrain.in_bounds(*spot.cell):
        raise LookupError(off_the_map(spot.cell, spot))
    shown, under = _choose_layer(footing, tiles)
    names = tiles(spot.floor, footing.layer.name)
    name = spec.tile_name or next((k for k, it in names.items() if shown & TILE_MASK in it), "")
    usual = next((name + end for end in _SUFFIXES if name + end in names), "")
    if (changed := spec.changed_tile or usual) and changed not in names:
        raise LookupError(f"Changed Tile: {unknown('tile', changed, names)}")
    footing.tile_name, footing.is_gone_when_on = name, not changed
    if spec.kind in (PieceKind.SIGN, PieceKind.STAIRS) and not spec.changed_tile:
        footing.nums = shown, shown
    elif changed:
        footing.nums = shown, names[changed][0] | (shown & ~TILE_MASK)
    else:
        footing.nums = shown, under if spec.kind in _VANISHING else shown
    return footing


def off_the_map(cell: Cell, spot: Spot) -> str:
    """Say that a cell is not on a node's floor."""
    return f"{cell} is off the floor {quoted(spot.floor)}; move it onto what is painted"


def _choose_layer(footing: Footing, tiles: TileNames) -> tuple[int, int]:
    """Set its layer. Returns the tile that shows it, and any ground that this replaces."""
    spot, name, terrain, own = (
        footing.spec.spot,
        footing.spec.tile_name,
        footing.terrain,
        footing.layer,
    )
    layers, there = terrain.floor.layers, own.get_block(*spot.cell)

    def numbers(layer: MapLayer[DynamicTile]) -> Sequence[int]:
        return tiles(spot.floor, layer.name).get(name, ())

    if not name:
        return there, 0
    if not numbers(own):
        raise LookupError(f"Tile Name: {unknown('tile', name, tiles(spot.floor, own.name))}")
    for layer, num in reversed(_painted(terrain, spot.cell)):
        if num & TILE_MASK in numbers(layer):
            footing.layer = layer
            return num, 0
    rule = terrain.rules.rule_of(there)
    if not there or (rule.solid and not rule.pushable):
        names, behind = tiles(spot.floor, own.name), layers[: list(layers).index(own)]
        alike = [it for it in behind if tiles(spot.floor, it.name) == names]
        if there and alike and footing.spec.kind in _HANGING:
            footing.wall = alike[-1], there
        return numbers(own)[0], 0
    if own is not layers[0] or rule.pushable:
        raise LookupError(
            f"another tile is painted on its cell, on {quoted(own.name)}; erase that, move the "
            "node, or put it below another layer"
        )
    free = (it for it in layers if numbers(it) and not it.get_block(*spot.cell))
    footing.layer = next(free, own)
    return numbers(footing.layer)[0], there if footing.layer is own else 0


def _painted(terrain: Terrain, cell: Cell) -> list[tuple[MapLayer[DynamicTile], int]]:
    return [(it, num) for it in terrain.floor.layers if (num := it.get_block(*cell))]
