import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from tilestep import FaceDirection
from unit.motion.rooms import NUMS, Room, at, build, held, rebuilt

LEFT, UP, RIGHT, DOWN = list(FaceDirection)[1:5]


def saved(world):
    return json.loads(json.dumps(world.snapshot()))


def tap(world, direction, seconds=0.15):
    world.send("hero.press", direction)
    world.send("hero.release", direction)
    world.advance(seconds)


def test_speed_settings_and_planned_steps_come_back():
    room = Room("@....")
    mover = room.hero.mover
    room.world.run(mover.speed(250).run())
    mover.config(ignore_terrain=True).step(RIGHT, 2)
    snapshot, before = saved(room.world), room.world.hash()
    room.world.run(mover.config(ignore_terrain=False, auto_save=True).speed(10).run())
    room.world.restore(snapshot)
    assert room.world.hash() == before
    assert (mover.current_speed, mover.get_config()) == (250, ts.HeroMoverConfig(True))
    room.world.run(mover.run())
    assert at(room.hero) == (2, 0)


def test_a_run_with_an_end_is_dropped_on_the_cell_that_it_was_leaving():
    room = Room("@....")
    run = room.hero.mover.step(RIGHT, 4).start()
    room.world.advance(0.15)
    room.world.restore(saved(room.world))
    room.world.advance(1)
    assert (at(room.hero), run.end_reason) == ((1, 0), ts.EndReason.CANCELLED)
    assert held(room.terrain) == {(1, 0): {room.hero}}


def test_a_patrol_without_a_realm_makes_its_broken_step_again(world, tile):
    tile.mover.step(RIGHT, 2).step(LEFT, 2).loop().start()
    world.advance(0.15)
    snapshot = saved(world)
    world.advance(0.2)
    world.restore(snapshot)
    seen = []
    tile.mover.add_hook(on_step_end=lambda *_: seen.append(tile.x))
    world.advance(0.7)
    assert seen == [2, 1, 0, 1, 2, 1, 0]


def test_a_patrol_that_waits_for_its_turn_loses_no_step():
    room = Room("@..... ......", timing=ts.Timing.TURNS)
    guard = room.add(0, 1)
    guard.mover.step(RIGHT, 2).step(LEFT, 2).loop().start()
    room.walk(RIGHT)
    before = room.world.hash()
    room.world.restore(saved(room.world))
    assert room.world.hash() == before
    assert [(room.walk(RIGHT), at(guard)[0])[1] for _ in range(4)] == [2, 1, 0, 1]


def test_a_wanderer_keeps_its_home_and_a_follower_its_target():
    room = Room("@........ " + "......... " * 8)
    cat, dog = room.add(4, 4), room.add(8, 8, groups="dogs")
    cat.mover.wander(1).start()
    dog.mover.follow(cat.tile).start()
    seen = set()
    for _ in range(60):
        room.world.advance(0.15)
        room.world.restore(saved(room.world))
        seen.add(at(cat))
    assert len(seen) > 4
    assert seen <= {(x, y) for x in (3, 4, 5) for y in (3, 4, 5)}
    assert max(abs(at(dog)[0] - 4), abs(at(dog)[1] - 4)) <= 2


def test_following_a_deleted_tile_ends():
    room = Room("@....")
    cat, dog = room.add(2, 0), room.add(4, 0)
    dog.mover.follow(cat.tile).start()
    cat.tile.delete()
    room.world.restore(saved(room.world))
    assert not dog.mover.moving


@pytest.mark.parametrize("seconds", [0.11, 0.2, 0.35])
def test_the_hero_slides_on(seconds):
    room = Room("@~~~..")
    ts.Steering.of(room.realm)
    tap(room.world, RIGHT, seconds + 0.02)
    room.world.restore(saved(room.world))
    room.world.advance(1)
    assert at(room.hero) == (4, 0)


def test_a_box_in_mid_push_is_static_again():
    room = Room("@$..")
    room.hero.mover.step(RIGHT).start()
    room.world.advance(0.05)
    snapshot = saved(room.world)
    for other in (room, Room("@$..")):
        other.world.advance(1)
        other.world.restore(snapshot)
        assert (at(other.hero), other.boxes()) == ((0, 0), [(1, 0)])
        assert held(other.terrain) == {(0, 0): {other.hero}}


def test_a_box_saved_by_its_own_trigger_is_static_again():
    room, saves = Room("@$p."), []
    room.realm.on_trigger("press", lambda _: saves.append(saved(room.world)), anyone=True)
    room.walk(RIGHT)
    room.world.restore(saves[0])
    assert (at(room.hero), room.boxes()) == ((1, 0), [(2, 0)])


def test_a_box_that_had_to_stay_dynamic_stays_so():
    room = Room("@$..")
    room.things.set_block(NUMS["%"], 2, 0)
    room.walk(RIGHT)
    room.things.set_block(0, 2, 0)
    before = room.world.hash()
    room.world.restore(saved(room.world))
    assert room.world.hash() == before


@pytest.mark.parametrize("seconds", [0.1, 0.15, 0.25])
def test_a_sliding_box_goes_on_and_turns_static(seconds):
    room, other = Room("@$~~.."), Room("@$~~..")
    room.hero.mover.step(RIGHT).start()
    room.world.advance(seconds)
    other.world.restore(saved(room.world))
    other.world.advance(1)
    assert (other.boxes(), other.terrain.walkers) == ([(4, 0)], (other.hero,))


def test_rules_come_back_for_paths_too():
    room = Room("@...")
    stairs = ts.TileRule(stairs=ts.Stairs("room", (0, 0), UP), no_enter={UP}, on_hit="x", cost=2)
    room.terrain.set_cell_rule(3, 0, stairs)
    snapshot = saved(room.world)
    room.terrain.set_cell_rule(3, 0, None)
    room.realm.add_floor(room.floor, ts.RuleBook({0: ts.TileRule(solid=True)}))
    room.realm.timing = ts.Timing.TURNS
    assert room.hero.blocked(RIGHT)
    room.world.restore(snapshot)
    assert not room.hero.blocked(RIGHT)
    assert (room.terrain.rule_at(3, 0), room.realm.timing) == (stairs, ts.Timing.REAL_TIME)


def test_a_tile_leaves_the_rules_and_returns_as_the_same_walker():
    room = Room("@.#.")
    tile = room.tile(1, 0)
    free, before = saved(room.world), room.world.hash()
    walker = room.realm.add_hero(tile)
    ruled = saved(room.world)
    room.world.restore(free)
    assert (tile.walker, room.realm.hero, room.world.hash()) == (None, room.hero, before)
    room.world.run(tile.mover.step(RIGHT, 2).run())
    assert tile.x == 3
    room.world.restore(ruled)
    assert room.realm.hero is walker is tile.walker
    assert room.walk(RIGHT, who=walker) == (1, 0)


def test_a_deleted_hero_comes_back():
    room = Room("@..")
    snapshot = saved(room.world)
    room.hero.tile.delete()
    room.world.restore(snapshot)
    assert room.realm.hero is room.hero
    assert room.walk(RIGHT) == (1, 0)


def test_an_empty_world_gets_its_realm_and_steering():
    room, world = Room("@.#."), ts.World()
    ts.Steering.of(room.realm)
    world.restore(saved(room.world))
    assert world.hash() == room.world.hash()
    world.send("hero.press", RIGHT)
    world.advance(1)
    assert at(ts.Realm.of(world).hero) == (1, 0)


def test_held_keys_are_forgotten():
    room = Room("@......")
    ts.Steering.of(room.realm)
    room.world.send("hero.press", RIGHT)
    room.world.advance(0.15)
    room.world.restore(saved(room.world))
    room.world.advance(1)
    assert at(room.hero) == (1, 0)


def test_a_menus_lock_outlasts_a_restore_and_a_cutscenes_does_not():
    room, other = Room("@..."), Room("@...")
    world, steering = room.world, ts.Steering.of(room.realm)

    async def cutscene():
        with steering.lock():
            await world.sleep(100)

    world.spawn(cutscene())
    with steering.lock():
        world.advance(0.1)
        snapshot = saved(world)
        world.restore(snapshot)
        tap(world, RIGHT)
        assert steering.locked
        assert at(room.hero) == (0, 0)
    other.world.restore(snapshot)
    for each in (room, other):
        each.world.advance(0.1)
        tap(each.world, RIGHT)
        assert at(each.hero) == (1, 0)


def two_floors():
    room = Room("@.D ...")
    build(room.realm, "... ...", "cellar")
    room.terrain.set_cell_rule(0, 1, ts.TileRule(stairs=ts.Stairs("cellar", (1, 1))))
    room.realm.on_trigger("door", lambda trigger: trigger.layer.set_block(0, *trigger.cell))
    ts.Steering.of(room.realm)
    return room


@pytest.mark.parametrize(
    ("ways", "floor", "cell", "then"),
    [([RIGHT, RIGHT], "room", (1, 0), (2, 0)), ([DOWN], "cellar", (1, 1), (2, 1))],
)
def test_play_goes_on_from_an_autosave(ways, floor, cell, then):
    room, other, saves = two_floors(), two_floors(), []
    room.hero.mover.config(auto_save=True)
    room.hero.mover.add_hook(on_auto_save=lambda *_: saves.append(saved(room.world)))
    for way in ways:
        tap(room.world, way)
    (snapshot,) = saves
    other.world.restore(snapshot)
    other.world.advance(1)
    assert (other.hero.terrain.floor.name, at(other.hero)) == (floor, cell)
    assert other.things.get_block(2, 0) == NUMS["D"]
    tap(other.world, RIGHT)
    tap(other.world, RIGHT)
    assert at(other.hero) == then


def test_a_damaged_walker_changes_nothing():
    room = Room("@..")
    snapshot = saved(room.world)
    snapshot["state"]["realm"]["floors"]["room"]["walkers"][0]["tile"] = 99
    room.walk(RIGHT)
    before = room.world.hash()
    with pytest.raises(ValueError, match="on no floor"):
        room.world.restore(snapshot)
    assert room.world.hash() == before
    assert room.walk(RIGHT) == (2, 0)


def busy_room(timing):
    room = Room("@$~~.. .$.... ..~#.. ...... ......", timing=timing)
    build(room.realm, "... .~. ...", "cellar")
    room.terrain.set_cell_rule(0, 2, ts.TileRule(stairs=ts.Stairs("cellar", (0, 1))))
    room.realm.terrain("cellar").set_cell_rule(0, 0, ts.TileRule(stairs=ts.Stairs("room")))
    ts.Steering.of(room.realm)
    room.add(1, 4, waits=True).mover.step(RIGHT, 2).step(LEFT, 2).loop().start()
    room.add(5, 3).mover.speed(130).wander(2, pause=0.05).start()
    room.add(5, 0).mover.follow().start()
    room.add(5, 4).mover.move_to(4, 1).move_to(5, 4).loop().start()
    return room


def play(room, commands):
    for name, direction, ticks in commands:
        if name == "walk_to":
            room.world.send("hero.walk_to", int(direction), ticks % 5)
        else:
            room.world.send(f"hero.{name}", *([] if name == "wait" else [direction]))
        for _ in range(ticks):
            room.world.tick()


NAMES = st.sampled_from(["press", "press", "release", "walk_to", "wait"])
PLAY = st.lists(st.tuples(NAMES, st.sampled_from([LEFT, UP, RIGHT, DOWN]), st.integers(1, 14)))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sampled_from(ts.Timing), PLAY, PLAY, PLAY, PLAY)
def test_worlds_with_other_pasts_agree_after_one_restore(timing, first, then, past, future):
    room, other = busy_room(timing), busy_room(timing)
    play(room, first)
    snapshot = saved(room.world)
    play(room, then)
    play(other, past)
    for each in (room, other):
        each.world.restore(snapshot)
        for name in ("room", "cellar"):
            terrain = each.realm.terrain(name)
            assert held(terrain) == rebuilt(terrain)
    restored = saved(room.world)
    assert saved(other.world) == restored
    other.world.restore(restored)
    assert saved(other.world) == restored
    play(room, future)
    play(other, future)
    assert saved(room.world) == saved(other.world)
