"""A save's file: its name, its keys, and what a menu shows of it."""

from __future__ import annotations

import contextlib
import os
import posixpath
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import field
from datetime import UTC, datetime
from typing import Any

from ..._data.words import quoted
from ..._dataclass import dataclass
from ...world import DataError, Fault
from .._store import read_header, read_stored, real_path
from .writing import finish_writes

FORMAT = 2
SUFFIX = ".save"

Migration = Callable[[dict[str, Any]], dict[str, Any] | None]

_LONGEST_NAME = 50
_BETWEEN, _JOINERS = " .-", "_\u200c\u200d\u00b7\u30fb\u3000\u05f3\u05f4\u0f0b"
_HEADER_KEYS = {
    "game_version": int,
    "saved_at": str,
    "play_time": int | float,
    "info": dict,
    "seed": int | None,
    "scene": str | None,
}
_KEYS = {"world": dict, "restart": dict | None, "recording": dict | None, "baseline": dict | None}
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
    seed: int | None = None
    """That of the saved world. None in a save of format 1."""
    scene: str = ""
    """The path of the scene that it is of, if any."""


def save_error(path: str | os.PathLike[str], message: str) -> SaveError:
    """The error for a save as a whole."""
    return SaveError([Fault(os.fspath(path), 1, message)])


def is_slot_name(name: str) -> bool:
    """Whether it is safe as a part of a file's name."""
    # Many scripts need marks or joiners, which are no letters to `\w`.
    return (
        0 < len(name) <= _LONGEST_NAME
        and all(unicodedata.category(it)[0] in "LMN" or it in _BETWEEN + _JOINERS for it in name)
        and name == name.strip(_BETWEEN)
    )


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


def slot_path(folder: str, slot: str | int) -> str:
    """Where a slot's file is."""
    return posixpath.join(folder, slot_name(slot) + SUFFIX)


def slot_of(name: str, path: str, header: Mapping[str, Any]) -> SaveSlot:
    """What a menu shows of a save that has been read."""
    times, origin = (header["saved_at"], header["play_time"]), header.get("scene") or ""
    return SaveSlot(name, path, *times, header["info"], seed=header.get("seed"), scene=origin)


def check_version(path: str, old: int, version: int, migrations: Mapping[int, object]) -> None:
    """Raise `SaveError` unless a save of version `old` can be brought up to the game's."""
    versions = f"it is of version {old}, and the game of version {version}"
    if old > version:
        raise save_error(path, f"the save is from a newer game: {versions}; update the game")
    if any(step not in migrations for step in range(old, version)):
        raise save_error(path, f"the save is too old, and has no migration: {versions}")


def list_slots(folder: str, version: int, migrations: Mapping[int, object]) -> list[SaveSlot]:
    """A folder's saves by their headers, the newest first."""
    finish_writes()
    try:
        files = os.listdir(real_path(folder))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise save_error(folder, f"cannot list the saves: {error.strerror}") from error
    names, found = (it.removesuffix(SUFFIX) for it in sorted(files) if it.endswith(SUFFIX)), []
    for name in filter(is_slot_name, names):
        path = slot_path(folder, name)
        try:
            header = _checked(path, read_header)
            check_version(path, header["game_version"], version, migrations)
            found.append(slot_of(name, path, header))
        except SaveError as error:
            changed = 0.0
            with contextlib.suppress(OSError):
                changed = real_path(path).stat().st_mtime
            cause = error.faults[0].cause
            found.append(SaveSlot(name, path, datetime.fromtimestamp(changed, UTC), problem=cause))
    return sorted(found, key=lambda slot: slot.saved_at, reverse=True)


def read_save(path: str | os.PathLike[str]) -> dict[str, Any]:
    """A save's header and data, with `saved_at` as a time. Raises `SaveError`."""
    finish_writes()
    data = _checked(path, read_stored)
    _require(path, data, _KEYS)
    _require(path, data["world"], _WORLD_KEYS)
    return data


def _checked(path: str | os.PathLike[str], read: Callable[..., tuple[int, Any]]) -> dict[str, Any]:
    try:
        data: dict[str, Any] = read(path, "save", FORMAT)[1]
    except DataError as error:
        raise SaveError(error.faults) from None
    _require(path, data, _HEADER_KEYS)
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
    floors = count if isinstance(count := data.get("floors"), int) else floors
    return (
        f"a save of game version {data['game_version']} from {data['saved_at']:%Y-%m-%d %H:%M} "
        f"UTC, {minutes}:{seconds:02} played, {floors:,} floor{'' if floors == 1 else 's'}"
        f"{'' if data.get('recording') is None else ', with a recording'}"
    )


def _require(path: str | os.PathLike[str], data: dict[str, Any], keys: Mapping[str, Any]) -> None:
    for key, kind in keys.items():
        if not isinstance(data.get(key), kind):
            raise save_error(path, f'the save is damaged: "{key}" is missing or of the wrong kind')
