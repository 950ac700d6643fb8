"""The player's settings, as plain data. This needs no engine."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Annotated

import yaml

from tilestep import load_data

Bindings = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Preferences:
    """What the settings file holds. Volumes count from 0 to 10."""

    music: Annotated[int, range(11)] = 7
    effects: Annotated[int, range(11)] = 8
    full_screen: bool = False
    controls: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The controls of each action that the player has changed, such as "key W" or "button 2"."""


def load_preferences(path: str) -> Preferences:
    """The file's settings, or the usual ones if there is no file. Raises `DataError`."""
    return load_data(path, Preferences) if os.path.exists(path) else Preferences()


def save_preferences(path: str, preferences: Preferences) -> None:
    """Write the file in one step, so that a crash leaves the old one. Raises `OSError`."""
    with open(f"{path}.new", "w", encoding="utf-8") as file:
        yaml.safe_dump(asdict(preferences), file, default_flow_style=None, sort_keys=False)
    os.replace(f"{path}.new", path)


def rebound(bindings: Bindings, action: str, old: str | None, new: str) -> Bindings:
    """Give an action the control `new` in place of `old`. An action that had `new` gets `old`.

    Raises `LookupError` with that action's name if it would be left with no key, or no button.
    """
    changed = {}
    for name, controls in bindings.items():
        swapped = [new if it == old else old if it == new else it for it in controls]
        if name == action and old is None:
            swapped = [*controls] if new in controls else [*controls, new]
        changed[name] = tuple(it for it in swapped if it is not None)
        if new in controls and not of_kind(changed[name], is_key(new)):
            raise LookupError(name)
    return changed


def is_key(control: str) -> bool:
    """Whether it is on the keyboard, and not on a gamepad."""
    return control.startswith("key ")


def of_kind(controls: tuple[str, ...], keys: bool) -> list[str]:
    """The keys among some controls, or else the others."""
    return [it for it in controls if is_key(it) == keys]
