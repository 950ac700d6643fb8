"""A save's file: its name, its keys, and what a menu shows of it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from ..._data.words import quoted
from ...world import DataError, Fault
from .._store import read_stored

FORMAT = 1
SUFFIX = ".save"

Migration = Callable[[dict[str, Any]], dict[str, Any] | None]

_UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each format before `FORMAT`, what turns a file's data into that of the next."""

_LONGEST_NAME = 50
_NAME = re.compile(rf"\w(?:[\w .-]{{0,{_LONGEST_NAME - 2}}}\w)?")
_KEYS = {
    "game_version": int,
    "saved_at": str,
    "play_time": int | float,
    "info": dict,
    "world": dict,
    "restart": dict | None,
    "recording": dict | None,
}
_WORLD_KEYS = {"tick": int, "tick_rate": int, "last_id": int, "random": list, "state": dict}


class SaveError(DataError):
    """A slot cannot be written, read or loaded. The file and the world are as they were."""


@dataclass(frozen=True, slots=True)
class SaveSlot:
    """What a menu shows of a save. If it cannot be loaded, `problem` says why."""

    name: str
    path: str
    saved_at: datetime
    """In UTC. For a damaged file, when it was last changed."""
    play_time: float = 0.0
    """In seconds of the world's time, with moves that were undone."""
    info: Mapping[str, Any] = field(default_factory=dict)
    problem: str | None = None


def save_error(path: str | os.PathLike[str], message: str) -> SaveError:
    """The error for a save as a whole."""
    return SaveError([Fault(os.fspath(path), 1, message)])


def is_slot_name(name: str) -> bool:
    """Whether it is safe as a part of a file's name."""
    return _NAME.fullmatch(name) is not None


def slot_name(slot: str | int) -> str:
    """A slot's name as text. Raises `ValueError` for one that could name another file."""
    if isinstance(slot, bool) or not isinstance(slot, str | int):
        raise TypeError(f"a slot is named by text or a whole number, not {slot!r}")
    if not is_slot_name(name := str(slot)):
        raise ValueError(
            f"{quoted(name)} cannot name a slot; use up to {_LONGEST_NAME} letters and digits, "
            'with spaces, ".", "-" or "_" between them'
        )
    return name


def read_save(path: str | os.PathLike[str]) -> dict[str, Any]:
    """A save's data in today's format, with `saved_at` as a time. Raises `SaveError`."""
    try:
        version, data = read_stored(path, "save", FORMAT)
    except DataError as error:
        raise SaveError(error.faults) from None
    for old in range(version, FORMAT):
        data = _UPGRADES[old](data)
    _require(path, data, _KEYS)
    _require(path, data["world"], _WORLD_KEYS)
    try:
        data["saved_at"] = datetime.fromisoformat(data["saved_at"]).astimezone(UTC)
        data["play_time"] = float(data["play_time"])
    except (ValueError, OverflowError):
        raise save_error(path, "the save is damaged: its times cannot be read") from None
    if data["game_version"] < 1 or data["play_time"] < 0:
        raise save_error(path, "the save is damaged: its version or play time is too low")
    return data


def summarise_save(path: str | os.PathLike[str]) -> str:
    """One line about a save, for `tilestep check`."""
    data = read_save(path)
    minutes, seconds = divmod(int(data["play_time"]), 60)
    floors = sum(name.startswith("floor:") for name in data["world"]["state"])
    return (
        f"a save of game version {data['game_version']} from {data['saved_at']:%Y-%m-%d %H:%M} "
        f"UTC, {minutes}:{seconds:02} played, {floors:,} floor{'' if floors == 1 else 's'}"
        f"{'' if data.get('recording') is None else ', with a recording'}"
    )


def _require(path: str | os.PathLike[str], data: dict[str, Any], keys: Mapping[str, Any]) -> None:
    for key, kind in keys.items():
        if not isinstance(data.get(key), kind):
            raise save_error(path, f'the save is damaged: "{key}" is missing or of the wrong kind')
