"""The game's own puzzles."""

from collections import deque
from pathlib import Path

import pytest

from tilestep import SokobanGame, load_sokoban

PUZZLES = load_sokoban(Path(__file__).parents[3] / "data/puzzles/lamplighter.sok")
WAYS = {"l": (-1, 0), "r": (1, 0), "u": (0, -1), "d": (0, 1)}


def solve(puzzle):
    walls, goals = set(puzzle.walls), set(puzzle.goals)
    queue, seen = deque([(puzzle.player, frozenset(puzzle.boxes), "")]), set()
    while queue:
        (x, y), boxes, path = queue.popleft()
        if boxes == goals:
            return path
        for letter, (dx, dy) in WAYS.items():
            to, (bx, by), moved = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy), boxes
            if to in boxes:
                cornered = {(bx - 1, by), (bx + 1, by)} & walls and {
                    (bx, by - 1),
                    (bx, by + 1),
                } & walls
                if (bx, by) in walls or (bx, by) in boxes or (cornered and (bx, by) not in goals):
                    continue
                moved = boxes - {to} | {(bx, by)}
            if to not in walls and (to, moved) not in seen:
                seen.add((to, moved))
                queue.append((to, moved, path + letter))
    return None


@pytest.mark.parametrize("number", range(1, 7))
def test_each_puzzle_can_be_solved(number):
    game = SokobanGame(PUZZLES, number)
    moves = solve(game.puzzle)
    assert moves
    game.world.run(game.play(moves))
    assert game.solved
