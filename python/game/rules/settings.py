"""The shape of data/game.yaml. `load_data` reports whatever differs by file and line."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from tilestep import load_data

Seconds = Annotated[float, range(61)]
Cells = Annotated[int, range(1, 33)]
HalfHearts = Annotated[int, range(1, 41)]


@dataclass(frozen=True, slots=True)
class FloorEntry:
    """A floor: the name of its node in the scene, and the title that the player sees."""

    name: str
    title: str


@dataclass(frozen=True, slots=True)
class Texts:
    """What the hint line says at the start, and when something has happened."""

    walk: str
    locked: str
    barred: str
    found: str
    caught: str
    no_potion: str
    healthy: str


@dataclass(frozen=True, slots=True)
class ItemName:
    """What the hint line calls one of an item, and several."""

    one: str
    many: str

    def counted(self, count: int) -> str:
        """As "a key", or "5 coins"."""
        return self.one if count == 1 else f"{count} {self.many}"


@dataclass(frozen=True, slots=True)
class Settings:
    """The game's numbers and short texts. The file says what each one means."""

    floors: tuple[FloorEntry, ...]
    step_time: Annotated[int, range(20, 2001)]
    caught_pause: Seconds
    heart: HalfHearts
    potion: HalfHearts
    heart_container: HalfHearts
    cast_sizes: Mapping[str, tuple[Cells, Cells]]
    texts: Texts
    item_names: Mapping[str, ItemName]


def load_settings() -> Settings:
    """Read data/game.yaml. Raises `DataError`."""
    return load_data("res://data/game.yaml", Settings)
