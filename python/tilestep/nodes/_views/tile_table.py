"""Which tile of a TileSet each tile number stands for, and what it is called."""

import logging
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from godot import TileSet, TileSetAtlasSource, Vector2i

from ..._data.datafile import DataFile, Node
from ..._data.words import quoted, unknown
from ..._unpromised import internal
from ...grid import TILE_MASK, FaceGroup, TileCatalog, load_tiles
from ...grid._internal import read_catalog

log = logging.getLogger("tilestep")

Place = tuple[int, int, int, int]
"""A source id, atlas x and y, and an alternative with its flip flags: `set_cell`'s arguments."""

FLIP_H, FLIP_V, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29

_FLAGS = ((1 << 12, FLIP_H), (1 << 13, FLIP_V), (1 << 14, TRANSPOSE))
_ALTERNATIVE_MASK = (1 << 12) - 1
_DERIVED = 1 << 28


class TileTable:
    """The numbers, names, walk frames and face groups of a TileSet's tiles.

    `table["box"]` is a number. A tile that is given none gets one from its place in the TileSet,
    so adding other tiles does not change it.
    """

    def __init__(self, tile_set: TileSet | None, tiles_file: str = "") -> None:
        self._numbers: dict[Place, int] = {}
        self._places: dict[int, Place] = {}
        tiles = list(_tiles_of(tile_set))
        named = {name: place for place, name, _ in reversed(tiles) if name}
        for place, _, number in tiles:
            if number:
                self._assign(place, number)
        listed = {}
        if tiles_file:
            listed = self._list(
                DataFile(in_project(tiles_file)), {tile[0] for tile in tiles}, named
            )
        for place, _, _ in tiles:
            self.num_at(place)
        names = {name: self._numbers[place] for name, place in (named | listed).items()}
        labels = {self._numbers[place]: name for place, name, _ in tiles if name}
        self._describe(names, labels, tiles_file)

    def _describe(self, names: dict[str, int], labels: dict[int, str], tiles_file: str) -> None:
        catalog = load_tiles(in_project(tiles_file), names=names) if tiles_file else TileCatalog()
        self.names: dict[str, int] = names | catalog.names
        """The number of each name. Of tiles that share a name, it holds the first."""
        self.faces: tuple[FaceGroup, ...] = catalog.faces
        """The face groups of the tile file."""
        self._walks = {tile.num: tile.walk for tile in catalog.tiles}
        self._labels = labels | {tile.num: tile.name for tile in catalog.tiles}
        self._groups = {num: group.name for group in self.faces for num in group.faces.values()}

    def __getitem__(self, name: str) -> int:
        if name not in self.names:
            raise KeyError(unknown("tile", str(name), self.names))
        return self.names[name]

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def nums_of(self, name: str) -> list[int]:
        """The numbers of all the tiles that have a name, or are in the face group of that name."""
        return [num for num, it in (*self._labels.items(), *self._groups.items()) if it == name]

    def name_of(self, num: int) -> str | None:
        """The name of a tile, flipped or not, if it has one."""
        return self._labels.get(num & TILE_MASK)

    def group_of(self, num: int) -> str | None:
        """The name of a tile's face group, if it is in one."""
        return self._groups.get(num) or self._groups.get(num & TILE_MASK)

    def walk_of(self, num: int) -> tuple[int, ...]:
        """A tile's walk frames, flipped as the tile is."""
        frames = self._walks.get(num & TILE_MASK, ())
        flips = num & ~TILE_MASK
        return tuple(frame ^ flips for frame in frames) if flips else frames

    def num_at(self, place: Place) -> int:
        """The number for a source id, atlas x, atlas y and alternative; 0 for source -1."""
        source, x, y, alternative = place
        if source == -1:
            return 0
        plain = source, x, y, alternative & _ALTERNATIVE_MASK
        if plain not in self._numbers:
            number = zlib.crc32(b"%d %d %d %d" % plain)
            while _DERIVED + number % _DERIVED in self._places:
                number += 1
            self._assign(plain, _DERIVED + number % _DERIVED)
        return self._numbers[plain] | sum(bit for flag, bit in _FLAGS if alternative & flag)

    def place_of(self, num: int) -> Place | None:
        """The reverse of `num_at`; None for a number that no tile has."""
        place = self._places.get(num & TILE_MASK)
        if place is None or num <= TILE_MASK:
            return place
        source, x, y, alternative = place
        return source, x, y, alternative | sum(flag for flag, bit in _FLAGS if num & bit)

    @internal
    def numbered_places(self) -> dict[int, Place]:
        """The place of each number that has been given out."""
        return dict(self._places)

    @internal
    def nums_by_name(self) -> dict[str, tuple[int, ...]]:
        """`nums_of` for every name and face group."""
        nums: dict[str, tuple[int, ...]] = {}
        for num, name in (*self._labels.items(), *self._groups.items()):
            nums[name] = (*nums.get(name, ()), num)
        return nums

    def _assign(self, place: Place, number: int) -> None:
        if not 0 < number <= TILE_MASK:
            log.warning(
                "%s needs a number from 1 to %s, not %s", tell_place(place), TILE_MASK, number
            )
        elif number in self._places:
            # One number cannot bring two pictures back.
            both = f"{tell_place(self._places[number])} and {tell_place(place)}"
            log.warning("%s both have the number %s; give them one name instead", both, number)
        else:
            self._numbers[place], self._places[number] = number, place

    def _list(self, file: DataFile, known: set[Place], named: dict[str, Place]) -> dict[str, Place]:
        """Number the tiles that the file lists, and return their places by name.

        This first reading takes the TileSet's names on trust, since their numbers depend on it.
        """
        listed = {}
        for tile in read_catalog(file, None).tiles:
            place = named.get(tile.name)
            if tile.atlas is not None:
                place = (tile.source, *tile.atlas, tile.alternative)
                if place not in known:
                    cause = f"{quoted(tile.name)} is {tell_place(place)}, which the TileSet lacks"
                    file.fault(Node(tile.line, tile.name), cause)
            if place is not None:
                listed[tile.name] = place
                if place not in self._numbers:
                    self._assign(place, tile.num)
        file.finish()
        return listed


def in_project(path: str) -> str:
    """A path as the engine reads it: a relative one starts at the project."""
    return path if path.startswith(("res://", "user://")) or Path(path).anchor else f"res://{path}"


def tell_place(place: Place) -> str:
    """A place, as a message names it."""
    source, x, y, alternative = place
    return f"the tile at ({x}, {y}) of source {source}" + (
        f", alternative {alternative}" if alternative else ""
    )


def _tiles_of(tile_set: TileSet | None) -> Iterator[tuple[Place, str, int]]:
    """Each tile's place, with the name and number that its custom data gives."""
    if tile_set is None:
        return
    layers = {
        tile_set.get_custom_data_layer_name(layer).strip().lower(): layer
        for layer in range(tile_set.get_custom_data_layers_count())
    }

    def custom(data: Any, key: str, kind: type) -> Any:
        value = data.get_custom_data_by_layer_id(layers[key]) if data and key in layers else None
        return value if type(value) is kind else kind()

    for source_index in range(tile_set.get_source_count()):
        source_id = tile_set.get_source_id(source_index)
        source = tile_set.get_source(source_id)
        has_data = layers and isinstance(source, TileSetAtlasSource)
        for tile_index in range(source.get_tiles_count()):
            at: Vector2i = source.get_tile_id(tile_index)
            for index in range(source.get_alternative_tiles_count(at)):
                alternative = source.get_alternative_tile_id(at, index)
                data = source.get_tile_data(at, alternative) if has_data else None
                name, number = custom(data, "name", str).strip(), custom(data, "num", int)
                yield (source_id, at.x, at.y, alternative), name, number
