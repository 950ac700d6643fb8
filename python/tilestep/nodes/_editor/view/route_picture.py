"""How a walk is drawn: its route, what blocks it, what is seen on it, and its points."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from godot import Color, PackedVector2Array, Rect2, Transform2D, Vector2

from ....grid import Cell
from ..._views.tile_appearance import Look
from ..scene import ShownFloor
from ..widgets import scaled
from .canvas import Canvas
from .rehearsal import Pose, Walk

HANDLE = 9
"""The radius of a waypoint's disc."""

_ROUTE, _STOP, _SIGHT = Color(0.4, 0.85, 1), Color(1, 0.3, 0.3), Color(1, 0.88, 0.3)
_INK = Color(0.08, 0.07, 0.12)


class RoutePicture:
    """Draws on one floor of the canvas."""

    def __init__(self, canvas: Canvas, floor: ShownFloor) -> None:
        self._canvas, self._floor = canvas, floor

    def sight(self, now: Sequence[Cell], ever: Sequence[Cell]) -> None:
        """What is seen from where it stands, over all that is seen on the way."""
        self._canvas.draw_cells(self._floor, ever, Color(_SIGHT, 0.16))
        self._canvas.draw_cells(self._floor, now, Color(_SIGHT, 0.3))

    def route(self, walk: Walk) -> None:
        """Each step once, with an arrowhead, and a cross where the walk is stopped."""
        canvas = self._canvas
        steps = dict.fromkeys(step for leg in walk.legs for step in itertools.pairwise(leg))
        ends = [self._point(cell) for step in steps if step[0] != step[1] for cell in step]
        if ends:
            canvas.draw_multiline(PackedVector2Array(ends), _INK, scaled(4))
            canvas.draw_multiline(PackedVector2Array(ends), _ROUTE, scaled(2))
        for start, end in zip(ends[::2], ends[1::2], strict=True):
            if start.distance_to(end) > scaled(16):
                ahead, tip = start.direction_to(end) * scaled(5), start.lerp(end, 0.68)
                head = (
                    tip + ahead,
                    tip - ahead + ahead.orthogonal(),
                    tip - ahead - ahead.orthogonal(),
                )
                canvas.draw_colored_polygon(PackedVector2Array(head), _ROUTE)
        for stop in walk.stops:
            start, end = self._point(stop.origin), self._point(stop.target)
            canvas.draw_dashed_line(start, end, _STOP, scaled(2), scaled(5))
            canvas.draw_cells(self._floor, [stop.target], Color(_STOP, 0.3), _STOP)
            for arm in (Vector2(1, 1) * scaled(7), Vector2(1, -1) * scaled(7)):
                canvas.draw_line(end - arm, end + arm, _STOP, scaled(3))

    def points(self, cells: Sequence[Cell], walk: Walk, held: int | None) -> None:
        """A numbered disc for each waypoint."""
        canvas, stopped = self._canvas, {stop.target for stop in walk.stops}
        font, size = canvas.get_theme_font("bold", "EditorFonts"), round(scaled(11))
        for index, cell in enumerate(cells):
            centre, radius = self._point(cell), scaled(HANDLE)
            colour = Color.WHITE if index == held else _STOP if cell in stopped else _ROUTE
            canvas.draw_circle(centre, radius + scaled(1.5), _INK, True, -1.0, True)
            canvas.draw_circle(centre, radius, colour, True, -1.0, True)
            corner = centre + Vector2(-radius, size * 0.36)
            canvas.draw_string(font, corner, str(index + 1), 1, radius * 2, size, _INK)

    def ghost(self, pose: Pose, look: Look | None) -> None:
        """The walker in a preview: its tile, or else a disc."""
        canvas, grid = self._canvas, self._floor.grid
        centre = self._point(pose.origin).lerp(self._point(pose.target), pose.progress)
        if grid is None or look is None or look.style is None or look.region is None:
            canvas.draw_circle(centre, scaled(HANDLE), Color.WHITE, True, -1.0, True)
            return
        place, size = canvas.view() * grid.global_transform, look.region.size
        canvas.draw_set_transform_matrix(
            Transform2D(place.x, place.y, centre) * look.style["transform"]
        )
        box = Rect2(look.style["offset"] - size / 2, size)
        canvas.draw_texture_rect_region(look.style["texture"], box, look.region)
        canvas.draw_set_transform_matrix(Transform2D())

    def _point(self, cell: Cell) -> Vector2:
        return self._canvas.point_of(self._floor, cell)
