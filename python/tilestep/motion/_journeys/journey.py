"""A route under way: each time that it is asked, it gives one step, waits a beat, or ends."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from functools import cache
from random import Random
from typing import Any, Generic, TypeVar, cast

from ...grid import Cell, FaceDirection
from ...paths import Diagonals, Route
from ...paths._internal import core
from ...world._internal import SECOND
from .._movers.endings import EndReason
from .._movers.route_steps import Follow, MoveTo, Wander
from .._movers.steps import Dir, step_data
from .._movers.unfolding import RouteReport, RouteStep
from .._rules.realm import Walker
from .._rules.routes import Others, find_route
from .._rules.top import Blocked, BlockReason
from .ice import IceSearch

StepT = TypeVar("StepT", bound=RouteStep)

RETRY = 100_000
"""The microseconds between two searches of a walker that is stuck."""
_NEAR = 8
"""How far, in cells, a first search looks for the members of crowds."""
PATIENCE = 24
"""New ways in a row that bring it no nearer, as when two dodge each other for ever."""
_COUNTS = ("steps", "detours", "waited", "stuck", "delay", "strikes", "best", "searched")


class Beat(Enum):
    """A wait: with nothing to do, or because the way is closed."""

    IDLE = "idle"
    HELD_UP = "held up"


Move = FaceDirection | EndReason | Beat


class Journey(Generic[StepT]):
    """The state of one route step. Its times are microseconds; a turn counts as a second."""

    # route_steps.c makes the steps that need no search, and reads these by name.
    __slots__ = (
        "__dict__", "_arrived", "_delay", "_expected", "_reaches", "_steps", "_strikes", "_stuck",
        "_way", "home", "over", "step",
    )  # fmt: skip

    def __init__(self, step: StepT, tile: Any) -> None:
        walker: Walker | None = getattr(tile, "walker", None)
        if walker is None:
            raise RuntimeError(f"{tile!r} knows no terrain to find a way on; call realm.add(tile)")
        _teach_c(cast(type, type(self)))
        self._turns = walker.realm.referee.turns
        self.step, self.walker, self._step_data = step, walker, step_data(step)
        self.over = self._arrived = self._reaches = False
        self.home = self._expected = self._cell
        self._way: deque[FaceDirection] = deque()
        self._avoid: set[Cell] = set()
        self._steps = self._detours = self._waited = self._stuck = self._delay = 0
        self._strikes, self._best, self._searched = 0, -1, -1

    @property
    def report(self) -> RouteReport:
        """How it has gone so far."""
        return RouteReport(self._arrived, self._steps, self._detours, self._waited / SECOND)

    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data."""
        return {
            "step": self._step_data,
            "way": [int(direction) for direction in self._way],
            "home": list(self.home),
            "expected": list(self._expected),
            "avoid": [list(cell) for cell in sorted(self._avoid)],
            "reaches": self._reaches,
            "arrived": self._arrived,
            "over": self.over,
            "steps": self._steps,
            "detours": self._detours,
            "waited": self._waited,
            "stuck": self._stuck,
            "delay": self._delay,
            "strikes": self._strikes,
            "best": self._best,
            "searched": self._searched,
        }

    def restore(self, data: Mapping[str, Any]) -> None:
        """Take the state of a `snapshot`. A step that had not landed is planned anew."""
        self._way = deque(map(FaceDirection, data["way"]))
        self.home, self._expected = cell_of(data["home"]), cell_of(data["expected"])
        self._avoid = set(map(cell_of, data["avoid"]))
        self._reaches, self._arrived = bool(data["reaches"]), bool(data["arrived"])
        self.over = bool(data["over"])
        for name in _COUNTS:
            setattr(self, f"_{name}", int(data[name]))

    async def advance(self) -> Dir | EndReason | None:
        """The next step; `FINISHED` or why it failed; or None after a beat of waiting."""
        walker, world = self.walker, self.walker.realm.world
        # A route that is complete must not sit out a turn to say so.
        if self._complete():
            return EndReason.FINISHED
        await self._turns.wait(walker, unless=self._is_lost)
        if (run := walker.mover.controller) is None or run.end_reason is not None:
            return None
        if self._cell != self._expected:  # It slid, or something else moved it.
            self._way.clear()
            self._expected = self._cell
            self._on_displaced()
        move = self._decide()
        if isinstance(move, EndReason):
            return move
        if isinstance(move, FaceDirection):
            self._steps, self._expected = self._steps + 1, self._ahead(move)
            if self._reaches:  # Pacing along a fence does not put off the timeout.
                self._stuck = 0
            return Dir(move)
        by_turns = self._turns.binds(walker)
        beat = SECOND if by_turns else -(-SECOND // world.tick_rate)
        self._delay = max(0, self._delay - beat)
        if move is Beat.HELD_UP:
            self._waited, self._stuck = self._waited + beat, self._stuck + beat
        await walker.rest()
        if by_turns and walker is walker.realm.hero:  # His empty turns take no time.
            await world.sleep(1 / world.tick_rate)
        return None

    @property
    def _cell(self) -> Cell:
        return self.walker.tile.x, self.walker.tile.y

    def _ahead(self, direction: FaceDirection) -> Cell:
        return self.walker.occupancy.map.board.neighbour(self._cell, direction)

    def _complete(self) -> bool:
        return False

    def _is_lost(self) -> bool:
        """Whether it would end at once, so that it need not wait for a turn."""
        return False

    def _on_displaced(self) -> None:
        pass

    def _decide(self) -> Move:
        raise NotImplementedError

    def _goal_storey(self) -> int | None:
        return None

    def _find(self, goal: Cell, others: Others | None, **options: Any) -> Route:
        """A route round `others` and all crowds; with None, one that ignores everybody."""
        walker = self.walker
        if others is None or not walker.occupancy.crowds:
            return self._find_round(goal, others, **options)
        # Listing a whole crowd takes long, so members count only as far out as the route goes.
        (x, y), reach = self._cell, _NEAR
        while True:
            route = self._find_round(goal, replace(others, reach=reach), **options)
            extent = max((max(abs(c[0] - x), abs(c[1] - y)) for c in route.cells), default=0)
            if extent + max(walker.size) <= reach:
                return route
            reach = extent * 3 // 2 + max(walker.size)

    def _find_round(self, goal: Cell, others: Others | None, **options: Any) -> Route:
        route = find_route(
            self.walker,
            (self._cell, self.walker.storey),
            goal,
            self._avoid,
            self._goal_storey(),
            others,
            diagonals=self._diagonals,
            **options,
        )
        return self._foresee(route, goal, others, options)

    @property
    def _diagonals(self) -> Diagonals:
        return self.walker.realm.diagonals if self.step.diagonal else Diagonals.NONE

    def _ice(self, others: Others | None, max_slides: int | None = None) -> IceSearch:
        obstacles = self._avoid if others is None else others.cells() | self._avoid
        return IceSearch(self.walker, obstacles, self._diagonals, max_slides)

    def _foresee(self, route: Route, goal: Cell, others: Others | None, options: Any) -> Route:
        """The route to take, in place of one that was found with no thought of ice."""
        return route

    def _obstruction(self) -> Blocked | None:
        return self.walker.blocked(self._way[0], push=False)

    def _leave_way(self, blocked: Blocked) -> None:
        if blocked.reason is BlockReason.RULE:  # A rule of the game's own, which no map shows.
            self._avoid.add(blocked.cell)
        self._way.clear()
        self._detours += 1

    def _hold_on(self, timeout: float | None) -> Move:
        late = timeout is not None and self._stuck >= timeout * SECOND
        return EndReason.TIMED_OUT if late else Beat.HELD_UP


@cache
def _teach_c(kind: type) -> None:
    """Show it a class of journeys, as native/known.h lists them."""
    core.learn({it.__name__: it for it in (kind, Journey, MoveTo, Follow, Wander, Random)})


def cell_of(data: Any) -> Cell:
    x, y = data
    return int(x), int(y)
