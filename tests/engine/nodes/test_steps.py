"""How steps are shown: tweens, signals, time, facing and walk frames."""

import asyncio
import itertools
import random

import pytest
from godot import (
    TileSet,
    Tween,
    Vector2,
    Vector2i,
    load,
)

from engine.nodes import stage
from engine.nodes.stage import (
    BOX,
    CHEST,
    MAN_DOWN,
    MAN_RIGHT,
    TALL,
    TINTED,
    TORCH,
    WALL,
    lift,
    make_layer,
    make_tile_set,
    paint,
    painted,
    slow_slide,
    walker_scene,
    xy,
)
from tilestep import EndReason, FaceDirection, ObjectAnimDirection
from tilestep.nodes import TileView

layer, film = stage.layer, stage.film
RIGHT, DOWN = FaceDirection.RIGHT, FaceDirection.DOWN


def column(view):
    return int(view.picture.region_rect.position.x) // 16


def in_turn(values):
    return [value for value, _ in itertools.groupby(values)]


async def test_the_design_example_walks_backs_away_and_turns_static(node, frames, beside):
    courtyard = load(beside("fixtures/courtyard.py")).new()
    courtyard.tile_set = make_tile_set()
    paint(courtyard, {(0, 0): WALL, (3, 4): BOX, (7, 7): WALL})
    node.add_child(courtyard)
    await frames(30)
    assert [(tile.x, tile.y) for tile in courtyard.dynamic_layer] == [(4, 4)]
    await frames(30)
    assert painted(courtyard) == {(0, 0): WALL, (4, 4): BOX, (7, 7): WALL}
    assert len(courtyard.dynamic_layer) == 0


async def test_a_tween_shows_the_step_with_the_chosen_easing(layer, frames):
    layer.step_transition, layer.step_ease = Tween.TRANS_QUAD, Tween.EASE_IN
    tile, view = lift(layer)
    run = tile.mover.speed(500).step(RIGHT).start()
    await frames(16)
    progress = tile.mover.motion.progress(layer.world.now)
    assert isinstance(view.tween, Tween) and tile.x == 0 and 0.4 < progress < 0.6
    assert xy(view.position) == pytest.approx((8 + 16 * progress**2, 8), abs=1e-3)
    await run
    assert (xy(view.position), view.tween) == ((24, 8), None)


async def test_the_tween_finishes_at_the_moment_that_the_step_lands(layer, frames):
    tile, view = lift(layer)
    tile.mover.speed(110).step(RIGHT, 2).start()
    await frames(2)
    step = tile.mover.motion
    await view.tween
    assert tile.x == 1 and layer.world.now == step.start + step.duration


async def test_a_script_may_free_the_layer_as_soon_as_a_run_ends(layer, frames):
    tile, _ = lift(layer)
    await tile.step(RIGHT)
    layer.free()
    await frames(2)
    assert tile.deleted


async def test_signals_tell_the_start_and_end_of_every_step(layer):
    tile, view = lift(layer)
    heard = []
    layer.step_started.connect(lambda who, step: heard.append(("start", who, step.target, who.x)))
    layer.step_ended.connect(lambda who, step: heard.append(("end", who, view.position.x, who.x)))
    await tile.mover.step(RIGHT).tp(4, 0).run()
    assert heard == [
        ("start", tile, (1, 0), 0),
        ("end", tile, 24, 1),
        ("start", tile, (4, 0), 1),
        ("end", tile, 72, 4),
    ]


async def test_a_jump_arcs_above_a_node_that_stays_on_the_ground(layer, film):
    tile, view = lift(layer)
    run = tile.mover.jump(4, 0).start()
    seen = await film(run, lambda: (view.position.y, -view.picture.position.y))
    ground, heights = zip(*seen, strict=True)
    top = heights.index(max(heights))
    assert set(ground) == {8} and max(heights) == pytest.approx(12, abs=0.1) and heights[-1] == 0
    assert list(heights[:top]) == sorted(heights[:top]) and top == pytest.approx(11.5, abs=1)
    assert list(heights[top:]) == sorted(heights[top:], reverse=True)


async def test_a_teleport_snaps(layer, film):
    tile, view = lift(layer)
    seen = await film(tile.mover.step(RIGHT).tp(6, 0).step(RIGHT).start(), lambda: view.position.x)
    assert seen[-1] == 120 and not [x for x in seen if 24 < x < 104]


async def test_a_tile_put_elsewhere_in_mid_step_goes_on_from_there(layer, frames, film):
    tile, view = lift(layer)
    run = tile.mover.speed(200).step(RIGHT).start()
    await frames(4)
    tile.set_pos(5, 5)
    seen = await film(run, lambda: xy(view.position))
    assert all(88 < x <= 104 and y == 88 for x, y in seen) and seen[-1] == (104, 88)


async def test_facing_swaps_the_picture_as_the_step_starts(layer, frames):
    tile, view = lift(layer, 0, 1)
    await tile.mover.face(RIGHT).run()
    assert column(view) == 1
    tile.step(DOWN)
    await frames(3)
    assert (column(view), tile.y) == (0, 1)
    await tile.mover.controller
    tile.set_face_direction(RIGHT)
    assert column(view) == 1


@pytest.mark.parametrize(
    ("way", "cycle"),
    [(ObjectAnimDirection.FORWARD, [2, 3, 4]), (ObjectAnimDirection.BACKWARD, [4, 3, 2])],
)
async def test_walk_frames_play_forwards_or_backwards(layer, film, way, cycle):
    tile, view = lift(layer, 0, 2)
    seen = await film(tile.mover.anim_dir(way).forward(2).start(), lambda: column(view))
    assert in_turn(seen) == [*cycle, *cycle, 1]


async def test_a_walk_cycle_can_span_several_steps(layer, film):
    layer.steps_per_walk_cycle = 3
    tile, view = lift(layer, 0, 2)
    seen = await film(tile.mover.forward(4).start(), lambda: (tile.x, column(view)))
    assert in_turn(seen) == [(0, 2), (1, 3), (2, 4), (3, 2), (4, 1)]


@pytest.mark.parametrize(("way", "frames_seen"), [(0, [0, 1, 2, 3]), (1, [7, 6, 5, 4])])
async def test_an_animated_sprite_walks_on_through_steps(layer, film, frames, way, frames_seen):
    layer.tile_scenes = {"man": walker_scene()}
    tile, view = lift(layer, 0, 1)
    sprite = view.picture
    assert sprite.animation == "idle_down" and TileView.above(sprite) is view
    run = tile.mover.speed(90).anim_dir(way).step(RIGHT, 5).start()
    seen = await film(run, lambda: (sprite.animation, sprite.frame))
    assert in_turn(seen[:-1]) == [("walk_right", frame) for frame in frames_seen]
    await frames(1)
    assert sprite.animation == "idle_right"


async def test_an_animation_that_a_script_plays_on_arrival_is_left_alone(layer, frames):
    tile = layer.dynamic_layer.create_dynamic(99, 0, 0)
    sprite = layer.view_of(tile).set_scene(walker_scene())
    await tile.step(RIGHT)
    sprite.play("attack")
    await frames(2)
    assert sprite.animation == "attack" and xy(sprite.global_position) == (24, 8)


async def test_a_tile_with_neither_picture_nor_scene_warns(layer, frames, engine_log):
    engine_log.expect("number 99 .* shows nothing")
    layer.dynamic_layer.create_dynamic(99, 0, 0)
    await frames(2)


async def test_the_mover_awaits_a_scripts_own_tween(layer, film):
    tile, view = lift(layer)
    view.animate_with(slow_slide)
    seen = await film(tile.step(RIGHT, 2), lambda: view.position.x)
    assert len(seen) == pytest.approx(60, abs=3) and seen == sorted(seen)
    assert seen[14] == pytest.approx(16, abs=1) and seen[-1] == 40


async def test_walk_frames_play_under_a_scripts_own_tween(layer, film):
    tile, view = lift(layer, 0, 2)
    view.animate_with(slow_slide)
    assert in_turn(await film(tile.step(RIGHT), lambda: column(view))) == [2, 3, 4, 1]


async def test_a_cancelled_run_stops_the_scripts_tween_too(layer, frames):
    tile, view = lift(layer)
    view.animate_with(slow_slide)
    run = tile.step(RIGHT)
    await frames(10)
    run.cancel()
    await frames(3)
    assert (view.position.x, tile.x, tile.mover.moving) == (8, 0, False)


async def test_an_animator_may_leave_a_step_to_the_kit_and_its_error_ends_the_run(layer, film):
    tile, view = lift(layer)
    view.animate_with(lambda view, motion: None)
    assert len(set(await film(tile.step(RIGHT), lambda: view.position.x))) >= 6
    view.animate_with(lambda view, motion: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await tile.mover.step(RIGHT).run()


@pytest.mark.parametrize("victim", ["tile", "view", "picture", "layer", "task"])
async def test_a_run_ends_cleanly_when_its_tile_node_or_task_goes(layer, frames, tree, victim):
    tile, view = lift(layer)
    run = tile.step(RIGHT, 5)
    task = asyncio.ensure_future(run)
    await frames(9)
    {
        "tile": tile.delete,
        "view": view.free,
        "picture": view.picture.queue_free,
        "layer": layer.queue_free,
        "task": task.cancel,
    }[victim]()
    await frames(3)
    assert (run.end_reason, tile.mover.moving, tile.x) == (EndReason.CANCELLED, False, 1)
    assert task.done() and len(tree.get_processed_tweens()) == 0
    assert tile.deleted == (not view) == (victim != "task")


async def test_whoever_awaited_a_freed_tile_can_lift_the_next(layer):
    tile, view = lift(layer)
    run = tile.step(RIGHT, 9)
    view.queue_free()
    await run
    successor = layer.dynamic_layer.create_dynamic(tile.num, 0, 0)
    assert layer.view_of(successor).is_inside_tree()


@pytest.mark.parametrize("signal", ["step_started", "step_ended"])
async def test_a_signal_handler_may_delete_the_tile(layer, signal):
    tile, _ = lift(layer)
    ends = []
    layer.step_ended.connect(lambda who, motion: ends.append(motion))
    getattr(layer, signal).connect(lambda who, motion: who.deleted or who.delete())
    assert await tile.step(RIGHT, 3) is EndReason.CANCELLED
    assert len(ends) == 1


@pytest.mark.parametrize("layout", [TileSet.TILE_LAYOUT_DIAMOND_DOWN, TileSet.TILE_LAYOUT_STACKED])
async def test_isometric_scaled_and_turned_layers_place_tiles_on_their_cells(node, film, layout):
    tile_set = make_tile_set()
    tile_set.tile_shape, tile_set.tile_layout = TileSet.TILE_SHAPE_ISOMETRIC, layout
    tile_set.tile_size = Vector2i(32, 16)
    layer = make_layer(node, {(-2, 1): BOX}, tile_set=tile_set, scale=Vector2(3, 2), rotation=0.3)
    tile, view = lift(layer, -2, 1)
    start, end = (layer.to_global(layer.map_to_local(Vector2i(-2, y))) for y in (1, 2))
    seen = await film(tile.step(DOWN), lambda: view.picture.global_position)
    assert xy(seen[2]) == pytest.approx(xy(start.lerp(end, 0.5)), abs=1e-2)
    assert xy(seen[-1]) == pytest.approx(xy(end), abs=1e-3)


@pytest.mark.parametrize("seed", range(8))
async def test_after_any_meddling_a_tile_at_rest_looks_like_a_new_one(layer, frames, tree, seed):
    chance, scene = random.Random(seed), walker_scene()
    places = [BOX, MAN_DOWN, MAN_RIGHT, TINTED, TALL, TORCH, CHEST]
    tile, view = lift(layer, 0, 1)
    mover = tile.mover

    def way():
        return chance.choice(list(FaceDirection))

    deeds = [
        lambda: tile.step(way(), 2),
        lambda: mover.clear().jump(1, 2, rel=True).face(way()).tp(3, 3).backward().start(),
        lambda: mover.clear().speed(chance.choice([0, 5, 100])).start(),
        lambda: mover.controller and mover.controller.cancel(),
        lambda: tile.set_pos(chance.randint(-9, 9), chance.randint(-9, 9)),
        lambda: tile.set_face_direction(way()),
        lambda: mover.set_face_dir(way()),
        lambda: tile.set_num(layer.tiles.num_at(chance.choice(places))),
        lambda: view.set_scene(chance.choice([scene, None, None])) and view.set_scene(None),
        lambda: view.animate_with(chance.choice([slow_slide, None, None])),
    ]
    layer.step_started.connect(lambda *_: chance.random() < 0.2 and chance.choice(deeds)())
    for _ in range(200):
        chance.choice(deeds)()
        await frames(chance.randrange(5))
        if not mover.moving:
            twin = layer.dynamic_layer.create_dynamic(tile.num, tile.x, tile.y)
            assert appearance(view) == appearance(layer.view_of(twin))
            twin.delete()
    tile.delete()
    await frames(2)
    assert len(tree.get_processed_tweens()) == 0


def appearance(view):
    picture = view.picture
    return view.position, picture.get_class(), picture.global_transform, picture.get("region_rect")
