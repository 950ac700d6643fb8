"""A route under way: each time that it is asked, it gives one step, waits a beat, or ends."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ..grid import Cell, FaceDirection, get_face_movement
from ..paths import Diagonals, PathGoal, PathOutcome, Route
from ..world._world import SECOND
from ._endings import EndReason
from ._routes import Follow, MoveTo, RouteReport, RouteStep, Wander, WhenBlocked
from ._steps import Dir, step_data
from ._top import Blocked, BlockReason

if TYPE_CHECKING:
    from ._tiles import DynamicTile
    from ._walker import Walker

StepT = TypeVar("StepT", bound=RouteStep)

_RETRY = 100_000
"""The microseconds between two searches of a walker that is stuck."""
_NEAR = 8
"""How far, in cells, a first search looks for the members of crowds."""
_PATIENCE = 24
"""New ways in a row that bring it no nearer, as when two dodge each other for ever."""


class _Beat(Enum):
    IDLE = "idle"
    HELD_UP = "held up"


_Move = FaceDirection | EndReason | _Beat


class Journey(Generic[StepT]):
    """The state of one route step. Its times are microseconds; a turn counts as a second."""

    _COUNTS: tuple[str, ...] = (
        "steps", "detours", "waited", "stuck", "delay", "strikes", "best", "searched",
    )  # fmt: skip

    def __init__(self, step: StepT, walker: Walker) -> None:
        self.step, self.walker, self._step_data = step, walker, step_data(step)
        self.over = self._arrived = self._reaches = False
        self._home = self._expected = self._cell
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
            "home": list(self._home),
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
        self._home, self._expected = _cell_of(data["home"]), _cell_of(data["expected"])
        self._avoid = set(map(_cell_of, data["avoid"]))
        self._reaches, self._arrived = bool(data["reaches"]), bool(data["arrived"])
        self.over = bool(data["over"])
        for name in self._COUNTS:
            setattr(self, f"_{name}", int(data[name]))

    async def advance(self) -> Dir | EndReason | None:
        """The next step; `FINISHED` or why it failed; or None after a beat of waiting."""
        walker, world = self.walker, self.walker.realm.world
        # A route that is complete must not sit out a turn to say so.
        if self._complete():
            return EndReason.FINISHED
        await walker.realm._turns.wait(walker, unless=self._is_lost)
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
        by_turns = walker.realm._turns.binds(walker)
        beat = SECOND if by_turns else -(-SECOND // world.tick_rate)
        self._delay = max(0, self._delay - beat)
        if move is _Beat.HELD_UP:
            self._waited, self._stuck = self._waited + beat, self._stuck + beat
        await walker.rest()
        if by_turns and walker is walker.realm.hero:  # His empty turns take no time.
            await world.sleep(1 / world.tick_rate)
        return None

    @property
    def _cell(self) -> Cell:
        return self.walker.tile.x, self.walker.tile.y

    def _ahead(self, direction: FaceDirection) -> Cell:
        (x, y), (dx, dy) = self._cell, get_face_movement(direction)
        return x + dx, y + dy

    def _complete(self) -> bool:
        return False

    def _is_lost(self) -> bool:
        """Whether it would end at once, so that it need not wait for a turn."""
        return False

    def _on_displaced(self) -> None:
        pass

    def _decide(self) -> _Move:
        raise NotImplementedError

    def _others(self) -> set[Cell]:
        return self.walker.terrain._occupancy.walkers_against(self.walker)

    def _find(self, goal: Cell, others: set[Cell] | None, **options: Any) -> Route:
        """A route round `others` and all crowds; with None, one that ignores everybody."""
        walker, occupancy = self.walker, self.walker.terrain._occupancy
        if others is None or not occupancy.crowds:
            return self._find_round(goal, others or set(), **options)
        # Listing a whole crowd takes long, so members count only as far out as the route goes.
        (x, y), reach = self._cell, _NEAR
        while True:
            route = self._find_round(
                goal, others | occupancy.members_against(walker, reach), **options
            )
            extent = max((max(abs(c[0] - x), abs(c[1] - y)) for c in route.cells), default=0)
            if extent + max(walker.size) <= reach:
                return route
            reach = extent * 3 // 2 + max(walker.size)

    def _find_round(self, goal: Cell, obstacles: set[Cell], **options: Any) -> Route:
        walker = self.walker
        return walker.terrain.path_map.find(
            self._cell,
            goal,
            diagonals=walker.realm.diagonals if self.step.diagonal else Diagonals.NONE,
            size=walker.size,
            obstacles=obstacles | self._avoid,
            **options,
        )

    def _obstruction(self) -> Blocked | None:
        return self.walker.blocked(self._way[0], push=False)

    def _leave_way(self, blocked: Blocked) -> None:
        if blocked.reason is BlockReason.RULE:  # A rule of the game's own, which no map shows.
            self._avoid.add(blocked.cell)
        self._way.clear()
        self._detours += 1

    def _hold_on(self, timeout: float | None) -> _Move:
        late = timeout is not None and self._stuck >= timeout * SECOND
        return EndReason.TIMED_OUT if late else _Beat.HELD_UP


class _Trip(Journey[MoveTo]):
    def _complete(self) -> bool:
        done = self._best >= 0 and not self._way and self._cell == self._expected
        self._arrived = done and self._reaches
        return self._arrived

    def _decide(self) -> _Move:
        step = self.step
        while True:
            if not self._way and (outcome := self._choose_way()) is not None:
                return outcome
            if (blocked := self._obstruction()) is None:
                return self._way.popleft()
            if step.when_blocked is WhenBlocked.GIVE_UP:
                return EndReason.GAVE_UP
            if step.when_blocked is WhenBlocked.WAIT:
                return self._hold_on(step.timeout)
            self._leave_way(blocked)

    def _choose_way(self) -> _Move | None:
        step, self._reaches = self.step, False
        if self._delay:
            return self._hold_on(step.timeout)
        waits = step.when_blocked is WhenBlocked.WAIT
        route = self._search(self._others())
        if waits and not route.reached and (past_others := self._search(None)).reached:
            route = past_others
        if not route.reached and route.outcome is not PathOutcome.PARTIAL:
            self._delay = _RETRY
            return self._hold_on(step.timeout) if waits else EndReason.NO_ROUTE
        self._reaches = route.reached
        if not route.cells:
            self._arrived = route.reached
            return EndReason.FINISHED
        self._strikes += 1
        if not 0 <= self._best <= len(route.cells):
            self._best, self._strikes = len(route.cells), 0
        if self._strikes > _PATIENCE:
            return EndReason.GAVE_UP
        self._way.extend(route.directions)
        return None

    def _search(self, obstacles: set[Cell] | None) -> Route:
        step, rule_at = self.step, self.walker.terrain.rule_at
        while True:
            route = self._find((step.x, step.y), obstacles, arrive=step.arrive)
            if self.walker is not self.walker.realm.hero:
                return route
            # Stairs on the way would take the hero off the floor.
            stairs = {c for c in route.cells if c != (step.x, step.y) and rule_at(*c).stairs}
            if stairs <= self._avoid:
                return route
            self._avoid |= stairs


class _Chase(Journey[Follow]):
    _goal: Cell | None = None

    def snapshot(self) -> dict[str, Any]:
        return super().snapshot() | {"goal": self._goal and list(self._goal)}

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        self._goal = None if data["goal"] is None else _cell_of(data["goal"])

    @property
    def _target(self) -> DynamicTile | None:
        hero = self.walker.realm.hero
        target = self.step.target or (hero.tile if hero else None)
        return None if target is None or target.deleted else target

    def _is_lost(self) -> bool:
        if (target := self._target) is None:
            return True
        is_away = target.layer.map_layer.floor is not self.walker.terrain.floor
        return is_away and self.step.when_blocked is WhenBlocked.GIVE_UP

    def _on_displaced(self) -> None:
        self._strikes += 1

    def _decide(self) -> _Move:
        step, walker, target = self.step, self.walker, self._target
        if target is None:
            return EndReason.TARGET_LOST
        if target.layer.map_layer.floor is not walker.terrain.floor:
            self._goal, self._arrived = None, False
            return self._stay(EndReason.TARGET_LOST)
        leader = target.walker
        goal = leader.destination if leader else (target.x, target.y)
        if goal != self._goal:
            self._strikes = 0
        elif self._strikes > _PATIENCE:  # It slides past its target again and again.
            return EndReason.GAVE_UP if step.until_reached else self._stay(EndReason.GAVE_UP)
        blocked = self._obstruction() if self._way and goal == self._goal else None
        if blocked and blocked.tile is not target and step.when_blocked is WhenBlocked.REROUTE:
            self._leave_way(blocked)
        if goal != self._goal or not (self._way or self._delay):
            if self._searched == walker.realm.world.tick_count and not self._by_turns():
                return _Beat.IDLE
            if not self._aim(goal, leader) and step.when_blocked is WhenBlocked.GIVE_UP:
                return EndReason.NO_ROUTE
        if self._arrived:
            self._stuck = 0
            return EndReason.FINISHED if step.until_reached else _Beat.IDLE
        if not self._way:
            return self._stay(EndReason.NO_ROUTE)
        if (blocked := self._obstruction()) is None:
            self._delay = 0
            return self._way.popleft()
        # The leader holds the cell that it is leaving until its step lands.
        return _Beat.IDLE if blocked.tile is target else self._stay(EndReason.GAVE_UP)

    def _by_turns(self) -> bool:
        return self.walker.realm._turns.binds(self.walker)

    def _stay(self, reason: EndReason) -> _Move:
        gives_up = self.step.when_blocked is WhenBlocked.GIVE_UP
        return reason if gives_up else self._hold_on(self.step.timeout)

    def _aim(self, goal: Cell, leader: Walker | None) -> bool:
        """Choose the way, with two searches at most. False if there is known to be none."""
        step, walker = self.step, self.walker
        self._goal, self._delay = goal, _RETRY
        self._searched = walker.realm.world.tick_count
        others = self._others() - set(leader.cells if leader else ()) - {goal}
        size, budget = leader.size if leader else (1, 1), step.budget // 2
        route = self._find(goal, others, arrive=PathGoal.NEXT_TO, goal_size=size, budget=budget)
        possible = route.reached or route.outcome is PathOutcome.BUDGET_SPENT
        if not possible and step.when_blocked is WhenBlocked.WAIT:
            route = self._find(goal, None, arrive=PathGoal.NEXT_TO, goal_size=size, budget=budget)
        elif not possible:
            route = self._find(goal, others, arrive=PathGoal.NEAREST, budget=budget)
            route = replace(route, outcome=PathOutcome.PARTIAL)
        spare = step.distance - 1 if route.reached else 0
        self._way = deque(route.directions[: max(0, len(route.cells) - spare)])
        self._reaches, self._arrived = route.reached, route.reached and not self._way
        return possible


class _Stroll(Journey[Wander]):
    _COUNTS = (*Journey._COUNTS, "tries")
    _tries = 0

    def snapshot(self) -> dict[str, Any]:
        return super().snapshot() | {"tries": self._tries}

    def _complete(self) -> bool:
        self._arrived = self._tries == self.step.count
        return self._arrived

    def _decide(self) -> _Move:
        if self._delay:
            return _Beat.IDLE
        step, walker = self.step, self.walker
        ways = [
            way
            for way in tuple(FaceDirection)[1 : 9 if step.diagonal else 5]
            if self._in_range(self._ahead(way)) and walker.blocked(way, push=False) is None
        ]
        self._tries += 1
        self._delay = round(step.pause * SECOND)
        if ways:
            return walker.realm.world.random.choice(ways)
        self._delay += _RETRY
        return _Beat.HELD_UP

    def _in_range(self, cell: Cell) -> bool:
        def reach(cell: Cell) -> int:
            return max(abs(cell[0] - self._home[0]), abs(cell[1] - self._home[1]))

        # One that was carried too far may walk on, but no farther out.
        radius = self.step.radius
        return radius is None or reach(cell) <= max(radius, reach(self._cell))


def _cell_of(data: Any) -> Cell:
    x, y = data
    return int(x), int(y)


def begin_journey(step: RouteStep, tile: Any) -> Journey[Any]:
    """Start a route step on a tile."""
    walker: Walker | None = getattr(tile, "walker", None)
    if walker is None:
        raise RuntimeError(f"{tile!r} knows no terrain to find a way on; call realm.add(tile)")
    if isinstance(step, MoveTo):
        return _Trip(step, walker)
    if isinstance(step, Follow):
        if (step.target or (walker.realm.hero and walker.realm.hero.tile)) is tile:
            raise ValueError(f"{tile!r} cannot follow itself")
        return _Chase(step, walker)
    assert isinstance(step, Wander)
    return _Stroll(step, walker)
