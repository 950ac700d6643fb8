"""The keys and buttons of the input actions that a project has not defined."""

from collections.abc import Iterator

from godot import (
    InputEvent,
    InputEventJoypadButton,
    InputEventJoypadMotion,
    InputEventKey,
    InputEventMouseButton,
    InputMap,
    JoyAxis,
    JoyButton,
    Key,
    MouseButton,
)

_ANY_DEVICE = -1
_DEAD_ZONE = 0.5
_X, _Y = JoyAxis.JOY_AXIS_LEFT_X, JoyAxis.JOY_AXIS_LEFT_Y

_Control = Key | JoyButton | MouseButton | tuple[JoyAxis, int]

_CONTROLS: dict[str, tuple[_Control, ...]] = {
    "left": (Key.KEY_LEFT, Key.KEY_A, JoyButton.JOY_BUTTON_DPAD_LEFT, (_X, -1)),
    "right": (Key.KEY_RIGHT, Key.KEY_D, JoyButton.JOY_BUTTON_DPAD_RIGHT, (_X, 1)),
    "up": (Key.KEY_UP, Key.KEY_W, JoyButton.JOY_BUTTON_DPAD_UP, (_Y, -1)),
    "down": (Key.KEY_DOWN, Key.KEY_S, JoyButton.JOY_BUTTON_DPAD_DOWN, (_Y, 1)),
    "interact": (Key.KEY_E, Key.KEY_SPACE, Key.KEY_ENTER, JoyButton.JOY_BUTTON_A),
    "wait": (Key.KEY_PERIOD, JoyButton.JOY_BUTTON_X),
    "click": (MouseButton.MOUSE_BUTTON_LEFT,),
    "jump": (Key.KEY_SPACE, Key.KEY_UP, Key.KEY_W, JoyButton.JOY_BUTTON_A),
    "strike": (Key.KEY_X, Key.KEY_J, JoyButton.JOY_BUTTON_X),
    "attack": (Key.KEY_X, Key.KEY_J, JoyButton.JOY_BUTTON_RIGHT_SHOULDER),
    "undo": (Key.KEY_Z, Key.KEY_U, Key.KEY_BACKSPACE, JoyButton.JOY_BUTTON_BACK),
    "redo": (Key.KEY_Y, JoyButton.JOY_BUTTON_RIGHT_STICK),
    "save": (Key.KEY_F5,),
    "load": (Key.KEY_F6, Key.KEY_F9),  # F9 also suspends a game that the editor runs.
    "pause": (Key.KEY_SPACE, JoyButton.JOY_BUTTON_A),
    "faster": (Key.KEY_RIGHT, JoyButton.JOY_BUTTON_DPAD_RIGHT),
    "slower": (Key.KEY_LEFT, JoyButton.JOY_BUTTON_DPAD_LEFT),
    "overlay": (Key.KEY_F3,),
    "leave": (Key.KEY_ESCAPE, JoyButton.JOY_BUTTON_B),
    "menu": (Key.KEY_ESCAPE, JoyButton.JOY_BUTTON_START),
    "items": (Key.KEY_I, JoyButton.JOY_BUTTON_LEFT_SHOULDER),
    "manual": (Key.KEY_M, JoyButton.JOY_BUTTON_LEFT_STICK),
    "restart": (Key.KEY_R, JoyButton.JOY_BUTTON_Y),
    "next_level": (Key.KEY_N, Key.KEY_PAGEDOWN, JoyButton.JOY_BUTTON_RIGHT_SHOULDER),
    "previous_level": (Key.KEY_P, Key.KEY_PAGEUP, JoyButton.JOY_BUTTON_LEFT_SHOULDER),
    "pick_level": (Key.KEY_ESCAPE, JoyButton.JOY_BUTTON_START, JoyButton.JOY_BUTTON_B),
}


def ensure_action(action: str, purpose: str) -> None:
    """Add an action that the InputMap lacks, with the usual controls for its purpose."""
    if not InputMap.has_action(action):
        InputMap.add_action(action, _DEAD_ZONE)
        for event in _events(purpose):
            event.device = _ANY_DEVICE
            InputMap.action_add_event(action, event)


def _events(purpose: str) -> Iterator[InputEvent]:
    for control in _CONTROLS[purpose]:
        if isinstance(control, Key):
            key = InputEventKey()
            key.physical_keycode = control
            yield key
        elif isinstance(control, JoyButton):
            button = InputEventJoypadButton()
            button.button_index = control
            yield button
        elif isinstance(control, MouseButton):
            click = InputEventMouseButton()
            click.button_index = control
            yield click
        else:
            tilt = InputEventJoypadMotion()
            tilt.axis, tilt.axis_value = control
            yield tilt
