"""What is printed on the key or button of an action."""

from godot import (
    InputEvent,
    InputEventJoypadButton,
    InputEventJoypadMotion,
    InputEventKey,
    InputMap,
)

from tilestep.nodes import SettingsScreen

_ARROWS = {"Pad up": "↑", "Pad down": "↓", "Pad left": "←", "Pad right": "→"}

Device = type[InputEvent] | tuple[type[InputEvent], ...]
"""The events that come from it."""
GAMEPAD = InputEventJoypadButton, InputEventJoypadMotion


def control_name(action: str, device: Device = InputEventKey) -> str:
    """The action's first control on a device, or else its first key; "?" if it has neither."""
    controls = InputMap.action_get_events(action)
    events = (it for kind in (device, InputEventKey) for it in controls if isinstance(it, kind))
    name = next(map(SettingsScreen.name_of, events), "?")
    return _ARROWS.get(name, name)
