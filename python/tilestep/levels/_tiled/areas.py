"""Which cells an object stands on, covers or cuts through."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from ...grid import Cell, FaceDirection
from .map import Point, TiledMap, TiledObject, TiledShape

_SAMPLES_IN_A_CELL = 8
_NEAR_AN_EDGE = 1 / 8


def cell_of(map: TiledMap, it: TiledObject, offset: Point) -> Cell:
    """The cell on which a tile stands, or that of a box's middle, or of a first corner."""
    width, height = it.size
    if it.num:
        # The middle of the picture's lowest cell, so that a tall figure stands on its feet.
        rise = min(height, map.tile_size[1]) / 2
        point = (0.5 - it.anchor[0]) * width, (1 - it.anchor[1]) * height - rise
    else:
        point = map.project(it.points[0] if it.points else (width / 2, height / 2))
    return map.cell_at(_placed(map, it, offset, point))


class Area:
    """An object's place on the grid. `spend` is told how many cells are about to be looked at."""

    def __init__(
        self, map: TiledMap, it: TiledObject, offset: Point, spend: Callable[[int], None]
    ) -> None:
        self._map, self._it, self._offset, self._spend = map, it, offset, spend

    def covered(self) -> list[Cell]:
        """The cells whose middles are in a rectangle, ellipse or polygon."""
        map, it = self._map, self._it
        (width, height), points = it.size, list(it.points)
        if it.shape is TiledShape.RECTANGLE:
            points = [(0, 0), (width, 0), (width, height), (0, height)]
        elif it.shape is TiledShape.ELLIPSE:
            turns = (step * math.tau / 60 for step in range(60))
            circle = ((1 + math.cos(turn), 1 + math.sin(turn)) for turn in turns)
            points = [(x * width / 2, y * height / 2) for x, y in circle]
        if not points or it.shape is TiledShape.POLYLINE:
            return []
        corners, rim = self._pixels(points), int(not map.level.floor.board.is_plain)
        xs, ys = zip(*(map.cell_at(corner) for corner in corners), strict=True)
        left, top, right, bottom = min(xs) - rim, min(ys) - rim, max(xs) + rim, max(ys) + rim
        self._spend((right - left + 1) * (bottom - top + 1) * (1 + len(corners) // 64))
        x, y = np.mgrid[left : right + 1, top : bottom + 1].reshape(2, -1)
        inside = _inside(corners, *map.middle_of(x, y))
        return list(zip(x[inside].tolist(), y[inside].tolist(), strict=True))

    def lines(self) -> list[tuple[Point, Point]]:
        """The pixels at the ends of a polyline's pieces, or of a rectangle's longer axis."""
        (width, height), points = self._it.size, list(self._it.points)
        if self._it.shape is TiledShape.RECTANGLE:
            across = [(0, height / 2), (width, height / 2)]
            points = across if abs(width) > abs(height) else [(width / 2, 0), (width / 2, height)]
        return [(a, b) for a, b in pairwise(self._pixels(points)) if a != b]

    def crossed(self, start: Point, end: Point) -> Iterator[Cell]:
        """The cells that a line runs through."""
        length = math.dist(start, end) / min(self._map.tile_size)
        self._spend(count := math.ceil(length * _SAMPLES_IN_A_CELL))
        (ax, ay), (bx, by) = start, end
        for share in ((step + 0.5) / count for step in range(count)):
            yield self._map.cell_at((ax + (bx - ax) * share, ay + (by - ay) * share))

    def fenced(self, start: Point, end: Point) -> list[tuple[Cell, FaceDirection]]:
        """If a line runs along the edges of cells: those on both sides, and where it lies."""
        if not self._map.level.floor.board.is_plain:
            return []
        ends = self._map.in_cells(start), self._map.in_cells(end)
        (x0, x1), (y0, y1) = (sorted(pair) for pair in zip(*ends, strict=True))
        left, top, right, bottom = map(round, (x0, y0, x1, y1))
        self._spend(2 * (right - left + bottom - top))
        if max(abs(x0 - left), abs(x1 - left)) <= _NEAR_AN_EDGE:
            sides = (left - 1, FaceDirection.RIGHT), (left, FaceDirection.LEFT)
            return [((x, y), side) for y in range(top, bottom) for x, side in sides]
        if max(abs(y0 - top), abs(y1 - top)) <= _NEAR_AN_EDGE:
            sides = (top - 1, FaceDirection.DOWN), (top, FaceDirection.UP)
            return [((x, y), side) for x in range(left, right) for y, side in sides]
        return []

    def _pixels(self, points: list[Point]) -> list[Point]:
        map = self._map
        return [_placed(map, self._it, self._offset, map.project(point)) for point in points]


def _placed(map: TiledMap, it: TiledObject, offset: Point, point: Point) -> Point:
    """Where a pixel of an object is drawn. Tiled turns an object on the screen, not on the grid."""
    x, y = map.project(it.position)
    cos, sin = math.cos(math.radians(it.rotation)), math.sin(math.radians(it.rotation))
    x, y = x + point[0] * cos - point[1] * sin, y + point[0] * sin + point[1] * cos
    return x + offset[0], y + offset[1]


def _inside(corners: list[Point], x: Any, y: Any) -> Any:
    """Which points have an odd number of a polygon's edges on their right."""
    inside = np.zeros(len(x), bool)
    for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1], strict=True):
        if ay != by:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return inside
