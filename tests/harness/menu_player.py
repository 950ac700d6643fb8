"""Uses the kit's screens through real input events, and reads what they show."""

import os

import pytest
from godot import (
    OS,
    Input,
    InputEventJoypadButton,
    InputEventKey,
    InputEventMouseButton,
    InputEventMouseMotion,
    InputEventScreenTouch,
    RenderingServer,
)

from harness.layout import layout_faults

PICTURES = os.environ.get("MENU_PICTURES")
"""A folder, to look at each screen that the tests reach."""
A, B, START, UP, DOWN = 0, 1, 6, 11, 12


class MenuPlayer:
    def __init__(self, node, frames):
        self.node, self.frames = node, frames

    def shown(self, kind):
        return [
            it for it in self.node.find_children("*", kind, True, False) if it.is_visible_in_tree()
        ]

    @property
    def texts(self):
        return [it.text for kind in ("Label", "Button") for it in self.shown(kind)]

    @property
    def entries(self):
        return [it.text for it in self.shown("Button") if not it.disabled and it.text != "II"]

    @property
    def marked(self):
        return self.node.get_viewport().gui_get_focus_owner().text

    async def send(self, event):
        for pressed in (True, False):
            event = event.duplicate()
            event.pressed = pressed
            Input.parse_input_event(event)
        await self.frames(3)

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

    def point_of(self, text):
        button = next((it for it in self.shown("Button") if it.text.startswith(text)), None)
        assert button, f"{text} is not among {self.entries}"
        return button.get_viewport().get_final_transform() * button.get_global_rect().get_center()

    async def click(self, text):
        motion, event = InputEventMouseMotion(), InputEventMouseButton()
        motion.position = event.position = self.point_of(text)
        event.button_index = 1
        Input.parse_input_event(motion)
        await self.send(event)

    async def tap(self, text):
        event = InputEventScreenTouch()
        event.position = self.point_of(text)
        await self.send(event)

    async def until(self, holds, what):
        for _ in range(200):
            await self.frames(1)
            if holds():
                return await self.frames(2)
        pytest.fail(f"{what} does not come; the screen has {self.texts}")

    async def sees(self, text, picture=None):
        """Wait for a text, and check that all that is outside a scrolling list fits."""
        await self.until(lambda: any(text in it for it in self.texts), text)
        faults = layout_faults(self.node, largest=1)
        assert [it for it in faults if "/Rows/" not in it or " leaves " not in it] == []
        await self.photograph(picture)

    async def plays(self, picture=None):
        await self.until(lambda: not self.node.get_tree().paused, "the game")
        await self.photograph(picture)

    async def photograph(self, name):
        if PICTURES and name:
            await self.frames(8)
            await RenderingServer.frame_post_draw
            self.node.get_viewport().get_texture().get_image().save_png(f"{PICTURES}/{name}.png")
