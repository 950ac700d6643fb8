"""What the player sees and hears of the dungeon's rules."""

import pytest
from godot import (
    Color,
    InputEventAction,
    InputEventJoypadButton,
    InputEventKey,
    InputEventMouseButton,
    InputEventScreenTouch,
    InputMap,
    JoyButton,
    Key,
    MouseButton,
    Rect2,
    RenderingServer,
    Vector2,
    load,
)

from game.view.places import middle_of, rect_of, view_of
from game.view.sound import Sound
from tilestep import StagePlay

pytestmark = pytest.mark.engine(assets=True)


@pytest.fixture
async def view(node, frames):
    root = load("res://scenes/dungeon.tscn").instantiate()
    node.add_child(root)
    await frames(3)
    view, dungeon = root.get_node("View"), root.rules
    while dungeon.in_cutscene:
        if dungeon.talks.prompt is not None:
            dungeon.talks.leave()
        dungeon.world.advance(0.5)
    return view


@pytest.fixture
def visit(view, frames):
    async def visit(floor):
        dungeon = view.dungeon
        start = next(it.cell for it in dungeon.scene.markers(floor) if it.name == "Start")
        dungeon.hero.change_floor(floor, *start)
        await frames(2)
        return dungeon

    return visit


def seen(view):
    size = view.get_viewport_rect().size
    return Rect2(view.camera.get_screen_center_position() - size / 2, size)


def press(view, action):
    event = InputEventAction()
    event.action, event.pressed = action, True
    view.get_viewport().push_input(event)


async def test_each_floor_opens_on_the_hero_with_its_title(view, visit):
    for floor in view.dungeon.settings.floors[1:]:
        dungeon = await visit(floor.name)
        assert view.curtain.iris.visible and view.curtain.title.text == floor.title
        assert seen(view).has_point(middle_of(dungeon.cell))
        painted = rect_of(dungeon.hero.terrain.floor)
        if painted.size.x >= seen(view).size.x:
            assert painted.position.x <= seen(view).position.x <= seen(view).end.x <= painted.end.x


async def test_the_camera_glides_and_a_load_cuts(view, visit, frames):
    dungeon = await visit("Cavern")
    saved, before = dungeon.world.snapshot(), view.camera.position
    play = StagePlay.of(dungeon.hero.terrain.floor)
    trigger = play.definition.battle_zones[-1].trigger
    dungeon.hero.tile.set_pos(*play.free_cell(trigger.x + 8, trigger.y + trigger.height / 2))
    await frames(2)
    assert before.x < view.camera.position.x < view.hero.position.x - 100
    await frames(100)
    assert dungeon.fighting and Sound.of(view).music == "battle"
    assert Rect2(*play.camera_bounds).grow(4).encloses(seen(view))

    dungeon.world.restore(saved)
    await frames(1)
    assert view.camera.position == before and Sound.of(view).music == "deep"


async def test_a_load_takes_back_hearts_items_and_effects_even_while_paused(view, visit, frames):
    dungeon = await visit("Vault")
    player, saved = dungeon.player, dungeon.world.snapshot()
    player.inventory.add("key", 2)
    player.take_damage(3)
    await frames(4)
    bar = view.hud.get_node("Stats")

    def half_hearts():
        hearts = bar.panel.find_child("Health", True, False).get_children()[:-1]
        return sum(list(bar.hearts).index(it.texture) for it in hearts)

    assert half_hearts() == player.max_hp - 3
    assert bar.panel.find_child("key", True, False).get_node("Value").text == "2"
    assert view.effects.get_child_count() and view.hero.picture.modulate != Color.WHITE

    view.get_tree().paused = True
    dungeon.world.restore(saved)
    await frames(1)
    assert half_hearts() == player.max_hp
    assert not bar.panel.find_child("key", True, False)
    assert not view.effects.get_child_count() and view.hero.picture.modulate == Color.WHITE
    assert view.camera.offset == Vector2.ZERO and not view.curtain.iris.visible


async def test_the_guards_sight_is_marked_on_their_floor_only(view, visit, frames):
    dungeon = await visit("Barracks")
    await frames(4)
    view.cut()
    assert view.marks.watched and view.marks.watched == set(dungeon.watched_cells())
    await visit("Icehouse")
    assert view.marks.watched == set(dungeon.watched_cells())


async def test_throw_and_potion_reach_the_rules(view, visit, frames):
    dungeon, events = await visit("Vault"), []
    dungeon.add_hook(on_event=lambda name, cell: events.append(name))
    dungeon.player.inventory.add("sword")
    dungeon.player.inventory.add("potion")
    dungeon.player.take_damage(2)
    press(view, "throw")
    press(view, "potion")
    await frames(2)
    assert {"throw", "drink"} <= set(events)


async def test_a_hint_names_the_control_in_use_and_keeps_other_text(view):
    hint, key, button = view.hint, InputEventKey(), InputEventJoypadButton()
    key.physical_keycode, button.button_index = Key.KEY_K, JoyButton.JOY_BUTTON_Y
    InputMap.add_action("whistle")
    try:
        for event in key, button:
            InputMap.action_add_event("whistle", event)
        hint.say("[b]{whistle}[/b] {unknown}")
        assert hint.label.get_parsed_text() == "[b]K[/b] {unknown}"
        view.get_viewport().push_input(button)
        assert hint.label.get_parsed_text() == "[b]Y[/b] {unknown}"
    finally:
        InputMap.erase_action("whistle")


async def test_a_hint_names_a_click_after_one_or_else_the_key(view):
    hint, click = view.hint, InputEventMouseButton()
    click.button_index = MouseButton.MOUSE_BUTTON_LEFT
    hint.say("{throw}, {undo}")
    view.get_viewport().push_input(InputEventJoypadButton())
    view.get_viewport().push_input(click)
    assert hint.label.get_parsed_text() == "Middle click, Z"


async def test_the_dialogue_box_hides_neither_the_king_nor_the_hero(node, frames):
    root = load("res://scenes/dungeon.tscn").instantiate()
    node.add_child(root)
    await frames(3)
    view, dungeon, lines = root.get_node("View"), root.rules, 0
    while dungeon.in_cutscene:
        await frames(2)
        if dungeon.talks.prompt is not None:
            await frames(2)
            lines += 1
            for tile in filter(None, (dungeon.focus, dungeon.hero.tile)):
                at = view_of(view.level, tile).get_global_transform_with_canvas().origin
                assert not view.talk.panel.get_global_rect().grow(8).has_point(at)
            dungeon.talks.answer(0)
    assert lines > 3


async def test_a_battle_shows_flames_at_its_ways_out_until_it_is_over(view, visit):
    dungeon = await visit("Cavern")
    saved = dungeon.world.snapshot()
    dungeon.hero.tile.set_pos(19, 8)
    dungeon.world.advance(0.2)
    view.cut()
    assert {way for _, way in view.fence.edges} == {(1, 0), (0, -1)}
    assert all(dungeon.hero.terrain.path_map.is_solid(*cell) for cell, _ in view.fence.edges)
    dungeon.world.restore(saved)
    view.cut()
    assert not view.fence.edges


async def test_the_parallax_is_drawn_for_the_camera_of_the_same_frame(view, visit):
    await visit("Cavern")
    layer, parallax = view.level.grid_binding.view.picture.layers[0]
    view.camera.cut(Vector2(700, 150))
    RenderingServer.frame_pre_draw.emit()
    assert parallax != 1
    assert layer.position.is_equal_approx(seen(view).position * (1 - parallax))


async def test_the_camera_and_the_curtain_keep_up_with_a_fast_replay(node, frames):
    root = load("res://scenes/dungeon.tscn").instantiate()
    root.get_node("History").watch("res://data/playthrough.replay")
    node.add_child(root)
    await frames(2)
    view = root.get_node("View")
    view.history.speed = 16
    view.camera.cut(Vector2(1000, 1000))
    await frames(6)
    assert not view.curtain.iris.visible
    assert abs(view.camera.position.y - view.hero.position.y) < 32


async def test_the_view_changes_nothing_in_the_world(view, visit):
    dungeon = await visit("Forge")
    before = dungeon.world.hash()
    for event in (*view.effects.bursts, *view.effects.shakes, "coin"):
        view.show_event(event, dungeon.cell)
        view.effects.clear()
    view.cut()
    assert dungeon.world.hash() == before


async def test_an_event_plays_its_sound_and_the_music_goes_on(view):
    sound = Sound.of(view)
    view.dungeon.emit("coin")
    playing = {(it.stream, str(it.bus)) for it in sound.get_children() if it.playing}
    assert (sound.streams["coin"], "Effects") in playing
    assert (sound.streams["music_dungeon"], "Music") in playing


async def test_the_hint_on_walking_follows_the_device_and_the_players_own_keys(view):
    touch, key, click = InputEventScreenTouch(), InputEventKey(), InputEventMouseButton()
    click.button_index = MouseButton.MOUSE_BUTTON_LEFT
    view.hint.say("{walk}, {move_right}")
    for event, text in [
        (InputEventJoypadButton(), "D-pad or stick, →"),
        (click, "Click, Click"),
        (touch, "Swipe, Swipe"),
        (key, "Arrow keys, →"),
    ]:
        view.get_viewport().push_input(event)
        assert view.hint.label.get_parsed_text() == text
    try:
        key.physical_keycode = Key.KEY_L
        InputMap.action_erase_events("move_right")
        InputMap.action_add_event("move_right", key)
        view.hint.say("{walk}")
        assert view.hint.label.get_parsed_text() == "↑ ← ↓ L"
    finally:
        InputMap.load_from_project_settings()


async def test_speakers_have_portraits_and_the_title_waits_until_the_king_has_gone(node, frames):
    root = load("res://scenes/dungeon.tscn").instantiate()
    node.add_child(root)
    await frames(40)
    view, dungeon, faces = root.get_node("View"), root.rules, set()
    assert len(view.light.bearers) == 3
    while dungeon.in_cutscene:
        assert view.curtain.banner.modulate.a == 0
        if dungeon.talks.prompt is not None:
            faces.add(view.talk.panel.find_child("Portrait", True, False).texture.resource_path)
            dungeon.talks.answer(0)
        dungeon.world.advance(0.5)
        await frames(1)
    await frames(40)
    assert len(faces) == 3 and view.curtain.banner.modulate.a == 1
    assert view.light.lamp_view.get_child_count() == 2, "the King has taken his light with him"


async def test_lamps_follow_their_bearers_from_floor_to_floor_and_through_a_load(
    view, visit, frames
):
    saved = view.dungeon.world.snapshot()
    await visit("Barracks")
    for count in (5, 2):
        await frames(20)
        lamps = view.light.lamp_view.get_children()
        assert len(lamps) == count and view.hero in view.light.bearers
        for bearer, (_, lamp) in view.light.bearers.items():
            # The engine moves a lamp later in the frame than the clock moves its bearer.
            assert lamp.position.distance_to(bearer.position) < 1
        view.dungeon.world.restore(saved)


async def test_the_king_carries_the_ember_in_his_hall(view, visit):
    dungeon = await visit("Throne")
    [king] = (it for it in dungeon.combat.monsters() if it.monster_id == "king")
    assert view_of(view.level, king.walker.tile) in view.light.bearers


async def test_a_summoned_monster_has_a_lamp_while_it_lives(view, frames):
    bat = view.dungeon.combat.summon("bat", (12, 8))
    await frames(2)
    assert view.light.lamp_view.get_child_count() == 3
    bat.vanish()
    await frames(3)
    assert view.light.lamp_view.get_child_count() == 2
