"""Undo, redo and restart take moves back whole."""

import gc
import tracemalloc

import pytest

import tilestep as ts
from tilestep import FaceDirection as D
from unit.motion.rooms import NUMS, Room, at, build


@pytest.fixture(autouse=True)
def no_logged_errors(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


class Value:
    def __init__(self, value):
        self.value = value

    def snapshot(self):
        return self.value

    def restore(self, data):
        if data == "bad":
            raise ValueError("no good")
        self.value = data


class Game(Room):
    def __init__(self, picture, text="", **options):
        super().__init__(picture, text, **options)
        self.steering, self.undo = ts.Steering.of(self.realm), ts.Undo.of(self.world)
        for name in ("coin", "gone", "door", "talk", "press", "lift"):
            self.realm.on_trigger(name, lambda trigger: None)

    def tap(self, *directions, wait=0.5):
        for direction in directions:
            self.world.send("hero.press", direction)
            self.world.send("hero.release", direction)
            self.world.advance(wait)

    def send(self, *names):
        for name in names:
            self.world.send(f"history.{name}")
        self.world.tick()

    def state(self):
        state = self.world.snapshot()["state"]
        del state["steering"]
        return state


def counter():
    world, part = ts.World(), Value(0)
    world.add_state("value", part)
    return world, part, ts.Undo.of(world)


def test_a_push_a_pick_up_and_a_door_are_each_taken_back_and_made_again():
    game = Game("@$.. c... D...")
    game.realm.on_trigger("coin", lambda trigger: trigger.layer.set_block(0, *trigger.cell))
    game.realm.on_trigger("door", lambda trigger: trigger.layer.set_block(0, *trigger.cell))
    states = [game.state()]
    for direction in (D.RIGHT, D.LEFT, D.DOWN, D.DOWN):
        game.tap(direction)
        states.append(game.state())
    assert (game.boxes(), game.things.get_block(0, 2)) == ([(2, 0)], 0)
    for expected in states[-2::-1]:
        assert game.undo.undo() and game.state() == expected
    assert not game.undo.undo()
    for expected in states[1:]:
        assert game.undo.redo() and game.state() == expected
    assert not game.undo.redo()


def test_a_bump_is_no_move_and_keeps_the_redo_but_a_step_drops_it():
    game = Game("#@. ...")
    game.tap(D.RIGHT)
    game.send("undo")
    game.tap(D.LEFT)
    assert (game.undo.can_undo, game.undo.can_redo) == (False, True)
    game.tap(D.DOWN)
    assert (game.undo.can_undo, game.undo.can_redo) == (True, False)


def test_in_mid_push_the_move_is_taken_back_whole_and_its_half_is_not_redone():
    game = Game("@$..")
    before = game.state()
    game.tap(D.RIGHT, wait=0.05)
    assert game.boxes() == []
    game.send("undo")
    game.world.advance(1)
    assert (game.state(), game.undo.can_redo) == (before, False)


def test_several_commands_in_one_tick_all_count_and_restore_once():
    game, restores = Game("@....."), []
    game.world.add_hook(on_restore=restores.append)
    game.tap(*[D.RIGHT] * 4)
    game.send("undo", "undo", "undo", "redo")
    assert (at(game.hero), len(restores)) == ((2, 0), 1)
    game.send("redo", "redo", "redo")
    assert at(game.hero) == (4, 0)
    game.send(*["undo", "redo"] * 600, "undo")
    assert (at(game.hero), len(restores)) == ((3, 0), 3)


def test_a_key_in_the_tick_of_an_undo_does_not_use_it_up():
    game = Game("@.....")
    game.tap(D.RIGHT, D.RIGHT)
    game.world.send("hero.press", D.RIGHT)
    game.send("undo")
    game.world.advance(1)
    assert (at(game.hero), game.undo.can_redo) == ((1, 0), True)


def test_nothing_happens_under_a_lock_from_outside_or_while_disabled():
    game = Game("@..")
    game.tap(D.RIGHT)
    with game.steering.lock():
        assert not game.undo.undo()
        game.send("undo", "restart")
    game.undo.enabled = False
    game.send("undo", "restart")
    assert at(game.hero) == (1, 0)
    game.undo.enabled = True
    assert game.undo.undo() and at(game.hero) == (0, 0)


def test_a_dead_hero_can_undo():
    game = Game("@p.")
    player = ts.spawn_actor(game.realm, game.hero.tile, ts.PlayerSpec(max_hp=3))
    game.realm.on_trigger("press", lambda trigger: player.take_damage(3))
    game.tap(D.RIGHT, D.RIGHT, D.LEFT)
    assert player.is_dead
    game.send("undo")
    assert (player.is_dead, player.hp, at(game.hero)) == (False, 3, (0, 0))


def test_a_deleted_tile_comes_back_as_the_same_object_after_many_moves():
    game, moves = Game("@p..."), []
    game.tile(4, 0, 20).mover.add_hook(on_step_end=lambda *_: moves.append(1))
    tiles = game.things.dynamic_layer
    game.realm.on_trigger("press", lambda _: next(t for t in tiles if t.num == 20).delete())
    game.tap(D.RIGHT, D.RIGHT, D.RIGHT)
    gc.collect()
    game.send("undo", "undo", "undo")
    next(tile for tile in tiles if tile.num == 20).step(D.LEFT)
    game.world.advance(1)
    assert moves == [1]


@pytest.mark.parametrize("rider", ["hero", "box", "coroutine"])
@pytest.mark.parametrize("wait", [0.05, 1.0, 1.13])
def test_a_restart_in_a_conveyor_loop_is_undone_to_before_the_input(rider, wait):
    game = Game("@..pp" if rider == "box" else "@.pp")
    if rider == "box":
        game.add(2, 0, pushable=True)
    world, first = game.world, 3 if rider == "box" else 2

    async def toggle():
        while True:
            game.things.set_block(30 - game.things.get_block(3, 0), 3, 0)
            await world.sleep(0.3)

    async def convey(trigger):
        way = D.RIGHT if trigger.cell[0] == first else D.LEFT
        if rider == "coroutine":
            world.spawn(toggle())
        elif run := trigger.walker.mover.controller:
            run.insert(ts.Dir(way))
        else:
            trigger.walker.mover.step(way).start()

    game.realm.on_trigger("press", convey, anyone=True)
    start = game.state()
    game.tap(D.RIGHT)
    before = game.state()
    game.tap(D.RIGHT, wait=wait)
    assert world.scheduler.tasks and game.state() != before
    game.send("restart")
    assert game.state() == start
    game.send("undo")
    world.advance(1)
    assert game.state() == before


def test_restarts_at_rest_are_undone_in_one_step():
    game = Game("@...")
    game.tap(D.RIGHT, D.RIGHT)
    game.send("restart")
    game.send("restart")
    assert at(game.hero) == (0, 0)
    game.send("undo")
    assert at(game.hero) == (2, 0)


def test_the_restart_point_follows_the_floors_also_through_undo():
    game = Game("@..", "cells:\n  room:\n    - {at: [2, 0], stairs: {floor: cellar, to: [0, 0]}}")
    build(game.realm, "....", "cellar")
    game.realm.add_hook(on_change_floor=lambda *_: game.undo.set_restart_point())
    game.tap(*[D.RIGHT] * 4)
    game.send("restart")
    assert (game.hero.terrain.floor.name, at(game.hero)) == ("cellar", (0, 0))
    game.send(*["undo"] * 4, "restart")
    assert (game.hero.terrain.floor.name, at(game.hero)) == ("room", (0, 0))


def test_a_hero_who_never_moved_can_restart():
    game = Game("@.")
    player = ts.spawn_actor(game.realm, game.hero.tile, ts.PlayerSpec(max_hp=2))
    ts.spawn_actor(game.realm, game.tile(1, 0), ts.MonsterSpec(patrol=ts.Patrol.STAND))
    game.world.advance(5)
    assert player.is_dead and game.undo.restart() and not player.is_dead


def test_without_steering_a_run_is_a_move_and_a_mark_before_it_is_the_same_move():
    room = Room("@....")
    undo = ts.Undo.of(room.world)
    room.walk(D.RIGHT, 2)
    undo.mark()
    room.things.set_block(40, 0, 0)
    room.walk(D.RIGHT)
    assert undo.undo() and (at(room.hero), room.things.get_block(0, 0)) == ((2, 0), 0)
    assert undo.undo() and (at(room.hero), undo.can_undo) == ((0, 0), False)


def test_the_hash_comes_back_with_the_clock_the_dice_and_the_kind_of_number():
    world, part, undo = counter()
    hashes = []
    for value in (1, 1.0, True, {"b": 1, "a": 2}, "é", None):
        hashes.append(world.hash())
        undo.mark()
        part.value = value
        world.random.sample(range(1000), 300)
        world.advance(0.1)
    while undo.undo():
        assert world.hash() == hashes.pop()
    assert hashes == []


def test_layers_and_floors_that_a_move_made_or_resized_are_taken_back():
    game = Game("@..")
    before = game.state()
    game.undo.mark()
    build(game.realm, "..", "cellar")
    game.floor.remove_layer("ground")
    game.floor.resize(5, 2)
    after = game.state()
    assert game.undo.undo() and game.state() == before
    assert game.undo.redo() and game.state() == after


def test_a_restore_from_elsewhere_clears_the_history_unless_it_fails():
    world, part, undo = counter()
    undo.mark()
    part.value = 1
    with pytest.raises(ValueError, match="no good"):
        world.restore(world.snapshot() | {"state": {"value": "bad"}})
    assert undo.can_undo
    world.restore(world.snapshot())
    assert not undo.can_undo


def test_an_undo_that_fails_loses_nothing():
    _, part, undo = counter()
    part.value = "bad"
    undo.mark()
    part.value = 1
    with pytest.raises(ValueError, match="no good"):
        undo.undo()
    assert (part.value, undo.can_undo, undo.can_redo) == (1, True, False)


def test_a_part_without_restore_is_named():
    world, _, undo = counter()
    world.add_state("purse", type("Purse", (), {"snapshot": lambda self: 3})())
    with pytest.raises(TypeError, match=r'"purse".*restore'):
        undo.mark()


def test_a_push_on_a_large_map_keeps_less_than_two_kilobytes():
    game = Game(" ".join(["@$".ljust(256, ".")] + ["." * 256] * 255))
    tracemalloc.start()
    try:
        sizes = []
        for count in (5, 50):
            game.tap(*[D.RIGHT] * count, wait=0.15)
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert game.things.get_block(56, 0) == NUMS["$"]
    assert (sizes[1] - sizes[0]) / 50 < 2000


def test_undo_does_not_make_steps_write_to_the_journal():
    game = Game("@..")
    game.tap(D.RIGHT)
    assert game.undo.can_undo and not game.world.journal.active
