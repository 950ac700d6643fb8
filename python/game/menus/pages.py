"""A list of any length, a page at a time."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from godot import InputEvent, InputEventMouseButton, MouseButton, Node

from tilestep.nodes import MenuScreen

_ROWS = 8
_LONGEST = 36
_WHEEL = {MouseButton.MOUSE_BUTTON_WHEEL_UP: -1, MouseButton.MOUSE_BUTTON_WHEEL_DOWN: 1}


class Pages(MenuScreen):
    """Left, right and the wheel turn the page. Only one page has controls, however long it is."""

    _rows: Sequence[tuple[str, str]] = ()
    _index = 0

    def show_rows(
        self,
        heading: str,
        rows: Sequence[tuple[str, str]],
        choose: Callable[[int], object],
        index: int = 0,
    ) -> None:
        """Open with a text and a note in each row, and one of them marked."""
        self.heading, self._rows, self._choose, self._index = heading, rows, choose, index
        self.open()

    def fill(self) -> None:
        page = self._index // _ROWS
        for index in range(page * _ROWS, min(len(self._rows), (page + 1) * _ROWS)):
            text, note = self._rows[index]
            row = self.add_row(text[:_LONGEST], partial(self._press, index), note=note)
            row.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
            if index == self._index:
                row.grab_focus()
        if self._pages > 1:
            self.add_button("◀", partial(self._turn, -1))
            self.add_button(f"{page + 1}/{self._pages} ▶", partial(self._turn, 1))

    def _input(self, event: InputEvent) -> None:
        if not self.is_open or not self.panel.is_visible_in_tree():
            return
        way = event.is_action_pressed("ui_right") - event.is_action_pressed("ui_left")
        if isinstance(event, InputEventMouseButton) and event.pressed:
            way = _WHEEL.get(event.button_index, 0)
        if way:
            self.get_viewport().set_input_as_handled()
            self._turn(way)

    @property
    def _pages(self) -> int:
        return max(1, math.ceil(len(self._rows) / _ROWS))

    def _press(self, index: int) -> None:
        self._index = index
        self._choose(index)

    def _turn(self, way: int) -> None:
        self._index = (self._index // _ROWS + way) % self._pages * _ROWS
        self.refresh()
