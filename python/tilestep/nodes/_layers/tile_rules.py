"""Tile rules from a TileSet's custom data and from rules files."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from godot import PackedStringArray, TileSet, TileSetAtlasSource, Vector2i

from ..._data.datafile import keyword
from ...motion import RuleBook, TileRule, load_rules
from ...motion._internal import RULE_KEYS, read_rule, stray_floors
from ...world import Fault
from .._views.tile_table import TileTable, in_project, tell_place


def custom_rules(tile_set: TileSet | None, table: TileTable) -> RuleBook:
    """The rules in those custom data layers that are named as a rule's keys."""
    if tile_set is None:
        return RuleBook()
    count = tile_set.get_custom_data_layers_count()
    names = {layer: keyword(tile_set.get_custom_data_layer_name(layer)) for layer in range(count)}
    keys = {layer: name for layer, name in names.items() if name in RULE_KEYS}
    rules = {}
    for num, place in table.numbered_places().items() if keys else ():
        source = tile_set.get_source(place[0]) if tile_set.has_source(place[0]) else None
        at, alternative = Vector2i(*place[1:3]), place[3]
        if not isinstance(source, TileSetAtlasSource) or not source.has_tile(at):
            continue
        data = source.get_tile_data(at, alternative)
        values = {key: plain_value(data.get_custom_data_by_layer_id(i)) for i, key in keys.items()}
        if any(values.values()):
            where = f"{tile_set.resource_path or 'TileSet'}, {tell_place(place)}"
            rules[num] = read_rule(values, where)
    return RuleBook(rules)


def file_rules(path: str, tables: list[TileTable]) -> RuleBook:
    """A file's rules. That of a name holds for every tile of that name, or of that face group."""
    meanings: dict[str, list[int]] = {}
    for table in tables:
        for name, nums in table.nums_by_name().items():
            meanings.setdefault(name, []).extend(nums)
    path = in_project(path)
    # A name is read as a negative number of its own, since it may stand for many tiles.
    book = load_rules(path, names={name: ~place for place, name in enumerate(meanings)})
    numbers = list(meanings.values())
    tiles: dict[int, TileRule] = {}
    for key, rule in book.tiles.items():
        tiles |= dict.fromkeys(numbers[~key] if key < 0 else [key], rule)
    return RuleBook(tiles, book.cells)


def stray_cells(books: Sequence[tuple[RuleBook, list[str]]], floors: Iterable[str]) -> list[Fault]:
    """Warnings for cells, in the files that these books came from, of a floor that is unknown.

    One that stairs lead to is known, since it may be loaded later.
    """
    known, paths = dict.fromkeys(floors), dict[str, None]()
    for book, _ in books:
        tables: list[Mapping[Any, TileRule]] = [book.tiles, *book.cells.values()]
        rules = (rule for table in tables for rule in table.values())
        known |= {rule.stairs.floor: None for rule in rules if rule.stairs}
    for book, files in books:
        if book.cells.keys() - known.keys():
            paths |= dict.fromkeys(files)
    return [fault for path in paths for fault in stray_floors(in_project(path), known)]


def plain_value(value: object) -> object:
    """A custom data value as a rules file would have it."""
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, float):
        return round(value, 6)
    if isinstance(value, Vector2i):
        return [value.x, value.y]
    if isinstance(value, Mapping):
        return {str(key): plain_value(item) for key, item in value.items()}
    if isinstance(value, Iterable | PackedStringArray):
        return [plain_value(item) for item in value]
    return str(value)
