import json
import random
from itertools import pairwise

import pytest

import tilestep as ts
from tilestep import FaceDirection
from unit.motion.rooms import Room, at, build

LEFT, UP, RIGHT, DOWN = tuple(FaceDirection)[1:5]
STAIRS = "cells: {room: [{at: [5, 0], stairs: {floor: cellar, to: [2, 1], face: down}}]}"


def with_party(picture, text="", **options):
    room = Room(picture, text, **options)
    build(room.realm, "..... ..... .....", "cellar")
    ts.Steering.of(room.realm)
    x, y = at(room.hero)
    for behind in 1, 2:
        room.realm.party.add(room.tile(x - behind, y))
    return room


def line(room):
    return [(it.x, it.y) for it in (room.hero.tile, *room.realm.party.members)]


@pytest.mark.parametrize("timing", ts.Timing)
@pytest.mark.parametrize("command", [("hero.walk_to", 7, 0), ("hero.press", RIGHT)])
def test_a_party_keeps_up_with_a_key_and_a_click(command, timing):
    room = with_party("..@~~...", timing=timing)
    room.world.send(*command)
    for _ in range(60):
        room.world.tick()
        assert line(room) == [(room.hero.tile.x - behind, 0) for behind in range(3)]
    assert at(room.hero) == (7, 0)


def test_it_blocks_neither_the_hero_nor_a_box_and_sets_nothing_off():
    room, presses = with_party("..@p... ......."), []
    room.realm.on_trigger("press", lambda it: presses.append(it.walker), anyone=True)
    room.realm.on_trigger("lift", bool)
    room.walk(RIGHT, 3)
    assert presses == [room.hero]
    room.things.set_block(2, 4, 0)
    assert room.walk(LEFT) == (4, 0) and room.boxes() == [(3, 0)]
    assert line(room) == [(4, 0), (5, 0), (4, 0)]


def test_it_comes_down_the_stairs_and_back_with_an_undo():
    room = with_party("..@...", STAIRS)
    undo = ts.Undo.of(room.world)
    room.walk(RIGHT, 2)
    room.world.send("hero.walk_to", 5, 0)
    room.world.advance(1)
    assert line(room) == [(2, 1), (2, 0), (1, 0)]
    assert {it.walker.terrain.floor.name for it in room.realm.party.members} == {"cellar"}
    assert undo.undo() and line(room) == [(4, 0), (3, 0), (2, 0)]
    assert room.realm.party.members[1].walker.terrain is room.terrain


def test_it_leaps_after_a_jump_and_gathers_after_a_teleport():
    room = with_party("..@#......")
    room.world.run(room.hero.mover.jump(4, 0).step(RIGHT, 2).run())
    assert line(room) == [(6, 0), (5, 0), (4, 0)]
    room.world.run(room.hero.mover.tp(2, 0).run())
    room.world.tick()
    assert line(room) == [(2, 0), (1, 0), (0, 0)]


def test_one_who_leaves_is_the_walker_that_it_was():
    room = with_party("..@...")
    first, second = room.realm.party.members
    room.walk(RIGHT)
    room.realm.party.remove(first)
    assert room.hero.blocked(LEFT).tile is first and first.mover.current_speed == 100
    assert not first.mover.get_config().ignore_terrain and "party" not in first.walker.snapshot()
    second.delete()
    assert room.realm.party.members == () and room.walk(RIGHT) == (4, 0)
    with pytest.raises(ValueError, match="is the hero"):
        room.realm.party.add(room.hero.tile)


@pytest.mark.parametrize("seed", range(4))
def test_random_play_with_loads_keeps_the_line_and_replays(seed):
    picture = "..@... .#~~.. .$.#.. ......"
    room, chance = with_party(picture, STAIRS), random.Random(seed)
    ts.Undo.of(room.world)
    recorder = ts.Recorder(room.world)
    for _ in range(60):
        way, cell = chance.choice([LEFT, UP, RIGHT, DOWN]), divmod(chance.randrange(24), 4)
        commands = [("hero.press", way), ("hero.walk_to", *cell), ("history.undo",)]
        room.world.send(*chance.choices(commands, [4, 4, 1])[0])
        for _ in range(chance.randint(1, 20)):
            room.world.tick()
            assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) <= 1 for a, b in pairwise(line(room)))
        if chance.random() < 0.1:
            room.world.restore(room.world.snapshot())
    twin = with_party(picture, STAIRS)
    assert ts.replay(recorder.stop(), twin.world).hash() == room.world.hash()
    fresh = Room(picture, STAIRS)
    fresh.world.restore(json.loads(json.dumps(room.world.snapshot())))
    assert [(it.x, it.y) for it in fresh.realm.party.members] == line(room)[1:]


@pytest.mark.parametrize(
    "start", [lambda it: it.step(RIGHT), lambda it: it.mover.step(RIGHT).start()]
)
def test_a_follower_of_ones_own_is_free_when_the_heros_next_step_begins(start):
    room = Room(".@......")
    friend = room.add(0, 0, groups=[])
    room.hero.mover.add_hook(on_step_start=lambda *_: start(friend.tile) and None)
    room.walk(RIGHT, 5)
    room.world.tick()
    assert at(friend) == (5, 0)
