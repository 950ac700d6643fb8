"""A node's walk, tried out in a world of its own by the rules that a game uses."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import field

from ...._dataclass import dataclass
from ....grid import Cell, FaceDirection
from ....motion import Blocked, BlockReason, Plan, Walker
from ....motion._internal import find_route
from ..scene import ShownFloor

FRAME = 0.05
"""The seconds between two poses."""
_LONGEST = round(120 / FRAME)
_MOST_ROUNDS = 6


@dataclass(frozen=True, slots=True)
class Pose:
    """A share of the way from one cell to another."""

    origin: Cell
    target: Cell
    progress: float
    face: FaceDirection


@dataclass(frozen=True, slots=True)
class Stop:
    """A step or a leg that cannot be made."""

    origin: Cell
    target: Cell
    why: str


@dataclass(slots=True)
class Walk:
    """What came of a rehearsal. `legs` are runs of cells, one for each goal."""

    legs: list[list[Cell]] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)
    poses: list[Pose] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Figure:
    """Who walks. With a `num` of None it lifts the tile that is painted on its cell."""

    layer: str
    cell: Cell
    num: int | None
    size: tuple[int, int]


def enter(floor: ShownFloor, figure: Figure) -> Walker:
    """Its walker, alone on a new copy of the floor."""
    terrain = floor.new_terrain()
    tiles = terrain.floor[figure.layer].dynamic_layer
    is_painted = figure.num is None and tiles.map_layer.get_block(*figure.cell) > 0
    lifted = tiles.transfer_to_dynamic(*figure.cell) if is_painted else None
    tile = lifted or tiles.create_dynamic(figure.num or 0, *figure.cell)
    tile.set_face_direction(tile.face_direction or FaceDirection.DOWN)
    return terrain.realm.add(tile, size=figure.size)


def walk_round(walker: Walker, goals: Sequence[Cell], speed: float, pause: float) -> Walk:
    """Once round the goals and on to the first. As in a game, one out of reach is left out."""
    walk, board, ground = Walk(), walker.terrain.floor.board, walker.occupancy.map
    cell, storey = walker.spot
    face, frames = walker.tile.face_direction, max(1, round(1 / speed / FRAME))
    walk.poses.append(Pose(cell, cell, 0, face))
    for goal in (*goals, *goals[:1]):
        route = find_route(walker, (cell, storey), goal, ())
        walk.legs.append(leg := [cell, *(route.cells if route.reached else ())])
        if not route.reached and all(it.target != goal for it in walk.stops):
            walk.stops.append(Stop(cell, goal, _why_not(walker, goal)))
        for origin, target in itertools.pairwise(leg):
            face = board.step_between(origin, target) or face
            walk.poses += (Pose(origin, target, it / frames, face) for it in range(frames))
        cell = leg[-1]
        if len(leg) > 1 and ground.top:  # A route ends on the highest storey that it can.
            storey = ground.storey_for(cell, ground.top)
        walk.poses += [Pose(cell, cell, 0, face)] * round(min(pause, 10) / FRAME)
    return walk


def walk_plan(walker: Walker, plan: Plan) -> Walk:
    """Run a plan until it ends, is blocked, or has looped back to a state that it was in."""
    tile, world, walk = walker.tile, walker.realm.world, Walk()
    walk.legs.append(cells := [(tile.x, tile.y)])

    def note_stop(_: Walker, blocked: Blocked) -> None:
        why = "is off the map" if blocked.reason is BlockReason.BOUNDS else "cannot be entered"
        walk.stops.append(Stop((tile.x, tile.y), blocked.cell, why))

    walker.realm.add_hook(on_blocked=note_stop)
    tile.layer.add_hook(on_move_tile=lambda *_: cells.append((tile.x, tile.y)))
    seen = set()
    for _ in range(_MOST_ROUNDS if plan.loop else 1):
        if walk.stops or (state := (tile.x, tile.y, tile.face_direction)) in seen:
            break
        seen.add(state)
        walker.mover.push(plan.steps).start()
        while len(walk.poses) < _LONGEST:
            here, step = (tile.x, tile.y), walker.mover.motion
            origin, target = (step.origin, step.target) if step else (here, here)
            progress = step.progress(world.now) if step else 0
            walk.poses.append(Pose(origin, target, progress, tile.face_direction))
            if walk.stops or not walker.mover.moving:
                break
            world.advance(FRAME)
        else:
            break
    world.close()
    return walk


def _why_not(walker: Walker, goal: Cell) -> str:
    if not walker.terrain.in_bounds(*goal):
        return "is off the map"
    fits = walker.terrain.path_map.fits(goal, size=walker.size)
    return "cannot be reached" if fits else "is solid"
