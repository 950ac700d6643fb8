"""The stories of a scene, as data. Every world has this, also one with no pieces."""

from collections.abc import Mapping
from dataclasses import field

from ..._dataclass import dataclass


@dataclass(frozen=True, slots=True)
class Lore:
    """What a `GridWorld` or a `GridLevel` says of its world's stories."""

    path: str = "."
    story_files: tuple[str, ...] = ()
    plans_file: str = ""
    items: Mapping[str, str] = field(default_factory=dict)
    stats: Mapping[str, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.story_files or self.plans_file or self.items or self.stats)
