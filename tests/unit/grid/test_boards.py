"""The arithmetic of boards. `tests/engine/nodes/test_boards.py` holds it against the engine."""

from itertools import product

import pytest

import tilestep as ts
from tilestep import Board, BoardLayout, BoardShape, FaceDirection

BOARDS = list(dict.fromkeys(Board(*it) for it in product(BoardShape, BoardLayout, (False, True))))


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_distance_counts_the_steps_of_a_flood(board):
    for start in (0, 0), (-3, 1), (2, -5):
        ring, seen = {start}, {start}
        for steps in range(1, 5):
            ring = {near for cell in ring for near in board.neighbours(cell)} - seen
            seen |= ring
            assert {board.distance(start, cell) for cell in ring} == {steps}
            for cell in ring:
                nearer = board.neighbour(start, board.side_towards(start, cell))
                assert board.distance(nearer, cell) == steps - 1


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_opposite_step_leads_back(board):
    for cell, way in product([(0, 0), (1, 0), (-2, -1), (3, 3)], FaceDirection):
        assert board.neighbour(board.neighbour(cell, way), ts.FaceHandler().opposite(way)) == cell


@pytest.mark.parametrize("layout", [BoardLayout.STACKED, BoardLayout.STACKED_OFFSET])
def test_a_zigzag_keeps_to_its_column_or_row(layout):
    for n in range(-2, 2):
        rows, columns = (Board(BoardShape.HEXAGON, layout, vertical) for vertical in (False, True))
        assert rows.neighbour((4, n), FaceDirection.UP) == (4, n - 1)
        assert columns.neighbour((n, 4), FaceDirection.RIGHT) == (n + 1, 4)


def test_a_floor_comes_back_with_its_board_and_a_square_one_names_none():
    world, board = ts.World(), Board(BoardShape.HEXAGON, vertical=True)
    ts.Floor.from_definition(ts.FloorDefinition("hexes", (), board=board), world)
    assert "board" not in ts.Floor(name="squares", world=world).snapshot()
    other = ts.World()
    other.restore(world.snapshot())
    assert other.get_state("floor:hexes").board == board
