"""The fixtures of tests that run inside the engine."""

import pytest
from godot import Engine, Node

from harness import CHECKOUT
from harness.log import EngineLog

LOG = pytest.StashKey[EngineLog]()


@pytest.fixture
def tree():
    """The scene tree."""
    return Engine.get_main_loop()


@pytest.fixture
def node(tree):
    """A new node under the root, freed afterwards with its children."""
    fresh = Node()
    tree.root.add_child(fresh)
    yield fresh
    if fresh:
        fresh.free()


@pytest.fixture
def frames(tree):
    """`await frames(3)` lets three frames pass."""

    async def wait(count=1):
        for _ in range(count):
            await tree.process_frame

    return wait


@pytest.fixture
def beside(request):
    """Turns a path relative to the test's file into a `res://` path."""
    folder = request.path.parent
    return lambda name: f"res://{(folder / name).resolve().relative_to(CHECKOUT).as_posix()}"


@pytest.fixture
def engine_log(request):
    """The log since the test began, and what the test expects in it."""
    return request.node.stash[LOG]
