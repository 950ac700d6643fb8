"""## Checking a file

`tilestep check FILE...` reads any of the kit's YAML files, a level, a Tiled tileset or template, a
scene, a save or a recording. It tells the kind of each file by its suffix or its content.
`check_file` does the same from Python.

In the editor, the Output panel shows the faults of a level or of one of the kit's YAML files when
you save it, and those of the YAML files that a node of the open scene names. A saved YAML file
counts as the kit's if it has one of the kit's sections, and every other key at its top is a typo of
one.
"""

import contextlib
import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Mapping
from typing import Any

from ._data.datafile import DataFile, Node, keyword
from ._data.words import counted, nearest, quoted
from .actors._internal import ACTOR_SECTIONS, read_actors, read_dialogues
from .grid import TILE_MASK
from .grid._internal import SECTIONS, read_catalog
from .history import Saves, load_recording
from .history._internal import SAVE_SUFFIX, kind_of, read_save, summarise_save
from .levels import BakeError, Pieces, load_scene
from .levels._internal import (
    SUFFIXES,
    TILED_PARTS,
    Format,
    format_of,
    head_of,
    painted_names,
    refuse_foreign,
    suffix_of,
    summarise_as,
    summarise_scene,
)
from .motion._internal import RULE_SECTIONS, read_plans, read_rules
from .stories._internal import STORY_SECTIONS, read_stories
from .world import DataError, Fault, World

_ALL_SECTIONS = (*SECTIONS, "plans", "dialogues", *RULE_SECTIONS, *ACTOR_SECTIONS, *STORY_SECTIONS)
_TOP_KEY = re.compile(r"""^["']?(\w[\w -]{0,80})["']?[ \t]{0,80}:(?!\S)""", re.MULTILINE)


def check_file(path: str | os.PathLike[str]) -> str:
    """Read any data or level file and return a one-line summary, or raise `DataError`."""
    return examine(path)[0]


def try_save(path: str, scene: str) -> tuple[str, tuple[Fault, ...]]:
    """Load a save in a scene. The warnings are what that version of the game does to it."""
    summary, saved = summarise_save(path), read_save(path)
    old = saved["game_version"]
    try:
        # What the game's rules print is not the result.
        with contextlib.redirect_stdout(sys.stderr):
            baked = load_scene(scene)
            built = baked.build_puzzle() if baked.only_puzzle() else baked.build()
            migrations = baked.migrations()
            version = max(migrations, default=old - 1) + 1
            saves = Saves(built.world, version=version, migrations=migrations, autosave_slot=None)
            with contextlib.closing(built.world):
                notes = [*saves.try_file(path), *_lost_pieces(saved, built.world)]
    except (BakeError, ImportError, LookupError) as error:
        raise DataError([_blame(error, scene)]) from None
    migrated = f", as version {version}" if version != old else ""
    return f"{summary}; it loads in {scene}{migrated}", tuple(Fault(path, 1, it) for it in notes)


def _lost_pieces(saved: dict[str, Any], world: World) -> list[str]:
    data, pieces = saved["world"]["state"].get("pieces"), world.part(Pieces)
    names = pieces.gone_from(data) if data and pieces is not None else []
    what = "which play has used, is gone; if it was renamed, it starts afresh"
    return [f"the piece {quoted(it)}, {what}" for it in names]


def _blame(error: Exception, scene: str) -> Fault:
    """The game's own line that led to an error, or else the scene."""
    folders = os.path.dirname(__file__), *map(sysconfig.get_path, ("stdlib", "purelib"))
    libraries = "<frozen", *(folder + os.sep for folder in folders)
    own = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(libraries)
    ]
    if not own:
        return Fault(scene, 1, str(error))
    return Fault(own[-1].filename, own[-1].lineno or 1, f"{type(error).__name__}: {error}")


def examine(path: str | os.PathLike[str]) -> tuple[str, tuple[Fault, ...]]:
    """The same, with the file's warnings."""
    suffix, kind = suffix_of(path), kind_of(path)
    if kind == "save" or (kind is None and suffix == SAVE_SUFFIX):
        return summarise_save(path), ()
    if kind is not None or suffix == ".replay":
        return _summarise_recording(path), ()
    if suffix in (".tscn", ".scn"):
        try:
            return summarise_scene(path)
        except BakeError as error:
            raise DataError([Fault(os.fspath(path), 1, str(error))]) from None
    if suffix in (".py", ".gd"):
        cause = "this is a script, and no data file; the editor marks its faults as you type"
        raise DataError([Fault(os.fspath(path), 1, cause)])
    refuse_foreign(path)
    if suffix in TILED_PARTS:
        return summarise_as(Format.TILED, path)
    if (format := level_format(path)) is not None:
        return summarise_as(format, path)
    if suffix == ".txt" and not _TOP_KEY.search(head_of(path)):
        return summarise_as(Format.SOKOBAN, path)
    try:
        return _summarise_yaml(path, {}), ()
    except DataError:
        # Only now, since this reads all the project's scenes.
        painted = _painted_near(os.fspath(path)) if head_of(path) else {}
        if not painted:
            raise
    return _summarise_yaml(path, painted), ()


def level_format(path: str | os.PathLike[str]) -> Format | None:
    """As `format_of`, but None for the kit's YAML, whose comments may look like Sokoban walls."""
    if suffix_of(path) in (".yaml", ".yml"):
        return None
    return None if suffix_of(path) not in SUFFIXES and is_kit_yaml(path) else format_of(path)


def is_kit_yaml(path: str | os.PathLike[str]) -> bool:
    """Whether it has one of the kit's sections, and no other key at its top but typos of them."""
    keys = {keyword(key) for key in _TOP_KEY.findall(head_of(path))}
    near = (nearest(key, _ALL_SECTIONS, 0.8) for key in keys)
    return not keys.isdisjoint(_ALL_SECTIONS) and all(near)


def _summarise_recording(path: str | os.PathLike[str]) -> str:
    recording = load_recording(path)
    start = "" if recording.start is None else f" of {quoted(recording.start)}"
    counts = counted(recording.ticks, "tick"), counted(len(recording.inputs), "input")
    return f"a recording{start}, {', '.join(counts)}"


def _summarise_yaml(path: str | os.PathLike[str], painted: dict[str, int]) -> str:
    file = DataFile(path)
    entries = _entries(file.root)
    keys = {keyword(key.value) for key, _ in entries if isinstance(key.value, str)}
    if "plans" in keys and not keys.isdisjoint(SECTIONS):
        line = next(key.line for key, _ in entries if keyword(str(key.value)) == "plans")
        raise file.fatal(line, '"plans" need a file of their own, apart from "tiles" and "faces"')
    if not keys.isdisjoint(RULE_SECTIONS):
        rules = read_rules(file, _names_beside(file.name, painted))
        counts = len(rules.tiles), sum(map(len, rules.cells.values())), len(rules.triggers)
        return ", ".join(map(counted, counts, ("tile rule", "cell rule", "trigger")))
    if not keys.isdisjoint(ACTOR_SECTIONS):
        kinds = [type(spec) for spec in read_actors(file).values()]
        numbers = map(kinds.count, ACTOR_SECTIONS.values())
        return ", ".join(map(counted, numbers, ("monster", "player", "NPC")))
    if not keys.isdisjoint(STORY_SECTIONS):
        book = read_stories(file)
        stories = counted(len(book.stories), "story").replace("storys", "stories")
        return f"{stories}, {counted(len(book.items), 'item')}"
    if "dialogues" in keys:
        return counted(len(read_dialogues(file)), "dialogue")
    if "plans" in keys:
        plans = read_plans(file)
        steps = sum(len(plan.steps) for plan in plans.values())
        return f"{counted(len(plans), 'plan')}, {counted(steps, 'step')}"
    if keys.isdisjoint(SECTIONS):
        file.fields(file.root, "a data file", _ALL_SECTIONS)
        file.finish()
        raise file.fatal(
            file.root.line, 'the file has none of "tiles", "faces", "plans" and "rules"'
        )
    names = _painted_only(painted, file) if "tiles" in keys else _names_beside(file.name, painted)
    catalog = read_catalog(file, names)
    return (
        f"{counted(len(catalog.tiles), 'tile name')}, {counted(len(catalog.faces), 'face group')}"
    )


def _names_beside(path: str, painted: dict[str, int]) -> Mapping[str, int] | None:
    """The names in the folder's `tiles.yaml`. Without any, names may come from a TileSet."""
    try:
        file = DataFile(os.path.join(os.path.dirname(path), "tiles.yaml"))
    except DataError:
        return None
    try:
        catalog = read_catalog(file, _painted_only(painted, file))
    except DataError:
        # It may itself use names that only a TileSet has.
        found = {} if painted else _painted_near(path)
        return _names_beside(path, found) if found else None
    return {**painted, **catalog.names} if catalog.names else None


def _painted_near(path: str) -> dict[str, int]:
    """The names in the project's TileSets. A check needs no real numbers."""
    return {name: TILE_MASK - n for n, name in enumerate(painted_names(path))}


def _painted_only(painted: dict[str, int], file: DataFile) -> dict[str, int]:
    """Those that a tile file does not list: their stand-in numbers would clash with its own."""
    listed = {
        name.value
        for key, section in _entries(file.root)
        if keyword(str(key.value)) == "tiles"
        for name, _ in _entries(section)
        if isinstance(name.value, str)
    }
    return {name: num for name, num in painted.items() if name not in listed}


def _entries(node: Node) -> tuple[tuple[Node, Node], ...]:
    return node.value if isinstance(node.value, tuple) else ()
