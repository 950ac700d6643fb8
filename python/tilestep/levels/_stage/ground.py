"""A stage's collision rectangles in a world: exact for bodies, and whole cells for movers."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ...actors import BaseActor, Entity
from ...collision import Body, SolidRect, Space
from ...grid import TILE_MASK, Cell, FloorDefinition, LayerDefinition
from ...motion import Floor, Realm, RuleBook, TileRule
from ...world import DataError, Fault
from .._level.limits import MAX_CELLS
from .definition import LevelDefinition, StageRect

WALLS = "stage walls"
# The highest numbers there are, so that painted layers on the same floor keep all theirs.
WALL, FENCE = TILE_MASK, TILE_MASK - 1
WALL_RULES = RuleBook({WALL: TileRule(solid=True, opaque=True), FENCE: TileRule(solid=True)})

SLACK = 1e-6
"""In cells: what overlaps by less only touches."""
_BEHIND_ALL = -4096
_FAR = 1e6


class Box(NamedTuple):
    """A rectangle in cells."""

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def of(entity: Entity) -> Box:
        """An entity's box now."""
        (x, y), (width, height) = entity.position, entity.size
        return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def overlaps(self, other: Box) -> bool:
        """Whether they more than touch."""
        return (
            self.left + SLACK < other.right
            and other.left + SLACK < self.right
            and self.top + SLACK < other.bottom
            and other.top + SLACK < self.bottom
        )

    def merged(self, other: Box) -> Box:
        """The box around both."""
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def cells(self) -> tuple[int, int, int, int]:
        """The first column and row that it overlaps, and those after the last."""
        left, top = math.floor(self.left + SLACK), math.floor(self.top + SLACK)
        return left, top, math.ceil(self.right - SLACK), math.ceil(self.bottom - SLACK)


def in_cells(rect: StageRect, cell_size: float) -> Box:
    """A rectangle of pixels as one of cells."""
    edges = rect.x, rect.y, rect.x + rect.width, rect.y + rect.height
    return Box(*(edge / cell_size for edge in edges))


def grid_size(stage: LevelDefinition, cell_size: float) -> tuple[int, int]:
    """The columns and rows that cover a stage. Raises `DataError` if they are too many."""
    if not 0 < cell_size < math.inf:
        raise ValueError(f"a cell's size must be above 0 pixels, not {cell_size}")
    sides = (min(side / cell_size, MAX_CELLS + 1) for side in (stage.width, stage.height))
    columns, rows = (max(1, math.ceil(side - SLACK)) for side in sides)
    if columns * rows > MAX_CELLS:
        cause = (
            f"a world of {stage.width:g} by {stage.height:g} has over {MAX_CELLS:,} cells "
            f"of {cell_size:g} pixels; use larger cells"
        )
        raise DataError([Fault(stage.file or stage.id, 1, cause)])
    return columns, rows


def wall_layer(stage: LevelDefinition, cell_size: float) -> LayerDefinition:
    """The layer that has a wall on each cell that a collision rectangle overlaps."""
    columns, rows = grid_size(stage, cell_size)
    # Marking corners and summing once costs the same however much the rectangles overlap.
    corners = np.zeros((rows + 1, columns + 1), np.int32)
    for rect in stage.collisions:
        if rect.width and rect.height:
            left, top, right, bottom = in_cells(rect, cell_size).cells()
            left, right = (min(max(x, 0), columns) for x in (left, right))
            top, bottom = (min(max(y, 0), rows) for y in (top, bottom))
            for x, y, sign in (
                (left, top, 1),
                (right, top, -1),
                (left, bottom, -1),
                (right, bottom, 1),
            ):
                corners[y, x] += sign
    covered = corners.cumsum(0, np.int32).cumsum(1, np.int32)[:rows, :columns] > 0
    return LayerDefinition(WALLS, covered * np.uint32(WALL), _BEHIND_ALL)


class Ground:
    """What is solid on a stage's floor. Bodies meet its sides, and fall out at its bottom."""

    def __init__(
        self, realm: Realm, stage: LevelDefinition, cell_size: float, floor: Floor | None
    ) -> None:
        walls = wall_layer(stage, cell_size)
        self.space, self.cell_size = Space.of(realm.world), cell_size
        self.world, self.start = realm.world, stage.player_spawn
        self.box = in_cells(StageRect(0, 0, stage.width, stage.height), cell_size)
        if floor is None:
            layers = walls, LayerDefinition("actors", np.zeros_like(walls.cells))
            floor = Floor.from_definition(FloorDefinition(stage.id, layers), realm.world)
        else:
            _lay(walls, floor)
        self.floor, self._layer = floor, floor[WALLS]
        self.terrain = realm.add_floor(floor)
        if any(self.terrain.rules.rule_of(n) != rule for n, rule in WALL_RULES.tiles.items()):
            own = RuleBook(self.terrain.rules.tiles, {floor.name: self.terrain.cell_rules})
            realm.add_floor(floor, own | WALL_RULES)
        boxes = [in_cells(r, cell_size) for r in stage.collisions if r.width and r.height]
        self._solids = [self.space.add_solid(floor.name, *box) for box in boxes]
        self._solids += self._posts(self.box)
        self._fence: list[SolidRect] = []
        self._ring: list[Cell] = []
        self.space.set_floor_test(floor.name, self._stops_bodies)

    def body_of(self, actor: BaseActor) -> Body:
        """The body of an actor who must have one."""
        if actor.entity is None or (body := self.space.body_of(actor.entity)) is None:
            raise ValueError(f"{actor!r} has no body")
        return body

    def solids_in(self, box: Box) -> list[Box]:
        """The rectangles that overlap a box."""
        near = self.space.solid_rects(self.floor.name, box)
        return list(filter(box.overlaps, (Box(r.left, r.top, r.right, r.bottom) for r in near)))

    def standing_box(self, x: float, y: float, size: tuple[float, float]) -> Box:
        """The box of one whose feet are at a pixel, or on top of what that would stick in."""
        width, height = size
        left = max(0.0, min(x / self.cell_size - width / 2, self.box.right - width))
        bottom = min(y / self.cell_size, self.box.bottom)
        while True:
            box = Box(left, bottom - height, left + width, bottom)
            tops = [solid.top for solid in self.solids_in(box) if solid.top > -_FAR]
            if not tops:
                return box
            bottom = min(tops)

    def free_cell(self, x: float, y: float) -> Cell | None:
        """The cell nearest to feet at a pixel that is neither solid nor taken."""
        left, top, right, bottom = self.box.cells()
        x, y = x / self.cell_size, y / self.cell_size - SLACK
        column = min(max(math.floor(x), left), right - 1)
        row = min(max(math.floor(y), top), bottom - 1)
        is_solid, taken = self.terrain.path_map.is_solid, self.terrain.walkers_at
        for reach in range(min(max(right, bottom), 64)):
            ring = _ring(column - reach, row - reach, column + reach, row + reach)
            if free := [cell for cell in ring if not is_solid(*cell) and not taken(*cell)]:
                return min(free, key=lambda cell: math.dist(cell, (x - 0.5, y - 0.5)))
        return None

    def fence(self, arena: Box | None) -> None:
        """Keep bodies between an arena's sides, and movers on its cells. None frees them."""
        for post in self._fence:
            self.space.remove_solid(post)
        layer = self._layer
        if self.floor.get_layer(WALLS) is layer:
            for cell in self._ring:
                layer.set_block(0, *cell)
        self._fence, self._ring = [], []
        if arena is not None:
            self._fence = self._posts(arena)
            self._ring = [cell for cell in self._around(arena) if not layer.get_block(*cell)]
            for cell in self._ring:
                layer.set_block(FENCE, *cell)

    def reclaim(self, arena: Box | None) -> None:
        """After a restore, find its own among the rectangles and cells that have come back."""
        name, layer = self.floor.name, self.floor[WALLS]
        there: dict[tuple[float, ...], list[SolidRect]] = {}
        for rect in self.space.solid_rects(name):
            there.setdefault(_edges(rect), []).append(rect)
        self._layer, self.terrain = layer, self.terrain.realm.add_floor(self.floor)
        self._solids = [same.pop(0) for r in self._solids if (same := there.get(_edges(r)))]
        self._fence, self._ring = [], []
        if arena is not None:
            self._fence = [same.pop() for box in _post_boxes(arena) if (same := there.get(box))]
            self._ring = [cell for cell in self._around(arena) if layer.get_block(*cell) == FENCE]
        self.space.set_floor_test(name, self._stops_bodies)

    def fenced_cells(self) -> tuple[Cell, ...]:
        """The cells that `fence` has shut."""
        return tuple(self._ring)

    def release(self) -> None:
        """Let bodies meet the floor's cells as on any other floor."""
        self.space.set_floor_test(self.floor.name, None)

    def close(self) -> None:
        """Take the fence and the rectangles out of the world."""
        self.fence(None)
        for solid in self._solids:
            self.space.remove_solid(solid)
        self.release()

    def _posts(self, box: Box) -> list[SolidRect]:
        return [self.space.add_solid(self.floor.name, *post) for post in _post_boxes(box)]

    def _around(self, arena: Box) -> list[Cell]:
        (left, top, right, bottom), layer = arena.cells(), self._layer
        ring = _ring(
            max(left, 0) - 1, max(top, 0) - 1, min(right, layer.width), min(bottom, layer.height)
        )
        return [cell for cell in ring if layer.in_bounds(*cell)]

    def _stops_bodies(self, x: int, y: int) -> bool:
        """Whether something else than the stage makes a cell solid, such as a painted wall."""
        terrain = self.terrain
        if not terrain.in_bounds(x, y) or not terrain.path_map.is_solid(x, y):
            return False
        return any(
            rule.solid or rule.pushable
            for rule, layer, _, tile in terrain.sources(x, y)
            if tile is None and layer is not self._layer
        )


def _post_boxes(box: Box) -> list[Box]:
    return [Box(x, -_FAR, x + 1, _FAR) for x in (box.left - 1, box.right)]


def _edges(rect: SolidRect) -> Box:
    return Box(rect.left, rect.top, rect.right, rect.bottom)


def _lay(walls: LayerDefinition, floor: Floor) -> None:
    """Put the walls on a floor, in place of any that it has, and make it large enough."""
    (left, top), (rows, columns) = floor.origin, walls.cells.shape
    origin = min(left, 0), min(top, 0)
    size = max(left + floor.width, columns) - origin[0], max(top + floor.height, rows) - origin[1]
    if (origin, size) != (floor.origin, (floor.width, floor.height)):
        floor.resize(*size, origin)
    layer = floor.get_layer(WALLS) or floor.add_layer(WALLS, z_index=walls.z_index)
    if not np.array_equal(layer.cells, walls.cells):
        layer.resize(*size, origin)
        layer.clear()
        layer.put_map_data(walls.cells, 0, 0)


def _ring(left: int, top: int, right: int, bottom: int) -> list[Cell]:
    """The cells on the edge of a rectangle whose last column and row are given."""
    across = [(x, y) for y in dict.fromkeys((top, bottom)) for x in range(left, right + 1)]
    return across + [(x, y) for x in (left, right) for y in range(top + 1, bottom)]
