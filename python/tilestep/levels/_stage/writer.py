"""Writing a stage as the text of a stage file."""

import re
from collections.abc import Iterator
from dataclasses import fields

from .definition import LevelDefinition, StageSprite, StageTiles
from .file import load_stage

_BARE = re.compile(r"[\w./:,+-]+")


def write_stage(stage: LevelDefinition) -> str:
    """The text that `load_stage` reads back as an equal stage.

    The comments and layout of the file that the stage came from are not kept. Raises `ValueError`
    for a stage that no file can hold, such as one with a repeated id.
    """
    text = "\n\n".join("\n".join(part) for part in _parts(stage) if part) + "\n"
    again = load_stage("<written stage>", text=text)
    for field in fields(stage):
        if field.compare and getattr(again, field.name) != getattr(stage, field.name):
            raise ValueError(
                f"a stage file cannot hold this stage's {field.name}: use tuples, forward "
                "slashes, opaque tile colours, and a source only with a texture"
            )
    return text


def _parts(stage: LevelDefinition) -> Iterator[list[str]]:
    yield [
        _line("map", stage.id),
        _line("world", stage.width, stage.height),
        _line("camera", *stage.camera),
        _line("player_spawn", *stage.player_spawn),
    ]
    yield [_line("collision", *rect) for rect in stage.collisions]
    for tileset in stage.tilesets:
        size = tileset.tile_width, tileset.tile_height
        yield [
            _line("tileset", tileset.id, tileset.texture, *size, *tileset.color),
            *(_line("tile", tileset.id, tile.id, tile.row, tile.column) for tile in tileset.tiles),
        ]
    for layer in stage.layers:
        yield [
            _line("layer", layer.id, layer.role.value, layer.parallax),
            *(f"  {_item(item)}" for item in layer.items),
            "endlayer",
        ]
    for zone in stage.battle_zones:
        yield [
            _line("battle_zone", zone.id, *zone.trigger, *zone.camera),
            *(f"  {_line('spawn', spawn.id, spawn.x, spawn.y)}" for spawn in zone.spawns),
            "endbattle_zone",
        ]


def _item(item: StageSprite | StageTiles) -> str:
    if isinstance(item, StageTiles):
        area = item.x, item.y, item.columns, item.rows
        return _line("tile_rect", item.tileset, *area, _tile(item.tile), *item.color[:3])
    if item.texture is None:
        return _line("rect", *item.rect, *item.color)
    if item.source is None:
        return _line("rect_sprite", *item.rect, *item.color, item.texture)
    return _line("rect_sprite_src", *item.rect, *item.color, item.texture, *item.source)


def _tile(tile: tuple[int, int] | int | str) -> str:
    if isinstance(tile, str):
        return tile
    if isinstance(tile, int):
        return f"id:{tile}"
    row, column = tile
    # A tile of the first row keeps the plain index, which every reader of the format knows.
    return f"{row},{column}" if row else f"{column}"


def _line(*values: str | float) -> str:
    return " ".join(map(_word, values))


def _word(value: str | float) -> str:
    if isinstance(value, str):
        return value if _BARE.fullmatch(value) else '"' + value.replace('"', '""') + '"'
    return repr(float(value)).removesuffix(".0")
