"""How stories, which lie above actors, hear of them. See `World.attach_part`."""

from ...grid import Cell
from ...motion import DynamicTile


class ActorListener:
    """A world has at most one."""

    def talked_to(self, name: str, tile: DynamicTile, speaker: str) -> bool:
        """The hero turns to an NPC. True if that has begun something in place of its dialogue."""
        return False

    def died(self, actor: object, floor: str, cell: Cell) -> None:
        """An actor has lost its last hit point."""
