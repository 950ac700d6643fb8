"""Brings older saves up to this version of the game. See docs/patching.md.

Add a step, and raise `save_version` on the History node of scenes/dungeon.tscn, whenever a part of
the game's own state changes its meaning. Floors, rules, specs and new fields need none.
"""

from typing import Any

from tilestep import FaceDirection

from .old_figures import migrate_figures


def from_release(snapshot: dict[str, Any]) -> None:
    """From the first release, whose parts wrote their own snapshots."""
    state = snapshot["state"]
    state["shots"] = {"velocities": [[shot, velocity] for shot, *velocity in state["shots"]]}
    away, side, ready_at = state["sword"]
    state["sword"] = {"away": away, "side": FaceDirection(side).name, "ready_at": ready_at}
    migrate_figures(state)


MIGRATIONS = {1: from_release}
