"""A member becomes an ordinary walker, or a dynamic tile a member, in mid-step too."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ...grid import FaceDirection
from ...grid._internal import BY_OFFSET
from ...paths import Diagonals, PathGoal
from .._journeys.wander import WanderJourney
from .._movers.controller import MoverController
from .._movers.plans import Plan
from .._movers.route_steps import MoveTo, Wander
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
from .._rules.footprints import corners
from .arrays import STEPPING, SWEEPS, WALKS
from .members import Members
from .placing import open_places
from .programs import compile_run, steps_left

_FARTHEST_JUMP = 2**15 - 1


def promote(members: Members, id: int) -> DynamicTile:
    """See `Crowd.promote`."""
    rows, realm = members.rows(id), members.terrain.realm
    pose = dict(zip(members.poses.dtype.names or (), members.poses.item(rows[0]), strict=True))
    mind = dict(zip(members.minds.dtype.names or (), members.minds.item(rows[0]), strict=True))
    rest: list[ObjectMoveStep] = []
    cycle: list[ObjectMoveStep] = []
    if mind["plan"] >= 0:
        target = pose["x"] + pose["dx"], pose["y"] + pose["dy"]
        rest, cycle = steps_left(members.plans[mind["plan"]], mind["place"], mind["count"], target)
    members.drop(rows)

    tile = members.layer.dynamic_layer.create_dynamic(pose["num"], pose["x"], pose["y"])
    walker = tile.walker or realm.add(
        tile, groups=members.groups, waits=members.waits, takes_turns=members.takes_turns
    )
    mover, speed = walker.mover, Speed(mind["speed"] / 1000)
    mover.set_face_dir(FaceDirection(pose["face"]))
    mover.stepper.speed, mover.stepper.anim = speed.value, ObjectAnimDirection(pose["anim"])
    under_way: list[ObjectMoveStep] = []
    if steps := pose["state"] == STEPPING:
        under_way = _step_of(pose, mind["flags"], speed, realm.referee.turns.binds(walker))
    if not (under_way or rest or cycle):
        return tile
    mover.stepper.loop_from = None
    mover.push(under_way + rest).push(Plan(tuple(cycle), loop=bool(cycle)))
    if (run := mover.start()) is not None:
        if steps:  # The run counts from then, so the step lands when it would have.
            run.task.time = min(pose["start"], run.task.time)
        if rest and isinstance(rest[0], Wander) and mind["count"]:
            journey = run.unfolding = WanderJourney(rest[0], tile)
            journey.home = mind["home_x"], mind["home_y"]
    return tile


def demote(members: Members, tile: DynamicTile, add: Callable[..., NDArray[np.int32]]) -> int:
    """See `Crowd.demote`. The tile has passed `check_fit`, and `add` is the crowd's."""
    occupancy = members.terrain.occupancy
    walker, mover = tile.walker, tile.mover
    motion, run = mover.motion, mover.controller
    if walker is not None:
        occupancy.forget(walker)
    try:
        flags = (
            _flags_of(members, motion) if motion and not (walker and walker.pushed_boxes) else None
        )
        plan, endless, home = _orders_of(members, run, again=flags is None)
        ids = add(tile.num, (tile.x, tile.y), speed=mover.current_speed, face=mover.face_direction)
    except BaseException:
        if walker is not None:
            occupancy.hold(walker)
        raise
    rows = members.rows(ids)
    pose, mind = members.poses[rows[0]], members.minds_to_change(rows)[rows[0]]
    pose["anim"], now = mover.curr_anim_dir, members.terrain.realm.world.now
    if motion is not None and flags is not None:
        members.schedule(rows, max(0, motion.start + motion.duration - now))
        pose["dx"], pose["dy"] = np.subtract(motion.target, motion.origin)
        pose["start"], pose["duration"] = motion.start, mind["due"] - motion.start
        pose["state"], mind["flags"] = STEPPING, flags
        pose["move"] = mover.move_direction if flags & WALKS else FaceDirection.UNKNOWN
        members.hold(rows)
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
        move, face = BY_OFFSET[pose["dx"], pose["dy"]], FaceDirection(pose["face"])
        # It has had its turn, and a slide needs none.
        step = Slide(move, face) if by_turns else Dir(move) if move == face else DirFace(move, face)
    pace = Speed(pose["duration"] / max(1, abs(pose["dx"]), abs(pose["dy"])) / 1000)
    return [step] if pace == speed else [pace, step, speed]


def check_fit(members: Members, tile: DynamicTile, crowd: object) -> None:
    """Raise unless a tile can join a crowd."""
    if not isinstance(tile, DynamicTile):
        raise TypeError(f"demote takes a dynamic tile, not {tile!r}")
    if tile.deleted:
        raise ValueError(f"{tile!r} was deleted or turned static")
    if tile.layer.map_layer.floor is not members.layer.floor:
        raise ValueError(f"{tile!r} is not on the floor of {crowd!r}")
    if (walker := tile.walker) is None:
        return
    if walker is walker.realm.hero:
        raise ValueError("the hero cannot join a crowd")
    if walker.size != (1, 1):
        raise ValueError(f"{tile!r} covers several cells, and a member only one")
    if walker.lifted or walker.pushed_by is not None:
        raise ValueError(f"{tile!r} is being pushed")


def _flags_of(members: Members, motion: Motion) -> int | None:
    """Those of a member that goes on with a step; None if it has to begin it again."""
    (x, y), (to_x, to_y) = motion.origin, motion.target
    if not (
        0 < max(abs(to_x - x), abs(to_y - y)) <= _FARTHEST_JUMP and 0 < motion.duration < 2**31
    ):
        return None
    walks = not isinstance(motion.step, Jump)
    sweeps = walks and members.terrain.realm.diagonals is not Diagonals.CORNER_CUTTING
    sides = (
        corners(members.terrain.floor.board, motion.origin, motion.target, (1, 1)) if sweeps else ()
    )
    places = members.ground.places(*np.array([motion.target, *sides]).T)
    return WALKS * walks | SWEEPS * bool(sides) if open_places(members, places).all() else None


def _orders_of(
    members: Members, run: MoverController | None, *, again: bool
) -> tuple[bytes | None, bool, tuple[int, int] | None]:
    """What is left of a run as a plan, whether that is endless, and the home of its wander."""
    if run is None or run.end_reason is not None:
        return None, False, None
    (rest, cycle), journey, home, field = run.steps_left(again), run.unfolding, None, None
    if isinstance(journey, WanderJourney) and not journey.over and rest and rest[0] is journey.step:
        home = journey.home
        if (tries := journey.tries_left()) is not None:  # A member that has a home has had one try.
            rest[0] = dataclasses.replace(journey.step, count=tries + 1)
    if rest and not cycle and isinstance(last := rest[-1], MoveTo) and last.arrive is PathGoal.AT:
        diagonals = members.terrain.realm.diagonals if last.diagonal else Diagonals.NONE
        field = members.terrain.path_map.distance_field([(last.x, last.y)], diagonals=diagonals)
        rest.pop()
    return *compile_run(rest, cycle, field), home
