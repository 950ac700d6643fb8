"""What older versions of Tiled wrote, brought into today's form."""

from itertools import count
from typing import Any

from .reading import Record


def modernise_tileset(tileset: Record) -> None:
    """Before Tiled 1.2, JSON had tiles by their ids, and their properties in a table apart."""
    tiles, properties = tileset.get("tiles"), tileset.pop("tileproperties", None)
    types = tileset.pop("tilepropertytypes", None)
    if not isinstance(tiles, Record) and (tiles or not isinstance(properties, Record)):
        return
    by_id = _mappings(tiles)
    for id, own in _mappings(properties).items():
        kinds = _mappings(types).get(id, Record(own.file, own.line))
        by_id.setdefault(id, Record(own.file, own.line))["properties"] = [
            Record(own.file, own.line_of(name), {"name": name, "value": value})
            for name, value in own.items()
        ]
        for item in by_id[id]["properties"]:
            item["type"] = kinds.get(item["name"]) or _type_of(item["value"])
    for id, tile in by_id.items():
        tile["id"] = id
    tileset["tiles"] = list(by_id.values())


def frames_in(properties: Record) -> list[tuple[int, int]]:
    """An animation as it was kept before Tiled had any: in properties, by hundredths."""
    frames = []
    for n in count():
        pair = [str(properties.get(f"animation-{key}{n}")) for key in ("frame", "delay")]
        if not all(word.isdecimal() and len(word) < 9 for word in pair):
            break
        frames.append((int(pair[0]), int(pair[1]) * 10))
    return frames


def _mappings(table: Any) -> dict[str, Record]:
    items = table.items() if isinstance(table, Record) else ()
    return {key: value for key, value in items if isinstance(value, Record)}


def _type_of(value: Any) -> str:
    return {bool: "bool", int: "int", float: "float"}.get(type(value), "string")
