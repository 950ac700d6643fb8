"""The node that shows one dynamic tile, and how it shows a step."""

from __future__ import annotations

import itertools
from collections import abc
from typing import Any

from godot import Node, Node2D, PackedScene, Tween, Vector2

from ..._unpromised import Internal, internal
from ...grid import Cell
from ...motion import DynamicTile, Jump, Motion, ObjectAnimDirection
from ...world import HookController
from .pictures import ScenePicture
from .standing_figure import StandingFigure
from .step_tween import Stride, curve_of, walk_frames
from .surface import Surface
from .tree import later, nearest

Animator = abc.Callable[["TileView", Motion], Tween | abc.Awaitable[Any] | None]
ORDERS = itertools.count()
"""Gives each tile that appears its place in the drawing order, in front of all before it."""


class TileView(Node2D):
    """A dynamic tile in the scene tree, from a layer's `view_of(tile)`.

    Children of your own move along with it. Freeing it, or its picture, deletes the tile. Each of
    its steps is shown by a `Tween`.

    A tile gets its view when a script first asks for it, and keeps it. Until then it is drawn the
    same, with no node, at a small part of the cost. So ask only for the views that you need. The
    hero, actor nodes, scene tiles, animated tiles, walkers larger than a cell, walkers among
    storeys, and tiles that have jumped get theirs unasked.
    """

    __slots__ = ("figure", "tile")

    tile: DynamicTile
    """The tile that it shows."""

    def __init__(self) -> None:
        super().__init__()
        self.figure: Internal[Figure] = Figure(self)

    @staticmethod
    def above(node: Node) -> TileView | None:
        """The view that a node lies in: how a tile's scene finds its tile."""
        return nearest(node, TileView)

    @property
    def picture(self) -> Node:
        """What draws the tile: a Sprite2D, the root of its scene, or a one-cell TileMapLayer."""
        return self.figure.picture.node

    @property
    def tween(self) -> Tween | None:
        """The tween that shows the step in progress."""
        return self.figure.tween()

    def position_of(self, cell: Cell) -> Vector2:
        """Its position when it stands on a cell: the centre, plus the tile's y-sort origin."""
        return self.figure.position_of(cell)

    def set_scene(self, scene: PackedScene | None) -> Node:
        """Draw the tile with an instance of `scene`, or as before with None. Returns `picture`."""
        if scene is not None and not isinstance(scene, PackedScene):
            raise TypeError(f"expected a PackedScene, as load() gives, not {scene!r}")
        self.figure.set_scene(scene)
        return self.picture

    def animate_with(self, animator: Animator | None) -> None:
        """Have `animator(view, motion)` show each walk, jump and teleport.

        The mover awaits the tween, or other awaitable, that it returns. If it returns None, the
        step is shown as usual.
        """
        self.figure.animate_with(animator)

    @internal
    def move_to_front(self) -> None:
        """Draw it in front of its layer's other tiles, those that have no view too."""
        self.figure.order = next(ORDERS)
        Node2D.move_to_front(self)
        if (holder := self.get_parent()) is not None:
            holder.child_order_changed.emit()

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_PREDELETE:
            self.figure.delete_tile()

    def _delete_if_picture_freed(self) -> None:
        if not self.picture:
            self.figure.delete_tile()
            self.queue_free()


class Figure(StandingFigure):
    """What a `TileView` holds: it moves the node and its picture through the tile's steps."""

    __slots__ = (
        "_animator", "_animator_hook", "_drop", "_own_tween", "_stride", "has_actor_node",
        "motion", "order", "steps_walked",
    )  # fmt: skip

    view: TileView

    def __init__(self, view: TileView) -> None:
        super().__init__(view)
        self.motion: Motion | None = None
        """The step that it shows."""
        self.has_actor_node = False
        self._stride: Stride | None = None
        self._animator: Animator | None = None
        self._animator_hook: HookController | None = None
        self._own_tween: Tween | None = None
        self.steps_walked = self.order = 0

    def tween(self) -> Tween | None:
        """The tween of the step in progress."""
        return self._own_tween or (self._stride.tween if self._stride else None)

    def set_scene(self, scene: PackedScene | None) -> None:
        """As on `TileView`."""
        self._scene = scene
        self.refresh()

    def animate_with(self, animator: Animator | None) -> None:
        """As on `TileView`."""
        if self._animator_hook is not None:
            self._animator_hook.unload()
        self._animator, self._animator_hook = animator, None
        if animator is not None:
            self._animator_hook = self.tile.mover.add_hook(on_step_start=self._animate)

    def delete_tile(self) -> None:
        """Its node or its picture is being freed."""
        if self.surface is not None:
            self._drop(self)
            if not self.tile.deleted:
                self.tile.delete()

    def open(self, surface: Surface, tile: DynamicTile, drop: abc.Callable[[Figure], None]) -> None:
        """Show a tile on a surface. If the node is freed meanwhile, it calls `drop`."""
        self.surface, self.tile, self._drop = surface, tile, drop
        self.view.tile = tile
        self.view.set_use_parent_material(True)
        self.refresh()

    def close(self) -> None:
        """Leave the surface, and stop all that moves."""
        self._halt()
        self._kill_own_tween()
        self.surface = None

    def is_worth_keeping(self) -> bool:
        """Whether it carries what no creation hook would make again, should its tile return."""
        return self.has_actor_node or bool(self.view.find_children("*", "Camera2D", True, False))

    def leave_tree(self) -> None:
        """Take the node out of the tree, unless its tile has come back."""
        if self.surface is None and (parent := self.view.get_parent()) is not None:
            parent.remove_child(self.view)

    def settle(self) -> None:
        """Stand on the tile's cell, with nothing left of a step from before a load or an undo."""
        if self.surface is None:
            return
        if self.motion is not self.tile.mover.motion:
            self.motion = None
            self._kill_own_tween()
        self.refresh()
        self._stand()
        self.view.reset_physics_interpolation()

    def refresh(self) -> None:
        """Show the tile as it is now, whatever has changed."""
        self._halt()
        self.dress()
        if self._own_tween is None:
            self._place()
            if self.motion is not None:
                self.motion = self.tile.mover.motion or self.motion
                self._slide(self.motion)

    def begin(self, motion: Motion) -> None:
        """Start to show a step."""
        self.motion, tile = motion, self.tile
        if tile.num_facing(tile.face_direction) != self.num:
            self.dress()
            self._place()
        if motion.duration:
            self.steps_walked += 1
            self._follow_storey()
        if self._animator is None:
            self._slide(motion)

    def _animate(self, *_: object) -> object:
        motion, animator = self.motion, self._animator
        if motion is None or animator is None or self.surface is None:
            return None
        moves = motion.duration or motion.origin != motion.target
        result = animator(self.view, motion) if moves else None
        self._own_tween = result if isinstance(result, Tween) else None
        self._slide(motion, tweened=result is None)
        return result

    def land(self) -> None:
        """Show the end of the step."""
        motion, self.motion = self.motion, None
        self._halt()
        self._kill_own_tween()
        if self.surface is None:  # Deleted by whoever heard the tween finish.
            return
        if self.num != self.tile.num:
            self.dress()
        self._place()
        if not isinstance(self.picture, ScenePicture):
            self._show_frame(self.num)
        elif self.picture.is_walking():
            # Another step may yet start in this frame, and must not restart the cycle.
            later(self.view, self._stand)
        if motion is not None and isinstance(motion.step, Jump):
            self._ground()

    def _stand(self) -> None:
        picture, stride = self.picture, self._stride
        walks_on = stride is not None and not isinstance(stride.motion.step, Jump)
        if not walks_on and isinstance(picture, ScenePicture) and picture.is_walking():
            picture.stand(self.tile.face_direction)

    def dress(self) -> None:
        """Take on the picture that the tile should have now."""
        tile = self.tile
        # A step turns the tile as it starts, but its number follows only when it lands.
        self._wear(tile.num if self.motion is None else tile.num_facing(tile.face_direction))

    def _slide(self, motion: Motion, *, tweened: bool = True) -> None:
        surface = self.surface
        if not motion.duration or surface is None:
            return
        style, clock, jumps = surface.style, surface.clock, isinstance(motion.step, Jump)
        self._halt()
        stride, picture = Stride(motion), self.picture
        self._stride, clock.followers[stride] = stride, None
        if tweened:
            stride.slide(self.view, self.position_of(motion.target), curve_of(style))
        backwards = self.tile.mover.curr_anim_dir is ObjectAnimDirection.BACKWARD
        if jumps:
            height = style.jump_height * surface.node.get_tile_set().get_tile_size().y
            if tweened:
                stride.arc(picture.body, -self._sort_origin, height)
        elif isinstance(picture, ScenePicture):
            picture.walk(self.tile.face_direction, backwards)
        elif cycle := surface.table.walk_of(self.num):
            steps = max(1, style.steps_per_walk_cycle)
            frames = walk_frames(cycle, steps, self.steps_walked - 1, backwards)
            stride.play(frames, self._show_frame)
        # Inside the world's frame, the clock catches up every stride once, at the end.
        if not clock.advancing:
            stride.follow(clock.world.now)

    def _halt(self) -> None:
        if self.surface is None:
            return
        clock = self.surface.clock
        if (stride := self._stride) is not None:
            self._stride = None
            del clock.followers[stride]
            stride.end(clock.world.now)

    def _kill_own_tween(self) -> None:
        if self._own_tween is not None:
            self._own_tween.kill()
            self._own_tween = None
