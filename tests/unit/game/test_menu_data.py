"""The menus' data: the puzzles, and the player's settings."""

from collections import deque
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.menus.preferences import Preferences, load_preferences, rebound, save_preferences
from tilestep import DataError, SokobanGame, load_sokoban

PUZZLES = load_sokoban(Path(__file__).parents[3] / "data/puzzles/lamplighter.sok")
WAYS = {"l": (-1, 0), "r": (1, 0), "u": (0, -1), "d": (0, 1)}
BINDINGS = {"up": ("key W", "key Up", "button 1"), "undo": ("key Z",), "use": ("key E", "button 0")}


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


def test_a_clash_swaps_two_controls():
    changed = rebound(BINDINGS, "up", "key W", "key Z")
    assert (changed["up"][0], changed["undo"]) == ("key Z", ("key W",))


def test_an_action_keeps_its_only_key():
    with pytest.raises(LookupError, match="undo"):
        rebound(BINDINGS, "use", None, "key Z")


@given(st.lists(st.tuples(st.sampled_from([*BINDINGS]), st.booleans(), st.sampled_from("WZEQ"))))
def test_no_key_ever_has_two_actions_and_no_action_none(changes):
    bindings = BINDINGS
    for action, replaces, key in changes:
        old = next(it for it in bindings[action] if "key" in it) if replaces else None
        try:
            bindings = rebound(bindings, action, old, f"key {key}")
        except LookupError:
            continue
        everything = [it for controls in bindings.values() for it in controls]
        assert f"key {key}" in bindings[action]
        assert len(everything) == len(set(everything))
        assert all(any("key" in it for it in controls) for controls in bindings.values())


def test_settings_come_back_from_their_file(tmp_path):
    path = str(tmp_path / "settings.yaml")
    assert load_preferences(path) == Preferences()
    for chosen in (Preferences(), Preferences(0, 10, True, BINDINGS)):
        save_preferences(path, chosen)
        assert load_preferences(path) == chosen
        save_preferences(path, load_preferences(path))


def test_a_wrong_setting_is_named_with_its_line(tmp_path):
    (path := tmp_path / "settings.yaml").write_text("music: 3\neffects: 99\n")
    with pytest.raises(DataError, match=r"settings\.yaml:2"):
        load_preferences(str(path))
