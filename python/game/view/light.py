"""The light of a floor: its mood, the glow of its tiles and the hero's lantern."""

import numpy as np
from godot import Color, ColorRect, Image, ImageTexture, Vector2, Vector4, export, exposed
from numpy.typing import NDArray

from tilestep import TILE_MASK
from tilestep.nodes import GridLayer, GridLevel

from .places import CELL, rect_of

_MARGIN = 6
"""The cells round a floor that its light reaches."""
_SPREAD = 1.7
"""The standard deviation of a glow, in cells."""


@exposed
class Light(ColorRect):
    """Covers the floor, and tints what is drawn below it with scenes/view/light.gdshader.

    Glows are summed into a picture with a pixel for each cell, so a lake of lava costs no more
    than one torch, and a floor needs no light nodes.
    """

    moods = export(dict[str, Color])
    """The light far from any glow, by the floor's name. White leaves the art as it is."""
    glows = export(dict[str, Color])
    """The light that a tile gives, by its name. Alpha is its strength."""

    _lantern = Vector2.INF

    def enter(self, level: GridLevel) -> None:
        """Light another floor."""
        layers = [child for child in level.get_children() if isinstance(child, GridLayer)]
        self._floor, self._layers = level.floor, [layer.map_layer for layer in layers]
        # The layers of a floor share one TileSet.
        glows = sorted(
            (number, (color.r * color.a, color.g * color.a, color.b * color.a))
            for name, color in self.glows.items()
            for number in layers[0].tiles.nums_of(name)
        )
        self._numbers = np.array([0, *(number for number, _ in glows), TILE_MASK])
        self._colors = np.array([(0, 0, 0), *(rgb for _, rgb in glows), (0, 0, 0)], np.float32)
        self._across, self._down = _blur(level.floor.width), _blur(level.floor.height)
        self._lit: list[bytes] = []
        area = rect_of(level.floor).grow(_MARGIN * CELL)
        # A small floor leaves more of the screen empty than its glows reach.
        cover = area.grow(self.get_viewport_rect().size.x / 2)
        self.position, self.size = cover.position, cover.size
        self._set("area", Vector4(area.position.x, area.position.y, area.size.x, area.size.y))
        self._set("mood", self.moods.get(level.floor.name, Color.WHITE))
        self.refresh()

    def refresh(self) -> None:
        """Find the glowing tiles again, as when a crystal has been lit."""
        cells = np.stack([layer.cells for layer in self._layers]) & TILE_MASK
        index = np.searchsorted(self._numbers, cells)
        index *= self._numbers[index] == cells
        if self._lit == (lit := [index.tobytes()]):
            return
        self._lit = lit
        sources = self._colors[index].sum(axis=0).transpose(2, 0, 1)
        glow = (self._down @ sources @ self._across.T).transpose(1, 2, 0)
        # Dividing by the brightest channel keeps the hue where many glows meet.
        glow /= 1 + glow.max(axis=2, keepdims=True)
        height, width, _ = glow.shape
        pixels = (glow * 255).astype(np.uint8).tobytes()
        image = Image.create_from_data(width, height, False, Image.FORMAT_RGB8, pixels)
        self._set("glow", ImageTexture.create_from_image(image))

    def carry_lantern(self, at: Vector2) -> None:
        """Move the hero's light."""
        if at != self._lantern:
            self._lantern = at
            self._set("lantern", at)

    def _set(self, uniform: str, value: object) -> None:
        self.material.set_shader_parameter(uniform, value)


def _blur(cells: int) -> NDArray[np.float32]:
    """A matrix that spreads a row of cells over that row and its margins."""
    apart = np.arange(-_MARGIN, cells + _MARGIN)[:, None] - np.arange(cells)
    return np.asarray(np.exp(-0.5 * (apart / _SPREAD) ** 2), np.float32)
