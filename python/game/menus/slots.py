"""The screen of save slots."""

from collections.abc import Iterable

from godot import Label, exposed

from tilestep import SaveSlot

from .screen import Screen
from .texts import TEXTS

SLOTS = {"One": "1", "Two": "2", "Three": "3", "Auto": "autosave", "Quick": "quick"}
"""The slot of each button."""


def clock(seconds: float) -> str:
    """A play time, as 12:05 or 1:02:05."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def hearts(hp: object, max_hp: object) -> str:
    """Health in half hearts, as "♥ 2.5/4"; nothing if a save does not tell."""
    if isinstance(hp, int) and isinstance(max_hp, int):
        return f"♥ {hp / 2:g}/{max_hp / 2:g}"
    return ""


@exposed
class Slots(Screen):
    """Each button holds the labels Floor, Time and Hearts."""

    def list_slots(self, saves: Iterable[SaveSlot], *, saving: bool) -> None:
        """Show what is in each slot, and offer those that can be written or else read."""
        self.write(Heading=TEXTS.save if saving else TEXTS.load)
        found = {save.name: save for save in saves}
        for name, slot in SLOTS.items():
            save, button = found.get(slot), self.button(name)
            offered = slot.isdigit() if saving else save is not None
            self.offer(**{name: offered})
            if save is None or save.problem:
                texts = TEXTS.empty if save is None else TEXTS.damaged, "", ""
            else:
                health = hearts(save.info.get("hp"), save.info.get("max_hp"))
                texts = str(save.info.get("floor", "")), clock(save.play_time), health
            for part, text in zip(("Floor", "Time", "Hearts"), texts, strict=True):
                label: Label = button.get_node(part)
                label.text = text
                label.theme_type_variation = (
                    "Warning" if save and save.problem else "" if save and offered else "Dim"
                )
        self.forget_focus()
