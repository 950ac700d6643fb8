"""The crowd: many walkers of one cell each on one layer, given orders in bulk."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._data.words import quoted
from ..._unpromised import Internal, internal
from ...grid import GridFloor, MapLayer
from ...paths import DistanceField
from ...world import Hookable, World
from ...world._internal import Order, Part
from .._movers.plans import Plan
from .._movers.route_steps import Wander
from .._movers.steps import ObjectMoveStep
from .._movers.tiles import DynamicTile
from .._rules.realm import Realm, Terrain
from .._rules.turns import Timing
from .arrays import (
    CHANGES,
    GONE,
    IDLE,
    facings,
    microseconds,
    milliseconds,
    one_each,
)
from .clock import CrowdClock
from .form import CrowdForm
from .members import Members
from .packing import Unpacked, check_times, load, pack, unpack_all
from .placing import add, free_cells, pick, within
from .programs import compile_field, compile_plan
from .promotion import check_fit, demote, promote

Ids = NDArray[np.int32]


class Crowd(Hookable, hooks=("on_arrive", "on_blocked", "on_trigger")):
    """Many walkers on one layer, which share their `groups`, `waits` and `takes_turns`.

    A member is known by an id that is never used again. Wherever `ids` are asked for, one will do,
    and None means all. Arrays that it returns are copies, in the order of its `ids`.
    Once a tick it calls the hooks `on_trigger(crowd, events, name)`,
    `on_blocked(crowd, events, reason)` and `on_arrive(crowd, events)` with `CrowdEvents`.
    """

    def __init__(
        self,
        realm: Realm,
        layer: MapLayer[DynamicTile],
        *,
        name: str = "crowd",
        groups: Iterable[str] = ("default",),
        waits: bool = False,
        takes_turns: bool = True,
    ) -> None:
        if not isinstance(layer, MapLayer):
            raise TypeError(f"a crowd lives on a layer, such as floor['people'], not {layer!r}")
        layer.floor.board.refuse_unless_plain("a crowd", layer.floor.name)
        super().__init__()
        self.realm = realm
        """The realm that it belongs to."""
        self._name = str(name)
        self._closed = True
        key = _key_of(layer.floor.name, layer.name, self._name)
        kinds = frozenset([groups] if isinstance(groups, str) else groups)
        self._members = Members(key, realm.add_floor(layer.floor), layer, kinds)
        # All its state, for its clock and for views and sweeps.
        self.member_arrays: Internal[Members] = self._members
        self._members.waits, self._members.takes_turns = bool(waits), bool(takes_turns)
        if self._members.is_astray():
            raise ValueError(f"the layer {quoted(layer.name)} has been removed from its floor")
        self.join_world(layer)

    @staticmethod
    def all_of(world: World) -> tuple[Crowd, ...]:
        """A world's crowds, those that a load has made too."""
        return tuple(crowd for crowd in _listed(world) if not crowd.closed)

    def __repr__(self) -> str:
        return (
            f"<Crowd {quoted(self._name)} of {len(self):,} on {quoted(self._members.layer.name)}>"
        )

    def __len__(self) -> int:
        return len(self._members.poses) - self._members.gone

    def __bool__(self) -> bool:
        return True

    def __contains__(self, id: int) -> bool:
        return bool(self._members.find(index(id))[0] >= 0)

    @property
    def name(self) -> str:
        """What tells it from the other crowds of its layer."""
        return self._name

    @property
    def layer(self) -> MapLayer[DynamicTile]:
        """The layer that it is on, whose face bindings it uses."""
        return self._members.layer

    @property
    def terrain(self) -> Terrain:
        """The terrain of its floor."""
        return self._members.terrain

    @property
    def groups(self) -> frozenset[str]:
        """Its collision groups. Its own members always block each other."""
        return self._members.groups

    @property
    def closed(self) -> bool:
        """Whether it has left the world: by `close`, or with its layer or floor."""
        return self._closed or self._members.is_astray()

    @property
    def ids(self) -> Ids:
        """Its members, oldest first."""
        return self._column(self._members.ids)

    @property
    def cells(self) -> NDArray[np.int32]:
        """A row of x and y for each member. One that steps is on its old cell until it lands."""
        return np.stack([self._column(self._members.poses[name]) for name in "xy"], axis=1)

    @property
    def destinations(self) -> NDArray[np.int32]:
        """The targets of the steps in progress; for those at rest, their cells."""
        steps = [self._column(self._members.poses[name]) for name in ("dx", "dy")]
        return np.asarray(self.cells + np.stack(steps, axis=1), np.int32)

    @property
    def nums(self) -> NDArray[np.uint32]:
        """Each member's tile number, which follows its facing."""
        return self._column(self._members.poses["num"])

    @property
    def faces(self) -> NDArray[np.uint8]:
        """Each member's facing, as values of `FaceDirection`."""
        return self._column(self._members.poses["face"])

    @property
    def speeds(self) -> NDArray[np.float64]:
        """Each member's milliseconds a cell."""
        return self._column(self._members.minds["speed"]).astype(np.float64) / 1000

    @property
    def moving(self) -> NDArray[np.bool_]:
        """For each member, whether it has a step in progress or orders still to carry out."""
        return np.asarray(self._column(self._members.poses["state"]) != IDLE, np.bool_)

    def at(self, x: int, y: int) -> int | None:
        """The member that stands on a cell or has reserved it, if any."""
        members = self._members
        place = members.ground.held_place(index(x), index(y))
        return None if place is None else int(members.ids[members.row_on(place)])

    def cell_of(self, id: int) -> tuple[int, int]:
        """The cell of one member."""
        pose = self._members.poses[self._members.rows(index(id))[0]]
        return int(pose["x"]), int(pose["y"])

    def free_cells(self) -> NDArray[np.int64]:
        """A row of x and y for each cell on which a member could be added."""
        return free_cells(self._members)

    def add(
        self,
        num: ArrayLike,
        cells: ArrayLike,
        *,
        speed: ArrayLike = 100,
        face: ArrayLike | None = None,
    ) -> Ids:
        """Put a member on each of `cells`, pairs of x and y, and return their ids.

        The other values are one for all or one for each. If a cell is not free, none is added.
        """
        return add(self._open_members(), num, cells, speed, face)

    def scatter(
        self,
        num: ArrayLike,
        count: int,
        *,
        speed: ArrayLike = 100,
        area: tuple[int, int, int, int] | None = None,
    ) -> Ids:
        """Add `count` members on random free cells, of the floor or of (x, y, width, height)."""
        free = within(self.free_cells(), area)
        if not 0 <= index(count) <= len(free):
            raise ValueError(f"there is room for 0 to {len(free):,} more members, not {count:,}")
        return self.add(num, pick(self._members, free, count), speed=speed)

    def remove(self, ids: ArrayLike | None) -> None:
        """Take members out, and free their cells at once."""
        members = self._members
        members.drop(members.rows(ids))

    def set_speed(self, speed: ArrayLike, ids: ArrayLike | None = None) -> None:
        """Set the milliseconds a cell, one for all or one for each, from the next step on.

        Prefer `Crowd.cells_per_second`, in which more is faster.
        """
        members = self._open_members()
        rows = members.rows(ids)
        speeds = one_each(microseconds(speed), len(rows), "speed")
        members.minds_to_change(rows)["speed"][rows] = speeds
        members.counts[CHANGES] += 1

    def cells_per_second(self, speed: ArrayLike, ids: ArrayLike | None = None) -> None:
        """Set the cells a second, one for all or one for each, from the next step on."""
        self.set_speed(milliseconds(speed), ids)

    def set_face(self, face: ArrayLike, ids: ArrayLike | None = None) -> None:
        """Turn members now, all one way or each its own."""
        rows = self._open_members().rows(ids)
        self._members.turn(rows, facings(face, len(rows)))

    def plan(self, steps: Iterable[ObjectMoveStep], ids: ArrayLike | None = None) -> None:
        """Give members these steps, or a `Plan`, in place of their orders.

        They begin after this returns, and after any step in progress, in the order of `ids`.
        """
        plan, endless = compile_plan(steps, loop=isinstance(steps, Plan) and steps.loop)
        self._open_members().assign(self._members.rows(ids), plan, endless=endless)

    def wander(
        self,
        ids: ArrayLike | None = None,
        *,
        radius: int | None = None,
        pause: float = 0.0,
        diagonal: bool = False,
    ) -> None:
        """Have members try a random step, pause, and so on for ever. A failed try takes as long.

        Each begins at a random moment within one such round, so that they are out of step.
        """
        members = self._open_members()
        rows = members.rows(ids)
        plan, _ = compile_plan([Wander(radius, pause=pause, diagonal=diagonal)], loop=False)
        rounds = members.minds["speed"][rows].astype(np.int64) + round(pause * 1_000_000)
        delays = rounds * (members.roll(len(rows)) >> 8) >> 24
        by_turns = members.takes_turns and self.realm.timing is Timing.TURNS
        members.assign(rows, plan, endless=True, delays=0 if by_turns else delays)

    def follow(self, field: DistanceField, ids: ArrayLike | None = None) -> None:
        """Have members walk down a field to its goals, sidestepping or waiting for each other."""
        if not isinstance(field, DistanceField):
            raise TypeError(f"expected a field from path_map.distance_field, not {field!r}")
        plan = compile_field(field)
        self._open_members().assign(self._members.rows(ids), plan, endless=True)

    def stop(self, ids: ArrayLike | None = None) -> None:
        """Drop members' orders. A step or slide in progress is finished."""
        self._members.assign(self._members.rows(ids), None)

    def promote(self, id: int) -> DynamicTile:
        """Make a member a tile and a walker, with its facing, speed, step in progress and plan."""
        return promote(self._open_members(), index(id))

    def demote(self, tile: DynamicTile) -> int:
        """Delete a tile of this floor, and return the member that goes on in its place."""
        check_fit(self._open_members(), tile, self)
        return demote(self._members, tile, self.add)

    def close(self) -> None:
        """Remove all members, and leave the world."""
        if not self._closed:
            self.remove(None)
            self.leave_world()

    @internal
    def join_world(self, layer: MapLayer[DynamicTile]) -> None:
        """Join the world, on a layer. A restore may have made that anew."""
        world, members = self.realm.world, self._members
        members.layer, members.terrain = layer, self.realm.add_floor(layer.floor)
        clock = world.part(CrowdClock) or CrowdClock(self.realm)
        if any(it.member_arrays.key == members.key and not it.closed for it in clock.crowds):
            raise ValueError(f"this layer has a crowd {quoted(self._name)}; give another name")
        if world.part(SavedCrowds) is None:
            SavedCrowds(world)
        world.state_parts.things[members.key] = self
        clock.add(self)
        members.terrain.occupancy.add_crowd(members)
        members.see_edit(None)
        self._closed = False

    @internal
    def leave_world(self) -> None:
        """Leave the world, with its members as they are."""
        self.terrain.occupancy.remove_crowd(self._members)
        if clock := self.realm.world.part(CrowdClock):
            clock.remove(self)
        self._closed = True

    def _open_members(self) -> Members:
        if self.closed:
            raise RuntimeError(f"{self!r} is closed")
        return self._members

    def _column(self, values: NDArray[Any]) -> NDArray[Any]:
        members = self._members
        return values[members.poses["state"] != GONE] if members.gone else values.copy()


class SavedCrowds(Part, part="crowds", order=Order.CROWDS, shares=True, form=CrowdForm()):
    """A world's crowds in its snapshot. No coroutine holds any of their state.

    They come last of the kit's parts, since putting the others back may wake members that wait.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        world.add_state(self.part_name, self)

    @classmethod
    def check_new_state(cls, data: Any) -> None:
        unpack_all(data)

    def snapshot(self) -> list[dict[str, Any]]:
        return [
            {"floor": it.layer.floor.name, "layer": it.layer.name, "name": it.name}
            | pack(it.member_arrays)
            for it in Crowd.all_of(self._world)
        ]

    def restore(self, data: list[dict[str, Any]]) -> None:
        crowds, former = unpack_all(data), _listed(self._world)
        for crowd in former:
            crowd.leave_world()
        for saved in crowds:
            self._bring_back(saved)
        for crowd in former:
            if crowd not in _listed(self._world):
                old = crowd.member_arrays
                old.load(old.poses[:0], old.minds[:0], [], last_id=0, order=0)

    def capture_state(self) -> Any:
        return self.snapshot()

    def empty_state(self) -> None:
        self.restore([])

    def living_things(self) -> dict[Any, Any]:
        return {crowd.member_arrays.key: crowd for crowd in Crowd.all_of(self._world)}

    def _bring_back(self, saved: Unpacked) -> None:
        world = self._world
        realm, floor = Realm.of(world), world.get_state(f"floor:{saved.floor}")
        layer = floor.get_layer(saved.layer) if isinstance(floor, GridFloor) else None
        if realm is None or layer is None:
            where = f"layer {quoted(saved.layer)} of floor {quoted(saved.floor)}"
            raise ValueError(
                f"the crowd {quoted(saved.name)} is on {where}, which is not in the realm"
            )
        check_times(saved, world.now)
        crowd = world.state_parts.things.get(_key_of(saved.floor, saved.layer, saved.name))
        if isinstance(crowd, Crowd):
            crowd.join_world(layer)
        else:
            crowd = Crowd(realm, layer, name=saved.name)
        load(crowd.member_arrays, saved)


def _key_of(floor: str, layer: str, name: str) -> str:
    """What stands for a crowd in its world. The lengths keep names with colons apart."""
    return f"crowd:{len(floor)}:{floor}:{len(layer)}:{layer}:{name}"


def _listed(world: World) -> list[Crowd]:
    """In the order in which they act."""
    clock = world.part(CrowdClock)
    return [] if clock is None else clock.crowds
