"""Saves that are written over several frames."""

import asyncio
import json
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilestep import Recorder, SaveError, Undo
from tilestep.history import _store
from tilestep.history._saves import writing
from unit.history.test_saves import DOWN, RIGHT, Game


@pytest.fixture(params=["with threads", "as in a browser"])
def game(request, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "_HAS_THREADS", request.param == "with threads")
    monkeypatch.setattr(writing, "_A_FRAME", 0)
    game = Game(tmp_path)
    game.told = []
    game.saves.add_hook(
        on_save=lambda _, slot: game.told.append(slot.name),
        on_save_failed=lambda _, error: game.told.append(error),
    )
    return game


def play(game, frames):
    """Runs a function in a frame, and then plays on until the saves have told of something."""

    async def main():
        frames()
        assert game.told == []
        while not game.told:
            game.gold += 1
            game.hall.set_block(game.gold, 3, 1)
            game.tap(RIGHT)
            await asyncio.sleep(0)

    asyncio.run(main())


def content(file):
    data = _store.read_stored(file, "save", 2)[1]
    return json.dumps(data | {"saved_at": None})


def test_it_holds_the_moment_of_the_call_whatever_is_played_meanwhile(game, tmp_path):
    Undo.of(game.world), Recorder(game.world, in_saves=True)
    game.tap(RIGHT)
    game.saves.load(game.saves.save("now").name)
    game.tap(RIGHT)
    game.saves.save("now")
    game.told.clear()
    play(game, lambda: game.saves.save_soon("soon"))
    assert game.told == ["soon"] and game.gold > 3
    assert content(tmp_path / "soon.save") == content(tmp_path / "now.save")


def test_the_main_thread_does_not_wait_for_the_disk(game, monkeypatch):
    threads = []
    monkeypatch.setattr(_store, "_replace", lambda *_: threads.append(threading.current_thread()))
    play(game, lambda: game.saves.save_soon(1))
    assert (threads == [threading.main_thread()]) is not writing._HAS_THREADS


@pytest.mark.parametrize("frames", [0, 1, 4])
def test_a_load_in_another_world_straight_after_sees_it(game, tmp_path, frames):
    async def main():
        game.gold = 7
        game.saves.save_soon(1)
        for _ in range(frames):
            await asyncio.sleep(0)
        assert not (tmp_path / "1.save").exists()
        other = Game(tmp_path)
        other.saves.load(1)
        assert other.gold == 7 and game.told == ["1"]

    asyncio.run(main())


def test_a_later_save_list_or_delete_comes_after_it(game):
    async def main():
        game.saves.save_soon(1, {"by": "auto"})
        game.saves.save(1, {"by": "hand"})
        game.saves.save_soon(2)
        game.saves.delete(2)
        game.saves.save_soon(3)
        assert {it.name: it.info for it in game.saves.slots()} == {"1": {"by": "hand"}, "3": {}}

    asyncio.run(main())


def test_the_end_of_the_game_finishes_it_and_skips_those_overtaken(game, tmp_path):
    async def main():
        for game.gold in range(5):
            game.saves.save_soon(1, {"gold": game.gold})

    asyncio.run(main())
    assert game.told == ["1", "1"]
    assert _store.read_header(tmp_path / "1.save", "save", 2)[1]["info"] == {"gold": 4}


def test_a_failure_is_told_and_the_next_save_works(game, tmp_path):
    (tmp_path / "1.save").mkdir()
    play(game, lambda: game.saves.save_soon(1))
    [error] = game.told
    assert isinstance(error, SaveError) and "cannot write the save" in str(error)
    game.told.clear()
    play(game, lambda: game.saves.save_soon(2))
    assert game.told == ["2"]


def test_without_a_hook_a_failure_is_logged(tmp_path, caplog):
    (tmp_path / "1.save").mkdir()
    Game(tmp_path).saves.save_soon(1)
    assert 'the slot "1" was not saved' in caplog.text


def test_the_heros_autosave_does_not_hold_up_its_frame(game):
    game.hero.mover.config(auto_save=True)
    play(game, lambda: game.tap(DOWN))
    assert game.told[0] == "autosave"


_DATA = st.recursive(
    st.none() | st.integers() | st.text(max_size=2) | st.just([0.5] * 2001),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.text(max_size=2) | st.integers(0, 1), inner, max_size=3)
    ),
    max_leaves=8,
)


@settings(max_examples=40)
@given(_DATA, st.integers(0, 4))
def test_the_pieces_of_a_file_add_up_to_its_json(data, depth):
    whole = json.dumps(data, separators=(",", ":")).encode()
    assert b"".join(_store.json_pieces(data, depth)) == whole
