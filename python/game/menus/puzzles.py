"""The puzzle mode: the game's own Sokoban levels, or any collection."""

import asyncio
from pathlib import Path

from godot import PackedScene, export, exposed

from tilestep import DataError, SokobanCollection, load_sokoban
from tilestep.nodes import GameScreens, TitleScreen

from .board import one_line
from .files import Files
from .pages import Pages
from .texts import TEXTS

_FAULTS_SHOWN = 4


@exposed
class Puzzles(Pages):
    """The list of levels, which leads to the board and to the file chooser."""

    own_file = export(str, default="res://data/puzzles/lamplighter.sok", file="*.sok")
    board_scene = export(PackedScene)
    screens = export(GameScreens)
    title = export(TitleScreen)
    files = export(Files)

    def _ready(self) -> None:
        self._best: dict[tuple[str, int], int] = {}
        self.files.picked.connect(self._try)

    def offer(self, dropped: str = "") -> None:
        """List the game's own levels, or those of a file that was dropped on the window."""
        self._list(self.own_file, load_sokoban(self.own_file))
        if dropped:
            self._try(dropped)

    def fill(self) -> None:
        super().fill()
        self.add_button(TEXTS.open_file, self.files.browse)

    def _list(self, path: str, collection: SokobanCollection, index: int = 0) -> None:
        self._path, rows = path, []
        for puzzle in collection.puzzles:
            best = self._best.get((path, puzzle.number))
            note = TEXTS.broken if puzzle.faults else f"✓ {best}" if best else ""
            rows.append((f"{puzzle.number}. {one_line(puzzle.title)}", note))
        heading = one_line(collection.title or Path(path).name)
        self.show_rows(heading, rows, self._pick, min(index, len(rows) - 1))

    def _try(self, path: str, index: int = 0) -> SokobanCollection | None:
        try:
            collection = load_sokoban(path, keep_broken=True)
        except DataError as error:
            self._explain(error)
            return None
        self._list(path, collection, index)
        return collection

    def _pick(self, index: int) -> None:
        # Read again, since the file may have changed while its list was shown.
        if (collection := self._try(self._path, index)) is None:
            return
        puzzle = collection.puzzles[min(index, len(collection.puzzles) - 1)]
        if puzzle.faults:
            self._explain(DataError(puzzle.faults))
        else:
            self._playing = asyncio.create_task(self._play(collection, puzzle.number))

    def _explain(self, error: DataError) -> None:
        faults = error.faults
        lines = [
            TEXTS.fault.format(line=fault.line, cause=fault.cause)
            for fault in faults[:_FAULTS_SHOWN]
        ]
        if len(faults) > _FAULTS_SHOWN:
            lines.append(TEXTS.more_faults.format(count=len(faults) - _FAULTS_SHOWN))
        self.tell(Path(faults[0].file).name, "\n".join(lines))

    async def _play(self, collection: SokobanCollection, number: int) -> None:
        """Play from a level on, and come back to the list at the last one."""
        path, screens = self._path, self.screens
        following: int | None = number
        await screens.cover()
        self.close_all()
        while following:
            board, number = self.board_scene.instantiate(), following
            level = board.get_node("Level")
            level.file, level.level = path, number
            screens.add_sibling(board)
            screens.reveal()
            following = level.game.neighbour(1) if await board.left == "Next" else None
            for solved, (moves, _) in level.game.best.items():
                self._best[path, solved] = min(moves, self._best.get((path, solved), moves))
            await screens.cover()
            board.get_parent().remove_child(board)
            board.queue_free()
        self.title.open()
        self._list(path, collection, number - 1)
        screens.reveal()
