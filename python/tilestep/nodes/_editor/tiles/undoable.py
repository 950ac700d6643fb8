"""Carrying a draft out through the editor's undo."""

from __future__ import annotations

from collections.abc import Callable

from godot import EditorInterface, Node, Object, ResourceSaver, TileSet

from ..widgets import toast
from .draft import Draft, FileChange, bytes_of, on_disk


class FileHistory(Node):
    """Writes files for the editor's undo, which can only call the methods of an object."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self._changed = changed
        # Kept on this side, since the engine's strings would drop a byte order mark.
        self._steps: list[list[FileChange]] = []

    def commit(self, action: str, draft: Draft, head: Node, tile_set: TileSet) -> None:
        """Make it one action of the scene's history. Raises `OSError`, and then changes nothing."""
        files, exports = draft.finish()
        if not (files or exports or draft.custom_names):
            return
        _write(files)
        self._steps.append(files)
        history, step = EditorInterface.get_editor_undo_redo(), len(self._steps) - 1
        history.create_action(action, 0, head)
        changes: list[tuple[Object, str, str, str]] = []
        changes += [(head, name, "", path) for name, path in exports.items()]
        changes += [(*slot, *names) for slot, names in draft.custom_names.items()]
        for target, name, old, new in changes:
            history.force_fixed_history()
            history.add_do_property(target, name, new)
            history.force_fixed_history()
            history.add_undo_property(target, name, old)
        saved = tile_set if draft.custom_names else None
        history.add_do_method(self, "replay", step, True, saved)
        history.add_undo_method(self, "replay", step, False, saved)
        history.commit_action()

    def replay(self, step: int, is_forward: bool, tile_set: TileSet | None) -> None:
        """Write a step's files as they were after it, or before."""
        files = [
            it if is_forward else FileChange(it.path, it.new, it.old) for it in self._steps[step]
        ]
        try:
            if other := [it.path for it in files if bytes_of(it.path) not in (it.old, it.new)]:
                toast(f"{other[0]} has been edited since, so it is left as it is.")
            else:
                _write([it for it in files if bytes_of(it.path) != it.new])
        except OSError as error:
            toast(f"Cannot write {error.filename}: {error.strerror}.")
        # Its names must agree with the files, also if the scene is closed unsaved.
        if tile_set is not None and not tile_set.is_built_in():
            ResourceSaver.save(tile_set)
        self._changed()


def _write(files: list[FileChange]) -> None:
    """All of them, or none."""
    for count, change in enumerate(files):
        try:
            _put(change.path, change.new)
        except OSError:
            for done in files[:count]:
                _put(done.path, done.old)
            raise
    if any(None in (it.old, it.new) for it in files):
        EditorInterface.get_resource_filesystem().scan_sources()


def _put(path: str, content: bytes | None) -> None:
    file = on_disk(path)
    if content is None:
        file.unlink()
    else:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
