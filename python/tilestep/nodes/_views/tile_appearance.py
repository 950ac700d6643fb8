"""How the engine draws a tile, worked out once for each number."""

from typing import Any

from godot import (
    PackedScene,
    Rect2,
    TileMapLayer,
    TileSetAtlasSource,
    Transform2D,
    Vector2,
    Vector2i,
)

from ..._dataclass import dataclass
from .tile_table import _FLAGS, Place, TileTable


@dataclass(frozen=True, slots=True, eq=False)
class Look:
    """A tile's picture: a scene, or a Sprite2D's properties and, if it is animated, its place."""

    flips: Transform2D
    y_sort_origin: int = 0
    scene: PackedScene | None = None
    animated: Place | None = None
    region: Rect2 | None = None
    style: dict[str, Any] | None = None
    """Looks that differ only in their region share one such object."""


class Looks:
    """The looks of one layer's tiles, by number. None for a number that shows nothing."""

    def __init__(self, node: TileMapLayer, table: TileTable) -> None:
        self._node, self._table = node, table
        self._looks: dict[int, Look | None] = {}
        self._styles: list[dict[str, Any]] = []

    def __getitem__(self, num: int) -> Look | None:
        if num not in self._looks:
            self._looks[num] = self._find(num)
        return self._looks[num]

    def _find(self, num: int) -> Look | None:
        place, tile_set = self._table.place_of(num), self._node.get_tile_set()
        if place is None or tile_set is None or not tile_set.has_source(place[0]):
            return None
        source, at, alternative = tile_set.get_source(place[0]), Vector2i(*place[1:3]), place[3]
        if not source.has_tile(at) or not source.has_alternative_tile(at, alternative):
            return None
        flips = flips_of(*(alternative & flag for flag, _ in _FLAGS))
        if not isinstance(source, TileSetAtlasSource):
            scene = source.get_scene_tile_scene(alternative)
            return None if scene is None else Look(flips, scene=scene)
        data = source.get_tile_data(at, alternative)
        animated = place if source.get_tile_animation_frames_count(at) > 1 else None
        # The engine flips the image as the tile says, shifts it, then flips it as the cell says.
        own = flips_of(data.flip_h, data.flip_v, data.transpose)
        style = {
            "texture": source.texture,
            "transform": flips * own,
            "offset": own.basis_xform_inv(-Vector2(data.texture_origin)),
            "self_modulate": data.modulate,
            "material": data.material,
            "use_parent_material": data.material is None,
            "z_index": data.z_index,
        }
        if style not in self._styles:
            self._styles.append(style)
        shared = self._styles[self._styles.index(style)]
        region = Rect2(source.get_tile_texture_region(at))
        return Look(flips, data.y_sort_origin, animated=animated, region=region, style=shared)


def flips_of(horizontal: int, vertical: int, transposed: int) -> Transform2D:
    """The transform that mirrors and turns a picture as these flags say."""
    x, y = Vector2(-1 if horizontal else 1, 0), Vector2(0, -1 if vertical else 1)
    return Transform2D(y, x, Vector2()) if transposed else Transform2D(x, y, Vector2())
