"""What lies over the dungeon: a note, and a replay's controls."""

from collections.abc import Callable

from godot import Button, Control, Input, InputEvent, Label, Timer, export, exposed, onready

from .adventure import Adventure
from .texts import TEXTS


@exposed
class Overlay(Control):
    """The controls show while a recording plays."""

    adventure = export(Adventure)

    note = onready(Label, "%Note")
    bar = onready(Control, "%Replay")

    def _ready(self) -> None:
        self.adventure.noted.connect(self.say)
        self.child("NoteTime", Timer).timeout.connect(self.note.hide)
        self.child("%Stop", Button).pressed.connect(self.adventure.stop_watching)
        self.child("%Hold", Button).pressed.connect(self._hold)
        self.child("%Slower", Button).pressed.connect(lambda: self._pace(0.5))
        self.child("%Faster", Button).pressed.connect(lambda: self._pace(2))
        self.adventure.screens.game_started.connect(lambda: self.set_process(True))

    def say(self, text: str) -> None:
        """Show a few words for a moment."""
        self.note.text, self.note.visible = text, True
        self.child("NoteTime", Timer).start()

    def _process(self, delta: float) -> None:
        self.bar.visible = self.adventure.watching
        self.set_process(self.bar.visible)
        if self.bar.visible:
            history = self.adventure.history
            self.child("%Speed", Label).text = f"{history.speed:g}×"  # noqa: RUF001
            self.child("%Hold", Button).text = TEXTS.play if history.paused else TEXTS.pause

    def _input(self, event: InputEvent) -> None:
        # Early, or a dialogue in the recording would take the keys.
        if self.bar.visible and self.adventure.watching:
            acts: dict[str, Callable[[], None]] = {
                "ui_cancel": self.adventure.stop_watching,
                "pause": self.adventure.stop_watching,
                "ui_accept": self._hold,
                "ui_left": lambda: self._pace(0.5),
                "ui_right": lambda: self._pace(2),
            }
            for action, act in acts.items():
                if event.is_action_pressed(action) and Input.is_action_just_pressed(action):
                    self.get_viewport().set_input_as_handled()
                    act()
                    return

    def _hold(self) -> None:
        self.adventure.history.paused = not self.adventure.history.paused

    def _pace(self, factor: float) -> None:
        self.adventure.history.speed *= factor
