"""A world's crowds as one part of its snapshot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..._data.words import quoted
from ...grid import GridFloor
from ...world import World
from ...world._plain import expect
from .._rules.realm import Realm
from .arrays import ENTERED, MAX_TIME, PAUSING, STEPPING
from .packing import Unpacked, pack, unpack

if TYPE_CHECKING:
    from .crowd import Crowd

_STATE = "crowds"


def key_of(floor: str, layer: str, name: str) -> str:
    """What stands for a crowd in its world. The lengths keep names with colons apart."""
    return f"crowd:{len(floor)}:{floor}:{len(layer)}:{layer}:{name}"


def enlist(crowd: Crowd) -> None:
    """Make a crowd a part of its world's state."""
    world = crowd.realm.world
    if not isinstance(world._states.get(_STATE), SavedCrowds):
        SavedCrowds(world)
    world._things[crowd._key] = crowd


def open_crowds(world: World) -> list[Crowd]:
    """In the order in which they act."""
    return [crowd for crowd in _listed(world) if not crowd.closed]


class SavedCrowds:
    """Members go on from the very microsecond: no coroutine holds any of their state."""

    # The last of the kit's parts, since putting the others back may wake members that wait.
    _restore_order = 80

    def __init__(self, world: World) -> None:
        self._world = world
        world.add_state(_STATE, self)

    def snapshot(self) -> list[dict[str, Any]]:
        """Each crowd as plain data."""
        return [
            {"floor": it.layer.floor.name, "layer": it.layer.name, "name": it.name}
            | pack(it._members)
            for it in open_crowds(self._world)
        ]

    def restore(self, data: list[dict[str, Any]]) -> None:
        """Take back a snapshot, whose floors and realm are in place already."""
        crowds = _unpack_all(data)
        former = _listed(self._world)
        for crowd in former:
            crowd._detach()
        for saved in crowds:
            self._bring_back(saved)
        for crowd in former:
            if crowd._closed:
                old = crowd._members
                old.load(old.poses[:0], old.minds[:0], [], last_id=0, order=0)

    def _capture(self) -> list[dict[str, Any]]:
        return self.snapshot()

    def _restore_absent(self) -> None:
        self.restore([])

    def _pinned(self) -> dict[Any, Any]:
        return {crowd._key: crowd for crowd in open_crowds(self._world)}

    def _bring_back(self, saved: Unpacked) -> None:
        from .crowd import Crowd

        world, what = self._world, f"the crowd {quoted(saved.name)}"
        realm, floor = Realm.of(world), world._states.get(f"floor:{saved.floor}")
        layer = floor.get_layer(saved.layer) if isinstance(floor, GridFloor) else None
        if realm is None or layer is None:
            where = f"layer {quoted(saved.layer)} of floor {quoted(saved.floor)}"
            raise ValueError(f"{what} is on {where}, which is not in the realm")
        # A time in the past would be caught up with, step by step.
        waits = saved.minds["due"][np.isin(saved.poses["state"], (STEPPING, PAUSING))] - world.now
        if ((waits < 0) | (waits > 3 * MAX_TIME)).any():
            raise ValueError(f"{what} has a member whose time is not that of the world")
        crowd = world._things.get(key_of(saved.floor, saved.layer, saved.name))
        if isinstance(crowd, Crowd):
            crowd._layer, crowd._members.layer = layer, layer.dynamic_layer
            crowd._members.terrain = realm.add_floor(layer.floor)
            crowd._attach()
        else:
            crowd = Crowd(realm, layer, name=saved.name)
        members = crowd._members
        members.groups = saved.groups
        members.waits, members.takes_turns = saved.waits, saved.takes_turns
        members.load(
            saved.poses, saved.minds, saved.plans, last_id=saved.last_id, order=saved.order
        )
        members.triggers += [names for names in saved.triggers if names not in members.triggers]
        places = np.array([members.triggers.index(names) for names in saved.triggers], np.int32)
        entered, details = saved.events["kind"] == ENTERED, saved.events["detail"]
        details[entered] = places[details[entered]]
        members._untold = saved.events.tobytes()


def _listed(world: World) -> list[Crowd]:
    realm = Realm.of(world)
    return [] if realm is None or realm._crowd_clock is None else realm._crowd_clock.crowds


def _unpack_all(data: object) -> list[Unpacked]:
    crowds = [unpack(row) for row in expect(data, list, "the crowds")]
    if len({(it.floor, it.layer, it.name) for it in crowds}) < len(crowds):
        raise ValueError("two crowds of one layer have the same name")
    return crowds


World._makers[_STATE] = lambda world, name: SavedCrowds(world)
World._checkers[_STATE] = _unpack_all
