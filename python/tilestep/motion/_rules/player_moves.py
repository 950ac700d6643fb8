"""Tells whoever keeps a history that a move of the player is about to change something."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .walker import Walker

in_trigger = ContextVar("in_trigger", default=False)
"""True in a trigger's handler, and in the coroutines that it starts."""


class PlayerMoves:
    """Calls its `listeners` once a move, just before the move's first effect.

    So a bump calls nobody, and by turns the others have ended their steps by then.
    """

    def __init__(self) -> None:
        self.listeners: list[Callable[[], object]] = []
        self._expected: Walker | None = None

    def expect(self, hero: Walker) -> None:
        """What the hero does next is the player's move."""
        mover = hero.mover
        self._expected, self._before = hero, (mover._move, mover._speed, mover._anim)

    def forget(self, walker: Walker) -> None:
        """The move is over, and may have come to nothing."""
        if walker is self._expected:
            self._expected = None

    def announce(self, walker: Walker) -> None:
        """A walker is about to change something."""
        if walker is not self._expected:
            return
        self._expected, mover = None, walker.mover
        # The listeners see the hero as he stood before the run.
        running = mover._controller, mover._face, mover._move, mover._speed, mover._anim
        mover._controller, mover._face = None, walker.tile._face
        mover._move, mover._speed, mover._anim = self._before
        try:
            mover._scheduler.notify(tuple(self.listeners))
        finally:
            mover._controller, mover._face, mover._move, mover._speed, mover._anim = running
