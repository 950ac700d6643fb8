"""In a turn-based world everyone acts once for each move of the hero."""

import pytest

import tilestep as ts
from tilestep import FaceDirection as D
from unit.motion.rooms import Room, at, build


def room_with_guards(top="@......"):
    room = Room(top + " ......." * 2, timing=ts.Timing.TURNS)
    guards = [room.add(0, 1), room.add(0, 2)]
    for guard in guards:
        guard.mover.step(D.RIGHT, 6).start()
    room.world.advance(1)
    return room, guards


def test_nobody_moves_until_the_hero_does_and_then_all_step_together():
    room, guards = room_with_guards()
    assert [(guard.tile.x, guard.tile.face_direction) for guard in guards] == [(0, D.UNKNOWN)] * 2
    room.hero.tile.step(D.RIGHT, 3)
    room.world.advance(0.25)
    assert {walker.mover.motion.start for walker in (room.hero, *guards)} == {1_200_000}
    room.world.advance(5)
    assert ([guard.tile.x for guard in guards], room.realm.turn) == ([3, 3], 3)


@pytest.mark.parametrize("hero_speed", [0, 10, 500])
def test_no_turn_is_lost_or_gained_at_any_speed(hero_speed):
    room, guards = room_with_guards()
    room.hero.mover.speed(hero_speed)
    room.walk(D.RIGHT, 4)
    room.world.advance(5)
    assert [guard.tile.x for guard in guards] == [4, 4]


@pytest.mark.parametrize(("top", "turns"), [("@#.....", 0), ("@D.....", 1), ("@~~~...", 1)])
def test_a_bump_is_free_and_a_hit_or_a_whole_slide_is_one_turn(top, turns):
    room, guards = room_with_guards(top)
    room.realm.on_trigger("door", lambda trigger: room.world.sleep(0.3))
    room.hero.mover.face(D.UP)
    room.walk(D.RIGHT)
    room.world.advance(1)
    assert (room.realm.turn, guards[0].tile.x) == (turns, turns)


def test_passing_lets_the_others_act_and_a_hook_acts_in_the_same_turn():
    room, guards = room_with_guards()
    rat = room.add(6, 0)
    room.realm.add_hook(on_turn=lambda realm: rat.tile.step(D.LEFT))
    for _ in range(3):
        room.world.run(room.realm.pass_turn())
    room.world.advance(1)
    assert (at(room.hero), rat.tile.x, guards[0].tile.x) == ((0, 0), 3, 3)


def test_an_unused_turn_is_not_kept():
    room, _ = room_with_guards()
    rat = room.add(6, 0)
    room.walk(D.RIGHT)
    rat.tile.step(D.LEFT)
    room.world.advance(1)
    assert at(rat) == (6, 0)


def test_a_waiting_run_can_be_stopped_and_real_time_frees_the_rest():
    room, guards = room_with_guards()
    assert room.world.run(guards[0].mover.controller.stop(), limit=1) is ts.EndReason.STOPPED
    room.realm.timing = ts.Timing.REAL_TIME
    room.world.advance(1)
    assert [guard.tile.x for guard in guards] == [0, 6]


def test_a_cutscene_in_a_trigger_does_not_wait_for_turns():
    room, _ = room_with_guards("@c.....")
    king = room.add(6, 0)
    room.realm.on_trigger("coin", lambda trigger: king.mover.step(D.LEFT, 3).run())
    room.walk(D.RIGHT)
    assert at(king) == (3, 0)


def test_a_floor_without_the_hero_stands_still():
    room, guards = room_with_guards()
    build(room.realm, "....", "cellar")
    room.hero.change_floor("cellar", 0, 0)
    room.walk(D.RIGHT, 3)
    assert guards[0].tile.x == 0
