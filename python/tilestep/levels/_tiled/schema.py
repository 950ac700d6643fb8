"""What each part of a Tiled file may hold."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ..._data.words import nearest, quoted, unknown
from ...world import DataError
from .map import Rgba, TiledLayerKind
from .old_forms import modernise_tileset
from .reading import Reading, Record, beside

MAX_NUMBER = 2**28 - 1
"""Tiled keeps the top four bits of a tile's number for flips."""
FAR = 1_000_000_000

Check = Callable[[Any, str], Any]
"""Gives a value's meaning, or raises `ValueError` with the cause."""


def _wrong(key: str, wanted: str, value: object) -> ValueError:
    found = "a list" if isinstance(value, list | bytes) else quoted(str(value))
    found = "a mapping" if isinstance(value, dict) else found
    return ValueError(f"{quoted(key)} must be {wanted}, not {found}")


def _number(low: float, high: float, *, whole: bool = False) -> Check:
    wanted = f"a {'whole ' * whole}number from {low:,} to {high:,}"

    def check(value: Any, key: str) -> float:
        try:
            number = float(value) if type(value) in (str, int, float) else math.nan
        except ValueError:
            number = math.nan
        if not low <= number <= high or (whole and not number.is_integer()):
            raise _wrong(key, wanted, value)
        return int(number) if whole else number

    return check


def _choice(*words: str) -> Check:
    def check(value: Any, key: str) -> str:
        if (word := _text(value, key).strip().lower()) not in words:
            raise ValueError(unknown(key, value, [word for word in words if word]))
        return word

    return check


def _text(value: Any, key: str) -> str:
    if not isinstance(value, str) or re.search("[\ud800-\udfff]", value):
        raise _wrong(key, "text", value)
    return value


def _flag(value: Any, key: str) -> bool:
    if (word := str(value).strip().lower()) not in ("true", "1", "false", "0"):
        raise _wrong(key, "true or false", value)
    return word in ("true", "1")


def _color(value: Any, key: str) -> Rgba:
    word = _text(value, key).strip()
    word = re.sub(r"\A#?(\w)(\w)(\w)\Z", r"\1\1\2\2\3\3", word)
    if not re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", word):
        raise _wrong(key, "a colour such as #ff8000", value)
    alpha, red, green, blue = bytes.fromhex(word.lstrip("#").rjust(8, "f"))
    return red / 255, green / 255, blue / 255, alpha / 255


def _any(value: Any, key: str) -> Any:
    return value


def _all(check: Check | str, keys: str) -> dict[str, Check | str]:
    return dict.fromkeys(keys.split(), check)


_REAL, _SHARE = _number(-FAR, FAR), _number(0, 1)
_WHOLE, _COUNT = _number(-FAR, FAR, whole=True), _number(0, MAX_NUMBER, whole=True)
_POSITIVE = _number(1, MAX_NUMBER, whole=True)
_COMMON = _all(_text, "name class") | _all(_any, "properties propertytypes")
_IMAGE = _all(_text, "image") | _all(_COUNT, "imagewidth imageheight")
_IMAGE |= _all(_color, "transparentcolor") | _all(_text, "imageformat") | _all(_any, "imagedata")
_ROOT = _all(_any, "type version tiledversion editorsettings")
_CORNERS = [f"{y}{x}" for y in ("top", "", "bottom") for x in ("left", "", "right")]

# A field that is text holds a record of that kind; in brackets, a list of them. `_any` is for
# properties, which are checked apart, and for what only the Tiled editor has a use for.
_FIELDS: dict[str, dict[str, Check | str]] = {
    "map": _COMMON
    | _ROOT
    | _all(_COUNT, "width height")
    | _all(_POSITIVE, "tilewidth tileheight")
    | _all(_REAL, "parallaxoriginx parallaxoriginy")
    | _all(_any, "nextlayerid nextobjectid compressionlevel")
    | _all(_any, "skewx skewy")
    | {
        "hexsidelength": _COUNT,
        "staggeraxis": _choice("x", "y"),
        "staggerindex": _choice("odd", "even"),
        "orientation": _choice("orthogonal", "isometric", "staggered", "hexagonal", "oblique"),
        "renderorder": _choice("right-down", "right-up", "left-down", "left-up"),
        "infinite": _flag,
        "backgroundcolor": _color,
        "tilesets": "[tileset]",
        "layers": "[layer]",
    },
    "layer": _COMMON
    | _IMAGE
    | _all(_COUNT, "id width height")
    | _all(_REAL, "offsetx offsety parallaxx parallaxy")
    | _all(_WHOLE, "x y startx starty")
    | _all(_flag, "visible locked repeatx repeaty")
    | _all(_color, "tintcolor color")
    | {
        "type": _choice(*TiledLayerKind),
        "opacity": _SHARE,
        "mode": _text,
        "draworder": _choice("topdown", "index"),
        "encoding": _choice("", "csv", "base64"),
        "compression": _choice("", "zlib", "gzip", "zstd"),
        "data": _any,
        "chunks": "[chunk]",
        "objects": "[object]",
        "layers": "[layer]",
    },
    "chunk": _all(_WHOLE, "x y") | _all(_POSITIVE, "width height") | {"data": _any},
    "object": _COMMON
    | _all(_text, "type template")
    | _all(_REAL, "x y rotation")
    | _all(_REAL, "width height")
    | _all(_flag, "visible ellipse point capsule")
    | _all("[corner]", "polygon polyline")
    | {"id": _COUNT, "gid": _number(0, 2**32 - 1, whole=True), "text": "text"},
    "corner": _all(_REAL, "x y"),
    "offset": _all(_REAL, "x y"),
    "text": _all(_text, "text fontfamily")
    | _all(_flag, "wrap bold italic underline strikeout kerning")
    | {
        "color": _color,
        "pixelsize": _number(1, 4096),
        "halign": _choice("left", "center", "right", "justify"),
        "valign": _choice("top", "center", "bottom"),
    },
    "tileset": _COMMON
    | _ROOT
    | _IMAGE
    | _all(_COUNT, "tilewidth tileheight tilecount columns margin spacing")
    | _all(_any, "backgroundcolor grid terrains transformations wangsets")
    | {
        "firstgid": _POSITIVE,
        "source": _text,
        "objectalignment": _choice("unspecified", *(name or "center" for name in _CORNERS)),
        "tilerendersize": _choice("tile", "grid"),
        "fillmode": _choice("stretch", "preserve-aspect-fit"),
        "tileoffset": "offset",
        "tiles": "[tile]",
    },
    "tile": _COMMON
    | _IMAGE
    | _all(_COUNT, "id x y width height")
    | _all(_any, "probability terrain")
    | {"type": _text, "objectgroup": "layer", "animation": "[frame]"},
    "frame": _all(_COUNT, "tileid duration"),
    "template": _ROOT | {"tileset": "tileset", "object": "object"},
    "property": _all(_text, "name type propertytype") | _all(_any, "value properties items"),
}
_REQUIRED = {
    "map": "orientation tilewidth tileheight",
    "layer": "type",
    "chunk": "x y width height data",
    "corner": "x y",
    "template": "object",
}
_ZERO_IF_MISSING = {"map": "width height", "tile": "id", "frame": "tileid duration"}
# Tiled refuses a file in which one of these is wrong, or cannot draw it. It passes over the rest.
_VITAL = {
    "map": "width height tilesets layers",
    "layer": "width height encoding compression chunks objects layers",
    "object": "gid polygon polyline",
    "tileset": "firstgid source tilewidth tileheight",
    "tile": "id",
}
_PROPERTY_TYPES: dict[str, Check] = {
    "string": _text,
    "file": _text,
    "bool": _flag,
    "int": _number(-(2**53), 2**53, whole=True),
    "object": _COUNT,
    "float": _number(-1e308, 1e308),
    "color": lambda value, key: _color(value, key) if value else None,
}


def check(reading: Reading, record: Record, kind: str) -> bool:
    """Turn a record's values into their meanings, and drop those that are wrong.

    That is a fault if the file cannot do without the value, and else a warning.
    Returns whether it has all that it needs.
    """
    fields = _FIELDS[kind]
    _make_up_for_age(reading, record, kind)
    whole = require(reading, record, kind, _REQUIRED.get(kind, ""))
    for key, value in list(record.items()):
        field = fields.get(key)
        try:
            if value is None:  # as other tools write what is absent
                del record[key]
            elif field is None:
                if not key.startswith(("xmlns", "xsi:")):
                    reading.warn(record, key, _left_out(kind, key))
                del record[key]
            elif not isinstance(field, str):
                record[key] = field(value, key)
            elif field.startswith("["):
                items = _records(value, key)
                record[key] = [item for item in items if check(reading, item, field[1:-1])]
            elif not isinstance(value, Record):
                raise _wrong(key, "a mapping", value)
            elif not check(reading, value, field):
                del record[key]
        except DataError:
            raise
        except ValueError as error:
            _drop(reading, record, kind, key, str(error))
    if "properties" in fields and kind != "property":
        record["properties"] = _properties(reading, record, record.get("properties", []))
    return whole and require(reading, record, kind, _REQUIRED.get(kind, ""))


def _make_up_for_age(reading: Reading, record: Record, kind: str) -> None:
    if kind == "tileset":
        modernise_tileset(record)
    for key in _ZERO_IF_MISSING.get(kind, "").split():
        if record.get(key) is None:
            reading.warn(record, "", f'a {kind} has no "{key}", so that is 0')


def _drop(reading: Reading, record: Record, kind: str, key: str, cause: str) -> None:
    del record[key]
    if key in f"{_REQUIRED.get(kind, '')} {_VITAL.get(kind, '')}".split():
        reading.fault(record, key, cause)
        record.wrong.add(key)
    else:
        reading.warn(record, key, f"left out of a {kind}: {cause}")


def require(reading: Reading, record: Record, kind: str, keys: str) -> bool:
    """Whether a record has these keys. A key that was dropped as wrong is not reported again."""
    missing = [key for key in keys.split() if key not in record]
    for key in missing:
        if key not in record.wrong:
            strange = [it[:60] for it in record if it not in _FIELDS[kind]][:100]
            near = nearest(key, strange)
            cause = unknown("key", near, [key]) if near else f'a {kind} needs "{key}"'
            reading.fault(record, near or "", cause)
    return not missing


@lru_cache(maxsize=256)
def _left_out(kind: str, key: str) -> str:
    return f"left out of a {kind}: {unknown('key', key, _FIELDS[kind])}"


def _records(value: Any, key: str) -> list[Record]:
    if not isinstance(value, list) or not all(isinstance(item, Record) for item in value):
        raise _wrong(key, "a list of mappings", value)
    return value


def _properties(reading: Reading, owner: Record, given: Any) -> Record:
    found = Record(owner.file, owner.line)
    if isinstance(given, Record):  # before Tiled 1.2
        found.update(_plain(given))
        found.lines = given.lines
        return found
    for item in _members(reading, owner, given):
        if (name := item.get("name")) is None:
            reading.warn(item, "", 'left out: a property needs "name"')
            continue
        if name in found:
            cause = f"repeated property {quoted(name)}; it replaces that on line"
            reading.warn(item, "name", f"{cause} {found.lines[name]}")
        found[name], found.lines[name] = _value(reading, item), item.line_of("value")
    return found


def _members(reading: Reading, owner: Record, given: Any) -> list[Record]:
    try:
        items = _records(given, "properties")
    except ValueError as error:
        reading.warn(owner, "properties", f"left out: {error}")
        return []
    return [item for item in items if check(reading, item, "property")]


def _value(reading: Reading, item: Record) -> Any:
    kind, value = item.get("type", "").strip().lower() or "string", item.get("value", "")
    if kind == "class":
        members = value if isinstance(value, Record) else item.get("properties", [])
        return dict(_properties(reading, item, members))
    if kind == "list":
        items = _members(reading, item, item.get("items", value or []))
        return [_value(reading, it) for it in items]
    try:
        if kind not in _PROPERTY_TYPES:
            raise ValueError(unknown("type", kind, [*_PROPERTY_TYPES, "class", "list"]))
        value = _PROPERTY_TYPES[kind](value, item.get("name", "value"))
    except ValueError as error:
        reading.warn(item, "value", f"a property is kept as it is written: {error}")
        return _plain(value)
    return beside(item.file, value) if kind == "file" and value else value


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return [_plain(item) for item in value] if isinstance(value, list) else value
