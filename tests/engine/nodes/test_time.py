"""Steps keep to the world's clock at any frame rate, paused or scaled."""

import asyncio
import itertools

import pytest
from godot import (
    Engine,
    Node,
)

from engine.nodes import stage
from engine.nodes.stage import (
    lift,
)
from tilestep import FaceDirection

layer, film = stage.layer, stage.film
RIGHT = FaceDirection.RIGHT
RATES = [pytest.param(fps, marks=pytest.mark.engine(fps=fps)) for fps in (30, 60, 144)]


async def test_tiles_at_rest_have_no_tween_and_no_processing(layer, tree, frames):
    tile, view = lift(layer)
    await tile.step(RIGHT)
    await frames(2)
    assert len(tree.get_processed_tweens()) == 0
    assert not (view.is_processing() or view.is_processing_internal() or layer.is_processing())


async def test_pause_holds_both_the_world_and_the_picture(layer, tree, frames):
    tile, view = lift(layer)
    run = tile.step(RIGHT, 2)
    await frames(3)
    tree.paused = True
    before = layer.world.now, view.position.x
    await frames(20)
    assert (layer.world.now, view.position.x) == before and 8 < view.position.x < 24
    layer.process_mode = Node.PROCESS_MODE_ALWAYS
    await run
    assert view.position.x == 40


@pytest.mark.parametrize("scale", [0.25, 4])
async def test_time_scale_stretches_steps(layer, frames, film, scale):
    tile, view = lift(layer)
    Engine.time_scale = scale
    await frames(2)
    seen = await film(tile.step(RIGHT, 4), lambda: view.position.x)
    assert len(seen) == pytest.approx(24 / scale, abs=1)
    assert seen[1] - seen[0] == pytest.approx(scale * 160 / 60, abs=1e-2)


@pytest.mark.parametrize("style", ["one plan", "a run a step"])
@pytest.mark.parametrize("fps", RATES)
async def test_ten_steps_take_a_second_and_move_evenly_in_every_frame(
    layer, film, frames, fps, style
):
    await frames(30)  # A new engine's first frames are uneven, even at a fixed rate.
    tile, view = lift(layer)

    async def walk():
        for _ in range(10):
            await tile.mover.step(RIGHT).run()

    run = tile.step(RIGHT, 10) if style == "one plan" else asyncio.ensure_future(walk())
    seen = [8, *await film(run, lambda: view.position.x)]
    strides = [after - before for before, after in itertools.pairwise(seen)]
    assert len(strides) == pytest.approx(fps, abs=1) and seen[-1] == 168
    assert strides[:fps] == pytest.approx([160 / fps] * fps, abs=1e-2)
