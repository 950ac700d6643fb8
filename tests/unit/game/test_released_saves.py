"""Saves that the first release of Emberdeep wrote, one a floor, and saves from before its
floors had pieces, in `version_2`. Never make them again."""

from pathlib import Path

import pytest
import walkthrough
import walkthrough_fights
from playthrough import FLOORS, SCENE
from walker import Player

from tilestep import ActorSystem, PieceKind, Pieces, Saves, load_scene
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
GUARDS = {"Barracks": 4, "Throne": 2}
CHANGED = {"door_open", "gate_open", "chest_open", "crystal_lit", ""}


def assert_pieces_are_as_painted(player):
    for piece in Pieces.of(player.world):
        if piece.kind in (PieceKind.DOOR, PieceKind.CHEST, PieceKind.PICKUP, PieceKind.SWITCH):
            things = player.scene.floors[piece.floor]["Things"]
            shown = player.dungeon.tiles.name_at(things, piece.cell)
            assert piece.is_on == (shown in CHANGED or shown.startswith("box")), piece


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
    assert len(dungeon.guards) == GUARDS.get(floor, 0)
    assert_pieces_are_as_painted(player)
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
    Saves(player.world, FOLDER, 3, baked.migrations() | {1: in_mid_opening}).load("Cellar")
    zone = Pieces.of(player.world)["Cellar/Opening"]
    dungeon = player.dungeon
    assert zone.is_on != plays
    assert not any(it.mover.get_config().allow_out_bound for it in dungeon.hero.terrain.walkers)
    dungeon.cutscenes.set_stage()
    dungeon.hero.tile.set_pos(*zone.cell)
    player.world.tick()
    assert dungeon.in_cutscene == plays
    player.world.close()


def from_the_opening(player):
    assert player.dungeon.in_cutscene
    walkthrough.cellar(player)


def from_the_mess(player):
    tiles = [it.tile for it in player.dungeon.guards]
    assert [(it.x, it.y) for it in tiles] == [(11, 3), (21, 6), (31, 3), (17, 11)]
    player.wait(4)
    assert "caught" not in player.events
    restarted(player)


def from_the_sentry(player):
    player.wait(1)
    assert (player.cell, player.dungeon.counters.caught) == ((3, 3), 1)
    restarted(player)


def from_the_last_fight(player):
    assert player.dungeon.fighting
    walkthrough_fights.last_fight(player)


def restarted(player):
    player.send("history.restart")
    player.wait(0.5)
    floor = player.dungeon.floor
    (walkthrough.cellar_puzzles if floor == "Cellar" else FLOORS[floor])(player)


@pytest.mark.parametrize(
    ("slot", "cell", "bag", "finish"),
    [
        ("Cellar-240", (7, 10), {}, from_the_opening),
        ("Cellar-1200", (24, 11), {"coin": 8}, restarted),
        ("Vault-2400", (20, 11), {"coin": 8}, restarted),
        ("Barracks-3840", (29, 5), {"coin": 21, "key": 1}, from_the_mess),
        ("Caught", (17, 14), {"coin": 20}, from_the_sentry),
        ("Icehouse-5520", (23, 19), {"coin": 31}, restarted),
        ("Forge-7200", (23, 13), {"coin": 48, "sword": 1}, restarted),
        ("Cavern-9360", (43, 14), {"coin": 50, "potion": 1, "sword": 1}, restarted),
        ("Throne-12000", (7, 15), {"coin": 54, "potion": 1, "sword": 1}, restarted),
        ("Throne-13440", (10, 4), {"coin": 54, "potion": 1, "sword": 1}, from_the_last_fight),
    ],
)
def test_a_save_from_before_the_pieces_opens_whole_and_its_floor_can_be_won(
    baked, slot, cell, bag, finish, caplog
):
    player = Player(baked.build())
    Saves(player.world, FOLDER / "version_2", 3, baked.migrations()).load(slot)
    dungeon, floor = player.dungeon, player.dungeon.floor
    assert (player.cell, dungeon.player.inventory.snapshot()) == (cell, bag)
    assert len(dungeon.guards) == GUARDS.get(floor, 0)
    assert_pieces_are_as_painted(player)
    finish(player)
    player.wait(0.5)
    assert dungeon.won or dungeon.floor != floor
    player.world.close()
    assert not caplog.records
