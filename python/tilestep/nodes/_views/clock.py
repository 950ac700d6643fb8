"""Drives a world from the engine's frames, and keeps the pictures of steps on its time."""

from __future__ import annotations

from typing import Protocol

from godot import Node, SceneTree

from ...world import World
from ...world._internal import Observer


class Follower(Protocol):
    """Something that moves with the world's time."""

    def follow(self, now: int) -> None:
        """Catch up with `now`, in microseconds."""


class Painter(Protocol):
    """Draws what the world has changed without calling Python."""

    def paint(self, now: int) -> None:
        """Show the world as it is at `now`."""


class _Painting(Observer):
    """A script may advance the world too, so painters follow the world and not the frames."""

    def __init__(self, world: World, painters: dict[Painter, None]) -> None:
        self._time, self._painters = world.scheduler, painters

    def after_advance(self) -> None:
        for painter in self._painters:
            painter.paint(self._time.now)


class Clock:
    """A world's tie to the node that owns it, whose pause and time scale it shares.

    It runs on the tree's `process_frame`, so every `_process` sees the frame's positions, and a
    script that resumes after a step is free to free the owner.
    """

    def __init__(self, owner: Node, world: World) -> None:
        self.world = world
        self.followers: dict[Follower, None] = {}
        """Only what is moving is listed, so a tile at rest costs nothing."""
        self.painters: dict[Painter, None] = {}
        world.attach_part(_Painting, _Painting(world, self.painters))
        self.advancing = False
        self.speed = 1.0
        """The world's seconds to each of the engine's."""
        self.holds = 0
        """The number of nodes that need the world to stand still until they are set up."""
        self._owner = owner
        self._tree: SceneTree | None = None
        self.start()

    def start(self) -> None:
        """Follow the frames of the owner's tree, if it is in one."""
        if self._tree is None and self._owner.is_inside_tree():
            self._tree = self._owner.get_tree()
            self._tree.process_frame.connect(self._advance)

    def stop(self) -> None:
        """Follow no more frames."""
        if self._tree is not None:
            self._tree.process_frame.disconnect(self._advance)
            self._tree = None

    def _advance(self) -> None:
        # The engine still calls what was disconnected earlier in the same emission.
        if self._tree is None or self.holds or not self._owner.can_process():
            return
        self.advancing = True
        try:
            self.world.advance(self._owner.get_process_delta_time() * self.speed)
        finally:
            self.advancing = False
        now = self.world.now
        for follower in tuple(self.followers):
            follower.follow(now)
