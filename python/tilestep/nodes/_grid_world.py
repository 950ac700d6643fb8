"""The node that owns a world."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from godot import Node, Node2D, export

from ..world import World
from ._clock import Clock


def ancestors(node: Node) -> Iterator[Node]:
    """A node's parent, its parent, and so on."""
    while (node := node.get_parent()) is not None:
        yield node


class InWorld:
    """Base of the kit's nodes. Each has a world: that of the nearest one above it, or its own.

    All work hangs on `_notification`, which the engine calls for every class of a script, so a
    subclass need not call `super()` in its callbacks. Private names start with `_grid_`, since a
    user's script shares this namespace.
    """

    _grid_clock: Clock | None = None
    _grid_owns_clock = False

    @property
    def world(self) -> World:
        """Its world, found or made on first use and then kept."""
        return self._grid_find_clock().world

    def _grid_world_above(self) -> InWorld | None:
        above = ancestors(cast(Node, self))
        return next((node for node in above if isinstance(node, InWorld)), None)

    def _grid_create_world(self) -> World:
        return World()

    def _grid_find_clock(self) -> Clock:
        if self._grid_clock is None:
            above = self._grid_world_above()
            self._grid_owns_clock = above is None
            self._grid_clock = (
                Clock(cast(Node, self), self._grid_create_world())
                if above is None
                else above._grid_find_clock()
            )
        return self._grid_clock

    def _notification(self, what: int) -> None:
        own_clock = self._grid_clock if self._grid_owns_clock else None
        if what == Node.NOTIFICATION_READY:
            self._grid_set_up()
        elif what == Node.NOTIFICATION_ENTER_TREE and own_clock:
            own_clock.start()
        elif what == Node.NOTIFICATION_EXIT_TREE and own_clock:
            own_clock.stop()
        elif what == Node.NOTIFICATION_PREDELETE:
            self._grid_tear_down()
            if own_clock:
                own_clock.stop()
                own_clock.world.close()

    def _grid_set_up(self) -> None:
        self._grid_find_clock()

    def _grid_tear_down(self) -> None:
        pass


class GridWorld(InWorld, Node2D):
    """One world for all the levels and layers below it. Pausing it stops them all."""

    seed = export(int)
    """The seed of the world's random source."""
    tick_rate = export(int, default=60, range=(1, 1000, 1))
    """Ticks a second."""

    def _grid_world_above(self) -> None:
        return None

    def _grid_create_world(self) -> World:
        return World(self.seed, tick_rate=self.tick_rate)
