"""Draws the tiles that have no node, each as one bare canvas item. native/sprites.c moves them."""

from __future__ import annotations

import itertools
import struct
from collections.abc import Iterator
from functools import partial
from typing import Any

from godot import (
    RID,
    CanvasItem,
    Node,
    Node2D,
    RenderingServer,
    StringName,
    Tween,
    Vector2,
    rid_from_int64,
)

from ...grid import DynamicLayer
from ...motion import DynamicTile, Motion, ObjectAnimDirection
from ...paths._internal import core
from ...world import HookController
from .step_tween import curve_of
from .surface import Surface
from .tile_board import grid_of

_PICTURE = struct.Struct("=Q4f4f4ffi")
"""A texture, the two axes, the rectangle, the region, the y-sort origin and a style's number."""
_PLAIN_TEXTURES = (
    "CanvasTexture", "CompressedTexture2D", "ImageTexture", "PortableCompressedTexture2D"
)  # fmt: skip
"""Other kinds, such as an `AtlasTexture`, draw themselves in ways of their own."""


class Sprites:
    """Those of one layer. An item is what a Sprite2D would hand to the renderer, so it is sorted,
    tinted and lit as one. A tile holds its own, as `grid_sprite`.

    `hooks` are those by which its view follows the layer. Plain steps leave them out for a sprite.
    """

    def __init__(
        self,
        surface: Surface,
        layer: DynamicLayer[DynamicTile],
        holder: Node2D,
        hooks: HookController,
    ) -> None:
        self._surface, self._layer, self._holder = surface, layer, holder
        self._looks: dict[int, bytes] = {}
        self._styles: list[tuple[Any, ...]] = []
        self._sampling, self._scene_count = _sampling_of(holder), 0
        emitter: Any = surface.style
        self._easel = core.create_easel(
            _address_of(RenderingServer.canvas_item_set_transform),
            _address_of(RenderingServer.canvas_item_clear),
            _address_of(RenderingServer.canvas_item_add_texture_rect_region),
            self._looks,
            self._restyle,
            partial(Node.has_connections, emitter, StringName("step_started")),
            partial(Node.has_connections, emitter, StringName("step_ended")),
            hooks.callback("on_move_tile"),
            hooks.callback("on_tile_motion"),
        )
        # A change of the filter above it makes the engine draw it again.
        holder.draw.connect(self._match_sampling)
        surface.clock.painters[self] = None

    def close(self) -> None:
        """Draw no more."""
        for tile in self.tiles():
            self.remove(tile)
        del self._surface.clock.painters[self]
        self._easel.close()
        if self._holder:
            self._holder.draw.disconnect(self._match_sampling)

    def tiles(self) -> Iterator[DynamicTile]:
        """Those that it draws, oldest first."""
        return filter(self.has, self._layer)

    def has(self, tile: DynamicTile) -> bool:
        """Whether it draws a tile."""
        return (sprite := tile.grid_sprite) is not None and sprite.easel is self._easel

    def can_draw(self, num: int) -> bool:
        """Whether a number and its walk frames are all still pictures of an atlas."""
        if num not in self._looks and (look := self._pack(num)):
            self._looks[num] = look
        return num in self._looks and self._surface.scene_for(num) is None

    def add(self, tile: DynamicTile, order: int) -> None:
        """Draw a tile, in front of those of a lower `order`."""
        item = RenderingServer.canvas_item_create()
        RenderingServer.canvas_item_set_parent(item, self._holder.get_canvas_item())
        RenderingServer.canvas_item_set_draw_index(item, order)
        RenderingServer.canvas_item_set_visibility_layer(item, 1)
        RenderingServer.canvas_item_set_light_mask(item, self._surface.node.get_light_mask())
        _sample(item, self._sampling)
        tile.grid_sprite = self._easel.add(item.get_id(), order)
        self.show(tile, tile.num, None)
        self.jump(tile)

    def remove(self, tile: DynamicTile) -> Motion | None:
        """Stop drawing a tile. Gives the step that it showed."""
        sprite, motion, tile.grid_sprite = tile.grid_sprite, self.motion_of(tile), None
        sprite.close()
        RenderingServer.free_rid(rid_from_int64(sprite.item))
        return motion

    def motion_of(self, tile: DynamicTile) -> Motion | None:
        """The step that it shows."""
        fields = tile.grid_sprite.motion()
        return fields and Motion(*fields)

    def show(self, tile: DynamicTile, num: int, motion: Motion | None) -> None:
        """Show a number that it can draw, on the tile's cell or in a step."""
        if motion is None:
            tile.grid_sprite.show(num, (tile.x, tile.y))
        else:
            backwards = tile.mover.curr_anim_dir is ObjectAnimDirection.BACKWARD
            it = motion
            tile.grid_sprite.show(
                num, it.origin, it.target, it.step, it.start, it.duration, backwards
            )
        clock = self._surface.clock
        if not clock.world.is_advancing:
            self.paint(clock.world.now, tile.grid_sprite)

    def jump(self, tile: DynamicTile) -> None:
        """Keep physics interpolation from sliding a tile to where it is now."""
        self.paint(self._surface.clock.world.now, tile.grid_sprite)
        item = rid_from_int64(tile.grid_sprite.item)
        RenderingServer.canvas_item_reset_physics_interpolation(item)

    def paint(self, now: int, only: object = None) -> None:
        """Tell the engine of all that walk or have changed, or only of one sprite."""
        style = self._surface.style
        if not self._easel.busy or not style:
            return
        if (count := len(style.tile_scenes or ())) != self._scene_count:
            # A step into a number that the C does not know comes to Python, which looks again.
            self._scene_count = count
            self._looks.clear()
        ease = (curve := curve_of(style)) and partial(_eased, *curve)
        self._easel.draw(now, max(1, style.steps_per_walk_cycle), ease, only)

    def match_layer(self) -> None:
        """Follow the size of its layer's cells, and its y-sort origin."""
        self._looks.clear()
        self._easel.set_grid(*itertools.chain(*grid_of(self._surface.node)))

    def _pack(self, num: int) -> bytes | None:
        surface, pictures = self._surface, []
        if (own := surface.looks[num]) is None or surface.scene_for(num) is not None:
            return None
        sort_origin = surface.node.get_y_sort_origin() + own.y_sort_origin
        for look in map(surface.looks.__getitem__, (num, *surface.table.walk_of(num))):
            if look is None or look.animated or look.style is None or look.region is None:
                return None
            style, region = look.style, look.region
            texture, turn = style["texture"], style["transform"]
            corner = style["offset"] - region.size / 2
            if texture is None or texture.get_class() not in _PLAIN_TEXTURES:
                return None
            if corner != corner.floor() and self._may_snap():
                return None
            # The item stands where it is sorted, and the picture is shifted back from there.
            corner += turn.basis_xform_inv(Vector2(0, -sort_origin))
            places = (*turn.x, *turn.y, *corner, *region.size, *region.position, *region.size)
            rest = style["self_modulate"], style["material"], style["z_index"]
            if rest not in self._styles:
                self._styles.append(rest)
            number = self._styles.index(rest)
            pictures.append(_PICTURE.pack(texture.get_rid().get_id(), *places, sort_origin, number))
        return b"".join(pictures)

    def _may_snap(self) -> bool:
        """Whether a Sprite2D might round a corner that lies between two pixels."""
        viewport = self._holder.get_viewport()
        return viewport is None or bool(viewport.snap_2d_transforms_to_pixel)

    def _restyle(self, id: int, number: int) -> None:
        item, (tint, material, z_index) = rid_from_int64(id), self._styles[number]
        RenderingServer.canvas_item_set_self_modulate(item, tint)
        RenderingServer.canvas_item_set_material(item, material.get_rid() if material else RID())
        RenderingServer.canvas_item_set_use_parent_material(item, material is None)
        RenderingServer.canvas_item_set_z_index(item, z_index)

    def _match_sampling(self) -> None:
        if (sampling := _sampling_of(self._holder)) != self._sampling:
            self._sampling = sampling
            for tile in self.tiles():
                _sample(rid_from_int64(tile.grid_sprite.item), sampling)


def _address_of(bound: Any) -> Any:
    return bound.__func__.address_on(bound.__self__)


def _eased(transition: int, ease: int, part: float) -> Any:
    return Tween.interpolate_value(0.0, 1.0, part, 1.0, transition, ease)


def _sampling_of(node: Node | None) -> tuple[int, int]:
    """The texture filter and repeat that a node inherits. The renderer hands neither down."""
    filtering = repeat = 0
    while isinstance(node, CanvasItem):
        filtering, repeat = filtering or node.texture_filter, repeat or node.texture_repeat
        node = None if node.top_level else node.get_parent()
    return filtering, repeat


def _sample(item: RID, sampling: tuple[int, int]) -> None:
    RenderingServer.canvas_item_set_default_texture_filter(item, sampling[0])
    RenderingServer.canvas_item_set_default_texture_repeat(item, sampling[1])
