"""Hit points: the one place that holds the rules of damage, healing and death."""

from __future__ import annotations

from operator import index
from typing import Any, Protocol, final, runtime_checkable

from ...world._internal import SavedFields, made_from
from .listener import ActorListener
from .system import BaseActor

VITALS = SavedFields(hp="_hp", max_hp="_max_hp")


@runtime_checkable
class Damageable(Protocol):
    """What can be hurt, such as a player or a monster."""

    @property
    def hp(self) -> int:
        """Hit points, from 0 to `max_hp`."""

    @property
    def max_hp(self) -> int:
        """The most hit points that it can have."""

    @property
    def is_dead(self) -> bool:
        """Whether it has no hit points left."""

    def take_damage(self, amount: int) -> None:
        """Lose hit points, and die on losing the last."""

    def heal(self, amount: int) -> None:
        """Regain hit points, unless dead."""


def checked_points(name: str, points: int) -> int:
    if index(points) < 1:
        raise ValueError(f"{name} must be 1 or more, not {points}")
    return index(points)


class Vitals(BaseActor):
    """An actor with hit points."""

    def __init__(self, max_hp: int) -> None:
        super().__init__()
        self._hp = self._max_hp = checked_points("max_hp", max_hp)
        self._open_hits = 0
        self._death_due = False

    @property
    def hp(self) -> int:
        """Hit points, from 0 to `max_hp`."""
        return self._hp

    @property
    def max_hp(self) -> int:
        """The most hit points that it can have. Setting it below `hp` lowers that too."""
        return self._max_hp

    @max_hp.setter
    def max_hp(self, max_hp: int) -> None:
        self._max_hp = checked_points("max_hp", max_hp)
        self._hp = min(self._hp, self._max_hp)

    @property
    def is_dead(self) -> bool:
        """Whether it has no hit points left."""
        return not self._hp

    @final
    def take_damage(self, amount: int) -> None:
        """Lose hit points and call `on_damaged`; on losing the last, then call `on_death`.

        An amount of zero or less does nothing, nor does any on the dead.
        """
        amount = index(amount)
        if amount <= 0 or not self._hp:
            return
        self._hp = max(0, self._hp - amount)
        self._death_due = not self._hp
        self._open_hits += 1
        try:
            self._call((self.on_damaged,), amount)
            self._notify("on_damaged", amount)
        finally:
            self._open_hits -= 1
        self._settle_death()

    def heal(self, amount: int) -> None:
        """Regain hit points, up to `max_hp`. It does nothing for the dead."""
        gain = min(index(amount), self.max_hp - self._hp)
        if gain > 0 and self._hp:
            self._hp += gain
            self._notify("on_healed", gain)

    def on_damaged(self, amount: int) -> None:
        """Override to answer a hit. `amount` is what was dealt, and `hp` is lowered already."""

    def on_death(self) -> None:
        """Override to settle its death. Called once, after `on_damaged`."""

    @made_from(*VITALS.names)
    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data. A subclass with state of its own adds that."""
        return super().snapshot() | VITALS.snapshot(self)

    def restore(self, data: dict[str, Any]) -> None:
        """As on any actor. No hook of damage, healing or death is called."""
        super().restore(data)
        self._max_hp, self._hp = checked_points("max_hp", data["max_hp"]), index(data["hp"])
        if not 0 <= self._hp <= self._max_hp:
            raise ValueError(f"hp must be from 0 to {self._max_hp}, not {self._hp}")
        self._death_due = False

    def _blank(self) -> None:
        Vitals.__init__(self, 1)

    def _settle_death(self) -> None:
        # A hook may deal the last blow itself. Death then waits until every hit has been told.
        if self._death_due and not self._open_hits:
            self._death_due = False
            self._die()

    def _die(self) -> None:
        system, entity = self.system, self.entity
        self._call((self.on_death,))
        self._notify("on_death")
        if system and entity and (listener := system.world.part(ActorListener)):
            listener.died(self, entity.floor, entity.cell)
