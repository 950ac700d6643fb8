"""The whole game in the engine, with its view: a won game, a mashed one, and a long one."""

import asyncio
import gc
import random
import sys
import time

import pytest
from godot import (
    Input,
    InputEventJoypadButton,
    InputEventKey,
    InputEventMouseButton,
    JoyButton,
    Key,
    MouseButton,
    Performance,
    Vector2,
    load,
)

from harness.layout import layout_faults

pytestmark = pytest.mark.engine(assets=True, fps=20, timeout=120)

PLAYTHROUGH = "res://data/playthrough.replay"
KEYS = "LEFT RIGHT UP DOWN W A S D LEFT RIGHT UP DOWN E SPACE X X Q Z Y R F5 F9"
BUTTONS = "DPAD_LEFT DPAD_RIGHT DPAD_UP DPAD_DOWN A B X BACK LEFT_SHOULDER"


@pytest.fixture
def game(tmp_path):
    root = load("res://scenes/dungeon.tscn").instantiate()
    root.get_node("History").saves_folder = str(tmp_path)
    return root


@pytest.fixture
async def dungeon(game, node, frames):
    """The rules, after the opening."""
    node.add_child(game)
    await frames(3)
    while game.rules.in_cutscene:
        if game.rules.talks.prompt is not None:
            game.rules.talks.leave()
        game.world.advance(0.5)
    return game.rules


def floors_of(dungeon):
    return [it.name for it in dungeon.settings.floors]


def go_to(dungeon, floor):
    [start] = (it for it in dungeon.scene.markers(floor) if it.name == "Start")
    dungeon.hero.change_floor(floor, *start.cell)


def any_control(chance):
    kind = chance.choice([InputEventKey] * 4 + [InputEventJoypadButton, InputEventMouseButton])
    event = kind()
    if kind is InputEventKey:
        event.keycode = event.physical_keycode = getattr(Key, f"KEY_{chance.choice(KEYS.split())}")
    elif kind is InputEventJoypadButton:
        event.button_index = getattr(JoyButton, f"JOY_BUTTON_{chance.choice(BUTTONS.split())}")
    else:
        event.button_index = MouseButton(chance.randint(1, 3))
        event.position = Vector2(chance.uniform(0, 320), chance.uniform(0, 180))
    return event


def send(event, pressed):
    event = event.duplicate()
    event.pressed = pressed
    Input.parse_input_event(event)


async def test_the_playthrough_wins_with_every_panel_and_label_in_place(game, node):
    history, endings, faults = game.get_node("History"), [], {}
    history.watch(PLAYTHROUGH)
    history.speed = 8
    history.watch_ended.connect(endings.append)
    node.add_child(game)
    while not endings:
        await asyncio.sleep(0)  # as the frame is drawn, when its containers have been laid out
        for fault in layout_faults(game):
            faults.setdefault(fault, game.world.tick_count)
    assert endings == [""] and game.rules.won
    assert not faults, "\n".join(f"tick {tick}: {fault}" for fault, tick in faults.items())


async def test_a_hint_looks_the_same_each_time_that_it_shows(game, dungeon, frames):
    hint, seen = game.find_child("Hint"), []
    for action in ["left", "right", "left", "right", "left"]:
        key = InputEventKey()
        key.keycode = key.physical_keycode = getattr(Key, f"KEY_{action.upper()}")
        send(key, True)
        await frames(1)
        send(key, False)
        await frames(10)
        assert list(layout_faults(game)) == []
        seen.append((hint.label.get_parsed_text(), hint.get_rect()) if hint.visible else None)
    talk, walk = seen[:2]
    assert "talk" in talk[0] and "Arrow keys" in walk[0]
    # It comes back once after another hint, and once after none.
    assert seen == [talk, walk, talk, None, talk]


async def test_random_keys_buttons_and_clicks_log_no_error(dungeon, frames):
    chance, heard, held = random.Random(9), set(), []
    dungeon.add_hook(on_event=lambda name, _: heard.add((dungeon.floor, name)))
    dungeon.player.inventory.add("sword")
    for floor in floors_of(dungeon):
        go_to(dungeon, floor)
        dungeon.checkpoint()
        save = InputEventKey()
        save.physical_keycode = Key.KEY_F5
        for pressed in (True, False):
            send(save, pressed)
        for _ in range(60):
            held.append(any_control(chance))
            send(held[-1], True)
            await frames(chance.randint(1, 2))
            while len(held) > chance.randint(0, 2):
                send(held.pop(chance.randrange(len(held))), False)
    for event in held:
        send(event, False)
    assert {floor for floor, name in heard if name == "step"} == set(floors_of(dungeon))
    assert any(name == "throw" for _, name in heard)


async def test_changing_floors_200_times_leaves_memory_flat(game, dungeon, frames):
    async def measure_after(laps):
        for floor in floors_of(dungeon)[::-1] * laps:
            go_to(dungeon, floor)
            await frames(2)
        await frames(120)
        # The mixer lets go of a sound in real time, however fast the frames run.
        for player in game.find_children("*", "AudioStreamPlayer", True, False):
            player.stop()
        for _ in range(3):
            time.sleep(0.15)
            await frames(1)
        gc.unfreeze()
        gc.collect()
        return {
            "nodes": Performance.get_monitor(Performance.OBJECT_NODE_COUNT),
            "orphans": Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT),
            "objects": Performance.get_monitor(Performance.OBJECT_COUNT),
            "engine bytes": Performance.get_monitor(Performance.MEMORY_STATIC),
            "Python blocks": sys.getallocatedblocks(),
        }

    before, after = await measure_after(5), await measure_after(29)
    growth = {name: after[name] - before[name] for name in before}
    print(before, growth)
    # Caches move by about 100 blocks. Two kept at each of the 203 changes are too many.
    allowed = {"objects": 5, "engine bytes": 10_000, "Python blocks": 400}
    assert {name: more for name, more in growth.items() if more > allowed.get(name, 0)} == {}
