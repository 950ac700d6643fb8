"""Shows a Sokoban floor, whose tile numbers are fixed, with the tiles of any TileSet."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from godot import TileSet, Vector2i

from ..._data.words import quoted
from ..._unpromised import internal
from ...grid import LayerDefinition
from ...levels._internal import FACES, TILES
from ...motion import DynamicTile
from .._layers.grid_layer import GridLayer, GridLayerBinding
from .._views.painted_cells import write_cells
from .._views.tile_table import TileTable

_STAND_INS = {"wall_top": "wall", "box_on_goal": "box"}
_FIRST_FRAME = 100


class SokobanTiles(TileTable):
    """A TileSet's tiles under the game's numbers, so that the world is the same in any look."""

    def __init__(self, tile_set: TileSet, tiles_file: str = "") -> None:
        super().__init__(tile_set, tiles_file)
        found = dict(self.names)
        for group in self.faces:
            if group.name == "hero":
                found |= {f"hero_{way}": num for way, num in group.faces.items()}
                found.setdefault("hero", group.faces[group.main])
        own: dict[int, int] = {}
        walks = {}
        for name, num in TILES.items():
            plain = "hero" if name.startswith("hero") else _STAND_INS.get(name, name)
            if not (source := found.get(name) or found.get(plain)):
                raise LookupError(f"its TileSet has no tile named {quoted(plain)}")
            own[num] = source
            strides = [found[it] for it in (f"{name}_a", f"{name}_b") if it in found]
            frames = self.walk_of(source) or [it for one in strides for it in (one, source)]
            first = _FIRST_FRAME + len(own)
            own |= dict(enumerate(frames, first))
            walks[num] = tuple(range(first, first + len(frames)))
        places = {num: self.place_of(source) for num, source in own.items()}
        self._places = {num: place for num, place in places.items() if place is not None}
        self._numbers = {place: num for num, place in self._places.items()}
        self.names, self.faces, self._walks = dict(TILES), FACES, walks
        self._labels = {num: name for name, num in TILES.items()}
        self._groups = dict.fromkeys(FACES[0].faces.values(), "hero")


class SokobanLayer(GridLayer):
    """Shows a layer that the game owns. Unlike a painted one, it gives nothing to the floor."""

    @cached_property
    @internal
    def grid_binding(self) -> BoardBinding:
        return BoardBinding(self)

    def draw_from(self, layer: LayerDefinition, tile_set: TileSet, table: SokobanTiles) -> None:
        """Take a layer's name, depth and cells."""
        self.name, self.z_index, self.tile_set = layer.name, layer.z_index, tile_set
        self.steps_per_walk_cycle = 2
        self.grid_binding.use_table(table)
        write_cells(self, table, layer.cells, layer.origin)

    def _update_cells(self, coords: Sequence[Vector2i], forced_cleanup: bool) -> None:
        """Two numbers may share a picture, so none is read back from it."""


class BoardBinding(GridLayerBinding):
    """That of a `SokobanLayer`, which the level shows and hides."""

    def show_tile(self, tile: DynamicTile) -> None:
        """Draw a tile that was made before the layer was shown."""
        self._dynamic_views[0].on_create_tile(tile, tile.layer)

    def set_up(self) -> None:
        pass

    def tear_down(self) -> None:
        self.hide()
