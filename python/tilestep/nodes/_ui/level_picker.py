"""A screen from which the player chooses a level: by keys, gamepad or mouse, a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from godot import (
    Button,
    CanvasItem,
    CanvasLayer,
    Color,
    Control,
    GridContainer,
    HBoxContainer,
    HorizontalAlignment,
    InputEvent,
    InputEventMouse,
    InputEventMouseButton,
    Label,
    MouseButton,
    Node,
    PanelContainer,
    TextServer,
    Texture2D,
    VBoxContainer,
    VerticalAlignment,
    signal,
)

from ..._dataclass import dataclass
from .key_repeat import KeyRepeat
from .plain_controls import add_button, add_title, plain_theme
from .widgets import DIM, GOLD, add, add_over_screen, one_line, text_size

_COLUMNS, _ROWS = 6, 3
_PAGE = _COLUMNS * _ROWS
_MOVES = {
    "move_left": -1,
    "move_right": 1,
    "move_up": -_COLUMNS,
    "move_down": _COLUMNS,
    "previous_level": -_PAGE,
    "next_level": _PAGE,
}
_WHEEL = {MouseButton.MOUSE_BUTTON_WHEEL_UP: -_PAGE, MouseButton.MOUSE_BUTTON_WHEEL_DOWN: _PAGE}


@dataclass(frozen=True, slots=True)
class Choice:
    """One level on offer."""

    title: str
    picture: Callable[[], Texture2D]
    """Called only when its page is shown."""
    note: str = ""
    done: bool = False
    playable: bool = True


class LevelPicker(CanvasLayer):
    """Only one page of cards exists, so the number of levels costs nothing."""

    chosen = signal(number=int)
    """The player has picked a level, counted from 1."""

    _choices: Sequence[Choice] = ()
    _index = 0
    _page = -1

    def fill(self) -> None:
        """Make its controls, hidden."""
        self.layer, self.visible = 2, False
        self._repeat = KeyRepeat()
        self._root = add_over_screen(self, PanelContainer())
        column = add(self._root, VBoxContainer())
        row = add(column, HBoxContainer())
        self.heading = add_title(row)
        add_button(row, "<", lambda: self._move(-_PAGE))
        self._pages = add(row, Label())
        add_button(row, ">", lambda: self._move(_PAGE))
        add_button(row, "Back (Esc)", self.hide)
        grid = add(column, GridContainer(), size_flags_vertical=Control.SIZE_EXPAND_FILL)
        grid.columns = _COLUMNS
        self.cards = [self._add_card(grid, place) for place in range(_PAGE)]
        self.note = add_title(column, DIM)

    def fit(self) -> None:
        """Suit the screen."""
        self._root.theme = plain_theme(text_size(self))

    def open(self, heading: str, choices: Sequence[Choice], number: int) -> None:
        """Show these levels, with one of them marked."""
        self.heading.text, self._choices = one_line(heading), choices
        self._index, self._page, self.visible = number - 1, -1, True
        self._repeat.release()
        self._move(0)

    def _add_card(self, grid: Node, place: int) -> Button:
        card = add_button(grid, "", partial(self._click, place))
        card.size_flags_horizontal = card.size_flags_vertical = Control.SIZE_EXPAND_FILL
        card.toggle_mode = card.expand_icon = True
        card.icon_alignment = HorizontalAlignment.HORIZONTAL_ALIGNMENT_CENTER
        card.vertical_icon_alignment = VerticalAlignment.VERTICAL_ALIGNMENT_TOP
        card.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
        card.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
        card.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
        return card

    def _input(self, event: InputEvent) -> None:
        if not self.visible:
            return
        if isinstance(event, InputEventMouse):
            if isinstance(event, InputEventMouseButton) and event.pressed:
                self._move(_WHEEL.get(event.button_index, 0))
            return
        self.get_viewport().set_input_as_handled()
        for action, step in _MOVES.items():
            # A stick sends a press for each tremor, and only the first one counts.
            if event.is_action_pressed(action) and self._repeat.action != action:
                self._repeat.hold(action)
                self._move(step)
            elif event.is_action_released(action) and self._repeat.action == action:
                self._repeat.release()
        if event.is_action_pressed("interact"):
            self._choose()
        elif event.is_action_pressed("pick_level"):
            self.hide()

    def _process(self, delta: float) -> None:
        if self.visible and self._repeat.is_due(delta):
            self._move(_MOVES[self._repeat.action])

    def _click(self, place: int) -> None:
        self._move(self._page * _PAGE + place - self._index)
        self._choose()

    def _choose(self) -> None:
        if self._choices[self._index].playable:
            self.hide()
            self.chosen.emit(self._index + 1)

    def _move(self, step: int) -> None:
        self._index = max(0, min(self._index + step, len(self._choices) - 1))
        page, marked = divmod(self._index, _PAGE)
        if page != self._page:
            self._show_page(page)
        for place, card in enumerate(self.cards):
            card.set_pressed_no_signal(place == marked)
        choice = self._choices[self._index]
        self.note.text = f"{self._index + 1}  {choice.title}    {choice.note}"

    def _show_page(self, page: int) -> None:
        self._page = page
        self._pages.text = f"{page + 1} / {-(-len(self._choices) // _PAGE)}"
        for index, card in enumerate(self.cards, page * _PAGE):
            # A spare card keeps its room, so that those on the last page do not grow.
            card.disabled = index >= len(self._choices)
            if card.disabled:
                card.text, card.icon, card.modulate = "", None, Color.TRANSPARENT
                continue
            choice = self._choices[index]
            card.text, card.icon = f"{index + 1}  {choice.title}".rstrip(), choice.picture()
            card.modulate = Color(1, 1, 1, 1 if choice.playable else 0.4)
            for state in ("", "hover_", "pressed_", "hover_pressed_"):
                color = GOLD if choice.done else Color.WHITE
                card.add_theme_color_override(f"font_{state}color", color)
