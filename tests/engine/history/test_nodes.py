"""What the scene shows after a load or an undo, and the GridHistory node, by real key events."""

import pytest
from godot import Camera2D, Input, InputEventKey, Key, Node2D, Rect2i, Vector2i, load

from engine.nodes.stage import MAN_DOWN, make_layer, tiles_file
from tilestep import Patrol, Stairs, TileRule, Undo, load_recording
from tilestep.nodes import (
    GridHistory,
    GridInput,
    GridLevel,
    GridWorld,
    MonsterNode,
    PlayerNode,
    SokobanLevel,
    StageLevel,
)

pytestmark = pytest.mark.engine(assets=True, timeout=10)

LEFT, RIGHT, UP, DOWN = Key.KEY_LEFT, Key.KEY_RIGHT, Key.KEY_UP, Key.KEY_DOWN
UNDO, REDO, SAVE, LOAD = Key.KEY_Z, Key.KEY_Y, Key.KEY_F5, Key.KEY_F9


def key(code, *states):
    for pressed in states or (True, False):
        event = InputEventKey()
        event.physical_keycode, event.pressed = code, pressed
        Input.parse_input_event(event)


def cell(tile):
    return tile.x, tile.y


def made(kind, parent, **properties):
    node = kind()
    for name, value in properties.items():
        setattr(node, name, value)
    parent.add_child(node)
    return node


@pytest.fixture
def tap(frames):
    async def tap(*codes):
        for code in codes:
            key(code)
            await frames(19)

    yield tap
    for code in (LEFT, RIGHT, UNDO):
        key(code, False)


@pytest.fixture
async def room(node, frames, tmp_path):
    room = load("res://tests/room/room.tscn").instantiate()
    room.history, room.things = room.get_node("History"), room.get_node("Things")
    room.history.saves_folder = str(tmp_path)
    room.history.recording_file = str(tmp_path / "run.replay")
    node.add_child(room)
    await frames(2)
    return room


@pytest.fixture
async def dungeon(node, frames, tmp_path):
    world, names = GridWorld(), tiles_file(tmp_path)
    world.hall, world.cellar = (
        made(GridLevel, world, name=name, bounds=Rect2i(0, 0, 6, 6), tiles_file=names)
        for name in ("Hall", "Cellar")
    )
    things = world.things = make_layer(world.hall, {(2, 2): MAN_DOWN}, name="Things")
    make_layer(world.cellar, {}, name="Things")
    world.player = made(PlayerNode, things, position=things.map_to_local(Vector2i(2, 2)), damage=5)
    world.camera = made(Camera2D, world.player, position_smoothing_enabled=True)
    rat = {"tile_name": "box", "max_hp": 5, "sight": 0.0, "patrol": Patrol.STAND, "damage": 0}
    world.rat = made(MonsterNode, things, position=things.map_to_local(Vector2i(2, 3)), **rat)
    world.history = made(GridHistory, world, saves_folder=str(tmp_path), autosave=True)
    made(GridInput, world)
    node.add_child(world)
    world.realm.hero.terrain.set_cell_rule(1, 2, TileRule(stairs=Stairs("Cellar", (5, 5))))
    await frames(2)
    return world


async def test_a_push_undone_in_mid_step_is_shown_at_once(room, tap, frames):
    things, hero = room.things, room.rules.hero
    box, view = things.get_cell_atlas_coords(Vector2i(8, 6)), things.view_of(hero)
    await tap(RIGHT)
    key(RIGHT)
    await frames(6)
    [moving] = things.dynamic_layer.get_dynamic_tiles_at(8, 6)
    lifted, tween = things.view_of(moving), view.tween
    key(UNDO)
    await room.history.restored
    assert view.position == things.map_to_local(Vector2i(7, 6)) and not tween.is_valid()
    assert things.get_cell_atlas_coords(Vector2i(8, 6)) == box
    await frames(20)
    assert view.position == things.map_to_local(Vector2i(7, 6)) and not lifted


async def test_a_held_undo_key_repeats_and_redo_comes_back(room, tap, frames):
    await tap(LEFT, LEFT, LEFT)
    key(UNDO, True)
    await frames(15)
    assert cell(room.rules.hero) == (4, 6)
    await frames(25)
    key(UNDO, False)
    assert cell(room.rules.hero) == (6, 6)
    await tap(REDO, REDO)
    assert cell(room.rules.hero) == (4, 6)


async def test_a_direction_held_through_an_undo_walks_on_after_a_respite(room, tap, frames):
    key(LEFT, True)
    await frames(17)
    key(UNDO)
    await frames(12)
    assert cell(room.rules.hero) == (5, 6)
    await frames(70)
    assert cell(room.rules.hero) == (1, 6)


async def test_a_quick_load_closes_the_dialogue_and_the_guard_walks_on(room, tap):
    failures, box = [], room.get_node("Dialogue")
    room.history.failed.connect(failures.append)
    await tap(LOAD, RIGHT, RIGHT, SAVE, *[UP] * 4, Key.KEY_E)
    assert box.panel.visible and len(failures) == 1
    await tap(LOAD)
    assert not box.panel.visible and room.hint.visible and cell(room.rules.hero) == (8, 6)
    await tap(LEFT)
    assert cell(room.rules.hero) == (7, 6)
    visited = set()
    room.things.step_ended.connect(lambda tile, step: visited.add(cell(tile)))
    await room.world.sleep(9)
    assert {(14, 3), (14, 6), (12, 6), (5, 4)} <= visited and len(visited) == 18


async def test_a_death_taken_back_returns_the_node_with_its_children_and_signals(
    dungeon, tap, frames
):
    rat, deaths = dungeon.rat, []
    bar = made(Node2D, rat)
    rat.died.connect(lambda: deaths.append(1))
    await tap(Key.KEY_X)
    await frames(90)
    assert deaths == [1] and not rat.is_inside_tree()
    await tap(UNDO)
    assert bar.is_visible_in_tree() and rat.actor.hp == 5
    assert bar.global_position == dungeon.things.map_to_local(Vector2i(2, 3))
    await tap(Key.KEY_X)
    await frames(90)
    assert deaths == [1, 1] and not rat.is_inside_tree()


async def test_undoing_stairs_shows_the_old_floor_and_cuts_the_camera(dungeon, tap, frames):
    await tap(LEFT)
    await frames(30)
    assert dungeon.cellar.visible and not dungeon.hall.visible
    assert [slot.name for slot in dungeon.history.saves.slots()] == ["autosave"]
    key(UNDO)
    await dungeon.history.restored
    assert dungeon.hall.visible and not dungeon.cellar.visible and dungeon.camera.is_current()
    aim = dungeon.things.map_to_local(Vector2i(2, 2))
    assert dungeon.camera.get_screen_center_position().distance_to(aim) < 0.01


async def test_a_recording_is_watched_paused_and_sped_up_with_the_keys_muted(room, tap, frames):
    await tap(RIGHT, RIGHT, UNDO, DOWN, LEFT, LEFT, LEFT)
    recording, path = room.history.recorder.recording, room.history.recording_file
    history = room.history.watch(recording)
    await frames(5)
    assert not room and load_recording(path).ticks >= recording.ticks
    scene, playback = history.get_parent(), history.playback
    await tap(UP, UNDO, Key.KEY_SPACE)
    tick = playback.tick
    await tap(RIGHT, RIGHT)
    assert history.paused and history.speed == 4 and playback.tick == tick
    key(Key.KEY_SPACE)
    await frames(11)
    assert playback.tick - tick in range(36, 45)
    assert await history.watch_ended == ""
    assert playback.hash == recording.hash and cell(scene.rules.hero) == (4, 7)
    await tap(UP)
    assert cell(scene.rules.hero) == (4, 6)


async def test_a_playable_sokoban_level_undoes_a_win_and_a_change_of_level(node, tap, tmp_path):
    (path := tmp_path / "two.sok").write_text("######\n#@ $.#\n######\n\n#####\n#.$@#\n#####\n")
    level = made(SokobanLevel, node, file=str(path), playable=True, level=1)
    hud = level.get_node("Board/Hud")
    await tap(UP, RIGHT, RIGHT, UNDO)
    assert hud.counters.text == "Moves 1   Pushes 0   Left 1" and "Push" in hud.message.text
    await tap(REDO)
    assert hud.counters.text == "Moves 2   Pushes 1   Left 0" and "Solved" in hud.message.text
    await tap(Key.KEY_N, UNDO)
    assert level.level == 1 and "Level 1" in hud.title.text
    assert level.get_node("Board/things").get_used_rect().size.x == 6


async def test_a_stage_camera_cuts_to_the_restored_runner(node, tap, frames, tmp_path):
    text = "map a\nworld 4000 100\ncamera 0 0 4000 100\nplayer_spawn 300 90\ncollision 0 90 4000 10"
    (path := tmp_path / "a.map").write_text(text)
    stage = made(StageLevel, node, file=str(path), playable=True)
    await frames(30)
    start, undo = stage.view_rect.position.x, Undo.of(stage.world)
    undo.mark()
    key(RIGHT, True)
    await frames(60)
    far = stage.view_rect.position.x - start
    undo.undo()
    await frames(2)
    assert far > 30 and stage.view_rect.position.x - start < far / 10
    await frames(58)
    assert stage.view_rect.position.x - start == pytest.approx(far, rel=0.1)
