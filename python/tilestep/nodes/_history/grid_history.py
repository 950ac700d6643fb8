"""The node that gives a scene saves, undo and recordings."""

from __future__ import annotations

import argparse
from collections.abc import Mapping
from types import MappingProxyType

from godot import OS, InputEvent, Node, export, push_error, signal

from ...history import Recorder, SaveError, Saves, Undo
from ...history._saves.slots import Migration
from ...world import DataError, HookController
from .._ui.actions import ensure_action
from .._ui.key_repeat import KeyRepeat
from .._ui.notice import Notice
from .playback_view import Watching

_PLAYING = ("undo", "redo", "restart", "save", "load")
_WATCHING = ("pause", "faster", "slower")


class GridHistory(Watching):
    """Saves, undoes and records the world that it lies in, and shows recordings of it.

    An action that the InputMap lacks is added with the usual controls; an empty name is off.
    """

    restored = signal()
    """The world has been put back, by a load, an undo, a redo or a restart."""
    saved = signal(slot=str)
    """A slot has been written."""
    loaded = signal(slot=str)
    """A slot has been loaded."""
    failed = signal(message=str)
    """A quick save or load, or the writing of the recording, did not work."""

    undo_enabled = export(bool, default=True)
    """Whether moves are kept, to be undone."""
    show_notices = export(bool, default=True)
    """Whether a corner of the screen says "Saved", "Replay 2x" and the like."""
    saves_folder = export(str, default="user://saves", group="Saves")
    """Where the slots are kept."""
    save_version = export(int, default=1, range=(1, 100, 1, "or_greater"), group="Saves")
    """The game's own version, which is written into each save."""
    quick_slot = export(str, default="quick", group="Saves")
    """The slot of `save_action` and `load_action`."""
    autosave = export(bool, group="Saves")
    """Whether the slot "autosave" is written on a change of floor, and before a hit."""
    record = export(bool, group="Recording")
    """Whether play is recorded from the start."""
    recording_file = export(str, default="user://last_run.replay", group="Recording")
    """Where the recording is written when the node leaves the tree. Empty for nowhere."""
    record_in_saves = export(bool, group="Recording")
    """Whether each save carries the recording so far, which goes on when that save is loaded."""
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
    """Those of its `Saves`. Set them in a subclass, or in a `_ready` above."""
    recorder: Recorder | None = None
    """What records the world, if `record` is on and nothing is being watched."""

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
            world, slot = self._grid_find_clock().world, "autosave" if self.autosave else None
            self._grid_saves = Saves(
                world, self.saves_folder, self.save_version, self.migrations, autosave_slot=slot
            )
            self._grid_saves.add_hook(
                on_save=lambda _, slot: self.saved.emit(slot.name),
                on_load=lambda _, slot: self.loaded.emit(slot.name),
            )
        return self._grid_saves

    @property
    def undo(self) -> Undo:
        """The world's moves."""
        return Undo.of(self._grid_find_clock().world)

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY:
            for purpose in (*_PLAYING, *_WATCHING):
                if action := self._grid_action(purpose):
                    ensure_action(action, purpose)
            self._grid_find_clock().holds += 1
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
                self._grid_say(f"Cannot {purpose}: {error.faults[0].cause}")
                self.failed.emit(str(error))
            else:
                self._grid_say("Saved" if purpose == "save" else "Loaded")
        else:
            self._grid_find_clock().world.send(f"history.{purpose}")

    def _grid_let_go(self) -> None:
        if self._grid_holding:
            self._grid_holding = False
            self._grid_find_clock().holds -= 1

    def _grid_attach(self) -> None:
        self._grid_let_go()
        clock, scene = self._grid_find_clock(), self._grid_scene()
        world = clock.world
        if self.show_notices:
            self._grid_notice = Notice()
            self.add_child(self._grid_notice, False, Node.INTERNAL_MODE_BACK)
        self.undo.enabled = self.undo_enabled
        self.saves  # noqa: B018 (made now, it keeps all that the scene begins with)
        # Not the mover's own setting, which is state: a replay has no such node.
        world._auto_saves = self.autosave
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
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        for option in ("--record", "--watch", "--verify"):
            parser.add_argument(option, metavar="FILE")
        options, _ = parser.parse_known_args(list(OS.get_cmdline_user_args()))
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
