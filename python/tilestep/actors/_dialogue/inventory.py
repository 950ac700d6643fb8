"""What someone carries."""

import operator
from collections import Counter
from collections.abc import Iterator, Mapping

from ..._unpromised import internal
from ...world import Hookable
from ...world._internal import made_from


class Inventory(Hookable, hooks=("on_change",)):
    """Counts of items by name, in the order of their names. No count is ever negative.

    Its hook `on_change(item, old, new)` is told of each count that changes, by a restore too.

    It supports `in`, iteration by name, and `dict(inventory)`. A player's inventory is in the
    world's snapshot. Put any other one there with `World.add_state`.
    """

    def __init__(self, items: Mapping[str, int] | None = None) -> None:
        super().__init__()
        self._counts: dict[str, int] = {}
        self._pledged: Counter[str] = Counter()
        for item, count in (items or {}).items():
            self.add(item, count)

    def add(self, item: str, count: int = 1) -> None:
        """Put in `count` of an item."""
        count = _checked(item, count)
        self._set(item, self.count(item) + count)

    def remove(self, item: str, count: int = 1) -> bool:
        """Take out `count` of an item. If there are fewer, take none and return False."""
        left = self.count(item) - _checked(item, count)
        if left >= 0:
            self._set(item, left)
        return left >= 0

    def count(self, item: str) -> int:
        """How many of an item there are."""
        return self._counts.get(item, 0)

    def keys(self) -> list[str]:
        """The names of the items. With this, `dict(inventory)` works."""
        return sorted(self._counts)

    def items(self) -> list[tuple[str, int]]:
        """Each item's name with its count."""
        return sorted(self._counts.items())

    @made_from(inside=["_counts", "_pledged"])
    def snapshot(self) -> dict[str, int]:
        """The count of each item, as plain data from which `Inventory(...)` makes a copy.

        It includes what a conversation has taken and has given nothing for yet.
        """
        counts = self._pledged + Counter(self._counts) if self._pledged else self._counts
        return dict(sorted(counts.items()))

    def restore(self, data: Mapping[str, int]) -> None:
        """Hold what a snapshot has, and nothing else."""
        counts = Inventory(data)
        self._pledged.clear()
        for item in sorted({*self, *counts}):
            self._set(item, counts.count(item))

    @internal
    def pledge(self, item: str, count: int) -> None:
        """As `remove`, but snapshots keep it until `settle`."""
        if self.remove(item, count):
            self._pledged[item] += count

    @internal
    def settle(self, *, paid: bool) -> None:
        """What was pledged is gone for good, or else comes back."""
        pledged, self._pledged = self._pledged, Counter()
        for item, count in () if paid else pledged.items():
            self.add(item, count)

    def _set(self, item: str, count: int) -> None:
        old = self._counts.pop(item, 0)
        if count:
            self._counts[item] = count
        if count != old:
            self.call_hooks("on_change", item, old, count)

    def __getitem__(self, item: str) -> int:
        return self.count(item)

    def __contains__(self, item: object) -> bool:
        return item in self._counts

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._counts))

    def __repr__(self) -> str:
        return f"Inventory({dict(self.items())})"


def _checked(item: str, count: int) -> int:
    if not isinstance(item, str) or not item:
        raise TypeError(f"an item is a name, such as 'coin', not {item!r}")
    if (count := operator.index(count)) < 0:
        raise ValueError(f"a count must be zero or more, not {count}")
    return count
