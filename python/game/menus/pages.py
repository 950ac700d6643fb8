"""A list of any length, a page at a time."""

import math
from collections.abc import Sequence

from godot import Input, InputEvent, InputEventMouseButton, Label, MouseButton, exposed

from .screen import Screen

_ROWS = 8
_WHEEL = {MouseButton.MOUSE_BUTTON_WHEEL_UP: -1, MouseButton.MOUSE_BUTTON_WHEEL_DOWN: 1}


@exposed
class Pages(Screen):
    """Its choice is "Row", and `index` says which. Left, right and the wheel turn the page."""

    index = 0
    _pages = 1
    _rows: Sequence[tuple[str, str]] = ()

    def fill(self, heading: str, rows: Sequence[tuple[str, str]], index: int = 0) -> None:
        """Show a text and a note in each row, with one of them marked."""
        self.write(Heading=heading)
        self._rows, self._pages = rows, max(1, math.ceil(len(rows) / _ROWS))
        self._show(index)

    def press(self, name: str) -> None:
        first = self.index - self.index % _ROWS
        if name in ("Previous", "Next"):
            self._turn(1 if name == "Next" else -1)
        elif name.startswith("Row"):
            self.index = first + int(name.removeprefix("Row"))
            super().press("Row")
        else:
            super().press(name)

    def _input(self, event: InputEvent) -> None:
        super()._input(event)
        if not self.visible:
            return
        if isinstance(event, InputEventMouseButton):
            if event.pressed and event.button_index in _WHEEL:
                self._turn(_WHEEL[event.button_index])
        elif any(self.button(f"Row{row}").has_focus() for row in range(_ROWS)):
            for action, way in (("ui_left", -1), ("ui_right", 1)):
                if event.is_action_pressed(action, True):
                    self.get_viewport().set_input_as_handled()
                    if event.is_echo() or Input.is_action_just_pressed(action):
                        self._turn(way)

    def _turn(self, way: int) -> None:
        self._show((self.index // _ROWS + way) % self._pages * _ROWS)
        self.take_focus()

    def _show(self, index: int) -> None:
        self.index, (page, marked) = index, divmod(index, _ROWS)
        rows = self._rows[page * _ROWS : (page + 1) * _ROWS]
        self.write(Page=f"{page + 1}/{self._pages}")
        for row in range(_ROWS):
            button = self.button(f"Row{row}")
            note: Label = button.get_node("Note")
            button.text, note.text = rows[row] if row < len(rows) else ("", "")
            self.offer(**{f"Row{row}": row < len(rows)})
        self._focused = self.button(f"Row{marked}")
