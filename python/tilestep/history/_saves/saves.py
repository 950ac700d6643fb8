"""Saving a world in named slots, and loading it again."""

from __future__ import annotations

import operator
import os
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Any

import numpy as np

from ..._data.words import quoted
from ..._unpromised import internal
from ...grid import TILE_MASK, GridFloor
from ...grid._internal import names_in_use
from ...motion import AutoSaveMoment, DynamicTile, Realm, Walker
from ...world import Hookable, World
from ...world._internal import SetUp, log, plain
from .._replay.playback import Playback
from .._replay.recorder import Recorder
from .._store import real_path
from .._undo.bump import Bump
from .._undo.undo import load_with_point
from .changes import Snapshot
from .draft import Draft
from .joining import Joined, join
from .slots import (
    Migration,
    SaveError,
    SaveSlot,
    check_version,
    list_slots,
    read_save,
    save_error,
    slot_name,
    slot_of,
    slot_path,
)
from .writing import finish_writes, write_now, write_soon


class Saves(Hookable, hooks=("on_save", "on_load", "on_save_failed")):
    """A world's slots, each a file in `folder`. Make it when the world has been set up.

    A save holds what play has changed since then, so a later version of the game can load it.
    It knows tiles by `tile_names`; by default, those of the scene or of the `load_tiles` in use.
    `migrations[n](snapshot)` turns a snapshot of the game's version `n` into one of `n + 1`.
    A hero mover with `auto_save` on writes to `autosave_slot`, as `save_soon` does.

    Its hooks are `on_save(saves, slot)`, once a file is on the disk, `on_load(saves, slot)`, and
    `on_save_failed(saves, error)`, with the `SaveError` of an autosave or of `save_soon`. Without
    that hook, such an error is logged.
    """

    def __init__(
        self,
        world: World,
        folder: str | os.PathLike[str] = "user://saves",
        version: int = 1,
        migrations: Mapping[int, Migration] | None = None,
        *,
        autosave_slot: str | int | None = "autosave",
        tile_names: Mapping[str, int] | None = None,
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
        set_up = SetUp.of(world)
        self.scene = set_up.scene
        """The scene that its saves are of. After a patch has moved that file, set the old path."""
        if tile_names is not None or set_up.names is None:
            names = dict(_names_in(world) if tile_names is None else tile_names)
            set_up.names = lambda: names
        if not set_up.is_under_way:
            set_up.end()
        self._played, self._counted_ticks = 0.0, 0
        # What the game removes from now on comes back from a save as the same object.
        self._pinned = world.state_parts.pin()
        self._realm: Realm | None = None
        self._hero: Walker | None = None
        # A hit whose autosave is written if it turns out to change something.
        self._bump: Bump | None = None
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
        self._settle_bump()
        saved, draft = self._gather(slot, info)
        if draft is not None:
            if error := write_now(saved.path, draft.steps()):
                raise error
            self._tell_of_end(saved, None)
        return saved

    def save_soon(self, slot: str | int, info: Mapping[str, Any] | None = None) -> None:
        """As `save`, for an autosave during play: no frame has to wait for the file.

        The state is taken now, and written over the next frames. Until then the slot keeps its old
        file, whole. Any save, load, list or delete of slots, `close`, and the end of the game first
        finish the writing. Then comes `on_save`, or else `on_save_failed`. Of several saves to one
        slot that all have to wait, only the latest is written. Where no asyncio loop runs, as in a
        plain script, there are no frames, and it is written at once.
        """
        self._settle_bump()
        self._write_soon(self._gather(slot, info)[1])

    def load(self, slot: str | int) -> SaveSlot:
        """Put the world in the saved state: now, or if it is ticking, when that tick is over.

        Raises `SaveError`, and changes nothing, if the save is missing, damaged or does not fit.
        """
        name, path = slot_name(slot), self._path(slot)
        self._settle_bump()
        if _is_played_back(self.world):
            # The recording has what was loaded, and this player's slots have nothing to do with it.
            return SaveSlot(name, path, datetime.now(UTC), self.play_time, plain(self.info))
        data = self._read(path)
        loaded = slot_of(name, path, data)
        if self.world.ticking:
            # For the caller's sake. It is joined again, since the tick may still change the ids.
            self._joined(path, data)
        self.world.scheduler.when_idle(lambda: self._load(loaded, data))
        return loaded

    def slots(self) -> list[SaveSlot]:
        """All the folder's saves, the newest first. One that cannot be loaded has a `problem`.

        Only their headers are read, so damage further in shows when one is loaded.
        """
        return list_slots(self.folder, self.version, self._migrations)

    @internal
    def try_file(self, path: str) -> list[str]:
        """Load any file, and say what this version of the game does to it."""
        data = self._read(path)
        return self._load(slot_of("", path, data), data)

    def delete(self, slot: str | int) -> None:
        """Remove a slot's file, if it has one."""
        path = self._path(slot)
        finish_writes()
        try:
            if not _is_played_back(self.world):
                real_path(path).unlink(missing_ok=True)
        except OSError as error:
            raise save_error(path, f"cannot delete the save: {error.strerror}") from error

    def close(self) -> None:
        """Stop saving by itself, and finish what is being written."""
        self._settle_bump()
        finish_writes()
        self.autosave_slot = None
        while self._listening:
            self._listening.pop().unload()

    def _path(self, slot: str | int) -> str:
        return slot_path(self.folder, slot)

    def _gather(
        self, slot: str | int, info: Mapping[str, Any] | None = None
    ) -> tuple[SaveSlot, Draft | None]:
        """Take all that a save holds, unless the world plays a recording back."""
        name, path, world = slot_name(slot), self._path(slot), self.world
        world.state_parts.check_restorable()
        if world.restoring:
            raise RuntimeError("the world is being restored; save from on_restore, or later")
        baseline, now = SetUp.of(world).baseline(), datetime.now(UTC)
        header = {
            "game_version": self.version,
            "saved_at": now.isoformat(),
            "play_time": self.play_time,
            "info": plain({**self.info, **(info or {})}),
            "seed": world.seed,
            "scene": self.scene,
        }
        saved = slot_of(name, path, header | {"saved_at": now})
        return saved, None if _is_played_back(world) else Draft(world, baseline, saved, header)

    def _write_soon(self, draft: Draft | None) -> None:
        if draft is not None and not _is_played_back(self.world):
            write_soon(draft.slot.path, draft.steps(), partial(self._tell_of_end, draft.slot))

    def _tell_of_end(self, slot: SaveSlot, error: Exception | None) -> None:
        if error is None:
            self.notify_hooks(self.world.scheduler, "on_save", self, slot)
        elif isinstance(error, SaveError) and self.hooks_named("on_save_failed"):
            self.notify_hooks(self.world.scheduler, "on_save_failed", self, error)
        else:
            log.error("the slot %s was not saved: %s", quoted(slot.name), error, exc_info=error)

    def _read(self, path: str) -> dict[str, Any]:
        data = read_save(path)
        check_version(path, data["game_version"], self.version, self._migrations)
        if (scene := data.get("scene")) and self.scene and scene != self.scene:
            scenes = f"it is of {quoted(scene)}, and this is {quoted(self.scene)}"
            raise save_error(path, f"the save is of another scene: {scenes}")
        return data

    def _migrated(self, path: str, snapshot: Snapshot, version: int) -> Snapshot:
        for old in range(version, self.version):
            try:
                changed = self._migrations[old](snapshot := plain(snapshot))
                snapshot = plain(snapshot if changed is None else changed)
            except Exception as error:
                cause = f"the migration from version {old} failed: {_told(error)}"
                raise save_error(path, cause) from error
        return snapshot

    def _joined(self, path: str, data: dict[str, Any]) -> Joined:
        def migrate(snapshot: Snapshot) -> Snapshot:
            return self._migrated(path, snapshot, data["game_version"])

        try:
            return join(self.world, data, migrate if data["game_version"] < self.version else None)
        except SaveError:
            raise
        except Exception as error:
            raise _misfit(path, error) from error

    def _load(self, loaded: SaveSlot, data: dict[str, Any]) -> list[str]:
        finish_writes()  # One that the rest of the tick began would see other ids.
        world, joined = self.world, self._joined(loaded.path, data)
        try:
            load_with_point(world, joined.snapshot, joined.restart)
        except Exception as error:
            raise _misfit(loaded.path, error) from error
        if (recorder := Recorder.of(world)) is not None:
            # What another version of the game recorded would not play in this one.
            is_same = data["game_version"] == self.version and not joined.is_patched
            recorder.adopt(data.get("recording") if is_same else None)
        self._played, self._counted_ticks = loaded.play_time, world.ticks_played
        self._follow_hero()
        self.notify_hooks(world.scheduler, "on_load", self, loaded)
        return joined.notes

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
        if self.autosave_slot is None or self.world.restoring or _is_played_back(self.world):
            return
        if moment is not AutoSaveMoment.BEFORE_HIT or tile.walker is None:
            self.save_soon(self.autosave_slot)
            return
        self._settle_bump()
        _, draft = self._gather(self.autosave_slot)
        self._bump = Bump(tile.walker, lambda changed: self._write_soon(draft if changed else None))

    def _settle_bump(self) -> None:
        if self._bump is not None:
            self.world.scheduler.notify([self._bump.settle])


def _names_in(world: World) -> dict[str, int]:
    nums: set[int] = set()
    for floor in world.state_parts.of_kind(GridFloor):
        for layer in floor.layers:
            nums.update(np.unique(layer.cells).tolist(), (it.num for it in layer.dynamic_layer))
    return names_in_use({num & TILE_MASK for num in nums})


def _misfit(path: str, error: Exception) -> SaveError:
    return save_error(path, f"the save does not fit this game: {_told(error)}")


def _is_played_back(world: World) -> bool:
    return Playback.of(world) is not None


def _told(error: Exception) -> str:
    text = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
    return ", ".join([text[:300], *getattr(error, "__notes__", ())])
