"""The node that gives a scene saves, undo and recordings."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, Self

from godot import OS, InputEvent, Node, PackedScene, export, load, push_error, signal

from ..._unpromised import internal
from ...history import (
    Playback,
    Recorder,
    Recording,
    SaveError,
    Saves,
    SaveSlot,
    Undo,
    load_recording,
)
from ...history._internal import Migration, list_slots
from ...levels._internal import migrations_of
from ...motion._internal import set_auto_saves
from ...world import DataError, HookController
from ...world._internal import SetUp
from .._layers.grid_world import GridWorld
from .._layers.world_host import WorldHost, host_above, owner_of
from .._ui.actions import ensure_action
from .._ui.key_repeat import KeyRepeat
from .._ui.notice import Notice
from .._views.tree import later
from .swap import swap_scene

_PLAYING = ("undo", "redo", "restart", "save", "load")
_WATCHING = ("pause", "faster", "slower")
_SLOWEST, _FASTEST = 0.25, 64.0


class GridHistory(Node):
    """Saves, undoes and records the world that it lies in, and shows recordings of it.

    An action that the InputMap lacks is added with the usual controls; an empty name is off.
    """

    watch_ended = signal(mismatch=str)
    """The recording is over. `mismatch` is empty if the game went as recorded."""
    restored = signal()
    """The world has been put back, by a load, an undo, a redo or a restart."""
    saved = signal(slot=str)
    """A slot has been written."""
    loaded = signal(slot=str)
    """A slot has been loaded."""
    failed = signal(message=str)
    """An autosave, a quick save or load, or the writing of the recording, did not work."""

    undo_enabled = export(bool, default=True)
    """Whether moves are kept, to be undone."""
    show_notices = export(bool, default=True)
    """Whether a corner of the screen says "Saved", "Replay 2x" and the like."""
    saves_folder = export(str, default="user://saves", group="Saves")
    """Where the slots are kept."""
    save_version = export(int, default=1, range=(1, 100, 1, "or_greater"), group="Saves")
    """The game's own version, which is written into each save. See `migrations`."""
    quick_slot = export(str, default="quick", group="Saves")
    """The slot of `save_action` and `load_action`."""
    autosave = export(bool, group="Saves")
    """Whether the slot "autosave" is written on a change of floor, and before a hit."""
    record = export(bool, group="Recording")
    """Whether play is recorded from the start."""
    recording_file = export(str, default="user://last_run.replay", group="Recording")
    """Where the recording is written when the node leaves the tree. Empty for nowhere."""
    record_in_saves = export(bool, group="Recording")
    """Whether each save carries the recording so far, so that a run which is continued from a save
    can be watched from its start.
    """
    reads_arguments = export(bool, default=True, group="Recording")
    """Whether it follows the game's `--record`, `--watch` and `--verify`."""
    debug_recording = export(bool, group="Recording")
    """Whether state that is changed from outside a tick is reported."""
    undo_action = export(str, default="undo", group="Actions")
    """The input action that takes a move back."""
    redo_action = export(str, default="redo", group="Actions")
    """The input action that makes an undone move again."""
    restart_action = export(str, default="restart", group="Actions")
    """The input action that goes back to the restart point."""
    save_action = export(str, default="quick_save", group="Actions")
    """The input action that saves to `quick_slot`."""
    load_action = export(str, default="quick_load", group="Actions")
    """The input action that loads `quick_slot`."""
    pause_action = export(str, default="replay_pause", group="Actions")
    """The input action that pauses a replay, or goes on with it."""
    faster_action = export(str, default="replay_faster", group="Actions")
    """The input action that speeds a replay up."""
    slower_action = export(str, default="replay_slower", group="Actions")
    """The input action that slows a replay down."""

    migrations: Mapping[int, Migration] = MappingProxyType({})
    """Those of its `Saves`. By default they are the `MIGRATIONS` of the `rules_script`."""
    recorder: Recorder | None = None
    """What records the world, if `record` is on and nothing is being watched."""

    playback: Playback | None = None
    """What feeds the world while a recording is watched."""

    _grid_host: WorldHost | None = None
    _grid_notice: Notice | None = None
    _grid_coming: Recording | None = None
    """What to show once play begins."""
    _grid_speed = 1.0
    _grid_begun = _grid_paused = False
    _grid_checking = False
    """Whether the game quits with a verdict when the recording ends."""
    _grid_saves: Saves | None = None
    _grid_hook: HookController | None = None
    _grid_holding = False

    def __init__(self) -> None:
        super().__init__()
        self._grid_repeat = KeyRepeat()

    @property
    def saves(self) -> Saves:
        """The world's slots."""
        if self._grid_saves is None:
            host, slot = self._grid_find_host(), "autosave" if self.autosave else None
            world, migrations = (
                host.world,
                self.migrations or migrations_of(host.owner.rules_path()),
            )
            self._grid_saves = Saves(
                world, self.saves_folder, self.save_version, migrations, autosave_slot=slot
            )
            self._grid_saves.add_hook(
                on_save=lambda _, slot: self.saved.emit(slot.name),
                on_save_failed=lambda _, error: self._grid_save_failed(error),
                on_load=lambda _, slot: self.loaded.emit(slot.name),
            )
        return self._grid_saves

    @staticmethod
    def slots_of(scene: PackedScene, folder: str | None = None) -> list[SaveSlot]:
        """The slots as a scene's `GridHistory` would list them, for a menu. No world is made."""
        root = scene.instantiate()
        try:
            nodes = root.find_children("*", "Node", True, False)
            if (node := next((it for it in nodes if isinstance(it, GridHistory)), None)) is None:
                raise LookupError(f"{scene.resource_path} has no GridHistory")
            return node.grid_lister(folder)()
        finally:
            root.free()

    @internal
    def grid_lister(self, folder: str | None = None) -> Callable[[], list[SaveSlot]]:
        """What lists its slots, with no world, and after the node has gone too."""
        owner = owner_of(self)
        rules = owner.grid_binding.rules_path() if owner else ""
        migrations = self.migrations or migrations_of(rules)
        return partial(list_slots, folder or self.saves_folder, self.save_version, migrations)

    @internal
    def grid_ensure_actions(self) -> None:
        """Add those of its actions that the InputMap lacks."""
        for purpose in (*_PLAYING, *_WATCHING):
            if action := self._grid_action(purpose):
                ensure_action(action, purpose)

    @property
    def undo(self) -> Undo:
        """The world's moves."""
        return Undo.of(self._grid_find_host().world)

    @property
    def speed(self) -> float:
        """How many times as fast as it was played a recording is shown, from 0.25 to 64."""
        return self._grid_speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._grid_speed = min(_FASTEST, max(_SLOWEST, float(speed)))
        self._grid_pace()

    @property
    def paused(self) -> bool:
        """Whether the recording that is shown stands still."""
        return self._grid_paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._grid_paused = paused
        self._grid_pace()

    def watch(self, recording: Recording | str | os.PathLike[str]) -> Self:
        """Show a recording of this scene, with the player's input muted. Raises `DataError`.

        If play has begun, a new instance replaces the scene. Returns the node that shows it.
        """
        if not isinstance(recording, Recording):
            recording = load_recording(recording)
        scene, host = self._grid_scene(), self._grid_find_host()
        path = scene.scene_file_path if scene else None
        if recording.start not in (None, path):
            raise ValueError(f"the recording is of {recording.start}, and this scene is {path}")
        if not self._grid_begun and (scene is None or recording.seed == host.world.seed):
            self._grid_coming = recording
            return self
        if scene is None:
            raise RuntimeError(f"{self.name} is in no saved scene; call watch() before play begins")
        fresh = load(scene.scene_file_path).instantiate()
        twin: Self = fresh.get_node(scene.get_path_to(self))
        twin._grid_coming, twin._grid_speed = recording, self._grid_speed
        twin._grid_checking = self._grid_checking
        if isinstance(owner := fresh.get_node(scene.get_path_to(host.owner.node)), GridWorld):
            owner.seed = recording.seed
        later(self, partial(swap_scene, scene, fresh))
        return twin

    def stop_watching(self) -> None:
        """Hand the game to the player, where the recording now is."""
        if (playback := self.playback) is not None:
            self.playback, self._grid_paused = None, False
            playback.close()
            self._grid_find_host().clock.speed = 1.0
            self.grid_say("Your turn")

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY:
            self.grid_ensure_actions()
            self._grid_find_host().clock.holds += 1
            self._grid_holding = True
            # Twice deferred, to come after each GridInput has found its hero.
            self.call_deferred("call_deferred", "_grid_attach")
        elif what == Node.NOTIFICATION_EXIT_TREE:
            self._grid_write_recording()
        elif what == Node.NOTIFICATION_PREDELETE:
            self._grid_let_go()
            if self._grid_hook is not None:
                self._grid_hook.unload()
            if self._grid_saves is not None:
                self._grid_saves.close()
            # Stopping finishes the tick, which a world that is freed with it can no longer do.
            if self.recorder is not None and self.is_queued_for_deletion():
                self.recorder.stop()
            self._grid_notice = None
            self.stop_watching()

    def _unhandled_input(self, event: InputEvent) -> None:
        if self._grid_hook is None:
            return
        for purpose in _PLAYING if self.playback is None else _WATCHING:
            if (action := self._grid_action(purpose)) and event.is_action_pressed(action):
                self.get_viewport().set_input_as_handled()
                self._grid_act(purpose)
                if purpose in ("undo", "redo"):
                    self._grid_repeat.hold(action)
                return

    def _process(self, delta: float) -> None:
        if (repeat := self._grid_repeat).action and repeat.is_due(delta):
            self._grid_act("undo" if repeat.action == self.undo_action else "redo")

    def _grid_action(self, purpose: str) -> str:
        return str(getattr(self, f"{purpose}_action"))

    def _grid_act(self, purpose: str) -> None:
        if purpose == "pause":
            self.paused = not self.paused
        elif purpose in ("faster", "slower"):
            self.speed *= 2 if purpose == "faster" else 0.5
        elif purpose in ("save", "load"):
            try:
                (self.saves.save if purpose == "save" else self.saves.load)(self.quick_slot)
            except SaveError as error:
                self.grid_say(f"Cannot {purpose}: {error.faults[0].cause}")
                self.failed.emit(str(error))
            else:
                self.grid_say("Saved" if purpose == "save" else "Loaded")
        else:
            self._grid_find_host().world.send(f"history.{purpose}")

    def _grid_save_failed(self, error: SaveError) -> None:
        self.grid_say(f"Cannot save: {error.faults[0].cause}")
        self.failed.emit(str(error))
        if not (self._grid_notice or self.has_connections("failed")):
            push_error(str(error))

    def _grid_let_go(self) -> None:
        if self._grid_holding:
            self._grid_holding = False
            self._grid_find_host().clock.holds -= 1

    def _grid_attach(self) -> None:
        self._grid_let_go()
        world, scene = self._grid_find_host().world, self._grid_scene()
        if self.show_notices:
            self._grid_notice = Notice()
            self.add_child(self._grid_notice, False, Node.INTERNAL_MODE_BACK)
        self.undo.enabled = self.undo_enabled
        SetUp.of(world).end()
        self.saves  # noqa: B018 (made now, it keeps all that the scene begins with)
        # With a baseline, the kit's parts are known to be plain data.
        if (baseline := SetUp.of(world).baseline()) is not None:
            baseline.digest  # noqa: B018 (or the first autosave would make it, in one frame)
            self.undo.prepare()
        # Not the mover's own setting, which is state: a replay has no such node.
        set_auto_saves(world, self.autosave)
        is_asked = self._grid_coming is None and scene and self.reads_arguments
        if is_asked and self._grid_follow_command_line():
            return
        self._grid_hook = world.add_hook(on_restore=lambda _: self.restored.emit())
        if not self._grid_begin_play() and self.record:
            start = scene.scene_file_path if scene else None
            self.recorder = Recorder(
                world, start, debug=self.debug_recording, in_saves=self.record_in_saves
            )

    def _grid_follow_command_line(self) -> bool:
        """Whether this instance is on its way out."""
        if not (arguments := list(OS.get_cmdline_user_args())):
            return False
        import argparse  # Players give no arguments, and need not wait for it.

        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        for option in ("--record", "--watch", "--verify"):
            parser.add_argument(option, metavar="FILE")
        options, _ = parser.parse_known_args(arguments)
        if options.record:
            self.record, self.recording_file = True, options.record
        if not (path := options.verify or options.watch):
            return False
        self._grid_checking = bool(options.verify)
        try:
            return self.watch(path) is not self
        except (DataError, ValueError) as error:
            push_error(str(error))
            self.get_tree().quit(1)
            return True

    def _grid_write_recording(self) -> None:
        if self.recorder is None or not self.recording_file:
            return
        try:
            self.recorder.save(self.recording_file)
        except (OSError, ValueError) as error:
            push_error(message := f"cannot write {self.recording_file}: {error}")
            self.failed.emit(message)

    def _grid_find_host(self) -> WorldHost:
        if self._grid_host is None:
            self._grid_host = host_above(self)
        return self._grid_host

    def _grid_scene(self) -> Any:
        return self._grid_find_host().scene_root()

    def _grid_begin_play(self) -> bool:
        """Whether a recording was waiting for that, and is now shown."""
        recording, self._grid_coming, self._grid_begun = self._grid_coming, None, True
        if recording is None:
            return False
        self.playback = Playback(recording, self._grid_find_host().world)
        self.playback.add_hook(on_end=self._grid_watched)
        self._grid_pace()
        if self.playback.done:
            self._grid_watched(self.playback)
        return True

    def _grid_pace(self) -> None:
        if self.playback is not None:
            self._grid_find_host().clock.speed = 0.0 if self.paused else self.speed
            self.grid_say("Paused" if self.paused else f"Replay {self.speed:g}x", lasting=True)

    def _grid_watched(self, playback: Playback) -> None:
        self.stop_watching()
        mismatch = "" if playback.mismatch is None else str(playback.mismatch)
        self.grid_say(f"The replay differs at tick {playback.tick}" if mismatch else "Replay over")
        if self._grid_checking:
            print(mismatch or f"the replay ended in the state {playback.hash}")
            if not OS.has_feature("web"):  # A page has no exit code, and cannot close itself.
                self.get_tree().quit(1 if mismatch else 0)
        self.watch_ended.emit(mismatch)

    @internal
    def grid_say(self, text: str, *, lasting: bool = False) -> None:
        """Show a notice, if it shows any."""
        if self._grid_notice:
            self._grid_notice.say(text, lasting=lasting)
