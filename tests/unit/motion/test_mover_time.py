"""How long steps take, and what a view sees of them."""

import asyncio
import itertools

import pytest

import tilestep as ts
from tilestep import FaceDirection as D


@pytest.mark.parametrize(
    ("plan", "milliseconds"),
    [
        (lambda mover: mover.step(D.RIGHT, 10), 1000),
        (lambda mover: mover.speed(7).step(D.LEFT_UP, 100), 700),
        (lambda mover: mover.speed(0.5).step_face(D.UP, D.LEFT).backward(), 1),
        (lambda mover: mover.jump(3, -1).jump(0, 0, rel=True), 400),
        (lambda mover: mover.forward().face(D.UP).tp(5, 5).anim_dir(1).speed(0).forward(9), 0),
    ],
)
def test_a_plan_ends_at_its_exact_time(world, tile, plan, milliseconds):
    ends = []
    tile.mover.add_hook(on_move_end=lambda *_: ends.append(world.now))
    world.run(plan(tile.mover).run())
    assert ends == [milliseconds * 1000]


async def test_start_runs_no_step_before_it_returns(world, tile, free_tile):
    runs = [each.mover.tp(4, 4).start() for each in (tile, free_tile)]
    assert [(t.x, t.mover.moving) for t in (tile, free_tile)] == [(0, True)] * 2
    world.advance(0)
    await asyncio.sleep(0)
    assert (tile.x, free_tile.x, [run.done for run in runs]) == (4, 4, [True, True])


def test_a_mover_outside_a_world_takes_no_time_wherever_it_is_awaited(world, free_tile):
    asyncio.run(free_tile.mover.speed(60_000).step(D.RIGHT, 2).run())
    world.run(free_tile.mover.step(D.RIGHT).run())
    assert (free_tile.x, world.now) == (3, 0)


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("script", ["one run", "ten runs", "gathered runs"])
async def test_a_view_moves_evenly_in_every_frame(world, tile, fps, script):
    mover = tile.mover
    await asyncio.gather(mover.speed(110).run(), drain(world))

    async def walk():
        if script == "one run":
            return await mover.step(D.RIGHT, 10).run()
        for _ in range(10):
            run = mover.step(D.RIGHT).run()
            await (run if script == "ten runs" else asyncio.gather(run))

    task = asyncio.create_task(walk())
    await drain(world)
    while True:
        world.advance(1 / fps)
        for _ in range(8):
            await asyncio.sleep(0)
        if task.done():
            break
        shown = mover.motion.origin[0] + mover.motion.progress(world.now)
        assert shown == pytest.approx(world.now / 110_000)
    assert 1.1 <= world.now / 1e6 < 1.1 + 1 / fps


async def drain(world):
    for _ in range(3):
        await asyncio.sleep(0)
    world.advance(0)


async def test_a_script_that_waited_for_something_else_starts_from_the_present(world, tile):
    async def script():
        await tile.step(D.RIGHT)
        await signal.wait()
        await tile.step(D.RIGHT)

    signal = asyncio.Event()
    task = asyncio.create_task(script())
    for _ in range(5):
        await asyncio.sleep(0)
        world.advance(0.06)
    signal.set()
    await drain(world)
    assert tile.mover.motion.start == 300_000
    task.cancel()


def test_a_view_hears_each_step_begin_and_land(world, tile):
    seen = []
    tile.layer.add_hook(on_tile_motion=lambda tile, motion, _: seen.append((tile.x, motion)))
    run = tile.mover.step(D.RIGHT).tp(5, 0).jump(2, 0, rel=True).start()
    world.advance(0.15)
    run.cancel()
    assert seen == [
        (0, ts.Motion(ts.Dir(D.RIGHT), (0, 0), (1, 0), 0, 100_000)),
        (1, None),
        (1, ts.Motion(ts.Teleport(5, 0), (1, 0), (5, 0), 100_000, 0)),
        (5, None),
        (5, ts.Motion(ts.Jump(2, 0, True), (5, 0), (7, 0), 100_000, 200_000)),
        (5, None),
    ]


@pytest.mark.parametrize(("wait", "end"), [(0.04, 100_000), (0.3, 300_000)])
def test_a_steps_time_passes_while_its_start_hooks_wait(world, tile, wait, end):
    tile.mover.add_hook(on_step_start=lambda *_: world.sleep(wait))
    world.run(tile.mover.step(D.RIGHT).run())
    assert world.now == end


@pytest.mark.parametrize("ticks", range(6))
def test_a_tile_placed_in_mid_step_goes_on_from_there_and_leaves_nothing(world, tile, ticks):
    tile.step(D.RIGHT)
    world.advance(ticks / 60)
    tile.mover.set_pos(4, 4)
    assert tile.mover.motion.target == (5, 4)
    world.advance(1)
    cells = itertools.product(range(9), repeat=2)
    assert [cell for cell in cells if tile.layer.get_dynamic_tiles_at(*cell)] == [(5, 4)]


def test_a_looping_plan_goes_on_until_stopped_and_loses_no_time(world, tile):
    patrol = ts.Plan((ts.Dir(D.RIGHT), ts.Dir(D.LEFT)), loop=True)
    run = tile.mover.speed(70).step(D.DOWN).push(patrol).start()
    world.advance(70)
    assert (tile.x, tile.y, tile.mover.motion.start) == (1, 1, 70_000_000)
    run.stop()
    world.advance(1)
    assert (tile.x, run.end_reason) == (0, ts.EndReason.STOPPED)


@pytest.mark.parametrize("way", ["loop", "push", "script"])
def test_looping_while_no_time_passes_is_an_error(world, tile, way):
    mover = tile.mover.face(D.UP)
    if way == "loop":
        mover.loop()
    elif way == "push":
        mover.add_hook(on_step_end=lambda code, step, *_: mover.controller.push(step))

    async def script():
        while True:
            await mover.run()

    with pytest.raises(ts.TimeLoopError, match="no time passe"):
        world.run(script())
    world.tick()
    assert not mover.moving


def test_two_movers_that_start_each_other_for_ever_are_both_freed(world, tile, caplog):
    a, b = tile.mover, tile.layer.create_dynamic(1, 0, 0).mover
    a.add_hook(on_move_end=lambda *_: b.start() and None)
    b.add_hook(on_move_end=lambda *_: a.start() and None)
    a.start()
    world.tick()
    assert (a.moving, b.moving, "no time passed" in caplog.text) == (False, False, True)


async def test_a_long_plan_that_takes_no_time_is_not_a_loop(free_tile):
    await free_tile.mover.step(D.RIGHT, 150_000).run()
    assert free_tile.x == 150_000
