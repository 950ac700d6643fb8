"""# Stage format

A stage is a level seen from the side, written as UTF-8 text with one command a line. `load_stage`
and `find_stage` read it without the engine, and [Stages](stages.md) covers playing it.

```text
# assets/map/stage_01.map
map cavern
world 2105 720
camera 0 0 2105 720
player_spawn 120 560
collision 0 640 2105 80

tileset moss "Mossy Cavern/tiles.png" 32 32  0.2 0.5 0.3 1
tile moss corner 1 3

layer sky BackgroundFar 0.2
  rect 0 0 2105 720  0.1 0.1 0.2 1
endlayer

layer ground LevelVisual 1
  tile_rect moss 0 640 65 2 0        0.2 0.5 0.3
  tile_rect moss 2080 640 1 1 corner 0.2 0.5 0.3
endlayer

battle_zone middle  800 0 64 720  600 0 1280 720
  spawn slime_1 1400 600
endbattle_zone
```

```python
from dataclasses import replace

from tilestep import find_stage, load_stage, write_stage

stage = find_stage("map/stage_01.map")
assert stage.battle_zones[0].spawns[0].id == "slime_1"
assert "missing texture" in stage.warnings[0].cause

wider = replace(stage, width=4000)
assert load_stage("wider.map", text=write_stage(wider)) == wider
```

Lengths are pixels, y points down, and a rectangle starts at its top left corner. The parts of a
colour run from 0 to 1.

## Commands at the top level

Each of the first four is given once, and only `world` is required.

- `map <id>` names the stage. By default it has the file's name.
- `world <width> <height>` is its size.
- `camera <x> <y> <width> <height>` is the camera's bounds. By default they are the world.
- `player_spawn <x> <y>` is where the player starts. Without it that is the world's middle, with a
  warning.
- `collision <x> <y> <width> <height>` is a solid rectangle.
- `tileset <id> <texture> <tile_w> <tile_h> <r> <g> <b> <a>` is an image that is cut into tiles,
  with a fallback colour.
- `tile <tileset> <id> <row> <column>` gives one tile a name, which may not be a number or hold `,`
  or `:`.
- `layer <id> <role> <parallax>` begins a layer, and `endlayer` ends it.
- `battle_zone <id> <x> <y> <w> <h> <camera_x> <camera_y> <camera_w> <camera_h>` begins a battle
  zone, with its trigger and the camera's bounds in the battle. `endbattle_zone` ends it. Within it,
  each `spawn <id> <x> <y>` is an enemy.

## Commands in a layer

The roles of layers, from back to front, are `BackgroundFar`, `BackgroundMid`, `LevelVisual`,
`PropsBack` and `PropsFront`. A layer with parallax 1 moves with the world, and one with 0 stays
with the camera. What a layer holds is drawn in order.

- `rect <x> <y> <width> <height> <r> <g> <b> <a>` is a plain rectangle.
- `rect_sprite` takes the values of `rect` and then `<texture>`, an image that is stretched over the
  rectangle.
- `rect_sprite_src` takes the values of `rect_sprite` and then `<sx> <sy> <sw> <sh>`, the part of
  the image to show.
- `tile_rect <tileset> <x> <y> <columns> <rows> <tile> <r> <g> <b>` repeats one tile, and has an
  opaque fallback colour.

| `<tile>` | Picks, counting from 0 |
|---|---|
| `3` | column 3 of the first row |
| `1,3` | row 1, column 3 |
| `id:17` | tile 17, counted row by row through the image |
| `corner` | the tile that a `tile` command names so |

## Spelling

`#` starts a comment. Quote a name or a path that has a space or a `#`. Within double quotes, `""`
stands for one quote. Paths take either kind of slash.

Line ends, a byte-order mark, tabs and indentation do not matter. Letter case does not matter in
commands and roles, but it does in ids and paths.

Layers and spawns may share ids, and a tileset may be declared after its use. If a tileset, a tile
or a command that is given once is repeated, the last one holds, with a warning. Saves and signals
tell battle zones apart by their ids, so a repeated zone gets a number, as in `middle 2`, with a
warning.

## Textures

A texture is looked for beside the stage, in the folder above it, in the project's root and its
`assets`, and then in the places where `find_stage` looks. It is a PNG, JPEG, WebP, BMP, TGA or SVG
file. Another kind of image counts as missing. A URL, a script, a scene or any other file is a
fault.

## Faults, warnings and limits

`DataError.faults` and `tilestep check` list all faults at once, up to 100:

```text
cave.map:4: unknown command "colision"; did you mean "collision"?
cave.map:7: layer "ground" is not closed; add "endlayer"
cave.map:8: unknown tileset "mos"; did you mean "moss"?
```

An empty layer, a battle zone with no spawn, a top-level command inside a block and a missing
texture do not stop a stage from loading. They are in its `warnings`.

| Limit | Value |
|---|---|
| a stage file, unpacked | 4,000,000 bytes |
| a texture, unpacked, or an archive inside the game's pack | 64,000,000 bytes |
| the cells of all `tile_rect` commands | 16,777,216 |
| any number | finite, and within 1,000,000,000 of 0 |
| sizes | not negative, and at least 1 for the world, cameras and tiles |
| an id or a path | 1,024 characters |
"""

# This module makes a definition from the lines of a file, and notes every fault on the way.

import re
from collections.abc import Collection
from dataclasses import field, replace
from pathlib import PurePosixPath
from typing import Any

from ..._data.faults import FaultLog
from ..._data.words import nearest, quoted, unknown
from ..._dataclass import dataclass
from .._level.limits import MAX_CELLS
from .definition import (
    BattleZone,
    EnemySpawn,
    LevelDefinition,
    StageColor,
    StageLayer,
    StageRect,
    StageSprite,
    StageTile,
    StageTiles,
    StageTileset,
)
from .words import READERS, STAGE_COMMANDS, WordError, is_tile_id, split

_LONGEST_SEARCH = 2_000_000
_TOO_MANY_CELLS = f"the stage has more than {MAX_CELLS:,} cells of tiles"
_TILE_RECT = re.compile(
    r"""\s*tile_rect\s+(?:"[^"]*"|'[^']*'|[^\s#"']++)(?:\s+[-+.\d]++){2}"""
    r"\s+(\d{1,9})(?:\.0*)?\s+(\d{1,9})(?:\.0*)?\s",
    re.ASCII | re.IGNORECASE,
)
_BLOCKS = ("layer", "battle_zone")
_ONCE = ("map", "world", "camera", "player_spawn")
_HOME = dict.fromkeys(("rect", "rect_sprite", "rect_sprite_src", "tile_rect"), "layer") | {
    "spawn": "battle_zone"
}


@dataclass(slots=True)
class _Block:
    command: str
    line: int
    values: list[Any]
    items: list[Any] = field(default_factory=list)
    strays: list[tuple[int, str]] = field(default_factory=list)
    """Top-level commands since the last item. If the end is missing, that is the only fault."""

    def __str__(self) -> str:
        return (
            self.command if self.values[0] is None else f"{self.command} {quoted(self.values[0])}"
        )


class StageReader:
    """One file being read. A wrong value becomes None, so that the rest can still be checked."""

    def __init__(self, log: FaultLog) -> None:
        self.textures: dict[str, int] = {}
        """Each texture, with the line that first names it."""
        self._log = log
        self._line = 1
        self._first: dict[tuple[Any, ...], int] = {}
        self._once: dict[str, list[Any]] = {}
        self._block: _Block | None = None
        self._collisions: list[StageRect] = []
        self._tilesets: dict[str, StageTileset] = {}
        self._tiles: dict[str, dict[str, StageTile]] = {}
        self._uses: list[tuple[int, str, Any]] = []
        self._layers: list[StageLayer] = []
        self._zones: list[BattleZone] = []
        self._zone_counts: dict[str, int] = {}
        self._cells = 0
        self._searched = 0

    def read(self, lines: list[str]) -> LevelDefinition:
        """The stage, whose warnings are in the log; or a `DataError` with all its faults."""
        self._measure(lines)
        for self._line, line in enumerate(lines, 1):
            if not line:
                continue
            try:
                words = split(line)
            except WordError as error:
                self._fault(str(error))
                self._guess(line.split())
                continue
            if not words:
                continue
            if (command := words[0].lower()) in STAGE_COMMANDS:
                self._command(command, self._values(command, words[1:]))
            else:
                self._unknown_command(words)
        self._abandon_block()
        self._check_uses()
        if "world" not in self._once:
            self._fault('the stage has no size; add "world <width> <height>"', 1)
        self._log.finish()
        return self._definition()

    def _measure(self, lines: list[str]) -> None:
        """Refuse too many cells before the slow reading, which counts the rarer spellings too."""
        cells = 0
        for line, match in enumerate(map(_TILE_RECT.match, lines), 1):
            if match and (cells := cells + int(match[1]) * int(match[2])) > MAX_CELLS:
                raise self._log.fatal(line, _TOO_MANY_CELLS)

    def _unknown_command(self, words: list[str]) -> None:
        if words[0].startswith(("//", ";", "--")):
            self._fault(f'unknown command {quoted(words[0])}; a comment begins with "#"')
            return
        for count, glue in ((2, ""), (2, "_"), (3, "_")):
            joined = glue.join(words[:count]).lower().replace("end_", "end")
            if joined in STAGE_COMMANDS:
                words = [" ".join(words[:count]), *words[count:]]
                break
        self._fault(unknown("command", words[0], STAGE_COMMANDS))
        self._guess(words)

    def _fault(self, cause: str, line: int = 0) -> None:
        self._log.fault(line or self._line, cause)

    def _values(self, command: str, words: list[str]) -> list[Any]:
        names = STAGE_COMMANDS[command]
        if len(words) != len(names):
            usage = " ".join([command, *(f"<{name}>" for name in names)])
            spaced = len(words) > len(names) and {"id", "texture"} & set(names)
            hint = ", with quotes around a name that has spaces" if spaced else ""
            count = f"{len(names)} value{'s' * (len(names) != 1)}"
            self._fault(f'{command} takes {count}, not {len(words)}; write "{usage}"{hint}')
            return self._id_only(command, words)
        values = []
        for name, word in zip(names, words, strict=True):
            try:
                values.append(READERS[name](name, word))
            except WordError as error:
                self._fault(str(error))
                values.append(None)
        return values

    def _id_only(self, command: str, words: list[str]) -> list[Any]:
        names = STAGE_COMMANDS[command]
        ids = [
            word for name, word in zip(names[:2], words, strict=False) if name in ("id", "tileset")
        ]
        return [*ids, *[None] * (len(names) - len(ids))]

    def _guess(self, words: list[str]) -> None:
        """Let a faulty line do what it seems meant to, so that good lines are not blamed for it."""
        if command := nearest(words[0].lower(), STAGE_COMMANDS, 0.7):
            if command in _ONCE:
                self._once.setdefault(command, [])
            elif command.startswith("end"):
                self._close()
            elif command in (*_BLOCKS, "tileset", "tile"):
                self._command(command, self._id_only(command, words[1:]))

    def _command(self, command: str, values: list[Any]) -> None:
        block = self._block
        if command in _BLOCKS:
            self._abandon_block()
            if command == "battle_zone":
                values[0] = self._zone_id(values[0])
            self._block = _Block(command, self._line, values)
        elif command.startswith("end"):
            if block is None:
                self._fault(f"{command} has no {command[3:]} to close")
            elif block.command != command[3:]:
                self._fault(f'{command} cannot close {block}; write "end{block.command}"')
            self._close()
        elif home := _HOME.get(command):
            item = self._item(command, values)
            if block and block.command == home:
                self._blame_strays(block)
                block.items.append(item)
            else:
                where = f", not in {block}" if block else ""
                self._fault(f'{command} belongs inside a block from "{home}" to "end{home}"{where}')
        else:
            if block:
                block.strays.append((self._line, command))
            self._top_level(command, values)

    def _top_level(self, command: str, values: list[Any]) -> None:
        if command == "collision":
            self._collisions.append(StageRect(*values))
        elif command == "tileset":
            name, texture, width, height = values[:4]
            if name is not None:
                self._note("tileset id", name)
                color = StageColor(*values[4:])
                self._tilesets[name] = StageTileset(name, texture, width, height, color)
            self.textures.setdefault(texture, self._line)
        elif command == "tile":
            tileset, name = values[:2]
            self._uses.append((self._line, tileset, None))
            if name is not None and not is_tile_id(name):
                self._fault(f'tile id {quoted(name)} must be a name: no number, "," or ":"')
            elif name is not None:
                self._note("tile id", name, tileset)
                self._tiles.setdefault(tileset, {})[name] = StageTile(*values[1:])
        else:
            self._note("command", command)
            self._once[command] = values

    def _item(self, command: str, values: list[Any]) -> StageSprite | StageTiles | EnemySpawn:
        if command == "spawn":
            return EnemySpawn(*values)
        if command == "tile_rect":
            tileset, x, y, columns, rows, tile = values[:6]
            self._uses.append((self._line, tileset, tile))
            self._cells += (columns or 0) * (rows or 0)
            if self._cells > MAX_CELLS:
                raise self._log.fatal(self._line, _TOO_MANY_CELLS)
            return StageTiles(tileset, x, y, columns, rows, tile, StageColor(*values[6:]))
        texture = values[8] if values[8:] else None
        if texture:
            self.textures.setdefault(texture, self._line)
        source = StageRect(*values[9:]) if values[9:] else None
        return StageSprite(StageRect(*values[:4]), StageColor(*values[4:8]), texture, source)

    def _note(self, what: str, name: str, scope: object = None) -> None:
        if (first := self._first.setdefault((what, name, scope), self._line)) != self._line:
            cause = f"repeated {what} {quoted(name)}; it replaces the one on line {first}"
            self._log.warn(self._line, cause)

    def _zone_id(self, name: str | None) -> str | None:
        """Saves and signals tell zones apart by their ids, so a repeated one gets a number."""
        if name is None:
            return None
        unique = name
        while unique in self._zone_counts:
            self._zone_counts[name] += 1
            unique = f"{name} {self._zone_counts[name]}"
        self._zone_counts[unique] = 1
        if unique != name:
            cause = f"repeated battle_zone id {quoted(name)}; this one is called {quoted(unique)}"
            self._log.warn(self._line, cause)
        return unique

    def _blame_strays(self, block: _Block) -> None:
        for line, command in block.strays:
            cause = f'{command} is no part of {block}; move it below "end{block.command}"'
            self._log.warn(line, cause)
        block.strays.clear()

    def _abandon_block(self) -> None:
        if block := self._block:
            self._fault(f'{block} is not closed; add "end{block.command}"', block.line)
            self._block = None

    def _close(self) -> None:
        if (block := self._block) is None:
            return
        self._block = None
        self._blame_strays(block)
        values, items = block.values, tuple(block.items)
        if block.command == "layer":
            self._layers.append(StageLayer(values[0], values[1], values[2], items))
        else:
            trigger, camera = StageRect(*values[1:5]), StageRect(*values[5:])
            self._zones.append(BattleZone(values[0], trigger, camera, items))
        if not items:
            lack = "is empty" if block.command == "layer" else "has no spawn"
            self._log.warn(block.line, f"{block} {lack}")

    def _check_uses(self) -> None:
        for line, tileset, tile in self._uses:
            if tileset is not None and tileset not in self._tilesets:
                self._fault(self._unknown("tileset", tileset, self._tilesets), line)
            elif isinstance(tile, str) and tile not in (known := self._tiles.get(tileset, {})):
                self._fault(self._unknown("tile", tile, known), line)

    def _unknown(self, what: str, name: str, known: Collection[str]) -> str:
        # Each fault searches all known ids, which for many of both would take minutes.
        self._searched += len(name) * sum(map(len, known))
        return unknown(what, name, known if self._searched <= _LONGEST_SEARCH else ())

    def _definition(self) -> LevelDefinition:
        width, height = self._once["world"]
        if "player_spawn" not in self._once:
            self._log.warn(
                1, "there is no player_spawn, so the player starts in the world's middle"
            )
        x, y = self._once.get("player_spawn", (width / 2, height / 2))
        return LevelDefinition(
            id=self._once.get("map", [PurePosixPath(self._log.file).stem])[0],
            width=width,
            height=height,
            camera=StageRect(*self._once.get("camera", (0.0, 0.0, width, height))),
            player_spawn=(x, y),
            collisions=tuple(self._collisions),
            tilesets=tuple(
                replace(tileset, tiles=tuple(self._tiles.get(name, {}).values()))
                for name, tileset in self._tilesets.items()
            ),
            layers=tuple(self._layers),
            battle_zones=tuple(self._zones),
            file=self._log.file,
        )
