"""One step as it is seen: a Godot tween and walk frames, both on the world's clock."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from godot import Engine, Node2D, Tween, Vector2

from ...motion import Motion
from ...world._internal import SECOND

_LINEAR = Tween.TRANS_LINEAR


class Stride:
    """Slides a node during a motion.

    The tween is paused, and stepped by hand to the world's time. Left to run, it would start on
    a frame and not between two, and lose the rest of that frame on every step.
    """

    __slots__ = ("_due", "_frames", "_show", "_shown", "motion", "tween")

    def __init__(self, motion: Motion) -> None:
        self.motion = motion
        self.tween: Any = None
        self._shown = motion.start
        self._frames: list[tuple[float, int]] = []
        self._due = math.inf

    def slide(self, node: Node2D, target: Vector2, curve: tuple[int, int] | None) -> None:
        """Move a node from where it is: evenly, or with a transition and an ease."""
        self.tween = Engine.get_main_loop().create_tween()
        self.tween.pause()
        seconds = self.motion.duration / SECOND
        tweener = self.tween.tween_property(node, "position", target, seconds)
        if curve is not None:
            tweener.set_trans(curve[0]).set_ease(curve[1])

    def arc(self, body: Node2D, ground: float, height: float) -> None:
        """Throw the picture up and let it fall, while its node stays on the ground for sorting."""
        half = self.motion.duration / SECOND / 2
        up = self.tween.parallel().tween_property(body, "position:y", ground - height, half)
        up.set_trans(Tween.TRANS_QUAD).set_ease(Tween.EASE_OUT)
        down = self.tween.parallel().tween_property(body, "position:y", ground, half)
        down.set_trans(Tween.TRANS_QUAD).set_ease(Tween.EASE_IN).set_delay(half)
        down.from_(ground - height)

    def play(self, frames: list[int], show: Callable[[int], None]) -> None:
        """Show these tile numbers in turn, each for an equal part of the step."""
        start, part = self.motion.start, self.motion.duration / len(frames)
        self._frames = [(start + index * part, num) for index, num in enumerate(frames)][::-1]
        self._show, self._due = show, start

    def follow(self, now: int) -> None:
        """Catch up with the world."""
        if now > self._shown and self.tween is not None:
            self.tween.custom_step((now - self._shown) / SECOND)
            self._shown = now
        if now >= self._due:
            frames = self._frames
            while frames and frames[-1][0] <= now:
                num = frames.pop()[1]
            self._due = frames[-1][0] if frames else math.inf
            self._show(num)

    def end(self, now: int) -> None:
        """Stop. If the step's time is over, the tween finishes, for those who await it."""
        tween, self.tween, self._due = self.tween, None, math.inf
        if tween is None:
            return
        if now >= self.motion.start + self.motion.duration:
            tween.custom_step(self.motion.duration / SECOND)
        else:
            tween.kill()


def curve_of(layer: Any) -> tuple[int, int] | None:
    """The transition and ease of a layer's steps; None if they move evenly."""
    transition = layer.step_transition
    return None if transition == _LINEAR else (transition, layer.step_ease)


def walk_frames(cycle: tuple[int, ...], steps: int, phase: int, backwards: bool) -> list[int]:
    """The frames for step number `phase` of a cycle that is spread over `steps` steps."""
    ordered, phase = (cycle[::-1] if backwards else cycle), phase % steps
    first = phase * len(cycle) // steps
    return list(ordered[first : max(first + 1, (phase + 1) * len(cycle) // steps)])
