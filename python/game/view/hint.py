"""A line of help at the bottom of the screen, which names the player's own keys or buttons."""

import re

from godot import (
    Color,
    Control,
    HorizontalAlignment,
    InputEvent,
    InputEventJoypadMotion,
    InputEventKey,
    InputEventMouseButton,
    InputEventScreenTouch,
    InputMap,
    Node,
    PanelContainer,
    RichTextLabel,
    Vector2,
    export,
    exposed,
    onready,
)

from .control_names import GAMEPAD, Device, control_name

_ACTION = re.compile(r"\{(\w+)\}")
_WAYS = "move_up", "move_left", "move_down", "move_right"
_ARROWS = {"Up": "↑", "Left": "←", "Down": "↓", "Right": "→"}
_TOUCHES = {"interact": "Tap", "throw": "Two-finger tap"}
_WIDEST = 288
_MARGIN = 3


@exposed
class Hint(PanelContainer):
    """`{undo}` in a text becomes the control of that action on the device that was used last.

    `{walk}` stands for the four actions of walking.
    """

    key_color = export(Color, default=Color(0.97, 0.83, 0.42))

    label = onready(RichTextLabel, "Text")

    _text = ""
    _device: Device = InputEventKey

    def say(self, text: str) -> None:
        """Show a text, or nothing if it is empty."""
        if text != self._text:
            self._text = text
            self._write()

    def _input(self, event: InputEvent) -> None:
        if isinstance(event, InputEventJoypadMotion) and abs(event.axis_value) <= 0.5:
            return
        if event.device == InputEvent.DEVICE_ID_EMULATION:  # The click that a touch is made into.
            return
        for device in InputEventKey, InputEventMouseButton, InputEventScreenTouch, GAMEPAD:
            if isinstance(event, device) and device != self._device:
                self._device = device
                self._write()

    def _notification(self, what: int) -> None:
        # The keys may have been changed in the pause menu.
        if what == Node.NOTIFICATION_UNPAUSED and self._text:
            self._write()

    def _name(self, action: str) -> str:
        device, walks = self._device, action == "walk" or action in _WAYS
        if device is InputEventScreenTouch:
            return "Swipe" if walks else _TOUCHES.get(action, "Pause menu")
        if device is InputEventMouseButton and walks:
            return control_name("walk_to", device)
        if action == "walk":
            names = " ".join(map(self._name, _WAYS))
            return names.replace("↑ ← ↓ →", "D-pad or stick" if device is GAMEPAD else "Arrow keys")
        name = control_name(action, device)
        return _ARROWS.get(name, name)

    def _write(self) -> None:
        label, self.visible = self.label, bool(self._text)
        label.clear()
        # Splitting leaves the actions at the odd places.
        for index, piece in enumerate(_ACTION.split(self.tr(self._text))):
            if index % 2 and (piece == "walk" or InputMap.has_action(piece)):
                label.push_color(self.key_color)
                label.add_text(self.tr(self._name(piece)))
                label.pop()
            else:
                label.add_text(f"{{{piece}}}" if index % 2 else piece)
        font, size = (
            label.get_theme_font("normal_font"),
            label.get_theme_font_size("normal_font_size"),
        )
        left = HorizontalAlignment.HORIZONTAL_ALIGNMENT_LEFT
        text = font.get_multiline_string_size(label.get_parsed_text(), left, _WIDEST, size)
        # The size is set here, since a label that fits itself to its text measures it at its last
        # width. An even width keeps the centred panel on whole pixels.
        label.custom_minimum_size = Vector2(text.x // 2 * 2 + 4, text.y)
        self.set_offsets_preset(Control.PRESET_CENTER_BOTTOM, Control.PRESET_MODE_MINSIZE, _MARGIN)
