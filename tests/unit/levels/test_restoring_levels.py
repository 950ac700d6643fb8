"""Sokoban games and stages go back to a snapshot."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilestep import (
    BattleState,
    FaceDirection,
    Realm,
    SokobanGame,
    StagePlay,
    Steering,
    Undo,
    World,
    load_sokoban,
    load_stage,
)

SET = load_sokoban("set.sok", text="7#|#@-$.-#|#5-#|7#\n\n7#|#.4-#|#-$*--#|#-@$-.#|#5-#|7#")
STAGE = load_stage(
    "test.map",
    text="""
    map cave
    world 1600 720
    camera 0 0 1600 720
    player_spawn 500 610
    collision 0 610 1600 110
    battle_zone hall 640 0 64 720 640 0 640 720
    spawn a 900 610
    spawn b 1200 610
    endbattle_zone
    """,
)
WAYS = {name[0]: FaceDirection[name.upper()] for name in ("left", "up", "right", "down")}


def tap(world, letters, ticks=12):
    for letter in letters:
        if letter in WAYS:
            world.send("hero.press", WAYS[letter])
            world.send("hero.release", WAYS[letter])
        else:
            world.send(letter)
        for _ in range(ticks):
            world.tick()


def stored(world):
    return json.loads(json.dumps(world.snapshot(), sort_keys=True))


def stage_with_runner():
    play = StagePlay(Realm(World()), STAGE)
    play.add_runner()
    return play


def stage_with_walker():
    play = StagePlay(Realm(World()), STAGE)
    play.realm.add_hero(play.floor["actors"].dynamic_layer.create_dynamic(1, 18, 18))
    Steering.of(play.realm)
    return play


def run(world, commands):
    for command in commands:
        world.send(*command)
        for _ in range(23):
            world.tick()


def test_undo_takes_back_a_push_its_counters_and_a_win():
    game, told = SokobanGame(SET), []
    game.add_hook(on_restore=lambda game: told.append(game.lurd))
    undo = Undo.of(game.world)
    tap(game.world, "rr")
    assert (game.solved, game.best) == (True, {1: (2, 1)})
    undo.undo()
    assert (game.solved, game.moves, game.pushes, game.boxes_left) == (False, 1, 0, 1)
    assert (game.boxes, game.best) == ({(3, 1)}, {})
    undo.redo()
    tap(game.world, "l")
    assert (game.solved, game.lurd) == (True, "rR")
    undo.undo()
    tap(game.world, "d")
    assert (game.lurd, told) == ("rd", ["r", "rR", "r"])


@pytest.mark.parametrize("command", ["sokoban.restart", "sokoban.next"])
def test_a_restart_or_another_level_can_be_undone(command):
    game = SokobanGame(SET)
    Undo.of(game.world)
    tap(game.world, ["d", "r", command, "history.undo"])
    assert (game.puzzle.number, game.lurd, game.hero.tile.x, game.boxes) == (1, "dr", 2, {(3, 1)})


def test_a_snapshot_of_another_collection_is_refused():
    other = SokobanGame(load_sokoban("other.sok", text="7#|#@$-.-#|#5-#|7#"))
    with pytest.raises(ValueError, match="level 1 of this collection has another board"):
        other.world.restore(SokobanGame(SET).world.snapshot())


sokoban_moves = st.lists(st.sampled_from([*"lurrd", "sokoban.next", "sokoban.restart"]), max_size=8)


@settings(max_examples=30)
@given(sokoban_moves, sokoban_moves, sokoban_moves, st.integers(2, 12))
def test_sokoban_games_with_different_pasts_agree_after_a_restore(one, two, then, ticks):
    games = SokobanGame(SET), SokobanGame(SET)
    tap(games[0].world, one, ticks)
    tap(games[1].world, two, ticks)
    snapshot, seen = stored(games[0].world), []
    for game in games:
        game.world.restore(snapshot)
        assert game.boxes_left == len(game.boxes - game.puzzle.goals)
        first = game.world.hash()
        tap(game.world, then, ticks)
        seen.append((first, game.world.hash()))
    assert seen[0] == seen[1]


runs = st.lists(
    st.sampled_from(
        [("runner.run", 1), ("runner.run", -1), ("runner.jump", True), ("runner.strike",)]
    ),
    max_size=6,
).map(lambda commands: [("runner.run", 1), *commands])
walks = st.lists(st.sampled_from("rrrlu"), max_size=7)


@pytest.mark.parametrize(
    ("make", "drive", "inputs"), [(stage_with_runner, run, runs), (stage_with_walker, tap, walks)]
)
@settings(max_examples=10)
@given(data=st.data())
def test_stages_with_different_pasts_agree_after_a_restore(make, drive, inputs, data):
    plays, then, seen = (make(), make()), data.draw(inputs), []
    for play in plays:
        drive(play.world, data.draw(inputs))
    snapshot = stored(plays[0].world)
    for play in plays:
        play.world.restore(snapshot)
        first = play.world.hash()
        drive(play.world, then)
        seen.append((first, play.world.hash()))
    assert seen[0] == seen[1]


def test_a_battle_goes_on_in_another_world_and_its_fence_falls():
    play, other = stage_with_runner(), stage_with_runner()
    run(play.world, [("runner.run", 1), ("runner.run", 1), ("runner.run", 0)])
    rects = len(stored(other.world)["state"]["space"]["rects"])
    other.world.restore(stored(play.world))
    assert other.battle.id == "hall" and other.world.hash() == play.world.hash()
    for each in (play, other):
        each.world.advance(3)
    assert other.runner.hp < 5 and other.world.hash() == play.world.hash()
    for each in (play, other):
        for enemy in each.enemies_of("hall"):
            enemy.actor.take_damage(9)
        each.world.tick()
    assert other.state_of("hall") is BattleState.WON and other.world.hash() == play.world.hash()
    assert len(stored(other.world)["state"]["space"]["rects"]) == rects


def test_a_closed_stage_comes_back_and_a_later_one_goes():
    world = World()
    realm = Realm(world)
    empty = stored(world)
    play = StagePlay(realm, STAGE)
    play.add_runner()
    run(world, [("runner.run", 1), ("runner.run", 1), ("runner.run", 0)])
    snapshot, before = stored(world), world.hash()
    play.close()
    world.restore(snapshot)
    assert world.hash() == before and play.battle.id == "hall"
    x = play.runner.entity.position[0]
    run(world, [("runner.run", 1)])
    assert play.runner.entity.position[0] > x
    world.restore(empty)
    assert stored(world) == empty and play.runner is None


def test_a_stage_that_is_not_there_yet_comes_from_load_floor_with_its_runner():
    play = stage_with_runner()
    run(play.world, [("runner.run", 1), ("runner.run", 1), ("runner.run", 0)])
    realm = Realm(World(), load_floor=lambda name: StagePlay(realm, STAGE).floor)
    realm.world.restore(stored(play.world))
    for world in (play.world, realm.world):
        run(world, [("runner.run", 1), ("runner.jump", True), ("runner.strike",)])
    assert realm.world.hash() == play.world.hash()
    bare = Realm(World()).world
    before = bare.hash()
    with pytest.raises(ValueError, match='floor "cave" has no stage here'):
        bare.restore(stored(play.world))
    assert bare.hash() == before
