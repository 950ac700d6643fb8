"""Reads the engine's API one class at a time.

Parsing the whole dump would take longer than the rest of start-up. It is therefore split once into
a cache beside it: a line of JSON that is the index, then each entry as compressed JSON.
"""

import json
import os
import zlib
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

DUMP, CACHE = "extension_api.json", "api-1.bin"

Entry = dict[str, Any]


class Index(NamedTuple):
    """The names of the API, by kind."""

    places: dict[str, list[int]]
    classes: dict[str, str]  # each with its parent
    singletons: list[str]
    value_types: list[str]
    enums: list[str]
    constants: dict[str, str]  # each with its enum
    utilities: list[str]


_content = b""


def open_in(folder: str) -> None:
    global _content
    index.cache_clear()
    entry.cache_clear()
    source, cached = os.path.join(folder, DUMP), os.path.join(folder, CACHE)
    if not _is_stale(cached, source):
        with open(cached, "rb") as file:
            _content = file.read()
        return
    with open(source, "rb") as file:
        _content = condense(json.load(file))
    with suppress(OSError):  # a folder that cannot be written only makes start-up slower
        with open(f"{cached}.{os.getpid()}", "wb") as output:
            output.write(_content)
        os.replace(output.name, cached)


def content() -> bytes:
    """The cache, which is all that an exported game has."""
    return _content


def _is_stale(cached: str, source: str) -> bool:
    if not os.path.exists(cached):
        return True
    return os.path.exists(source) and os.path.getmtime(source) > os.path.getmtime(cached)


def condense(api: Entry) -> bytes:
    if api["header"]["precision"] != "single":
        raise RuntimeError("double-precision builds of the engine are not supported")
    entries = {each["name"]: each for each in api["classes"] + api["builtin_classes"]}
    entries["@enums"] = {each["name"]: each for each in api["global_enums"]}
    entries["@utilities"] = {each["name"]: each for each in api["utility_functions"]}
    places, body = {}, bytearray()
    for name, each in entries.items():
        packed = zlib.compress(json.dumps(each, separators=(",", ":")).encode())
        places[name] = [len(body), len(packed)]
        body += packed
    scalars = ("Nil", "bool", "int", "float")
    names = Index(
        places,
        {each["name"]: each.get("inherits", "") for each in api["classes"]},
        [each["name"] for each in api["singletons"]],
        [each["name"] for each in api["builtin_classes"] if each["name"] not in scalars],
        list(entries["@enums"]),
        {value["name"]: each["name"] for each in api["global_enums"] for value in each["values"]},
        list(entries["@utilities"]),
    )
    return json.dumps(names).encode() + b"\n" + body


@cache
def index() -> Index:
    return Index(*json.loads(_content[: _content.index(b"\n")]))


@cache
def entry(name: str) -> Entry:
    """A class or value type as the dump has it; or "@enums" or "@utilities", by name."""
    offset, size = index().places[name]
    start = _content.index(b"\n") + 1 + offset
    found: Entry = json.loads(zlib.decompress(_content[start : start + size]))
    return found


def inherits(name: str, ancestor: str) -> bool:
    while name and name != ancestor:
        name = index().classes.get(name, "")
    return bool(name)
