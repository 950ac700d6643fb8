"""A dynamic tile under the rules: its size, its groups, and the cells that it holds."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from operator import attrgetter, index
from typing import TYPE_CHECKING, Any

from ..._unpromised import Internal, internal
from ...grid import Cell, FaceDirection, get_face_movement
from ...grid._direction import _BY_OFFSET
from ...world import HookController
from .._movers.steps import DIRS, Dir, ObjectMoveStep, Slide
from .hero import HeroMover
from .occupancy import cells_ahead, corners, footprint
from .pushing import Pushing, carry, lift, plan_push, put_down
from .rule_book import SIDES
from .stairs import change_floor
from .top import Blocked, BlockReason, HeroMoveTopHandler
from .triggers import TriggerEvent, fire, triggers_at
from .verdicts import judge

if TYPE_CHECKING:
    from .._movers.controller import MoverController
    from .._movers.tiles import DynamicTile
    from .realm import Realm
    from .terrain import Terrain

MAX_SIDE = 64

_FINGERPRINT = attrgetter(
    "tile._id", "_size", "_groups", "pushing", "pushable", "waits", "takes_turns", "_lifted",
    "_target", "_last_turn", "_stranded",
)  # fmt: skip


class Walker:
    """A tile that follows a realm's rules. It comes from `Realm.add`, and is `tile.walker`.

    `pushing`, `pushable`, `waits` and `takes_turns` are as in `Realm.add`, and may be changed.
    """

    def __init__(
        self, terrain: Terrain, tile: DynamicTile, size: tuple[int, int], groups: Iterable[str]
    ) -> None:
        self._slide_hooks: HookController | None = None
        self._reset(terrain, size, groups)
        self.realm: Realm = terrain.realm
        """The realm that it belongs to."""
        self.tile = tile
        self.mover = HeroMover.of(tile)
        """The mover of its tile."""
        self.pushing = Pushing.NONE
        self.pushable = self.waits = False
        self.takes_turns = True
        # A static tile on loan: it blocks every group, and turns static again when it can.
        self._lifted = self._stranded = False
        self._last_turn = 0
        # What `interact()` does to it, beside its tile's triggers. An NPC sets it.
        self.interact_handler: Internal[Callable[[Walker], Awaitable[bool]] | None] = None
        # What `hero.attack` does. A player's actor sets it, and announces the move if it strikes.
        self.attack_handler: Internal[Callable[[], bool] | None] = None

    def _reset(self, terrain: Terrain, size: tuple[int, int], groups: Iterable[str]) -> None:
        """Be at rest on a terrain, which does not list it yet."""
        width, height = map(index, size)
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise ValueError(f"a walker has 1 to {MAX_SIDE} cells a side, not {width} by {height}")
        self._size = width, height
        self._groups = frozenset([groups] if isinstance(groups, str) else groups)
        self._terrain = terrain
        self._target: Cell | None = None
        self._swept: tuple[Cell, ...] = ()
        self._landing = self._pushed = self._sliding = False
        self._load: list[Walker] = []
        self._pusher: Walker | None = None
        if self._slide_hooks is not None:  # A run that ends before it begins has no closing hooks.
            self._slide_hooks.unload()
            self._slide_hooks = None

    def __repr__(self) -> str:
        return f"<Walker of {self.tile!r}>"

    @property
    def terrain(self) -> Terrain:
        """The terrain of the floor that it is on."""
        return self._terrain

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height in cells. The tile's cell is the top left."""
        return self._size

    @property
    def groups(self) -> frozenset[str]:
        """Its collision groups."""
        return self._groups

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells that it stands on."""
        return footprint((self.tile._x, self.tile._y), self._size)

    @property
    def destination(self) -> Cell:
        """The target of the step in progress; at rest, its cell."""
        return self._target or (self.tile._x, self.tile._y)

    @property
    def sliding(self) -> bool:
        """Whether the step in progress is a slide."""
        return self._sliding

    @property
    def last_blocked(self) -> Blocked | None:
        """Why its latest step was blocked; None if it was not."""
        return self.mover._hero.blocked

    def collides_with(self, other: Walker) -> bool:
        """Whether the two block each other: they do if they share a group."""
        if self._lifted or other._lifted:
            return other is not self and bool(self._groups and other._groups)
        return other is not self and not self._groups.isdisjoint(other._groups)

    def obstacles(self) -> set[Cell]:
        """The cells that others hold against it, for a path's `obstacles`."""
        return self._terrain._occupancy.against(self)

    def blocked(self, direction: FaceDirection, *, push: bool = True) -> Blocked | None:
        """What would stop a step from its cell now; None if it would walk, or `push` its way."""
        step = Dir(direction)
        dx, dy = get_face_movement(step.move)
        handler = self.mover._handler((self.tile._x + dx, self.tile._y + dy), step.move)
        pushing, self.pushing = self.pushing, self.pushing if push else Pushing.NONE
        try:
            return judge(self.mover, step, handler)[1]
        finally:
            self.pushing = pushing

    async def interact(self) -> bool:
        """Use the interact triggers and the NPC before it, or else under it. False if none."""
        tile, face = self.tile, self.tile.face_direction
        dx, dy = get_face_movement(face)
        ahead = cells_ahead((tile._x, tile._y), (tile._x + dx, tile._y + dy), self._size)
        for cells in () if tile._deleted else (ahead, self.cells):
            others = dict.fromkeys(w for cell in cells for w in self._terrain.walkers_at(*cell))
            found = triggers_at(self, TriggerEvent.INTERACT, cells, face)
            if found or any(other.interact_handler for other in others if other is not self):
                self.realm._moves.announce(self)
            await fire(self, found)
            for other in others:
                if (
                    other is not self
                    and other.interact_handler
                    and await other.interact_handler(self)
                ):
                    return True
            if found:
                return True
        return False

    def change_floor(self, floor: str, x: int, y: int) -> None:
        """Go to a cell of a floor now, or to the nearest free one, and end the run in progress."""
        change_floor(self, self.realm.terrain(floor), (index(x), index(y)))

    async def wait_turn(self) -> None:
        """Wait until it may act, or its run is stopped. In real time it always may."""
        await self.realm._turns.wait(self)

    async def rest(self) -> None:
        """Spend its turn without moving. In real time, wait for the length of one tick."""
        if self.realm._turns.binds(self):
            await self.wait_turn()
            self.realm._turns.spend(self)
        else:
            await self.realm.world.sleep(1 / self.realm.world.tick_rate)

    def snapshot(self) -> dict[str, Any]:
        """Its settings and its reservation as plain data."""
        return {
            "tile": self.tile._id,
            "size": self._size,
            "groups": sorted(self._groups),
            "pushing": self.pushing.value,
            "pushable": bool(self.pushable),
            "waits": bool(self.waits),
            "takes_turns": bool(self.takes_turns),
            "lifted": self._lifted,
            "target": self._target,
            "load": [box.tile._id for box in self._load],
            "last_turn": self._last_turn,
        } | ({"stranded": True} if self._stranded else {})

    @property
    @internal
    def reserved(self) -> Cell | None:
        """The target of its step in progress."""
        return self._target

    @property
    @internal
    def pushed_boxes(self) -> list[Walker]:
        """Those that its step in progress pushes."""
        return self._load

    @internal
    def is_stepping(self) -> bool:
        """Whether it is in mid-step, or has been given a step that has yet to begin."""
        run = self.mover.controller
        return bool(self._target or (run and run._task._queued))

    @internal
    def held_among(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those of some cells that other walkers or crowds hold against it."""
        occupancy = self._terrain._occupancy
        holders, crowds = occupancy._holders, occupancy.crowds
        return [
            cell
            for cell in cells
            if (cell in holders and any(map(self.collides_with, holders[cell])))
            or (crowds and occupancy.is_crowded(cell, self))
        ]

    @internal
    def may_feed(self, own: MoverController | None) -> bool:
        """Whether it is at rest, or on the last step of the run that `feed` gave."""
        run = self.mover._controller
        if run is None:
            return self._pusher is None
        return run is own and self.mover._timing is not None and not (run._queue or run._reason)

    @internal
    def feed(self, direction: FaceDirection, cells_per_second: float) -> MoverController | None:
        """Walk one cell, straight after any step in progress, and return the run that does."""
        mover = self.mover
        mover._speed = 1000 / cells_per_second
        if mover._controller is None or mover._timing is None:
            return mover.step(direction).start()
        mover._controller._queue.append(DIRS[direction])
        return mover._controller

    def _fingerprint(self) -> object:
        return None if self._load else _FINGERPRINT(self)

    def _in_the_way(self, origin: Cell, target: Cell, walks: bool = True) -> list[Walker]:
        at = self._terrain._occupancy.at
        # Only cells that are new to it count, so that two who were put on one cell can part.
        found = [other for cell in cells_ahead(origin, target, self._size) for other in at(cell)]
        sides = corners(origin, target, self._size) if walks else ()
        if held := tuple(cell for cell in sides if any(map(self.collides_with, at(cell)))):
            # Others count as walls at a corner. One who crosses the other way holds both sides.
            way = _BY_OFFSET[target[0] - origin[0], target[1] - origin[1]]
            if not self._terrain._can_step(origin, way, self._size, obstacles=held):
                found += [other for cell in held for other in at(cell)]
        return [other for other in dict.fromkeys(found) if self.collides_with(other)]

    def _meets_crowd(self, origin: Cell, target: Cell, walks: bool = True) -> bool:
        """Whether a crowd's members are in the way, alone or at a corner with other walkers."""
        occupancy = self._terrain._occupancy
        if not occupancy.crowds:
            return False
        if any(occupancy.is_crowded(c, self) for c in cells_ahead(origin, target, self._size)):
            return True
        sides = corners(origin, target, self._size) if walks else ()
        if not (held := [cell for cell in sides if occupancy.is_crowded(cell, self)]):
            return False
        held += [cell for cell in sides if any(map(self.collides_with, occupancy.at(cell)))]
        way = _BY_OFFSET[target[0] - origin[0], target[1] - origin[1]]
        return not self._terrain._can_step(origin, way, self._size, obstacles=tuple(held))

    def _obstruction(self, handler: HeroMoveTopHandler) -> Blocked | None:
        """What stops a walking step by the realm's rules."""
        origin, target = handler.curr_loc, handler.next_loc
        if origin == target:
            return None
        others = self._in_the_way(origin, target)
        open_ground = self._terrain._can_step(origin, handler.direction, self._size)
        is_taken = bool(others) or self._meets_crowd(origin, target)
        if (open_ground and not is_taken) or plan_push(self, handler):
            return None
        if is_taken and (open_ground or handler.direction <= FaceDirection.DOWN):
            return Blocked(BlockReason.OCCUPIED, target, others[0].tile if others else None)
        return Blocked(BlockReason.TERRAIN, target)

    def _collision(self, handler: HeroMoveTopHandler, walks: bool) -> Blocked | None:
        others = self._in_the_way(handler.curr_loc, handler.next_loc, walks)
        if self._meets_crowd(handler.curr_loc, handler.next_loc, walks):
            return Blocked(BlockReason.OCCUPIED, handler.next_loc)
        if not others or (walks and plan_push(self, handler)):
            return None
        return Blocked(BlockReason.OCCUPIED, handler.next_loc, others[0].tile)

    def _slides(self, direction: FaceDirection) -> bool:
        slippery = all(self._terrain.rule_at(*cell).slippery for cell in self.cells)
        return slippery and self.blocked(direction, push=False) is None

    def _take_free_cell(self, handler: HeroMoveTopHandler) -> bool:
        """Begin the commonest step, which needs no other verdict: straight onto an empty cell."""
        terrain, origin, target = self._terrain, handler.curr_loc, handler.next_loc
        if (
            self._size != (1, 1)
            or self._target is not None
            or _BY_OFFSET.get((target[0] - origin[0], target[1] - origin[1])) != handler.direction
            or handler.direction not in SIDES
            or target in terrain._occupancy._holders
            or (terrain._occupancy.crowds and terrain._occupancy.is_crowded(target, self))
            or not terrain._map(True).can_step(origin, handler.direction)
        ):
            return False
        self._target, self._sliding, self._pushed = target, False, False
        terrain._occupancy.extend(self, target)
        return True

    def _arrives_unnoticed(self) -> bool:
        """Whether, by the default rules, no trigger, stairs or slide can follow its step."""
        realm = self.realm
        if realm._for_anyone or self is realm._hero:
            return False
        terrain = self._terrain
        cell = self.tile._x, self.tile._y
        return not (
            (terrain._has_ice or cell in terrain._cells) and terrain.rule_at(*cell).slippery
        )

    def _hold(self) -> None:
        reserved = () if self._target is None else footprint(self._target, self._size)
        self._terrain._occupancy.hold(self, self.cells + reserved + self._swept)

    def _begin_step(self, step: ObjectMoveStep, handler: HeroMoveTopHandler, walking: bool) -> None:
        if handler.curr_loc == handler.next_loc:
            return
        boxes = plan_push(self, handler) if walking else []
        self._target, self._sliding = handler.next_loc, isinstance(step, Slide)
        if walking and not self.realm._cuts_corners:
            self._swept = corners(handler.curr_loc, handler.next_loc, self._size)
        self._hold()
        self._pushed = bool(boxes)
        lift(self, boxes, handler.direction)

    def _show_pushed(self, start: int, duration: int) -> None:
        if self._pusher is not None:
            mover = self.mover
            mover._timing = 0, Slide(mover._move, mover._face), start, duration
            mover._show()

    def _land(self) -> None:
        carry(self)
        self._landing = True

    def _end_step(self) -> bool:
        """Free what the step took, whether it landed or not. Tells whether it was a push."""
        pushed = self._pushed
        self._landing = self._pushed = self._sliding = False
        if self._target is not None:
            self._target, self._swept = None, ()
            if not self.tile._deleted:
                self._hold()
        put_down(self)
        self.realm._turns.step_ended()
        return pushed

    def _before_move(self) -> None:
        """The tile is about to be put somewhere. Unless its step does that, the step is off."""
        if self._target is not None and not self._landing:
            # A box that is taken out of a push must not turn static where it was.
            leader, lifted, self._lifted = self._pusher or self, self._lifted, False
            if leader.mover.controller is not None:
                leader.mover.controller.cancel()
            leader._end_step()
            self._lifted = lifted

    def _after_move(self) -> None:
        # A slide that is still to come belongs to the cell that it has left.
        run = self.mover.controller
        if run is not None and run._queue and isinstance(run._queue[0], Slide):
            run._queue.popleft()
        floor = self.tile._layer._floor
        if floor is not self._terrain.floor:
            self._terrain._occupancy.release(self)
            self._terrain = self.realm.add_floor(floor)
            if self.realm._rest_other_floors:
                self.realm._turns.release_all()
        self._target, self._swept = None, ()
        self._hold()

    def _on_removed(self) -> None:
        self._terrain._occupancy.release(self)
        if self._pusher is not None:
            self._pusher._load.remove(self)
            self._pusher = self.mover._timing = None
        self._end_step()
        self.realm._turns.release(self)
        if self is self.realm._hero:  # Those who follow him would wait for a turn for ever.
            self.realm._turns.release_all()
