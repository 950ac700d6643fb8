"""The nodes that draw a Tiled map's layers."""

from __future__ import annotations

import math
from functools import cached_property
from typing import Any, cast

import numpy as np
from godot import (
    AnimatedSprite2D,
    AtlasTexture,
    CanvasItem,
    Color,
    Engine,
    Label,
    Node,
    Node2D,
    Rect2,
    Rect2i,
    Sprite2D,
    SpriteFrames,
    SystemFont,
    TextServer,
    TileMapLayer,
    Transform2D,
    Vector2,
    Vector2i,
)

from ..._unpromised import internal
from ...grid import LayerDefinition
from ...levels import TiledLayer, TiledLayerKind, TiledObject, TiledOrientation, TiledText
from .._layers.grid_layer import GridLayer, GridLayerBinding
from .._views.painted_cells import box_around, fits_in_bulk, write_cell, write_cells
from .._views.tile_appearance import flips_of
from .._views.tile_table import FLIP_H, FLIP_V, TRANSPOSE
from .table import Art, TiledTable
from .turns import TURNS, degrees_of

_ALIGNMENTS = {"center": 1, "right": 2, "bottom": 2, "justify": 3}
_MAX_FONT_SIZE = 1024


class FileLayer(GridLayer):
    """A GridLayer whose cells come from a file, and so need not be read back from the engine."""

    @cached_property
    @internal
    def grid_binding(self) -> FileLayerBinding:
        return FileLayerBinding(self)


class FileLayerBinding(GridLayerBinding):
    """That of a `FileLayer`."""

    given: LayerDefinition

    def own_box(self) -> Rect2i:
        return box_around([self.node.bounds, _box_of(self._now())])

    def define_layers(self, box: Rect2i, taken: set[str]) -> list[LayerDefinition]:
        taken.add(self.given.name)
        return [self._now()]

    def _now(self) -> LayerDefinition:
        for layer in self.layers:
            return LayerDefinition(layer.name, layer.cells, layer.z_index, layer.origin)
        return self.given


class Backdrop(Node2D):
    """Moves a layer with the view: for parallax, and to fill the view with a repeated image."""

    factor = Vector2(1, 1)
    origin = Vector2()
    repeated: tuple[Sprite2D, tuple[bool, bool]] | None = None

    def _process(self, delta: float) -> None:
        if Engine.is_editor_hint():
            return
        to_map = self.get_parent().get_global_transform_with_canvas().affine_inverse()
        view = to_map * self.get_viewport_rect()
        self.position = (view.get_center() - self.origin) * (Vector2(1, 1) - self.factor)
        self.cover(Rect2(view.position - self.position, view.size))

    def cover(self, area: Rect2) -> None:
        """Repeat its image over an area."""
        if self.repeated is not None:
            sprite, (across, down) = self.repeated
            start, size = area.position - sprite.position, sprite.texture.get_size()
            sprite.offset = start * Vector2(across, down)
            size = Vector2(area.size.x if across else size.x, area.size.y if down else size.y)
            sprite.region_rect = Rect2(sprite.offset, size)


class Drawing:
    """A map's layers as a tree of nodes under `root`, which is not in the scene tree yet."""

    def __init__(self, table: TiledTable) -> None:
        self.table, self.map, self.root = table, table.map, Node2D()
        self.root.name, self.root.use_parent_material = "Map", True
        self.tile_layers: list[tuple[TiledLayer, Any]] = []
        self.pictures: dict[int, Node] = {}
        """What shows a spawn, by its `id()`: two may be equal."""
        self._spawns = iter(self.map.level.spawns)
        # The top corner of the cell (0, 0), from which Tiled measures objects.
        isometric = self.map.orientation is TiledOrientation.ISOMETRIC
        self._corner = Vector2(self.map.tile_size[0] / 2 if isometric else 0, 0)
        self._page = self._corner * (1 - self.map.size[1])
        self.area = self._area()
        """The pixels around all its cells."""
        parents, depth = [self.root], 0
        for layer in self.map.layers:
            del parents[len(layer.groups) + 1 :]
            depth = layer.tiles.z_index if layer.tiles else depth
            node = Node2D() if layer.kind is TiledLayerKind.GROUP else self._draw(layer, depth)
            _adopt(parents[-1], node, layer.tiles.name if layer.tiles else layer.name)
            parents.append(node)

    def add_tile_layer(self, given: LayerDefinition) -> Any:
        """One more layer, which the file does not have."""
        node = self._tiles(given)
        self.tile_layers.append((TiledLayer(given.name, TiledLayerKind.TILES, tiles=given), node))
        _adopt(self.root, node, given.name)
        return node

    def reach(self) -> Rect2:
        """The pixels around all its cells, wherever their layers' offsets put them."""
        area = self.area
        for layer, _ in self.tile_layers:
            area = area.merge(Rect2(self.area.position + Vector2(*layer.offset), self.area.size))
        return area

    def box(self) -> Rect2i:
        """The cells of its floor."""
        box = box_around(map(_box_of, self.map.level.floor.layers))
        return box if box.has_area() else Rect2i(0, 0, *self.map.size)

    def _area(self) -> Rect2:
        width, height = self.map.tile_size
        if self.map.orientation is TiledOrientation.ORTHOGONAL:
            return Transform2D(Vector2(width, 0), Vector2(0, height), Vector2()) * Rect2(self.box())
        if self.map.orientation is not TiledOrientation.ISOMETRIC:
            (left, top), (right, bottom) = self.box().position, self.box().end - Vector2i(1, 1)
            xs = left, min(left + 1, right), max(left, right - 1), right
            ys = top, min(top + 1, bottom), max(top, bottom - 1), bottom
            middles = np.array([self.map.middle_of(x, y) for x in xs for y in ys])
            start, end = Vector2(*middles.min(0).tolist()), Vector2(*middles.max(0).tolist())
            cell = Vector2(*self.map.cell_size())
            return Rect2(start - cell / 2, end - start + cell)
        axes = Vector2(width, height) / 2, Vector2(-width, height) / 2
        return Transform2D(*axes, self._corner) * Rect2(self.box())

    def _draw(self, layer: TiledLayer, depth: int) -> Node2D:
        node: Any
        if layer.tiles is not None:
            node = self._tiles(layer.tiles)
            self.tile_layers.append((layer, node))
        else:
            node = (
                self._objects(layer) if layer.kind is TiledLayerKind.OBJECTS else self._image(layer)
            )
        node.position += Vector2(*layer.offset)
        node.modulate = Color(*layer.tint[:3], layer.tint[3] * layer.opacity)
        node.visible, node.z_index = layer.visible, depth
        repeats = isinstance(node, Sprite2D) and node.texture is not None and any(layer.repeat)
        if layer.parallax == (1, 1) and not repeats:
            return cast(Node2D, node)
        backdrop = Backdrop()
        backdrop.factor = Vector2(*layer.parallax)
        backdrop.origin = self._page + Vector2(*self.map.parallax_origin)
        if repeats:
            node.region_enabled, node.texture_repeat = True, CanvasItem.TEXTURE_REPEAT_ENABLED
            backdrop.repeated = node, layer.repeat
            backdrop.cover(self.area)
        _adopt(backdrop, node, layer.name)
        return backdrop

    def _tiles(self, given: LayerDefinition) -> TileMapLayer:
        table, cells = self.table, given.cells
        node = TileMapLayer() if Engine.is_editor_hint() else FileLayer()
        if isinstance(node, FileLayer):
            node.grid_binding.given = given
            node.grid_binding.use_table(table)
        used = [num for num in np.unique(cells).tolist() if num]
        if blank := [num for num in used if table.place_of(num) is None]:
            cells = np.where(np.isin(cells, blank), np.uint32(0), cells)
        node.tile_set, node.z_index = table.tile_set, given.z_index
        node.collision_enabled = table.has_shapes
        node.navigation_enabled = node.occlusion_enabled = False
        # Tiled draws row by row, which shows only where pictures overlap.
        is_plain = self.map.level.floor.board.is_plain
        node.y_sort_enabled = not is_plain or any(map(table.overhangs, used))
        node.x_draw_order_reversed = is_plain and self.map.render_order.startswith("left")
        node.position = Vector2(Vector2i(*self.map.cell_size()) - table.tile_set.tile_size) / 2
        if fits_in_bulk(_box_of(given)):
            write_cells(node, table, cells, given.origin)
        else:
            left, top = given.origin
            for row, column in np.argwhere(cells).tolist():
                write_cell(node, table, cells.item(row, column), left + column, top + row)
        # Outside the tree this draws nothing. It clears the list of changed cells, which the
        # layer would otherwise read back as if a script had painted them.
        node.update_internals()
        return node

    def _image(self, layer: TiledLayer) -> Node2D:
        sprite = Sprite2D()
        sprite.centered, sprite.position = False, self._page
        sprite.texture = self.table.images.texture(layer.image) if layer.image else None
        return sprite

    def _objects(self, layer: TiledLayer) -> Node2D:
        holder = Node2D()
        holder.y_sort_enabled = layer.y_sorted
        for thing in layer.objects:
            spawn, art = next(self._spawns), self.table.art(thing.num) if thing.num else None
            if art is None and thing.text is None:
                continue
            node = Node2D()
            node.position = self._corner + Vector2(*self.map.project(thing.position))
            node.rotation, node.visible = math.radians(thing.rotation), thing.visible
            if art is not None:
                _adopt(node, self._tile_object(thing, art), "Picture")
            elif thing.text is not None:
                _adopt(node, _label(thing.text, Vector2(*thing.size)), "Text")
            # With its id, since the engine takes ever longer to tell namesakes apart.
            _adopt(holder, node, f"{thing.name or thing.kind or 'Object'} {thing.id}")
            self.pictures[id(spawn)] = node
        return holder

    def _tile_object(self, thing: TiledObject, art: Art) -> Node2D:
        sprite = _sprite(art)
        num, tileset = thing.num, self.map.tileset_of(thing.num)
        turn = degrees_of(num) if self.table.is_turned(num) else 0
        num &= ~TURNS if turn else num
        natural = Vector2(*art.regions[0][2:][:: -1 if num & TRANSPOSE else 1])
        size = Vector2(thing.size[0] or natural.x, thing.size[1] or natural.y)
        scale = size / natural
        middle = size * (Vector2(0.5, 0.5) - Vector2(*thing.anchor))
        middle += Vector2(*tileset.offset) * scale if tileset else Vector2()
        stretch = Transform2D(Vector2(scale.x, 0), Vector2(0, scale.y), middle)
        stretch = stretch.rotated_local(math.radians(turn))
        sprite.transform = stretch * flips_of(num & FLIP_H, num & FLIP_V, num & TRANSPOSE)
        return sprite


def _box_of(layer: LayerDefinition) -> Rect2i:
    return Rect2i(*layer.origin, *layer.cells.shape[::-1])


def _adopt(parent: Node, child: CanvasItem, name: str) -> None:
    child.name, child.use_parent_material = name or "Layer", True
    parent.add_child(child)


def _sprite(art: Art) -> Node2D:
    if not art.seconds:
        still = Sprite2D()
        still.texture, still.region_rect = art.texture, Rect2(*art.regions[0])
        still.region_enabled = still.region_filter_clip_enabled = True
        return still
    frames, animated = SpriteFrames(), AnimatedSprite2D()
    frames.set_animation_speed("default", 1)
    for region, seconds in zip(art.regions, art.seconds, strict=True):
        frame = AtlasTexture()
        frame.atlas, frame.region, frame.filter_clip = art.texture, Rect2(*region), True
        frames.add_frame("default", frame, seconds)
    animated.sprite_frames = frames
    animated.set_frame_and_progress(0, 0)  # Or the first frame would not get its own length.
    animated.play()
    return animated


def _label(text: TiledText, size: Vector2) -> Label:
    label, font = Label(), SystemFont()
    font.font_names, font.font_italic = [text.font], text.italic
    font.font_weight = 700 if text.bold else 400
    label.add_theme_font_override("font", font)
    label.add_theme_font_size_override("font_size", max(1, min(round(text.size), _MAX_FONT_SIZE)))
    label.add_theme_color_override("font_color", Color(*text.color))
    label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART if text.wrap else TextServer.AUTOWRAP_OFF
    label.horizontal_alignment = _ALIGNMENTS.get(text.halign, 0)
    label.vertical_alignment = _ALIGNMENTS.get(text.valign, 0)
    label.size, label.text = size, text.text
    return label
