"""The picture that stands for a rule, in the shape of a cell."""

from __future__ import annotations

import math
from collections.abc import Iterator

from godot import Image, ImageTexture, TileMapLayer, TileSet, Vector2, Vector2i

from ....grid import FaceDirection, FaceHandler
from ....motion import TileRule
from ..._views.tile_board import board_of
from ..rule_words import one_way_of

SIDE = 64
"""The longer side of a picture, in pixels."""

_INK = "#14121f"
_TINTS = {"slippery": "#5fd7ff", "solid": "#ff4545"}
_EDGE = "#ffe14d"
# Each is drawn within 10 of the origin.
_GLYPHS = {
    "pushable": ("#ffb347", "M0-11 5-5H-5ZM11 0 5 5V-5ZM0 11-5 5H5ZM-11 0-5-5V5Z"),
    "slippery": ("#d8f6ff", "M0-10 2.5-2.5 10 0 2.5 2.5 0 10-2.5 2.5-10 0-2.5-2.5Z"),
    "cost": ("#ff8a3d", "M-3-9H3V-4H6L9 8H-9L-6-4H-3Z"),
    "edges": (_EDGE, "M10 0 0 8V3H-9V-3H0V-8Z"),
    "trigger": ("#ff6bf0", "M3-10-7 2H-1L-3 10 7-3H1Z"),
    "stairs": ("#6bff8f", "M-9 8V3H-3V-3H3V-8H9V8Z"),
    "ramp": ("#b79bff", "M-9 7 9-7V7Z"),
    "storey": ("#b79bff", "M-10-6H10V7H5V3A5 5 0 0 0-5 3V7H-10Z"),
}  # fmt: skip
_SPOTS = ((-1, -1), (1, 1), (1, -1), (-1, 1))

LEGEND = {
    "solid": "Solid",
    "opaque": "Opaque",
    "pushable": "Pushable",
    "slippery": "Slippery",
    "cost": "Cost",
    "edges": "One way",
    "trigger": "Trigger",
    "stairs": "Stairs",
    "ramp": "Ramp",
    "storey": "Upper storey",
}


def marks_of(rule: TileRule) -> list[str]:
    """The keys of the `LEGEND` that a rule shows."""
    special = {"edges": rule.no_enter or rule.no_leave, "trigger": rule.triggers}
    return [key for key in LEGEND if (special[key] if key in special else getattr(rule, key))]


def outline_of(tile_set: TileSet) -> list[Vector2]:
    """The corners of a cell, from its centre, so that each side has one neighbour."""
    shape = tile_set.tile_shape
    if shape == TileSet.TILE_SHAPE_SQUARE:
        corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
    elif shape == TileSet.TILE_SHAPE_ISOMETRIC:
        corners = [(0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0)]
    else:
        y = 0.25 if shape == TileSet.TILE_SHAPE_HEXAGON else 0.5
        corners = [(0, -0.5), (0.5, -y), (0.5, y), (0, 0.5), (-0.5, y), (-0.5, -y)]
        if tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL:
            corners = [(y, x) for x, y in corners]
    return [Vector2(*corner) * Vector2(tile_set.tile_size) for corner in corners]


class Badges:
    """Draws rules for the cells of one layer, `zoom` times as large as they are."""

    def __init__(self, layer: TileMapLayer) -> None:
        tile_set = layer.tile_set
        self.zoom = max(1, round(SIDE / max(tile_set.tile_size)))
        self.size: Vector2i = tile_set.tile_size * self.zoom
        self._corners = [corner * self.zoom for corner in outline_of(tile_set)]
        board, centre = board_of(tile_set), layer.map_to_local(Vector2i())
        self._towards = {
            way: layer.map_to_local(Vector2i(*board.neighbour((0, 0), way))) - centre
            for way in FaceDirection
            if way
        }

    def picture(self, rule: TileRule) -> ImageTexture:
        """As large as a cell's box."""
        return _texture(self.size, "".join(self._shapes(rule)))

    def _shapes(self, rule: TileRule) -> Iterator[str]:
        marks, corners = marks_of(rule), self._corners
        yield from _ground(marks, corners)
        barred = {*rule.no_leave, *map(FaceHandler().opposite, rule.no_enter)}
        middles = [(one + other) / 2 for one, other in _sides(corners)]
        for way in sorted(barred):
            ahead = self._towards[way].normalized()
            side = max(range(len(middles)), key=lambda it: middles[it].normalized().dot(ahead))
            ends = _points([end * 0.88 for end in _sides(corners)[side]])
            yield f'<polyline points="{ends}" stroke="{_EDGE}" stroke-width="3" fill="none"/>'
        against = (self._towards[way].normalized() for way in (*rule.no_enter, *rule.no_leave))
        onward = -sum(against, Vector2())
        if way := one_way_of(rule) or FaceDirection.UNKNOWN:
            onward = self._towards[way]
        glyphs = [it for it in marks if it in _GLYPHS and (it != "edges" or onward.length() > 0.1)]
        yield from _glyphs(glyphs[: len(_SPOTS)], min(self.size), onward.angle())


def legend_picture(mark: str) -> ImageTexture:
    """One mark on a square."""
    corners = [Vector2(x, y) * SIDE / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    glyphs = _glyphs([mark] if mark in _GLYPHS else [], SIDE * 1.4, 0)
    return _texture(Vector2i(SIDE, SIDE), "".join((*_ground([mark], corners), *glyphs)))


def _ground(marks: list[str], corners: list[Vector2]) -> Iterator[str]:
    outline = _points([corner * 0.95 for corner in corners])
    for tint in (tint for mark, tint in _TINTS.items() if mark in marks):
        paint = f'fill="{tint}" fill-opacity="0.3" stroke="{tint}" stroke-opacity="0.8"'
        yield f'<polygon points="{outline}" {paint} stroke-width="2"/>'
    if "opaque" in marks:
        inner = _points([corner * 0.4 for corner in corners])
        paint = f'fill="{_INK}" fill-opacity="0.7" stroke="#fff" stroke-opacity="0.55"'
        yield f'<polygon points="{inner}" {paint} stroke-width="2"/>'


def _glyphs(marks: list[str], room: float, angle: float) -> Iterator[str]:
    is_alone = len(marks) == 1
    for mark, (x, y) in zip(marks, _SPOTS, strict=False):
        colour, path = _GLYPHS[mark]
        shift, turn = 0 if is_alone else room * 0.19, math.degrees(angle) if mark == "edges" else 0
        place = f"translate({x * shift} {y * shift}) scale({room / (32 if is_alone else 50)})"
        paint = f'fill="{colour}" stroke="{_INK}" stroke-width="1.2" stroke-linejoin="round"'
        yield f'<path d="{path}" transform="{place} rotate({turn})" {paint}/>'


def _sides(corners: list[Vector2]) -> list[tuple[Vector2, Vector2]]:
    return list(zip(corners, (*corners[1:], corners[0]), strict=True))


def _points(points: list[Vector2]) -> str:
    return " ".join(f"{point.x:.2f},{point.y:.2f}" for point in points)


def _texture(size: Vector2i, shapes: str) -> ImageTexture:
    image, (width, height) = Image(), size
    image.load_svg_from_string(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g transform="translate({width / 2} {height / 2})">{shapes}</g></svg>'
    )
    image.fix_alpha_edges()
    image.generate_mipmaps()
    return ImageTexture.create_from_image(image)
