"""Reading a Tiled map, in TMX or JSON."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import cast

from ..._data.words import counted, quoted
from ...grid import FloorDefinition, LayerDefinition
from ...motion import RuleBook, TileRule
from ...world import Fault
from .._level.level import Level, Spawn
from .cells import check_size, read_cells
from .map import WHITE, Rgba, TiledLayer, TiledLayerKind, TiledMap, TiledObject, TiledOrientation
from .parts import Parts
from .reading import Reading, Record
from .rules import Rules, cell_of
from .schema import check, require
from .syntax import parse

_CONTENTS = {"data": "tilelayer", "chunks": "tilelayer", "objects": "objectgroup"}
_CONTENTS |= {"image": "imagelayer", "layers": "group"}


def load_tiled(path: str | os.PathLike[str], *, text: str | bytes | None = None) -> TiledMap:
    """Read a Tiled map, or its `text`, with the tilesets and templates beside `path`.

    Raises `DataError` with every fault that it finds.
    """
    reading = Reading(os.fspath(path))
    root = _root(reading, text)
    if root["type"] != "map":
        raise reading.fatal(root, "type", f"expected a map, found {quoted(str(root['type']))}")
    return _map(reading, root)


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
    if root["type"] == "tileset":
        check(reading, root, "tileset")
        parts.add_tileset(root, 1)
        for tileset in parts.tilesets:
            Rules(reading).add_tileset(tileset)
        summary = f"Tiled tileset, {counted(sum(it.count for it in parts.tilesets), 'tile')}"
    elif root["type"] == "template":
        instance = Record(root.file, 1, {"template": PurePath(root.file).name})
        check(reading, instance, "object")
        it = parts.object(instance)
        Rules(reading).rule(it.properties)
        summary = f"Tiled template, {it.shape} object"
    elif root["type"] == "map":
        map = _map(reading, root)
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


def _map(reading: Reading, root: Record) -> TiledMap:
    check(reading, root, "map")
    orientation = root.get("orientation", "orthogonal")
    if orientation not in tuple(TiledOrientation):
        cause = f"{orientation} maps are not supported; only orthogonal and isometric ones are"
        reading.fault(root, "orientation", cause)
        orientation = "orthogonal"
    name = PurePath(root.file).stem
    # What is missing has its fault already; the stand-ins let the reading find the others.
    map = TiledMap(
        Level(FloorDefinition(name, ())),
        TiledOrientation(orientation),
        size=(root.get("width", 0), root.get("height", 0)),
        tile_size=(root.get("tilewidth", 1), root.get("tileheight", 1)),
        infinite=root.get("infinite", False),
        background=root.get("backgroundcolor"),
        parallax_origin=(root.get("parallaxoriginx", 0), root.get("parallaxoriginy", 0)),
        render_order=root.get("renderorder", "right-down"),
    )
    check_size(reading, list(_tile_layers(reading, root, map)))
    parts = Parts(reading, isometric=map.orientation is TiledOrientation.ISOMETRIC)
    given = root.get("tilesets", ())
    entries = [it for it in given if require(reading, it, "tileset", "firstgid")]
    parts.complete = len(entries) == len(given) and "tilesets" not in root.wrong
    for entry in sorted(entries, key=lambda it: int(it["firstgid"])):
        parts.add_tileset(entry, entry["firstgid"])
    layers = _Layers(reading, map, parts)
    layers.read(root, TiledLayer("", TiledLayerKind.GROUP), (), None)
    rules = layers.rules
    for tileset in parts.tilesets:
        rules.add_tileset(tileset)
    reading.log.finish()
    properties = dict(root["properties"])
    level = Level(
        FloorDefinition(name, tuple(it.tiles for it in layers.found if it.tiles is not None)),
        RuleBook(rules.tiles, {name: rules.cells} if rules.cells else {}),
        rules.names,
        tuple(layers.spawns),
        str(properties.get("title", "")),
        properties,
        tuple(reading.log.warnings),
    )
    tilesets, sources = tuple(parts.tilesets), tuple(reading.sources)
    return replace(map, level=level, tilesets=tilesets, layers=tuple(layers.found), sources=sources)


def _tile_layers(reading: Reading, group: Record, map: TiledMap) -> Iterator[Record]:
    """Every tile layer, with its place and size filled in."""
    for layer in group.get("layers", ()):
        for key, kind in _CONTENTS.items():
            if key in layer and layer["type"] != kind:
                reading.fault(layer, key, f'"{key}" does not belong in a {layer["type"]}')
                del layer[key]
        if layer["type"] == TiledLayerKind.TILES:
            data = layer.get("data")
            blank = isinstance(data, bytes) and not data.strip()
            if not map.infinite and "chunks" not in layer:
                require(reading, layer, "layer", "data")
            if layer.wrong & {"width", "height", "encoding", "compression"}:
                layer.pop("chunks", None)
                blank = True
            if blank and (map.infinite or layer.wrong):
                layer.pop("data", None)
            for key, value in zip(("x", "y", "width", "height"), (0, 0, *map.size), strict=True):
                layer.setdefault(key, value)
            yield layer
        yield from _tile_layers(reading, layer, map)


class _Layers:
    """Reads the layers from the bottom up, and gathers their spawns and rules."""

    def __init__(self, reading: Reading, map: TiledMap, parts: Parts) -> None:
        self.found: list[TiledLayer] = []
        self.spawns: list[Spawn] = []
        self.rules = Rules(reading)
        self._reading, self._map, self._parts = reading, map, parts
        self._own_tilesets = tuple(parts.tilesets) if parts.complete else None
        self._names: dict[str, int] = {}
        self._below = ""
        self._ids: dict[tuple[str, int], Record] = {}

    def read(
        self, group: Record, outer: TiledLayer, groups: tuple[str, ...], rule: TileRule | None
    ) -> None:
        for record in group.get("layers", ()):
            self._note_id(record, "layer")
            layer = self._layer(record, outer, groups)
            ruled = _both(rule, self.rules.rule(record["properties"]))
            if layer.kind is TiledLayerKind.TILES:
                layer = replace(layer, tiles=(tiles := self._tiles(record, layer.name)))
                if ruled:
                    self.rules.add_layer(record, ruled, tiles)
            objects = tuple(self._object(it, layer, ruled) for it in record.get("objects", ()))
            self.found.append(replace(layer, objects=objects))
            self.read(record, layer, (*groups, layer.name), ruled)

    def _layer(self, record: Record, outer: TiledLayer, groups: tuple[str, ...]) -> TiledLayer:
        if (mode := record.get("mode", "normal")) != "normal":
            self._reading.warn(record, "mode", f"the blend mode {quoted(mode)} is not supported")
        tint = record.get("tintcolor", WHITE)
        x, y = record.get("offsetx", 0.0), record.get("offsety", 0.0)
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
        cells, origin = read_cells(self._reading, record, self._own_tilesets)
        return LayerDefinition(unique, cells, len(self._names) - 1, origin)

    def _object(self, record: Record, layer: TiledLayer, rule: TileRule | None) -> TiledObject:
        self._note_id(record, "object")
        it = self._parts.object(record)
        rule = _both(rule, self.rules.rule(it.properties))
        it = replace(it, cell=cell_of(self._map, it, layer.offset), properties=dict(it.properties))
        if rule:
            self.rules.add_object(record, rule, self._map, it, layer.offset)
        self.spawns.append(Spawn(it.name, it.kind, it.cell, self._below, it.num, it.properties))
        return it

    def _note_id(self, record: Record, what: str) -> None:
        if (id := record.get("id")) and self._ids.setdefault((what, id), record) is not record:
            first = self._ids[what, id].line_of("id")
            self._reading.fault(
                record, "id", f"repeated {what} id {id}; it is first on line {first}"
            )


def _both(below: TileRule | None, above: TileRule | None) -> TileRule | None:
    return below | above if below and above else below or above
