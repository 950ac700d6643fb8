"""Turns keys and gamepads into a runner's commands."""

import math

from godot import Input

from ...world import World
from .._ui.actions import ensure_action

OVERLAY_ACTION = "debug_overlay"
_ACTIONS = {
    "move_left": "left",
    "move_right": "right",
    "jump": "jump",
    "strike": "strike",
    OVERLAY_ACTION: "overlay",
}


class RunnerInput:
    """Sends a command for each change. Actions that the InputMap lacks get the usual controls."""

    def __init__(self, world: World) -> None:
        self._world, self._way, self._jumping = world, 0.0, False
        self._down: dict[str, bool] = {}
        for action, purpose in _ACTIONS.items():
            ensure_action(action, purpose)

    def forget(self) -> None:
        """Send what is held, or not, anew: a load or an undo has changed what the runner knows."""
        self._way, self._jumping = math.nan, True

    def went_down(self, action: str) -> bool:
        """Whether an action was pressed since the last frame's asking, however briefly."""
        was, self._down[action] = self._down.get(action), Input.is_action_pressed(action)
        return bool(Input.is_action_just_pressed(action) or (self._down[action] and not was))

    def poll(self) -> None:
        """Read this frame's input."""
        send = self._world.send
        if (way := round(Input.get_axis("move_left", "move_right"), 1)) != self._way:
            self._way = way
            send("runner.run", way)
        if self.went_down("jump"):
            self._jumping = True
            send("runner.jump", True)
        if self._jumping and not Input.is_action_pressed("jump"):
            self._jumping = False
            send("runner.jump", False)
        if self.went_down("strike"):
            send("runner.strike")
