"""When a history hears that the player is about to move."""

import tilestep as ts
from tilestep import FaceDirection
from unit.motion.rooms import Room, at

LEFT, UP, RIGHT, DOWN = list(FaceDirection)[1:5]


def listen(room, look):
    heard = []
    room.realm.referee.moves.listeners.append(lambda: heard.append(look()))
    return heard


def command(room, name, *args):
    room.world.send(f"hero.{name}", *args)
    if name == "press":
        room.world.send("hero.release", *args)
    room.world.advance(0.5)


def test_a_listener_sees_the_world_as_it_was_before_the_run():
    room = Room("@$...")
    heard, before = listen(room, room.world.hash), room.world.hash()
    room.world.run(room.hero.mover.speed(50).step(RIGHT, 2).run())
    assert heard == [before]


def test_only_what_has_an_effect_is_a_move():
    room = Room("@D #.")
    room.realm.on_trigger("door", print)
    room.realm.on_trigger("talk", print)
    ts.Steering.of(room.realm)
    heard = listen(room, lambda: room.hero.tile.face_direction)
    for idle in (("press", DOWN), ("interact",), ("wait",), ("press", UP), ("walk_to", 0, 0)):
        command(room, *idle)
    assert heard == []
    command(room, "press", RIGHT)
    command(room, "interact")
    assert heard == [UP, RIGHT]


def test_a_run_that_a_trigger_began_is_no_move_of_its_own():
    room = Room("@c...")

    async def carry_on(run):
        await run
        await room.hero.mover.step(RIGHT).run()

    def coin(trigger):
        room.world.spawn(carry_on(room.hero.mover.controller))

    room.realm.on_trigger("coin", coin)
    room.realm.on_trigger("gone", print)
    heard = listen(room, lambda: at(room.hero))
    room.walk(RIGHT)
    room.world.advance(1)
    room.walk(RIGHT)
    assert heard == [(0, 0), (2, 0)]


def test_by_turns_the_slowest_has_landed_before_the_next_move():
    room = Room("@.... .....", timing=ts.Timing.TURNS)
    ts.Steering.of(room.realm)
    snail = room.add(0, 1)
    snail.mover.speed(700).step(RIGHT, 4).start()
    heard = listen(room, lambda: (at(snail)[0], snail.mover.motion))
    command(room, "press", RIGHT)
    command(room, "press", RIGHT)
    command(room, "wait")
    room.world.advance(1)
    assert heard == [(0, None), (1, None), (2, None)]
