"""The screen of save slots."""

from __future__ import annotations

from functools import partial

from godot import export

from ...actors._internal import fill
from ...history import SaveError, SaveSlot
from . import flow
from .editor import NO_HISTORY, lacks
from .game import in_words
from .screen import LISTS, MenuScreen

_NAMES = {flow.AUTOSAVE: "Auto", "quick": "Quick"}


class SlotsScreen(MenuScreen):
    """Saves and loads the slots of the game's `GridHistory`.

    The player saves in the slots "1", "2" and so on, and is asked before one is overwritten. He can
    load those, the autosave, the quick save and any other. A save that is damaged, or is from a
    newer game, is marked, and says why when it is chosen. The title, pause and end screens have
    entries for it by themselves. `open()` shows it for loading.
    """

    slot_count = export(int, default=3, range=(1, 20, 1, "or_greater"))
    """How many slots the player can save in."""
    listed_on = export(int, flags=LISTS)
    """The screens that have a further entry for it."""
    width = export(float, default=33.0, range=(4, 60, 0.5), group="Layout")
    """The panel's least width, in multiples of the font's size."""

    grid_role = "slots"
    _grid_is_saving = False

    def open_to_save(self) -> None:
        """Show it for saving."""
        self._grid_is_saving = True
        self.open()

    def describe(self, slot: SaveSlot) -> tuple[str, str]:
        """The text and the note of a save's row. Override it to show more of `slot.info`."""
        minutes, second = divmod(int(slot.play_time), 60)
        hours, minute = divmod(minutes, 60)
        played = f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
        when = f"{slot.saved_at.astimezone():%Y-%m-%d %H:%M}"
        floor = in_words(str(slot.info.get("floor", "")))[:40]
        return self.tr(floor) if floor else when, played

    def grid_close(self) -> None:
        self._grid_is_saving = False
        super().grid_close()

    def _grid_heading(self) -> str:
        return self.heading or ("Save" if self._grid_is_saving else "Load")

    def _grid_fill(self) -> None:
        try:
            found = {slot.name: slot for slot in flow.saved_games(self.grid_stack)}
        except SaveError as error:
            found = {}
            self._grid_panel.add_text(error.faults[0].cause, "ScreenWarning")
        numbered = [str(number + 1) for number in range(self.slot_count)]
        for name in dict.fromkeys([*numbered, *(() if self._grid_is_saving else sorted(found))]):
            slot = found.get(name)
            if slot is None or slot.problem:
                text, note = self.tr("Damaged" if slot else "Empty"), ""
            else:
                text, note = self.describe(slot)
            choose = self._grid_choose_to_save if self._grid_is_saving else self._grid_load
            self.add_row(
                f"{self.tr(_NAMES.get(name, name))}:  {text}",
                partial(choose, name, slot),
                note=note,
                enabled=self._grid_is_saving or slot is not None,
            )
        self.fill()

    def _grid_load(self, name: str, slot: SaveSlot | None) -> None:
        if slot is not None and slot.problem:
            self.tell("This save cannot be loaded", slot.problem)
        else:
            flow.load_slot(self.grid_stack, name)

    def _grid_choose_to_save(self, name: str, slot: SaveSlot | None) -> None:
        if slot is None:
            self._grid_save(name)
        else:
            question = fill(self.tr("Slot {slot} holds a game."), slot=name)
            self.ask(str(question), "Overwrite", partial(self._grid_save, name))

    def _grid_save(self, name: str) -> None:
        try:
            flow.save(self.grid_stack, name)
        except SaveError as error:
            self.tell("The game was not saved", error.faults[0].cause)
            return
        if (game := self.grid_stack.game) is not None and game.history is not None:
            game.history.grid_say("Saved")
        self.close_all()

    def _grid_warnings(self) -> list[str]:
        return super()._grid_warnings() + [NO_HISTORY] * lacks(self, "history")
