"""All the nodes that a stage is made of, and what they do on each frame."""

from __future__ import annotations

from typing import Any, Protocol

from godot import (
    CollisionShape2D,
    Node,
    Node2D,
    Rect2,
    RectangleShape2D,
    RenderingServer,
    StaticBody2D,
    Vector2,
)

from ...actors import Entity
from ...levels import LevelDefinition, StagePlay
from ...world import World
from ...world._internal import SECOND
from .camera import StageCamera
from .input import OVERLAY_ACTION, RunnerInput
from .overlay import draw_figures, draw_overlay
from .picture import FRONT_Z, StagePicture


class StageOptions(Protocol):
    """The node whose exports say how a stage is shown."""

    use_camera: Any
    view_height: Any
    debug_overlay: Any

    def add_child(self, node: Node, force_readable_name: bool, internal: Any, /) -> None: ...


class StageView:
    """The children of a `StageLevel`. They are internal, so no scene stores or copies them."""

    def __init__(self, level: StageOptions, stage: LevelDefinition) -> None:
        self._level, self._stage = level, stage
        self.play: StagePlay | None = None
        self._input: RunnerInput | None = None
        self._time = 0
        root = self.root = Node2D()
        root.name = "Stage"
        self.picture = StagePicture(root, stage)
        self.body = _static_body(stage)
        root.add_child(self.body)
        self._figures = self._canvas("Figures", FRONT_Z - 1)
        self._figures.draw.connect(self._draw_figures)
        self.overlay = self._canvas("Overlay", FRONT_Z + 1)
        self.overlay.draw.connect(lambda: draw_overlay(self.overlay, stage, self.play))
        self.overlay.visible = level.debug_overlay
        self.camera = StageCamera(root)
        # A game's own camera moves in `_process`, which is after `follow`.
        root.tree_entered.connect(lambda: RenderingServer.frame_pre_draw.connect(self._scroll))
        root.tree_exiting.connect(lambda: RenderingServer.frame_pre_draw.disconnect(self._scroll))
        level.add_child(root, False, Node.INTERNAL_MODE_FRONT)

    def start(self, play: StagePlay, *, playable: bool) -> None:
        """Show a play from now on. If `playable`, give it a runner and the player's input."""
        self.play, self._time = play, play.world.now
        redraw = lambda *_: self.overlay.queue_redraw()  # noqa: E731
        play.add_hook(on_battle_start=redraw, on_battle_won=redraw, on_battle_interrupted=redraw)
        if playable:
            play.add_runner().add_hook(on_respawn=lambda _: self.camera.cut())
            self._input = RunnerInput(play.world)

    def cut(self, world: World) -> None:
        """Show a state that was loaded or undone, with no glide."""
        self.camera.cut()
        self.overlay.queue_redraw()
        if self._input is not None:
            self._input.forget()
        self._time = world.now

    def follow(self, now: int) -> None:
        """Read the input, and move the camera and the layers."""
        level, root, play = self._level, self.root, self.play
        seconds, self._time = (now - self._time) / SECOND, now
        if play is None or not root.is_inside_tree():
            return
        if not root.is_visible_in_tree():
            self.camera.rest()
            return
        if self._input is not None:
            self._input.poll()
            if self._input.went_down(OVERLAY_ACTION):
                level.debug_overlay = not level.debug_overlay
        if level.use_camera and (hero := self._hero_point(play, now)) is not None:
            self.camera.follow(play, hero, level.view_height, seconds)
        else:
            self.camera.rest()
        self._scroll()
        self._figures.queue_redraw()

    def _scroll(self) -> None:
        if self.play is not None and self.root.is_visible_in_tree():
            self.picture.scroll(self.rect().position)

    def rect(self) -> Rect2:
        """The pixels of the stage that the viewport shows."""
        to_stage = self.root.get_global_transform_with_canvas().affine_inverse()
        return to_stage * self.root.get_viewport_rect()

    def _hero_point(self, play: StagePlay, now: int) -> Vector2 | None:
        if (hero := play.hero) is None:
            return None
        if isinstance(hero, Entity):
            return Vector2(*hero.position) * play.cell_size
        centre = Vector2(hero.tile.x, hero.tile.y)
        if (step := hero.mover.motion) is not None and step.duration:
            centre = Vector2(*step.origin).lerp(Vector2(*step.target), step.progress(now))
        return (centre + Vector2(*hero.size) / 2) * play.cell_size

    def _canvas(self, name: str, z_index: int) -> Node2D:
        node = Node2D()
        node.name, node.z_index = name, z_index
        self.root.add_child(node)
        return node

    def _draw_figures(self) -> None:
        if self.play is not None:
            draw_figures(self._figures, self.play)


def _static_body(stage: LevelDefinition) -> StaticBody2D:
    body = StaticBody2D()
    body.name = "Collisions"
    for x, y, width, height in stage.collisions:
        if width and height:
            holder, shape = CollisionShape2D(), RectangleShape2D()
            shape.size = Vector2(width, height)
            holder.shape, holder.position = shape, Vector2(x + width / 2, y + height / 2)
            holder.visible = False  # The editor would tint the whole picture with them.
            body.add_child(holder)
    return body
