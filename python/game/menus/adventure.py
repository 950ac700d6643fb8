"""Holds the dungeon while it is played or watched."""

from __future__ import annotations

from typing import TYPE_CHECKING

from godot import Node, PackedScene, export, exposed, signal

from tilestep import Recording, SaveError, SaveSlot
from tilestep.nodes import GridHistory

from .texts import TEXTS

if TYPE_CHECKING:
    from ..rules.dungeon import Dungeon

AUTOSAVE = "autosave"


@exposed
class Adventure(Node):
    """Its one child is a fresh instance of the dungeon for each game and each replay."""

    interrupted = signal(reason=str)
    """Play has to make way for a screen: "pause", "death", "won" or "watched"."""
    noted = signal(text=str)
    """Something to say in a corner, such as "Saved"."""

    dungeon_scene = export(PackedScene)
    saves_folder = export(str, default="user://saves")
    recording_file = export(str, default="user://last_run.replay")
    last_moment = export(float, default=1.5)
    """The seconds between death or victory and its screen."""

    dungeon: Dungeon
    history: GridHistory

    @property
    def running(self) -> bool:
        """Whether there is a dungeon."""
        return self.get_child_count() > 0

    @property
    def watching(self) -> bool:
        """Whether a recording plays it."""
        return self.running and self.history.playback is not None

    @property
    def outcome(self) -> str:
        """Either "won" or "death", if the player can do no more."""
        if not self.running or self.watching:
            return ""
        return "won" if self.dungeon.won else "death" if self.dungeon.player.is_dead else ""

    def slots(self) -> list[SaveSlot]:
        """The saves, the newest first. Listing them needs no dungeon."""
        try:
            return GridHistory.slots_of(self.dungeon_scene, self.saves_folder)
        except SaveError as error:
            self.noted.emit(error.faults[0].cause)
            return []

    async def begin(self, recording: Recording | None = None, *, arguments: bool = False) -> None:
        """Make a new dungeon. With `arguments` it follows `--record`, `--watch` and `--verify`."""
        self.end()
        root = self.dungeon_scene.instantiate()
        history = root.get_node("History")
        history.saves_folder, history.recording_file = self.saves_folder, self.recording_file
        history.record = history.record_in_saves = True
        history.reads_arguments, history.show_notices = arguments, False
        self.add_child(root)
        self.history = history if recording is None else history.watch(recording)
        # By the next frame the history is at work. For another seed it has replaced the dungeon.
        await self.get_tree().process_frame
        root = self.get_child(0)
        self.dungeon, self.history = root.rules, root.get_node("History")
        self.dungeon.add_hook(
            on_event=self._changed, on_checkpoint=lambda: self.call_deferred("autosave")
        )
        self.history.restored.connect(self._changed)
        self.history.saved.connect(lambda slot: self.noted.emit(TEXTS.saved))
        self.history.loaded.connect(lambda slot: self.noted.emit(TEXTS.loaded))
        self.history.failed.connect(lambda text: self.noted.emit(text.rpartition(": ")[2]))
        self.history.watch_ended.connect(self._watched)
        self._changed()

    def end(self) -> None:
        """Let the dungeon go, which writes its recording."""
        for root in self.get_children():
            self.remove_child(root)
            root.queue_free()

    def autosave(self) -> None:
        """Keep the game for "Continue". A failure is shown, and play goes on."""
        if self.running and not self.watching and not self.outcome:
            self._changed()
            try:
                self.history.saves.save(AUTOSAVE)
            except SaveError as error:
                self.noted.emit(error.faults[0].cause)

    def _changed(self, *_: object) -> None:
        dungeon, player = self.dungeon, self.dungeon.player
        # Kept up to date, since a quick save does not ask.
        self.history.saves.info.update(floor=dungeon.title, hp=player.hp, max_hp=player.max_hp)
        if self.outcome:
            timer = self.get_tree().create_timer(self.last_moment, False)
            timer.timeout.connect(self._tell_outcome)

    def _tell_outcome(self) -> None:
        if self.outcome:  # Unless an undo or a load came first.
            self.interrupted.emit(self.outcome)

    def _watched(self, mismatch: str) -> None:
        if mismatch:
            self.noted.emit(TEXTS.replay_differs)
        self.interrupted.emit("watched")
