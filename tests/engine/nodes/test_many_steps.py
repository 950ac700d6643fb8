"""Tiles that have no node, and what happens when a script asks for one."""

import pytest
from godot import Tween

from engine.nodes import stage
from engine.nodes.stage import BOX, CHEST, MAN_RIGHT, TORCH, xy
from tilestep import FaceDirection

layer, film = stage.layer, stage.film
RIGHT, DOWN = FaceDirection.RIGHT, FaceDirection.DOWN


def march(layer, place=BOX):
    """Forty tiles on one plan. Gives the view of the first, and the last tile and its run."""
    tiles = [layer.dynamic_layer.create_dynamic(layer.tiles.num_at(place), 0, 0) for _ in range(40)]
    runs = [tile.mover.speed(110).step(RIGHT, 3).step(DOWN, 2).jump(0, 0).start() for tile in tiles]
    return layer.view_of(tiles[0]), tiles[-1], runs[-1]


def look(view):
    return *xy(view.position), *xy(view.picture.position), *xy(view.picture.region_rect.position)


def viewed(layer):
    return [view.tile for view in layer.get_node("DynamicTiles").get_children()]


async def test_a_view_that_is_asked_for_in_mid_step_has_a_tween_that_ends_with_it(
    layer, film, tree, frames
):
    layer.steps_per_walk_cycle = 3
    first, tile, _ = march(layer, MAN_RIGHT)
    await frames(10)
    assert len(tree.get_processed_tweens()) == 1 and viewed(layer) == [first.tile]
    last = layer.view_of(tile)
    tween = last.tween
    assert isinstance(tween, Tween) and last.tween is tween
    assert look(last) == pytest.approx(look(first), abs=1e-3)
    await tween
    assert tile.x == 2


async def test_the_hero_and_what_a_bare_picture_cannot_show_get_nodes_unasked(layer, frames):
    def make(place, y):
        return layer.dynamic_layer.create_dynamic(layer.tiles.num_at(place), 3, y)

    plain, hero, large, jumper, changed = (make(BOX, y) for y in (0, 1, 2, 5, 6))
    torch, chest = make(TORCH, 7), make(CHEST, 8)
    layer.realm.add(plain)
    layer.realm.add_hero(hero)
    layer.realm.add(large, size=(2, 2))
    changed.set_num(torch.num)
    jumper.mover.jump(0, 5).start()
    hero.step(RIGHT)
    await plain.step(RIGHT)
    assert viewed(layer) == [hero, large, jumper, changed, torch, chest]


async def test_a_signal_that_is_connected_late_hears_every_tile(layer, film, frames):
    _, last, run = march(layer)
    await frames(10)
    ended = []
    layer.step_ended.connect(lambda tile, step: tile is last and ended.append(step.target))
    await run
    assert ended == [(2, 0), (3, 0), (3, 1), (3, 2), (0, 0)]


async def test_one_of_many_may_be_moved_cancelled_or_freed_in_mid_step(layer, film, frames):
    first, tile, run = march(layer)
    await frames(10)
    for each in first.tile, tile:
        each.set_pos(5, 5)
    last = layer.view_of(tile)
    assert look(last) == pytest.approx(look(first), abs=1e-3)
    run.cancel()
    layer.view_of(list(layer.dynamic_layer)[-2]).free()
    await frames(10)
    assert (xy(last.position), last.tween, len(layer.dynamic_layer)) == ((88, 88), None, 39)
