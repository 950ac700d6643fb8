"""A scene's `rules_script` makes the same world in the engine and in a bake."""

import pytest
from godot import load

from tilestep import load_scene


async def test_the_node_and_the_builder_set_up_the_same_world(node, beside, frames):
    level = load(beside("ruled/yard.tscn")).instantiate()
    level.process_mode = node.PROCESS_MODE_DISABLED
    node.add_child(level)
    await frames(1)
    built = load_scene(beside("ruled/yard.tscn")).build()

    assert level.rules.floors == built.rules.floors == ["Yard"]
    assert level.world.snapshot()["state"]["dice"] == {"roll": built.rules.roll}
    assert level.world.hash() == built.world.hash()


def test_rules_are_refused_before_the_node_is_ready(beside):
    level = load(beside("ruled/yard.tscn")).instantiate()
    with pytest.raises(RuntimeError, match="no rules until it is ready"):
        level.rules  # noqa: B018
    level.free()
