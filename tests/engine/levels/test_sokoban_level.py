"""The SokobanLevel node and its picker, as a player uses them."""

import pytest
from godot import (
    GradientTexture2D,
    Input,
    InputEventJoypadButton,
    InputEventKey,
    InputEventMouseButton,
    JoyButton,
    Key,
    MouseButton,
    TileSet,
    TileSetAtlasSource,
    Variant,
    Vector2,
    Vector2i,
)

from tilestep.nodes import GridWorld, SokobanLevel

ONE = "######\n#@ $.#\n######\n"
MANY = "".join(f"[b]%s {n}\n{ONE.replace('@', ' ' if n == 3 else '@')}\n" for n in range(1, 401))


@pytest.fixture
def open_level(node, tmp_path):
    def open_level(text, parent=node, **properties):
        (path := tmp_path / "set.sok").write_text(text)
        level = SokobanLevel()
        for name, value in {"file": str(path), "playable": True, **properties}.items():
            setattr(level, name, value)
        parent.add_child(level)
        return level

    return open_level


@pytest.fixture
def press(tree, frames):
    async def press(*controls):
        await frames(2)
        for control in controls:
            for pressed in (True, False):
                if isinstance(control, Key):
                    event = InputEventKey()
                    event.physical_keycode = control
                elif isinstance(control, JoyButton):
                    event = InputEventJoypadButton()
                    event.button_index = control
                else:
                    event = InputEventMouseButton()
                    event.button_index = MouseButton.MOUSE_BUTTON_LEFT
                    event.position = tree.root.get_final_transform() * control
                event.pressed = pressed
                Input.parse_input_event(event)
            await frames(10)

    return press


def shown(level, x, y):
    data = level.get_node("Board/things").get_cell_tile_data(Vector2i(x, y))
    return data and data.get_custom_data("name")


def tiles_named(*names):
    tile_set, source = TileSet(), TileSetAtlasSource()
    tile_set.add_custom_data_layer()
    tile_set.set_custom_data_layer_name(0, "name")
    tile_set.set_custom_data_layer_type(0, Variant.Type.TYPE_STRING)
    source.texture = GradientTexture2D()
    tile_set.add_source(source)
    for index, name in enumerate(names):
        source.create_tile(at := Vector2i(*divmod(index, 4)))
        source.get_tile_data(at, 0).set_custom_data("name", name)
    return tile_set


async def test_keys_solve_a_level_and_go_on(open_level, press):
    level, solved = open_level(f"{ONE}\n#####\n#.$@#\n#####", level=1), []
    level.solved.connect(lambda *counts: solved.append(counts))
    hud = level.get_node("Board/Hud")
    await press(Key.KEY_RIGHT, Key.KEY_R)
    assert level.game.moves == 0
    await press(Key.KEY_RIGHT, Key.KEY_D, Key.KEY_LEFT)
    assert (solved, shown(level, 4, 1), shown(level, 3, 1)) == ([(1, 2, 1)], "box_on_goal", None)
    assert hud.counters.text.startswith("Moves 2   Pushes 1") and "Solved" in hud.message.text
    await press(Key.KEY_ENTER)
    assert (level.level, shown(level, 2, 1), shown(level, 5, 1)) == (2, "box", None)
    things = level.get_node("Board/things")
    assert things.view_of(level.game.hero.tile).position == things.map_to_local(Vector2i(3, 1))


async def test_the_picker_takes_keys_gamepad_and_mouse(open_level, press, engine_log):
    engine_log.expect(r"set.sok:12: level 3: there is no player")
    level = open_level(MANY)
    picker = level.get_node("Board/Picker")
    await press(Key.KEY_RIGHT, Key.KEY_RIGHT, Key.KEY_ENTER)
    assert picker.visible and "no player" in picker.note.text and level.game.moves == 0
    await press(Key.KEY_DOWN, Key.KEY_ENTER)
    assert (picker.visible, level.level) == (False, 9)
    assert level.get_node("Board/Hud").title.text == "Level 9 of 400   [b]%s 9"
    await press(JoyButton.JOY_BUTTON_START, JoyButton.JOY_BUTTON_RIGHT_SHOULDER)
    await press(JoyButton.JOY_BUTTON_DPAD_LEFT, JoyButton.JOY_BUTTON_A)
    assert level.level == 26
    await press(Key.KEY_ESCAPE)
    await press(picker.cards[17].get_global_rect().get_center())
    assert (level.level, level.game.moves) == (36, 0)
    await press(Key.KEY_ESCAPE, Key.KEY_ESCAPE)
    assert not picker.visible


async def test_a_click_walks_the_hero(open_level, press, frames):
    level = open_level(ONE)
    await frames(2)
    things = level.get_node("Board/things")
    await press(things.get_global_transform_with_canvas() * things.map_to_local(Vector2i(2, 1)))
    assert level.game.lurd == "r"


@pytest.mark.parametrize("side", [6, 40, 300])
async def test_the_camera_shows_the_whole_board(open_level, frames, side):
    level = open_level(f"{side}#|#@$.{side - 4}#|{side - 2}({side}#|)")
    await frames(2)
    to_screen, screen = level.get_global_transform_with_canvas(), level.get_viewport_rect()
    near, far = to_screen * Vector2(), to_screen * (Vector2(side, side) * 16)
    assert screen.has_point(near) and screen.has_point(far) and far.y - near.y > screen.size.y / 3


async def test_a_tile_set_changes_the_look_and_not_the_world(open_level, frames):
    own = tiles_named("hero", "box", "wall", "goal", "floor")
    levels = open_level(ONE, playable=False), open_level(ONE, playable=False, tile_set=own)
    for level in levels:
        level.world.send("sokoban.play", "rR")
    await frames(20)
    assert [shown(level, 4, 1) for level in levels] == ["box_on_goal", "box"]
    assert levels[0].world.hash() == levels[1].world.hash() and levels[1].game.solved


def test_a_tile_set_that_lacks_a_tile_is_reported(open_level, engine_log):
    engine_log.expect('no tile named "goal"')
    assert shown(open_level(ONE, tile_set=tiles_named("floor")), 3, 1) == "box"


async def test_it_follows_its_file_and_outlasts_a_fault(open_level, tmp_path, press, engine_log):
    level = open_level(ONE)
    engine_log.expect("set.sok:2: level 1: unknown cell")
    (tmp_path / "set.sok").write_text(ONE.replace("$", "S"))
    level.reload()
    assert shown(level, 3, 1) == "box"
    (tmp_path / "set.sok").write_text(ONE.replace(" $.", "$. "))
    level.reload()
    await press(Key.KEY_RIGHT)
    assert level.game.solved and level.faults == ()


def test_a_level_that_is_not_there_is_a_fault(open_level, engine_log):
    engine_log.expect("there is no level 7; choose from 1 to 1")
    assert open_level(ONE, level=7).faults


def test_it_leaves_the_world_around_it_alone(open_level, node):
    node.add_child(world := GridWorld())
    level = open_level(ONE, parent=world, playable=False)
    assert world.realm.hero is None and level.realm.hero is level.game.hero
