"""A save keeps the restart point, so nobody is trapped in a puzzle that he has spoilt."""

import pytest

import tilestep as ts
from tilestep import FaceDirection as D
from tilestep.history._store import read_stored, write_stored
from unit.history.test_undo import Game


def game_in(folder, **options):
    game = Game("@.$..#")
    game.saves = ts.Saves(game.world, folder, **options)
    return game


def spoil(game, *, point=True):
    """Push the box against the wall, and save. Gives the state that a restart should bring."""
    if point:
        game.tap(D.RIGHT)
        game.undo.set_restart_point()
    entry = game.state()
    game.tap(D.RIGHT, D.RIGHT, D.RIGHT)
    game.saves.save("stuck")
    assert game.state() != entry
    return entry


@pytest.mark.parametrize("point", [True, False])
def test_a_restart_after_a_load_leads_where_it_did_before(tmp_path, point):
    entry = spoil(game_in(tmp_path), point=point)
    for _ in range(2):  # A save of what was loaded has it too.
        game = game_in(tmp_path)
        game.saves.load("stuck")
        game.saves.save("stuck")
    stuck = game.state()
    game.send("restart")
    assert game.state() == entry
    game.send("undo")
    assert game.state() == stuck
    game.send("redo")
    assert game.state() == entry


def test_a_save_in_the_move_that_sets_the_point_does_not_keep_the_one_before(tmp_path):
    game = game_in(tmp_path)
    game.tap(D.RIGHT)
    game.tap(D.RIGHT, wait=0.05)
    game.undo.set_restart_point()
    game.saves.save("a")
    game.saves.load("a")
    loaded = game.state()
    game.tap(D.RIGHT)
    game.send("restart")
    assert game.state() == loaded


@pytest.mark.parametrize("way", ["first", "later", "carried", "before recording"])
def test_a_recording_has_the_point_of_a_load(tmp_path, way):
    first = game_in(tmp_path)
    ts.Recorder(first.world, in_saves=True)
    entry, game = spoil(first), game_in(tmp_path)
    if way == "before recording":
        game.saves.load("stuck")
        game.tap(D.LEFT)
    recorder = ts.Recorder(game.world, in_saves=way == "carried", exact=True)
    if way == "later":
        game.tap(D.RIGHT)
    if way != "before recording":
        game.saves.load("stuck")
    game.send("restart")
    recorder.stop().save(tmp_path / "run.replay")
    again = game_in(tmp_path)
    ts.replay(tmp_path / "run.replay", again.world)
    assert again.state() == game.state() == entry


def test_migrations_reach_the_point(tmp_path):
    def count_turns(snapshot):
        snapshot["state"]["realm"]["turn"] = 7

    spoil(game_in(tmp_path))
    game = game_in(tmp_path, version=2, migrations={1: count_turns})
    game.saves.load("stuck")
    game.send("restart")
    assert (game.realm.turn, game.hero.tile.x) == (7, 1)


@pytest.mark.parametrize("damage", [{}, 3, {"tick": "soon"}])
def test_a_damaged_point_is_refused_and_changes_nothing(tmp_path, damage):
    spoil(game := game_in(tmp_path))
    path, before = game.saves.slots()[0].path, game.world.hash()
    write_stored(path, "save", 2, read_stored(path, "save", 2)[1] | {"restart": damage})
    with pytest.raises(ts.SaveError):
        game.saves.load("stuck")
    assert game.world.hash() == before and game.undo.can_undo
