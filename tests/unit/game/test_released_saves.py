"""Saves that the first release of Emberdeep wrote, one a floor. Never make them again."""

from pathlib import Path

import pytest
from playthrough import FLOORS, SCENE
from walker import Player

from tilestep import ActorSystem, Saves, load_scene
from tilestep.cli._check import check

FOLDER = Path(__file__).with_name("released_saves")
SAVED = {
    "Cellar": ((17, 15), {}, 0),
    "Vault": ((8, 16), {"coin": 8, "key": 1}, 0),
    "Barracks": ((23, 5), {"coin": 21}, 0),
    "Icehouse": ((11, 14), {"coin": 31}, 0),
    "Forge": ((19, 4), {"coin": 45, "sword": 1}, 1),
    "Cavern": ((21, 8), {"coin": 46, "potion": 1, "sword": 1}, 11),
    "Throne": ((9, 25), {"coin": 48, "potion": 1, "sword": 1}, 22),
}


@pytest.fixture(scope="module")
def baked():
    return load_scene(SCENE)


@pytest.mark.parametrize("floor", FLOORS)
def test_it_opens_whole_and_plays_on(baked, floor, caplog, tmp_path):
    player, migrations = Player(baked.build()), baked.migrations()
    dungeon, saves = player.dungeon, Saves(player.world, FOLDER, max(migrations) + 1, migrations)
    saves.load(floor)
    assert (player.cell, dungeon.player.inventory.snapshot(), dungeon.counters.slain) == SAVED[
        floor
    ]
    assert dungeon.floor == floor and dungeon.hero is dungeon.realm.hero
    assert dungeon.player in ActorSystem.of(player.world).actors
    player.wait(0.5)
    saves.folder = str(tmp_path)
    assert Path(saves.save(floor).path).stat().st_size < 8_000
    player.send("history.restart")
    player.world.tick()
    if floor in ("Vault", "Barracks"):
        FLOORS[floor](player)
        assert dungeon.floor != floor
    player.world.close()
    assert not caplog.records


def test_check_tries_a_save_in_a_scene(capsys):
    assert check([str(FOLDER / "Forge.save")], as_json=False, scene=SCENE) == 0
    assert f"it loads in {SCENE}, as version " in capsys.readouterr().out
    assert check([str(FOLDER / "Forge.save")], as_json=False, scene="res://tests/room/room.tscn")


@pytest.mark.parametrize(("entry", "plays"), [(None, False), (2, True), (8, False)])
def test_a_cutscene_that_was_saved_in_its_middle_counts_as_unseen(baked, entry, plays):
    def in_mid_opening(snapshot):
        if entry is not None:
            snapshot["state"]["cutscenes"] |= {"playing": "opening", "place": [entry, 0]}
        baked.migrations()[1](snapshot)

    player = Player(baked.build())
    Saves(player.world, FOLDER, 2, {1: in_mid_opening}).load("Cellar")
    dungeon = player.dungeon
    assert dungeon.cutscenes.stories.flags.seen_opening != plays
    assert not any(it.mover.get_config().allow_out_bound for it in dungeon.hero.terrain.walkers)
    dungeon.hero.tile.set_pos(*dungeon.markers("cutscene")[0].cell)
    player.world.restore(player.world.snapshot())
    assert dungeon.in_cutscene == plays
    player.world.close()
