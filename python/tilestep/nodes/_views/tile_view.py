"""The node that shows one dynamic tile, and how it shows a step."""

from __future__ import annotations

from collections import abc
from typing import TYPE_CHECKING, Any

from godot import Callable, Node, PackedScene, Tween, Vector2

from ...motion import DynamicTile, Jump, Motion, ObjectAnimDirection
from ...world import HookController
from .pictures import ScenePicture
from .standing_view import StandingView
from .step_batch import TWEENS_AT_ONCE, curve_of, follow_glides
from .step_tween import Stride, walk_frames
from .tree import nearest

if TYPE_CHECKING:
    from .dynamic_view import DynamicView

Animator = abc.Callable[["TileView", Motion], Tween | abc.Awaitable[Any] | None]


class TileView(StandingView):
    """A dynamic tile in the scene tree, from a layer's `view_of(tile)`.

    Children of your own move along with it. Freeing it, or its picture, deletes the tile.
    """

    __slots__ = (
        "_animator", "_animator_hook", "_has_actor_node", "_motion", "_own_tween",
        "_steps_walked", "_stride",
    )  # fmt: skip

    def __init__(self) -> None:
        super().__init__()
        self._motion: Motion | None = None
        self._stride: Stride | None = None
        self._animator: Animator | None = None
        self._animator_hook: HookController | None = None
        self._own_tween: Tween | None = None
        self._steps_walked, self._has_actor_node = 0, False

    @staticmethod
    def above(node: Node) -> TileView | None:
        """The view that a node lies in: how a tile's scene finds its tile."""
        return nearest(node, TileView)

    @property
    def tween(self) -> Tween | None:
        """The tween that shows the step in progress."""
        if self._owner is not None and self._motion is not None:
            clock = self._owner.clock
            if (glide := clock.glides.pop(self, None)) is not None:
                origin, target, _, _, curve = glide
                self.set_position(origin)
                self._give_tween(self._motion, target, curve).follow(clock.world.now)
        return self._own_tween or (self._stride.tween if self._stride else None)

    def set_scene(self, scene: PackedScene | None) -> Node:
        """Draw the tile with an instance of `scene`, or as before with None. Returns `picture`."""
        if scene is not None and not isinstance(scene, PackedScene):
            raise TypeError(f"expected a PackedScene, as load() gives, not {scene!r}")
        self._scene = scene
        self._refresh()
        return self.picture

    def animate_with(self, animator: Animator | None) -> None:
        """Have `animator(view, motion)` show each walk, jump and teleport.

        The mover awaits the tween, or other awaitable, that it returns. If it returns None, the
        step is shown as usual.
        """
        if self._animator_hook is not None:
            self._animator_hook.unload()
        self._animator, self._animator_hook = animator, None
        if animator is not None:
            self._animator_hook = self.tile.mover.add_hook(on_step_start=self._animate)

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_PREDELETE:
            self._delete_tile()

    def _delete_tile(self) -> None:
        if self._owner is not None:
            self._owner.drop(self)
            if not self.tile.deleted:
                self.tile.delete()

    def _delete_if_picture_freed(self) -> None:
        if not self._picture.node:
            self._delete_tile()
            self.queue_free()

    def _watch_picture(self) -> None:
        check = Callable(self, "_delete_if_picture_freed")
        self._picture.node.connect("tree_exited", check, Node.CONNECT_DEFERRED)

    def _open(self, owner: DynamicView, tile: DynamicTile) -> None:
        self._owner, self.tile = owner, tile
        self.set_use_parent_material(True)
        self._refresh()

    def _close(self) -> None:
        self._halt()
        self._kill_own_tween()
        self._owner = None

    def _is_worth_keeping(self) -> bool:
        """Whether it carries what no creation hook would make again, should its tile return."""
        return self._has_actor_node or bool(self.find_children("*", "Camera2D", True, False))

    def _leave_tree(self) -> None:
        if self._owner is None and (parent := self.get_parent()) is not None:
            parent.remove_child(self)

    def _settle(self) -> None:
        """Stand on the tile's cell, with nothing left of a step from before a load or an undo."""
        if self._owner is None:
            return
        if self._motion is not self.tile.mover.motion:
            self._motion = None
            self._kill_own_tween()
        self._refresh()
        self._stand()
        self.reset_physics_interpolation()

    def _refresh(self) -> None:
        """Show the tile as it is now, whatever has changed."""
        self._halt()
        self._dress()
        if self._own_tween is None:
            self._place()
            if self._motion is not None:
                self._motion = self.tile.mover.motion or self._motion
                self._slide(self._motion)

    def _begin(self, motion: Motion) -> None:
        self._motion, tile = motion, self.tile
        num = tile._num if tile._layer._binder is None else tile.num_facing(tile.face_direction)
        if num != self._num:
            self._dress()
            self._place()
        if motion.duration:
            self._steps_walked += 1
        if self._animator is None:
            self._slide(motion)

    def _animate(self, *_: object) -> object:
        motion, animator = self._motion, self._animator
        if motion is None or animator is None or self._owner is None:
            return None
        moves = motion.duration or motion.origin != motion.target
        result = animator(self, motion) if moves else None
        self._own_tween = result if isinstance(result, Tween) else None
        self._slide(motion, tweened=result is None)
        return result

    def _land(self) -> None:
        motion, self._motion = self._motion, None
        if self._stride is None and self._owner is not None and motion is not None:
            glide, tile = self._owner.clock.glides.pop(self, None), self.tile
            if glide and self._num == tile._num and motion.target == (tile._x, tile._y):
                self.set_position(glide[1])
                return
        self._halt()
        self._kill_own_tween()
        if self._owner is None:  # Deleted by whoever heard the tween finish.
            return
        if self._num != self.tile.num:
            self._dress()
        self._place()
        if not isinstance(self._picture, ScenePicture):
            self._show_frame(self._num)
        elif self._picture.is_walking():
            # Another step may yet start in this frame, and must not restart the cycle.
            self.call_deferred("_stand")
        if motion is not None and isinstance(motion.step, Jump):
            self._ground()

    def _stand(self) -> None:
        picture, stride = self._picture, self._stride
        walks_on = stride is not None and not isinstance(stride.motion.step, Jump)
        if not walks_on and isinstance(picture, ScenePicture) and picture.is_walking():
            picture.stand(self.tile.face_direction)

    def _dress(self) -> None:
        tile = self.tile
        # A step turns the tile as it starts, but its number follows only when it lands.
        self._wear(tile.num if self._motion is None else tile.num_facing(tile.face_direction))

    def _slide(self, motion: Motion, *, tweened: bool = True) -> None:
        owner = self._owner
        if not motion.duration or owner is None:
            return
        host, clock, jumps = owner.host, owner.clock, isinstance(motion.step, Jump)
        if self._stride is not None or self in clock.glides:
            self._halt()
        if tweened:
            target, curve = self.position_of(motion.target), curve_of(host)
            if jumps or clock.tweens < TWEENS_AT_ONCE:
                self._give_tween(motion, target, curve)
            else:
                glide = self.get_position(), target, motion.start, motion.duration, curve
                clock.glides[self] = glide
                if not clock.advancing:
                    follow_glides({self: glide}, clock.world.now)
                if not self._has_walk:
                    return
        stride, picture = self._stride_for(motion), self._picture
        backwards = self.tile.mover.curr_anim_dir is ObjectAnimDirection.BACKWARD
        if jumps:
            height = host.jump_height * owner.node.get_tile_set().get_tile_size().y
            if tweened:
                stride.arc(picture.body, -self._sort_origin, height)
        elif isinstance(picture, ScenePicture):
            picture.walk(self.tile.face_direction, backwards)
        elif cycle := owner.table.walk_of(self._num):
            steps = max(1, host.steps_per_walk_cycle)
            frames = walk_frames(cycle, steps, self._steps_walked - 1, backwards)
            stride.play(frames, self._show_frame)
        # Inside the world's frame, the clock catches up every stride once, at the end.
        if not clock.advancing:
            stride.follow(clock.world.now)

    def _stride_for(self, motion: Motion) -> Stride:
        if self._stride is None:
            self._stride = Stride(motion)
            self._layer.clock.followers[self._stride] = None
        return self._stride

    def _give_tween(self, motion: Motion, target: Vector2, curve: tuple[int, int] | None) -> Stride:
        stride = self._stride_for(motion)
        stride.slide(self, target, curve)
        self._layer.clock.tweens += 1
        return stride

    def _halt(self) -> None:
        if self._owner is None:
            return
        clock = self._owner.clock
        clock.glides.pop(self, None)
        if (stride := self._stride) is not None:
            self._stride = None
            clock.tweens -= stride.tween is not None
            del clock.followers[stride]
            stride.end(clock.world.now)

    def _kill_own_tween(self) -> None:
        if self._own_tween is not None:
            self._own_tween.kill()
            self._own_tween = None
