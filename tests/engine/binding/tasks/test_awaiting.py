"""Async callbacks, and what they can await."""

import asyncio

import pytest
from godot import Engine, FreedObjectError, Node, Node2D, Timer, awaited, signal, start_task

from engine.binding.scripts.sources import gdscript


class Bell(Node):
    rung = signal()

    async def answer(self, word):
        await self.rung
        return word.upper()

    async def at_once(self):
        return 5


@pytest.fixture
def bell(node):
    node.add_child(made := Bell())
    return made


WAITER = """
    signal went
    var steps := []
    func slowly(tree):
        await tree.process_frame
        return "slow"
    func quickly():
        return "quick"
    func ask(bell):
        steps.append(await bell.at_once())
        steps.append(await bell.answer("hi"))
        steps.append(await bell.rung)
"""


async def test_ready_starts_at_once_and_awaits_a_timer_a_tween_and_gdscript(node, tree):
    class Story(Node2D):
        ended = signal()

        async def _ready(self):
            self.steps = [asyncio.current_task() is not outer]
            await self.get_tree().create_timer(0.1).timeout
            self.steps.append("timer")
            tween = self.create_tween()
            tween.tween_property(self, "position:x", 8, 0.1)
            await tween.finished
            self.steps.append(self.position.x)
            self.steps.append(await waiter.slowly(tree))
            self.ended.emit()

    outer, waiter = asyncio.current_task(), gdscript(WAITER)
    node.add_child(story := Story())
    assert story.steps == [True]
    assert asyncio.current_task() is outer
    await story.ended
    assert story.steps == [True, "timer", 8, "slow"]


@pytest.mark.parametrize("source", ["process_frame", "physics_frame", "timer", "tween", "Timer"])
async def test_an_awaiter_resumes_in_the_frame_of_its_signal(node, tree, source):
    if source == "timer":
        emitted = tree.create_timer(0.05).timeout
    elif source == "tween":
        tween = node.create_tween()
        tween.tween_interval(0.05)
        emitted = tween.finished
    elif source == "Timer":
        node.add_child(timer := Timer())
        timer.start(0.05)
        emitted = timer.timeout
    else:
        emitted = getattr(tree, source)
    seen = []
    emitted.connect(lambda: seen.append(Engine.get_process_frames()), Node.CONNECT_ONE_SHOT)
    await emitted
    assert seen == [Engine.get_process_frames()]


class Door(Node):
    opened = signal()
    closed = signal()

    async def watch(self, wait=lambda each: each):
        self.seen = []
        for each in (self.opened, self.closed, self.opened):
            self.seen.append(await wait(each))
        return "watched"


@pytest.mark.parametrize("wait", [lambda s: s, awaited, lambda s: asyncio.wait_for(s, 9)])
@pytest.mark.parametrize("language", ["Python", "GDScript"])
async def test_signals_that_are_emitted_in_a_row_are_all_seen(node, wait, language):
    node.add_child(door := Door())
    task = start_task(door.watch(wait))
    assert door.seen == []
    await asyncio.sleep(0)  # `wait_for` listens from a task of its own
    if language == "Python":
        door.opened.emit(1)
        door.closed.emit(2)
        door.opened.emit(3)
    else:
        gdscript("func f(d): d.opened.emit(1); d.closed.emit(2); d.opened.emit(3)").f(door)
    assert door.seen == [1, 2, 3] and task.result() == "watched"


def test_start_task_takes_only_a_coroutine(bell):
    with pytest.raises(TypeError, match="the call of an `async def`"):
        start_task(bell.at_once)


@pytest.mark.parametrize(("args", "result"), [((), None), ((0,), 0), ((1, "a"), (1, "a"))])
async def test_await_gives_nothing_the_argument_or_all_of_them(bell, args, result):
    bell.call_deferred("emit_signal", "rung", *args)
    assert await bell.rung == result


async def test_gdscript_awaits_pythons_coroutines_and_signals(bell):
    waiter = gdscript(WAITER)
    waiter.ask(bell)
    assert waiter.steps == [5]
    bell.rung.emit()
    assert waiter.steps == [5, "HI"]
    bell.rung.emit(7)
    assert waiter.steps == [5, "HI", 7]


async def test_awaited_lets_a_plain_result_through(tree):
    waiter = gdscript(WAITER)
    assert [await awaited(waiter.quickly()), await awaited(waiter.slowly(tree))] == [
        "quick",
        "slow",
    ]


async def test_a_lambda_that_returns_a_coroutine_runs_it(bell, frames):
    heard = []

    async def listen():
        await frames(1)
        heard.append("late")

    bell.rung.connect(listen)
    bell.rung.emit()
    await frames(3)
    assert heard == ["late"]


async def test_an_exception_after_an_await_is_logged_in_that_frame(node, frames, engine_log):
    class Late(Node):
        async def _ready(self):
            await self.get_tree().process_frame
            raise ValueError("late")

    engine_log.expect(r"ValueError: late\s+at: _ready \(res://\S+test_awaiting.py:\d+\)")
    node.add_child(Late())
    await frames(2)


async def wait_for(awaitable):
    await awaitable


async def test_freeing_the_emitter_cancels_the_wait(bell, frames):
    rung = bell.rung
    task = asyncio.create_task(wait_for(rung))
    await frames(1)
    bell.queue_free()
    await frames(2)
    assert task.cancelled()
    with pytest.raises(FreedObjectError):
        await rung


async def test_killing_a_tween_cancels_the_wait(node, frames):
    tween = node.create_tween()
    tween.tween_interval(9)
    task = asyncio.create_task(wait_for(tween))
    await frames(1)
    tween.kill()
    await frames(2)
    assert task.cancelled()


async def test_a_tween_that_is_over_does_not_block(node, frames):
    tween = node.create_tween()
    tween.tween_interval(0.01)
    await tween
    await asyncio.wait_for(wait_for(tween), 1)
    await frames(2)
    await asyncio.wait_for(wait_for(tween), 1)


async def test_a_wait_that_is_given_up_leaves_no_connection(bell, frames):
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.01):
            await bell.rung
    await frames(1)
    assert not bell.rung.has_connections()


@pytest.mark.parametrize("how", ["callback", "notification", "signal"])
async def test_a_task_does_not_resume_while_the_tree_is_changing(node, how):
    gone = asyncio.Event()

    class Leaving(Node):
        def _exit_tree(self):
            if how == "callback":
                gone.set()

        def _notification(self, what):
            if how == "notification" and what == Node.NOTIFICATION_EXIT_TREE:
                gone.set()

    node.add_child(leaving := Leaving())
    if how == "signal":
        leaving.tree_exiting.connect(gone.set)
    leaving.queue_free()
    await gone.wait()
    node.add_child(successor := Node())
    assert successor.is_inside_tree()
