"""`free()` in a signal's handler, where the engine may still be using the node."""

import asyncio

import pytest
from godot import (
    Area2D,
    Button,
    CircleShape2D,
    CollisionShape2D,
    Node,
    Node2D,
    Object,
    Timer,
    Tree,
    is_instance_id_valid,
    signal,
    start_task,
)


class Ticker(Node2D):
    went = signal()

    def __init__(self, ticks):
        self.ticks = ticks

    def _process(self, delta):
        self.ticks.append("process")

    def hear(self):
        self.ticks.append("signal")

    async def wait(self, event):
        await event.wait()
        self.ticks.append("task")


def family(parent, ticks):
    parent.add_child(level := Ticker(ticks))
    level.add_child(child := Ticker(ticks))
    return level, child


async def test_a_level_leaves_the_tree_and_hears_nothing_more(node, tree, frames):
    level, child = family(node, ticks := [])
    number = level.get_instance_id()
    node.renamed.connect(child.hear)
    start_task(child.wait(event := asyncio.Event()))
    tree.process_frame.connect(lambda: level.free(), Node.CONNECT_ONE_SHOT)
    await tree.process_frame
    ticks.clear()
    assert not level and not child and node.get_child_count() == 0
    node.renamed.emit()
    event.set()
    await frames(2)
    assert ticks == [] and not is_instance_id_valid(number)


WALKS = {
    "visibility_changed": lambda menu: menu.hide(),
    "tree_exiting": lambda menu: menu.get_parent().remove_child(menu),
    "tree_exited": lambda menu: menu.get_parent().remove_child(menu),
    "renamed": lambda menu: menu.propagate_call("emit_signal", ["renamed"]),
}


@pytest.mark.parametrize("victims", ["siblings", "parent", "grandparent"])
@pytest.mark.parametrize("name", WALKS)
async def test_a_node_may_be_freed_while_the_engine_walks_past_it(node, frames, name, victims):
    node.add_child(screen := Node2D())
    screen.add_child(menu := Node2D())
    title, *rows = [Ticker(ticks := []) for _ in range(5)]
    for each in (title, *rows):
        menu.add_child(each)
    doomed = {"siblings": rows, "parent": [menu], "grandparent": [screen]}[victims]
    numbers = [each.get_instance_id() for each in doomed]
    title.connect(name, lambda: [each.free() for each in doomed], Node.CONNECT_ONE_SHOT)
    WALKS[name](menu)
    await frames(2)
    assert not any(map(is_instance_id_valid, numbers)) and ticks == []
    if menu:
        menu.free()


async def test_a_body_may_be_freed_in_a_physics_callback(node, tree):
    areas = [Area2D(), Area2D()]
    for area in areas:
        area.add_child(shape := CollisionShape2D())
        shape.shape = CircleShape2D()
        node.add_child(area)
    (await areas[0].area_entered).free()
    for _ in range(2):
        await tree.physics_frame
    assert node.get_children() == [areas[0]]


async def test_a_task_may_free_the_emitter_that_woke_it(node, frames):
    node.add_child(timer := Timer())
    timer.start(0.02)
    await timer
    timer.free()
    assert not timer and node.get_child_count() == 0
    plain = Object()
    number = plain.get_instance_id()
    plain.emit_signal.call_deferred("script_changed")
    await plain.script_changed
    plain.free()
    assert not plain
    await frames(2)
    assert not is_instance_id_valid(number)


async def test_a_control_may_be_freed_as_it_is_getting_the_focus(node, frames):
    first, second = Button(), Button()
    node.add_child(first)
    node.add_child(second)
    first.grab_focus()
    first.focus_exited.connect(lambda: second.free(), Node.CONNECT_ONE_SHOT)
    second.grab_focus()
    assert not second and node.get_children() == [first]
    await frames(2)
    first.grab_focus()
    assert first.has_focus()


async def test_an_item_may_be_freed_as_it_is_selected(node, frames):
    node.add_child(tree := Tree())
    items = [tree.create_item() for _ in range(4)]
    tree.item_selected.connect(lambda: [each.free() for each in items[1:]])
    items[1].select(0)
    assert items[0].get_child_count() == 0
    await frames(2)
