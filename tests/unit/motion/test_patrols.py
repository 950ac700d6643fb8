import json

import pytest

import tilestep as ts
from tilestep import FaceDirection
from unit.motion.rooms import Room, at

LEFT, UP, RIGHT, DOWN = tuple(FaceDirection)[1:5]


def plan(text):
    return ts.load_plans("p.yaml", text=f"plans:\n  p: {text}")["p"]


def on_patrol(steps="[right: 3, pause: 1, left: 3]", **options):
    room = Room("..... ....@", **options)
    guard = room.add(0, 0)
    guard.mover.push(plan(f"{{patrol: true, steps: {steps}}}")).start()
    return room, guard


def test_a_pause_takes_its_time_and_goes_on_with_the_rest_after_a_load():
    room, _ = on_patrol()
    room.world.advance(0.9)
    fresh = Room("..... ....@")
    fresh.world.restore(json.loads(json.dumps(room.world.snapshot())))
    for each in room, fresh:
        guard = each.terrain.walkers[1]
        each.world.advance(0.49)
        assert at(guard) == (3, 0)
        each.world.advance(0.02)
        assert at(guard) == (2, 0)


@pytest.mark.parametrize("steps", ["[right: 3, left: 3]", "[move_to: [3, 0], move_to: [0, 0]]"])
@pytest.mark.parametrize("load", [False, True])
def test_a_patrol_waits_for_a_wall_to_go(steps, load):
    room, guard = on_patrol(steps)
    for y in 0, 1:
        room.things.set_block(1, 2, y)
    room.world.advance(7)
    if load:
        room.world.restore(room.world.snapshot())
        room.world.advance(1)
    assert guard.mover.moving and guard.tile.x < 2
    room.things.set_block(0, 2, 0)
    seen = set()
    for _ in range(90):
        room.world.tick()
        seen.add(at(guard))
    assert seen == {(x, 0) for x in range(4)}


def test_a_patrol_waits_for_the_hero_where_a_loop_ends():
    room, guard = on_patrol("[right: 4, down, up, left: 4]")
    room.world.advance(2)
    assert at(guard) == (4, 0) and guard.mover.moving
    room.walk(LEFT)
    room.world.advance(0.15)
    assert at(guard) == (4, 1)
    guard.mover.controller.cancel()
    assert room.world.run(guard.mover.step(LEFT).loop().run()) is ts.EndReason.STOPPED


def test_by_turns_a_pause_counts_turns():
    room, guard = on_patrol("[right, pause: 2, left]", timing=ts.Timing.TURNS)
    xs = []
    for way in (LEFT, RIGHT) * 3:
        room.walk(way)
        room.world.advance(0.5)
        xs.append(guard.tile.x)
    assert xs == [1, 1, 1, 0, 1, 1]


def test_a_stop_cuts_a_pause_short():
    room = Room("@.")
    run = room.hero.mover.pause(60).step(RIGHT).start()
    room.world.advance(1)
    run.stop()
    room.world.advance(0.11)
    assert run.done and at(room.hero) == (0, 0)


def test_a_pause_in_a_file():
    assert plan("{loop: true, steps: [face: up, pause: 0.5]}").steps[1] == ts.Pause(0.5)
    assert plan("[{pause: 2, wander: 3}]").steps == (ts.Wander(3, pause=2),)
    with pytest.raises(ts.DataError, match=r"p\.yaml:2.*a pause must be from 0"):
        plan("[pause: -1]")
    with pytest.raises(ts.DataError, match="loops while no time passes"):
        plan("{patrol: true, steps: [pause: 0]}")


def test_a_hero_who_patrols_into_a_wall_by_turns_does_not_hang_the_tick():
    room = Room("@#", timing=ts.Timing.TURNS)
    run = room.hero.mover.step(ts.FaceDirection.RIGHT).patrol().start()
    room.world.advance(1)
    room.floor["ground"].set_block(0, 1, 0)
    room.world.advance(0.3)
    assert room.hero.tile.x == 1 and not run.done
