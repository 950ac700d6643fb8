"""The steps of many tiles at once, moved in one loop in place of a tween each."""

from typing import Any

from godot import Node2D, Tween, Vector2

Glide = tuple[Vector2, Vector2, int, int, tuple[int, int] | None]
"""From where to where, the start and duration in microseconds, and any transition and ease."""

TWEENS_AT_ONCE = 16
"""Beyond so many steps in progress, a further one gets its tween only if a script asks for it."""

_LINEAR = Tween.TRANS_LINEAR


def curve_of(layer: Any) -> tuple[int, int] | None:
    """The transition and ease of a layer's steps; None if they move evenly."""
    transition = layer.step_transition
    return None if transition == _LINEAR else (transition, layer.step_ease)


def follow_glides(glides: dict[Node2D, Glide], now: int) -> None:
    """Put each node where its tween would, and forget those that have arrived."""
    place, between, arrived = Node2D.set_position, Vector2.lerp, []
    for node, (origin, target, start, duration, curve) in glides.items():
        part = (now - start) / duration
        if part >= 1.0:
            arrived.append(node)
            place(node, target)
        elif curve is None:
            place(node, between(origin, target, part))
        else:
            place(node, Tween.interpolate_value(origin, target - origin, part, 1.0, *curve))
    for node in arrived:
        del glides[node]
