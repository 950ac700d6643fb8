"""Rules on unordered pairs of ids."""

from __future__ import annotations


class PairRules:
    """Each rule is filed under both ids, so that one id's rules are found without a search."""

    __slots__ = ("_count", "_partners")

    def __init__(self) -> None:
        self._partners: dict[int, dict[int, bool]] = {}
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def get(self, a: int, b: int) -> bool | None:
        """The pair's rule, if it has one."""
        rules = self._partners.get(a)
        return None if rules is None else rules.get(b)

    def put(self, a: int, b: int, collide: bool) -> None:
        """Add or overwrite the rule of two different ids."""
        rules = self._partners.setdefault(a, {})
        self._count += b not in rules
        rules[b] = self._partners.setdefault(b, {})[a] = collide

    def discard(self, a: int, b: int) -> None:
        """Remove the pair's rule, if it has one."""
        if self.get(a, b) is not None:
            self._unfile(a, b)
            self._unfile(b, a)
            self._count -= 1

    def clear(self, a: int) -> None:
        """Remove every rule that names this id."""
        for b in self._partners.pop(a, ()):
            self._unfile(b, a)
            self._count -= 1

    def snapshot(self) -> list[list[int]]:
        """Every rule once, in order of ids."""
        filed = self._partners.items()
        return sorted([a, b, rule] for a, rules in filed for b, rule in rules.items() if a < b)

    def _unfile(self, a: int, b: int) -> None:
        rules = self._partners[a]
        del rules[b]
        if not rules:
            del self._partners[a]
