"""Tilesets, templates and objects, through pytiled_parser.

It is given one checked record at a time. Left to read a whole map, it opens the files that the map
names by itself, and lets a template override its instances.
"""

from bisect import bisect_right
from dataclasses import replace
from typing import Any, cast

from ..._data.words import quoted
from ...grid import TILE_MASK
from ...world import DataError
from .cells import has_tile
from .map import TiledImage, TiledObject, TiledShape, TiledText, TiledTile, TiledTileset
from .reading import Reading, Record
from .schema import MAX_NUMBER, check, read_color, require, rgba
from .syntax import parse

_OBJECT: dict[str, Any] = {"id": 0, "name": "", "visible": True}
_OBJECT |= dict.fromkeys(("x", "y", "width", "height", "rotation"), 0)
_SHAPE_KEYS = ("ellipse", "point", "capsule", "polygon", "polyline", "text")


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
        key = record.get("transparentcolor")
        color = read_color(key) if key else None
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
        from pytiled_parser.parsers.json import tileset as tileset_parser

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
        values = {"name": "", "margin": 0, "spacing": 0} | _without(record, "wangsets", "grid")
        values = _without(values, "transformations", "backgroundcolor", "version")
        values["tiles"] = [_without(tile, "objectgroup") for tile in described.values()]
        values["columns"], values["tilecount"] = self._sheet(record, image, described)
        parsed = tileset_parser.parse(cast(Any, values), first, "utf-8")
        tiles = {}
        for id, it in (parsed.tiles or {}).items():
            tile = described[id]
            for frame in tile.get("animation", ()):
                shown = frame["tileid"]
                if self.complete and (
                    shown >= parsed.tile_count if image else shown not in described
                ):
                    reading.fault(frame, "tileid", f"the tileset has no tile with the id {shown}")
            shapes = tile.get("objectgroup", {}).get("objects", ())
            is_part = tile.keys() & {"x", "y", "width", "height"} and it.width and it.height
            tiles[id] = TiledTile(
                kind=it.class_ or "",
                properties=tile["properties"],
                frames=tuple((frame.tile_id, frame.duration) for frame in it.animation or ()),
                image=self.image(tile),
                region=(it.x, it.y, it.width, it.height) if is_part else None,
                shapes=tuple(self._object(shape, shape) for shape in shapes),
            )
        if parsed.tile_render_size == "grid" or parsed.fill_mode == "preserve-aspect-fit":
            cause = '"tilerendersize" and "fillmode" are not supported; tiles keep their own size'
            reading.warn(record, "tilerendersize", cause)
        return TiledTileset(
            name=parsed.name,
            first=first,
            count=parsed.tile_count,
            tile_size=(parsed.tile_width, parsed.tile_height),
            image=image,
            columns=parsed.columns,
            margin=parsed.margin,
            spacing=parsed.spacing,
            offset=(parsed.tile_offset.x, parsed.tile_offset.y) if parsed.tile_offset else (0, 0),
            tiles=tiles,
            anchor=self._anchor(parsed.alignment or "unspecified"),
            properties=dict(record["properties"]),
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
        from pytiled_parser import tiled_object
        from pytiled_parser.parsers.json import tiled_object as object_parser

        values = _OBJECT | _without(values, "template")
        if values.get("capsule"):
            self.reading.warn(at, "capsule", "a capsule is not supported; it is a rectangle here")
        if "text" in values:
            for key in ("underline", "strikeout"):
                if values["text"].get(key):
                    self.reading.warn(values["text"], key, f'"{key}" is not supported')
            values["text"] = {"text": ""} | values["text"]
        it = object_parser.parse(cast(Any, values), "utf-8")
        num, text = 0, None
        if isinstance(it, tiled_object.Tile) and it.gid & MAX_NUMBER:
            num = it.gid & (MAX_NUMBER | ~TILE_MASK)
        elif isinstance(it, tiled_object.Text):
            style = it.font_size, it.font_family, it.wrap, it.bold, it.italic
            text = TiledText(
                it.text, rgba(it.color), *style, it.horizontal_align, it.vertical_align
            )
        shape = TiledShape(type(it).__name__.lower())
        return TiledObject(
            id=it.id,
            name=it.name,
            kind=it.class_,
            shape=TiledShape.RECTANGLE if shape is TiledShape.TILE and not num else shape,
            position=(it.coordinates.x, it.coordinates.y),
            size=(it.size.width, it.size.height),
            rotation=it.rotation,
            visible=it.visible,
            num=num,
            points=tuple((x, y) for x, y in getattr(it, "points", ())),
            text=text,
            properties=values["properties"],
        )


def _without(values: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key not in keys}


def _over(below: Any, above: Record) -> Record:
    """Both sets of properties. Those from below are blamed on the line of the object."""
    both = Record(above.file, above.line, {**below, **above})
    both.lines = above.lines
    return both
