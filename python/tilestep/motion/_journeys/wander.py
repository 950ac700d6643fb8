"""A `wander` under way."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...grid import Cell, FaceDirection
from ...world._internal import SECOND
from .._movers.route_steps import Wander
from .journey import RETRY, Beat, Journey, Move


class WanderJourney(Journey[Wander]):
    """Picks among the open ways with the world's random source."""

    __slots__ = ("_tries", "_world")

    def __init__(self, step: Wander, tile: Any) -> None:
        super().__init__(step, tile)
        self._tries, self._world = 0, self.walker.realm.world

    def snapshot(self) -> dict[str, Any]:
        return super().snapshot() | {"tries": self._tries}

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        self._tries = int(data["tries"])

    def tries_left(self) -> int | None:
        """How many more steps it will try; None if it goes on for ever."""
        return None if self.step.count is None else self.step.count - self._tries

    def _complete(self) -> bool:
        self._arrived = self._tries == self.step.count
        return self._arrived

    def _decide(self) -> Move:
        if self._delay:
            return Beat.IDLE
        step, walker = self.step, self.walker
        board = walker.occupancy.map.board
        has_corners = step.diagonal and not board.has_six_sides
        ways = [
            way
            for way in (tuple(FaceDirection)[1:] if has_corners else board.sides)
            if self._in_range(self._ahead(way)) and walker.blocked(way, push=False) is None
        ]
        self._tries += 1
        self._delay = round(step.pause * SECOND)
        if ways:
            return self._world.random.choice(ways)
        self._delay += RETRY
        return Beat.HELD_UP

    def _in_range(self, cell: Cell) -> bool:
        def reach(cell: Cell) -> int:
            return self.walker.occupancy.map.board.distance(cell, self.home, diagonal=True)

        # One that was carried too far may walk on, but no farther out.
        radius = self.step.radius
        return radius is None or reach(cell) <= max(radius, reach(self._cell))
