"""Route steps under way, one class for each kind."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._movers.routes import Follow, MoveTo, RouteStep, Wander
from .chase import Chase
from .journey import Journey
from .stroll import Stroll
from .trip import Trip

if TYPE_CHECKING:
    from .._rules.walker import Walker

__all__ = ["Journey", "Stroll", "begin_journey"]


def begin_journey(step: RouteStep, tile: Any) -> Journey[Any]:
    """Start a route step on a tile."""
    walker: Walker | None = getattr(tile, "walker", None)
    if walker is None:
        raise RuntimeError(f"{tile!r} knows no terrain to find a way on; call realm.add(tile)")
    if isinstance(step, MoveTo):
        return Trip(step, walker)
    if isinstance(step, Follow):
        if (step.target or (walker.realm.hero and walker.realm.hero.tile)) is tile:
            raise ValueError(f"{tile!r} cannot follow itself")
        return Chase(step, walker)
    assert isinstance(step, Wander)
    return Stroll(step, walker)
