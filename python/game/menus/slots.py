"""The screen of save slots."""

from godot import exposed

from tilestep import SaveSlot
from tilestep.nodes import SlotsScreen


@exposed
class Slots(SlotsScreen):
    """The kit's, with the hero's hearts in each row."""

    def describe(self, slot: SaveSlot) -> tuple[str, str]:
        floor, played = super().describe(slot)
        hp, most = slot.info.get("hp"), slot.info.get("max_hp")
        if isinstance(hp, int) and isinstance(most, int):  # In half hearts.
            return floor, f"♥ {hp / 2:g}/{most / 2:g}   {played}"
        return floor, played
