"""Between the engine's InputMap and controls as words: "key W", "button 2", "trigger 5"."""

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
    JoyButton,
    ProjectSettings,
)

from .preferences import Bindings

_TRIGGERS = JoyAxis.JOY_AXIS_TRIGGER_LEFT, JoyAxis.JOY_AXIS_TRIGGER_RIGHT
_BUTTONS = (
    *("A", "B", "X", "Y", "Back", "Guide", "Start", "L3", "R3", "LB", "RB"),
    *("Pad up", "Pad down", "Pad left", "Pad right"),
)
"""By their numbers in `JoyButton`."""
_CLICKS = {1: "Click", 2: "Right click", 3: "Middle click"}

_first_controls: dict[str, tuple[str, ...]] = {}
"""Of the actions that the project does not define. Like the InputMap, it outlasts all scenes."""


def control_of(event: InputEvent) -> str | None:
    """An event's control; None for the mouse and the sticks, which stay as they are."""
    if isinstance(event, InputEventKey) and (key := event.physical_keycode or event.keycode):
        return f"key {OS.get_keycode_string(key)}"
    if isinstance(event, InputEventJoypadButton):
        return f"button {event.button_index:d}"
    if isinstance(event, InputEventJoypadMotion) and event.axis in _TRIGGERS:
        return f"trigger {event.axis:d}"
    return None


def event_of(control: str) -> InputEvent:
    """The reverse of `control_of`. Raises `ValueError`."""
    kind, _, name = control.partition(" ")
    event: InputEvent
    if kind == "key" and (key := OS.find_keycode_from_string(name)):
        event = InputEventKey()
        event.physical_keycode = key
    elif kind == "button" and name in map(str, range(JoyButton.JOY_BUTTON_MAX)):
        event = InputEventJoypadButton()
        event.button_index = int(name)
    elif kind == "trigger" and name in (f"{axis:d}" for axis in _TRIGGERS):
        event = InputEventJoypadMotion()
        event.axis, event.axis_value = JoyAxis(int(name)), 1.0
    else:
        raise ValueError(f'unknown control "{control}"')
    event.device = -1  # Any gamepad.
    return event


def usual_controls(action: str) -> tuple[str, ...]:
    """Those of project.godot, or else those that the action had before any was changed."""
    if ProjectSettings.has_setting(f"input/{action}"):
        events = ProjectSettings.get_setting(f"input/{action}")["events"]
        return tuple(filter(None, map(control_of, events)))
    if action not in _first_controls and InputMap.has_action(action):
        events = InputMap.action_get_events(action)
        _first_controls[action] = tuple(filter(None, map(control_of, events)))
    return _first_controls.get(action, ())


def event_name(event: InputEvent) -> str:
    """What is printed on a key, or on a button or trigger of a gamepad; or a mouse's click."""
    if isinstance(event, InputEventMouseButton):
        return _CLICKS.get(event.button_index, f"Mouse {event.button_index:d}")
    if isinstance(event, InputEventJoypadMotion):
        return dict(zip(_TRIGGERS, ("LT", "RT"), strict=True)).get(event.axis, "Stick")
    if isinstance(event, InputEventJoypadButton):
        number = event.button_index
        return _BUTTONS[number] if 0 <= number < len(_BUTTONS) else f"Button {number:d}"
    if not isinstance(event, InputEventKey):
        return str(event.as_text())
    key = event.keycode or event.physical_keycode
    # A key is bound by its place, and the player's layout says what is printed there. A browser
    # does not tell.
    if not event.keycode and DisplayServer.get_name() not in ("headless", "web"):
        key = DisplayServer.keyboard_get_keycode_from_physical(key)
    return str(OS.get_keycode_string(key))


def bind(bindings: Bindings) -> None:
    """Put controls into the InputMap, for the actions that it has."""
    for action, controls in bindings.items():
        if not InputMap.has_action(action):
            continue
        usual_controls(action)
        # An action that is as it was keeps its events, which may be of keycodes or have modifiers.
        if tuple(filter(None, map(control_of, InputMap.action_get_events(action)))) == controls:
            continue
        for old in InputMap.action_get_events(action):
            if control_of(old):
                InputMap.action_erase_event(action, old)
        for event in map(event_of, controls):
            InputMap.action_add_event(action, event)
