"""A file chooser of the game's own, since a system's cannot be used with a gamepad."""

import os
from pathlib import Path

from godot import exposed, signal

from .pages import Pages
from .texts import TEXTS

_SUFFIXES = ".xsb", ".sok", ".slc", ".txt", ".xml"


@exposed
class Files(Pages):
    """Lists the folders, and the files that may hold puzzles."""

    picked = signal(path=str)

    def _ready(self) -> None:
        self.folder = Path.home()
        """Where it is."""

    def browse(self) -> None:
        """Show its folder."""
        folder, problem = self.folder, ""
        try:
            entries = [it for it in folder.iterdir() if not it.name.startswith(".")]
        except OSError as error:
            entries, problem = [], str(error.strerror)
        entries.sort(key=lambda it: it.name.casefold())
        folders = list(filter(os.path.isdir, entries))
        files = [it for it in entries if it.suffix.lower() in _SUFFIXES and os.path.isfile(it)]
        rows = [("..", TEXTS.folder_up), *((_printable(it.name), TEXTS.folder) for it in folders)]
        rows += [(_printable(it.name), "") for it in files]

        def choose(index: int) -> None:
            chosen = [folder.parent, *folders, *files][index]
            if index > len(folders):
                self.close()
                self.picked.emit(str(chosen))
            else:
                self.folder = chosen
                self.browse()

        self.show_rows(_printable(str(folder))[-44:], rows, choose)
        if problem:
            self.tell(_printable(folder.name), problem)


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")
