"""Works a screen by keys, gamepad, mouse and touch, whatever the project's actions lack."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from typing import Any

from godot import (
    BaseButton,
    Control,
    GridContainer,
    HBoxContainer,
    InputEvent,
    InputEventJoypadButton,
    InputEventJoypadMotion,
    InputEventKey,
    InputEventMouseButton,
    InputEventMouseMotion,
    InputMap,
    JoyButton,
    LineEdit,
    MenuButton,
    Node,
    OptionButton,
    Range,
    TextEdit,
)

from .._ui.key_repeat import KeyRepeat
from .panel import ScreenPanel

_WAYS = ("up", "down", "left", "right")
_MENU_ACTIONS = {f"ui_{it}": it for it in ("accept", "cancel", *_WAYS)}
_GAME_ACTIONS = {"interact": "accept"} | {f"move_{it}": it for it in _WAYS}
_TYPED = LineEdit, TextEdit
_BUTTONS = {JoyButton.JOY_BUTTON_A: "accept", JoyButton.JOY_BUTTON_B: "cancel"}


class Navigator(Node):
    """Marks one control of the screen that is in view, and presses it."""

    def __init__(self) -> None:
        super().__init__()
        self.panel: ScreenPanel
        self.back: Callable[[], object]
        self.sound: Callable[[str], object]
        self.intercept: Callable[[InputEvent], bool]
        """Is given each event first, and tells whether it has taken it."""
        self.is_first_tap = False
        """Whether the latest press was a finger's, on another control than the marked one."""
        self._marked: Control | None = None
        self._index = 0
        self._repeat = KeyRepeat()
        self._tilted: set[str] = set()

    def listen(self, listens: bool) -> None:
        """Begin or stop."""
        self.set_process_input(listens)
        self.set_process(listens)
        self._repeat.release()
        self._tilted.clear()

    def forget(self) -> None:
        """Begin at the top next time."""
        self._index = 0

    def mark_again(self) -> None:
        """The rows are new: mark the one that has the focus, or else the same place as before."""
        if stops := self.panel.stops():
            focused = next((it for it in stops if it.has_focus()), None)
            self._mark(focused or stops[min(self._index, len(stops) - 1)], stops)
            # The list can scroll to it only when it has been laid out.
            self.get_tree().process_frame.connect(
                self._scroll, Node.CONNECT_ONE_SHOT | Node.CONNECT_REFERENCE_COUNTED
            )

    def _scroll(self) -> None:
        if self._marked and self.panel.scroll.is_ancestor_of(self._marked):
            self.panel.scroll.ensure_control_visible(self._marked)

    def _input(self, event: InputEvent) -> None:
        viewport = self.get_viewport()
        if self.intercept(event):
            viewport.set_input_as_handled()
        elif isinstance(event, InputEventMouseButton | InputEventMouseMotion):
            self._point(event)
        elif meanings := self._meanings(event):
            self.is_first_tap = False
            pressed = [it for it in meanings if self._is_pressed(event, it[0])]
            if self._take(*pressed[0]) if pressed else not isinstance(self._marked, _TYPED):
                viewport.set_input_as_handled()

    def _process(self, delta: float) -> None:
        if (action := self._repeat.action) and self._repeat.is_due(delta):
            self._act((_MENU_ACTIONS | _GAME_ACTIONS)[action])

    def _meanings(self, event: InputEvent) -> list[tuple[str, str]]:
        """The actions of an event, each with its purpose. A stick's axis has two."""
        if isinstance(event, InputEventJoypadButton) and event.button_index in _BUTTONS:
            return [("", _BUTTONS[event.button_index])]
        is_typing = isinstance(self._marked, _TYPED)
        if is_typing and isinstance(event, InputEventKey) and event.unicode:
            return []
        for actions in (_MENU_ACTIONS, _GAME_ACTIONS):
            known = (it for it in actions.items() if InputMap.has_action(it[0]))
            if found := [it for it in known if event.is_action(it[0])]:
                return found if isinstance(event, InputEventJoypadMotion) else found[:1]
        return []

    def _is_pressed(self, event: InputEvent, action: str) -> bool:
        pressed = event.is_action_pressed(action) if action else event.is_pressed()
        if isinstance(event, InputEventJoypadMotion):  # It reports every tremor.
            was_tilted = action in self._tilted
            (self._tilted.add if pressed else self._tilted.discard)(action)
            pressed = pressed and not was_tilted
        return bool(pressed)

    def _take(self, action: str, purpose: str) -> bool:
        if purpose in _WAYS:
            self._repeat.hold(action)
        return self._act(purpose)

    def _act(self, purpose: str) -> bool:
        """False for what is left to the game's own script, such as left and right in a list."""
        if purpose == "cancel":
            self.back()
            return True
        if not (stops := self.panel.stops()):
            return True
        marked = next((it for it in stops if it.has_focus()), None)
        if marked is None:
            self._mark(stops[0], stops)
            return True
        if purpose == "accept":
            return _press(marked)
        step = 1 if purpose in ("down", "right") else -1
        rows = [list(row) for _, row in groupby(stops, _row_of)]
        y, x = next((y, row.index(marked)) for y, row in enumerate(rows) if marked in row)
        if purpose in ("up", "down"):
            row = rows[(y + step) % len(rows)]
            self._move(row[min(x, len(row) - 1)], stops)
        elif isinstance(slider := self.panel.sliders.get(marked, marked), Range):
            slider.value += step * slider.step
        elif len(rows[y]) > 1:
            self._move(rows[y][(x + step) % len(rows[y])], stops)
        else:
            return False
        return True

    def _point(self, event: Any) -> None:
        is_finger, is_click = event.device == InputEvent.DEVICE_ID_EMULATION, event.is_pressed()
        if not is_click and (
            is_finger or event.button_mask or isinstance(event, InputEventMouseButton)
        ):
            return
        scroll, stops = self.panel.scroll, self.panel.stops()
        in_list = scroll.get_global_rect().has_point(event.position)
        for stop in stops:
            if stop.get_global_rect().has_point(
                event.position
            ) and in_list == scroll.is_ancestor_of(stop):
                self.is_first_tap = is_finger and stop is not self._marked
                self._move(stop, stops)

    def _move(self, control: Control, stops: list[Control]) -> None:
        if control is not self._marked:
            self.sound("select")
        self._mark(control, stops)

    def _mark(self, control: Control, stops: list[Control]) -> None:
        self._marked, self._index = control, stops.index(control)
        control.grab_focus()
        if self.panel.helps:
            self.panel.help.text = self.panel.helps.get(control, "")


def _row_of(control: Control) -> object:
    parent = control.get_parent()
    if isinstance(parent, GridContainer):
        return parent, control.get_index() // parent.columns
    return parent if isinstance(parent, HBoxContainer) else control


def _press(control: Control) -> bool:
    if isinstance(control, OptionButton | MenuButton):
        control.show_popup()
    elif isinstance(control, BaseButton):
        if control.toggle_mode:
            control.button_pressed = not control.button_pressed
        control.pressed.emit()
    return isinstance(control, BaseButton)
