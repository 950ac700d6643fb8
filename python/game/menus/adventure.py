"""Follows the dungeon that the kit's screens have started."""

from __future__ import annotations

from typing import TYPE_CHECKING

from godot import Node, export, exposed, signal

from tilestep import Stories, load_stories
from tilestep.nodes import EndScreen, GameScreens, GridHistory, PauseScreen

from .texts import TEXTS

if TYPE_CHECKING:
    from ..rules.dungeon import Dungeon


@exposed
class Adventure(Node):
    """Records each game, saves it at checkpoints, and tells the screens where the hero is."""

    noted = signal(text=str)
    """Something to say in a corner, such as "Saved"."""
    watched = signal()
    """A recording has ended, or the player has stopped it."""

    screens = export(GameScreens)
    pause = export(PauseScreen)
    death = export(EndScreen)
    saves_folder = export(str, default="user://saves")
    recording_file = export(str, default="user://last_run.replay")

    @property
    def dungeon(self) -> Dungeon:
        """The rules of the game that is running."""
        dungeon: Dungeon = self.screens.game.rules
        return dungeon

    @property
    def history(self) -> GridHistory:
        """Its saves and its recording."""
        history: GridHistory = self.screens.game.get_node("History")
        return history

    @property
    def watching(self) -> bool:
        """Whether a recording plays it."""
        return self.screens.game is not None and self.history.playback is not None

    def prepare(self, root: Node) -> None:
        """Set up a dungeon that has just been made."""
        history = root.child("History", GridHistory)
        history.saves_folder, history.recording_file = self.saves_folder, self.recording_file
        history.record = history.record_in_saves = True
        history.show_notices = False

    def follow(self) -> None:
        """Listen to a dungeon that has just started."""
        history = self.history
        table = Stories.of(self.dungeon.world).items
        for name, row in load_stories("res://data/items.yaml").items.items():
            table.pop(name, None)  # A pick-up may have put it in, out of the file's order.
            table[name] = row
        self.dungeon.add_hook(
            on_event=self._changed, on_checkpoint=lambda: self.call_deferred("_autosave")
        )
        history.restored.connect(self._changed)
        history.saved.connect(lambda slot: self.noted.emit(TEXTS.saved))
        history.loaded.connect(lambda slot: self.noted.emit(TEXTS.loaded))
        history.failed.connect(lambda text: self.noted.emit(text.rpartition(": ")[2]))
        history.watch_ended.connect(self._watch_ended)
        self._changed()

    def stop_watching(self) -> None:
        """Break a recording off."""
        self.history.stop_watching()
        self.watched.emit()

    async def _autosave(self) -> None:
        self._changed()
        await self.get_tree().process_frame  # This one may have a new floor to show.
        self.screens.autosave()

    def _changed(self, *_: object) -> None:
        if self.screens.game is None:
            return
        title, player = self.dungeon.title, self.dungeon.player
        self.pause.heading = self.death.text = title
        # Kept up to date, since a quick save does not ask.
        self.history.saves.info.update(floor=title, hp=player.hp, max_hp=player.max_hp)

    def _watch_ended(self, mismatch: str) -> None:
        if mismatch:
            self.noted.emit(TEXTS.replay_differs)
        self.watched.emit()
