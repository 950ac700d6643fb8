"""The order of a run, its hooks, and movers of one's own."""

import asyncio
from dataclasses import dataclass

import pytest

import tilestep as ts
from tilestep import FaceDirection as D

PHASES = ("on_move_start", "on_step_start", "on_step_end", "on_move_end")


@dataclass
class Pawn:
    x: int = 0
    y: int = 0

    def set_pos(self, x, y):
        self.x, self.y = x, y

    def get_current_face_direction(self):
        return D.DOWN


@pytest.mark.parametrize("suspends", [False, True])
async def test_methods_and_hooks_come_in_the_specified_order(suspends):
    pawn, calls = Pawn(), []

    def noter(name, result=None):
        def plain(*args):
            calls.append((name, pawn.x, *(a for a in args if type(a) in (int, tuple))))
            return result

        async def slow(*args):
            await asyncio.sleep(0)
            return plain(*args)

        return slow if suspends else plain

    results = {"on_step_start": 7, "on_step_end": (4, 0)}
    methods = {name: noter(name, results.get(name)) for name in (*PHASES, "on_step_settled")}
    mover = type("Mine", (ts.ObjectMover,), methods)(pawn)
    mover.add_hook(**{name: noter(f"hook {name}") for name in PHASES}, on_set_pos=noter("never"))
    assert await mover.step(D.RIGHT).run() is ts.EndReason.FINISHED
    assert calls == [
        ("on_move_start", 0),
        ("hook on_move_start", 0),
        ("on_step_start", 0),
        ("hook on_step_start", 0, 7),
        ("on_step_end", 0, 7),
        ("on_step_settled", 4, (0, 0), (4, 0)),
        ("hook on_step_end", 4, 7),
        ("on_move_end", 4),
        ("hook on_move_end", 4),
    ]


def test_hooks_start_in_order_and_are_awaited_together(world, tile):
    calls = []

    async def nap(seconds):
        calls.append(seconds)
        await world.sleep(seconds)
        calls.append(world.now)

    tile.mover.add_hook(on_step_end=lambda *_: nap(0.3))
    tile.mover.add_hook(on_step_end=lambda *_: calls.append("plain"))
    tile.mover.add_hook(on_step_end=lambda *_: nap(0.2))
    world.run(tile.mover.face(D.UP).run())
    assert (calls, world.now) == ([0.3, "plain", 0.2, 200_000, 300_000], 300_000)


def test_setters_act_at_once_and_call_only_their_own_hooks(tile):
    mover, calls = tile.mover, []
    for name in (*PHASES, "on_set_pos", "on_set_face_dir", "on_set_move_dir"):
        mover.add_hook(**{name: lambda *args, name=name: calls.append((name, *args))})
    mover.set_pos(2, 3)
    mover.set_face_dir(D.UP)
    mover.set_move_dir(D.LEFT)
    assert calls == [
        ("on_set_pos", 2, 3, tile, mover),
        ("on_set_face_dir", D.UP, tile, mover),
        ("on_set_move_dir", D.LEFT, tile, mover),
    ]
    assert (tile.x, tile.y, mover.face_direction, mover.move_direction) == (2, 3, D.UP, D.LEFT)


async def test_backing_away_keeps_the_facing(free_tile):
    await free_tile.mover.face(D.UP).backward(2).run()
    assert (free_tile.y, free_tile.face_direction) == (2, D.UP)
    assert free_tile.mover.move_direction is D.DOWN


async def test_a_four_way_mover_walks_a_diagonal_sideways_and_skips_unknown_steps():
    pawn = Pawn()
    mover = ts.ObjectMover(pawn, ts.Dir4FaceHandler())
    await mover.forward().step(D.LEFT_UP).push([ts.ObjectMoveStep()]).run()
    assert pawn == Pawn(-1, 1)


def test_a_blocked_step_turns_stays_and_takes_no_time(world):
    class Walled(ts.ObjectMover):
        def on_step_start(self, step, tile, controller):
            return int(self.target_of(step)[0] > 2)

    mover = Walled(Pawn(), world=world)
    world.run(mover.step(D.RIGHT, 5).step(D.RIGHT_UP).run())
    assert (mover.tile, mover.face_direction, world.now) == (Pawn(2, 0), D.RIGHT_UP, 200_000)


async def test_hooks_that_do_not_suspend_make_no_task_or_future(world, tile, monkeypatch):
    seen = []

    async def hook(*_):
        seen.append(len(asyncio.all_tasks()))

    for _ in range(2):
        tile.mover.add_hook(on_step_start=hook)
    tile.step(D.RIGHT, 3)
    with monkeypatch.context() as patch:
        for name in ("create_task", "create_future", "call_soon"):
            patch.setattr(asyncio.get_running_loop(), name, None)
        world.advance(1)
    assert (tile.x, seen) == (3, [1] * 6)


@pytest.mark.parametrize("in_world", [False, True])
@pytest.mark.parametrize("kind", ["sleep", "future", "gather", "timeout", "world", "run", "own"])
async def test_a_hook_may_await_anything(world, tile, free_tile, in_world, kind):
    tile, order = tile if in_world else free_tile, []
    other = tile.layer.create_dynamic(1, 5, 5)

    class Signal:
        def __await__(self):
            return asyncio.sleep(0.001).__await__()

    async def hook(*_):
        match kind:
            case "sleep":
                await asyncio.sleep(0.001)
            case "future":
                await asyncio.to_thread(int)
            case "gather":
                await asyncio.gather(world.sleep(0.2), other.mover.step(D.UP).run())
            case "timeout":
                with pytest.raises(TimeoutError):
                    async with asyncio.timeout(0.001):
                        await asyncio.Event().wait()
            case "world":
                await world.sleep(0.5)
            case "run":
                await other.step(D.UP, 3)
            case "own":
                await Signal()
        order.append(tile.x)

    tile.mover.add_hook(on_step_start=hook)
    run = asyncio.ensure_future(tile.step(D.RIGHT, 2))
    async with asyncio.timeout(10):
        while not run.done():
            world.tick()
            await asyncio.sleep(0)
    assert (run.result(), order, tile.x) == (ts.EndReason.FINISHED, [0, 1], 2)


@pytest.mark.parametrize(
    "plan",
    [
        lambda mover: mover.step("left"),
        lambda mover: mover.step(D.UP, -1),
        lambda mover: mover.step(D.UP, 10**12),
        lambda mover: mover.forward(1.5),
        lambda mover: mover.speed(-1),
        lambda mover: mover.speed(float("nan")),
        lambda mover: mover.tp(0.5, 0),
        lambda mover: mover.push([ts.Dir(D.UP), D.UP]),
    ],
)
async def test_a_wrong_step_is_refused_where_it_is_planned(free_tile, plan):
    with pytest.raises((TypeError, ValueError)):
        plan(free_tile.mover)
    assert free_tile.mover.snapshot() == {}
