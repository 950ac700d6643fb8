"""Reading a Tiled map, in TMX or JSON."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import cast

import numpy as np

from ..._data.words import counted, quoted
from ...grid import Board, BoardLayout, BoardShape, Cell, FloorDefinition, LayerDefinition
from ...grid._internal import Cells
from ...motion import RuleBook, TileRule
from ...world import Fault
from .._level.level import Level, Spawn
from .areas import cell_of
from .cells import check_size, first_use, numbers_in, read_cells
from .map import WHITE, Rgba, TiledLayer, TiledLayerKind, TiledMap, TiledObject, TiledOrientation
from .marks import SHAPES, GivenMarks, Marks, signs_of
from .parts import Parts
from .reading import Reading, Record
from .rules import Rules, both
from .schema import MAX_NUMBER, check, require
from .syntax import parse

NO_WALLS = "nothing in this map stops a walker"

_CONTENTS = {"data": "tilelayer", "chunks": "tilelayer", "objects": "objectgroup"}
_CONTENTS |= {"image": "imagelayer", "layers": "group"}


def load_tiled(
    path: str | os.PathLike[str],
    *,
    text: str | bytes | None = None,
    marks: Mapping[str, TileRule | str] | None = None,
) -> TiledMap:
    """Read a Tiled map, or its `text`, with the tilesets and templates beside `path`.

    `marks` give rules to what the map's author marked, as in `{"layer:Collision": "solid"}`.
    Raises `DataError` with every fault that it finds.
    """
    reading = Reading(os.fspath(path))
    root = _root(reading, text)
    if root["type"] != "map":
        raise reading.fatal(root, "type", f"expected a map, found {quoted(str(root['type']))}")
    return _map(reading, root, marks or {})


def summarise(path: str | os.PathLike[str]) -> tuple[str, tuple[Fault, ...]]:
    """One line on a map, tileset or template, and its warnings. Raises `DataError`."""
    reading = Reading(os.fspath(path))
    return _summary(reading), tuple(reading.log.warnings)


def named_files(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """The tilesets, templates and images that a map, tileset or template needs."""
    reading = Reading(os.fspath(path))
    _summary(reading)
    return tuple(reading.sources)[1:]


def _summary(reading: Reading) -> str:
    root, parts = _root(reading, None), Parts(reading)
    rules = Rules(reading, Marks(root.file, {}))
    if root["type"] == "tileset":
        check(reading, root, "tileset")
        parts.add_tileset(root, 1)
        for tileset in parts.tilesets:
            rules.add_tileset(tileset)
        summary = f"Tiled tileset, {counted(sum(it.count for it in parts.tilesets), 'tile')}"
    elif root["type"] == "template":
        instance = Record(root.file, 1, {"template": PurePath(root.file).name})
        check(reading, instance, "object")
        it = parts.object(instance)
        rules.rule(it.properties)
        summary = f"Tiled template, {it.shape} object"
    elif root["type"] == "map":
        map = _map(reading, root, {})
        size = "infinite" if map.infinite else "{} x {}".format(*map.size)
        counts = {"layer": map.layers, "tileset": map.tilesets, "object": map.level.spawns}
        summary = f"Tiled map, {size}, " + ", ".join(counted(len(v), k) for k, v in counts.items())
    else:
        cause = f"expected a map, tileset or template, found {quoted(str(root['type']))}"
        raise reading.fatal(root, "type", cause)
    reading.log.finish()
    return summary


def _root(reading: Reading, text: str | bytes | None) -> Record:
    path = reading.log.file
    try:
        return parse(reading, path, reading.read(path, text))
    except OSError as error:
        raise reading.log.unreadable(error) from None


def _board(reading: Reading, root: Record) -> tuple[TiledOrientation, Board]:
    if (word := root.get("orientation", "orthogonal")) == "oblique":
        reading.warn(root, "orientation", "an oblique map is drawn upright, without its skew")
        word = "orthogonal"
    if (orientation := TiledOrientation(word)) is TiledOrientation.ORTHOGONAL:
        return orientation, Board()
    if orientation is TiledOrientation.ISOMETRIC:
        return orientation, Board(BoardShape.ISOMETRIC, BoardLayout.DIAMOND_DOWN)
    return orientation, Board(
        BoardShape.HEXAGON if orientation is TiledOrientation.HEXAGONAL else BoardShape.ISOMETRIC,
        BoardLayout.STACKED_OFFSET if root.get("staggerindex") == "even" else BoardLayout.STACKED,
        root.get("staggeraxis") == "x",
    )


def _map(reading: Reading, root: Record, marks: GivenMarks) -> TiledMap:
    rules = Rules(reading, Marks(root.file, marks))
    check(reading, root, "map")
    orientation, board = _board(reading, root)
    floor = FloorDefinition(name := PurePath(root.file).stem, (), board=board)
    hexagonal = orientation is TiledOrientation.HEXAGONAL
    # What is missing has its fault already; the stand-ins let the reading find the others.
    map = TiledMap(
        Level(floor),
        orientation,
        size=(root.get("width", 0), root.get("height", 0)),
        tile_size=(root.get("tilewidth", 1), root.get("tileheight", 1)),
        infinite=root.get("infinite", False),
        background=root.get("backgroundcolor"),
        parallax_origin=(root.get("parallaxoriginx", 0), root.get("parallaxoriginy", 0)),
        render_order=root.get("renderorder", "right-down"),
        hex_side=root.get("hexsidelength", 0) if hexagonal else 0,
    )
    check_size(reading, list(_tile_layers(reading, root, map)))
    parts = Parts(reading, isometric=map.orientation is TiledOrientation.ISOMETRIC)
    given = root.get("tilesets", ())
    entries = [it for it in given if require(reading, it, "tileset", "firstgid")]
    parts.complete = len(entries) == len(given) and "tilesets" not in root.wrong
    for entry in sorted(entries, key=lambda it: int(it["firstgid"])):
        parts.add_tileset(entry, entry["firstgid"])
    layers = _Layers(reading, map, parts, rules)
    layers.decode(root)
    layers.read(root, TiledLayer("", TiledLayerKind.GROUP), (), (None, None))
    for tileset in parts.tilesets:
        rules.add_tileset(tileset)
    if hexagonal:
        rules.add_turns()
    reading.log.finish()
    properties = dict(root["properties"])
    # These come last, and are listed however many came before them.
    for cause in (*rules.marks.strays(), *_no_walls(rules, layers.used, properties)):
        reading.log.warnings[Fault(root.file, root.line, cause)] = None
    level = Level(
        replace(floor, layers=tuple(it.tiles for it in layers.found if it.tiles is not None)),
        RuleBook(rules.tiles, {name: rules.cells} if rules.cells else {}),
        rules.names,
        tuple(layers.spawns),
        str(properties.get("title", "")),
        properties,
        tuple(reading.log.warnings),
    )
    tilesets, sources = tuple(parts.tilesets), tuple(reading.sources)
    return replace(map, level=level, tilesets=tilesets, layers=tuple(layers.found), sources=sources)


def _no_walls(rules: Rules, used: set[int], properties: Mapping[str, object]) -> Iterator[str]:
    is_meant = any(
        key.lower() == "solid" and str(value).lower() in ("false", "0")
        for key, value in properties.items()
    )
    if used and not is_meant and not rules.has_walls(used):
        likely = rules.marks.candidates() or ["layer:NAME"]
        yield (
            f"{NO_WALLS}; its walls may be {', '.join(map(quoted, likely))}. Say which in `marks`, "
            f"or play it with --mark {quoted(likely[0])} solid"
        )


def _tile_layers(reading: Reading, group: Record, map: TiledMap) -> Iterator[Record]:
    """Every tile layer, with its place and size filled in."""
    for layer in group.get("layers", ()):
        for key, kind in _CONTENTS.items():
            if key in layer and layer["type"] != kind:
                reading.warn(layer, key, f'left out: "{key}" does not belong in a {layer["type"]}')
                del layer[key]
        if layer["type"] == TiledLayerKind.TILES:
            data = layer.get("data")
            blank = data in (None, "") or (isinstance(data, bytes) and not data.strip())
            if layer.wrong & {"width", "height", "encoding", "compression"}:
                layer.pop("chunks", None)
                blank = True
            if blank:
                layer.pop("data", None)
                if not (map.infinite or layer.wrong or "chunks" in layer or 0 in map.size):
                    reading.warn(layer, "data", 'a layer has no "data", so it is empty')
            for key, value in zip(("x", "y", "width", "height"), (0, 0, *map.size), strict=True):
                layer.setdefault(key, value)
            yield layer
        yield from _tile_layers(reading, layer, map)


def _every_layer(group: Record) -> Iterator[Record]:
    for layer in group.get("layers", ()):
        yield layer
        yield from _every_layer(layer)


_Ruled = tuple[TileRule | None, TileRule | None]
"""The rule that properties give, and the one that marks give."""


class _Layers:
    """Reads the layers from the bottom up, and gathers their spawns and rules."""

    def __init__(self, reading: Reading, map: TiledMap, parts: Parts, rules: Rules) -> None:
        self.found: list[TiledLayer] = []
        self.spawns: list[Spawn] = []
        self.used: set[int] = set()
        """The numbers in tile layers."""
        self._reading, self._map, self._parts, self._rules = reading, map, parts, rules
        self._cells: dict[int, tuple[Cells, Cell]] = {}
        self._names: dict[str, int] = {}
        self._below = ""
        self._ids: dict[tuple[str, int], Record] = {}

    def decode(self, root: Record) -> None:
        """Find all tile numbers first, since a template's tileset must begin after them."""
        hexagonal = self._map.orientation is TiledOrientation.HEXAGONAL
        shown: dict[int, Record] = {}
        for record in _every_layer(root):
            if record["type"] == TiledLayerKind.TILES:
                cells = read_cells(self._reading, record, hexagonal=hexagonal)
                self._cells[id(record)], used = cells, numbers_in(cells[0])
                self._parts.cover(used, partial(first_use, record, *cells))
                self.used.update(used.tolist())
            for it in record.get("objects", ()):
                shown.setdefault(it.get("gid", 0) & MAX_NUMBER, it)
        used = np.array(sorted(shown.keys() - {0}), np.uint32)
        self._parts.cover(used, lambda num: (shown[num], ""))

    def read(
        self, group: Record, outer: TiledLayer, groups: tuple[str, ...], around: _Ruled
    ) -> None:
        rules = self._rules
        for record in group.get("layers", ()):
            self._note_id(record, "layer")
            layer = self._layer(record, outer, groups)
            names = {"layer": layer.name, "class": record.get("class", "")}
            ruled = (
                both(around[0], rules.rule(record["properties"])),
                both(around[1], rules.marks.rule(signs_of(layer.properties, names))),
            )
            if layer.kind is TiledLayerKind.TILES:
                layer = replace(layer, tiles=(tiles := self._tiles(record, layer.name)))
                if rule := both(*ruled):
                    rules.add_layer(record, rule, tiles)
            objects = tuple(self._object(it, layer, ruled) for it in record.get("objects", ()))
            self.found.append(replace(layer, objects=objects))
            self.read(record, layer, (*groups, layer.name), ruled)

    def _layer(self, record: Record, outer: TiledLayer, groups: tuple[str, ...]) -> TiledLayer:
        if (mode := record.get("mode", "normal")) != "normal":
            self._reading.warn(record, "mode", f"the blend mode {quoted(mode)} is not supported")
        tint = record.get("tintcolor", WHITE)
        x, y = record.get("offsetx", 0.0), record.get("offsety", 0.0)
        if record["type"] == TiledLayerKind.IMAGE and not record.keys() & {"offsetx", "offsety"}:
            x, y = record.get("x", 0), record.get("y", 0)  # before Tiled 0.15
        across, down = record.get("parallaxx", 1.0), record.get("parallaxy", 1.0)
        return TiledLayer(
            name=record.get("name", ""),
            kind=TiledLayerKind(record["type"]),
            groups=groups,
            offset=(outer.offset[0] + x, outer.offset[1] + y),
            opacity=outer.opacity * record.get("opacity", 1.0),
            tint=cast(Rgba, tuple(a * b for a, b in zip(outer.tint, tint, strict=True))),
            visible=outer.visible and record.get("visible", True),
            parallax=(outer.parallax[0] * across, outer.parallax[1] * down),
            properties=dict(record["properties"]),
            y_sorted=record.get("draworder") != "index",
            image=self._parts.image(record),
            repeat=(record.get("repeatx", False), record.get("repeaty", False)),
        )

    def _tiles(self, record: Record, name: str) -> LayerDefinition:
        unique = name = name or "layer"
        while unique in self._names:
            self._names[name] += 1
            unique = f"{name} {self._names[name]}"
        self._names[unique], self._below = 1, unique
        cells, origin = self._cells[id(record)]
        return LayerDefinition(unique, cells, len(self._names) - 1, origin)

    def _object(self, record: Record, layer: TiledLayer, around: _Ruled) -> TiledObject:
        self._note_id(record, "object")
        it, rules = self._parts.object(record), self._rules
        rule = both(around[0], rules.rule(it.properties))
        signs = signs_of(it.properties, {"class": it.kind, "object": it.name})
        if self._parts.tile_of(it.num).shapes:
            signs.append(SHAPES)
        it = replace(it, cell=cell_of(self._map, it, layer.offset), properties=dict(it.properties))
        if rule:
            rules.add_object(record, rule, self._map, it, layer.offset)
        if marked := both(around[1], rules.marks.rule(signs)):
            rules.add_marked(record, marked, self._map, it, layer.offset)
        self.spawns.append(Spawn(it.name, it.kind, it.cell, self._below, it.num, it.properties))
        return it

    def _note_id(self, record: Record, what: str) -> None:
        if (id := record.get("id")) and self._ids.setdefault((what, id), record) is not record:
            first = self._ids[what, id].line_of("id")
            self._reading.warn(
                record, "id", f"repeated {what} id {id}; it is first on line {first}"
            )
