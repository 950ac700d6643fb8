"""Brings older saves up to this version of the game. See docs/patching.md.

Add a step, and raise `save_version` on the History node of scenes/dungeon.tscn, whenever a part of
the game's own state changes its meaning. Floors, rules, specs and new fields need none.
"""

from typing import Any

from tilestep import FaceDirection

from .old_figures import migrate_figures

_KING_HAS_LEFT = 8
"""The entry of the released opening from which on he is gone."""


def from_release(snapshot: dict[str, Any]) -> None:
    """From the first release, whose parts wrote their own snapshots."""
    state = snapshot["state"]
    state["shots"] = {"velocities": [[shot, velocity] for shot, *velocity in state["shots"]]}
    away, side, ready_at = state["sword"]
    state["sword"] = {"away": away, "side": FaceDirection(side).name, "ready_at": ready_at}
    migrate_figures(state)
    _migrate_cutscenes(state)


def _migrate_cutscenes(state: dict[str, Any]) -> None:
    """One that was playing begins again, unless the King, whom the opening moves, has left."""
    old = state.pop("cutscenes")
    is_over = old["playing"] == "opening" and old["place"][0] >= _KING_HAS_LEFT
    seen = [name for name in old["seen"] if name != old["playing"] or is_over]
    state["stories"] = {"flags": {f"seen_{name}": True for name in seen}}


MIGRATIONS = {1: from_release}
