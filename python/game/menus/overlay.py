"""What lies over the dungeon: a note, the pause button for the mouse, and a replay's controls."""

from collections.abc import Callable

from godot import (
    Button,
    Control,
    Input,
    InputEvent,
    InputEventMouseMotion,
    InputEventScreenTouch,
    Label,
    Timer,
    export,
    exposed,
    onready,
)

from .adventure import Adventure
from .texts import TEXTS

_POINTING = InputEventMouseMotion, InputEventScreenTouch


@exposed
class Overlay(Control):
    """It also hears the pause key."""

    adventure = export(Adventure)

    note = onready(Label, "%Note")
    bar = onready(Control, "%Replay")
    menu = onready(Button, "%Menu")

    def _ready(self) -> None:
        self.adventure.noted.connect(self.say)
        self.child("NoteTime", Timer).timeout.connect(self.note.hide)
        self.child("MenuTime", Timer).timeout.connect(self.menu.hide)
        self.menu.pressed.connect(self._interrupt)
        self.child("%Stop", Button).pressed.connect(self._interrupt)
        self.child("%Hold", Button).pressed.connect(self._hold)
        self.child("%Slower", Button).pressed.connect(lambda: self._pace(0.5))
        self.child("%Faster", Button).pressed.connect(lambda: self._pace(2))
        self.show_replay(False)

    def say(self, text: str) -> None:
        """Show a few words for a moment."""
        self.note.text, self.note.visible = text, True
        self.child("NoteTime", Timer).start()

    def show_replay(self, shown: bool) -> None:
        """Show or hide the controls of a replay."""
        self.bar.visible = shown
        self.set_process(shown)

    def _process(self, delta: float) -> None:
        if self.adventure.watching:
            history = self.adventure.history
            self.child("%Speed", Label).text = f"{history.speed:g}×"  # noqa: RUF001
            self.child("%Hold", Button).text = TEXTS.play if history.paused else TEXTS.pause

    def _input(self, event: InputEvent) -> None:
        # Early, or a dialogue in the recording would take the keys.
        if self.bar.visible and self.adventure.watching:
            acts: dict[str, Callable[[], None]] = {
                "ui_cancel": self._interrupt,
                "pause": self._interrupt,
                "ui_accept": self._hold,
                "ui_left": lambda: self._pace(0.5),
                "ui_right": lambda: self._pace(2),
            }
            for action, act in acts.items():
                if event.is_action_pressed(action) and Input.is_action_just_pressed(action):
                    self.get_viewport().set_input_as_handled()
                    act()
                    return

    def _unhandled_input(self, event: InputEvent) -> None:
        if not self.adventure.running or self.get_tree().paused:
            return
        if event.is_action_pressed("pause"):
            self.get_viewport().set_input_as_handled()
            self._interrupt()
        elif isinstance(event, _POINTING) and not self.bar.visible:
            self.menu.show()
            self.child("MenuTime", Timer).start()

    def _interrupt(self) -> None:
        self.menu.hide()
        self.adventure.interrupted.emit("watched" if self.adventure.watching else "pause")

    def _hold(self) -> None:
        self.adventure.history.paused = not self.adventure.history.paused

    def _pace(self, factor: float) -> None:
        self.adventure.history.speed *= factor
