"""A tile walks alike whether or not anything watches it."""

from hypothesis import given
from hypothesis import strategies as st

from tilestep import Dir, Face, FaceDirection, Floor, Jump, Speed, World

WAYS = st.sampled_from(FaceDirection)
WALKS = st.builds(Dir, WAYS)
OTHERS = st.builds(Face, WAYS) | st.builds(Speed, st.sampled_from([0, 30, 250]))
STEPS = st.lists(WALKS, max_size=6) | st.lists(OTHERS | st.just(Jump(2, 1, True)), max_size=1)
PLANS = st.lists(STEPS, max_size=4).map(lambda parts: [step for part in parts for step in part])
MEDDLING = {
    "nothing": lambda tile: None,
    "move": lambda tile: tile.set_pos(1, 1),
    "turn": lambda tile: tile.set_face_direction(FaceDirection.UP),
    "stop": lambda tile: tile.mover.moving and tile.mover.controller.stop(),
    "cancel": lambda tile: tile.mover.moving and tile.mover.controller.cancel(),
}


def play(plans, frames, watched):
    world = World()
    layer = Floor(3, 3, world=world).add_layer("people").dynamic_layer
    tiles = [layer.create_dynamic(1, 0, 0) for _ in plans]
    for tile, plan in zip(tiles, plans, strict=True):
        if watched:
            tile.mover.add_hook(on_step_end=lambda *_: None)
        tile.mover.push(plan).start()
    for seconds, meddling in frames:
        world.advance(seconds)
        MEDDLING[meddling](tiles[0])
        yield (
            world.snapshot(),
            [
                (tile.mover.motion, len(layer.get_dynamic_tiles_at(tile.x, tile.y)))
                for tile in tiles
            ],
        )


@given(
    st.lists(PLANS, min_size=1, max_size=3),
    st.lists(st.tuples(st.sampled_from([0.016, 0.1, 0.35]), st.sampled_from(list(MEDDLING)))),
)
def test_tiles_walk_alike_with_and_without_a_hook(plans, frames):
    assert list(play(plans, frames, watched=False)) == list(play(plans, frames, watched=True))


def test_a_hook_that_is_added_in_mid_run_hears_the_step_in_progress():
    world, heard = World(), []
    tile = Floor(3, 3, world=world).add_layer("people").dynamic_layer.create_dynamic(1, 0, 0)
    tile.mover.step(FaceDirection.RIGHT, 2).step(FaceDirection.DOWN).start()
    world.advance(0.25)
    tile.mover.add_hook(
        on_step_end=lambda code, step, tile, _: heard.append((step, tile.x, tile.y))
    )
    world.advance(0.05)
    assert heard == [(Dir(FaceDirection.DOWN), 2, 1)]
