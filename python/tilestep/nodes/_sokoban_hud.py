"""What lies over a Sokoban level in play: its title, counters, keys and the solved message."""

from collections.abc import Callable
from typing import Any

from godot import (
    Button,
    CanvasLayer,
    Color,
    ColorRect,
    Control,
    HBoxContainer,
    Label,
    Node,
    PanelContainer,
    StyleBoxFlat,
    TextServer,
    Theme,
    VBoxContainer,
)

from ..levels import SokobanGame, SokobanPuzzle

GOLD, INK, DIM = Color(0.97, 0.83, 0.42), Color(0.078, 0.07, 0.12), Color(0.62, 0.64, 0.75)

_LINES = 30
_SMALLEST_FONT = 6
_LONGEST_TITLE = 120


def text_size(node: Node) -> int:
    """The size of text that suits a node's screen, whether that is 180 pixels high or 1080."""
    size = node.get_viewport().get_visible_rect().size
    return max(_SMALLEST_FONT, round(min(size.y, size.x * 0.75) / _LINES))


def plain_theme(size: int) -> Theme:
    """The look of the counters and of the picker."""
    theme = Theme()
    theme.default_font_size = size
    for container in ("HBoxContainer", "VBoxContainer"):
        theme.set_constant("separation", container, size // 2)
    for way in ("h_separation", "v_separation"):
        theme.set_constant(way, "GridContainer", size // 2)
    theme.set_stylebox("panel", "PanelContainer", _box(INK, size, size / 4))
    for state, light in {"normal": 0.07, "hover": 0.16, "disabled": 0.03}.items():
        theme.set_stylebox(state, "Button", _box(INK.lightened(light), size / 2, size / 5))
    chosen = _box(INK.lightened(0.16), size / 2, size / 5)
    chosen.border_color = GOLD
    chosen.set_border_width_all(max(1, size // 8))
    for state in ("pressed", "hover_pressed"):
        theme.set_stylebox(state, "Button", chosen)
    return theme


def _box(color: Color, across: float, down: float) -> StyleBoxFlat:
    box = StyleBoxFlat()
    box.bg_color = color
    box.content_margin_left = box.content_margin_right = across
    box.content_margin_top = box.content_margin_bottom = down
    return box


def add(parent: Node, child: Any, **properties: object) -> Any:
    """Add a child with these properties, and return it."""
    for name, value in properties.items():
        setattr(child, name, value)
    parent.add_child(child)
    return child


def add_over_screen(parent: CanvasLayer, child: Any) -> Any:
    """Add a control that fills the screen, and return it."""
    # Inside the tree, new anchors would leave it at the size that it has.
    child.set_anchors_preset(Control.PRESET_FULL_RECT)
    return add(parent, child)


def add_title(parent: Node, color: Color = GOLD) -> Label:
    """Add a label for a user's text, which takes the room that is left and is not translated."""
    label: Label = add(parent, Label(), size_flags_horizontal=Control.SIZE_EXPAND_FILL)
    label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
    label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
    label.add_theme_color_override("font_color", color)
    return label


def add_button(parent: Node, text: str, action: Callable[[], object]) -> Button:
    """Add a button for the mouse, which leaves the keys to the game."""
    button: Button = add(parent, Button(), text=text, focus_mode=Control.FOCUS_NONE)
    button.pressed.connect(action)
    return button


def one_line(text: str) -> str:
    """A user's text, short enough to lay out."""
    return " ".join(text[:_LONGEST_TITLE].split())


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
