"""Dynamic tiles, and their transfers."""

import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilestep as ts


@pytest.fixture
def static():
    return ts.Floor(world=ts.World()).add_layer("a", [[7, 0, 8]])


@pytest.fixture
def tiles(static):
    return static.dynamic_layer


def test_a_tile_is_lifted_moved_and_put_back(static, tiles, caplog):
    with static.floor.journal.collect() as changes:
        box = tiles.transfer_to_dynamic(0, 0)
        box.set_pos(1, 0)
        assert box.to_static()
    unknown = ts.FaceDirection.UNKNOWN
    assert changes == [
        ts.BlockChanged(static, 0, 0, 7, 0),
        ts.TileCreated(box, (0, 0), 7, unknown),
        ts.TileMoved(box, (0, 0), (1, 0)),
        ts.BlockChanged(static, 1, 0, 0, 7),
        ts.TileDeleted(box, (1, 0), 7, unknown),
    ]
    assert (static.cells.tolist(), box.deleted, caplog.text) == ([[0, 7, 8]], True, "")


def test_lifting_an_empty_cell_warns_and_gives_number_zero(tiles, caplog):
    assert tiles.transfer_to_dynamic(1, 0).num == 0
    assert "is empty" in caplog.text


def test_lifting_outside_warns_and_gives_nothing(tiles, caplog):
    assert (tiles.transfer_to_dynamic(-1, 0), len(tiles)) == (None, 0)
    assert "outside" in caplog.text


@pytest.mark.parametrize("method", ["to_static", "to_static_if_safe"])
def test_a_tile_outside_warns_and_stays_dynamic(static, tiles, caplog, method):
    tile = tiles.create_dynamic(5, -1, 0)
    assert getattr(tile, method)() is False
    assert (tile in tiles, static.cells.tolist()) == (True, [[7, 0, 8]])
    assert "outside" in caplog.text


def test_only_the_unsafe_transfer_overwrites_and_it_warns(static, tiles, caplog):
    tile = tiles.create_dynamic(5, 2, 0)
    assert (tile.to_static_if_safe(), static.get_block(2, 0), caplog.text) == (False, 8, "")
    assert (tile.to_static(), static.get_block(2, 0)) == (True, 5)
    assert "overwrites" in caplog.text


def test_a_deleted_or_foreign_tile_warns_and_changes_nothing(static, tiles, caplog):
    gone = tiles.create_dynamic(5, 1, 0)
    gone.delete()
    foreign = static.floor.add_layer("b").dynamic_layer.create_dynamic(5, 1, 0)
    for tile in (gone, foreign):
        tiles.delete_dynamic(tile)
        tiles.transfer_to_static(tile)
        tiles.set_dynamic_pos(tile, 0, 0)
        tiles.set_dynamic_direction(tile, ts.FaceDirection.UP)
    assert [record.levelname for record in caplog.records] == ["WARNING"] * 8
    assert (static.get_block(1, 0), tiles.get_dynamic_tiles_at(0, 0)) == (0, ())
    assert (foreign.deleted, foreign.x) == (False, 1)


def test_cells_are_whole_numbers_and_read_only(tiles):
    tile = tiles.create_dynamic(1, 0, 0)
    with pytest.raises(TypeError):
        tile.set_pos(0.5, 0)
    with pytest.raises(AttributeError):
        tile.x = 3
    assert tiles.get_dynamic_tiles_at(0, 0) == (tile,)


def test_hooks_are_forwarded_to_the_floor(static, tiles):
    own, forwarded = [], []
    for verb in ("create", "move", "update", "delete"):
        tiles.add_hook(**{f"on_{verb}_tile": lambda *a, verb=verb: own.append((verb, *a))})
        static.floor.add_hook(**{f"on_{verb}_dynamic_tile": lambda *a: forwarded.append(a)})
    tile = tiles.create_dynamic(1, 4, 5)
    tile.set_pos(4, 5)
    tile.set_pos(6, 7)
    tile.set_num(2)
    tile.delete()
    assert own == [
        ("create", tile, tiles),
        ("move", tile, 4, 5, tiles),
        ("update", tile, tiles),
        ("delete", tile, tiles),
    ]
    assert forwarded == [(static, tiles, *args[1:-1]) for args in own]


def test_a_layers_hook_neither_holds_up_nor_breaks_a_step(static, tiles, caplog):
    world, late = static.floor.world, []

    async def slow(*_):
        await world.sleep(1)
        late.append(world.now)

    tiles.add_hook(on_move_tile=lambda *_: 1 / 0)
    tiles.add_hook(on_move_tile=slow)
    world.run(tiles.create_dynamic(1, 0, 0).mover.step(ts.FaceDirection.UP).run())
    assert (world.now, "division by zero" in caplog.text) == (100_000, True)
    world.advance(2)
    assert late == [1_100_000]


SPOTS = st.integers(-1, 1)


@given(st.lists(st.tuples(st.sampled_from("ccmmmd"), st.integers(0, 9), SPOTS, SPOTS), max_size=40))
def test_look_up_by_cell_agrees_with_a_search_of_all_tiles(actions):
    tiles, alive = ts.Floor(1, 1).add_layer("a").dynamic_layer, []
    for action, pick, x, y in actions:
        if action == "c" or not alive:
            alive.append(tiles.create_dynamic(1, x, y))
        elif action == "m":
            alive[pick % len(alive)].set_pos(x, y)
        else:
            alive.pop(pick % len(alive)).delete()
    assert list(tiles) == alive
    for cell in [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]:
        assert tiles.get_dynamic_tiles_at(*cell) == tuple(t for t in alive if (t.x, t.y) == cell)


def test_a_tile_that_has_moved_and_rests_takes_under_a_kilobyte(static, tiles):
    tracemalloc.start()
    for x in range(1000):
        tiles.create_dynamic(1, x, 0).step(ts.FaceDirection.UP)
    static.floor.world.advance(1)
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert {tile.y for tile in tiles} == {-1}
    assert used / 1000 < 1024
