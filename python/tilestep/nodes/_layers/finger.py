"""Tells a tap on a touch screen from a swipe."""

from enum import Enum, auto

from godot import InputEventScreenDrag, InputEventScreenTouch, Vector2

from ...grid import FaceDirection

_SWIPE = 0.05
"""How far a finger moves before it swipes, as a part of the viewport's shorter side."""


class Tap(Enum):
    """A touch that ended where it began."""

    ONE_FINGER = auto()
    TWO_FINGERS = auto()


class Finger:
    """Follows the first finger that comes down. Each touch makes one gesture at most."""

    def __init__(self) -> None:
        self._index: int | None = None
        self._start = Vector2()
        self._tap = Tap.ONE_FINGER
        self.swipe = Vector2()
        """How far the finger had moved when it made its latest gesture."""

    def forget(self) -> None:
        """Make nothing of the touch that is under way."""
        self._index = None

    def follow(
        self, event: InputEventScreenTouch | InputEventScreenDrag, viewport: Vector2
    ) -> FaceDirection | Tap | None:
        """The direction of a swipe as soon as it is one, or a tap as its finger lifts."""
        if event.is_pressed():
            # The same finger comes down twice if a control took the event of its lifting.
            if self._index in (None, event.index):
                self._index, self._start, self._tap = event.index, event.position, Tap.ONE_FINGER
            else:
                self._tap = Tap.TWO_FINGERS
            return None
        if event.index != self._index:
            return None
        self.swipe = way = event.position - self._start
        is_swipe = way.length() >= _SWIPE * min(viewport.x, viewport.y)
        if isinstance(event, InputEventScreenDrag) and not is_swipe:
            return None
        self.forget()
        if event.is_canceled():
            return None
        return _direction(way) if is_swipe else self._tap


def _direction(way: Vector2) -> FaceDirection:
    if abs(way.x) > abs(way.y):
        return FaceDirection.RIGHT if way.x > 0 else FaceDirection.LEFT
    return FaceDirection.DOWN if way.y > 0 else FaceDirection.UP
