"""What the dynamic tiles of one layer are drawn on, and with."""

from typing import Any, Protocol

from godot import PackedScene, TileMapLayer

from .clock import Clock
from .tile_appearance import Looks
from .tile_table import TileTable


class StepStyle(Protocol):
    """The node whose exports say how steps are shown, and whose signals tell of them."""

    step_started: Any
    step_ended: Any
    step_transition: Any
    step_ease: Any
    jump_height: Any
    steps_per_walk_cycle: Any
    tile_scenes: Any


class Surface:
    """A TileMapLayer with its tiles' looks, and the clock that their steps follow."""

    def __init__(
        self, style: StepStyle, node: TileMapLayer, table: TileTable, clock: Clock
    ) -> None:
        self.style, self.node, self.table, self.clock = style, node, table, clock
        self.looks = Looks(node, table)

    def scene_for(self, num: int) -> PackedScene | None:
        """The scene that the inspector gives to a tile's name, or to its face group's."""
        scenes = self.style.tile_scenes
        names = (self.table.name_of(num), self.table.group_of(num)) if scenes else ()
        return next((scenes[name] for name in names if name and name in scenes), None)
