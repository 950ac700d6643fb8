"""The sword, the monsters and the King, on the game's own floors."""

import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from walker import Player
from walkthrough_fights import SIDES, cavern, fight, forge, last_fight, shoot

from tilestep import BattleState, Drops, FaceDirection, Pieces, StagePlay, load_scene


@pytest.fixture(scope="module")
def scene():
    """One world for all the tests, and its state after the opening."""
    built = load_scene("res://scenes/dungeon.tscn").build()
    built.world.tick()
    Player(built).listen()
    yield built, built.world.snapshot()
    built.world.close()


@pytest.fixture(scope="module")
def other(scene):
    world = scene[0].scene.build().world
    yield world
    world.close()


@pytest.fixture(autouse=True)
def no_errors(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


def arrive(scene, floor, cell=None, *, seed=0, sword=True):
    """A player on a floor, at its start or on a cell."""
    built, opening = scene
    built.world.restore(opening)
    built.world.random.seed(seed)
    player, dungeon = Player(built), built.rules
    start = next(it.cell for it in dungeon.scene.markers(floor) if it.name == "Start")
    if sword:
        dungeon.player.inventory.add("sword")
    dungeon.hero.change_floor(floor, *(cell or start))
    player.wait(0.1)
    return player


def duel(scene, name, cell):
    """The hero on (7, 4) of the smithy, and one monster."""
    player = arrive(scene, "Forge", (7, 4))
    return player, player.dungeon, player.dungeon.combat.summon(name, cell)


def before_the_king(scene, seed=0):
    doorway = scene[0].rules.combat.arena.doorways[0]
    player = arrive(scene, "Throne", doorway, seed=seed)
    player.listen()
    return player


def with_the_king(scene):
    player = before_the_king(scene)
    dungeon = player.dungeon
    free = dungeon.combat.open_ground(dungeon.combat.arena.cells)
    dungeon.hero.change_floor("Throne", *free[-5])
    player.until(lambda: dungeon.king)
    return player, dungeon, dungeon.king


def test_there_is_no_throw_before_the_smith_gives_the_sword(scene):
    player = arrive(scene, "Forge", (4, 4), sword=False)
    player.send("game.throw")
    player.wait(0.1)
    assert player.dungeon.missiles() == []
    player.talk("U")
    player.send("game.throw")
    player.wait(0.05)
    assert [kind for kind, _ in player.dungeon.missiles()] == ["sword"]


def test_the_sword_crosses_lava_lights_a_crystal_and_comes_back(scene):
    player = arrive(scene, "Forge", (7, 5))
    combat = player.dungeon.combat
    player.send("game.throw", FaceDirection.DOWN)
    player.wait(0.5)
    assert (combat.thing_at((7, 7)), combat.thing_at((15, 4))) == ("crystal_lit", "gate_open")
    assert combat.sword.ready


def test_the_sword_stops_at_the_pot_that_it_breaks(scene):
    player = arrive(scene, "Forge")
    shoot(player, 10, 4, "RIGHT")
    assert player.dungeon.combat.thing_at((14, 4)) == ""
    assert player.dungeon.combat.sword.entity.position[0] < 12


@pytest.mark.parametrize(("whetstones", "left"), [(0, 3), (1, 2)])
def test_a_throw_hurts_once_and_a_whetstone_doubles_that(scene, whetstones, left):
    player, dungeon, skeleton = duel(scene, "skeleton", (10, 4))
    if whetstones:
        dungeon.player.inventory.add("whetstone")
    shoot(player, 7, 4, "RIGHT")
    assert skeleton.hp == left


@pytest.mark.parametrize(("name", "x"), [("slime", 8), ("bat", 9), ("skeleton", 11)])
@pytest.mark.parametrize(("dodge", "lost"), [(None, 1), ("U", 0)])
def test_an_attack_is_announced_and_can_be_dodged(scene, name, x, dodge, lost):
    player, dungeon, monster = duel(scene, name, (x, 4))
    player.until(dungeon.danger_cells)
    assert dungeon.cell in dungeon.danger_cells()
    player.wait(0.35)  # A slow reaction.
    assert dungeon.player.hp == dungeon.player.max_hp
    if dodge:
        player.walk("L" if name == "slime" else dodge)
    player.until(lambda: not monster.aimed_cells and not dungeon.missiles())
    assert dungeon.player.max_hp - dungeon.player.hp == lost


def test_a_hit_makes_the_hero_safe_for_a_while(scene):
    player = arrive(scene, "Forge")
    combat, wren = player.dungeon.combat, player.dungeon.player
    for seconds, lost in (1, 1), (0.3, 1), (0, 2):
        combat.hurt_hero(1)
        assert wren.max_hp - wren.hp == lost
        player.wait(seconds)


def test_monsters_hold_still_while_the_hero_cannot_answer(scene):
    player, dungeon, _ = duel(scene, "slime", (8, 4))
    player.until(dungeon.danger_cells)
    with dungeon.steering.lock():
        player.wait(3)
    assert dungeon.player.hp == dungeon.player.max_hp and dungeon.danger_cells()


def test_a_slain_slime_leaves_a_drop(scene):
    player, dungeon, slime = duel(scene, "slime", (11, 4))
    assert fight(player, lambda: [] if slime.is_dead else [slime])
    assert [drop.item for drop in Drops.of(dungeon.world)] in (["coin"], ["heart"])
    assert dungeon.counters.slain == 1


@pytest.mark.parametrize(
    ("coins", "answer", "bag", "max_hp"),
    [
        (21, 1, {"coin": 1, "whetstone": 1}, 8),
        (19, 1, {"coin": 19}, 8),
        (13, 2, {"coin": 1}, 10),
        (11, 2, {"coin": 11}, 8),
    ],
)
def test_the_trader_sells_only_for_the_full_price(scene, coins, answer, bag, max_hp):
    player = arrive(scene, "Forge", (12, 3), sword=False)
    wren = player.dungeon.player
    wren.inventory.add("coin", coins)
    player.talk("U", answer, 2 if "whetstone" in bag else 3)
    assert (wren.inventory.snapshot(), wren.max_hp) == (bag, max_hp)


def test_the_forge_and_the_cavern_can_be_played_through(scene):
    player = arrive(scene, "Forge", sword=False)
    forge(player)
    assert player.dungeon.floor == "Cavern"
    cavern(player)
    stage = StagePlay.of(player.dungeon.scene.floors["Cavern"])
    assert [stage.state_of(zone.id) for zone in stage.definition.battle_zones] == [
        BattleState.WON
    ] * 3
    assert player.dungeon.floor == "Throne"


def test_a_retry_in_the_cavern_keeps_the_battles_that_were_won(scene):
    player = arrive(scene, "Cavern")
    dungeon = player.dungeon
    player.go(19, 8)
    assert fight(player)
    player.go(42, 15)
    player.until(lambda: dungeon.player.is_dead, seconds=120)
    player.send("game.retry")
    player.wait(0.2)
    assert StagePlay.of(dungeon.scene.floors["Cavern"]).state_of("slimes") is BattleState.WON
    assert dungeon.player.hp == dungeon.player.max_hp


def test_a_sword_in_the_air_wins_no_battle_for_a_dead_hero(scene):
    player, dungeon, skeleton = duel(scene, "skeleton", (11, 4))
    player.send("game.throw", FaceDirection.RIGHT)
    dungeon.player.take_damage(99)
    player.wait(1)
    assert skeleton.hp == skeleton.max_hp


def test_the_king_summons_bats_whatever_lives_outside_his_arena(scene):
    player, dungeon, king = with_the_king(scene)
    for _ in range(2):
        dungeon.combat.summon("slime", Pieces.of(dungeon.world)["Throne/Showdown"].cell)
    king.take_damage(king.max_hp // 3)
    player.until(king.servants)
    assert [it.monster_id for it in king.servants()] == ["bat", "bat"]


def test_the_shield_falls_with_the_last_crystal_and_rises_with_the_next_phase(scene):
    _, dungeon, king = with_the_king(scene)
    crystals = dungeon.combat.arena.crystals
    for cell in crystals:
        king.take_blow(5)
        assert king.shielded and king.hp == king.max_hp
        dungeon.items.strike(cell)
        king.on_crystal()
    king.take_blow(king.max_hp // 3)
    assert (king.phase, king.shielded) == (1, True)
    assert {dungeon.combat.thing_at(cell) for cell in crystals} == {"crystal_gold"}


@pytest.mark.parametrize("seed", range(2))
def test_the_king_can_be_beaten_with_nothing_bought(scene, seed):
    player = before_the_king(scene, seed)
    last_fight(player)
    assert player.dungeon.won


def test_standing_still_loses_the_last_fight_and_a_retry_begins_it_anew(scene):
    player, dungeon, _ = with_the_king(scene)
    player.until(lambda: dungeon.player.is_dead, seconds=120)
    player.send("game.retry")
    player.wait(0.2)
    last_fight(player)
    assert dungeon.won


COMMANDS = st.lists(
    st.tuples(
        st.sampled_from(["hero.press", "hero.release", "game.throw"]), st.sampled_from(SIDES)
    ),
    min_size=8,
    max_size=24,
)


@pytest.mark.parametrize("place", ["Cavern", "Throne"])
@settings(max_examples=3, deadline=None, derandomize=True, phases=[Phase.generate])
@given(before=COMMANDS, after=COMMANDS)
def test_a_fight_goes_on_the_same_in_any_world_that_loads_it(scene, other, place, before, after):
    def play(world, commands):
        for command in commands:
            world.send(*command)
            for _ in range(17):
                world.tick()

    player = with_the_king(scene)[0] if place == "Throne" else arrive(scene, place, (68, 7))
    world = player.dungeon.world
    play(world, before)
    saved = json.dumps(world.snapshot())
    for each in world, other:
        each.restore(json.loads(saved))
        play(each, after)
    assert world.hash() == other.hash()


def test_the_nodes_place_the_games_own_monsters(scene):
    built, _ = scene
    before_the_king(scene)
    king = built.actors["Throne/Things/King"]
    assert (type(king).__name__, king.walker.size) == ("King", (2, 2))
    assert king in built.rules.combat.monsters()


def test_a_tap_on_the_tick_after_a_restart_is_heard(scene):
    built = scene[0].scene.build()
    built.world.tick()
    Player(built).listen()
    world, (x, y) = built.world, built.rules.cell
    world.advance(1)
    world.send("history.restart")
    world.tick()
    world.send("hero.press", int(FaceDirection.RIGHT))
    world.send("hero.release", int(FaceDirection.RIGHT))
    world.advance(1)
    assert built.rules.cell == (x + 1, y)
    world.close()
