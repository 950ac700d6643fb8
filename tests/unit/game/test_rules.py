"""Each rule of the dungeon, on a small floor."""

import logging

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from small_floors import WAYS, Game, make_project

from game.rules.combat import Combat
from tilestep import DataError, Recorder, Saves, replay


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch, caplog):
    make_project(tmp_path)
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    assert [it.getMessage() for it in caplog.get_records("call") if it.levelno > logging.INFO] == []


def reloaded(game, *floor):
    """A new game that has loaded a save of this one."""
    Saves(game.world, "saves").save("slot")
    other = Game(*floor)
    Saves(other.world, "saves").load("slot")
    return other


def test_gates_open_for_good_when_every_plate_of_their_colour_has_a_box():
    game = Game("@$r.R .$r.B")
    game.walk("R")
    assert (game.at(2, 0), game.at(4, 0)) == ("box_on_plate", "gate_red")
    game.walk("LDR")
    assert (game.at(4, 0), game.at(4, 1)) == ("gate_open", "gate_blue")
    game.walk("R")
    assert (game.at(3, 1), game.at(4, 0)) == ("box", "gate_open")
    assert game.events.count("plate") == 2 and game.events.count("gate") == 1


def test_the_hero_is_too_light_for_a_plate():
    game = Game("@rR")
    game.walk("RR")
    assert game.cell == (1, 0) and game.events == ["step", "locked"]
    assert "plates" in game.dungeon.hint


def test_a_colour_needs_its_crystals_as_well_as_its_plates():
    game = Game("@$rXR")
    game.walk("R")
    assert game.at(4, 0) == "gate_red"
    assert game.dungeon.items.strike((3, 0)) and not game.dungeon.items.strike((3, 0))
    assert (game.at(3, 0), game.at(4, 0)) == ("crystal_lit", "gate_open")


def test_an_undo_shuts_the_gate_again():
    game = Game("@$rR")
    game.walk("R")
    game.send("history.undo")
    assert [game.at(x, 0) for x in (1, 2, 3)] == ["box", "plate_red", "gate_red"]


def test_a_door_takes_one_key():
    game = Game("@kDD")
    game.walk("RRRR")
    assert (game.cell, game.at(2, 0), game.at(3, 0)) == ((2, 0), "door_open", "door")
    assert game.events == ["step", "key", "door", "step", "locked"]
    assert "key" not in game.bag and game.dungeon.hint.startswith("Locked")
    game.walk("L")
    assert "Locked" not in game.dungeon.hint


def test_a_chest_gives_what_its_node_says_once():
    game = Game("@C", {(1, 0): {"count": 5}})
    game.walk("RR")
    assert game.bag.count("coin") == game.dungeon.counters.coins == 5
    assert (game.at(1, 0), game.dungeon.hint) == ("chest_open", "You found 5 coins.")


def test_a_pot_leaves_its_loot():
    game = Game("@P", {(1, 0): {"item": "coin", "count": 2}})
    assert game.dungeon.items.strike((1, 0))
    game.walk("R")
    assert game.bag.snapshot() == {"coin": 2} and game.dungeon.counters.coins == 2


def test_a_heart_heals_at_once_and_a_potion_when_it_is_needed():
    game = Game("@ph")
    game.walk("R")
    game.send("game.drink")
    assert "potion" in game.bag
    game.dungeon.player.take_damage(7)
    game.walk("R")
    assert game.dungeon.player.hp == 3 and "heart" not in game.bag
    game.send("game.drink")
    assert game.dungeon.player.hp == 8 and "potion" not in game.bag
    game.send("history.undo")
    assert (game.cell, game.dungeon.player.hp, game.bag.count("potion")) == ((2, 0), 3, 1)


def test_a_heart_container_acts_as_it_is_bought():
    game = Game("@cT")
    game.click(2, 0)
    game.answer(0)
    assert (game.dungeon.player.hp, game.dungeon.player.max_hp) == (10, 10)
    assert game.bag.snapshot() == {}


def test_a_ledge_is_a_hop_one_way_and_one_move():
    game = Game("@>..")
    game.walk("RL")
    assert game.cell == (2, 0) and game.events == ["step", "hop", "bump"]
    game.send("history.undo")
    assert game.cell == (0, 0)


def test_there_is_no_hop_onto_a_box():
    game = Game("@>$.")
    game.walk("R")
    assert game.cell == (0, 0)


@pytest.mark.parametrize("thing", ">Sk_C")
def test_no_box_is_pushed_or_slides_where_it_would_be_lost(thing):
    game = Game(f"@$~~{thing}.")
    game.walk("R")
    assert game.at(3, 0) == "box"
    game = Game(f"@${thing}.")
    game.walk("R")
    assert (game.cell, game.at(1, 0)) == ((0, 0), "box")


def test_a_slide_ends_on_firm_ground_or_over_a_ledge():
    game = Game("@~~~.~~>..")
    game.walk("R")
    assert game.cell == (4, 0)
    game.walk("R")
    assert game.cell == (8, 0) and game.dungeon.counters.steps == 2


def test_a_sliding_box_stops_on_its_plate():
    game = Game("@$~~r~R")
    game.walk("R")
    assert (game.at(4, 0), game.at(6, 0)) == ("box_on_plate", "gate_open")


@pytest.mark.parametrize(
    ("picture", "click", "end"),
    [
        ("@~~~. .....", (4, 0), (4, 0)),
        ("@~~~.", (2, 0), (4, 0)),
        ("@.>...", (5, 0), (5, 0)),
        ("@.>.#.", (5, 0), (1, 0)),
        ("@.~.~.", (5, 0), (1, 0)),
        ("@S. ~##", (2, 0), (0, 0)),
        ("@$..", (1, 0), (1, 0)),
        ("@.$.", (2, 0), (1, 0)),
    ],
)
def test_a_click_makes_one_leap_at_most_and_only_to_get_there(picture, click, end):
    game = Game(picture)
    game.click(*click)
    assert (game.dungeon.floor, game.cell) == ("Cellar", end)


@pytest.mark.parametrize("corner", ".~")
def test_a_click_uses_a_sign_a_door_or_a_chest(corner):
    game = Game(f"@k..? {corner}.DC#")
    game.click(4, 0)
    assert game.dungeon.talks.prompt.text == "Mind the gap."
    game.answer()
    game.click(3, 1)
    game.click(2, 1)
    assert (game.at(2, 1), game.at(3, 1)) == ("door_open", "chest_open")


def test_a_key_takes_over_from_a_click():
    game = Game("@......? ~.......")
    game.world.send("hero.walk_to", 7, 0)
    game.wait(0.25)
    game.walk("D")
    game.wait(1)
    assert game.cell == (2, 1) and not game.dungeon.talks.active


def test_the_hint_of_her_zone_shows():
    game = Game("@.......", {(1, 0): {"hint": "A", "size": (4, 1)}, (5, 0): {"hint": "B"}})
    shown = [game.dungeon.hint]
    for _ in range(5):
        game.walk("R")
        shown.append(game.dungeon.hint)
    assert shown == ["{walk}: walk", "A", "A", "A", "A", "B"]


STARING = "@*..... ##.....", {(6, 0): {"guard": "stare"}}


def test_a_guard_sends_whom_he_sees_back_to_the_rune():
    game = Game(*STARING)
    game.walk("RR")
    assert game.dungeon.watched_cells() == [(5, 0), (4, 0), (3, 0)]
    game.walk("RD")
    assert game.cell == (3, 0) and game.events[-1] == "caught"
    for each in game, reloaded(game, *STARING):
        each.wait(1)
        each.walk("L")
        assert (each.cell, each.dungeon.counters.caught) == ((0, 0), 1)


def test_a_box_hides_the_hero_and_a_bump_gives_her_away():
    game = Game("@.$... ......", {(5, 0): {"guard": "stare"}})
    game.walk("RRR")
    assert game.cell == (3, 0) and "caught" not in game.events
    game.walk("DRRU")
    assert "caught" in game.events


def test_a_guard_keeps_to_his_round_through_undos_and_waits_for_a_box():
    game = Game("..... ..$.. ..@..", {(0, 0): {"guard": "pace"}})
    [guard] = game.dungeon.guards
    places = set()
    for _ in range(20):
        game.walk("L")
        game.send("history.undo")
        game.wait(0.13)
        places.add((guard.tile.x, guard.tile.y))
    assert places == {(x, 0) for x in range(4)}

    game = Game("..$.. ##### ..@..", {(0, 0): {"guard": "pace"}})
    game.wait(2)
    assert game.dungeon.guards[0].tile.x == 1
    game.dungeon.hero.terrain.floor["Things"].set_block(0, 2, 0)
    game.wait(0.55)
    assert game.dungeon.guards[0].tile.x == 3


def test_stairs_lead_on_with_no_way_back_and_a_restart_outlasts_a_load():
    floor = "@cS ### ...", {(2, 2): {"guard": "stare"}}, "@$.."
    game, checkpoints = Game(*floor), []
    game.dungeon.add_hook(on_checkpoint=lambda: checkpoints.append(game.dungeon.floor))
    game.walk("RR")
    game.send("history.undo")
    assert (game.dungeon.title, game.dungeon.floor_number) == ("The Old Vault", 2)
    assert checkpoints == ["Vault"] and game.dungeon.guards == []
    game.walk("RR")
    for each in reloaded(game, *floor), game:
        each.send("history.restart")
        assert (each.dungeon.floor, each.cell, each.at(1, 0)) == ("Vault", (0, 0), "box")
        assert each.bag.count("coin") == 1


OPENING = (
    "..... ..... ..... ..... ..... @....",
    {(2, 3): {"cast": "king"}, (1, 5): {"cutscene": "opening", "size": (4, 1)}},
)


def king_trail(game):
    """Play the cutscene to its end, and return the King's rows."""
    rows = []
    while game.dungeon.in_cutscene:
        if (king := game.dungeon.focus) is not None and rows[-1:] != [king.y]:
            rows.append(king.y)
        game.dungeon.talks.answer()
        game.world.tick()
    return rows


def test_a_cutscene_plays_once_and_a_restart_leads_to_its_end():
    game = Game(*OPENING)
    game.walk("RR")
    assert king_trail(game) == [3, 2, 1, -1, -2, -3, -4] and game.cell == (1, 5)
    game.wait(0.1)
    game.walk("R")
    game.send("history.restart")
    assert game.cell == (1, 5) and len(game.dungeon.hero.terrain.walkers) == 1
    game.walk("R")
    assert game.cell == (2, 5) and not game.dungeon.in_cutscene


@pytest.mark.parametrize("ticks", [0, 8, 12, 30])
def test_a_cutscene_goes_on_after_a_load(ticks):
    game = Game(*OPENING)
    game.walk("R")
    game.wait(ticks / 60)
    other = reloaded(game, *OPENING)
    assert king_trail(other)[-5:] == [1, -1, -2, -3, -4] and other.bag.count("coin") == 1


@pytest.mark.parametrize("command", ["history.undo", "history.restart"])
def test_a_cutscene_that_is_taken_back_plays_again(command):
    game = Game(*OPENING)
    game.walk("R")
    game.wait(1)
    game.send(command)
    assert game.cell == (0, 5) and not game.dungeon.in_cutscene
    game.walk("R")
    assert king_trail(game) == [3, 2, 1, -1, -2, -3, -4]


def test_a_retry_is_for_the_dead_and_deaths_add_up():
    game = Game("@S")
    game.dungeon.player.take_damage(7)
    game.walk("RR")
    game.send("game.retry")
    assert game.cell == (1, 0)
    for deaths in (1, 2):
        game.dungeon.player.take_damage(8)
        game.send("game.retry")
        game.send("history.undo")
        assert (game.dungeon.floor, game.cell, game.dungeon.player.hp) == ("Vault", (0, 0), 8)
        assert game.dungeon.counters.deaths == game.events.count("death") == deaths
        game.walk("R")
        assert game.cell == (1, 0)


def test_the_ember_ends_the_game():
    game = Game("@e.")
    game.walk("RR")
    for each in game, reloaded(game, "@e."):
        each.send("history.undo")
        each.send("history.restart")
        each.walk("R")
        assert each.dungeon.won and each.cell == (1, 0)
    assert game.events.count("won") == 1


@pytest.mark.parametrize("thing", "CP")
def test_loot_that_is_no_item_is_reported_at_the_start(thing):
    with pytest.raises(ValueError, match='It: "coins" is not in item_names'):
        Game(f"@{thing}", {(1, 0): {"item": "coins"}})


def test_a_wrong_number_is_reported_with_its_line(project):
    file = project / "data/game.yaml"
    lines = file.read_text().splitlines()
    line = next(n for n, text in enumerate(lines) if text.startswith("step_time"))
    file.write_text("\n".join([*lines[:line], "step_time: far", *lines[line + 1 :]]))
    with pytest.raises(DataError, match=rf'game.yaml:{line + 1}: "step_time" must be a whole'):
        Game("@")


EVERYTHING = (
    "....*.TC ~~$~r.kD @$.>.pRS ~.v..c?. ........",
    {
        (0, 4): {"guard": "pace"},
        (0, 0): {"cast": "king"},
        (4, 2): {"cutscene": "opening"},
    },
)
PLAIN = ["history.undo", "history.redo", "history.restart", "hero.interact", "game.drink"]
COMMANDS = st.one_of(
    st.tuples(st.sampled_from(["hero.press", "hero.release"]), st.sampled_from([*WAYS.values()])),
    st.tuples(st.just("hero.walk_to"), st.integers(-1, 8), st.integers(-1, 5)),
    st.tuples(st.sampled_from([*PLAIN, "answer", "save", "load"])),
)


@settings(max_examples=20, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(COMMANDS, st.integers(1, 40)), min_size=15, max_size=30))
def test_any_play_replays(script):
    game = Game(*EVERYTHING)
    recorder, saves = Recorder(game.world), Saves(game.world, "saves")
    game.world.tick()
    saves.save("slot")
    for (name, *args), ticks in script:
        if name == "answer":
            game.dungeon.talks.answer()
        elif name in ("save", "load"):
            getattr(saves, name)("slot")
        else:
            game.world.send(name, *args)
        game.wait(ticks / 60)
        assert not game.dungeon.hero.terrain.rule_at(*game.cell).solid
    recorder.stop().save("play.replay")
    assert replay("play.replay", Game(*EVERYTHING).world).hash() == game.world.hash()


def test_a_hero_who_dies_just_as_a_checkpoint_is_made_is_not_lost():
    game = Game("@..")
    game.walk("R")
    game.dungeon.player.take_damage(8)
    game.dungeon.checkpoint()
    game.wait(0.1)
    game.send("game.retry")
    game.walk("R")
    assert (game.cell, game.dungeon.player.hp, game.dungeon.counters.deaths) == ((2, 0), 8, 1)


def test_a_battle_that_is_won_after_her_death_makes_no_checkpoint():
    game = Game("@..")
    game.walk("R")
    game.dungeon.player.take_damage(8)
    game.dungeon.emit("cleared")
    game.wait(0.1)
    game.send("game.retry")
    assert (game.cell, game.dungeon.player.hp, game.dungeon.counters.deaths) == ((0, 0), 8, 1)


def test_undo_is_off_in_a_fight_and_a_restart_is_not(monkeypatch):
    game = Game("@.....")
    monkeypatch.setattr(Combat, "fighting", property(lambda it: 2 <= it.hero.cell[0] <= 3))
    game.walk("RRR")
    game.send("history.undo")
    assert game.cell == (3, 0)
    game.send("history.restart")
    game.send("history.undo")
    assert game.cell == (0, 0)
    game.walk("RRRRR")
    game.send("history.undo")
    game.send("history.undo")
    assert game.cell == (4, 0)
