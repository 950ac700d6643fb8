"""The dialogue box and the actor nodes, played with real input events."""

import pytest
from godot import (
    Button,
    Camera2D,
    Color,
    Input,
    InputEventJoypadButton,
    InputEventJoypadMotion,
    InputEventKey,
    InputEventMouseButton,
    JoyAxis,
    JoyButton,
    Key,
    MouseButton,
    Node2D,
    Rect2i,
    Theme,
    Translation,
    TranslationServer,
    Vector2,
    Vector2i,
    load,
)

from engine.nodes.stage import MAN_DOWN, make_layer, tiles_file, xy
from tilestep import ActorSystem, Patrol, Stories, load_stories
from tilestep.nodes import GridInput, GridLevel, TileView

TALK = """\
dialogues:
  smith:
    - "[b]Hello[/b] {item} %s"
    - say: What now?
      choices:
        - {text: Bye, event: waved}
        - {text: Trade, shop: {currency: coin, sells: {gem: 50, potion: 5}}}
"""


def send(event, **properties):
    for name, value in properties.items():
        setattr(event, name, value)
    Input.parse_input_event(event)


def place(parent, script, cell=None, **properties):
    node = load(f"res://addons/tilestep/{script}.py").new()
    if cell is not None:
        node.position = parent.map_to_local(Vector2i(*cell))
    for name, value in properties.items():
        setattr(node, name, value)
    parent.add_child(node)
    return node


@pytest.fixture
async def game(node, tmp_path, frames, tree):
    (tmp_path / "talk.yaml").write_text(TALK)
    level = GridLevel()
    level.bounds, level.tiles_file = Rect2i(0, 0, 12, 12), tiles_file(tmp_path)
    level.things = things = make_layer(level, {(2, 2): MAN_DOWN})
    level.player = place(things, "player_node", (2, 2), items={"coin": 12}, revive_after=0.5)
    talk = {"dialogue_file": str(tmp_path / "talk.yaml"), "dialogue": "smith", "speaker": "Smith"}
    level.smith = place(things, "npc_node", (2, 3), tile_name="box", **talk)
    level.box = place(level, "dialogue_box")
    level.add_child(GridInput())

    async def press(*controls):
        for control in controls:
            for pressed in (True, False):
                if isinstance(control, Key):
                    send(
                        InputEventKey(), keycode=control, physical_keycode=control, pressed=pressed
                    )
                elif isinstance(control, JoyButton):
                    send(InputEventJoypadButton(), button_index=control, pressed=pressed)
                else:
                    at = tree.root.get_final_transform() * control
                    left = MouseButton.MOUSE_BUTTON_LEFT
                    send(InputEventMouseButton(), button_index=left, position=at, pressed=pressed)
            await frames(4)

    level.press = press
    node.add_child(level)
    await frames(2)
    return level


def shown(game):
    controls = game.box.panel.find_children("*", "", True, False)
    return [c for c in controls if c.get_class() in ("Label", "Button") and c.is_visible_in_tree()]


def texts(game):
    return [control.text for control in shown(game)]


@pytest.mark.parametrize(
    ("accept", "down", "leave"),
    [
        (Key.KEY_ENTER, Key.KEY_DOWN, Key.KEY_ESCAPE),
        (Key.KEY_E, Key.KEY_S, Key.KEY_ESCAPE),
        (JoyButton.JOY_BUTTON_A, JoyButton.JOY_BUTTON_DPAD_DOWN, JoyButton.JOY_BUTTON_B),
    ],
)
async def test_the_player_talks_and_buys(game, accept, down, leave, frames):
    heard = []
    game.smith.interacted.connect(heard.append)
    game.box.closed.connect(heard.append)
    await game.press(accept)
    assert texts(game) == ["Smith", "[b]Hello[/b] {item} %s"]
    await game.press(accept, down, accept, accept, down, accept, accept)
    assert game.player.actor.inventory.snapshot() == {"coin": 2, "potion": 2}
    await game.press(leave)
    await frames(10)
    assert texts(game) == [] and heard == [game.player.actor, "smith"]
    assert game.player.actor.entity.cell == (2, 2)


async def test_the_last_press_does_not_open_it_again(game, frames):
    events = []
    game.box.event_reached.connect(events.append)
    await game.press(Key.KEY_SPACE, Key.KEY_SPACE, Key.KEY_SPACE)
    await frames(10)
    assert texts(game) == [] and events == ["waved"]


async def test_the_mouse_answers_and_does_not_walk(game, frames):
    await game.press(Key.KEY_E, Vector2(5, 5), Vector2(5, 5))
    assert texts(game) == ["Smith", "What now?", "Bye", "Trade"]
    for _ in range(2):
        await game.press(shown(game)[-1].get_global_rect().get_center())
    await frames(20)
    assert texts(game) == [] and game.player.actor.entity.cell == (2, 2)


async def test_a_trembling_stick_moves_one_choice(game, frames, tree):
    await game.press(Key.KEY_E, Key.KEY_E)
    for value in (0.8, 0.9, 1.0, 0.9, 0.0):
        send(InputEventJoypadMotion(), axis=JoyAxis.JOY_AXIS_LEFT_Y, axis_value=value)
        await frames(1)
    focused = tree.root.gui_get_focus_owner()
    assert isinstance(focused, Button) and focused.text == "Trade"


async def test_it_follows_the_locale(game, frames):
    table, before = Translation(), TranslationServer.get_locale()
    table.locale = "de"
    german = {"Smith": "Schmied", "Schmied": "twice", "potion": "Trank", "coin": "Taler"}
    german["Buy {item} for {price} {currency}"] = "{item}: {price} {currency}"
    for key, value in german.items():
        table.add_message(key, value)
    await game.press(Key.KEY_E, Key.KEY_E, Key.KEY_UP, Key.KEY_E)
    TranslationServer.add_translation(table)
    try:
        TranslationServer.set_locale("de")
        await frames(2)
        assert texts(game)[:4] == [
            "Schmied",
            "You have 12 Taler.",
            "gem: 50 Taler",
            "Trank: 5 Taler",
        ]
        assert shown(game)[0].atr("Schmied") == "Schmied"
    finally:
        TranslationServer.remove_translation(table)
        TranslationServer.set_locale(before)


async def test_a_theme_restyles_it(game):
    game.box.theme = Theme()
    game.box.theme.set_color("font_color", "DialogueSpeaker", Color.RED)
    game.box.theme.set_font_size("font_size", "DialogueText", 31)
    await game.press(Key.KEY_E)
    speaker, text = shown(game)
    assert speaker.get_theme_color("font_color") == Color.RED
    assert text.get_theme_font_size("font_size") == 31


async def test_a_level_can_be_freed_in_mid_talk(game, frames):
    await game.press(Key.KEY_E)
    talks = game.box.conversations
    assert talks.active
    game.free()
    await frames(2)
    assert not talks.active


async def test_a_monster_node_fights_and_takes_its_children_along(game, frames):
    numbers = {"max_hp": 7, "damage": 100, "speed": 20.0, "drops": {"gel": 1.0}}
    slime, heard = place(game.things, "monster_node", (6, 2), **numbers), []
    slime.add_child(bar := Node2D())
    bar.position = Vector2(0, -9)
    slime.state_changed.connect(lambda old, new: heard.append(new))
    slime.damaged.connect(heard.append)
    slime.died.connect(lambda: heard.append("died"))
    game.player.died.connect(lambda: heard.append("fell"))
    await game.player.revived
    assert heard[:3] == ["chase", "attack", "fell"]
    cell = slime.actor.entity.cell
    assert cell != (6, 2) and TileView.above(slime).tile is slime.actor.entity.tile
    assert xy(bar.global_position - TileView.above(slime).global_position) == pytest.approx((0, -9))
    slime.actor.take_damage(7)
    assert heard[-3:] == [7, "dead", "died"]
    await frames(5)
    assert not slime


async def test_freeing_a_node_removes_its_actor(game, frames, tmp_path):
    (tmp_path / "actors.yaml").write_text("monsters:\n  ogre: {max_hp: 77}")
    source = {"actors_file": str(tmp_path / "actors.yaml"), "actor_name": "ogre"}
    ogre = place(game.things, "monster_node", (11, 11), patrol=Patrol.STAND, **source)
    actor = ogre.actor
    assert actor.max_hp == 77 and actor.entity.cell == (11, 11)
    await frames(2)
    ogre.free()
    assert actor not in ActorSystem.of(game.world).actors and actor.entity.tile.deleted


async def test_a_node_in_the_wrong_place_says_so(node, engine_log):
    engine_log.expect("Slime must lie below a GridLayer")
    place(node, "monster_node", name="Slime")


STORY = """
stories:
  smith:
    on: talk
    steps:
      - {camera: "{who}", sound: coin, say: "You have {bag.coin} coins.", portrait: icon}
      - {camera: [9, 7], say: Which?, choices: [{text: Dear, enabled: bag.coin > 99}, Cheap]}
"""


@pytest.mark.engine(assets=True)
async def test_a_story_reaches_the_box_the_speakers_and_the_camera(game, frames):
    Stories.of(game.world).add(load_stories("story.yaml", text=STORY))
    game.add_child(camera := Camera2D())
    game.box.portraits_folder, heard = "res://data/images", []
    game.box.sound_reached.connect(heard.append)
    portrait = game.box.panel.find_child("Portrait", True, False)
    await game.press(Key.KEY_E)
    assert texts(game) == ["Smith", "You have 12 coins."] and heard == ["coin"]
    assert portrait.is_visible_in_tree() and portrait.texture.resource_path.endswith("icon.png")
    (player,) = game.box.find_children("*", "AudioStreamPlayer", False, False)
    assert player.stream.resource_path.startswith("res://data/sounds/coin.")
    player.stop()
    for cell in ((2, 3), (9, 7)):
        await frames(80)
        there = game.things.map_to_local(Vector2i(*cell))
        assert camera.get_screen_center_position().distance_to(there) < 1
        await game.press(Key.KEY_E)
    game.world.restore(game.world.snapshot())
    assert [it.disabled for it in shown(game)[2:]] == [True, False] and not portrait.visible
    await game.press(Key.KEY_DOWN, Key.KEY_E)
    await frames(90)
    assert texts(game) == [] and camera.offset == Vector2()


async def test_a_portrait_that_is_not_there_is_reported(game, engine_log):
    engine_log.expect("there is no res://data/portraits/nobody")
    text = "stories: {talk: [{say: Hi, portrait: nobody}]}"
    Stories.of(game.world).add(load_stories("story.yaml", text=text))
    await game.press(Key.KEY_E)
    assert texts(game) == ["Smith", "Hi"]
