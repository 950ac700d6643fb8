"""The world's coroutines, alone and beside asyncio."""

import asyncio
import contextvars

import pytest

from tilestep import DeadlockError, TimeLoopError, World


async def turns(count=5):
    for _ in range(count):
        await asyncio.sleep(0)


def test_coroutines_take_turns_first_in_first_out_with_no_loop():
    world, order = World(), []

    async def speak(name):
        for line in (1, 2):
            order.append(f"{name}{line}")
            await world.sleep(0)

    for name in "abc":
        world.spawn(speak(name))
    assert order == []
    world.tick()
    assert order == ["a1", "b1", "c1", "a2", "b2", "c2"]


def test_sleeps_carry_their_remainder():
    world = World()

    async def naps():
        for _ in range(100):
            await world.sleep(0.007)
        return world.now

    assert world.run(naps()) == 700_000


def test_an_error_reaches_its_awaiter_or_else_the_log(caplog):
    world = World()

    async def fail():
        raise KeyError("lost")

    async def wait():
        await world.spawn(fail())

    with pytest.raises(KeyError):
        world.run(wait())
    assert not caplog.records
    world.spawn(fail())
    world.tick()
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]


def test_cancelling_and_closing_run_cleanup():
    world, cleaned = World(), []

    async def wait(name):
        try:
            await world.sleep(9)
        finally:
            cleaned.append(name)

    first, second = world.spawn(wait("first")), world.spawn(wait("second"))
    world.tick()
    assert first.cancel()
    world.tick()
    assert (cleaned, first.cancelled(), first.cancel()) == (["first"], True, False)
    world.close()
    assert (cleaned, second.done()) == (["first", "second"], True)


def test_run_gives_up_at_its_limit():
    world = World()
    with pytest.raises(TimeoutError):
        world.run(world.sleep(5), limit=1)
    assert world.now == 1_000_000


def test_a_loop_in_which_no_time_passes_ends_even_if_it_catches_the_error():
    world, caught = World(), []

    async def spin():
        while True:
            try:
                await world.sleep(0)
            except Exception as error:
                caught.append(type(error))

    task = world.spawn(spin())
    world.tick()
    assert task.done()
    assert set(caught) == {TimeLoopError}


def test_two_tasks_that_await_each_other_raise():
    world, tasks = World(), []

    async def wait(other):
        await tasks[other]

    async def both():
        tasks.extend([world.spawn(wait(1)), world.spawn(wait(0))])
        await tasks[0]

    with pytest.raises(DeadlockError):
        world.run(both())


def test_each_task_has_its_own_context():
    world, name = World(), contextvars.ContextVar("name", default="outside")

    async def keep(value):
        name.set(value)
        await world.sleep(0)
        return name.get()

    tasks = [world.spawn(keep(value)) for value in "ab"]
    world.tick()
    assert [*(task.result() for task in tasks), name.get()] == ["a", "b", "outside"]


@pytest.mark.parametrize("fps", [30, 60, 144])
async def test_an_asyncio_task_loses_no_time_between_sleeps(fps):
    world = World()

    async def naps():
        for _ in range(100):
            await world.sleep(0.01)

    task = asyncio.create_task(naps())
    await turns()
    while not task.done():
        world.advance(1 / fps)
        await turns(15)
    assert world.now == 1_000_000


async def test_a_future_resumes_a_coroutine_without_a_tick():
    world, signal = World(), asyncio.get_running_loop().create_future()

    async def listen():
        return await signal

    task = world.spawn(listen())
    world.tick()
    signal.set_result("rang")
    assert await task == "rang"


async def test_a_timeout_cancels_the_coroutine_and_not_the_caller_of_tick():
    world = World()

    async def impatient():
        try:
            async with asyncio.timeout(0):
                await world.sleep(9)
        except TimeoutError:
            return "gave up"

    task = world.spawn(impatient())
    world.tick()
    assert await task == "gave up"
    assert asyncio.current_task().cancelling() == 0


async def test_a_task_group_works_in_a_coroutine():
    world = World()

    async def fail():
        raise KeyError

    async def group():
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(fail())
            await world.sleep(9)

    task = world.spawn(group())
    world.tick()
    with pytest.raises(ExceptionGroup):
        await task


async def test_closing_the_world_cancels_an_asyncio_tasks_sleep():
    world = World()
    task = asyncio.create_task(world.sleep(9))
    await turns()
    world.close()
    await turns()
    assert task.cancelled()
