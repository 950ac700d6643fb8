"""The main scene, used through real input events."""

import os

import pytest
from godot import (
    OS,
    AudioServer,
    Input,
    InputEventJoypadButton,
    InputEventKey,
    InputEventMouseButton,
    InputEventMouseMotion,
    InputMap,
    RenderingServer,
    load,
)

PICTURES = os.environ.get("MENU_PICTURES")
"""A folder, to look at each screen that the tests reach."""
pytestmark = pytest.mark.engine(assets=True, fps=20, display=bool(PICTURES), timeout=90)
A, B, START, DOWN = 0, 1, 6, 12


class Player:
    def __init__(self, node, frames, folder):
        self.node, self.frames, self.folder, self.main = node, frames, folder, None

    async def launch(self):
        if self.main:
            self.main.free()
            InputMap.load_from_project_settings()
        main = self.main = load("res://scenes/main.tscn").instantiate()
        adventure = self.adventure = main.get_node("Adventure")
        adventure.saves_folder, adventure.recording_file = str(self.folder / "saves"), ""
        adventure.last_moment, main.get_node("Above/Fade").seconds = 0.05, 0.05
        main.get_node("Screens/Settings").file = str(self.folder / "settings.yaml")
        self.node.add_child(main)
        await self.sees("Title")

    async def send(self, event):
        for pressed in (True, False):
            event = event.duplicate()
            event.pressed = pressed
            Input.parse_input_event(event)
        await self.frames(4)

    async def keys(self, names):
        for name in names.split():
            event = InputEventKey()
            event.keycode = event.physical_keycode = OS.find_keycode_from_string(name)
            await self.send(event)

    async def pad(self, *buttons):
        for button in buttons:
            event = InputEventJoypadButton()
            event.button_index = button
            await self.send(event)

    async def click(self, name):
        button = self.main.screens.current.button(name)
        point = button.get_viewport().get_final_transform() * button.get_global_rect().get_center()
        motion, event = InputEventMouseMotion(), InputEventMouseButton()
        motion.position, event.position, event.button_index = point, point, 1
        Input.parse_input_event(motion)
        await self.send(event)

    async def sees(self, name, picture=None):
        for _ in range(200):
            await self.frames(1)
            screen = self.main.screens.current
            if (screen and screen.name) == name and not self.main.fade.covering:
                break
        else:
            pytest.fail(f"{screen and screen.name} is shown, not {name}")
        if PICTURES:
            await self.frames(4)
            await RenderingServer.frame_post_draw
            image = self.main.get_viewport().get_texture().get_image()
            image.save_png(f"{PICTURES}/{picture or name}.png")

    def text(self, path):
        return self.main.screens.current.get_node(f"%{path}").text

    async def skip_talk(self):
        dungeon = self.adventure.dungeon
        for _ in range(100):
            for _ in range(30):
                dungeon.world.tick()
            if dungeon.may_act:
                return
            await self.keys("E")


@pytest.fixture
async def player(node, frames, tmp_path):
    player = Player(node, frames, tmp_path)
    await player.launch()
    yield player
    player.main.free()
    InputMap.load_from_project_settings()
    await frames(2)


async def test_a_saved_run_is_continued_and_watched_from_its_start(player):
    await player.keys("Enter")
    await player.sees(None)
    await player.skip_talk()
    await player.keys("Left Right Right Escape")
    await player.sees("Pause")
    cell, ticks = player.adventure.dungeon.cell, player.adventure.dungeon.world.ticks_played
    await player.click("Inventory")
    await player.sees("Inventory")
    await player.keys("Escape")
    assert player.adventure.dungeon.world.ticks_played == ticks
    await player.click("Save")
    await player.keys("Enter")
    await player.sees(None)
    cell = player.adventure.dungeon.cell
    await player.pad(START)
    await player.click("Save")
    assert player.text("One/Floor") == player.adventure.dungeon.title
    await player.pad(A)
    await player.sees("Question")
    await player.click("Yes")

    await player.launch()
    await player.pad(A)
    await player.sees(None)
    assert player.adventure.dungeon.cell == cell
    await player.keys("Left")
    player.adventure.dungeon.progress.win()
    await player.sees("Ending")
    await player.keys("Enter")
    await player.sees(None, "Replay")
    history = player.adventure.history
    assert history.playback.tick < ticks
    await player.keys("Right Right Space")
    assert (history.speed, history.paused) == (4, True)
    await player.keys("Space")
    playback = history.playback
    await player.sees("Ending")
    # The test's own `win` is no command, so the replay parts from the run there and no sooner.
    assert playback.tick > ticks + 20


async def test_death_offers_a_retry(player):
    await player.click("New")
    await player.sees(None)
    await player.skip_talk()
    await player.keys("Left")
    hero = player.adventure.dungeon.player
    hero.take_damage(hero.hp)
    await player.sees("Death")
    await player.pad(B)
    await player.sees("Death")
    await player.pad(A)
    await player.sees(None)
    assert hero.hp == hero.max_hp


async def test_a_damaged_slot_says_so(player):
    (player.folder / "saves").mkdir()
    (player.folder / "saves/2.save").write_text("tilestep save 1 99")
    await player.launch()
    assert player.main.screens.current.button("Continue").disabled
    await player.pad(DOWN, A)
    await player.sees("Slots")
    assert player.text("Two/Floor") == "Damaged"
    await player.pad(A)
    await player.sees("Message")


async def test_settings_hold_after_a_new_start(player):
    await player.click("Settings")
    await player.keys("Left Left")
    await player.sees("Settings")
    await player.click("Controls")
    await player.keys("Enter Z")
    await player.sees("Controls")
    assert player.text("Help") == "Undo had Z, and now has Up."
    await player.keys("Right Right Enter")
    await player.pad(B)
    await player.launch()
    controls = player.main.screen("Controls")
    assert controls.bindings["move_up"] == ("key Z", "key W", "button 1")
    keys = [it for it in InputMap.action_get_events("undo") if isinstance(it, InputEventKey)]
    assert OS.get_keycode_string(keys[0].physical_keycode) == "Up"
    assert AudioServer.get_bus_volume_linear(1) == pytest.approx(0.25)


async def test_a_wrong_settings_file_is_told_and_left_alone(player):
    (file := player.folder / "settings.yaml").write_text(text := "controls: {undo: [key Nope]}")
    await player.launch()
    await player.click("Settings")
    assert 'unknown control "key Nope"' in player.text("Problem")
    assert file.read_text() == text


async def test_a_puzzle_is_played_with_undo_and_leads_to_the_next(player):
    await player.click("Puzzles")
    await player.sees("Levels")
    await player.pad(A)
    await player.sees(None)
    game = player.main.puzzles.get_child(0).level.game
    await player.keys("Right Right")
    await player.frames(4)
    await player.keys("Z")
    assert (game.moves, game.pushes) == (1, 0)
    await player.frames(8)
    await player.keys("Right Right Left Left Down Right Right")
    await player.sees(None, "Solved")
    await player.frames(4)
    assert game.solved
    await player.keys("Enter")
    await player.sees(None, "Board")
    assert player.main.puzzles.get_child(0).level.game.puzzle.number == 2
    await player.keys("Escape")
    await player.sees("Levels")
    assert player.text("Row0/Note") == "✓ 8"


async def test_a_collection_is_chosen_or_dropped_and_a_wrong_one_explained(player):
    level = "#####\n#@$.#\n#####\nTitle: [b]Mine[/b]\n\n"
    (player.folder / "many.sok").write_text(level * 20)
    (wrong := player.folder / "wrong.xsb").write_text("#####\n#@$$.#\n######\n")
    player.main.puzzles.folder = player.folder
    player.main.get_window().files_dropped.emit([str(wrong)])
    await player.sees("Message", "Faults")
    assert "2 boxes but 1 goal" in player.text("Text")
    await player.keys("Enter")
    await player.click("Open")
    await player.sees("Files")
    await player.pad(DOWN, A)
    await player.keys("Left")
    assert (player.text("Page"), player.text("Row0")) == ("3/3", "17. [b]Mine[/b]")


async def test_the_window_names_the_game_and_the_saves_stay_where_they_were(player):
    assert player.main.get_window().title == "Emberdeep"
    assert OS.get_user_data_dir().endswith("Tilestep")
