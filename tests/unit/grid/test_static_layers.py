"""Floors and their static layers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilestep as ts


@pytest.fixture
def layer():
    return ts.Floor().add_layer("a", [[1, 2, 3], [4, 5, 6]], origin=(-1, -1))


def test_cells_are_addressed_from_the_origin_and_never_wrap(layer):
    assert [layer.get_block(x, -1) for x in range(-2, 3)] == [0, 1, 2, 3, 0]
    layer.set_block(2**32 - 1, 1, 0)
    assert (layer.cells.dtype, layer.cells[1, 2]) == (np.uint32, 2**32 - 1)
    with pytest.raises(IndexError, match=r'\(-2, 0\) is outside layer "a"'):
        layer.set_block(1, -2, 0)


def test_an_area_is_read_as_a_copy_with_zeros_outside(layer):
    area = layer.get_map_data(0, 0, 3, 2)
    assert area.tolist() == [[5, 6, 0], [0, 0, 0]]
    area[:] = 9
    assert layer.get_block(0, 0) == 5
    with pytest.raises(ValueError, match="read-only"):
        layer.cells[0, 0] = 9


@pytest.mark.parametrize("rows", [[[-1]], [[2**32]], [[1.5]], [1, 2], [[7, 7, 7]], [[1], [1, 2]]])
def test_a_bad_area_writes_nothing(layer, rows):
    with pytest.raises((ValueError, TypeError, IndexError)):
        layer.put_map_data(rows, 0, 0)
    assert layer.cells.tolist() == [[1, 2, 3], [4, 5, 6]]


@given(st.integers(0, 5), st.integers(0, 5), st.tuples(st.integers(-4, 4), st.integers(-4, 4)))
def test_resizing_keeps_each_cell_at_its_coordinates(width, height, origin):
    layer = ts.Floor().add_layer("a", np.arange(1, 10).reshape(3, 3), origin=(-1, 0))
    before = {(x, y): layer.get_block(x, y) for x in range(-5, 10) for y in range(-5, 10)}
    layer.resize(width, height, origin)
    for (x, y), num in before.items():
        inside = 0 <= x - origin[0] < width and 0 <= y - origin[1] < height
        assert layer.get_block(x, y) == (num if inside else 0)


def test_a_huge_or_negative_size_is_refused(layer):
    for size in [(-1, 2), (100_000, 100_000)]:
        with pytest.raises(ValueError, match="a size must be"):
            layer.resize(*size)
    assert (layer.width, layer.height) == (3, 2)


def test_real_changes_reach_the_layers_hooks_the_floors_and_the_journal(layer):
    own, forwarded = [], []
    hear, forward = (lambda *args: own.append(args)), (lambda *args: forwarded.append(args))
    layer.add_hook(on_update_block=hear, on_update_area=hear, on_resize=hear)
    layer.floor.add_hook(
        on_update_layer_block=forward, on_update_layer_area=forward, on_resize_layer=forward
    )
    with layer.floor.journal.collect() as changes:
        for _ in range(2):
            layer.set_block(9, -1, -1)
            layer.put_map_data([[7, 8]], 0, 0)
            layer.resize(4, 2)
    assert own == [(9, -1, -1), (0, 0, 2, 1), (4, 2)]
    assert forwarded == [(layer, *args) for args in own]
    block, area, resize = changes
    assert block == ts.BlockChanged(layer, -1, -1, 1, 9)
    assert (area.old.tolist(), area.new.tolist()) == ([[5, 6]], [[7, 8]])
    assert (resize.old.shape, resize.new.shape) == ((2, 3), (2, 4))


def test_layers_are_named_and_kept_in_z_order():
    floor, seen = ts.Floor(2, 1), []
    floor.add_hook(on_update_layer=lambda layers: seen.append("".join(x.name[0] for x in layers)))
    for name, z_index in [("roof", 5), ("ground", 0), ("items", 0)]:
        floor.add_layer(name, z_index=z_index)
    floor["roof"].set_z_index(-1)
    floor.remove_layer("ground")
    assert seen == ["r", "gr", "gir", "rgi", "ri"]
    floor.resize(3, 3)
    assert [layer.cells.shape for layer in floor.layers] == [(3, 3), (3, 3)]
    with pytest.raises(ValueError, match="already has"):
        floor.add_layer("roof")
    with pytest.raises(KeyError, match='did you mean "roof"'):
        floor["rof"]


def test_floors_built_from_one_definition_are_independent():
    layers = (ts.LayerDefinition("a", [[1]], 2, (-3, 0)), ts.LayerDefinition("b", [[2], [3]]))
    faces = (ts.FaceGroup(ts.FaceDirection.UP, {ts.FaceDirection.UP: 1}),)
    definition = ts.FloorDefinition("cellar", layers, faces)
    first, second = (ts.Floor.from_definition(definition, ts.World()) for _ in range(2))
    tile = first["a"].dynamic_layer.transfer_to_dynamic(-3, 0)
    assert tile.face_direction is ts.FaceDirection.UP
    assert second["a"].get_block(-3, 0) == 1
    assert (first.origin, first.width, first.height) == ((-3, 0), 4, 2)
    assert layers[0] == ts.LayerDefinition("a", np.ones((1, 1), int), 2, (-3, 0)) != layers[1]


def test_a_closed_floor_ends_its_runs_and_leaves_the_world():
    world = ts.World()
    floor = ts.Floor(1, 1, world=world)
    tiles = floor.add_layer("a").dynamic_layer
    run = tiles.create_dynamic(1, 0, 0).step(ts.FaceDirection.UP)
    world.tick()
    floor.close()
    assert (run.done, len(tiles), world.snapshot()["state"]) == (True, 0, {})
    with pytest.raises(RuntimeError, match="was removed"):
        tiles.create_dynamic(1, 0, 0)
