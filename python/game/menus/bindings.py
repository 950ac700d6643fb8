"""Between the engine's InputMap and controls as words: "key W", "button 2", "trigger 5"."""

from godot import (
    OS,
    InputEvent,
    InputEventJoypadButton,
    InputEventJoypadMotion,
    InputEventKey,
    InputMap,
    JoyAxis,
    JoyButton,
    ProjectSettings,
)

from .preferences import Bindings

_TRIGGERS = JoyAxis.JOY_AXIS_TRIGGER_LEFT, JoyAxis.JOY_AXIS_TRIGGER_RIGHT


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
    """Those of project.godot."""
    events = ProjectSettings.get_setting(f"input/{action}")["events"]
    return tuple(filter(None, map(control_of, events)))


def bind(bindings: Bindings) -> None:
    """Put controls into the InputMap. If one is unknown, raises `ValueError` and changes none."""
    events = {action: [*map(event_of, controls)] for action, controls in bindings.items()}
    for action, new in events.items():
        for old in InputMap.action_get_events(action):
            if control_of(old):
                InputMap.action_erase_event(action, old)
        for event in new:
            InputMap.action_add_event(action, event)
