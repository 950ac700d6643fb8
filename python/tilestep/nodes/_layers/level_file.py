"""What the nodes of level files share: `file`, following its changes, and showing its faults."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Protocol, runtime_checkable

from godot import (
    OS,
    Node,
    ProjectSettings,
    ResourceUID,
    Timer,
    export,
    push_error,
    push_warning,
    signal,
)

from ..._dataclass import dataclass
from ..._unpromised import internal
from ...world import DataError, Fault
from .world_host import WorldNode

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


class FileNode(WorldNode):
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
        return self.grid_file.path

    @file.setter
    def file(self, path: str) -> None:
        # The inspector gives a file's id, if it has one.
        self.grid_file.choose(ResourceUID.ensure_path(path) if path.startswith("uid://") else path)

    playable = export(bool)
    """Whether it brings what playing it alone needs, such as a hero, input and a camera."""

    @cached_property
    @internal
    def grid_file(self) -> LevelFile:
        assert isinstance(self.grid_binding, FileContent)
        return LevelFile(self, self.grid_binding)

    @property
    def faults(self) -> tuple[Fault, ...]:
        """What was wrong with its file when that was last read."""
        return self.grid_file.faults

    def reload(self) -> None:
        """Read the file again. If it is wrong, log the faults and keep what is shown."""
        self.grid_file.read()

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_ENTER_TREE:
            self.grid_file.follow()

    def _validate_property(self, property: Any) -> None:
        if property["name"] == "file":
            property["hint_string"] = self.grid_file.patterns

    def _get_configuration_warnings(self) -> list[str]:
        return self.grid_file.complaints()


@runtime_checkable
class FileContent(Protocol):
    """The binding of a `FileNode`, which knows its format."""

    patterns: str
    """The files that the inspector offers, as in `*.tmx,*.tmj`."""

    def check(self) -> None:
        """Raise `DataError` if `build` would. It comes before a good picture is cleared."""

    def build(self) -> FileRead:
        """Make the children from the node's file, which is set. May raise `DataError`."""

    def clear(self) -> None:
        """Undo `build`, also one that raised."""

    def vacate(self) -> None:
        """Before each `build`: close what belongs to the last one in the world."""


class LevelFile:
    """A node's file: when it is read, whether it has changed, and what was wrong with it."""

    def __init__(self, node: FileNode, content: FileContent) -> None:
        self.path, self.patterns = "", content.patterns
        self.faults: tuple[Fault, ...] = ()
        self._node, self._content = node, content
        self._begun = self._built = False
        self._warnings: tuple[Fault, ...] = ()
        self._stamps: dict[str, Stamp] = {}
        self._timer: Timer | None = None

    def choose(self, path: str) -> None:
        """Take another file."""
        if path != self.path:
            self.path = path
            self.refresh()

    def begin(self) -> None:
        """Have the node read it, unless it has."""
        if not self._begun:
            self._node.reload()

    def refresh(self) -> None:
        """Have the node read it again, if it has."""
        if self._begun:
            self._node.reload()

    def follow(self) -> None:
        """Begin, and in a debug build look for changes from now on."""
        self.begin()
        if self._timer is None and OS.is_debug_build():
            timer = self._timer = Timer()
            timer.process_mode, timer.ignore_time_scale = Node.PROCESS_MODE_ALWAYS, True
            timer.timeout.connect(self._look)
            self._node.add_child(timer, False, Node.INTERNAL_MODE_BACK)
            timer.start(SECONDS_BETWEEN_LOOKS)  # `autostart` does nothing in the editor

    def read(self) -> None:
        """Make the node's children anew. If the file is wrong, log that and keep them."""
        node = self._node
        if not self._begun:
            self._begun = True
            for child in node.get_children():
                if child.has_meta(_MADE):  # This node is a copy of one that had read its file.
                    child.free()
        followed = [self.path, *self._stamps]
        # Taken first, so that a write during the reading is noticed.
        stamps = self._stamps = {path: stamp_of(path) for path in followed if path}
        try:
            read = self._replace()
        except DataError as error:
            self.faults, self._warnings = error.faults, ()
            followed += [fault.file for fault in error.faults]
        else:
            self.faults, self._warnings = (), tuple(read.warnings)
            followed = [self.path, *map(os.fspath, read.paths)]
        self._stamps = {path: stamps.get(path) or stamp_of(path) for path in followed if path}
        show_faults(self.faults, self._warnings)
        node.update_configuration_warnings()
        if self._built and not self.faults:
            node.file_loaded.emit()

    def read_once(self) -> FileRead:
        """As `read`, for a node that is being baked: faults are raised, and nothing is logged."""
        self._begun = True
        return self._content.build() if self.path else FileRead()

    def complaints(self) -> list[str]:
        """What the editor shows beside the node."""
        if not self.path:
            return ["Choose a level file in the File property."]
        return [str(fault) for fault in (*self.faults, *self._warnings)]

    def _replace(self) -> FileRead:
        node, content = self._node, self._content
        if self._built:
            if self.path:
                content.check()
            self._built = False
            self._undo()
        content.vacate()
        if not self.path:
            return FileRead()
        others = {child.get_instance_id() for child in node.get_children()}
        try:
            read = content.build()
        except DataError:
            self._undo()
            raise
        self._built = True
        for child in node.get_children():
            if child.get_instance_id() not in others:
                child.set_meta(_MADE, True)
        if node.is_node_ready():
            node.grid_binding.set_up()
        return read

    def _undo(self) -> None:
        self._content.clear()
        # During a signal `free()` only queues a node, which would then join the next floor.
        for child in self._node.get_children():
            if child.is_queued_for_deletion():
                self._node.remove_child(child)

    def _look(self) -> None:
        if any(stamp_of(path) != stamp for path, stamp in self._stamps.items()):
            self._node.reload()
