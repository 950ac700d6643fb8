"""Random walks on an open map that never run into each other."""

import math
import random

from tilestep import FaceDirection, get_face_movement

FRAMES_A_STEP = 12
WAYS = [FaceDirection.LEFT, FaceDirection.UP, FaceDirection.RIGHT, FaceDirection.DOWN]


def side_for(count):
    """The side of a map of which `count` walkers fill 15%."""
    return round(math.sqrt(count / 0.15))


def random_walks(count, steps):
    """Each walker's first cell, directions and last cell. Walker n starts in frame n % 12."""
    rng, side = random.Random(1), side_for(count)
    starts = rng.sample([(x, y) for x in range(0, side - 1, 2) for y in range(side)], count)
    # Each keeps the cell behind it until its next step, so it always has somewhere to go.
    cells, behind = list(starts), [(x + 1, y) for x, y in starts]
    free = {(x, y) for x in range(side) for y in range(side)} - {*cells, *behind}
    plans = [[] for _ in starts]
    for frame in range(steps * FRAMES_A_STEP):
        left = set()
        for index in range(frame % FRAMES_A_STEP, count, FRAMES_A_STEP):
            x, y = cells[index]
            for way in rng.sample(WAYS, 4):
                dx, dy = get_face_movement(way)
                if (target := (x + dx, y + dy)) in free or target == behind[index]:
                    break
            free.discard(target)
            left |= {behind[index]} - {target}
            behind[index], cells[index] = (x, y), target
            plans[index].append(way)
        free |= left
    return starts, plans, cells
