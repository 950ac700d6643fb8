"""Brings older saves up to this version of the game. See docs/guides/patching.md.

Add a step, and raise `save_version` on the History node of scenes/dungeon.tscn, whenever a part of
the game's own state changes its meaning. Floors, rules, specs and new fields need none.
"""

from typing import Any

from tilestep import FaceDirection

from .old_figures import migrate_figures, migrate_guards

_KING_HAS_LEFT = 8
"""The entry of the released opening from which on he is gone."""
_CUTSCENES = {"opening": ("Cellar/Opening", (7, 10)), "showdown": ("Throne/Showdown", (9, 11))}
"""The zone that now begins each, and its cell."""
_CAUGHT = {
    "story": "caught", "args": {}, "who": "", "speaker": "", "entries": [], "waiting": "",
    "progress": {}, "owed": {}, "has_camera": False, "uses": False,
}  # fmt: skip


def from_release(snapshot: dict[str, Any]) -> None:
    """From the first release, whose parts wrote their own snapshots."""
    state = snapshot["state"]
    state["shots"] = {"velocities": [[shot, velocity] for shot, *velocity in state["shots"]]}
    away, side, ready_at = state["sword"]
    state["sword"] = {"away": away, "side": FaceDirection(side).name, "ready_at": ready_at}
    for ground in state["realm"]["floors"].values():  # Such a save has its own tile rules.
        ground["tiles"] = [row for row in ground["tiles"] if not _is_a_pieces(row[1])]
    migrate_figures(state)
    _migrate_cutscenes(state)


def _is_a_pieces(rule: dict[str, Any]) -> bool:
    triggers = (name for key, names in rule.items() if key.startswith("on_") for name in names)
    return not {"collect", "open_chest", "read", "unlock"}.isdisjoint(triggers)


def _migrate_cutscenes(state: dict[str, Any]) -> None:
    """One that was playing begins again, unless the King, whom the opening moves, has left."""
    old = state.pop("cutscenes")
    is_over = old["playing"] == "opening" and old["place"][0] >= _KING_HAS_LEFT
    seen = [name for name in old["seen"] if name != old["playing"] or is_over]
    state["stories"] = {"flags": {f"seen_{name}": True for name in seen}}


def to_pieces(snapshot: dict[str, Any]) -> None:
    """From floors with markers. The kit reads doors, chests and the like from their tiles."""
    state = snapshot["state"]
    stories, zones = state["stories"], {}
    for name, (zone, cell) in _CUTSCENES.items():
        if stories["flags"].pop(f"seen_{name}", False):
            zones[zone] = [zone.partition("/")[0], "", *cell]
    state["pieces"] = {"on": zones, "goals": {}}
    for run in stories.setdefault("runs", []):
        run["story"] = _CUTSCENES[run["args"].pop("name")][0]
    if state["guards"]["holding"]:  # The story begins again, and counts this time once more.
        state["progress"]["counters"]["caught"] -= 1
        stories["runs"].append(_CAUGHT | {"here": [stories.get("floor", ""), 0, 0]})
    state["hints"] = state.pop("signs")
    migrate_guards(state)


MIGRATIONS = {1: from_release, 2: to_pieces}
