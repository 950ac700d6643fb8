"""The fog of one floor, as a layer of tiles that have the shape of its cells."""

from __future__ import annotations

from itertools import product

from godot import (
    Color,
    Image,
    ImageTexture,
    Node,
    PackedByteArray,
    TileMapLayer,
    TileSet,
    TileSetAtlasSource,
    Vector2,
    Vector2i,
)

from ...grid import Cell
from ...motion import Floor, Fog
from .._views.dynamic_view import WorldFigures
from .._views.tile_view import TileView

_TILE = Vector2i()
_UNSEEN, _REMEMBERED = 0, 1
_IN_FRONT = 1000


class Veil:
    """It is a child of a painted layer, so it moves, and is hidden, with the floor."""

    def __init__(self, painted: TileMapLayer, floor: Floor, fog: Fog) -> None:
        self._floor, self._fog = floor, fog
        self._ground = fog.realm.add_floor(floor).occupancy.map
        self._box = left, top, width, height = self._ground.box
        self._layer = layer = TileMapLayer()
        layer.name, layer.z_index = "Fog", _IN_FRONT
        layer.texture_filter = TileMapLayer.TEXTURE_FILTER_NEAREST
        self._atlas = _give_tiles(layer, painted.tile_set)
        for x, y in product(range(left, left + width), range(top, top + height)):
            layer.set_cell(Vector2i(x, y), 0, _TILE, _UNSEEN)
        painted.add_child(layer, False, Node.INTERNAL_MODE_BACK)
        self._version: tuple[object, object] = None, None
        self._visible = self._seen = frozenset[Cell]()
        self._colors: tuple[Color, ...] = ()
        self._hidden: set[TileView] = set()

    def suits(self, floor: Floor) -> bool:
        """Whether it still has a node, and covers this floor."""
        return bool(self._layer) and floor is self._floor and self._ground.box == self._box

    def show(self, *colors: Color) -> None:
        """Redraw the cells that have changed, in the colours of the unseen and the remembered."""
        if colors != self._colors:
            self._colors = colors
            for kind, color in enumerate(colors):
                self._atlas.get_tile_data(_TILE, kind).modulate = color
        fog, name = self._fog, self._floor.name
        if all(new is old for new, old in zip(fog.version(name), self._version, strict=True)):
            return
        self._version, visible, seen = fog.version(name), fog.visible(name), fog.seen(name)
        for cell in (visible ^ self._visible) | (seen ^ self._seen):
            if cell in visible:
                self._layer.erase_cell(Vector2i(*cell))
            elif self._ground.in_bounds(*cell):
                kind = _REMEMBERED if cell in seen else _UNSEEN
                self._layer.set_cell(Vector2i(*cell), 0, _TILE, kind)
        self._visible, self._seen = visible, seen

    def hide_walkers(self, figures: WorldFigures, hides: bool) -> None:
        """Hide those who are out of sight. One that a script has hidden is left so."""
        away = {
            figure.view
            for walker in (self._fog.realm.add_floor(self._floor).walkers if hides else ())
            if self._visible.isdisjoint((*walker.cells, walker.destination))
            and (figure := figures.of_tile.get(walker.tile)) is not None
        }
        self._reveal(self._hidden - away)
        for view in away - self._hidden:
            if view.visible:
                view.visible = False
                self._hidden.add(view)

    def close(self) -> None:
        """Show all that it covers or hides."""
        self._reveal(set(self._hidden))
        if self._layer:
            self._layer.queue_free()

    def _reveal(self, views: set[TileView]) -> None:
        self._hidden -= views
        for view in filter(None, views):
            view.visible = True


def _give_tiles(layer: TileMapLayer, model: TileSet) -> TileSetAtlasSource:
    """Give a layer a TileSet of the model's shape, with a white tile and one alternative of it."""
    layer.tile_set = tile_set = TileSet()
    for name in "tile_shape", "tile_layout", "tile_offset_axis", "tile_size":
        setattr(tile_set, name, getattr(model, name))
    size = model.tile_size
    corner = layer.map_to_local(_TILE) - Vector2(size) / 2
    # The engine says which pixels are the cell's, so that tiles neither overlap nor leave gaps.
    pixels = bytes(
        value
        for y, x in product(range(size.y), range(size.x))
        for value in (255, 255 * (layer.local_to_map(corner + Vector2(x + 0.51, y + 0.5)) == _TILE))
    )
    image = Image.create_from_data(size.x, size.y, False, Image.FORMAT_LA8, PackedByteArray(pixels))
    atlas = TileSetAtlasSource()
    atlas.texture, atlas.texture_region_size = ImageTexture.create_from_image(image), size
    atlas.create_tile(_TILE)
    atlas.create_alternative_tile(_TILE, _REMEMBERED)
    tile_set.add_source(atlas, 0)
    return atlas
