"""The room, played with key events."""

import random

import pytest
from godot import Input, InputEventKey, Key, Vector2i, load

pytestmark = pytest.mark.engine(assets=True)

LEFT, RIGHT, UP, DOWN = Key.KEY_LEFT, Key.KEY_RIGHT, Key.KEY_UP, Key.KEY_DOWN


def key(code, pressed):
    event = InputEventKey()
    event.physical_keycode, event.pressed = code, pressed
    Input.parse_input_event(event)


@pytest.fixture
def scene(node):
    node.add_child(scene := load("res://tests/room/room.tscn").instantiate())
    yield scene
    for code in (LEFT, RIGHT, UP, DOWN):
        key(code, False)


@pytest.fixture
def tap(frames):
    async def tap(*codes):
        for code in codes:
            key(code, True)
            key(code, False)
            await frames(19)

    return tap


def cell(tile):
    return tile.x, tile.y


async def test_arrows_and_wasd_walk_one_cell_a_tap(scene, tap):
    hero, things = scene.rules.hero, scene.get_node("Things")
    await tap(UP, Key.KEY_W, LEFT, Key.KEY_A)
    assert cell(hero) == (4, 4) and things.tiles.name_of(hero.num) == "hero_left"
    await tap(RIGHT, Key.KEY_D, DOWN, Key.KEY_S)
    assert things.view_of(hero).position == things.map_to_local(Vector2i(6, 6))


async def test_a_held_key_walks_without_a_pause_as_far_as_the_wall(scene, frames):
    view = scene.get_node("Things").view_of(scene.rules.hero)
    key(LEFT, True)
    await frames(3)
    for _ in range(50):
        before = view.position.x
        await frames(1)
        assert before - view.position.x == pytest.approx(16 / 0.18 / 60, abs=0.01)
    await frames(30)
    assert cell(scene.rules.hero) == (1, 6)


async def test_a_box_is_lifted_pushed_and_turns_static_again(scene, tap, frames):
    things = scene.get_node("Things")
    box = things.get_cell_atlas_coords(Vector2i(8, 6))
    await tap(RIGHT)
    key(RIGHT, True)
    key(RIGHT, False)
    await frames(8)
    [moving] = things.dynamic_layer.get_dynamic_tiles_at(8, 6)
    gap = things.view_of(moving).position - things.view_of(scene.rules.hero).position
    assert things.get_cell_source_id(Vector2i(8, 6)) == -1 and gap.x == pytest.approx(16, abs=0.01)
    await frames(12)
    assert moving.deleted and cell(scene.rules.hero) == (8, 6)
    assert things.get_cell_atlas_coords(Vector2i(9, 6)) == box


async def test_both_boxes_on_their_plates_win(scene, tap):
    await tap(DOWN, LEFT, LEFT, UP, RIGHT, RIGHT, *[RIGHT] * 4, UP, RIGHT)
    assert not scene.rules.solved
    await tap(DOWN)
    assert scene.rules.solved and "Well done" in scene.get_node("Overlay/Hint").text


async def test_the_guard_patrols_his_plan_round_and_round(scene):
    guard, things, visited = scene.rules.guard, scene.get_node("Things"), []
    things.step_ended.connect(lambda tile, step: step.duration and visited.append(cell(tile)))
    await scene.world.sleep(2 * 26 * 0.32 + 0.1)
    assert visited[:26] == visited[26:] and cell(guard) == (5, 3)
    assert {(14, 3), (14, 6), (12, 6), (5, 4)} <= set(visited)


async def test_the_guard_waits_for_a_hero_in_his_way(scene, tap):
    await tap(UP, UP, *[RIGHT] * 8)
    await scene.world.sleep(3)
    assert (cell(scene.rules.hero), cell(scene.rules.guard)) == ((14, 4), (14, 3))
    await tap(RIGHT)
    await scene.world.sleep(1)
    assert scene.rules.guard.y > 4


async def test_the_guard_waits_for_a_box_in_his_way(scene):
    things = scene.get_node("Things")
    things.map_layer.set_block(things.tiles["box"], 8, 3)
    await scene.world.sleep(2)
    assert cell(scene.rules.guard) == (7, 3)
    things.map_layer.set_block(0, 8, 3)
    await scene.world.sleep(0.8)
    assert cell(scene.rules.guard) == (9, 3)


async def test_under_random_keys_nothing_shares_a_cell_and_no_box_is_lost(scene, frames):
    chance, things = random.Random(2), scene.floor["Things"]
    count = (things.cells != 0).sum() + len(things.dynamic_layer)
    for _ in range(600):
        key(chance.choice([LEFT, RIGHT, UP, DOWN]), chance.random() < 0.4)
        await frames(chance.randint(1, 8))
        cells = [cell(tile) for tile in things.dynamic_layer]
        assert len(set(cells)) == len(cells) and not any(things.get_block(*at) for at in cells)
        assert (things.cells != 0).sum() + len(cells) == count


async def test_r_starts_the_room_again(tree, tap, frames):
    tree.change_scene_to_file("res://tests/room/room.tscn")
    await frames(2)
    await tap(LEFT)
    assert cell(tree.current_scene.rules.hero) == (5, 6)
    await tap(Key.KEY_R)
    assert cell(tree.current_scene.rules.hero) == (6, 6)
    tree.unload_current_scene()
