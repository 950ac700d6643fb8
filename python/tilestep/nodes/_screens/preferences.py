"""The player's settings as plain data, and their file."""

from __future__ import annotations

import errno
import os
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import Annotated

import yaml

from ..._data.files import disk_path
from ..._dataclass import dataclass
from ...world import load_data

LOUDEST = 10

Bindings = Mapping[str, tuple[str, ...]]
_Level = Annotated[int, range(LOUDEST + 1)]


@dataclass(frozen=True)
class Preferences:
    """What the player has changed."""

    volumes: Mapping[str, _Level] = field(default_factory=dict)
    """The level of each audio bus."""
    full_screen: bool | None = None
    controls: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The controls of each action, such as "key W" or "button 2"."""


@dataclass(frozen=True)
class _File(Preferences):
    """The first release had a key for each of its two buses."""

    music: _Level | None = None
    effects: _Level | None = None


def load_preferences(path: str) -> Preferences:
    """The file's settings, or none if there is no file. Raises `DataError`."""
    if (file := disk_path(path)) is None or not file.exists():
        return Preferences()
    read = load_data(path, _File)
    buses = (("Music", read.music), ("Effects", read.effects))
    volumes = {bus: level for bus, level in buses if level is not None} | dict(read.volumes)
    return Preferences(volumes, read.full_screen, read.controls)


def save_preferences(path: str, preferences: Preferences, *, keep_old: bool = False) -> None:
    """Write the file in one step, so that a crash leaves the old one. Raises `OSError`.

    With `keep_old`, the file that was there gets the further suffix ".old".
    """
    if (file := disk_path(path)) is None:
        raise OSError(errno.EROFS, "An exported game cannot write there; use user://", path)
    data: dict[str, object] = {"volumes": dict(preferences.volumes)}
    if preferences.full_screen is not None:
        data["full_screen"] = preferences.full_screen
    data["controls"] = {action: list(it) for action, it in preferences.controls.items()}
    file.parent.mkdir(parents=True, exist_ok=True)
    text = yaml.safe_dump(data, default_flow_style=None, sort_keys=False, allow_unicode=True)
    (draft := Path(f"{file}.new")).write_text(text, "utf-8")
    if keep_old and file.exists():
        os.replace(file, f"{file}.old")
    os.replace(draft, file)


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


def without_clashes(chosen: Bindings, usual: Bindings) -> Bindings:
    """The player's controls, and new ones for each other action that they take a control from.

    That happens when a game has gained an action since the player chose. As in `rebound`, the
    action gets a control that the taker gave up, if one is free.
    """
    bindings = {action: chosen.get(action, it) for action, it in usual.items()}
    for taker in (it for it in usual if it in chosen):
        # What two actions share in the project, they share on purpose.
        for taken in (it for it in chosen[taker] if it not in usual[taker]):
            used = {it for controls in bindings.values() for it in controls}
            free = [it for it in of_kind(usual[taker], is_key(taken)) if it not in used]
            for action, controls in bindings.items():
                if action not in chosen and taken in controls:
                    at = controls.index(taken)
                    bindings[action] = (*controls[:at], *free[:1], *controls[at + 1 :])
    return {**{action: it for action, it in bindings.items() if it != usual[action]}, **chosen}


def is_key(control: str) -> bool:
    """Whether it is on the keyboard, and not on a gamepad."""
    return control.startswith("key ")


def of_kind(controls: tuple[str, ...], keys: bool) -> list[str]:
    """The keys among some controls, or else the others."""
    return [it for it in controls if is_key(it) == keys]
