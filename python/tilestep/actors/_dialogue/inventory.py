"""What someone carries."""

import operator
from collections.abc import Iterator, Mapping


class Inventory:
    """Counts of items by name, in the order of their names. No count is ever negative."""

    def __init__(self, items: Mapping[str, int] | None = None) -> None:
        self._counts: dict[str, int] = {}
        for item, count in (items or {}).items():
            self.add(item, count)

    def add(self, item: str, count: int = 1) -> None:
        """Put in `count` of an item."""
        if count := _checked(item, count):
            self._counts[item] = self.count(item) + count

    def remove(self, item: str, count: int = 1) -> bool:
        """Take out `count` of an item. If there are fewer, take none and return False."""
        left = self.count(item) - _checked(item, count)
        if left > 0:
            self._counts[item] = left
        elif left == 0:
            self._counts.pop(item, None)
        return left >= 0

    def count(self, item: str) -> int:
        """How many of an item there are."""
        return self._counts.get(item, 0)

    def snapshot(self) -> dict[str, int]:
        """The count of each item, as plain data from which `Inventory(...)` makes a copy."""
        return dict(sorted(self._counts.items()))

    def restore(self, data: Mapping[str, int]) -> None:
        """Hold what a snapshot has, and nothing else."""
        self._counts = Inventory(data).snapshot()

    def __contains__(self, item: object) -> bool:
        return item in self._counts

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._counts))

    def __repr__(self) -> str:
        return f"Inventory({self.snapshot()})"


def _checked(item: str, count: int) -> int:
    if not isinstance(item, str) or not item:
        raise TypeError(f"an item is a name, such as 'coin', not {item!r}")
    if (count := operator.index(count)) < 0:
        raise ValueError(f"a count must be zero or more, not {count}")
    return count
