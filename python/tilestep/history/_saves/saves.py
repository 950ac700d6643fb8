"""Saving a world in named slots, and loading it again."""

from __future__ import annotations

import contextlib
import operator
import os
import posixpath
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from ...motion import AutoSaveMoment, DynamicTile, Realm, Walker
from ...world import Hookable, World
from ...world._internal import plain
from .._replay.playback import Playback
from .._replay.recorder import Recorder
from .._store import real_path, write_stored
from .._undo.undo import load_with_point, restart_point
from .slots import (
    FORMAT,
    SUFFIX,
    Migration,
    SaveError,
    SaveSlot,
    is_slot_name,
    read_save,
    save_error,
    slot_name,
)


class Saves(Hookable, hooks=("on_save", "on_load")):
    """A world's slots, each a file in `folder`. Make it when the world has been set up.

    `migrations[n](snapshot)` turns a snapshot of the game's version `n` into one of `n + 1`.
    A hero mover with `auto_save` on writes to `autosave_slot`. Each hook gets `(saves, slot)`.
    """

    def __init__(
        self,
        world: World,
        folder: str | os.PathLike[str] = "user://saves",
        version: int = 1,
        migrations: Mapping[int, Migration] | None = None,
        *,
        autosave_slot: str | int | None = "autosave",
    ) -> None:
        super().__init__()
        if operator.index(version) < 1:
            raise ValueError(f"a game's version counts from 1, so cannot be {version}")
        self._migrations = dict(migrations or {})
        for old in self._migrations:
            if old not in range(1, version):
                raise ValueError(
                    f"migrations[{old!r}] would never run: its key is the version that it starts "
                    f"from, and the game's is {version}"
                )
        self.world = world
        """The world that it belongs to."""
        self.folder = os.fspath(folder)
        self.version = operator.index(version)
        """The game's own version, which is written into each save."""
        self.autosave_slot = None if autosave_slot is None else slot_name(autosave_slot)
        self.info: dict[str, Any] = {}
        """Plain data for a menu, which goes into every save."""
        self._played, self._counted_ticks = 0.0, 0
        # What the game removes from now on comes back from a save as the same object.
        self._pinned = world.state_parts.pin()
        self._realm: Realm | None = None
        self._hero: Walker | None = None
        self._listening = [world.add_hook(on_tick=self._follow_hero)]
        self._follow_hero()

    @property
    def play_time(self) -> float:
        """The seconds played, those before the save that was loaded included."""
        return self._played + (self.world.ticks_played - self._counted_ticks) / self.world.tick_rate

    def save(self, slot: str | int, info: Mapping[str, Any] | None = None) -> SaveSlot:
        """Write the world as it is now, with `info` on top of `self.info`. Raises `SaveError`.

        While the world plays a recording back, nothing is written.
        """
        name, path, world = slot_name(slot), self._path(slot), self.world
        world.state_parts.check_restorable()
        if world.restoring:
            raise RuntimeError("the world is being restored; save from on_restore, or later")
        shown = plain({**self.info, **(info or {})})
        saved = SaveSlot(name, path, datetime.now(UTC), self.play_time, shown)
        if _is_played_back(world):
            return saved
        recorder = Recorder.of(world)
        data = {
            "game_version": self.version,
            "saved_at": saved.saved_at.isoformat(),
            "play_time": saved.play_time,
            "info": shown,
            "world": world.snapshot(),
            "restart": restart_point(world),
            "recording": None if recorder is None else recorder.carry(),
        }
        try:
            write_stored(path, "save", FORMAT, data)
        except OSError as error:
            raise save_error(path, f"cannot write the save: {error.strerror}") from error
        except ValueError as error:
            raise save_error(path, f"cannot write the save: {error}") from error
        self.notify_hooks(world.scheduler, "on_save", self, saved)
        return saved

    def load(self, slot: str | int) -> SaveSlot:
        """Put the world in the saved state: now, or if it is ticking, when that tick is over.

        Raises `SaveError`, and changes nothing, if the slot is empty, damaged or too new.
        """
        name, path = slot_name(slot), self._path(slot)
        if _is_played_back(self.world):
            # The recording has what was loaded, and this player's slots have nothing to do with it.
            return SaveSlot(name, path, datetime.now(UTC), self.play_time, plain(self.info))
        data = self._read(path)
        loaded = SaveSlot(name, path, data["saved_at"], data["play_time"], data["info"])
        snapshot = self._migrated(path, data["world"], data["game_version"])
        if (point := data.get("restart")) is not None:
            point = self._migrated(path, point, data["game_version"])
        # What an older game recorded would not play in this one.
        carried = data.get("recording") if data["game_version"] == self.version else None
        self.world.scheduler.when_idle(lambda: self._load(loaded, snapshot, point, carried))
        return loaded

    def slots(self) -> list[SaveSlot]:
        """All the folder's saves, the newest first. One that cannot be loaded has a `problem`."""
        try:
            files = os.listdir(real_path(self.folder))
        except FileNotFoundError:
            return []
        except OSError as error:
            raise save_error(self.folder, f"cannot list the saves: {error.strerror}") from error
        names = [file.removesuffix(SUFFIX) for file in sorted(files) if file.endswith(SUFFIX)]
        found = [self._describe(name) for name in names if is_slot_name(name)]
        return sorted(found, key=lambda slot: slot.saved_at, reverse=True)

    def delete(self, slot: str | int) -> None:
        """Remove a slot's file, if it has one."""
        path = self._path(slot)
        try:
            if not _is_played_back(self.world):
                real_path(path).unlink(missing_ok=True)
        except OSError as error:
            raise save_error(path, f"cannot delete the save: {error.strerror}") from error

    def close(self) -> None:
        """Stop saving by itself."""
        self.autosave_slot = None
        while self._listening:
            self._listening.pop().unload()

    def _path(self, slot: str | int) -> str:
        return posixpath.join(self.folder, slot_name(slot) + SUFFIX)

    def _read(self, path: str) -> dict[str, Any]:
        data = read_save(path)
        old = data["game_version"]
        versions = f"it is of version {old}, and the game of version {self.version}"
        if old > self.version:
            raise save_error(path, f"the save is from a newer game: {versions}; update the game")
        if any(step not in self._migrations for step in range(old, self.version)):
            raise save_error(path, f"the save is too old, and has no migration: {versions}")
        return data

    def _describe(self, name: str) -> SaveSlot:
        path = self._path(name)
        try:
            data = self._read(path)
        except SaveError as error:
            changed = 0.0
            with contextlib.suppress(OSError):
                changed = real_path(path).stat().st_mtime
            cause = error.faults[0].cause
            return SaveSlot(name, path, datetime.fromtimestamp(changed, UTC), problem=cause)
        return SaveSlot(name, path, data["saved_at"], data["play_time"], data["info"])

    def _migrated(self, path: str, snapshot: dict[str, Any], version: int) -> dict[str, Any]:
        for old in range(version, self.version):
            try:
                changed = self._migrations[old](snapshot)
                snapshot = plain(snapshot if changed is None else changed)
            except Exception as error:
                cause = f"the migration from version {old} failed: {_told(error)}"
                raise save_error(path, cause) from error
        return snapshot

    def _load(
        self,
        loaded: SaveSlot,
        snapshot: dict[str, Any],
        point: dict[str, Any] | None,
        carried: dict[str, Any] | None,
    ) -> None:
        world = self.world
        try:
            load_with_point(world, snapshot, point)
        except Exception as error:
            cause = f"the save does not fit this game: {_told(error)}"
            raise save_error(loaded.path, cause) from error
        if (recorder := Recorder.of(world)) is not None:
            recorder.adopt(carried)
        self._played, self._counted_ticks = loaded.play_time, world.ticks_played
        self._follow_hero()
        self.notify_hooks(world.scheduler, "on_load", self, loaded)

    def _follow_hero(self, *_: object) -> None:
        """The realm may be made later than the saves, and any walker may become its hero."""
        if not self._listening:
            return
        if self._realm is None:
            self._realm = Realm.of(self.world)
            if self._realm is None:
                return
            self._listening.append(self._realm.add_hook(on_add_walker=self._listen_to))
        if (hero := self._realm.hero) is not self._hero and hero is not None:
            self._hero = hero
            self._listen_to(hero)

    def _listen_to(self, walker: Walker) -> None:
        walker.mover.remove_hook(self)
        walker.mover.add_hook(self, on_auto_save=self._autosave)

    def _autosave(self, moment: AutoSaveMoment, tile: DynamicTile, mover: object) -> None:
        if self.autosave_slot is not None and not self.world.restoring:
            self.save(self.autosave_slot)


def _is_played_back(world: World) -> bool:
    return Playback.of(world) is not None


def _told(error: Exception) -> str:
    text = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
    return ", ".join([text[:300], *getattr(error, "__notes__", ())])
