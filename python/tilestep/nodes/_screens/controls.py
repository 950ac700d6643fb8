"""The screen on which keys and buttons are changed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from godot import InputEvent, InputEventMouseButton, Node

from ...actors._internal import fill
from .bindings import control_of, event_name, event_of
from .preferences import Bindings, is_key, of_kind, rebound
from .screen import MenuScreen

_COLUMNS = ((True, 0), (True, 1), (False, 0))
"""Whether each column shows a key, and which of the action's."""
_CELL_WIDTH = 7
_PATIENCE = 5.0
"""The seconds for which a control is awaited. Then a player with no such device gets out."""


class ControlsScreen(MenuScreen):
    """A row for each action, with two keys and a button of the gamepad."""

    titles: dict[str, str]
    bindings: Bindings
    usual: Bindings
    on_change: Callable[[Bindings], str]
    """Puts controls in force, and tells what went wrong in keeping them."""

    _asked: tuple[str, int] | None = None
    _left = 0.0
    _note = ""

    def fill(self) -> None:
        self.width = 35
        panel = self._grid_panel
        for action, title in self.titles.items():
            cells = [
                (self._cell_text(action, column), partial(self._await, action, column))
                for column in range(len(_COLUMNS))
            ]
            panel.add_cells(title, list(cells), _CELL_WIDTH)
        panel.help.text = self._note or "Choose a control to change it."
        self.add_button("Reset", partial(self._use, self.usual, "All controls are as at first."))

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_INTERNAL_PROCESS and self._asked:
            self._left -= self.get_process_delta_time()
            if self._left <= 0:
                self._say("")

    def _cell_text(self, action: str, column: int) -> str:
        if self._asked == (action, column):
            return "…"
        control = self._control_at(action, column)
        return _name_of(control) if control else "-"

    def _control_at(self, action: str, column: int) -> str | None:
        keys, index = _COLUMNS[column]
        controls = of_kind(self.bindings[action], keys)
        return controls[index] if index < len(controls) else None

    def _await(self, action: str, column: int) -> None:
        self._asked, self._left = (action, column), _PATIENCE
        self.set_process_internal(True)
        key, button = "Press a key for {action}, or wait.", "Press a button for {action}, or wait."
        self._note = self._worded(key if _COLUMNS[column][0] else button, action)

    def _grid_intercept(self, event: InputEvent) -> bool:
        if self._asked is None:
            return super()._grid_intercept(event)
        if event.is_pressed() and not event.is_echo():
            (action, column), control = self._asked, control_of(event)
            # Esc calls the change off, except for the action that usually has it.
            is_off = control == "key Escape" and control not in self.usual[action]
            if control and not is_off and is_key(control) == _COLUMNS[column][0]:
                self._rebind(action, self._control_at(action, column), control)
            elif control or isinstance(event, InputEventMouseButton):
                self._say("")
        return True

    def _rebind(self, action: str, old: str | None, new: str) -> None:
        others = [it for it, has in self.bindings.items() if new in has and it != action]
        try:
            bindings = rebound(self.bindings, action, old, new)
        except LookupError as error:
            self._say(
                self._worded("{action} needs {control}. Change that first.", *error.args, new)
            )
            return
        note = ""
        if others and old:
            note = self._worded("{action} had {control}, and now has {old}.", others[0], new, old)
        elif others:
            note = self._worded("{action} had {control}, and has lost it.", others[0], new)
        self._use(bindings, note)

    def _use(self, bindings: Bindings, note: str) -> None:
        self.bindings = bindings
        self._say(self.on_change(bindings) or note)

    def _say(self, note: str) -> None:
        self._asked, self._note = None, note
        self.refresh()

    def _worded(self, text: str, action: str, *controls: str) -> str:
        names = dict(
            zip(("control", "old"), (self.tr(_name_of(it)) for it in controls), strict=False)
        )
        return str(fill(self.tr(text), action=self.tr(self.titles[action]), **names))


def _name_of(control: str) -> str:
    return event_name(event_of(control))
