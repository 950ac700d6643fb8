"""Random walks on an open map, whose walkers often have to wait for one another."""

import heapq
import math
import random
from typing import NamedTuple

from tilestep import FaceDirection, get_face_movement

FRAMES_A_STEP = 12
WAYS = [FaceDirection.LEFT, FaceDirection.UP, FaceDirection.RIGHT, FaceDirection.DOWN]


class Visit(NamedTuple):
    """A cell's latest, in frames. Until its walker's next step is planned it never ends."""

    walker: int = -1
    begun_by: int = -1
    ends_from: float = -1
    ends_by: float = -1


class Walks(NamedTuple):
    starts: list
    plans: list
    ends: list
    frames: int
    """All have arrived after so many."""
    held_up: int
    """How many steps are sure to find their cell taken."""


def side_for(count):
    """The side of a map of which `count` walkers fill 15%."""
    return round(math.sqrt(count / 0.15))


def random_walks(count, steps):
    """Walker n starts in frame n % 12, and tries again in each frame while its way is taken.

    It makes for a cell only if that is free or being left, and if whoever had it last is sure to
    have got there first. So all arrive, in whatever order those of one frame act.
    """
    rng, side = random.Random(1), side_for(count)
    visits = {(x, y): Visit() for x in range(side) for y in range(side)}
    starts = rng.sample(list(visits), count)
    visits |= {cell: Visit(index, -1, math.inf, math.inf) for index, cell in enumerate(starts)}
    cells, plans, frames, held_up = list(starts), [[] for _ in starts], 0, 0
    # The first and the last frame in which each may come to try its next step.
    tries = sorted((index % FRAMES_A_STEP, index % FRAMES_A_STEP, index) for index in range(count))
    while tries:
        first, last, index = heapq.heappop(tries)
        (x, y), frames = cells[index], max(frames, last)
        for way in rng.sample(WAYS, 4) if len(plans[index]) < steps else ():
            dx, dy = get_face_movement(way)
            visit = visits.get(target := (x + dx, y + dy))
            if visit and visit.begun_by < first and visit.ends_by < math.inf:
                break
        else:
            continue
        if visit.walker != index:
            held_up += visit.ends_from > last
            first, last = max(first, visit.ends_from), max(last, visit.ends_by + 1)
        visits[target] = Visit(index, last, math.inf, math.inf)
        first, last = first + FRAMES_A_STEP, last + FRAMES_A_STEP
        visits[x, y] = visits[x, y]._replace(ends_from=first, ends_by=last)
        cells[index] = target
        plans[index].append(way)
        heapq.heappush(tries, (first, last, index))
    return Walks(starts, plans, cells, frames, held_up)
