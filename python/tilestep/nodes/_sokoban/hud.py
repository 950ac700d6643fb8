"""What lies over a Sokoban level in play: its title, counters, keys and the solved message."""

from collections.abc import Callable

from godot import (
    CanvasLayer,
    ColorRect,
    Control,
    HBoxContainer,
    Label,
    PanelContainer,
    VBoxContainer,
)

from ...levels import SokobanGame, SokobanPuzzle
from .._ui.plain_controls import add_button, add_title, plain_theme
from .._ui.widgets import DIM, GOLD, INK, add, add_over_screen, one_line, text_size


def name_of(puzzle: SokobanPuzzle) -> str:
    """A puzzle's title, less the number that many titles begin with."""
    first, _, rest = one_line(puzzle.title).partition(" ")
    return rest if first.rstrip(".:") == str(puzzle.number) else one_line(puzzle.title)


class SokobanHud(CanvasLayer):
    """A bar above the board and one below it."""

    def fill(self, actions: dict[str, Callable[[], object]]) -> None:
        """Make its controls, with a button for each action."""
        self._root = add_over_screen(self, VBoxContainer())
        backdrop = add_over_screen(add(self, CanvasLayer(), layer=-1), ColorRect())
        backdrop.color = INK
        self._root.mouse_filter = backdrop.mouse_filter = Control.MOUSE_FILTER_IGNORE
        row = add(add(self._root, PanelContainer()), HBoxContainer())
        self.title, self.counters = add_title(row), add(row, Label())
        self._root.add_spacer(False).mouse_filter = Control.MOUSE_FILTER_IGNORE
        row = add(add(self._root, PanelContainer()), HBoxContainer())
        self.message = add_title(row, DIM)
        for text, action in actions.items():
            add_button(row, text, action)

    def fit(self) -> float:
        """Suit the screen, and tell how much of its height each bar needs."""
        size = text_size(self)
        self._root.theme = plain_theme(size)
        return size * 2.6

    def show_game(self, game: SokobanGame) -> None:
        """Bring the text up to date."""
        puzzle, count = game.puzzle, len(game.collection.puzzles)
        self.title.text = f"Level {puzzle.number} of {count}   {name_of(puzzle)}".rstrip()
        self.counters.text = f"Moves {game.moves}   Pushes {game.pushes}   Left {game.boxes_left}"
        if game.solved:
            then = "the next level" if game.neighbour(1) else "the list of levels"
            self.message.text = f"Solved!  Enter or (A) for {then}"
        else:
            self.message.text = "Push every box onto a goal"
        self.message.add_theme_color_override("font_color", GOLD if game.solved else DIM)
