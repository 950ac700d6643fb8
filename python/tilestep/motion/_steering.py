"""Walks the hero by a player's commands, with no engine, so that a game replays."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from .._unpromised import internal
from ..grid import Cell, FaceDirection
from ..paths import PathGoal
from ..world import World
from ..world._internal import SECOND, Form, Order, Part, made_from
from ._keys import way_of_keys
from ._movers.controller import MoverController
from ._movers.route_steps import MoveTo
from ._movers.steps import Dir, ObjectMoveStep
from ._rules.footprints import cells_ahead
from ._rules.realm import Realm, Walker

_PURSUITS = 8
"""How many times a click sets out anew after someone who has walked on."""


class Steering(Part, part="steering", order=Order.STEERING, form=Form()):
    """Carries out the commands that steer a realm's hero. A world has one: `Steering.of(realm)`.

    - `hero.press`: Holds a direction down. The hero walks that way until it is released.
    - `hero.release`: Lets a direction go.
    - `hero.walk_to`: Walks the hero to a cell, as a click does.
    - `hero.interact`: Interacts with what the hero faces.
    - `hero.attack`: Attacks, if the hero is a player's actor.
    - `hero.wait`: Lets a turn pass.
    - `hero.lock`: Locks the hero's input. The kit sends it when a node's script takes a lock, so
      that the lock replays too.
    - `hero.unlock`: Ends a lock that `hero.lock` began.
    """

    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        """The realm that it belongs to."""
        self._world = realm.world
        self.planner: Callable[[Walker, Cell], Sequence[ObjectMoveStep] | None] | None = None
        """Gives the steps of a `hero.walk_to`, or None for the usual route."""
        self.click_interacts = False
        """Whether a `hero.walk_to` that ends beside its cell turns to that, and interacts."""
        self.click_bumps = False
        """Whether a `hero.walk_to` on something walks up to it, and runs into it or interacts."""
        self.click_foresees_ice = False
        """Whether the route of a `hero.walk_to` foresees ice."""
        self._on_errand = False
        self._held: list[FaceDirection] = []
        self._tap: FaceDirection | None = None
        self._goal: Cell | None = None
        self._deed: str | None = None
        self._turn_delay = 0.0
        self._locks = self._rest_until = self._deaf_through = 0
        # Locks from outside, such as a pause menu's, are no part of the game's state.
        self._outside_locks = self._restores = 0
        self._busy = self._diagonal = False
        self._run: MoverController | None = None
        self._world.add_state(self.part_name, self)
        self._world.add_hook(on_tick=self._wake)
        handlers: dict[str, Callable[..., None]] = {
            "press": self._press,
            "release": self._release,
            "walk_to": self._walk_to,
            "interact": lambda: self._do("interact"),
            "attack": lambda: self._do("attack"),
            "wait": lambda: self._do("wait"),
            "lock": self._lock_from_outside,
            "unlock": self._unlock_from_outside,
        }
        for name, handler in handlers.items():
            self._world.on_command(f"hero.{name}", handler)

    @classmethod
    def of(cls, realm: Realm) -> Steering:
        """The steering of a realm's world, made on first use."""
        return realm.world.part(Steering) or cls(realm)

    @classmethod
    def make_part(cls, world: World, name: str) -> None:
        Steering(Realm.of(world) or Realm(world))

    @property
    def locked(self) -> bool:
        """Whether any `lock()` is in force."""
        if self._locks or self._outside_locks:
            return True
        world = self._world
        # A lock from outside arrives with the next tick, but a step may end before that. So it
        # says when it was sent, and holds from then on, in play and in replay alike.
        for command in world.command_queue.due_at(world.tick_count + 1):
            if command.name == "hero.lock" and (command.args[0] < world.now or not world.ticking):
                return True
        return False

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Ignore the player inside a `with` block, and forget what was pressed. Locks nest.

        A restore ends the locks that the world's own code took, and leaves those from outside.
        """
        world, inside, restores = self._world, self._world.ticking, self._restores
        if inside:
            self.hold()
        else:
            world.send("hero.lock", world.now)
        try:
            yield
        finally:
            if not inside:
                world.send("hero.unlock")
            elif restores == self._restores:
                # The key that closed a dialogue may be on its way here too.
                self._locks, self._deaf_through = self._locks - 1, world.tick_count + 1

    @internal
    def hold(self) -> None:
        """Ignore the player until `release` or a restore, and forget what was pressed."""
        self._locks += 1
        self._forget_input()

    @internal
    def release(self) -> None:
        """End one `hold`."""
        self._locks -= 1

    @internal
    def start_afresh(self) -> None:
        """Forget what was pressed, and listen from this tick on."""
        self._forget_input()
        self._deaf_through = self._world.tick_count - 1

    @internal
    def is_acting(self) -> bool:
        """Whether an interaction, attack or wait is under way."""
        return self._busy and self._deed is not None

    @internal
    def is_locked_from_outside(self) -> bool:
        """Whether something that no restore can end, such as a menu, has locked it."""
        world = self._world
        coming = () if world.ticking else world.command_queue.due_at(world.tick_count + 1)
        names = [command.name for command in coming]
        return self._outside_locks + names.count("hero.lock") > names.count("hero.unlock")

    @made_from(
        "_tap",
        "_goal",
        "_deed",
        "_turn_delay",
        "_diagonal",
        "_locks",
        "_rest_until",
        "_deaf_through",
        "_busy",
        inside=["_held"],
    )
    def snapshot(self) -> dict[str, Any]:
        """What is pressed and pending, as plain data."""
        return {
            "held": list(self._held),
            "pending": [self._tap, self._goal, self._deed],
            "turn_delay": self._turn_delay,
            "diagonal": self._diagonal,
            "locks": self._locks,
            "rest_until": self._rest_until,
            "deaf_through": self._deaf_through,
            "busy": self._busy,
        }

    def restore(self, data: Mapping[str, Any]) -> None:
        """Take the times of a `snapshot`, and forget what is pressed and pending."""
        self._forget_input()
        self._locks, self._restores, self._busy, self._run = 0, self._restores + 1, False, None
        self._turn_delay, self._diagonal = float(data["turn_delay"]), bool(data["diagonal"])
        self._rest_until, self._deaf_through = int(data["rest_until"]), int(data["deaf_through"])

    def empty_state(self) -> None:
        self.restore({"turn_delay": 0, "diagonal": False, "rest_until": 0, "deaf_through": 0})

    def _lock_from_outside(self, since: int) -> None:
        self._outside_locks += 1
        self._forget_input()

    def _unlock_from_outside(self) -> None:
        self._outside_locks = max(0, self._outside_locks - 1)
        self._deaf_through = self._world.tick_count

    def _forget_input(self) -> None:
        self._held, self._tap, self._goal, self._deed = [], None, None, None
        self._interrupt()

    def _listens(self) -> bool:
        is_locked = self._locks or self._outside_locks
        return not is_locked and self._world.tick_count > self._deaf_through

    def _interrupt(self, *, routes_only: bool = False) -> None:
        run, on_errand, self._on_errand = self._run, self._on_errand, False
        if run is not None and (on_errand or not routes_only):
            run.stop()

    def _press(self, direction: int, turn_delay: float = 0, diagonal: bool = False) -> None:
        way = FaceDirection(direction)
        if way and self._listens():
            self._release(way)
            self._held.append(way)
            self._tap, self._goal, self._rest_until = way, None, 0
            self._turn_delay = 0.0 if self._busy else float(turn_delay)
            self._diagonal = bool(diagonal)
            self._interrupt(routes_only=True)

    def _release(self, direction: int) -> None:
        self._held = [held for held in self._held if held != direction]

    def _walk_to(self, x: int, y: int, diagonal: bool = False) -> None:
        if self._listens():
            self._diagonal = bool(diagonal)
            self._held, self._tap, self._goal, self._rest_until = [], None, (x, y), 0
            self._interrupt(routes_only=True)

    def _do(self, deed: str) -> None:
        if self._listens():
            self._deed = deed
            self._interrupt(routes_only=True)

    def _wake(self, world: object) -> None:
        if not self._busy and (self._held or self._tap or self._goal or self._deed):
            self._busy = True
            self._world.spawn(self._drive())

    async def _drive(self) -> None:
        try:
            while (action := self._next()) is not None:
                await action
        finally:
            self._busy = False

    def _next(self) -> Awaitable[None] | None:
        hero = self.realm.hero
        if hero is None or hero.mover.moving or self.locked:
            # Something else has the hero, for who knows how long: only held keys outlast that.
            self._tap = self._goal = self._deed = None
            return None
        if self._goal is not None:
            goal, self._goal = self._goal, None
            return self._go_to(hero, goal)
        if self._deed is not None and self._tap is None:
            return self._act(hero)
        if self._world.now < self._rest_until or not (self._tap or self._held):
            return None
        key, self._tap = self._tap or self._held[-1], None
        way = way_of_keys(hero, key, self._held, self._diagonal)
        delay, self._turn_delay = self._turn_delay, 0.0
        if delay and way is not hero.tile.face_direction:
            hero.tile.set_face_direction(way)
            self._rest_until = self._world.now + round(delay * SECOND)
            return None
        return self._walk(hero, Dir(way))

    async def _act(self, hero: Walker) -> None:
        moves = self.realm.referee.moves
        try:
            await hero.wait_turn()
            moves.expect(hero)
            if self._deed == "interact":
                await hero.interact()
            elif self._deed == "attack":
                if hero.attack_handler is not None:
                    hero.attack_handler()
            elif self._deed is not None and self.realm.referee.turns.binds(hero):
                moves.announce(hero)
                await self.realm.pass_turn()
        finally:
            moves.forget(hero)
            self._deed = None

    async def _go_to(self, hero: Walker, goal: Cell) -> None:
        if self.click_bumps:
            await self._go_and_bump(hero, goal)
        elif await self._travel(hero, goal) and self.click_interacts:
            board, own = hero.terrain.floor.board, (hero.tile.x, hero.tile.y)
            if board.distance(own, goal) == 1 and not hero.tile.deleted:
                hero.tile.set_face_direction(board.side_towards(own, goal))
                self._deed = "interact"

    async def _travel(self, hero: Walker, goal: Cell, *, is_move: bool = True) -> bool:
        """Take the route of a click. False if something took over, or he has left the floor."""
        steps = self.planner(hero, goal) if self.planner else None
        if steps is None:
            options = {"diagonal": self._diagonal, "foresee_ice": self.click_foresees_ice}
            steps = [MoveTo(*goal, arrive=PathGoal.NEAREST, **options)]  # type: ignore[arg-type]
        terrain, self._on_errand = hero.terrain, True
        await self._walk(hero, *steps, is_move=is_move)
        undisturbed, self._on_errand = self._on_errand, False
        return undisturbed and hero.terrain is terrain and not hero.tile.deleted

    async def _go_and_bump(self, hero: Walker, goal: Cell) -> None:
        terrain, start = hero.terrain, hero.destination
        there, board = filter(hero.collides_with, terrain.walkers_at(*goal)), terrain.floor.board
        other = max(there, key=lambda it: it.storey, default=None)

        def cells() -> Sequence[Cell]:
            is_here = other is not None and other.terrain is terrain and not other.tile.deleted
            return other.cells if other is not None and is_here else [goal]

        for _ in range(_PURSUITS):
            aim = cells()
            # Of someone large, the cell that was clicked may lie out of reach.
            goal = min(aim, key=lambda it: board.distance(it, (hero.tile.x, hero.tile.y)))
            is_box = other.pushable if other else terrain.rule_at(*goal, hero.storey).pushable
            if is_box and hero.destination == start and (side := _side_of(hero, aim)):
                await self._walk(hero, Dir(side))
                return
            if not await self._travel(hero, goal, is_move=hero.destination == start):
                return
            if _side_of(hero, cells()) or cells() == aim:
                break
        if not (side := _side_of(hero, cells())) or self.locked or hero.mover.moving:
            return
        own = hero.destination
        # A box is pushed only from where the player stood: a route may come from any side.
        if hero.blocked(side) and self.realm.referee.hits_trigger(
            hero, own, board.neighbour(own, side)
        ):
            await self._walk(hero, Dir(side))
        else:
            hero.tile.set_face_direction(side)
            self._deed = "interact"

    async def _walk(self, hero: Walker, *steps: ObjectMoveStep, is_move: bool = True) -> None:
        mover, began = hero.mover, self._world.now
        # What a script has planned and not started is no part of the player's run.
        it = mover.stepper
        planned = it.planned, it.loop_from, it.patrols
        if is_move:
            self.realm.referee.moves.expect(hero)
        self._run = mover.clear().push(steps).start()
        it.planned, it.loop_from, it.patrols = planned
        hooks = mover.add_hook(on_step_end=self._heed_lock)
        try:
            if self._run is not None:
                await self._run
        finally:
            self.realm.referee.moves.forget(hero)
            hooks.unload()
            self._run = None
            if self._world.now == began and self._tap is None:
                # A key held against a wall bumps at the pace of walking.
                self._rest_until = began + max(1, round(mover.current_speed * 1000))
            elif self._world.now == began:
                self._rest_until = began + 1

    def _heed_lock(self, *_: object) -> None:
        if self.locked:
            self._interrupt()


def _side_of(hero: Walker, cells: Sequence[Cell]) -> FaceDirection | None:
    """The side on which he touches one of some cells, unless he stands on one."""
    own, board = hero.destination, hero.terrain.floor.board
    for side in board.sides if set(hero.cells).isdisjoint(cells) else ():
        if any(cell in cells for cell in cells_ahead(own, board.neighbour(own, side), hero.size)):
            return side
    return None
