"""Memory and object counts stay flat, however often objects come and go."""

import gc
import sys
from pathlib import Path

import pytest
from godot import (
    Image,
    InputEventMouseMotion,
    Node,
    PackedScene,
    Performance,
    Resource,
    export,
    signal,
)

from engine.binding.scripts.sources import gdscript

pytestmark = pytest.mark.engine(timeout=300)

# The most that each figure may grow. One leaked block a cycle is far more, in every test here.
SLACK = {"objects": 0, "engine bytes": 200_000, "python blocks": 2_000, "resident pages": 5_000}


def census():
    gc.collect()
    return {
        "objects": Performance.get_monitor(Performance.OBJECT_COUNT),
        "engine bytes": Performance.get_monitor(Performance.MEMORY_STATIC),
        "python blocks": sys.getallocatedblocks(),
        "resident pages": int(Path("/proc/self/statm").read_text().split()[1]),
    }


@pytest.fixture
def flat(frames):
    """Runs a batch a few times to fill the caches, then `times` times between two counts."""

    async def run(batch, times):
        for _ in range(3):
            await batch()
        await frames(2)
        before = census()
        for _ in range(times):
            await batch()
        await frames(2)
        return {k: v - before[k] for k, v in census().items() if v - before[k] > SLACK[k]}

    return run


class Mayfly(Node):
    called = signal(number=int)
    egg = export(Resource)
    answered = 0

    async def _ready(self):
        self.called.connect(lambda number: self)
        await self.called
        Mayfly.answered += 1
        await self.called  # it is freed first


@pytest.mark.parametrize("thousands", [30, pytest.param(200, marks=pytest.mark.thorough)])
async def test_cycles_of_create_connect_await_and_free(node, frames, flat, thousands):
    async def batch():
        swarm = [Mayfly() for _ in range(1000)]
        for each in swarm:
            node.add_child(each)
            each.called.emit(1)
        await frames(1)
        for each in reversed(swarm):
            each.free()

    Mayfly.answered = 0
    assert await flat(batch, thousands) == {}
    assert Mayfly.answered == (3 + thousands) * 1000


async def test_the_census_sees_a_leak(flat):
    kept = []

    async def batch():
        kept.extend(Resource() for _ in range(1000))

    assert {"objects", "engine bytes", "python blocks"} <= (await flat(batch, 10)).keys()


async def test_scripted_scenes_are_spawned_and_freed(node, frames, flat):
    class Egg(Resource):
        pass

    scene, original = PackedScene(), Mayfly()
    original.egg = Egg()
    original.egg.resource_local_to_scene = True
    scene.pack(original)
    original.free()

    async def batch():
        for _ in range(1000):
            node.add_child(spawned := scene.instantiate())
            spawned.queue_free()
        await frames(2)

    assert await flat(batch, 10) == {}


async def test_input_events_reach_nodes_with_and_without_a_callback(node, tree, flat):
    class Listener(Node):
        heard = 0

        def _input(self, event):
            self.heard += 1

    node.add_child(listener := Listener())
    node.add_child(Mayfly())

    async def batch():
        for _ in range(1000):
            tree.root.push_input(InputEventMouseMotion())

    assert await flat(batch, 10) == {}
    assert listener.heard == 13_000


async def test_large_arrays_and_images_pass_through_calls_and_signals(node, flat):
    echo = gdscript("signal sent(a)\nfunc echo(a):\n\tsent.emit(a)\n\treturn a")
    sizes = set()
    echo.sent.connect(lambda a: sizes.add(len(a.get_data() if isinstance(a, Image) else a)))

    async def batch():
        data = echo.echo(bytes(1 << 20))
        echo.echo(Image.create_from_data(512, 512, False, Image.FORMAT_RGBA8, data))

    assert await flat(batch, 200) == {}
    assert sizes == {1 << 20}
