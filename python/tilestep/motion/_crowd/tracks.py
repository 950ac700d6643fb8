"""Where members have been within the latest tick, for whatever is swept against them."""

from __future__ import annotations

from math import floor

import numpy as np

from .arrays import STEPPING, WALKS
from .members import Members

# A member reaches a cell beyond those that it holds, and may have left another in this tick.
_MARGIN = 2


class Ways:
    """One crowd during one tick."""

    def __init__(self, members: Members) -> None:
        self._members = members
        leaps = (members.poses["state"] == STEPPING) & (members.minds["flags"] & WALKS == 0)
        self._leapers: list[int] = members.ids[leaps].tolist()

    def near(self, left: float, top: float, right: float, bottom: float) -> list[int]:
        """The rows of those who may have touched a box, oldest first. A jump may pass anywhere."""
        members = self._members
        ground = members.ground
        x, y = 1 - ground.left, 1 - ground.top
        height, width = ground.height + 2, ground.width + 2
        lines = range(
            max(0, floor(top) + y - _MARGIN), min(height, floor(bottom) + y + _MARGIN + 1)
        )
        first = min(width, max(0, floor(left) + x - _MARGIN))
        count = max(0, min(width, floor(right) + x + _MARGIN + 1) - first)
        places = (it for line in lines for it in ground.held_along(line * width + first, count))
        rows = set(map(members.row_on, places))
        if self._leapers:
            rows.update(members.find(np.array(self._leapers)).tolist())
        return sorted(rows - {-1})

    def path(self, row: int, start: int, end: int) -> list[tuple[int, float, float]]:
        """The times at which a member's centre changes course, with its x and y then."""
        mind, pose = self._members.minds[row], self._members.poses[row]
        x, y, began = int(pose["x"]) + 0.5, int(pose["y"]) + 0.5, int(pose["start"])
        lands, came = began + int(pose["duration"]), (int(mind["came_x"]), int(mind["came_y"]))
        if pose["state"] == STEPPING:
            # The step before it landed as this one began, or else `came` is nothing.
            before = began - int(mind["speed"]) * max(map(abs, came))
            steps = [(before, began, *came), (began, lands, int(pose["dx"]), int(pose["dy"]))]
        else:
            steps = [(began, lands, *came)]
        x, y = x - came[0], y - came[1]
        turns = {time for step in steps for time in step[:2] if start < time < end}
        path = []
        for time in sorted({start, end, *turns}):
            at_x, at_y = x, y
            for first, last, dx, dy in steps:
                share = min(1.0, max(0.0, (time - first) / (last - first))) if last > first else 1.0
                at_x, at_y = at_x + dx * share, at_y + dy * share
            path.append((time, at_x, at_y))
        return path
