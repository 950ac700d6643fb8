"""The kit's screens in a scene that has no code for them, used through real input events."""

import shutil
from pathlib import Path

import pytest
from godot import (
    OS,
    AudioServer,
    Color,
    Engine,
    Input,
    InputEventJoypadMotion,
    InputEventKey,
    InputMap,
    Theme,
    Translation,
    TranslationServer,
    Vector2i,
    load,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.menu_player import DOWN, PICTURES, START, A, B, MenuPlayer
from tilestep.nodes import PauseScreen, StatsBar
from tilestep.nodes._screens.preferences import rebound, without_clashes

pytestmark = pytest.mark.engine(assets=True, fps=20, display=bool(PICTURES), timeout=90)
USER = Path(OS.get_user_data_dir())
SETTINGS = USER / "settings.yaml"


class Guest(MenuPlayer):
    @property
    def inn(self):
        return self.node.get_child(0)

    def leave(self):
        for child in self.node.get_children():
            child.free()
        InputMap.load_from_project_settings()

    async def launch(self, change=lambda inn: None):
        self.leave()
        change(inn := load("res://tests/engine/screens/inn.tscn").instantiate())
        self.node.add_child(inn)
        await self.frames(3)

    async def begin(self, change=lambda inn: None):
        await self.launch(change)
        await self.click("New game")
        await self.plays()

    def value(self, name):
        return (
            self.inn.get_node("Screens/UsualStats")
            .panel.find_child(name, True, False)
            .get_node("Value")
            .text
        )


@pytest.fixture
async def guest(node, frames):
    guest, window = Guest(node, frames), node.get_window()
    size = window.content_scale_size
    yield guest
    guest.leave()
    window.content_scale_size = size
    shutil.rmtree(USER / "inn", ignore_errors=True)
    for file in USER.glob("settings.yaml*"):
        file.unlink()
    await frames(2)


def keys_of(action):
    keys = (it for it in InputMap.action_get_events(action) if isinstance(it, InputEventKey))
    return [OS.get_keycode_string(it.physical_keycode) for it in keys]


@pytest.mark.parametrize("height", [180, 720])
async def test_one_node_gives_a_game_from_its_title_to_its_end(guest, height):
    guest.node.get_window().content_scale_size = Vector2i(height * 16 // 9, height)
    await guest.launch()
    await guest.sees("Tilestep", f"{height}-title")
    assert guest.entries == ["New game", "Credits", "Settings", "Quit"]
    assert guest.inn.world.ticks_played == 0
    await guest.click("Settings")
    await guest.sees("Full screen", f"{height}-settings")
    await guest.click("Keys and buttons")
    await guest.sees("Move up", f"{height}-controls")
    await guest.keys("Escape Escape Escape")
    assert guest.marked == "Settings"
    await guest.keys("Down Down Enter")
    await guest.plays(f"{height}-game")
    await guest.keys("Escape")
    await guest.sees("Paused", f"{height}-pause")
    await guest.click("Save")
    await guest.keys("Enter")
    await guest.plays()
    await guest.pad(START)
    await guest.click("Save")
    await guest.sees("1:  Taproom", f"{height}-slots")
    await guest.pad(A)
    await guest.sees("Slot 1 holds a game.", f"{height}-question")
    assert guest.marked == "Cancel"
    await guest.pad(B, B, B)
    await guest.keys("I")
    await guest.sees("Makes you stronger.", f"{height}-items")
    await guest.click("Old map")
    await guest.sees("The ember is yours!", f"{height}-dialogue")
    await guest.frames(25)
    await guest.keys("Enter")
    await guest.sees("You have won", f"{height}-won")
    old = guest.inn
    await guest.click("Play again")
    await guest.plays()
    assert not old and guest.entries == [] and guest.inn.world.ticks_played


async def test_an_item_acts_while_paused_and_the_bar_follows_undo_and_load(guest):
    await guest.begin()
    await guest.keys("F5 I")
    world, before = guest.inn.world, guest.inn.world.now
    await guest.keys("Enter Enter")
    assert (guest.value("atk"), guest.value("potion"), world.now) == ("20", "1", before)
    await guest.keys("I Escape")
    await guest.click("Undo a move")
    assert (guest.value("atk"), guest.value("potion")) == ("15", "2")
    await guest.keys("F9")
    assert (guest.value("atk"), guest.value("potion")) == ("10", "3")


async def test_a_finger_reads_an_item_before_it_uses_it(guest):
    await guest.begin()
    touch = guest.tap
    await guest.keys("I Down")
    await touch("Tonic")
    assert "Makes you stronger." in guest.texts and guest.value("atk") == "10"
    await touch("Tonic")
    assert guest.value("atk") == "15"
    await touch("Back")
    await touch("II")
    await guest.sees("Paused")


async def test_leaving_saves_and_the_title_continues_or_explains_a_damaged_slot(guest):
    await guest.begin()
    await guest.keys("I Enter Escape Escape Up Enter")
    await guest.sees("Continue")
    assert guest.value("atk") == "10" and guest.inn.world.ticks_played == 0
    (USER / "inn/2.save").write_text("tilestep save 1 99")
    await guest.click("New game")
    await guest.sees("takes the place of the autosave")
    await guest.pad(A, DOWN, A)
    assert guest.entries == ["2:  Damaged", "Auto:  Taproom", "Back"]
    await guest.pad(A)
    await guest.sees("cut short", "damaged")
    await guest.pad(B, B)
    await guest.click("Continue")
    await guest.plays()
    assert guest.value("atk") == "15"


async def test_death_ends_the_game_until_it_is_tried_again(guest):
    await guest.begin()
    hero = guest.inn.find_child("Hero", True, False).actor
    hero.take_damage(hero.hp)
    await guest.sees("Game over", "lost")
    await guest.pad(B, START)
    assert guest.marked == "Play again"
    await guest.pad(A)
    await guest.frames(25)
    assert hero.hp == hero.max_hp and guest.entries == []


async def test_settings_hold_after_a_new_start_and_can_be_reset(guest):
    await guest.launch()
    await guest.click("Settings")
    await guest.keys("Down Left Left")
    await guest.click("Keys and buttons")
    await guest.keys("Enter Z")
    assert "Undo had Z, and now has Up." in guest.texts
    await guest.keys("Right Right Enter")
    await guest.pad(B)
    await guest.keys("Right Enter Escape")
    await guest.launch()
    assert (keys_of("move_up"), keys_of("undo")[0]) == (["Z", "W"], "Up")
    assert AudioServer.get_bus_volume_linear(1) == pytest.approx(0.64)
    await guest.click("Settings")
    await guest.click("Keys and buttons")
    assert guest.entries[:3] == ["Z", "W", "B"]
    await guest.click("Reset")
    assert keys_of("move_up") == ["Up", "W"] and "controls: {}" in SETTINGS.read_text()


async def test_the_first_releases_settings_open_whole(guest):
    SETTINGS.write_text("music: 5\neffects: 0\nfull_screen: false\ncontrols:\n  undo: [key K]\n")
    await guest.launch()
    assert [AudioServer.get_bus_volume_linear(bus) for bus in (1, 2)] == pytest.approx([0.25, 0])
    assert keys_of("undo") == ["K"]


@pytest.mark.parametrize(
    ("text", "told"),
    [("controls: {undo: [key Nope]}", '"key Nope"'), ("music: 3\neffects: 99", "line 2")],
)
async def test_a_wrong_settings_file_is_told_and_kept(guest, text, told):
    SETTINGS.write_text(text)
    await guest.launch()
    await guest.click("Settings")
    await guest.sees(told, "wrong")
    assert SETTINGS.read_text() == text
    await guest.keys("Left")
    assert (USER / "settings.yaml.old").read_text() == text


async def test_a_games_own_screen_is_listed_themed_and_translated(guest):
    theme, german, thanks = Theme(), Translation(), []
    theme.set_color("font_color", "ScreenRow", Color.RED)
    german.locale = TranslationServer.get_locale()
    german.add_message("Back", "Zurück")
    await guest.launch(lambda inn: inn.get_node("Screens").set("theme", theme))
    button = guest.inn.get_node("%Thanks")
    button.pressed.connect(lambda: thanks.append(True))
    TranslationServer.add_translation(german)
    await guest.click("Credits")
    await guest.sees("[b]rainy[/b]", "credits")
    await guest.pad(A)
    back = guest.shown("Button")[-1]
    said = back.atr(back.text)
    TranslationServer.remove_translation(german)
    assert thanks and said == "Zurück" and button.get_theme_color("font_color") == Color.RED


async def test_a_stick_moves_one_entry_for_each_tilt_and_repeats_when_held(guest):
    async def tilt(*values):
        for value in values:
            event = InputEventJoypadMotion()
            event.axis, event.axis_value = 1, value
            Input.parse_input_event(event)
            await guest.frames(1)

    await guest.launch()
    await tilt(0.8, 0.9, 1, 0)
    assert guest.marked == "Credits"
    await tilt(*[1] * 8, 0)
    assert guest.marked == "Quit"


async def test_playing_from_a_floor_skips_the_title_only_once(guest):
    Engine.set_meta("tilestep_play_from", True)
    try:
        await guest.launch()
        await guest.plays()
        assert guest.entries == []
        await guest.keys("Escape Up Enter")
        await guest.sees("Continue")
    finally:
        Engine.remove_meta("tilestep_play_from")


async def test_a_pause_screen_and_a_bar_work_alone(guest):
    def strip(inn):
        for name in ("Screens", "History"):
            inn.get_node(name).free()
        inn.add_child(PauseScreen())
        inn.add_child(StatsBar())

    await guest.launch(strip)
    await guest.keys("Escape")
    assert guest.entries == ["Resume", "Leave the game"] and "250" in guest.texts
    guest.leave()
    assert not guest.node.get_tree().paused


BINDINGS = {"up": ("key W", "key Up", "button 1"), "undo": ("key Z",), "use": ("key E", "button 0")}


def test_an_action_keeps_its_only_key():
    with pytest.raises(LookupError, match="undo"):
        rebound(BINDINGS, "use", None, "key Z")


@pytest.mark.parametrize(
    ("chosen", "undo"),
    [
        ({"use": ("key Z", "button 0")}, ("key E",)),
        ({"use": ("key E", "key Z", "button 0")}, ()),
        ({"use": ("key Z", "button 0"), "up": ("key E",), "gone": ("key Q",)}, ()),
    ],
)
def test_a_chosen_key_is_taken_from_an_action_that_came_later(chosen, undo):
    assert without_clashes(chosen, BINDINGS) == chosen | {"undo": undo}


def test_a_key_that_the_project_shares_stays_shared():
    chosen = {"use": ("key E", "key F")}
    assert without_clashes(chosen, BINDINGS | {"open": ("key E",)}) == chosen


@settings(max_examples=40, derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([*BINDINGS]), st.booleans(), st.sampled_from("WZEQ"))))
def test_no_key_ever_has_two_actions_and_no_action_none(changes):
    bindings = BINDINGS
    for action, replaces, key in changes:
        old = next(it for it in bindings[action] if "key" in it) if replaces else None
        try:
            bindings = rebound(bindings, action, old, f"key {key}")
        except LookupError:
            continue
        everything = [it for controls in bindings.values() for it in controls]
        assert f"key {key}" in bindings[action]
        assert len(everything) == len(set(everything))
        assert all(any("key" in it for it in controls) for controls in bindings.values())
