"""Ticks, time, commands and the journal."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilestep import Change, Command, World


def test_sixty_ticks_make_exactly_one_second():
    world = World()
    for _ in range(60):
        world.tick()
    assert (world.tick_count, world.now) == (60, 1_000_000)


@pytest.mark.parametrize("fps", [7, 30, 60, 144, 1000])
def test_frames_add_up_without_drift(fps):
    world = World()
    ticks = sum(world.advance(1 / fps) for _ in range(fps * 20))
    assert (ticks, world.now) == (1200, 20_000_000)


def test_the_clock_stands_between_ticks_and_a_tick_goes_to_the_next():
    world = World(tick_rate=10)
    assert (world.advance(0.15), world.now) == (1, 150_000)
    world.tick()
    assert (world.tick_count, world.now) == (2, 200_000)


@pytest.mark.parametrize("delta", [-0.1, float("nan"), float("inf")])
def test_a_senseless_time_is_refused(delta):
    with pytest.raises(ValueError, match="zero or more seconds"):
        World().advance(delta)


@given(st.lists(st.integers(0, 90_000), max_size=30), st.lists(st.integers(0, 99_000), max_size=8))
def test_events_do_not_depend_on_how_time_is_cut_into_frames(frames, naps):
    def play(frames):
        world, events = World(), []
        world.add_hook(on_tick=lambda _: events.append(("tick", world.now)))

        async def sleeper(nap):
            for _ in range(3):
                await world.sleep(nap / 1e6)
                events.append((nap, world.now))

        for nap in naps:
            world.spawn(sleeper(nap))
        for frame in [0, *frames]:
            world.advance(frame / 1e6)
        return events

    assert play(frames) == play([sum(frames)])


def test_a_tick_runs_timers_then_commands_then_hooks():
    world, order = World(tick_rate=10), []

    async def note(word, seconds=0):
        await world.sleep(seconds)
        order.append(word)

    world.on_command("say", order.append)
    world.add_hook(on_tick_end=lambda _: order.append("end"), on_tick=lambda _: note("hook"))
    world.send("say", "first")
    world.send("say", "second")
    world.spawn(note("timer", 0.1))
    world.tick()
    assert order == ["timer", "first", "second", "hook", "end"]


def test_a_command_waits_for_its_tick_and_is_journalled():
    world, heard = World(), []
    world.on_command("go", lambda *args: heard.append((world.tick_count, world.ticking, args)))
    path = [1, 2]
    world.send("go", path, np.uint32(7), tick=3)
    path.append("changed afterwards")
    with world.journal.collect() as changes:
        world.advance(1)
    assert heard == [(3, True, ([1, 2], 7))]
    assert changes == [Command(3, "go", ([1, 2], 7))]


def test_a_bad_command_is_refused_where_it_is_sent():
    world = World()
    world.on_command("walk", print)
    world.tick()
    with pytest.raises(ValueError, match='did you mean "walk"'):
        world.send("wlak")
    with pytest.raises(TypeError, match="not plain data"):
        world.send("walk", {1, 2})
    with pytest.raises(ValueError, match="tick 1 has passed"):
        world.send("walk", tick=1)


def test_a_failing_handler_is_logged_and_the_tick_goes_on(caplog):
    world, heard = World(), []
    world.on_command("divide", lambda n: heard.append(6 // n))
    world.send("divide", 0)
    world.send("divide", 2)
    world.tick()
    assert heard == [3]
    assert caplog.records[0].exc_info[0] is ZeroDivisionError


def test_a_tick_inside_a_tick_is_an_error():
    world = World()

    async def impatient():
        world.tick()

    with pytest.raises(RuntimeError, match="already ticking"):
        world.run(impatient())


def test_two_worlds_share_nothing():
    a, b = World(5), World(5)
    assert [a.new_id(), a.new_id(), b.new_id()] == [1, 2, 1]
    assert a.random.random() == b.random.random() != World(6).random.random()
    a.tick()
    assert (b.now, b.tick_count) == (0, 0)


def test_all_readers_see_a_change_made_by_a_reader_after_its_cause():
    journal, cause, effect = World().journal, Change(), Command(1, "effect")
    unsubscribe = journal.subscribe(lambda change: change is cause and journal.write(effect))
    with journal.collect() as changes:
        journal.write(cause)
    unsubscribe()
    assert (changes, journal.active) == ([cause, effect], False)


def test_hooks_are_checked_and_can_be_removed():
    world, calls = World(), []

    class Counter:
        def on_tick(self, world):
            calls.append("object")

    with pytest.raises(TypeError, match='did you mean "on_tick"'):
        world.add_hook(on_tik=print)
    with pytest.raises(TypeError, match="none of the hooks"):
        world.add_hook(print)
    once = world.add_hook(on_tick=lambda _: (calls.append("once"), once.unload()))
    world.add_hook(counter := Counter())
    world.tick()
    world.tick()
    world.remove_hook(counter)
    world.tick()
    assert calls == ["once", "object", "object"]


def test_two_may_ask_to_be_last_in_one_tick():
    world, calls = World(), []

    def on_tick(_):
        for name in "ab":
            world.scheduler.tick_end_hook(lambda name=name: calls.append(name))()
        world.scheduler.when_idle(lambda: calls.append("restore"))

    world.add_hook(on_tick=on_tick)
    world.tick()
    assert calls == ["restore", "a", "b"]
