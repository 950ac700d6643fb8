"""A crowd's arrays, and all that is derived from them: the agenda, held cells and faces."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...grid import FaceDirection, MapLayer
from ...paths._internal import core
from .._movers.tiles import DynamicTile
from .._rules.occupancy import interned_groups
from .._rules.realm import Terrain
from .._rules.rule_map import Area
from .arrays import (
    CHANGES,
    ENDLESS,
    EVENT,
    GONE,
    IDLE,
    MIND,
    ORDER,
    PAUSING,
    POSE,
    STEPPING,
    SWEEPS,
    WAITING,
    Rows,
    poses_in,
    whole_numbers,
)
from .ground import Ground

_SPARE_PLANS = 4
_SPARE_ROWS = 64


class Members:
    """The state is `poses`, `minds`, `plans`, `last_id` and `counts[ORDER]`; `load` sets it.

    Rows are in the order of ids. For views, `counts[CHANGES]` grows with every change, and
    `layout` when rows come or move.
    """

    poses: NDArray[np.void]
    ids: NDArray[np.int32]
    stores: tuple[NDArray[np.void], NDArray[np.void]]
    """The poses and the minds as the C has them, and after them rows that mean nothing."""
    _minds: NDArray[np.void]
    _ground: Ground | None

    def __init__(
        self, key: str, terrain: Terrain, layer: MapLayer[DynamicTile], groups: frozenset[str]
    ) -> None:
        self.key, self.terrain, self.layer = key, terrain, layer
        self.holder = core.Holder(self, True)
        self.groups = groups
        self.waits, self.takes_turns = False, True
        self.counts = np.zeros(4, np.int64)
        self.triggers: list[tuple[str, ...]] = [()]
        self.layout = 0
        self._scheduler = terrain.realm.world.scheduler
        self.load(np.zeros(0, POSE), np.zeros(0, MIND), [], last_id=0, order=0)

    def load(
        self,
        poses: NDArray[np.void],
        minds: NDArray[np.void],
        plans: list[bytes],
        *,
        last_id: int,
        order: int,
    ) -> None:
        """Take a copy of a state, at the world's present time. Events not yet told are dropped."""
        self._store(poses, minds, room=len(poses))
        self._use(len(poses))
        self.plans, self.last_id, self.counts[ORDER] = list(plans), last_id, order
        self._plan_places = {plan: place for place, plan in enumerate(plans)}
        self._plan_limit = 2 * len(plans) + _SPARE_PLANS
        self.gone = int(np.count_nonzero(poses["state"] == GONE))
        self.layout += 1
        self.counts[CHANGES] += 1
        self._drop_ground()
        self._bindings: object = ()
        self._faces = np.zeros((0, 10), np.uint32)
        self.untold = b""
        """Events that have left the agenda, and that no hook has heard yet."""
        self.agenda = core.create_agenda(self._scheduler.now)
        rows = np.flatnonzero(np.isin(poses["state"], (STEPPING, PAUSING)))
        ages = np.uint32(order & 0xFFFFFFFF) - minds["order"][rows]
        rows = rows[np.argsort(~ages, kind="stable")]
        core.add_dates(self.agenda, self._minds, np.asarray(rows, np.int64), len(rows))

    @property
    def groups(self) -> frozenset[str]:
        """Its collision groups, of which its holder has a copy."""
        return self._groups

    @groups.setter
    def groups(self, groups: frozenset[str]) -> None:
        self._groups = groups
        self.holder.set_groups(interned_groups(groups))

    @property
    def ground(self) -> Ground:
        """Made anew after a load, and when the terrain's map is."""
        if self._ground is None:
            self._ground = Ground(self.terrain.occupancy.map, self.triggers)
            self.hold(self.live())
            self.holder.lend_bits(self._ground.bits, self.terrain.occupancy.map.box)
        return self._ground

    @property
    def minds(self) -> NDArray[np.void]:
        """Current until time passes, and not to be written: see native/roam.c.

        The `duration` in the pose of one who stands is right only after this has been asked for.
        """
        core.write_minds(self.agenda, *self.stores)
        return self._minds_to_read

    def minds_to_change(self, rows: Rows) -> NDArray[np.void]:
        """`minds`, of which these rows may be written until time passes."""
        rows = np.ascontiguousarray(rows, np.int64)
        core.recall(self.agenda, self.minds, len(self.poses), rows, len(rows))
        return self._minds

    def row_on(self, place: int) -> int:
        """The row of the member that holds a place in the ground.

        From the first call on, each step notes that, which takes time and four bytes a cell.
        """
        if (ground := self.ground).rows is None:
            places, rows = self._held_by(self.live())
            ground.rows = np.zeros(ground.size, np.int32)
            ground.rows[places] = rows
        return int(ground.rows.item(place))

    def move_poses(self, store: NDArray[np.void]) -> None:
        """Keep the poses in a view's copy of their store, up to the next load or growth."""
        self.stores = store, self.stores[1]
        self._use(len(self.poses))

    def live(self) -> Rows:
        """The rows of all members."""
        return np.flatnonzero(self.poses["state"] != GONE)

    def find(self, ids: ArrayLike) -> Rows:
        """The rows of some ids; -1 for any that is no member's."""
        wanted = whole_numbers(ids, "ids", -(2**31), 2**31 - 1).ravel().astype(np.int32)
        if not len(known := self.ids):
            return np.full(len(wanted), -1)
        rows = np.minimum(np.searchsorted(known, wanted), len(known) - 1)
        return np.where((known[rows] == wanted) & (self.poses["state"][rows] != GONE), rows, -1)

    def rows(self, ids: ArrayLike | None) -> Rows:
        """The rows of some members, or of all."""
        if ids is None:
            return self.live()
        rows = self.find(ids)
        if (rows < 0).any():
            raise KeyError(f"the crowd has no member {np.ravel(ids)[np.argmin(rows)]}")
        return rows

    def append(self, poses: NDArray[np.void], minds: NDArray[np.void]) -> Rows:
        """Add members, on cells that are free, and give them ids."""
        old, new = len(self.poses), len(self.poses) + len(poses)
        if new > len(self.stores[0]):
            self._store(self.poses, self._minds, room=max(new, old + old // 4))
        self._use(new)
        self.poses[old:], self._minds[old:] = poses, minds
        self._minds["id"][old:] = np.arange(self.last_id, self.last_id + len(poses)) + 1
        self.last_id += len(poses)
        self.layout += 1
        self._bindings = ()
        self.hold(rows := np.arange(old, new))
        self.counts[CHANGES] += 1
        return rows

    def drop(self, rows: Rows) -> None:
        """Remove members. Other rows may move."""
        rows = np.unique(rows)
        minds = self.minds_to_change(rows)
        minds["plan"][rows] = -1
        self.ground.let_go(self._held_by(rows)[0])
        for name, value in (("state", GONE), ("num", 0), ("dx", 0), ("dy", 0)):
            self.poses[name][rows] = value
        self.gone += len(rows)
        self.counts[CHANGES] += 1
        if self.gone * 4 > len(self.poses):
            live, untold, order = self.live(), self.take_events().tobytes(), self.counts.item(ORDER)
            self.load(self.poses[live], minds[live], self.plans, last_id=self.last_id, order=order)
            self.untold = untold

    def assign(
        self, rows: Rows, plan: bytes | None, *, endless: bool = False, delays: ArrayLike = 0
    ) -> None:
        """Give members a plan, or none. A step in progress is finished first."""
        minds, states = self.minds_to_change(rows), self.poses["state"]
        minds["plan"][rows] = -1 if plan is None else self._place_of(plan)
        minds["place"][rows] = minds["count"][rows] = minds["skip"][rows] = 0
        minds["flags"][rows] = minds["flags"][rows] & ~np.uint16(ENDLESS) | ENDLESS * endless
        stands = states[rows] != STEPPING
        if plan is None:
            states[rows[stands]] = IDLE
        else:
            self.schedule(rows[stands], np.broadcast_to(delays, len(rows))[stands])
        self.counts[CHANGES] += 1

    def schedule(self, rows: Rows, delays: ArrayLike = 0) -> None:
        """Have members that are not stepping act, in this order, after some microseconds."""
        minds = self.minds_to_change(rows)
        self.poses["state"][rows] = PAUSING
        minds["due"][rows] = self._scheduler.now + np.asarray(delays, np.int64)
        minds["order"][rows] = (np.arange(len(rows)) + self.counts[ORDER] + 1) & 0xFFFFFFFF
        self.counts[ORDER] += len(rows)
        core.add_dates(self.agenda, minds, np.ascontiguousarray(rows, np.int64), len(rows))

    def release(self) -> None:
        """Have those who wait for a turn, or for their floor to wake, look again."""
        self.schedule(np.flatnonzero(self.poses["state"] == WAITING))

    def busy_until(self) -> int:
        """When the last of the steps in progress lands; -1 if there is none."""
        return int(self.minds["due"][self.poses["state"] == STEPPING].max(initial=-1))

    def take_events(self) -> NDArray[np.void]:
        """What has happened since the last call."""
        data, self.untold = self.untold + core.take_events(self.agenda), b""
        return np.frombuffer(data, EVENT)

    def faces(self) -> NDArray[np.uint32]:
        """For each bound number that a member may come to have: it, and what each turn gives."""
        binder = self.layer.dynamic_layer.face_binder
        if (bindings := binder and binder.capture()) is not self._bindings:
            table: dict[int, list[int]] = {}
            nums = np.unique(self.poses["num"]).tolist() if binder else []
            for num in nums:
                if binder and num not in table and binder.get_main_face(num) is not None:
                    table[num] = [binder.resolve(num, face) for face in FaceDirection]
                    nums += table[num]
            rows = [[num, *table[num]] for num in sorted(table)]
            self._bindings, self._faces = bindings, np.array(rows, np.uint32).reshape(-1, 10)
        return self._faces

    def turn(self, rows: Rows, faces: NDArray[np.int64]) -> None:
        """Set facings, and the numbers bound to them."""
        table, nums = self.faces(), self.poses["num"][rows]
        self.poses["face"][rows] = faces
        if len(table):
            places = np.minimum(np.searchsorted(table[:, 0], nums), len(table) - 1)
            is_bound = table[places, 0] == nums
            self.poses["num"][rows] = np.where(is_bound, table[places, faces + 1], nums)
        self.counts[CHANGES] += 1

    def roll(self, count: int) -> NDArray[np.uint32]:
        """Numbers from the world's random source."""
        return np.frombuffer(self.terrain.realm.world.random.randbytes(4 * count), "<u4")

    def see_edit(self, area: Area | None) -> None:
        """The rules of an area have changed, or with None those of the whole floor."""
        if area is None:
            if self._ground is not None:  # Those who roam know their cells by their places in it.
                self.minds_to_change(self.live())
            self._drop_ground()
        elif self._ground is not None and area[2:] == (1, 1):
            self._ground.mark_cell(*area[:2])
        elif self._ground is not None:
            self._ground.mark_area(*area)

    def is_astray(self) -> bool:
        """Whether its layer has left its floor, or its floor the world."""
        layer, floor = self.layer, self.terrain.floor
        return not floor.is_in_world or floor.get_layer(layer.name) is not layer

    def hold(self, rows: Rows) -> None:
        """Write the cells of some members into the ground."""
        self.ground.take(*self._held_by(rows))

    def _store(self, poses: NDArray[np.void], minds: NDArray[np.void], *, room: int) -> None:
        room += _SPARE_ROWS
        self.stores = poses_in(np.zeros((room + 1) * POSE.itemsize, np.uint8)), np.zeros(room, MIND)
        self.stores[0][: len(poses)], self.stores[1][: len(minds)] = poses, minds

    def _use(self, count: int) -> None:
        self.poses, self._minds = (store[:count] for store in self.stores)
        self._minds_to_read = self._minds.view()
        self._minds_to_read.flags.writeable = False
        self.ids = self._minds_to_read["id"]

    def _drop_ground(self) -> None:
        self._ground = None
        self.holder.drop_bits()

    def _place_of(self, plan: bytes) -> int:
        if plan not in self._plan_places:
            if len(self.plans) >= self._plan_limit:
                self._forget_plans()
            self._plan_places[plan] = len(self.plans)
            self.plans.append(plan)
        return self._plan_places[plan]

    def _forget_plans(self) -> None:
        # The extra place at the end is that of -1, which stands for no plan.
        is_used = np.zeros(len(self.plans) + 1, bool)
        is_used[self._minds["plan"]] = True
        places = np.append(np.cumsum(is_used[:-1]) - 1, -1)
        self._minds["plan"] = places[self._minds["plan"]]
        self.plans = [plan for plan, used in zip(self.plans, is_used, strict=False) if used]
        self._plan_places = {plan: place for place, plan in enumerate(self.plans)}
        self._plan_limit = 2 * len(self.plans) + _SPARE_PLANS

    def _held_by(self, rows: Rows) -> tuple[Rows, Rows]:
        """The places in the ground that members hold, and the row of each one's holder."""
        x, y, dx, dy = (self.poses[name][rows].astype(np.int64) for name in ("x", "y", "dx", "dy"))
        sweeps = self.minds["flags"][rows] & SWEEPS != 0
        xs = np.concatenate([x, x + dx, (x + dx)[sweeps], x[sweeps]])
        ys = np.concatenate([y, y + dy, y[sweeps], (y + dy)[sweeps]])
        places = self.ground.places(xs, ys)
        owners = np.concatenate([rows, rows, rows[sweeps], rows[sweeps]])
        return places[places > 0], owners[places > 0]
