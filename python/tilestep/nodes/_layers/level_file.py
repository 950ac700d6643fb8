"""What the nodes of level files share: `file`, following its changes, and showing its faults."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from godot import (
    OS,
    Engine,
    Node,
    ProjectSettings,
    ResourceUID,
    Timer,
    export,
    push_error,
    push_warning,
    signal,
)

from ...levels._formats import summarise
from ...world import DataError, Fault
from .floor_binding import Floored
from .grid_world import InWorld

if TYPE_CHECKING:
    from ...motion import Floor
    from .clock import Clock

SECONDS_BETWEEN_LOOKS = 0.4
_MADE = "_made_from_file"

Stamp = tuple[int, int] | None


@dataclass(frozen=True, slots=True)
class FileRead:
    """What came of reading a node's file."""

    paths: Iterable[str] = ()
    """The other files that it names, missing ones included. They are followed too."""
    warnings: Iterable[Fault] = ()


def stamp_of(path: str) -> Stamp:
    """What changes when a file is written. None if it is missing, or in a pack."""
    try:
        status = os.stat(ProjectSettings.globalize_path(path))
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def show_faults(faults: Iterable[Fault], warnings: Iterable[Fault]) -> None:
    """Put each in the log as `file:line: cause`."""
    for fault in faults:
        push_error(str(fault))
    for warning in warnings:
        push_warning(str(warning))


class FromFile:
    """Base of the nodes whose children are made from a file. List it before `GridLevel`.

    The file is read when the node enters the tree or its floor is first used. In the editor the
    node only draws: it has no floor and no world.
    """

    file_loaded = signal()
    """Its children have been made from the file, for the first time or again."""

    @export(str, file="*")  # type: ignore[prop-decorator]
    @property
    def file(self) -> str:
        """The level file. The node follows its changes in the editor and in a debug game."""
        return self._file_path

    @file.setter
    def file(self: Any, path: str) -> None:
        # The inspector gives a file's id, if it has one.
        path = ResourceUID.ensure_path(path) if path.startswith("uid://") else path
        if path != self._file_path:
            self._file_path = path
            if self._file_begun:
                self.reload()

    playable = export(bool)
    """Whether it brings what playing it alone needs, such as a hero, input and a camera."""

    _file_filter = "*"
    """The files that the inspector offers, as in `*.tmx,*.tmj`."""
    _file_path = ""
    _file_begun = False
    _file_built = False
    _file_faults: tuple[Fault, ...] = ()
    _file_warnings: tuple[Fault, ...] = ()
    _file_stamps: tuple[tuple[str, Stamp], ...] = ()
    _file_timer: Timer | None = None
    if TYPE_CHECKING:  # Those of the base that stands beside it.
        _grid_clock: Clock | None
        _grid_floor: Floor | None

    @property
    def faults(self) -> tuple[Fault, ...]:
        """What was wrong with its file when that was last read."""
        return self._file_faults

    def reload(self: Any) -> None:
        """Read the file again. If it is wrong, log the faults and keep what is shown."""
        if not self._file_begun:
            self._file_begun = True
            for child in self.get_children():
                if child.has_meta(_MADE):  # This node is a copy of one that had read its file.
                    child.free()
        followed = [self.file, *(path for path, _ in self._file_stamps)]
        # Taken first, so that a write during the reading is noticed.
        stamps = {path: stamp_of(path) for path in followed if path}
        self._file_stamps = tuple(stamps.items())
        try:
            read = self._file_replace()
        except DataError as error:
            self._file_faults, self._file_warnings = error.faults, ()
            followed += [fault.file for fault in error.faults]
        else:
            self._file_faults, self._file_warnings = (), tuple(read.warnings)
            followed = [self.file, *map(os.fspath, read.paths)]
        self._file_stamps = tuple(
            (path, stamps.get(path) or stamp_of(path)) for path in dict.fromkeys(followed) if path
        )
        show_faults(self._file_faults, self._file_warnings)
        self.update_configuration_warnings()
        if self._file_built and not self._file_faults:
            self.file_loaded.emit()

    def _file_build(self) -> FileRead:
        """Make the children from `file`, which is not empty. May raise `DataError`."""
        raise NotImplementedError

    def _file_clear(self) -> None:
        """Undo `_file_build`, also one that raised. The floor is closed afterwards."""
        raise NotImplementedError

    def _file_check(self) -> None:
        """Raise `DataError` if `_file_build` would. It comes before a good picture is cleared."""
        summarise(self._file_path)

    def _file_replace(self: Any) -> FileRead:
        if self._file_built:
            if self.file:
                self._file_check()
            self._file_built = False
            self._file_undo()
        self._file_leave_world()
        if not self.file:
            return FileRead()
        others = {child.get_instance_id() for child in self.get_children()}
        try:
            read: FileRead = self._file_build()
        except DataError:
            self._file_undo()
            raise
        self._file_built = True
        for child in self.get_children():
            if child.get_instance_id() not in others:
                child.set_meta(_MADE, True)
        if isinstance(self, InWorld) and Node.is_node_ready(self):  # type: ignore[arg-type]
            self._grid_set_up()
        return read

    def _file_undo(self: Any) -> None:
        self._file_clear()
        # During a signal `free()` only queues a node, which would then join the next floor.
        for child in self.get_children():
            if child.is_queued_for_deletion():
                self.remove_child(child)

    def _file_leave_world(self: Any) -> None:
        """Close its floor. A world of its own ends with it, so that play begins afresh."""
        if not isinstance(self, Floored) or self._grid_floor is None:
            return
        self._grid_tear_down()
        self._grid_floor, self._grid_owns_floor = None, False
        clock = self._grid_clock
        below = Node.find_children(self, "*", "", True, False)  # type: ignore[arg-type]
        shared = any(isinstance(node, InWorld) and node._grid_clock is clock for node in below)
        if clock is not None and self._grid_owns_clock and not shared:
            clock.stop()
            clock.world.close()
            self._grid_clock, self._grid_owns_clock = None, False

    def _file_look(self) -> None:
        if any(stamp_of(path) != stamp for path, stamp in self._file_stamps):
            self.reload()

    def _grid_set_up(self) -> None:
        if not self._file_begun:
            self.reload()
        if not Engine.is_editor_hint():
            super()._grid_set_up()  # type: ignore[misc]

    def _notification(self: Any, what: int) -> None:
        if what != Node.NOTIFICATION_ENTER_TREE:
            return
        if not self._file_begun:
            self.reload()
        if self._file_timer is None and OS.is_debug_build():
            timer = self._file_timer = Timer()
            timer.process_mode, timer.ignore_time_scale = Node.PROCESS_MODE_ALWAYS, True
            timer.timeout.connect(self._file_look)
            self.add_child(timer, False, Node.INTERNAL_MODE_BACK)
            timer.start(SECONDS_BETWEEN_LOOKS)  # `autostart` does nothing in the editor

    def _validate_property(self, property: Any) -> None:
        if property["name"] == "file":
            property["hint_string"] = self._file_filter

    def _get_configuration_warnings(self) -> list[str]:
        if not self._file_path:
            return ["Choose a level file in the File property."]
        return [str(fault) for fault in (*self._file_faults, *self._file_warnings)]
