"""The crowd: many walkers of one cell each on one layer, given orders in bulk."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._data.words import quoted
from ..._unpromised import internal
from ...grid import MapLayer
from ...paths import DistanceField
from ...world import Hookable, World
from .._movers.plans import Plan
from .._movers.routes import Wander
from .._movers.steps import ObjectMoveStep
from .._rules.turns import Timing
from .arrays import (
    CHANGES,
    GONE,
    IDLE,
    facings,
    microseconds,
    one_each,
)
from .clock import CrowdClock
from .members import Members
from .placing import add, free_cells, pick, within
from .programs import compile_field, compile_plan
from .promotion import demote, promote
from .saving import enlist, key_of, open_crowds

if TYPE_CHECKING:
    from .._movers.tiles import DynamicTile
    from .._rules.realm import Realm
    from .._rules.terrain import Terrain

Ids = NDArray[np.int32]


class Crowd(Hookable, hooks=("on_arrive", "on_blocked", "on_trigger")):
    """Members walk by the realm's rules, as walkers with these `groups`, `waits`, `takes_turns`.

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
        super().__init__()
        self.realm = realm
        """The realm that it belongs to."""
        self._layer = layer
        self._name = str(name)
        self._closed = True
        self._key = key_of(layer.floor.name, layer.name, self._name)
        kinds = frozenset([groups] if isinstance(groups, str) else groups)
        self._members = Members(realm.add_floor(layer.floor), layer.dynamic_layer, kinds)
        self._members.key = self._key
        self._members.waits, self._members.takes_turns = bool(waits), bool(takes_turns)
        if self._is_astray():
            raise ValueError(f"the layer {quoted(layer.name)} has been removed from its floor")
        self._attach()

    @staticmethod
    def all_of(world: World) -> tuple[Crowd, ...]:
        """A world's crowds, those that a load has made too."""
        return tuple(open_crowds(world))

    def __repr__(self) -> str:
        return f"<Crowd {quoted(self._name)} of {len(self):,} on {quoted(self._layer.name)}>"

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
        return self._layer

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
        return self._closed or self._is_astray()

    @property
    def ids(self) -> Ids:
        """Its members, oldest first."""
        return self._column(self._members.minds["id"])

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

    @property
    @internal
    def member_arrays(self) -> Members:
        """All its state, for views and sweeps."""
        return self._members

    def at(self, x: int, y: int) -> int | None:
        """The member that stands on a cell or has reserved it, if any."""
        row = self._members.ground.row_at(index(x), index(y))
        return None if row < 0 else int(self._members.minds["id"][row])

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
        """Set the milliseconds a cell, one for all or one for each, from the next step on."""
        members = self._open_members()
        rows = members.rows(ids)
        members.minds["speed"][rows] = one_each(microseconds(speed), len(rows), "speed")
        members.counts[CHANGES] += 1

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
        return promote(self, index(id))

    def demote(self, tile: DynamicTile) -> int:
        """Delete a tile of this floor, and return the member that goes on in its place."""
        return demote(self, tile)

    def close(self) -> None:
        """Remove all members, and leave the world."""
        if not self._closed:
            self.remove(None)
            self._detach()

    def _attach(self) -> None:
        realm, occupancy = self.realm, self.terrain._occupancy
        clock = realm._crowd_clock = realm._crowd_clock or CrowdClock(realm)
        for other in clock.crowds:
            if other._key == self._key and not other.closed:
                raise ValueError(f"this layer has a crowd {quoted(self._name)}; give another name")
        enlist(self)
        clock.add(self)
        occupancy.crowds += (self._members,)
        self._closed, self._members._ground = False, None

    def _detach(self) -> None:
        occupancy = self.terrain._occupancy
        occupancy.crowds = tuple(c for c in occupancy.crowds if c is not self._members)
        if self.realm._crowd_clock is not None:
            self.realm._crowd_clock.remove(self)
        self._closed = True

    def _is_astray(self) -> bool:
        """Whether its layer has left its floor, or its floor the world."""
        layer, floor = self._layer, self._members.terrain.floor
        return floor._listed_in is None or floor._layers.get(layer.name) is not layer

    def _open_members(self) -> Members:
        if self.closed:
            raise RuntimeError(f"{self!r} is closed")
        return self._members

    def _column(self, values: NDArray[Any]) -> NDArray[Any]:
        members = self._members
        return values[members.poses["state"] != GONE] if members.gone else values.copy()
