"""What is printed on the key or button of an action."""

from godot import (
    OS,
    DisplayServer,
    InputEvent,
    InputEventJoypadButton,
    InputEventJoypadMotion,
    InputEventKey,
    InputEventMouseButton,
    InputMap,
    JoyAxis,
)

_BUTTONS = (
    "A",
    "B",
    "X",
    "Y",
    "Back",
    "Guide",
    "Start",
    "L3",
    "R3",
    "LB",
    "RB",
    "↑",
    "↓",
    "←",
    "→",
)
"""By their numbers in `JoyButton`."""
_CLICKS = {1: "Click", 2: "Right click", 3: "Middle click"}

Device = type[InputEvent] | tuple[type[InputEvent], ...]
"""The events that come from it."""
GAMEPAD = InputEventJoypadButton, InputEventJoypadMotion


def control_name(action: str, device: Device = InputEventKey) -> str:
    """The action's first control on a device, or else its first key; "?" if it has neither."""
    controls = InputMap.action_get_events(action)
    events = (it for kind in (device, InputEventKey) for it in controls if isinstance(it, kind))
    return next(map(event_name, events), "?")


def event_name(event: InputEvent) -> str:
    """What is printed on a key, or on a button or trigger of a gamepad; or a mouse's click."""
    if isinstance(event, InputEventMouseButton):
        return _CLICKS.get(event.button_index, f"Mouse {event.button_index:d}")
    if isinstance(event, InputEventJoypadMotion):
        return "LT" if event.axis == JoyAxis.JOY_AXIS_TRIGGER_LEFT else "RT"
    if isinstance(event, InputEventJoypadButton):
        number = event.button_index
        return _BUTTONS[number] if 0 <= number < len(_BUTTONS) else f"Button {number:d}"
    assert isinstance(event, InputEventKey)
    key = event.keycode or event.physical_keycode
    # A key is bound by its place, and the player's layout says what is printed there. A browser
    # does not tell.
    if not event.keycode and DisplayServer.get_name() not in ("headless", "web"):
        key = DisplayServer.keyboard_get_keycode_from_physical(key)
    return OS.get_keycode_string(key)
