"""asyncio is whole, and tasks end with their node."""

import asyncio
import socket
import threading
import time

import pytest
from godot import Engine, Gradient, Node, RefCounted, Resource, WorkerThreadPool, signal

pytestmark = pytest.mark.engine(fps=None)


async def test_gather_takes_signals_timers_and_coroutines(tree):
    results = await asyncio.gather(
        tree.process_frame, tree.create_timer(0.02), asyncio.sleep(0.01, "slept")
    )
    assert results == [None, None, "slept"]


async def test_a_task_group_cancels_the_rest_on_an_error(node):
    async def fail():
        await asyncio.sleep(0.01)
        raise ValueError

    async def wait():
        await node.renamed

    with pytest.raises(ExceptionGroup):
        async with asyncio.TaskGroup() as group:
            waiting = group.create_task(wait())
            group.create_task(fail())
    assert waiting.cancelled()


async def test_to_thread_runs_while_frames_do():
    started = Engine.get_process_frames()

    def wait_for_frames():
        while Engine.get_process_frames() < started + 3:
            time.sleep(0.001)
        return threading.current_thread() is threading.main_thread()

    assert await asyncio.to_thread(wait_for_frames) is False


async def test_streams_work():
    near, far = socket.socketpair()
    with far:
        reader, writer = await asyncio.open_connection(sock=near)
        asyncio.get_running_loop().call_later(0.02, far.sendall, b"hello\n")
        assert await reader.readline() == b"hello\n"
        writer.close()
        await writer.wait_closed()


async def test_sleeping_for_no_time_lets_a_frame_pass():
    before = Engine.get_process_frames()
    for _ in range(4):
        await asyncio.sleep(0)
    assert Engine.get_process_frames() - before >= 3


async def test_a_nodes_tasks_are_cancelled_when_it_is_freed(node, frames):
    ended = []

    async def wait(name):
        try:
            await asyncio.Event().wait()
        finally:
            ended.append(name)

    class Busy(Node):
        def _enter_tree(self):
            self.first = asyncio.create_task(wait("from a plain callback"))

        async def _ready(self):
            self.second = asyncio.create_task(wait("from a task"))
            await wait("the callback")

        async def patrol(self):
            await wait("its method")

    node.add_child(busy := Busy())
    patrol, other = asyncio.create_task(busy.patrol()), asyncio.create_task(wait("another's"))
    await frames(1)
    busy.queue_free()
    await frames(2)
    assert sorted(ended) == ["from a plain callback", "from a task", "its method", "the callback"]
    assert patrol.cancelled()
    other.cancel()


async def test_a_task_that_nobody_awaits_logs_its_exception(frames, engine_log):
    async def fail():
        raise ValueError("unheard")

    engine_log.expect("ValueError: unheard")
    asyncio.create_task(fail())  # noqa: RUF006
    await frames(2)


async def test_a_signal_from_another_thread_resumes_on_the_main_one():
    class Worker(RefCounted):
        done = signal()

    worker = Worker()
    asyncio.get_running_loop().call_later(0.01, threading.Thread(target=worker.done.emit).start)
    await worker.done
    assert threading.current_thread() is threading.main_thread()


async def test_four_threads_create_and_drop_resources_while_frames_run():
    class Scripted(Resource):
        pass

    def churn():
        return sum(bool(Gradient()) and bool(Scripted()) for _ in range(500))

    assert await asyncio.gather(*(asyncio.to_thread(churn) for _ in range(4))) == [500] * 4


def test_the_engines_threads_run_python_while_the_main_one_waits():
    squares = [0] * 20
    group = WorkerThreadPool.add_group_task(lambda i: squares.__setitem__(i, i * i), 20)
    WorkerThreadPool.wait_for_group_task_completion(group)
    assert squares == [i * i for i in range(20)]
