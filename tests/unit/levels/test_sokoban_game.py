"""Playing Sokoban without the engine."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilestep import DataError, FaceDirection, SokobanGame, load_sokoban

RIGHT = FaceDirection.RIGHT
SET = load_sokoban(
    "set.sok",
    text="7#|#@-$.-#|#5-#|7#\n\n5#|#-$.#|5#\n\n7#|#.4-#|#-$*--#|#-@$-.#|#5-#|7#\n\n6#|#@*--#|6#",
    keep_broken=True,
)


def play(game, lurd):
    game.world.run(game.play(lurd))


def test_a_held_key_solves_a_level_and_stops_there():
    game, solved = SokobanGame(SET), []
    game.add_hook(on_solve=lambda game: solved.append(game.lurd))
    game.world.send("hero.press", RIGHT)
    game.world.advance(2)
    assert (solved, game.moves, game.pushes, game.boxes) == (["rR"], 2, 1, {(4, 1)})
    assert game.world.snapshot()["state"]["sokoban"]["best"] == [[1, 2, 1]]


def test_the_next_level_skips_a_broken_one_and_takes_input_again():
    game = SokobanGame(SET)
    play(game, "2r")
    game.world.send("sokoban.next")
    game.world.send("hero.press", RIGHT)
    game.world.send("hero.release", RIGHT)
    game.world.advance(1)
    assert (game.puzzle.number, game.solved, game.lurd) == (3, False, "R")
    assert (game.best, game.neighbour(-1)) == ({1: (2, 1)}, 1)


def test_a_restart_in_the_middle_of_a_push_leaves_nothing_of_it():
    game = SokobanGame(SET)
    game.world.send("hero.press", RIGHT)
    game.world.advance(0.17)
    assert len(list(game.floor["things"].dynamic_layer)) == 2 and game.boxes == {(3, 1)}
    game.world.send("sokoban.restart")
    game.world.advance(1)
    assert (game.moves, game.boxes, game.hero.cells) == (0, {(3, 1)}, ((1, 1),))
    play(game, "rr")
    assert game.solved


def test_a_wrong_choice_changes_nothing():
    game = SokobanGame(SET)
    play(game, "r")
    before = game.world.hash()
    for number, error in ((2, DataError), (0, IndexError), (5, IndexError)):
        with pytest.raises(error):
            game.select(number)
    with pytest.raises(ValueError, match='move 2 is "x"'):
        play(game, "rx")
    assert game.world.hash() == before


def test_a_blocked_move_is_named_and_not_counted():
    game = SokobanGame(SET)
    with pytest.raises(ValueError, match=r"move 2 is blocked at \(2, 0\)"):
        play(game, "rur")
    assert game.lurd == "r"


def test_a_level_that_begins_in_order_is_not_solved_yet():
    game = SokobanGame(SET, 4)
    assert (game.solved, game.boxes_left) == (False, 0)
    play(game, "r")
    assert (game.solved, game.boxes_left) == (False, 1)


def test_a_click_walks_round_boxes_and_counts():
    game = SokobanGame(SET)
    game.world.send("hero.walk_to", 5, 1)
    game.world.advance(2)
    assert (game.hero.cells, game.moves, game.pushes) == (((5, 1),), 6, 0)


@settings(max_examples=40)
@given(st.text("lurd", max_size=30))
def test_play_agrees_with_the_rules_written_out(letters):
    game = SokobanGame(SET, 3)
    puzzle, lurd = game.puzzle, ""
    (x, y), boxes = puzzle.player, set(puzzle.boxes)
    for letter in letters:
        dx, dy = {"l": (-1, 0), "u": (0, -1), "r": (1, 0), "d": (0, 1)}[letter]
        near, far = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        game.world.send("sokoban.play", letter)
        game.world.advance(0.15)
        stuck = near in puzzle.walls or (near in boxes and far in boxes | puzzle.walls)
        if not stuck and boxes != puzzle.goals:
            lurd += letter.upper() if near in boxes else letter
            (x, y), boxes = near, {far if box == near else box for box in boxes}
        assert (game.lurd, game.boxes, game.boxes_left) == (lurd, boxes, len(boxes - puzzle.goals))
