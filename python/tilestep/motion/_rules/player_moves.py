"""Tells whoever keeps a history that a move of the player is about to change something."""

from collections.abc import Callable
from contextvars import ContextVar

from .occupancy import Occupant

in_trigger = ContextVar("in_trigger", default=False)
"""True in a trigger's handler, and in the coroutines that it starts."""


class PlayerMoves:
    """Calls its `listeners` once a move, just before the move's first effect.

    So a bump calls nobody, and by turns the others have ended their steps by then.
    """

    # The C of plain steps reads these, by name.
    __slots__ = ("__dict__", "expected")

    def __init__(self) -> None:
        self.listeners: list[Callable[[], object]] = []
        self.expected: Occupant | None = None
        self.is_bump = False
        """For the listeners: whether it is a hit or an interaction, which may come to nothing."""
        self.after_bump: dict[Occupant, list[Callable[[], object]]] = {}
        """What to call, once, when the handlers of a walker's hit or interaction have returned."""

    def expect(self, hero: Occupant) -> None:
        """What the hero does next is the player's move."""
        it = hero.mover.stepper
        self.expected, self._before = hero, (it.move, it.speed, it.anim)

    def forget(self, walker: Occupant) -> None:
        """The move is over, and may have come to nothing."""
        if walker is self.expected:
            self.expected = None

    def end_bump(self, walker: Occupant) -> None:
        """The handlers of a hit or an interaction have returned."""
        if self.after_bump:
            walker.mover.stepper.scheduler.notify(self.after_bump.pop(walker, ()))

    def announce(self, walker: Occupant, *, is_bump: bool = False) -> None:
        """A walker is about to change something."""
        if walker is not self.expected:
            return
        self.expected, self.is_bump, it = None, is_bump, walker.mover.stepper
        # The listeners see the hero as he stood before the run.
        running = it.run, it.face, it.move, it.speed, it.anim
        it.run, it.face = None, walker.tile.landed_face
        it.move, it.speed, it.anim = self._before
        try:
            it.scheduler.notify(tuple(self.listeners))
        finally:
            it.run, it.face, it.move, it.speed, it.anim = running
