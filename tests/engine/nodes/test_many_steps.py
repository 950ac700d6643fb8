"""Among many moving tiles, one without a tween of its own looks just like one that has it."""

import pytest
from godot import Tween

from engine.nodes import stage
from engine.nodes.stage import BOX, MAN_DOWN, TALL, xy
from tilestep import FaceDirection

layer, film = stage.layer, stage.film
RIGHT, DOWN = FaceDirection.RIGHT, FaceDirection.DOWN


def march(layer, place=BOX):
    """Forty tiles on one plan. Gives the views of the first and the last, and the last's run."""
    tiles = [layer.dynamic_layer.create_dynamic(layer.tiles.num_at(place), 0, 0) for _ in range(40)]
    runs = [tile.mover.speed(110).step(RIGHT, 3).step(DOWN, 2).jump(0, 0).start() for tile in tiles]
    return layer.view_of(tiles[0]), layer.view_of(tiles[-1]), runs[-1]


def look(view):
    return *xy(view.position), *xy(view.picture.position), *xy(view.picture.region_rect.position)


@pytest.mark.parametrize("transition", [Tween.TRANS_LINEAR, Tween.TRANS_BACK])
@pytest.mark.parametrize("place", [BOX, MAN_DOWN, TALL], ids=["box", "walk frames", "tall"])
async def test_the_last_of_many_is_drawn_as_the_first(layer, film, place, transition):
    layer.step_transition = transition
    first, last, run = march(layer, place)
    seen = await film(run, lambda: (look(first), look(last)))
    assert len(set(seen)) > 40
    for tweened, gliding in seen:
        assert gliding == pytest.approx(tweened, abs=1e-3)


async def test_a_tween_is_made_when_asked_for_and_ends_with_its_step(layer, film, tree, frames):
    first, last, _ = march(layer)
    await frames(10)
    assert len(tree.get_processed_tweens()) == 16
    tween = last.tween
    assert isinstance(tween, Tween) and last.tween is tween
    assert look(last) == pytest.approx(look(first), abs=1e-3)
    await tween
    assert last.tile.x == 2


async def test_a_signal_that_is_connected_late_hears_every_tile(layer, film, frames):
    _, last, run = march(layer)
    await frames(10)
    ended = []
    layer.step_ended.connect(lambda tile, step: tile is last.tile and ended.append(step.target))
    await run
    assert ended == [(2, 0), (3, 0), (3, 1), (3, 2), (0, 0)]


async def test_one_of_many_may_be_moved_cancelled_or_freed_in_mid_step(layer, film, frames):
    first, last, run = march(layer)
    await frames(10)
    for view in first, last:
        view.tile.set_pos(5, 5)
    assert look(last) == pytest.approx(look(first), abs=1e-3)
    run.cancel()
    layer.view_of(list(layer.dynamic_layer)[-2]).free()
    await frames(10)
    assert (xy(last.position), last.tween, len(layer.dynamic_layer)) == ((88, 88), None, 39)
