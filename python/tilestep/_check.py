"""Recognising a data file by its content, and reading it."""

import os
from collections.abc import Mapping

from .actors._actor_file import ACTOR_SECTIONS, read_actors
from .actors._dialogue_file import read_dialogues
from .grid._catalog import SECTIONS, load_tiles, read_catalog
from .motion._plans import read_plans
from .motion._rule_file import RULE_SECTIONS, read_rules
from .world import DataError
from .world._datafile import DataFile, keyword


def check_file(path: str | os.PathLike[str]) -> str:
    """Read a data file of any kind and return a one-line summary, or raise `DataError`."""
    file = DataFile(path)
    entries = file.root.value if isinstance(file.root.value, tuple) else ()
    keys = {keyword(key.value) for key, _ in entries if isinstance(key.value, str)}
    if "plans" in keys and not keys.isdisjoint(SECTIONS):
        line = next(key.line for key, _ in entries if keyword(str(key.value)) == "plans")
        raise file.fatal(line, '"plans" need a file of their own, apart from "tiles" and "faces"')
    if not keys.isdisjoint(RULE_SECTIONS):
        rules = read_rules(file, _names_beside(file.name))
        counts = len(rules.tiles), sum(map(len, rules.cells.values())), len(rules.triggers)
        return ", ".join(map(_count, counts, ("tile rule", "cell rule", "trigger")))
    if not keys.isdisjoint(ACTOR_SECTIONS):
        kinds = [type(spec) for spec in read_actors(file).values()]
        numbers = map(kinds.count, ACTOR_SECTIONS.values())
        return ", ".join(map(_count, numbers, ("monster", "player", "NPC")))
    if "dialogues" in keys:
        return _count(len(read_dialogues(file)), "dialogue")
    if "plans" in keys:
        plans = read_plans(file)
        steps = sum(len(plan.steps) for plan in plans.values())
        return f"{_count(len(plans), 'plan')}, {_count(steps, 'step')}"
    if keys.isdisjoint(SECTIONS):
        file.fields(
            file.root,
            "a data file",
            (*SECTIONS, "plans", "dialogues", *RULE_SECTIONS, *ACTOR_SECTIONS),
        )
        file.finish()
        raise file.fatal(
            file.root.line, 'the file has none of "tiles", "faces", "plans" and "rules"'
        )
    catalog = read_catalog(file, {} if "tiles" in keys else _names_beside(file.name))
    return f"{_count(len(catalog.tiles), 'tile name')}, {_count(len(catalog.faces), 'face group')}"


def _names_beside(path: str) -> Mapping[str, int] | None:
    """The names in the folder's `tiles.yaml`. Without any, names may come from a TileSet."""
    try:
        return load_tiles(os.path.join(os.path.dirname(path), "tiles.yaml")).names or None
    except DataError:
        return None


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
