"""Repeats an action while it is held. The engine does that for keys, and not for a gamepad."""

from godot import Input

_FIRST_REPEAT, _REPEAT = 0.35, 0.08


class KeyRepeat:
    """Follows one action at a time."""

    def __init__(self) -> None:
        self.action = ""
        """The action that is held, if any."""
        self._wait = 0.0

    def hold(self, action: str) -> None:
        """Begin with an action that has just been pressed."""
        self.action, self._wait = action, _FIRST_REPEAT

    def release(self) -> None:
        """Repeat no more."""
        self.action = ""

    def is_due(self, delta: float) -> bool:
        """Let a frame pass, and tell whether the action repeats in it."""
        if not self.action or not Input.is_action_pressed(self.action):
            self.release()
            return False
        self._wait -= delta
        if self._wait > 0:
            return False
        self._wait = max(0.0, self._wait + _REPEAT)
        return True
