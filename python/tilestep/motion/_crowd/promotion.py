"""A member becomes an ordinary walker, or a dynamic tile a member, in mid-step too."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING

import numpy as np

from ...grid import FaceDirection
from ...grid._direction import _BY_OFFSET
from ...paths import Diagonals, PathGoal
from .._journeys import Stroll, begin_journey
from .._movers.routes import MoveTo, Wander
from .._movers.steps import (
    Dir,
    DirFace,
    Jump,
    Motion,
    ObjectAnimDirection,
    ObjectMoveStep,
    Slide,
    Speed,
)
from .._movers.tiles import DynamicTile
from .._rules.occupancy import corners
from .arrays import STEPPING, SWEEPS, WALKS
from .placing import open_places
from .programs import _LOOP, _order, compile_field, compile_plan
from .reading import ORDER_SIZE, steps_left

if TYPE_CHECKING:
    from .._movers.controller import MoverController
    from .crowd import Crowd

_FARTHEST_JUMP = 2**15 - 1


def promote(crowd: Crowd, id: int) -> DynamicTile:
    """See `Crowd.promote`."""
    members = crowd._open_members()
    rows = members.rows(id)
    pose = dict(zip(members.poses.dtype.names or (), members.poses.item(rows[0]), strict=True))
    mind = dict(zip(members.minds.dtype.names or (), members.minds.item(rows[0]), strict=True))
    rest: list[ObjectMoveStep] = []
    cycle: list[ObjectMoveStep] = []
    if mind["plan"] >= 0:
        target = pose["x"] + pose["dx"], pose["y"] + pose["dy"]
        rest, cycle = steps_left(members.plans[mind["plan"]], mind["place"], mind["count"], target)
    members.drop(rows)

    tile = crowd.layer.dynamic_layer.create_dynamic(pose["num"], pose["x"], pose["y"])
    walker = tile.walker or crowd.realm.add(
        tile, groups=members.groups, waits=members.waits, takes_turns=members.takes_turns
    )
    mover, speed = walker.mover, Speed(mind["speed"] / 1000)
    mover.set_face_dir(FaceDirection(pose["face"]))
    mover._speed, mover._anim = speed.value, ObjectAnimDirection(pose["anim"])
    under_way: list[ObjectMoveStep] = []
    if steps := pose["state"] == STEPPING:
        under_way = _step_of(pose, mind["flags"], speed, crowd.realm._turns.binds(walker))
    if not (under_way or rest or cycle):
        return tile
    mover.push(under_way + rest + cycle)
    mover._loop_from = len(under_way) + len(rest) if cycle else None
    if (run := mover.start()) is not None:
        if steps:  # The run counts from then, so the step lands when it would have.
            run._task._time = min(pose["start"], run._task._time)
        if rest and isinstance(rest[0], Wander) and mind["count"]:
            run._journey = begin_journey(rest[0], tile)
            run._journey._home = mind["home_x"], mind["home_y"]
    return tile


def demote(crowd: Crowd, tile: DynamicTile) -> int:
    """See `Crowd.demote`."""
    members, occupancy = crowd._open_members(), crowd.terrain._occupancy
    _check_fit(crowd, tile)
    walker, mover = tile.walker, tile.mover
    motion, run = mover.motion, mover.controller
    if walker is not None:
        occupancy.release(walker)
    try:
        flags = _flags_of(crowd, motion) if motion and not (walker and walker._load) else None
        plan, endless, home = _orders_of(crowd, run, again=flags is None)
        ids = crowd.add(tile.num, (tile.x, tile.y), speed=mover.current_speed, face=mover._face)
    except BaseException:
        if walker is not None:
            walker._hold()
        raise
    rows = members.rows(ids)
    pose, mind = members.poses[rows[0]], members.minds[rows[0]]
    pose["anim"], now = mover.curr_anim_dir, crowd.realm.world.now
    if motion is not None and flags is not None:
        members.schedule(rows, max(0, motion.start + motion.duration - now))
        pose["dx"], pose["dy"] = np.subtract(motion.target, motion.origin)
        pose["start"], pose["duration"] = motion.start, mind["due"] - motion.start
        pose["state"], mind["flags"] = STEPPING, flags
        pose["move"] = mover.move_direction if flags & WALKS else FaceDirection.UNKNOWN
        members._hold(rows)
    members.assign(rows, plan, endless=endless)
    if home is not None:
        (mind["home_x"], mind["home_y"]), mind["count"] = home, 2
    tile.delete()
    return int(ids[0])


def _step_of(
    pose: dict[str, int], flags: int, speed: Speed, by_turns: bool
) -> list[ObjectMoveStep]:
    """The step in progress, at the speed with which it began."""
    step: ObjectMoveStep = Jump(pose["dx"], pose["dy"], True)
    if flags & WALKS:
        move, face = _BY_OFFSET[pose["dx"], pose["dy"]], FaceDirection(pose["face"])
        # It has had its turn, and a slide needs none.
        step = Slide(move, face) if by_turns else Dir(move) if move == face else DirFace(move, face)
    pace = Speed(pose["duration"] / max(1, abs(pose["dx"]), abs(pose["dy"])) / 1000)
    return [step] if pace == speed else [pace, step, speed]


def _check_fit(crowd: Crowd, tile: DynamicTile) -> None:
    if not isinstance(tile, DynamicTile):
        raise TypeError(f"demote takes a dynamic tile, not {tile!r}")
    if tile.deleted:
        raise ValueError(f"{tile!r} was deleted or turned static")
    if tile.layer.map_layer.floor is not crowd.layer.floor:
        raise ValueError(f"{tile!r} is not on the floor of {crowd!r}")
    if (walker := tile.walker) is None:
        return
    if walker is crowd.realm.hero:
        raise ValueError("the hero cannot join a crowd")
    if walker.size != (1, 1):
        raise ValueError(f"{tile!r} covers several cells, and a member only one")
    if walker._lifted or walker._pusher is not None:
        raise ValueError(f"{tile!r} is being pushed")


def _flags_of(crowd: Crowd, motion: Motion) -> int | None:
    """Those of a member that goes on with a step; None if it has to begin it again."""
    (x, y), (to_x, to_y) = motion.origin, motion.target
    if not (
        0 < max(abs(to_x - x), abs(to_y - y)) <= _FARTHEST_JUMP and 0 < motion.duration < 2**31
    ):
        return None
    walks = not isinstance(motion.step, Jump)
    sweeps = walks and not crowd.realm._cuts_corners
    sides = corners(motion.origin, motion.target, (1, 1)) if sweeps else ()
    places = crowd._members.ground.places(*np.array([motion.target, *sides]).T)
    return (
        WALKS * walks | SWEEPS * bool(sides) if open_places(crowd._members, places).all() else None
    )


def _orders_of(
    crowd: Crowd, run: MoverController | None, *, again: bool
) -> tuple[bytes | None, bool, tuple[int, int] | None]:
    """What is left of a run as a plan, whether that is endless, and the home of its wander."""
    if run is None or run.end_reason is not None:
        return None, False, None
    rest, home = [*([run._current] if again and run._current else ()), *run._queue], None
    journey = run._journey
    if isinstance(journey, Stroll) and not journey.over and rest and rest[0] is journey.step:
        home, count = journey._home, journey.step.count
        if count is not None:  # A member that has a home has had one try.
            rest[0] = dataclasses.replace(journey.step, count=count - journey._tries + 1)
    ending, endless = None, bool(run._cycle)
    last = rest[-1] if rest and not run._cycle else None
    if isinstance(last, MoveTo) and last.arrive is PathGoal.AT:
        diagonals = crowd.realm.diagonals if last.diagonal else Diagonals.NONE
        field = crowd.terrain.path_map.distance_field([(last.x, last.y)], diagonals=diagonals)
        rest, ending = rest[:-1], compile_field(field)
    plan, wanders = compile_plan(rest, loop=False)
    lead = plan[:-ORDER_SIZE]
    if run._cycle:
        loop = compile_plan(run._cycle, loop=False)[0][:-ORDER_SIZE]
        ending = loop + _order(_LOOP, len(lead) // ORDER_SIZE)
    return plan if ending is None else lead + ending, endless or wanders, home
