"""What the editor draws of a piece beside its tile: its cells, and its links."""

from __future__ import annotations

from typing import Any

from godot import (
    Color,
    Node,
    Node2D,
    PackedVector2Array,
    Rect2,
    RenderingServer,
    ThemeDB,
    TileMapLayer,
    TileSet,
    Transform2D,
    Vector2,
    Vector2i,
)

from ...levels import PieceKind
from .._scenes.preview import Preview, cell_of, from_layer
from .._scenes.survey import Survey

_LINK, _ZONE, _BLANK = Color(1, 0.8, 0.25), Color(0.35, 0.8, 1), Color(1, 1, 1, 0.7)
_SHEET = "TilestepLinks"
_MOST_CELLS = 4096
_FONT_SIZE = 32
_SQUARE = ((-2, -2), (2, -2), (2, 2), (-2, 2))
_DIAMOND = ((0, -2), (2, 0), (0, 2), (-2, 0))
_HEXAGON = ((0, -2), (2, -1), (2, 1), (0, 2), (-2, 1), (-2, -1))


def draw_piece(node: Any, preview: Preview) -> None:
    """Draw anew, on a hidden child that lies above the layers in front of the node's own."""
    if (sheet := node.get_node_or_null(_SHEET)) is None:
        sheet = Node2D()
        sheet.name, sheet.z_index, sheet.light_mask = _SHEET, RenderingServer.CANVAS_ITEM_Z_MAX, 0
        sheet.texture_filter = Node2D.TEXTURE_FILTER_LINEAR  # Or small labels lose strokes.
        sheet.draw.connect(lambda: _draw_on(sheet, preview))
        node.add_child(sheet, False, Node.INTERNAL_MODE_BACK)
    sheet.queue_redraw()


def _draw_on(sheet: Any, preview: Preview) -> None:
    piece = sheet.get_parent()
    layer, survey = preview.layer, Survey.of(piece)
    if not layer or layer.tile_set is None or survey is None:
        return
    path = survey.path_of(piece)
    if (spec := next((it for it in survey.layout.pieces if it.spot.path == path), None)) is None:
        return
    cell = cell_of(sheet, layer)
    sheet.draw_set_transform_matrix(from_layer(sheet, layer))
    if spec.kind is PieceKind.ZONE:
        _draw_cells(sheet, layer, cell, spec.spot.size, _ZONE)
    elif not preview.has_picture:
        _draw_cells(sheet, layer, cell, (1, 1), _BLANK)
    labels = [str(piece.name)] if spec.kind is PieceKind.ZONE else []
    for name in survey.layout.targets_of(spec):
        target = survey.spot_named(name)
        if target is not None and target.floor == spec.spot.floor:
            ends = layer.map_to_local(cell), layer.map_to_local(Vector2i(*target.cell))
            _draw_arrow(sheet, *ends, layer.tile_set.tile_size.y / 16)
        else:
            labels.append(f"\N{RIGHTWARDS ARROW} {name}")
    _draw_labels(sheet, layer, cell, labels, _ZONE if spec.kind is PieceKind.ZONE else _LINK)


def _draw_cells(node: Any, layer: TileMapLayer, first: Vector2i, size: Any, colour: Color) -> None:
    tile_set, fill = layer.tile_set, Color(colour, 0.18)
    quarter, shape = Vector2(tile_set.tile_size) / 4, tile_set.tile_shape
    if shape == TileSet.TILE_SHAPE_SQUARE:
        box = Rect2(layer.map_to_local(first) - quarter * 2, quarter * 4 * Vector2(*size))
        node.draw_rect(box, fill)
        node.draw_rect(box, colour, False)
        return
    corners = {TileSet.TILE_SHAPE_ISOMETRIC: _DIAMOND, TileSet.TILE_SHAPE_HEXAGON: _HEXAGON}
    is_turned = tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL
    outline = [
        Vector2(*(it[::-1] if is_turned else it)) * quarter for it in corners.get(shape, _SQUARE)
    ]
    for index in range(min(size[0] * size[1], _MOST_CELLS)):
        middle = layer.map_to_local(first + Vector2i(index % size[0], index // size[0]))
        points = [middle + it for it in outline]
        node.draw_colored_polygon(PackedVector2Array(points), fill)
        node.draw_polyline(PackedVector2Array([*points, points[0]]), colour)


def _draw_arrow(node: Any, start: Vector2, end: Vector2, width: float) -> None:
    way = start.direction_to(end) * width
    if way == Vector2():
        return
    tip = end - way * 6  # Short of the target, whose own picture may be drawn over it.
    base, side = tip - way * 4, way.orthogonal() * 2
    node.draw_line(start + way * 4, base, _LINK, width * 0.75)
    node.draw_colored_polygon(PackedVector2Array([tip, base + side, base - side]), _LINK)


def _draw_labels(
    node: Any, layer: TileMapLayer, cell: Vector2i, labels: list[str], colour: Color
) -> None:
    size, font = Vector2(layer.tile_set.tile_size), ThemeDB.fallback_font
    scale = size.y / 3 / _FONT_SIZE
    corner = layer.map_to_local(cell) - size / 2
    node.draw_set_transform_matrix(
        from_layer(node, layer) * Transform2D(0.0, Vector2(scale, scale), 0.0, corner)
    )
    for row, text in enumerate(reversed(labels)):
        at = Vector2(0, -(row + 0.25) * _FONT_SIZE)
        node.draw_string_outline(font, at, text, 0, -1, _FONT_SIZE, 12, Color(0, 0, 0))
        node.draw_string(font, at, text, 0, -1, _FONT_SIZE, colour)
