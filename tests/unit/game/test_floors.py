"""The painted puzzle floors, under the real rules."""

import numpy as np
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


ROOMY = ["Cellar", "Vault", "Barracks", "Icehouse", "Forge", "Throne"]


@pytest.mark.parametrize("floor", ROOMY)
def test_every_cell_but_the_kings_hall_is_in_a_room_whose_entrance_is_firm_ground(baked, floor):
    dungeon = arrive(baked, floor).dungeon
    terrain, rooms = dungeon.hero.terrain, dungeon.rooms.of(floor)
    hall = {*dungeon.combat.arena.cells, *dungeon.combat.arena.doorways}
    (left, top), size = terrain.floor.origin, (terrain.floor.width, terrain.floor.height)
    cells = {(left + x, top + y) for x, y in np.ndindex(size)}
    ground = {it for it in cells if not terrain.rule_at(*it).solid}
    outside = ground.difference(*(room.cells for room in rooms))
    assert outside <= (hall if floor == "Throne" else set())
    for room in rooms:
        rule = terrain.rule_at(*room.entrance)
        assert room.entrance in room.cells
        assert not (rule.solid or rule.slippery or rule.pushable)


def restart(player):
    player.send("history.restart")
    player.settle()
    player.wait(0.1)


def test_a_restart_sets_up_the_room_and_keeps_what_was_won_and_can_be_undone(baked):
    player = arrive(baked, "Cellar")
    tiles = player.dungeon.tiles
    player.walk("2R 2r")
    player.go(18, 15)
    painted = tiles.cells("box")
    player.walk("R 2r")
    jammed = player.cell, tiles.cells("box")
    restart(player)
    assert (player.cell, tiles.cells("box")) == ((18, 15), painted) != jammed
    assert (12, 10) in tiles.cells("box_on_plate") and not tiles.cells("gate_red")
    player.send("history.undo")
    assert (player.cell, tiles.cells("box")) == jammed
    player.send("history.redo")
    assert (player.cell, tiles.cells("box")) == ((18, 15), painted)


def test_a_restart_also_mends_the_room_that_she_left_in_a_mess(baked):
    player = arrive(baked, "Cellar")
    player.walk("2R 2r")
    player.go(18, 15)
    painted = player.dungeon.tiles.cells("box")
    player.walk("R 2r")
    player.go(28, 16)
    restart(player)
    assert (player.cell, player.dungeon.tiles.cells("box")) == ((28, 16), painted)


def test_a_restart_waits_for_a_sliding_crate_and_closes_a_sign(baked):
    player = arrive(baked, "Icehouse")
    dungeon, painted = player.dungeon, player.dungeon.tiles.cells("box")
    dungeon.hero.change_floor("Icehouse", 14, 11)
    player.walk("D")
    player.send("hero.press", WAYS["D"])
    player.send("hero.release", WAYS["D"])
    player.wait(0.1)
    assert dungeon.tiles.cells("box") != painted
    restart(player)
    assert (player.cell, dungeon.tiles.cells("box")) == ((14, 9), painted)

    dungeon.hero.change_floor("Icehouse", 2, 4)
    player.face("D")
    player.send("hero.interact")
    player.until(lambda: dungeon.talks.active)
    restart(player)
    assert player.cell == (2, 3) and dungeon.may_act


def test_the_first_hints_teach_walking_and_then_pushing(baked):
    player = arrive(baked, "Cellar")
    assert "{walk}" in player.dungeon.hint
    player.walk("2R")
    assert "push" in player.dungeon.hint
    player.walk("2r")
    assert player.dungeon.hint == ""


def test_no_node_of_a_floor_has_a_warning(baked):
    assert not baked.warnings
