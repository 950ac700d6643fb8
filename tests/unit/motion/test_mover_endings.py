"""Every way in which a run ends leaves its mover free."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilestep as ts
from tilestep import EndReason
from tilestep import FaceDirection as D

PHASES = ("on_move_start", "on_step_start", "on_step_end", "on_move_end")
UP = ts.Dir(D.UP)


def fail(*_):
    raise KeyError("boom")


def test_stopping_on_the_first_arrival_makes_exactly_one_step(world, tile):
    tile.mover.add_hook(on_step_end=lambda *_: tile.mover.controller.stop())
    assert world.run(tile.mover.step(D.RIGHT, 5).run()) is EndReason.STOPPED
    assert tile.x == 1


async def test_push_and_insert_tell_whether_they_took_effect(free_tile):
    run = free_tile.mover.start()
    assert (run.push(UP), run.insert(UP, UP)) == (True, True)
    with pytest.raises(TypeError, match="one by one"):
        run.push([UP])
    await run.on_end
    assert (run.push(UP), run.insert(UP), free_tile.y) == (False, False, -3)
    run = free_tile.step(D.UP)
    end = run.stop()
    assert (run.push(UP), await end, free_tile.y) == (False, EndReason.STOPPED, -3)


async def test_an_old_controller_cannot_touch_the_next_run(free_tile):
    await (old := free_tile.step(D.RIGHT))
    new = free_tile.step(D.RIGHT, 2)
    old.cancel()
    assert await old.stop() is await new is EndReason.FINISHED
    assert free_tile.x == 3


async def test_a_busy_mover_refuses_a_run_and_keeps_none_of_it(free_tile):
    first = free_tile.step(D.RIGHT)
    assert free_tile.step(D.UP) is None
    with pytest.raises(ts.MoverBusyError):
        await free_tile.mover.step(D.UP).run()
    await first
    await free_tile.mover.run()
    assert (free_tile.x, free_tile.y) == (1, 0)


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("suspends", [False, True])
@pytest.mark.parametrize("in_world", [False, True])
def test_an_error_in_a_hook_reaches_the_awaiter(
    world, tile, free_tile, phase, suspends, in_world, caplog
):
    async def fail_later(*_):
        await world.sleep(0.01)
        fail()

    mover, ends = (tile if in_world else free_tile).mover, []
    mover.add_hook(on_move_end=lambda *_: ends.append(mover.motion))
    hook = mover.add_hook(**{phase: fail_later if suspends else fail})
    with pytest.raises(KeyError, match="boom"):
        world.run(mover.step(D.RIGHT, 3).run())
    assert (mover.moving, ends, caplog.text) == (False, [None], "")
    hook.unload()
    assert world.run(mover.step(D.DOWN).run()) is EndReason.FINISHED


@pytest.mark.parametrize("method", [*PHASES, "on_step_settled"])
async def test_an_error_in_a_subclass_reaches_the_awaiter(free_tile, method):
    mover = type("Faulty", (ts.ObjectMover,), {method: fail})(free_tile)
    with pytest.raises(KeyError):
        await mover.step(D.UP).run()
    assert not mover.moving


async def test_a_subclass_that_forgets_its_landing_is_told(free_tile):
    mover = type("Lost", (ts.ObjectMover,), {"on_step_end": lambda *_: None})(free_tile)
    with pytest.raises(TypeError, match="must return a cell"):
        await mover.step(D.UP).run()


def test_an_error_that_nobody_awaits_is_logged_once(world, tile, caplog):
    tile.mover.add_hook(on_step_end=fail)
    run = tile.step(D.RIGHT, 3)
    world.advance(1)
    assert (run.done, run.end_reason, tile.x) == (True, EndReason.FAILED, 1)
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]


def test_a_failing_hook_cancels_its_siblings_and_no_error_is_lost(world, tile, caplog):
    cleaned = []

    async def endless(*_):
        try:
            await world.sleep(999)
        finally:
            cleaned.append(world.now)

    async def fail_later(error):
        await world.sleep(0.01)
        raise error

    for hook in (endless, lambda *_: fail_later(KeyError), lambda *_: fail_later(OSError)):
        tile.mover.add_hook(on_step_start=hook)
    with pytest.raises(KeyError):
        world.run(tile.mover.step(D.UP).run())
    assert cleaned == [10_000]
    assert [record.exc_info[0] for record in caplog.records] == [OSError]


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("way", ["stop", "controller", "gather", "other mover"])
async def test_awaiting_ones_own_end_raises_at_once(free_tile, phase, way):
    other = free_tile.layer.create_dynamic(1, 0, 0).mover
    other.add_hook(on_move_start=lambda *_: run)

    async def hook(*_):
        match way:
            case "stop":
                await run.stop()
            case "controller":
                await run
            case "gather":
                await asyncio.gather(run.stop())
            case "other mover":
                await other.run()

    free_tile.mover.add_hook(**{phase: hook})
    run = free_tile.step(D.UP, 2)
    with pytest.raises(ts.DeadlockError, match="without await"):
        await asyncio.wait_for(run, 5)
    assert not free_tile.mover.moving


@pytest.mark.parametrize("seconds", [None, 0.05, 0.15])
@pytest.mark.parametrize("remove", ["delete", "to_static"])
def test_removing_a_tile_ends_its_run_at_once(world, tile, remove, seconds, caplog):
    ends = []
    tile.mover.add_hook(on_move_end=lambda *_: ends.append(tile.x))
    run = tile.step(D.RIGHT, 5)
    if seconds:
        world.advance(seconds)
    getattr(tile, remove)()
    assert (run.done, run.end_reason, tile.mover.moving) == (True, EndReason.CANCELLED, False)
    world.advance(1)
    assert ends == [tile.x] == [int(seconds == 0.15)]
    assert (tile.layer.get_dynamic_tiles_at(tile.x, 0), caplog.text) == ((), "")
    assert tile.step(D.UP) is tile.mover.start() is None
    with pytest.raises(RuntimeError, match="deleted"):
        world.run(tile.mover.run())


@pytest.mark.parametrize(("phase", "x"), list(zip(PHASES, (0, 0, 1, 3), strict=True)))
def test_a_hook_that_deletes_its_tile_may_finish(world, tile, phase, x, caplog):
    finished = []

    async def vanish(*_):
        await world.sleep(0.01)
        tile.delete()
        await world.sleep(0.01)
        finished.append(tile.x)

    tile.mover.add_hook(**{phase: vanish})
    world.run(tile.mover.step(D.RIGHT, 3).run())
    assert (finished, tile.x, len(tile.layer), caplog.text) == ([x], x, 0, "")


async def test_cancelling_the_awaiting_task_ends_the_run_and_its_hooks(world, tile):
    signal = asyncio.get_running_loop().create_future()
    tile.mover.add_hook(on_step_start=lambda *_: signal)
    task = asyncio.create_task(tile.mover.step(D.RIGHT, 5).run())
    await asyncio.sleep(0)
    world.tick()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert (tile.mover.moving, signal.cancelled(), tile.x) == (False, True, 0)


@pytest.mark.parametrize("seconds", [None, 0.05])
def test_closing_the_world_frees_its_movers(world, tile, seconds):
    run = tile.step(D.RIGHT)
    if seconds:
        world.advance(seconds)
    world.close()
    assert (run.done, run.end_reason, tile.mover.moving) == (True, EndReason.CANCELLED, False)


ACTS = st.sampled_from(["start", "stop", "cancel", "push", "delete", "fail", "nothing"])


@given(st.lists(st.tuples(ACTS, st.booleans()), max_size=25), st.lists(ACTS, max_size=12))
def test_whatever_is_done_from_inside_or_outside_every_run_ends_once(inside, outside):
    world, events, runs = ts.World(), [], []
    tile = ts.Floor(world=world).add_layer("a").dynamic_layer.create_dynamic(1, 0, 0)
    mover = tile.mover

    def act(name):
        if name == "start":
            runs.append(tile.step(D.RIGHT, 2))
        elif name == "delete" and not tile.deleted:
            tile.delete()
        elif name in ("stop", "cancel", "push") and mover.moving:
            getattr(mover.controller, name)(*([UP] if name == "push" else []))

    async def hook(*_):
        name, waits = inside.pop() if inside else ("nothing", False)
        if waits:
            await world.sleep(0.03)
        fail() if name == "fail" else act(name)

    mover.add_hook(on_move_start=lambda *_: events.append("("))
    mover.add_hook(on_move_end=lambda *_: events.append(")"))
    for _ in range(2):
        mover.add_hook(**dict.fromkeys(PHASES, hook))
    for name in outside:
        act("start")
        world.advance(0.07)
        act(name)
    world.advance(9)
    runs = [run for run in runs if run]
    assert "".join(events) == "()" * len(runs)
    assert all(run.done and run.end_reason for run in runs)
    assert (mover.moving, mover.motion) == (False, None)
    assert tile.layer.get_dynamic_tiles_at(tile.x, tile.y) == (() if tile.deleted else (tile,))
