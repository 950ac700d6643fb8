"""How stories learn the tile names of a scene, which lies above them. See `World.attach_part`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TileSource:
    """`tables()` gives the numbers of each name, floor by floor."""

    tables: Callable[[], Iterable[Mapping[str, Sequence[int]]]]
