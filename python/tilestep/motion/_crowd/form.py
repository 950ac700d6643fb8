"""Crowds in a save. Members have no names, so those of a crowd that play has touched are one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._data.words import counted, quoted
from ...grid import Cell
from ...world._internal import Form, Joining, Labels, State, Table, applied, difference, in_order
from .._rules.saved_ground import SavedGround
from .arrays import PAUSING, STEPPING, SWEEPS, WALKS
from .packing import Unpacked, repacked, unpack_all

_MEMBERS = ("last_id", "order", "count", "plans", "members", "events")


class CrowdForm(Form):
    """A crowd is known by its floor, layer and name."""

    def outline(self, state: State) -> Any:
        return {
            in_order([row["floor"], row["layer"], row["name"]]).decode(): Table(
                {key: it for key, it in row.items() if key not in _MEMBERS},
                all=[row[key] for key in _MEMBERS],
            )
            for row in state[self.name]
        }

    def rebuild(self, outline: Any) -> State:
        rows = [
            {key: it for key, it in row.items() if key != "all"}
            | dict(zip(_MEMBERS, row["all"], strict=True))
            for row in outline.values()
        ]
        return {self.name: rows}

    def changes(self, base: State, now: State) -> Any:
        return difference(self.outline(base), self.outline(now))

    def join(self, changes: Any, joining: Joining) -> State:
        first = self.outline(joining.base)
        outline = applied(first, changes)
        rows = self.rebuild(outline)[self.name]
        for place, key in enumerate(outline):
            if joining.is_patched and key in first and outline[key]["all"] is first[key]["all"]:
                rows[place] = _edited(rows[place], lambda crowd: _delay(crowd, joining.now))
        return {self.name: rows}

    def relabel(self, state: State, labels: Labels) -> State:
        def renumber(crowd: Unpacked) -> None:
            nums, places = np.unique(crowd.poses["num"], return_inverse=True)
            crowd.poses["num"] = np.array([labels.num(it) for it in nums.tolist()], "u4")[places]

        rows = [row for row in state[self.name] if row["floor"] not in labels.gone_floors]
        return {self.name: [_edited(row, renumber) for row in rows] if labels.nums else rows}

    def align(self, base: State, saved: State) -> tuple[State, State]:
        known = self.outline(saved)
        old = {key: row for key, row in self.outline(base).items() if key in known}
        return self.rebuild(old), self.parts(saved)

    def fit(self, state: State, changes: Any, joining: Joining) -> State:
        if not joining.is_patched:
            return {}
        rows = []
        for row in state[self.name]:
            if row["layer"] in state[f"floor:{row['floor']}"]["added"]:
                ground = SavedGround(state, row["floor"])
                rows.append(_edited(row, lambda it: _clear(it, ground, joining.notes)))  # noqa: B023
            else:
                joining.notes.append(f"the crowd {quoted(row['name'])} is gone with its layer")
        return {self.name: rows}


def _edited(row: dict[str, Any], edit: Callable[[Unpacked], None]) -> dict[str, Any]:
    [crowd] = unpack_all([row])
    edit(crowd)
    return row | repacked(crowd)


def _delay(crowd: Unpacked, time: int) -> None:
    """Members that come from the baseline begin at the saved time."""
    is_timed: NDArray[np.bool_] = np.isin(crowd.poses["state"], (STEPPING, PAUSING))
    crowd.poses["start"][is_timed] += time
    crowd.minds["due"][is_timed] += time


def _clear(crowd: Unpacked, ground: SavedGround, notes: list[str]) -> None:
    """Put those who stand in a wall, or are stepping into one, on the nearest free cell."""
    poses, moved = crowd.poses, 0
    steps = [
        {(x, y), (x + dx, y + dy), *([(x + dx, y), (x, y + dy)] if flags & SWEEPS else [])}
        for (x, y, dx, dy), flags in zip(
            poses[["x", "y", "dx", "dy"]].tolist(), crowd.minds["flags"].tolist(), strict=True
        )
    ]
    held: set[Cell] = set().union(*steps)
    for row, cells in enumerate(steps):
        pose = poses[row]
        here = int(pose["x"]), int(pose["y"])
        if ground.is_open(here) and ground.is_open((here[0] + pose["dx"], here[1] + pose["dy"])):
            continue
        held.difference_update(cells)
        if (cell := ground.nearest(here, lambda it: it not in held and ground.is_open(it))) is None:
            raise ValueError(f"the crowd {quoted(crowd.name)} no longer has room on its floor")
        held.add(cell)
        pose["x"], pose["y"], pose["dx"], pose["dy"] = *cell, 0, 0
        crowd.minds["flags"][row] &= ~np.uint16(SWEEPS | WALKS)
        moved += 1
    if moved:
        notes.append(f"new walls move {counted(moved, 'member')} of {quoted(crowd.name)}")
