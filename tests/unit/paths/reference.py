"""Seeded maps, and the rules of walking written again as plainly as can be."""

import heapq
import math
import random

from tilestep import Diagonals, FaceDirection, PathMap, get_face_movement

DIRECTIONS = list(FaceDirection)[1:]
BY_OFFSET = {get_face_movement(direction): direction for direction in DIRECTIONS}


class Case:
    """A third of the seeds give only walls, which is where searches jump."""

    def __init__(self, seed, diagonals):
        self.random = pick = random.Random(seed)
        is_plain = seed % 3 == 0
        width, height = pick.randint(1, 13), pick.randint(1, 13)
        if seed % 30 == 0:  # longer than two words of bits
            width, height = pick.sample([pick.randint(126, 135), 5], 2)
        x, y = pick.randint(-9, 9), pick.randint(-9, 9)
        self.map = PathMap(width, height, (x, y))
        self.cells = [(x + i, y + j) for j in range(height) for i in range(width)]
        self.diagonals = diagonals
        self.size = (1, 1) if is_plain else pick.choice([(1, 1), (1, 1), (2, 1), (1, 3), (2, 2)])
        walls = pick.uniform(0, 0.35 if self.size == (1, 1) and seed % 30 else 0.12)
        costs = [pick.choice([1, 2.5])] if is_plain else pick.sample([0.3, 1, 1, 2, 7.1], 3)
        edges = 0 if is_plain else pick.choice([0, 0.04, 0.1])
        self.costs, self.no_enter, self.no_leave = {}, {}, {}
        for cell in self.cells:
            cost = self.costs[cell] = math.inf if pick.random() < walls else pick.choice(costs)
            no_enter = self.no_enter[cell] = [d for d in DIRECTIONS[:4] if pick.random() < edges]
            no_leave = self.no_leave[cell] = [d for d in DIRECTIONS[:4] if pick.random() < edges]
            self.map.set_cell(*cell, cost=cost, no_enter=no_enter, no_leave=no_leave)
        self.obstacles = pick.choices(self.cells, k=pick.randint(0, 3))
        self.taken = set(self.obstacles)
        self.start = pick.choice([cell for cell in self.cells if self.fits(cell)] or self.cells)
        self.options = {"diagonals": diagonals, "size": self.size, "obstacles": self.obstacles}

    def body(self, cell, size=None):
        width, height = size or self.size
        return [(cell[0] + i, cell[1] + j) for j in range(height) for i in range(width)]

    def is_solid(self, cell):
        return self.costs.get(cell, math.inf) == math.inf

    def fits(self, cell):
        return not any(self.is_solid(part) or part in self.taken for part in self.body(cell))

    def can_step(self, cell, dx, dy):
        x, y = cell
        if dx and dy:
            ways = [
                self.can_step(cell, dx, 0) and self.can_step((x + dx, y), 0, dy),
                self.can_step(cell, 0, dy) and self.can_step((x, y + dy), dx, 0),
            ]
            return self.allows_corner(ways)
        direction = BY_OFFSET[dx, dy]
        return self.fits((x + dx, y + dy)) and not any(
            direction in [*self.no_leave.get((i, j), ()), *self.no_enter[i + dx, j + dy]]
            for i, j in self.body(cell)
        )

    def allows_corner(self, ways):
        is_cutting = self.diagonals is Diagonals.CORNER_CUTTING
        return self.diagonals is not Diagonals.NONE and (any if is_cutting else all)(ways)

    def step_cost(self, cell, dx, dy):
        under = self.body((cell[0] + dx, cell[1] + dy))
        return max(self.costs[part] for part in under) * math.hypot(dx, dy)

    def dijkstra(self, start):
        done, heap = {}, [(0, start)]
        while heap:
            cost, cell = heapq.heappop(heap)
            if cell not in done:
                done[cell] = cost
                for dx, dy in BY_OFFSET:
                    to = (cell[0] + dx, cell[1] + dy)
                    if to not in done and self.can_step(cell, dx, dy):
                        heapq.heappush(heap, (cost + self.step_cost(cell, dx, dy), to))
        return done

    def touches(self, cell, goal):
        pairs = [(mine, its) for mine in self.body(cell) for its in goal]
        gap, (x, y), (i, j) = min((math.dist(*pair), *pair) for pair in pairs)
        sides = [not self.is_solid((x, j)), not self.is_solid((i, y))]
        return gap == 1 or (1 < gap < 2 and self.allows_corner(sides))

    def check_steps(self, route):
        cell, cost = route.start, 0
        for direction, to in zip(route.directions, route.cells, strict=True):
            offset = get_face_movement(direction)
            assert self.can_step(cell, *offset)
            cell, cost = to, cost + self.step_cost(cell, *offset)
        assert math.isclose(route.cost, cost)
