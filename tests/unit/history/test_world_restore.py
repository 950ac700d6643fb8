"""`World.restore`: the clock, coroutines, commands and a game's own parts."""

import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilestep import Restored, World


class Purse:
    def __init__(self, world):
        self.coins = []
        self._pinned = self._capture = "a game's own business"
        world.add_state("purse", self)

    def snapshot(self):
        return {"coins": self.coins}

    def restore(self, data):
        self.coins = []
        self.coins = data["coins"]


def test_the_clock_ids_and_chance_rewind_but_ticks_played_does_not():
    world = World(3)
    world.advance(0.5)
    saved = json.loads(json.dumps(world.snapshot()))
    first = world.new_id(), world.random.random()
    world.advance(1)
    with world.journal.collect() as changes:
        world.restore(saved)
    assert (world.tick_count, world.now, world.ticks_played) == (30, 500_000, 90)
    assert (world.new_id(), world.random.random()) == first
    assert changes == [Restored(90, 30, saved)]


def test_a_snapshot_can_be_restored_twice_though_a_part_keeps_its_data():
    world = World()
    purse = Purse(world)
    saved = world.snapshot()
    for _ in range(2):
        world.restore(saved)
        assert purse.coins == []
        purse.coins.append(1)


def test_finally_blocks_run_before_the_state_is_written_and_the_hook_after():
    world = World()
    purse, seen = Purse(world), []
    saved = world.snapshot()

    async def errand():
        try:
            await world.sleep(9)
        finally:
            seen.append(("finally", world.restoring, world.tick_count))
            purse.coins.append(1)
            world.spawn(errand())

    world.spawn(errand())
    world.tick()
    world.add_hook(on_restore=lambda w: seen.append(("hook", w.restoring, w.tick_count)))
    world.restore(saved)
    world.advance(20)
    assert seen == [("finally", True, 1), ("hook", False, 0)]
    assert purse.coins == []


def test_a_coroutine_that_catches_every_cancellation_is_dropped(caplog):
    world, laps = World(), []

    async def stubborn():
        while True:
            try:
                await world.sleep(1)
                laps.append(1)
            except asyncio.CancelledError:
                continue

    task = world.spawn(stubborn())
    world.tick()
    world.restore(world.snapshot())
    world.advance(5)
    assert task.cancelled()
    assert laps == []
    assert "was dropped" in caplog.text


@pytest.mark.parametrize("seconds", [0.05, 5], ids=["already due", "still waiting"])
def test_an_asyncio_task_that_slept_in_the_world_does_not_go_on(seconds):
    async def main():
        world = World()
        task = asyncio.ensure_future(world.sleep(seconds))
        await asyncio.sleep(0)
        world.advance(0.1)
        world.restore(world.snapshot())
        await asyncio.wait([task], timeout=5)
        return task.cancelled()

    assert asyncio.run(main())


def test_waiting_commands_keep_their_distance():
    world, heard = World(), []
    world.on_command("ping", lambda: heard.append(world.tick_count))
    saved = world.snapshot()
    world.advance(1)
    world.send("ping", tick=63)
    world.restore(saved)
    world.advance(2)
    assert heard == [3]


def test_in_a_tick_it_waits_for_the_ticks_end():
    world, order = World(), []
    saved = world.snapshot()
    world.on_command("back", lambda: world.restore(saved))
    world.advance(1)
    world.add_hook(
        on_tick_end=lambda w: order.append(w.tick_count), on_restore=lambda w: order.append("back")
    )
    world.send("back")
    world.tick()
    assert (order, world.tick_count, world.ticks_played) == ([61, "back"], 0, 61)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from([30, 60, 144]), st.integers(1, 400))
def test_a_restore_from_a_coroutine_is_the_same_at_any_frame_rate(rate, millis):
    def play(step):
        world, ticks = World(), []
        saved = world.snapshot()

        async def later():
            await world.sleep(millis / 1000)
            world.restore(saved)

        world.spawn(later())
        world.add_hook(on_tick=lambda w: ticks.append(w.tick_count))
        while len(ticks) < 40:
            step(world)
        return ticks[:40]

    ticks = play(World.tick)
    assert ticks == play(lambda world: world.advance(1 / rate))
    assert ticks[-1] == 40 - sum(n * 10**6 // 60 < millis * 1000 for n in range(1, 40))


def test_a_part_that_raises_leaves_the_state_as_it_was():
    world = World()
    purse, resumed = Purse(world), []
    damaged = world.snapshot() | {"state": {"purse": {}}}
    purse.coins.append(7)
    world.advance(0.51)
    world.add_hook(on_restore=resumed.append)
    before = world.hash(), world.now
    with pytest.raises(KeyError, match="coins"):
        world.restore(damaged)
    assert (world.hash(), world.now) == before
    assert (resumed, world.restoring, world.ticking) == ([world], False, False)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"tick": -1}, '"tick" must be from 0'),
        ({"tick": True}, "whole number"),
        ({"last_id": 10**30}, '"last_id"'),
        ({"tick_rate": 30}, "30 ticks a second"),
        ({"random": [3, [1, 2], None]}, "random source"),
        ({"random": [3, [0] * 624 + [624], None]}, "random source"),
        ({"state": []}, "must be a mapping"),
        ({"state": {"quests": 1}}, '"quests", which this world lacks'),
    ],
)
def test_plain_damage_is_refused_without_stopping_anything(damage, words):
    world = World()
    task = world.spawn(world.sleep(1))
    with pytest.raises(ValueError, match=words):
        world.restore(world.snapshot() | damage)
    world.advance(1)
    assert task.result() is None


def test_a_part_without_restore_is_named():
    class Score:
        def snapshot(self):
            return 1

    world = World()
    world.add_state("score", Score())
    with pytest.raises(TypeError, match=r'"score".*give Score a method restore'):
        world.restore(world.snapshot())
