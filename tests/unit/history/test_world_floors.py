"""Restoring floors, layers, cells and tiles."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilestep import (
    ActorSystem,
    AreaChanged,
    BlockChanged,
    FaceDirection,
    FaceGroup,
    Floor,
    RoleFaceBinder,
    Space,
    World,
)
from tilestep.world._plain import canonical

UP, DOWN = FaceDirection.UP, FaceDirection.DOWN


def small_world():
    world = World(1)
    layer = Floor(4, 4, name="a", world=world).add_layer("0")
    return world, layer, layer.dynamic_layer.create_dynamic(1, 0, 0)


def act(world, kind, a, b):
    floors = [part for _, part in sorted(world.state_parts.items()) if isinstance(part, Floor)]
    layers = [layer for floor in floors for layer in floor.layers]
    tiles = [tile for layer in layers for tile in layer.dynamic_layer]
    floor, layer, tile = (it[a % len(it)] if it else None for it in (floors, layers, tiles))
    if kind == "floor" and not world.has_state(f"floor:{b % 2}"):
        Floor(3, 2, name=str(b % 2), world=world).add_layer("0")
    elif kind == "close" and floor:
        floor.close()
    elif kind == "layer" and floor:
        (floor.remove_layer if str(b % 3) in floor else floor.add_layer)(str(b % 3))
    elif kind == "bind" and floor:
        floor.set_face_binder(RoleFaceBinder([FaceGroup(UP, {UP: 1, DOWN: 2 + b})]))
    elif kind == "depth" and layer:
        layer.set_z_index(b % 2)
    elif kind == "resize" and layer:
        layer.resize(a * 3, b * 3, (-b, 0))
    elif kind == "fill" and layer:
        layer.put_map_data(np.full_like(layer.cells, b), *layer.origin)
    elif kind == "cell" and layer and layer.in_bounds(a, b):
        layer.set_block(a + 1, a, b)
    elif kind == "create" and layer:
        layer.dynamic_layer.create_dynamic(1, world.random.randrange(4), b)
    elif kind == "adopt" and tile:
        layers[b % len(layers)].dynamic_layer.adopt(tile, a, b)
    elif kind == "turn" and tile:
        tile.set_face_direction((UP, DOWN)[b % 2])
    elif kind == "delete" and tile:
        tile.delete()
    elif kind == "space":
        Space.of(world)
    elif kind == "look":
        world.hash()
    world.tick()


KINDS = [
    "floor", "close", "layer", "bind", "depth", "resize", "fill", "cell", "create", "create",
    "adopt", "turn", "delete", "look", "space",
]  # fmt: skip
acts = st.lists(
    st.tuples(st.sampled_from(KINDS), st.integers(0, 5), st.integers(0, 5)), max_size=14
)


def played(steps, world=None):
    world = world or small_world()[0]
    for step in steps:
        act(world, *step)
    return world


@settings(max_examples=80, derandomize=True, deadline=None)
@given(acts, acts, acts)
def test_worlds_with_different_pasts_agree_after_a_restore(past, other_past, future):
    source, other = played(past), played(other_past)
    saved = json.loads(json.dumps(source.snapshot()))
    other.restore(saved)
    assert other.snapshot() == other.snapshot_with(other.state_parts.capture()) == saved
    for world in (source, other):
        played(future, world)
    assert other.snapshot() == other.snapshot_with(other.state_parts.capture())
    assert other.hash() == source.hash()
    for name in source.state_parts.in_snapshot():
        assert canonical(other.state_parts.capture_of(name)) == canonical(
            source.state_parts.capture_of(name)
        )


@settings(max_examples=50, derandomize=True, deadline=None)
@given(acts, acts)
def test_pinned_tiles_come_back_as_themselves(past, future):
    world = played(past)
    saved, pins, before = (
        world.snapshot_with(world.state_parts.capture()),
        world.state_parts.pin(),
        world.hash(),
    )
    played(future, world).restore_pinned(saved, pins)
    assert world.hash() == before
    assert all(
        pins[id] is tile for id, tile in world.state_parts.pin().items() if isinstance(id, int)
    )


def test_a_closed_floor_comes_back_with_its_layers_tiles_and_hooks():
    world, layer, tile = small_world()
    saved, made = world.snapshot(), []
    layer.dynamic_layer.add_hook(on_create_tile=lambda tile, layer: made.append(tile))
    layer.floor.close()
    world.restore(saved)
    assert made == [tile]
    assert layer.floor["0"].dynamic_layer.get_dynamic_tiles_at(0, 0) == (tile,)
    assert not tile.deleted


def test_a_part_made_on_first_use_is_emptied_and_stays_usable():
    world = World()
    before, saved = world.hash(), world.snapshot()
    system = ActorSystem.of(world)
    system.spawn("bat")
    world.restore(saved)
    assert (world.hash(), len(system.entities)) == (before, 0)
    system.spawn("bat")
    assert world.snapshot()["state"]


def test_only_the_differences_are_reported():
    world = World()
    layer = Floor(50, 50, origin=(-5, -5), world=world).add_layer("ground")
    saved = world.snapshot()
    layer.set_block(3, -1, 7)
    with world.journal.collect() as changes:
        world.restore(saved)
    assert changes[:-1] == [BlockChanged(layer, -1, 7, 3, 0)]
    layer.put_map_data(np.ones((10, 20), int), 2, 3)
    with world.journal.collect() as changes:
        world.restore(saved)
    (area,) = changes[:-1]
    assert (type(area), area.x, area.y, area.new.shape) == (AreaChanged, 2, 3, (10, 20))


def test_captures_share_all_but_the_changed_row():
    world, layer, _ = small_world()
    old, digest = world.state_parts.capture_of("floor:a")["layers"][0], world.hash()
    assert world.state_parts.capture_of("floor:a")["layers"][0] is old
    layer.set_block(9, 1, 2)
    new = world.state_parts.capture_of("floor:a")["layers"][0]
    shared = [a is b for a, b in zip(old["cells"], new["cells"], strict=True)]
    assert shared == [True, True, False, True]
    assert (old["cells"][2], new["cells"][2]) == ([0, 0, 0, 0], [0, 9, 0, 0])
    assert old["tiles"][0] is new["tiles"][0]
    assert world.hash() != digest


def places(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from places(data[key], (*path, key))


@pytest.mark.parametrize("bad", [None, "x", -1, 2**40, 0.5, [[1]]])
def test_damage_anywhere_in_a_floor_is_taken_whole_or_changes_nothing(bad):
    world = played([("bind", 0, 0), ("cell", 1, 1)])
    good = world.snapshot()
    played([("adopt", 2, 2), ("fill", 0, 4)], world)
    present, refused = world.snapshot(), 0
    for path in places(good["state"]["floor:a"], ("state", "floor:a")):
        if "mover" in path:
            continue
        damaged = parent = json.loads(json.dumps(good))
        for key in path[:-1]:
            parent = parent[key]
        parent[path[-1]] = bad
        try:
            world.restore(damaged)
        except ValueError:
            refused += 1
            assert world.snapshot() == present
        else:
            world.restore(present)
    assert refused > 40


def test_a_huge_size_is_refused_before_anything_is_allocated():
    world, layer, _ = small_world()
    damaged = world.snapshot()
    damaged["state"]["floor:a"]["layers"][0]["size"] = [8000, 8000]
    with pytest.raises(ValueError, match='layer "0": there are 4 rows, in a layer 8,000 high'):
        world.restore(damaged)
    assert layer.width == 4
