"""Tilesets, templates and objects, from their checked records."""

from bisect import bisect_right
from dataclasses import replace
from typing import Any

from ..._data.words import quoted
from ...grid import TILE_MASK
from ...world import DataError
from .cells import has_tile
from .map import TiledImage, TiledObject, TiledShape, TiledText, TiledTile, TiledTileset
from .reading import Reading, Record
from .schema import MAX_NUMBER, check, require
from .syntax import parse

_SHAPE_KEYS = ("ellipse", "point", "capsule", "polygon", "polyline", "text")
_SHAPES = (TiledShape.ELLIPSE, TiledShape.POINT, TiledShape.POLYGON, TiledShape.POLYLINE)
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

    def add_tileset(self, entry: Record, first: int) -> None:
        """Add an embedded or external tileset, after the others."""
        record = self._open(entry, "source", "tileset") if "source" in entry else entry
        if record is None or not require(self.reading, record, "tileset", "tilewidth tileheight"):
            self.complete = False
            return
        tileset = replace(self._tileset(record, first), source=entry.get("source"))
        if self.tilesets and (last := self.tilesets[-1]).first + last.count > first:
            if last.first == first:
                self.reading.fault(entry, "firstgid", f'a second tileset has "firstgid" {first}')
            else:  # its image grew since the map was saved
                self.tilesets[-1] = replace(last, count=first - last.first)
        if first + tileset.count > MAX_NUMBER + 1:
            self.reading.fault(entry, "", f"the tileset's numbers run past {MAX_NUMBER:,}")
        self.tilesets.append(tileset)
        if record is not entry:
            self._firsts.setdefault(record.file, first)

    def image(self, record: Record) -> TiledImage | None:
        """The image that a record names, if it names one."""
        if not record.get("image") or (path := self.reading.image(record)) is None:
            return None
        size = record.get("imagewidth", 0), record.get("imageheight", 0)
        color = record.get("transparentcolor")
        return TiledImage(path, size, color, record.file, record.line_of("image"))

    def object(self, record: Record) -> TiledObject:
        """An object of the map, with what its template and its tile give it."""
        values = self._templated(record) if record.get("template") else record
        made = self._object(record, values)
        if not made.num:
            return made
        num = made.num & TILE_MASK
        if not has_tile(self.tilesets, num):
            if self.complete:
                self.reading.fault(record, "gid", f"no tileset has the tile {num}")
            return made
        tileset = self.tilesets[bisect_right(self.tilesets, num, key=lambda it: it.first) - 1]
        tile = tileset.tiles.get(num - tileset.first, TiledTile())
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

    def _open(self, at: Record, key: str, what: str) -> Record | None:
        if (path := self.reading.named(at, key, what)) is None:
            return None
        if path not in self._files:
            self._files[path] = None
            try:
                data = self.reading.read(path)
            except OSError as error:
                cause = f"cannot read the {what} {quoted(at[key])}: {error.strerror}"
                self.reading.fault(at, key, cause)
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

    def _tileset(self, record: Record, first: int) -> TiledTileset:
        reading, image = self.reading, self.image(record)
        described: dict[int, Record] = {}
        for tile in record.get("tiles", ()):
            if (earlier := described.setdefault(tile["id"], tile)) is not tile:
                cause = f"repeated tile id {tile['id']}; it is first on line {earlier.line}"
                reading.fault(tile, "id", cause)
        if record.file in self._firsts:
            reading.spend(record, sum(1 + len(it["properties"]) for it in described.values()))
        if record.get("image") and image is None:
            self.complete = False
        columns, count = self._sheet(record, image, described)
        tiles = {}
        for id, tile in described.items():
            for frame in tile.get("animation", ()):
                shown = frame["tileid"]
                if self.complete and (shown >= count if image else shown not in described):
                    reading.fault(frame, "tileid", f"the tileset has no tile with the id {shown}")
            tiles[id] = self._tile(tile)
        fits = record.get("fillmode") == "preserve-aspect-fit"
        if fits or record.get("tilerendersize") == "grid":
            cause = '"tilerendersize" and "fillmode" are not supported; tiles keep their own size'
            reading.warn(record, "tilerendersize", cause)
        offset = record.get("tileoffset")
        return TiledTileset(
            name=record.get("name", ""),
            first=first,
            count=count,
            tile_size=(record["tilewidth"], record["tileheight"]),
            image=image,
            columns=columns,
            margin=record.get("margin", 0),
            spacing=record.get("spacing", 0),
            offset=(offset["x"], offset["y"]) if offset else (0, 0),
            tiles=tiles,
            anchor=self._anchor(record.get("objectalignment", "unspecified")),
            properties=dict(record["properties"]),
        )

    def _tile(self, tile: Record) -> TiledTile:
        width, height = (tile.get(key, tile.get(f"image{key}", 0)) for key in ("width", "height"))
        is_part = tile.keys() & {"x", "y", "width", "height"} and width and height
        shapes = tile.get("objectgroup", {}).get("objects", ())
        return TiledTile(
            kind=_kind_of(tile),
            properties=tile["properties"],
            frames=tuple((it["tileid"], it["duration"]) for it in tile.get("animation", ())),
            image=self.image(tile),
            region=(tile.get("x", 0), tile.get("y", 0), width, height) if is_part else None,
            shapes=tuple(self._object(shape, shape) for shape in shapes),
        )

    def _sheet(
        self, record: Record, image: TiledImage | None, described: dict[int, Record]
    ) -> tuple[int, int]:
        """The columns and the count of tiles, which old files leave to the image's size."""
        if image is None:
            return 0, max(described, default=-1) + 1
        margin, spacing = record.get("margin", 0), record.get("spacing", 0)
        sides = record["tilewidth"], record["tileheight"]
        across, down = (
            max(0, (pixels - margin + spacing) // max(1, side + spacing))
            for pixels, side in zip(image.size, sides, strict=True)
        )
        columns, count = record.get("columns") or across, record.get("tilecount") or across * down
        if not (columns and count and all(sides)):
            if not record.wrong:
                cause = 'a tileset needs a tile size, "columns" and "tilecount" above 0'
                self.reading.fault(record, "", cause)
            self.complete = False
        return columns, count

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
            last = self.tilesets[-1] if self.tilesets else None
            self.add_tileset(entry, last.first + max(1, last.count) if last else 1)
        if (first := self._firsts.get(record.file)) is None:
            return 0
        id = (gid & MAX_NUMBER) - entry.get("firstgid", 1)
        tileset = self.tilesets[bisect_right(self.tilesets, first, key=lambda it: it.first) - 1]
        if not 0 <= id < tileset.count:
            self.reading.fault(template["object"], "gid", f"its tileset has no tile {id}")
            return 0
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
