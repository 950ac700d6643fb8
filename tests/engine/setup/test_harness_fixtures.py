import sys

import pytest
from godot import DisplayServer, Engine, FileAccess, Node

LEFT_BEHIND = []


@pytest.fixture
async def child(node, frames):
    node.add_child(made := Node())
    await frames()
    yield made
    await frames()
    LEFT_BEHIND.append(made)


@pytest.fixture
def named_child(child):
    child.name = "Named"
    return child


async def test_a_plain_fixture_can_build_on_an_async_one(named_child, node):
    assert node.get_node("Named") is named_child
    assert named_child.is_inside_tree()


@pytest.mark.parametrize("turn", [1, 2])
def test_each_test_starts_afresh(turn, child, tree):
    assert not any(LEFT_BEHIND)
    assert (tree.paused, Engine.time_scale) == (False, 1)
    tree.paused, Engine.time_scale = True, 3


async def test_frames_pass_only_when_awaited(frames):
    before = Engine.get_process_frames()
    await frames(3)
    assert Engine.get_process_frames() == before + 3


@pytest.mark.parametrize(
    "fps", [pytest.param(fps, marks=pytest.mark.engine(fps=fps)) for fps in (60, 144)]
)
async def test_the_mark_sets_the_frame_rate(fps, node, frames):
    elapsed = 0
    for _ in range(fps):
        await frames()
        elapsed += node.get_process_delta_time()
    assert elapsed == pytest.approx(1, abs=0.02)  # the engine evens frames out against physics


def test_beside_leads_to_the_tests_own_folder(beside):
    assert "def test_beside" in FileAccess.get_file_as_string(beside("test_harness_fixtures.py"))


def test_the_log_can_be_read_at_once(engine_log):
    print("mine")
    assert engine_log.text.splitlines()[-1] == "mine"


@pytest.mark.engine(display=True)
def test_the_mark_gives_a_display():
    assert DisplayServer.get_name() == ("Windows" if sys.platform == "win32" else "X11")
