"""The end of the story, and the run once more for those who like."""

from dataclasses import asdict

from godot import CanvasItem, Label, export, exposed

from tilestep import Recording
from tilestep.nodes import EndScreen

from ..view.sound import Sound
from .adventure import Adventure
from .texts import TEXTS

_DAWN_SECONDS = 0.8


@exposed
class Ending(EndScreen):
    """Its table has a label for each of the dungeon's counters."""

    adventure = export(Adventure)

    _run: Recording | None = None

    def _ready(self) -> None:
        self.opened.connect(self._begin)
        self.adventure.watched.connect(self._return, self.CONNECT_DEFERRED)
        self.adventure.screens.game_started.connect(self._forget)

    def is_due(self) -> bool:
        return self.adventure.dungeon.won

    def fill(self) -> None:
        if (run := self._run) is not None:
            self.add_row(TEXTS.watch, lambda: self.adventure.screens.watch(run))

    def _begin(self) -> None:
        Sound.of(self).play_music("ending")
        dawn = self.child("Dawn", CanvasItem)
        self.create_tween().tween_property(dawn, "modulate:a", 1.0, _DAWN_SECONDS).from_(0.0)
        if self._run is None:
            history = self.adventure.history
            minutes, seconds = divmod(int(history.saves.play_time), 60)
            values = asdict(self.adventure.dungeon.counters) | {"time": f"{minutes}:{seconds:02}"}
            for name, value in values.items():
                self.child(f"%{name}", Label).text = str(value)
            self._run = history.recorder.stop() if history.recorder else None

    def _return(self) -> None:
        if self._run is not None:  # After `--watch`, the player takes over.
            self.open()

    def _forget(self) -> None:
        if not self.adventure.watching:
            self._run = None
