"""Checks the floors' markers at the start, so that a typo does not wait for a player."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from tilestep import Spawn

from .items import read_loot

if TYPE_CHECKING:
    from .dungeon import Dungeon

Known = dict[str, tuple[Collection[str], str]]
"""The values that each key may have, and what a message calls them."""


def check_markers(dungeon: Dungeon) -> None:
    """Raise `ValueError` with all the markers that name something unknown."""
    known: Known = {
        "guard": (dungeon.plans, "a plan in data/plans.yaml"),
        "sign": (dungeon.dialogues, "a dialogue in data/dialogues.yaml"),
        "cutscene": (dungeon.cutscenes.scripts, "a cutscene in data/cutscenes.yaml"),
        "face": (("left", "up", "right", "down"), "left, up, right or down"),
    }
    faults = [
        f"{marker.properties['path']}: {fault}"
        for floor in dungeon.scene.floors
        for marker in dungeon.scene.markers(floor)
        for fault in _faults(marker, known, dungeon.settings.item_names)
    ]
    if faults:
        raise ValueError("\n".join(faults))


def _faults(marker: Spawn, known: Known, items: Collection[str]) -> list[str]:
    faults = []
    for key, value in marker.properties.items():
        if key in known and value not in known[key][0]:
            faults.append(f'its {key} "{value}" is not {known[key][1]}')
        elif key == "range" and not isinstance(value, int | float):
            faults.append(f'its range must be a number, not "{value}"')
        elif key in ("chest", "loot"):
            try:
                item, _ = read_loot(str(value))
            except ValueError as error:
                faults.append(str(error))
            else:
                if item not in items:
                    faults.append(f'its {key} "{item}" is not in item_names of data/game.yaml')
    return faults
