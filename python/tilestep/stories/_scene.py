"""What a scene leaves in its world for stories to find, whether it has any or not."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from .._dataclass import dataclass


@dataclass(frozen=True, slots=True)
class TileSource:
    """How stories learn the tile names of a scene, which lies above them. See `World.attach_part`.

    `tables()` gives the numbers of each name, floor by floor.
    """

    tables: Callable[[], Iterable[Mapping[str, Sequence[int]]]]


@dataclass(frozen=True, slots=True)
class Unheard:
    """Likewise attached by a running scene: `tell(story, prompt_id)` of a line that none shows."""

    tell: Callable[[str, int], object]
