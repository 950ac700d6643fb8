"""The painted puzzle floors, under the real rules."""

import pytest
import walkthrough
from walker import WAYS, Player

from tilestep import load_scene


@pytest.fixture(scope="module")
def baked():
    return load_scene("res://scenes/dungeon.tscn")


def arrive(baked, floor):
    """A new game, with the hero put on a floor's start."""
    player = Player(baked.build())
    player.until(lambda: player.dungeon.in_cutscene)
    player.listen()
    if floor != "Cellar":
        [start] = (it for it in player.scene.markers(floor) if it.name == "Start")
        player.dungeon.hero.change_floor(floor, *start.cell)
        player.settle()
    return player


def within_reach(player):
    """Where she can stop without pushing a crate, using a key or throwing the sword."""
    dungeon = player.dungeon
    paths, ice = dungeon.hero.terrain.path_map, set(dungeon.tiles.cells("ice"))
    offsets = dict(zip(WAYS.values(), [(-1, 0), (0, -1), (1, 0), (0, 1)], strict=True))
    found = [player.cell]
    for start in found:
        for way, (dx, dy) in offsets.items():
            cell = start
            while (cell == start or cell in ice) and paths.can_step(cell, way):
                cell = cell[0] + dx, cell[1] + dy
            if cell not in found:
                found.append(cell)
    return set(found)


def test_the_first_four_floors_lead_to_the_forge_with_every_chest_opened(baked):
    player = Player(baked.build())
    for play, below in [
        (walkthrough.cellar, "Vault"),
        (walkthrough.vault, "Barracks"),
        (walkthrough.barracks, "Icehouse"),
        (walkthrough.icehouse, "Forge"),
    ]:
        play(player)
        assert player.dungeon.floor == below
        assert "key" not in player.dungeon.player.inventory
    assert player.events.count("chest") == 4
    assert not {"caught", "locked"} & set(player.events)


def test_the_icehouse_has_a_shorter_way_without_the_chest(baked):
    player = arrive(baked, "Icehouse")
    player.dungeon.hero.change_floor("Icehouse", 20, 19)
    player.walk("U R r D R U u U R U L 5U")
    assert player.dungeon.floor == "Forge"


def test_the_throne_leads_to_the_king(baked):
    player = arrive(baked, "Throne")
    player.dungeon.player.inventory.add("sword")
    walkthrough.throne(player)
    player.walk("3U")
    player.until(lambda: player.dungeon.king is not None, seconds=2)
    assert "caught" not in player.events


@pytest.mark.parametrize("floor", ["Cellar", "Vault", "Barracks", "Icehouse", "Throne"])
def test_there_is_a_key_for_each_door(baked, floor):
    tiles = arrive(baked, floor).dungeon.tiles
    assert len(list(tiles.cells("key"))) == len(list(tiles.cells("door")))


@pytest.mark.parametrize(
    ("floor", "entry", "goal"),
    [
        ("Cellar", (7, 10), (13, 13)),
        ("Cellar", (18, 15), (24, 12)),
        ("Cellar", (18, 15), (33, 12)),
        ("Cellar", (24, 11), (21, 5)),
        ("Vault", (10, 21), (13, 17)),
        ("Vault", (13, 16), (6, 11)),
        ("Vault", (15, 13), (18, 8)),
        ("Vault", (18, 7), (25, 2)),
        ("Barracks", (19, 3), (26, 9)),
        ("Barracks", (23, 12), (14, 16)),
        ("Icehouse", (14, 9), (16, 18)),
        ("Icehouse", (20, 19), (25, 13)),
        ("Throne", (9, 26), (9, 19)),
        ("Throne", (9, 19), (4, 11)),
        ("Throne", (9, 19), (9, 11)),
    ],
)
def test_no_puzzle_can_be_walked_round(baked, floor, entry, goal):
    player = arrive(baked, floor)
    player.dungeon.hero.change_floor(floor, *entry)
    reach = within_reach(player)
    assert player.dungeon.hero.terrain.path_map.fits(goal)
    assert len(reach) > 10 and goal not in reach


@pytest.mark.parametrize("delay", [0, 0.45, 0.9, 1.35])
def test_nobody_runs_past_the_sentry(baked, delay):
    player = arrive(baked, "Barracks")
    player.dungeon.hero.change_floor("Barracks", 19, 14)
    player.wait(delay)
    player.walk("4L")
    assert "caught" in player.events


def test_the_elder_answers(baked):
    player, said = arrive(baked, "Cellar"), []
    player.dungeon.talks.add_hook(on_prompt=lambda prompt: prompt and said.append(prompt.text))
    player.go(5, 10)
    player.talk("L", 0)
    assert "plates" in said[-1]


def test_the_larder_in_the_icehouse_has_a_ledge_out_as_well_as_in(baked):
    player = arrive(baked, "Icehouse")
    player.go(3, 6)
    player.walk("D U")
    assert player.cell == (3, 8)
    player.walk("2R U")
    assert player.cell == (5, 6)
