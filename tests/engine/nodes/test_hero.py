"""The hero on painted floors, played with real input events."""

import pytest
from godot import (
    TYPE_BOOL,
    Camera2D,
    Input,
    InputEventJoypadButton,
    InputEventJoypadMotion,
    InputEventKey,
    InputEventMouseButton,
    InputEventScreenDrag,
    InputEventScreenTouch,
    JoyAxis,
    JoyButton,
    Key,
    MouseButton,
    Rect2i,
    Vector2,
    Vector2i,
)

from engine.nodes.stage import (
    BOX,
    MAN_DOWN,
    WALL,
    data_of,
    make_layer,
    make_tile_set,
    tiles_file,
)
from tilestep import DataError, FaceDirection
from tilestep.nodes import GridInput, GridLevel, GridWorld

RULES = """\
rules:
  box: {pushable: true, on_interact: open}
cells:
  Hall:
    - {at: [0, 2], stairs: Cellar}
"""


def send(event, **properties):
    for name, value in properties.items():
        setattr(event, name, value)
    Input.parse_input_event(event)


def key(code, *states):
    for pressed in states or (True, False):
        send(InputEventKey(), physical_keycode=code, pressed=pressed)


def tilt(x, y):
    send(InputEventJoypadMotion(), axis=JoyAxis.JOY_AXIS_LEFT_X, axis_value=x)
    send(InputEventJoypadMotion(), axis=JoyAxis.JOY_AXIS_LEFT_Y, axis_value=y)


def build(folder, rules=RULES):
    (folder / "rules.yaml").write_text(rules)
    tile_set, world = make_tile_set(), GridWorld()
    tile_set.add_custom_data_layer()
    tile_set.set_custom_data_layer_name(2, "Solid")
    tile_set.set_custom_data_layer_type(2, TYPE_BOOL)
    data_of(tile_set, WALL).set_custom_data("Solid", True)
    floors = {"Hall": {(2, 2): MAN_DOWN, (5, 2): WALL, (2, 3): BOX}, "Cellar": {(1, 1): WALL}}
    for name, cells in floors.items():
        level = GridLevel()
        level.name, level.bounds = name, Rect2i(0, 0, 8, 8)
        level.tiles_file, level.rules_file = tiles_file(folder), str(folder / "rules.yaml")
        make_layer(level, cells, tile_set=tile_set, name="Things")
        world.add_child(level)
    return world


@pytest.fixture
async def game(node, tmp_path, frames):
    world, world.input = build(tmp_path), GridInput()
    world.input.hero_tile = "man"
    world.add_child(world.input)
    node.add_child(world)
    await frames(2)
    world.hero, world.things = world.realm.hero.tile, world.get_node("Hall/Things")
    return world


def at(tile):
    return tile.x, tile.y


async def test_the_d_pad_walks_as_far_as_a_tile_that_custom_data_makes_solid(game, frames):
    send(InputEventJoypadButton(), button_index=JoyButton.JOY_BUTTON_DPAD_RIGHT, pressed=True)
    await frames(40)
    send(InputEventJoypadButton(), button_index=JoyButton.JOY_BUTTON_DPAD_RIGHT, pressed=False)
    assert at(game.hero) == (4, 2)


async def test_a_stick_walks_the_way_that_it_leans_most(game, frames):
    tilt(0.9, -0.6)
    await frames(10)
    tilt(0, 0)
    await frames(20)
    assert at(game.hero) == (4, 2)


async def test_a_click_walks_round_a_wall_under_a_camera(game, frames):
    camera = Camera2D()
    camera.position, camera.zoom, game.things.position = (
        Vector2(60, 40),
        Vector2(2, 2),
        Vector2(7, 9),
    )
    game.add_child(camera)
    await frames(2)
    point = on_screen(game, (6, 2))
    for pressed in (True, False):
        send(
            InputEventMouseButton(),
            button_index=MouseButton.MOUSE_BUTTON_LEFT,
            position=point,
            pressed=pressed,
        )
    await frames(45)
    assert at(game.hero) == (6, 2)


def on_screen(game, cell):
    to_window = (
        game.get_viewport().get_final_transform() * game.things.get_global_transform_with_canvas()
    )
    return to_window * game.things.map_to_local(Vector2i(*cell))


async def test_a_finger_walks_to_where_it_taps_once_it_lifts(game, frames):
    send(InputEventScreenTouch(), position=on_screen(game, (6, 2)), pressed=True)
    await frames(15)
    assert at(game.hero) == (2, 2)
    send(InputEventScreenTouch(), position=on_screen(game, (6, 2)), pressed=False)
    await frames(45)
    assert at(game.hero) == (6, 2)


async def test_a_swipe_takes_one_step_however_long_and_slow(game, frames):
    send(InputEventScreenTouch(), position=on_screen(game, (7, 7)), pressed=True)
    for y in range(6, 0, -1):
        send(InputEventScreenDrag(), position=on_screen(game, (7, y)))
        await frames(8)
    send(InputEventScreenTouch(), position=on_screen(game, (7, 1)), pressed=False)
    await frames(20)
    assert at(game.hero) == (2, 1)


async def test_two_fingers_press_an_action_and_do_not_walk(game, frames):
    opened, game.input.two_finger_action = [], "interact"
    game.realm.on_trigger("open", lambda trigger: opened.append(trigger.cell))
    for pressed in (True, False):
        for index in (0, 1):
            point = on_screen(game, (6, index))
            send(InputEventScreenTouch(), index=index, position=point, pressed=pressed)
    await frames(20)
    assert (at(game.hero), opened) == ((2, 2), [(2, 3)])


async def test_a_tap_turns_and_the_interact_key_fires_a_trigger(game, frames):
    opened, game.input.turn_delay = [], 0.1
    game.realm.on_trigger("open", lambda trigger: opened.append(trigger.cell))
    for code, face in (Key.KEY_UP, FaceDirection.UP), (Key.KEY_DOWN, FaceDirection.DOWN):
        key(code)
        key(Key.KEY_E)
        await frames(15)
        assert (at(game.hero), game.hero.face_direction) == ((2, 2), face)
    assert opened == [(2, 3)]


async def test_a_key_held_through_a_lock_does_nothing_until_pressed_again(game, frames):
    key(Key.KEY_RIGHT, True)
    await frames(4)
    with game.input.lock():
        key(Key.KEY_UP)
        await frames(20)
    await frames(20)
    assert at(game.hero) == (3, 2)
    key(Key.KEY_RIGHT, False, True, False)
    await frames(15)
    assert at(game.hero) == (4, 2)


async def test_stairs_take_the_view_along_and_show_only_that_floor(game, frames):
    hall, cellar, view = (
        game.get_node("Hall"),
        game.get_node("Cellar"),
        game.things.view_of(game.hero),
    )
    view.add_child(camera := Camera2D())
    assert hall.visible and not cellar.visible
    for code in (Key.KEY_LEFT, Key.KEY_LEFT, Key.KEY_UP):
        key(code)
        await frames(12)
    things = cellar.get_node("Things")
    assert cellar.visible and not hall.visible and things.view_of(game.hero) is view
    assert view.position == things.map_to_local(Vector2i(0, 1)) and camera.is_current()
    assert things.is_ancestor_of(view) and view.picture.is_visible_in_tree()


async def test_a_large_walker_is_drawn_on_the_middle_of_its_cells(game):
    tile = game.things.lift("box")
    game.realm.add(tile, size=(2, 3))
    await tile.mover.step(FaceDirection.RIGHT).run()
    view = game.things.view_of(tile)
    assert view.picture.global_position == Vector2(4 * 16, 4.5 * 16) and view.position.y == 5.5 * 16


def test_a_bad_rules_file_and_a_missing_tile_are_named(node, tmp_path):
    node.add_child(world := build(tmp_path, "rules:\n  bxo: {solid: true}\n"))
    with pytest.raises(DataError, match=r'rules.yaml:2: unknown tile "bxo"'):
        _ = world.realm
    with pytest.raises(LookupError, match='paint one "man" on Cellar; it has 0'):
        world.get_node("Cellar").lift("man")
