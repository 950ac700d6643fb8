"""Tilesets, templates and objects, from their checked records."""

from bisect import bisect_right
from collections.abc import Callable, Container
from dataclasses import replace
from typing import Any

import numpy as np

from ..._data.files import NotPlainError
from ..._data.words import quoted
from ...grid import TILE_MASK
from ...grid._internal import Cells
from ...world import DataError
from .cells import unwrapped
from .image_size import size_of
from .map import TiledImage, TiledObject, TiledShape, TiledText, TiledTile, TiledTileset
from .old_forms import frames_in
from .reading import Reading, Record
from .schema import MAX_NUMBER, check, require
from .syntax import parse

_SHAPE_KEYS = ("ellipse", "point", "capsule", "polygon", "polyline", "text")
_SHAPES = (TiledShape.ELLIPSE, TiledShape.POINT, TiledShape.POLYGON, TiledShape.POLYLINE)
_PLAIN = TiledTile()
_TEXT_FIELDS = {"pixelsize": "size", "fontfamily": "font"}
_TEXT_FIELDS |= {key: key for key in ("color", "wrap", "bold", "italic", "halign", "valign")}


class Parts:
    """The tilesets of one map, and its objects, which may bring tilesets with their templates."""

    def __init__(self, reading: Reading, *, isometric: bool = False) -> None:
        self.reading = reading
        self.tilesets: list[TiledTileset] = []
        self.complete = True
        """Whether every tileset could be read, so that an unknown tile is a fault of its own."""
        self._isometric = isometric
        self._files: dict[str, Record | None] = {}
        self._firsts: dict[str, int] = {}
        self._unused = 1
        """Where a template's tileset may begin. It goes by the files, so no image can move it."""
        self._lost: set[int] = set()
        """The `first` of each tileset that was not found."""

    def add_tileset(self, entry: Record, first: int) -> None:
        """Add an embedded or external tileset, after the others."""
        record = self._open(entry, "source", "tileset") if entry.get("source") else entry
        if record is None:
            self._lost.add(first)
            tileset, stated = TiledTileset(entry["source"], first, 0, (0, 0)), 0
        else:
            tileset, stated = self._tileset(record, first)
        if self.tilesets and (last := self.tilesets[-1]).first == first:
            cause = f'a second tileset has "firstgid" {first}; it replaces {quoted(last.name)}'
            self.reading.warn(entry, "firstgid", cause)
            self.tilesets.pop()
        elif self.tilesets and last.first + last.count > first:  # its image has grown
            self.tilesets[-1] = replace(last, count=first - last.first)
        if first + stated > MAX_NUMBER + 1:
            self.reading.fault(entry, "", f"the tileset's numbers run past {MAX_NUMBER:,}")
        count = min(tileset.count, MAX_NUMBER + 1 - first)
        self.tilesets.append(replace(tileset, count=count, source=entry.get("source") or None))
        self._unused = first + max(1, stated)
        if record is not None and record is not entry:
            self._firsts.setdefault(record.file, first)

    def cover(self, used: Cells, where: Callable[[int], tuple[Record, str]]) -> None:
        """Take rising numbers that the map uses. As in Tiled, each is of the tileset before it."""
        if not len(used):
            return
        self._unused = max(self._unused, int(used[-1]) + 1)
        starts = np.searchsorted(used, [it.first for it in self.tilesets])
        before, *shares = np.split(used, starts)
        if len(before) and self.complete:
            at, words = where(num := int(before[0]))
            self.reading.fault(at, "", f"no tileset has the tile {num}{words}")
        for place in (place for place, share in enumerate(shares) if len(share)):
            tileset = self.tilesets[place]
            ids = shares[place] - tileset.first
            lacking = ids >= tileset.count if tileset.image else ~np.isin(ids, list(tileset.tiles))
            if lacking.any() and tileset.first not in self._lost:
                at, words = where(num := tileset.first + int(ids[lacking][0]))
                cause = f"no tileset has the tile {num}{words}; it is drawn as a plain colour"
                self.reading.warn(at, "", cause)
            self.tilesets[place] = replace(tileset, count=max(tileset.count, int(ids[-1]) + 1))

    def image(self, record: Record) -> TiledImage | None:
        """The image that a record names or holds, if any."""
        path, data = None, b""
        if record.get("image"):
            path = self.reading.image(record)
        elif isinstance(text := record.get("imagedata"), bytes):
            path, data = self._embedded(record, text)
        if path is None:
            return None
        size = record.get("imagewidth", 0), record.get("imageheight", 0)
        color = record.get("transparentcolor")
        line = record.line_of("imagedata" if data else "image")
        return TiledImage(path, size, color, record.file, line, data)

    def _embedded(self, record: Record, text: bytes) -> tuple[str | None, bytes]:
        try:
            data = unwrapped(text)
        except ValueError as error:
            self.reading.fault(record, "imagedata", f"the image is not base64: {error}")
            return None, b""
        sizes = self.reading.image_sizes
        path = f"{record.file}#{len(sizes)}.{record.get('imageformat', 'png')}"
        sizes[path] = size_of(data)
        return path, data

    def object(self, record: Record) -> TiledObject:
        """An object of the map, with what its template and its tile give it."""
        values = self._templated(record) if record.get("template") else record
        made = self._object(record, values)
        if not made.num:
            return made
        num = made.num & TILE_MASK
        if not (place := bisect_right(self.tilesets, num, key=lambda it: it.first)):
            return made
        tileset = self.tilesets[place - 1]
        tile = self.tile_of(num)
        natural = tile.region[2:] if tile.region else tile.image.size if tile.image else (0, 0)
        width, height = natural if all(natural) else tileset.tile_size
        self.reading.spend(record, len(tile.properties) // 10)
        return replace(
            made,
            kind=made.kind or tile.kind,
            size=(made.size[0] or width, made.size[1] or height),
            anchor=tileset.anchor,
            properties=_over(tile.properties, values["properties"]),
        )

    def tile_of(self, num: int) -> TiledTile:
        """What the tilesets say of a number, flipped or not."""
        place = bisect_right(self.tilesets, num := num & MAX_NUMBER, key=lambda it: it.first)
        tileset = self.tilesets[place - 1] if place else None
        return tileset.tiles.get(num - tileset.first, _PLAIN) if tileset else _PLAIN

    def _open(self, at: Record, key: str, what: str) -> Record | None:
        if (path := self.reading.named(at, key, what)) is None:
            return None
        if path not in self._files:
            self._files[path] = None
            try:
                data = self.reading.read(path)
            except OSError as error:
                cause = f"cannot read the {what} {quoted(at[key])}: {error.strerror}"
                if isinstance(error, NotPlainError):
                    self.reading.fault(at, key, cause)
                else:
                    self.reading.warn(at, key, f"{cause}; its pictures and rules are missing")
                return None
            try:
                record = parse(self.reading, path, data)
            except DataError as error:
                if self.reading.parts_left < 0:
                    raise
                for fault in error.faults:
                    self.reading.fault(Record(fault.file, fault.line), "", fault.cause)
                return None
            if record["type"] != what or check(self.reading, record, what):
                self._files[path] = record
        found = self._files[path]
        if found is not None and found["type"] != what:
            self.reading.fault(at, key, f"{quoted(at[key])} is not a {what}")
            return None
        return found

    def _tileset(self, record: Record, first: int) -> tuple[TiledTileset, int]:
        """The tileset, and the count of tiles that its file states."""
        reading, image = self.reading, self.image(record)
        described: dict[int, Record] = {}
        for tile in record.get("tiles", ()):
            if (earlier := described.get(id := tile.get("id", 0))) is not None:
                cause = f"repeated tile id {id}; it is joined to that on line {earlier.line}"
                reading.warn(tile, "id", cause)
                both = _over(earlier["properties"], tile["properties"])
                tile.update(earlier | tile | {"properties": both})
            described[id] = tile
        if record.file in self._firsts:
            reading.spend(record, sum(1 + len(it["properties"]) for it in described.values()))
        columns, stated, count = self._sheet(record, image, described)
        ids = range(count) if image else described
        tiles = {id: self._tile(tile, ids) for id, tile in described.items()}
        fits = record.get("fillmode") == "preserve-aspect-fit"
        if fits or record.get("tilerendersize") == "grid":
            cause = '"tilerendersize" and "fillmode" are not supported; tiles keep their own size'
            reading.warn(record, "tilerendersize", cause)
        offset = record.get("tileoffset", {})
        tileset = TiledTileset(
            name=record.get("name", ""),
            first=first,
            count=count,
            tile_size=(record.get("tilewidth", 0), record.get("tileheight", 0)),
            image=image,
            columns=columns,
            margin=record.get("margin", 0),
            spacing=record.get("spacing", 0),
            offset=(offset.get("x", 0), offset.get("y", 0)),
            tiles=tiles,
            anchor=self._anchor(record.get("objectalignment", "unspecified")),
            properties=dict(record["properties"]),
        )
        return tileset, stated

    def _tile(self, tile: Record, ids: Container[int]) -> TiledTile:
        frames = [(it.get("tileid", 0), it.get("duration", 0)) for it in tile.get("animation", ())]
        frames = frames or frames_in(tile["properties"])
        for id in (id for id, _ in frames if id not in ids):
            self.reading.warn(
                tile, "animation", f"left out of an animation: no tile has the id {id}"
            )
        width, height = (tile.get(key, tile.get(f"image{key}", 0)) for key in ("width", "height"))
        is_part = tile.keys() & {"x", "y", "width", "height"} and width and height
        shapes = tile.get("objectgroup", {}).get("objects", ())
        return TiledTile(
            kind=_kind_of(tile),
            properties=tile["properties"],
            frames=tuple(frame for frame in frames if frame[0] in ids),
            image=self.image(tile),
            region=(tile.get("x", 0), tile.get("y", 0), width, height) if is_part else None,
            shapes=tuple(self._object(shape, shape) for shape in shapes),
        )

    def _sheet(
        self, record: Record, image: TiledImage | None, described: dict[int, Record]
    ) -> tuple[int, int, int]:
        """The columns, the stated count of tiles, and the true one. Tiled goes by the image."""
        highest = max(described, default=-1) + 1
        if image is None:
            return 0, highest, highest
        margin, spacing = record.get("margin", 0), record.get("spacing", 0)
        sides = record.get("tilewidth", 0), record.get("tileheight", 0)
        if not all(sides) and not record.wrong:
            cause = 'a tileset with an image needs "tilewidth" and "tileheight" above 0'
            self.reading.fault(record, "", cause)

        def fitting(size: tuple[int, int]) -> tuple[int, int]:
            across, down = (
                max(0, (pixels - margin + spacing) // max(1, side + spacing))
                for pixels, side in zip(size, sides, strict=True)
            )
            return across, across * down

        columns, stated = fitting(image.size)
        columns, stated = record.get("columns") or columns, record.get("tilecount") or stated
        across, count = fitting(self.reading.image_sizes.get(image.path) or (0, 0))
        if count and columns and stated and (across != columns or count > stated):
            cause = f"the image has {count:,} tiles in rows of {across:,}, and not {stated:,}"
            self.reading.warn(record, "image", f"{cause} in rows of {columns:,}; the image holds")
        return (across if count else columns or 1), stated, max(stated, count) or highest

    def _anchor(self, alignment: str) -> tuple[float, float]:
        if alignment == "unspecified":
            alignment = "bottom" if self._isometric else "bottomleft"
        x = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
        return x, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5

    def _templated(self, record: Record) -> dict[str, Any]:
        template = self._open(record, "template", "template")
        if template is None:
            return record
        base = _without(template["object"], "id", "template")
        corners = len(base.get("polygon", ())) + len(base.get("polyline", ()))
        self.reading.spend(record, (corners + len(base["properties"])) // 10)
        if record.keys() & _SHAPE_KEYS:
            base = _without(base, *_SHAPE_KEYS)
        if record.keys() & {"type", "class"}:
            base = _without(base, "type", "class")
        if base.get("gid") and "gid" not in record:
            base["gid"] = self._renumbered(template, base["gid"])
        return base | record | {"properties": _over(base["properties"], record["properties"])}

    def _renumbered(self, template: Record, gid: int) -> int:
        """A template's tile by the map's numbers."""
        if not require(self.reading, template, "template", "tileset"):
            return 0
        entry = template["tileset"]
        if not require(self.reading, entry, "tileset", "source"):
            return 0
        if (record := self._open(entry, "source", "tileset")) is None:
            return 0
        if record.file not in self._firsts:
            self.add_tileset(entry, self._unused)
        if (first := self._firsts.get(record.file)) is None:
            return 0
        id = (gid & MAX_NUMBER) - entry.get("firstgid", 1)
        tileset = self.tilesets[bisect_right(self.tilesets, first, key=lambda it: it.first) - 1]
        if not 0 <= id < tileset.count:
            self.reading.warn(template["object"], "gid", f"its tileset has no tile {id}")
            return 0
        self._unused = max(self._unused, first + id + 1)
        return int(first + id) | gid & ~TILE_MASK

    def _object(self, at: Record, values: dict[str, Any]) -> TiledObject:
        if values.get("capsule"):
            self.reading.warn(at, "capsule", "a capsule is not supported; it is a rectangle here")
        if "text" in values:
            for key in ("underline", "strikeout"):
                if values["text"].get(key):
                    self.reading.warn(values["text"], key, f'"{key}" is not supported')
        gid, shape, text = values.get("gid", 0), _shape_of(values), None
        if shape is TiledShape.TEXT:
            given = values["text"]
            style = {field: given[key] for key, field in _TEXT_FIELDS.items() if key in given}
            text = TiledText(given.get("text", ""), **style)
        corners = values[shape] if shape in (TiledShape.POLYGON, TiledShape.POLYLINE) else ()
        return TiledObject(
            id=values.get("id", 0),
            name=values.get("name", ""),
            kind=_kind_of(values),
            shape=shape,
            position=(values.get("x", 0), values.get("y", 0)),
            size=(values.get("width", 0), values.get("height", 0)),
            rotation=values.get("rotation", 0),
            visible=values.get("visible", True),
            num=gid & (MAX_NUMBER | ~TILE_MASK) if shape is TiledShape.TILE else 0,
            points=tuple((corner["x"], corner["y"]) for corner in corners),
            text=text,
            properties=values["properties"],
        )


def _shape_of(values: dict[str, Any]) -> TiledShape:
    if gid := values.get("gid"):
        return TiledShape.TILE if gid & MAX_NUMBER else TiledShape.RECTANGLE
    plain = TiledShape.TEXT if "text" in values else TiledShape.RECTANGLE
    return next((shape for shape in _SHAPES if values.get(shape)), plain)


def _kind_of(values: dict[str, Any]) -> str:
    """Only Tiled 1.9 calls it "class"."""
    return str(values.get("class", values.get("type", "")))


def _without(values: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key not in keys}


def _over(below: Any, above: Record) -> Record:
    """Both sets of properties. Those from below are blamed on the line of the object."""
    both = Record(above.file, above.line, {**below, **above})
    both.lines = above.lines
    return both
