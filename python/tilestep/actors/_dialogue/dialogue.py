"""A dialogue as data: a flat list of steps, so that a place in it is one number."""

from dataclasses import field

from ..._dataclass import dataclass
from ..._unpromised import internal
from .inventory import Inventory
from .shop import Shop

Items = tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Condition:
    """Holds for one who has all that it `needs`, and none of its `bars`."""

    needs: Items = ()
    bars: Items = ()

    def holds(self, inventory: Inventory) -> bool:
        """Whether it holds for this inventory."""
        return all(inventory.count(item) >= n for item, n in self.needs) and not any(
            inventory.count(item) >= n for item, n in self.bars
        )


@dataclass(frozen=True, slots=True)
class Option:
    """A choice, offered if its condition holds, that goes on at `target`."""

    text: str
    condition: Condition
    target: int


@dataclass(frozen=True, slots=True)
class Say:
    """A line, by whoever is talked to if `speaker` is None. With no option it goes to `after`."""

    text: str
    speaker: str | None
    options: tuple[Option, ...]
    after: int


@dataclass(frozen=True, slots=True)
class Goto:
    """Go on at `target`, or end if that is None. With `unless`, only if that does not hold."""

    target: int | None
    unless: Condition | None = None


@dataclass(frozen=True, slots=True)
class Hand:
    """Give items to the player, or take as many of them as there are."""

    items: Items
    giving: bool


@dataclass(frozen=True, slots=True)
class Event:
    """Tell the game."""

    name: str


Step = Say | Goto | Hand | Event | Shop


@dataclass(frozen=True, slots=True)
class Dialogue:
    """One dialogue of a file, from `load_dialogues`. It has no state, so many can share it."""

    name: str
    # Those of the whole file, since a dialogue may jump to another.
    _steps: tuple[Step, ...] = field(repr=False)
    _start: int = field(repr=False)

    @internal
    def first_place(self) -> int:
        """Where a conversation begins."""
        return self._start

    @internal
    def step_at(self, place: int) -> Step:
        """What happens at a place."""
        return self._steps[place]
