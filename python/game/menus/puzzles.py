"""The puzzle mode: the game's own Sokoban levels, or any collection."""

import os
from pathlib import Path

from godot import CanvasItem, Node, PackedScene, export, exposed

from tilestep import DataError, SokobanCollection, load_sokoban

from .board import one_line
from .fade import Fade
from .pages import Pages
from .screens import Screens
from .texts import TEXTS

_SUFFIXES = ".xsb", ".sok", ".slc", ".txt", ".xml"
_FAULTS_SHOWN = 4


@exposed
class Puzzles(Node):
    """Leads from the list of levels to the board, which is its child, and to the file chooser."""

    own_file = export(str, default="res://data/puzzles/lamplighter.sok", file="*.sok")
    board_scene = export(PackedScene)
    screens = export(Screens)
    fade = export(Fade)
    backdrop = export(CanvasItem)

    def _ready(self) -> None:
        self.folder = Path.home()
        """Where the file chooser is."""
        self._best: dict[tuple[str, int], int] = {}

    async def run(self, dropped: str | None = None) -> None:
        """Offer levels until the player goes back."""
        screen, path, index = self.screens.child("Levels", Pages), self.own_file, 0
        collection, wanted = load_sokoban(path), dropped
        while True:
            if wanted and (opened := await self._read(wanted)):
                collection, path, index = opened, wanted, 0
            wanted, heading = None, one_line(collection.title or Path(path).name)
            screen.fill(heading, self._rows(path, collection), index)
            match await self.screens.choose(screen):
                case "Open":
                    wanted = await self._pick_file()
                case "Row" if faults := collection.puzzles[screen.index].faults:
                    index = screen.index
                    await self._tell(DataError(faults))
                case "Row":
                    index = screen.index
                    # Read again, since the file may have changed while its list was shown.
                    if fresh := await self._read(path):
                        collection, index = fresh, min(index, len(fresh.puzzles) - 1)
                        if not collection.puzzles[index].faults:
                            index = await self._play(path, index + 1) - 1
                            index = min(index, len(collection.puzzles) - 1)
                case _:
                    return

    def end(self) -> None:
        """Clear the board away."""
        for board in self.get_children():
            self.remove_child(board)
            board.queue_free()

    def _rows(self, path: str, collection: SokobanCollection) -> list[tuple[str, str]]:
        rows = []
        for puzzle in collection.puzzles:
            best = self._best.get((path, puzzle.number))
            note = TEXTS.broken if puzzle.faults else f"✓ {best}" if best else ""
            rows.append((f"{puzzle.number}. {one_line(puzzle.title)}"[:36], note))
        return rows

    async def _read(self, path: str) -> SokobanCollection | None:
        try:
            return load_sokoban(path, keep_broken=True)
        except DataError as error:
            await self._tell(error)
            return None

    async def _tell(self, error: DataError) -> None:
        faults = error.faults
        lines = [
            TEXTS.fault.format(line=fault.line, cause=fault.cause)
            for fault in faults[:_FAULTS_SHOWN]
        ]
        if len(faults) > _FAULTS_SHOWN:
            lines.append(TEXTS.more_faults.format(count=len(faults) - _FAULTS_SHOWN))
        await self.screens.tell(Path(faults[0].file).name, "\n".join(lines))

    async def _play(self, path: str, number: int) -> int:
        """Play from a level on, and give the number of the last one."""
        following: int | None = number
        await self.fade.cover()
        self.screens.clear()
        self.backdrop.hide()
        while following:
            board, number = self.board_scene.instantiate(), following
            level = board.get_node("Level")
            level.file, level.level = path, number
            self.add_child(board)
            self.fade.reveal()
            following = level.game.neighbour(1) if await board.left == "Next" else None
            for solved, (moves, _) in level.game.best.items():
                self._best[path, solved] = min(moves, self._best.get((path, solved), moves))
            await self.fade.cover()
            self.end()
        self.backdrop.show()
        self.fade.reveal()
        return number

    async def _pick_file(self) -> str | None:
        """A chooser of the game's own, since a system's cannot be used with a gamepad."""
        screen, folder = self.screens.child("Files", Pages), self.folder
        while True:
            try:
                entries = [it for it in folder.iterdir() if not it.name.startswith(".")]
            except OSError as error:
                await self.screens.tell(_printable(folder.name), str(error.strerror))
                entries = []
            folders = sorted(filter(os.path.isdir, entries), key=lambda it: it.name.casefold())
            files = sorted(
                (it for it in entries if it.suffix.lower() in _SUFFIXES and os.path.isfile(it)),
                key=lambda it: it.name.casefold(),
            )
            rows = [
                ("..", TEXTS.folder_up),
                *((_printable(it.name)[:36], TEXTS.folder) for it in folders),
            ]
            rows += [(_printable(it.name)[:36], "") for it in files]
            screen.fill(_printable(str(folder))[-44:], rows)
            if await self.screens.choose(screen) != "Row":
                return None
            chosen = [folder.parent, *folders, *files][screen.index]
            if screen.index > len(folders):
                return str(chosen)
            folder = self.folder = chosen


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")
