"""The commands of a stage file, and how a line becomes words and a word a value."""

import math
import re
from collections.abc import Callable
from typing import Any

from ..._data.words import quoted, unknown
from .._level.paths import IMAGE_SUFFIXES, is_address, suffix_of
from .definition import StageLayerRole

MAX_NUMBER = 1_000_000_000
MAX_WORD = 1024

_RECT = "x y width height"
_RGBA = "r g b a"
STAGE_COMMANDS = {
    command: tuple(values.split())
    for command, values in {
        "map": "id",
        "world": "world_width world_height",
        "camera": "x y camera_w camera_h",
        "player_spawn": "x y",
        "collision": _RECT,
        "tileset": f"id texture tile_w tile_h {_RGBA}",
        "tile": "tileset id row column",
        "layer": "id role parallax",
        "rect": f"{_RECT} {_RGBA}",
        "rect_sprite": f"{_RECT} {_RGBA} texture",
        "rect_sprite_src": f"{_RECT} {_RGBA} texture sx sy sw sh",
        "tile_rect": "tileset x y columns rows tile r g b",
        "endlayer": "",
        "battle_zone": "id trigger_x trigger_y trigger_w trigger_h "
        "camera_x camera_y camera_w camera_h",
        "spawn": "id x y",
        "endbattle_zone": "",
    }.items()
}
"""Each command with the names of its values. A name also decides how its value is read."""

_WORD = re.compile(
    r"""(?:"(?P<double>(?:[^"]|"")*+)"|['‘](?P<single>[^'‘’]*+)['’]|“(?P<curly>[^”]*+)”)(?![^\s#])"""  # noqa: RUF001
    r"""|(?P<bare>[^\s#"“][^\s#]*)|(?P<comment>\#)|\S"""
)
_QUOTE = re.compile("[\"'“‘]")  # noqa: RUF001
_NUMBER = re.compile(r"[+-]?(?:(?:\d++\.?\d*+|\.\d+)(?:e[+-]?\d+)?|nan|inf|infinity)", re.A | re.I)
_TILE_ID = re.compile(r"[^\W\d][^,:]*")
_UNREADABLE = re.compile(r"[\x00-\x08\x0a-\x1f\ud800-\udfff]")
_ROLES = {role.value.lower(): role for role in StageLayerRole}
# Images all the same, so naming one is no fault: it is drawn as a missing texture is.
_OTHER_IMAGES = ("", ".gif", ".tif", ".tiff", ".psd", ".dds", ".ktx", ".exr", ".hdr", ".img")


class WordError(ValueError):
    """A word is wrong. The message is the cause."""


def split(line: str) -> list[str]:
    """The words before a line's comment, without their quotes."""
    if not _QUOTE.search(line):
        return line.partition("#")[0].split()
    words = []
    for match in _WORD.finditer(line):
        if match.lastgroup == "comment":
            break
        if match.lastgroup is None:
            raise WordError("a quote is not closed, or no space follows it")
        word = match[match.lastgroup]
        words.append(word.replace('""', '"') if match.lastgroup == "double" else word)
    return words


def _number(name: str, word: str) -> float:
    if not _NUMBER.fullmatch(word):
        hint = "; write 0.5 with a point, and only spaces between values" if "," in word else ""
        raise WordError(f"{name} must be a number, not {quoted(word)}{hint}")
    if -MAX_NUMBER <= (value := float(word)) <= MAX_NUMBER:
        return value
    wanted = f"within {MAX_NUMBER:,} of 0" if math.isfinite(value) else "a finite number"
    raise WordError(f"{name} must be {wanted}, not {quoted(word)}")


def _size(name: str, word: str) -> float:
    if (value := _number(name, word)) < 0:
        raise WordError(f"{name} must not be negative, but is {quoted(word)}")
    return value


def _extent(name: str, word: str) -> float:
    if (value := _size(name, word)) < 1:
        raise WordError(f"{name} must be at least 1, not {quoted(word)}")
    return value


def _count(name: str, word: str) -> int:
    if not (value := _size(name, word)).is_integer():
        raise WordError(f"{name} must be a whole number, not {quoted(word)}")
    return int(value)


def _channel(name: str, word: str) -> float:
    if not 0 <= (value := _number(name, word)) <= 1:
        hint = "; divide by 255" if 2 <= value <= 255 else ""
        raise WordError(f"colour part {name} must be from 0 to 1, not {quoted(word)}{hint}")
    return value


def _text(name: str, word: str) -> str:
    if not word.strip():
        raise WordError(f"{name} is empty")
    if len(word) > MAX_WORD:
        raise WordError(f"{name} is longer than {MAX_WORD:,} characters")
    if _UNREADABLE.search(word):
        raise WordError(f"{name} {quoted(word)} cannot be read; save the file as UTF-8 text")
    return word


def _texture(name: str, word: str) -> str:
    path = _text(name, word).replace("\\", "/")
    if is_address(path):
        raise WordError(f"texture {quoted(word)} must be a local file, not an address")
    if suffix_of(path) not in IMAGE_SUFFIXES + _OTHER_IMAGES:
        raise WordError(f"texture {quoted(word)} is not an image; use {', '.join(IMAGE_SUFFIXES)}")
    return path


def _role(name: str, word: str) -> StageLayerRole:
    if role := _ROLES.get(word.lower().replace("_", "")):
        return role
    raise WordError(unknown("layer role", word, [role.value for role in StageLayerRole]))


def is_tile_id(word: str) -> bool:
    """Whether `tile_rect` would take a word for the id of a `tile`, and not for a position."""
    return bool(_TILE_ID.fullmatch(word)) and not _NUMBER.fullmatch(word)


def _tile(name: str, word: str) -> tuple[int, int] | int | str:
    if is_tile_id(word):
        return _text(name, word)
    if word[:3].lower() == "id:":
        return _count("tile id", word[3:])
    row, comma, column = word.partition(",")
    if comma:
        return _count("tile row", row), _count("tile column", column)
    return 0, _count("tile index", word)


_KINDS: dict[str, Callable[[str, str], Any]] = {
    "id tileset": _text,
    "texture": _texture,
    "role": _role,
    "tile": _tile,
    "r g b a": _channel,
    "row column rows columns": _count,
    "width height sw sh trigger_w trigger_h": _size,
    "world_width world_height camera_w camera_h tile_w tile_h": _extent,
    "x y sx sy parallax trigger_x trigger_y camera_x camera_y": _number,
}
READERS = {name: reader for names, reader in _KINDS.items() for name in names.split()}
"""For each value's name, what reads it from `(name, word)` or raises `WordError`."""
