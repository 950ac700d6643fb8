"""A user's script shares its node with the kit, and may write its callbacks in any way."""

import pytest
from godot import Node

from tilestep.nodes import (
    GridLayer,
    GridLevel,
    GridTileMap,
    GridWorld,
    SokobanLevel,
    StageLevel,
    TiledLevel,
)

KINDS = [GridWorld, GridLevel, GridLayer, GridTileMap, SokobanLevel, StageLevel, TiledLevel]


@pytest.mark.parametrize("calls_super", [False, True])
@pytest.mark.parametrize("kind", KINDS)
async def test_its_world_runs_whether_or_not_it_calls_super(node, frames, kind, calls_super):
    heard = []

    class Own(kind):
        def __init__(self):
            self.host = self.binding = self.clock = "mine"

        def _notification(self, what):
            heard.append(what)
            if calls_super:
                super()._notification(what)

    node.add_child(own := Own())
    world = own.world
    await frames(3)
    assert world.tick_count > 0 and own.realm.world is world
    assert (own.host, own.binding, own.clock) == ("mine",) * 3
    own.free()
    assert heard.count(Node.NOTIFICATION_READY) == heard.count(Node.NOTIFICATION_PREDELETE) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_the_kit_keeps_no_more_than_two_attributes_on_it(node, kind):
    node.add_child(made := kind())
    assert made.realm is not None
    kept = {name for name in vars(made) if not hasattr(kind, name) or name.startswith("grid_")}
    assert kept <= {"grid_binding", "grid_file"}


@pytest.mark.parametrize(
    ("kind", "engine"), [(GridLayer, "TileMapLayer"), (GridTileMap, "TileMap")]
)
def test_a_painted_node_is_of_its_own_engine_class(node, kind, engine):
    node.add_child(made := kind())
    assert made.get_class() == engine
