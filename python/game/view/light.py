"""The light of a floor: its darkness, the tiles that glow, the lamps that people carry."""

import numpy as np
from godot import (
    Color,
    ColorRect,
    Image,
    ImageTexture,
    PackedVector2Array,
    Polygon2D,
    RemoteTransform2D,
    ShaderMaterial,
    SubViewport,
    Transform2D,
    Vector2,
    Vector2i,
    Vector4,
    export,
    exposed,
    onready,
)

from tilestep import TILE_MASK, DynamicTile, HookController
from tilestep.nodes import GridLayer, GridLevel, TileView

from .places import CELL, rect_of

_MARGIN = 4
"""The cells round a floor that its light reaches."""
_GLOW_PIXELS = 4
"""The pixels to a cell in the picture of the glows, which are soft."""
_LONGEST_REACH = 8 * CELL
"""That of a lamp whose colour has an alpha of 1."""
_WALL, _POST = 255, 128
_CORNERS = (-1, -1), (1, -1), (1, 1), (-1, 1)


@exposed
class Light(ColorRect):
    """Covers the floor, and darkens what is drawn below it with scenes/view/light.gdshader.

    A script only makes a picture with one pixel for each cell, which says what glows there and
    what casts a shadow. From that, scenes/view/rays.gdshader draws the light into two viewports:
    `Glows` whenever a tile has changed, and `Lamps` in each frame. Each lamp follows its bearer by
    a `RemoteTransform2D`, so no script runs for the light while people walk.
    """

    moods = export(dict[str, Color])
    """The light far from any source, by the floor's name. White leaves the art as it is."""
    glows = export(dict[str, Color])
    """The light that a painted tile gives, by its name. Alpha is its strength."""
    lamps = export(dict[str, Color])
    """The light that a figure carries, by its face group. Alpha is its reach: 1 is eight cells."""
    walls = export(list[str])
    """The tiles that cast the shadow of a whole cell."""
    posts = export(list[str])
    """The tiles that cast the shadow of a round post."""
    lamp_material = export(ShaderMaterial)

    glow_view = onready(SubViewport, "Glows")
    glow_canvas = onready(ColorRect, "Glows/Canvas")
    lamp_view = onready(SubViewport, "Lamps")

    _hooks: HookController | None = None
    _tile_set: object = None

    def _ready(self) -> None:
        self.bearers: dict[TileView, tuple[RemoteTransform2D, Polygon2D]] = {}
        self.material.set_shader_parameter("glows", self.glow_view.get_texture())
        self.material.set_shader_parameter("lamps", self.lamp_view.get_texture())

    def enter(self, level: GridLevel) -> None:
        """Light another floor."""
        layers = [child for child in level.get_children() if isinstance(child, GridLayer)]
        self._layers, self._shown = [layer.map_layer for layer in layers], b""
        if layers[0].tile_set != self._tile_set:  # The layers of a floor share one TileSet.
            self._read_tiles(layers[0])
        area = rect_of(level.floor).grow(_MARGIN * CELL)
        # A small floor leaves more of the screen empty than its light reaches.
        cover = area.grow(self.get_viewport_rect().size.x / 2)
        self.position, self.size = cover.position, cover.size
        self.material.set_shader_parameter("mood", self.moods.get(level.floor.name, Color.WHITE))
        self._tell("area", Vector4(area.position.x, area.position.y, area.size.x, area.size.y))
        self.lamp_view.size = Vector2i(area.size)
        self.lamp_view.canvas_transform = Transform2D(0.0, -area.position)
        self.glow_canvas.size = area.size / CELL * _GLOW_PIXELS
        self.glow_view.size = Vector2i(self.glow_canvas.size)
        self._leave_floor()
        self._things = level.child("Things", GridLayer)
        self._hooks = self._things.dynamic_layer.add_hook(
            on_create_tile=self._came_or_went, on_delete_tile=self._came_or_went
        )
        self.refresh()

    def refresh(self) -> None:
        """Look at the tiles again, as when a crystal has been lit or a gate has opened."""
        self._hand_out_lamps()
        cells = np.stack([layer.cells for layer in self._layers]) & TILE_MASK
        index = np.searchsorted(self._numbers, cells)
        index *= self._numbers[index] == cells
        pixels = np.pad(self._pixels[index].max(axis=0), ((_MARGIN,), (_MARGIN,), (0,)))
        if self._shown != (shown := pixels.tobytes()):
            self._shown, (height, width, _) = shown, pixels.shape
            image = Image.create_from_data(width, height, False, Image.FORMAT_RGBA8, shown)
            self._tell("cells", ImageTexture.create_from_image(image))
            self.glow_view.render_target_update_mode = SubViewport.UPDATE_ONCE

    def _read_tiles(self, layer: GridLayer) -> None:
        self._tile_set = layer.tile_set
        nums_of, pixels = layer.tiles.nums_of, {0: [0] * 4, TILE_MASK: [0] * 4}
        for name, color in self.glows.items():
            glow = [round(255 * part * color.a) for part in (color.r, color.g, color.b)]
            pixels |= {number: [*glow, 0] for number in nums_of(name)}
        for names, shape in (self.walls, _WALL), (self.posts, _POST):
            for number in (number for name in names for number in nums_of(name)):
                pixels.setdefault(number, [0] * 4)[3] = shape
        self._numbers = np.array(sorted(pixels))
        self._pixels = np.array([pixels[number] for number in sorted(pixels)], np.uint8)
        self._lamp_of = {n: color for name, color in self.lamps.items() for n in nums_of(name)}

    def _exit_tree(self) -> None:
        self._leave_floor()

    def _leave_floor(self) -> None:
        if self._hooks is not None:
            self._hooks.unload()

    def _came_or_went(self, tile: DynamicTile, _layer: object) -> None:
        if tile.num & TILE_MASK in self._lamp_of:
            self.call_deferred("_hand_out_lamps")

    def _hand_out_lamps(self) -> None:
        if not self.is_inside_tree():
            return
        things, lamp_of = self._things, self._lamp_of
        tiles = (it for it in things.dynamic_layer if it.num & TILE_MASK in lamp_of)
        wanted = {view: lamp_of[it.num & TILE_MASK] for it in tiles if (view := things.view_of(it))}
        for view in self.bearers.keys() - wanted.keys():
            for node in filter(None, self.bearers.pop(view)):
                node.queue_free()
        for view in wanted.keys() - self.bearers.keys():
            lamp, hand, reach = Polygon2D(), RemoteTransform2D(), wanted[view].a * _LONGEST_REACH
            lamp.polygon = PackedVector2Array([Vector2(*it) * reach for it in _CORNERS])
            lamp.color, lamp.material = Color(wanted[view], 1.0), self.lamp_material
            self.lamp_view.add_child(lamp)
            view.add_child(hand)
            hand.remote_path = lamp.get_path()
            self.bearers[view] = hand, lamp

    def _tell(self, uniform: str, value: object) -> None:
        for material in (self.material, self.glow_canvas.material, self.lamp_material):
            material.set_shader_parameter(uniform, value)
