"""The controls of a screen. Labels and buttons read no markup, so text stays text."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from godot import (
    BaseButton,
    Button,
    CanvasLayer,
    ColorRect,
    Control,
    HBoxContainer,
    HorizontalAlignment,
    HSeparator,
    HSlider,
    Label,
    Node,
    PanelContainer,
    Range,
    ScrollContainer,
    TextServer,
    Texture2D,
    TextureRect,
    VBoxContainer,
    Vector2,
    VerticalAlignment,
)

from .._ui.theme import add_styled, em, picture_side, plain_screen
from .._ui.widgets import add

Action = Callable[[], object]

LEFT = HorizontalAlignment.HORIZONTAL_ALIGNMENT_LEFT
CENTRE = HorizontalAlignment.HORIZONTAL_ALIGNMENT_CENTER
_RIGHT = HorizontalAlignment.HORIZONTAL_ALIGNMENT_RIGHT
_SHARE = 0.97
"""How much of the screen's width and height a panel may take."""
_HELP_LINES = 2


class ScreenPanel:
    """A picture over a panel, which has a heading, a text, rows that scroll, help and a foot."""

    def __init__(self, layer: CanvasLayer, on_press: Callable[[Button, Action], None]) -> None:
        self._on_press = on_press
        self.place, self.width, self.alignment = Vector2(0.5, 0.5), 16.0, LEFT
        self.helps: dict[Control, str] = {}
        self.sliders: dict[Control, Range] = {}
        self._made: list[Control] = []
        self._own: list[Control] = []
        self._has_placed_own = False
        self.shade, self.screen = ColorRect(), plain_screen()
        self.shade.set_anchors_preset(Control.PRESET_FULL_RECT)
        self.frame = add(self.screen, VBoxContainer(), mouse_filter=Control.MOUSE_FILTER_IGNORE)
        self.picture = add(self.frame, TextureRect(), expand_mode=TextureRect.EXPAND_IGNORE_SIZE)
        self.picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
        self.box: PanelContainer = add(self.frame, PanelContainer(), name="Panel")
        self.box.size_flags_horizontal = Control.SIZE_SHRINK_CENTER
        column = add(self.box, VBoxContainer())
        self.heading = _wrapping(column, "ScreenHeading", "Heading")
        self.text = _wrapping(column, "ScreenText", "Text")
        self._rule = add(column, HSeparator())
        self.scroll = add(column, ScrollContainer(), follow_focus=True)
        self.scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
        self._list = add(self.scroll, VBoxContainer(), name="Rows")
        self._list.size_flags_horizontal = Control.SIZE_EXPAND_FILL
        self._foot_rule = add(column, HSeparator())
        self.help = _wrapping(column, "ScreenNote", "Help")
        self._foot = add(column, HBoxContainer(), alignment=HBoxContainer.ALIGNMENT_CENTER)
        for changed in (self.frame, self._list):
            changed.minimum_size_changed.connect(self.fit)
        layer.add_child(self.shade, False, Node.INTERNAL_MODE_FRONT)
        layer.add_child(self.screen, False, Node.INTERNAL_MODE_BACK)

    def adopt(self, control: Control) -> None:
        """Keep one of the game's own controls among the rows."""
        self._own.append(control)
        if control.get_parent() is None:
            self._list.add_child(control)
        else:
            control.reparent(self._list, False)
        if isinstance(control, Button) and not control.theme_type_variation:
            control.theme_type_variation, control.alignment = "ScreenRow", self.alignment

    def clear(self) -> None:
        """Take away all the rows that were made."""
        for control in self._made:
            control.hide()  # It stays in the tree for the rest of the touch that pressed it.
            control.queue_free()
        self._made, self.helps, self.sliders, self._has_placed_own = [], {}, {}, False
        self.help.text = ""

    def place_own(self) -> None:
        """Put the game's own buttons after the rows so far. Its other controls stay on top."""
        if not self._has_placed_own:
            self._has_placed_own = True
            for control in self._own:
                if control and isinstance(control, BaseButton):
                    self._list.move_child(control, -1)

    def add_text(self, text: str, variation: str = "ScreenText") -> Label:
        """Add a paragraph."""
        label = _wrapping(self._list, variation, "Paragraph")
        label.text, label.horizontal_alignment = text, self.alignment
        self._made.append(label)
        return label

    def add_row(
        self, text: str, action: Action | None, note: str = "", picture: Texture2D | None = None
    ) -> Button:
        """Add a button as wide as the panel."""
        row = self._button(self._list, "ScreenRow", text, action)
        self._made.append(row)
        row.alignment = LEFT if note or picture else self.alignment
        unit, least = em(row), row.get_minimum_size()
        if picture is not None:
            side, padding = picture_side(row), row.get_theme_stylebox("normal").get_minimum_size()
            row.icon, row.expand_icon = picture, True
            row.texture_filter = Control.TEXTURE_FILTER_NEAREST if _is_small(picture, side) else 0
            least = Vector2(least.x + side + unit, max(least.y, side + padding.y))
        if note:
            label = _beside(row, add_styled(row, Label(), "ScreenNote", name="Note", text=note))
            least += Vector2(label.get_minimum_size().x + 2 * unit, 0)
        row.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
        row.custom_minimum_size = Vector2(min(least.x, self._room().x - 3 * unit), least.y)
        return row

    def add_slider(self, text: str, value: int, most: int, moved: Callable[[int], None]) -> Button:
        """Add a row on which left and right, or the pointer, choose a whole number."""
        row = self.add_row(text, None, str(most))
        note, unit = row.get_node("Note"), em(row)
        slider = add(row, HSlider(), name="Slider", max_value=most, value=value, scrollable=False)
        slider.focus_mode, note.text = Control.FOCUS_NONE, str(value)
        slider.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
        slider.anchor_left, slider.offset_left, slider.offset_right = 0.45, 0, -2.5 * unit
        slider.value_changed.connect(lambda it: note.set_text(str(round(it))))
        slider.value_changed.connect(lambda it: moved(round(it)))
        self.sliders[row] = slider
        return row

    def add_cells(self, text: str, cells: list[tuple[str, Action]], width: float) -> list[Button]:
        """Add a label with buttons beside it, each of a width in ems."""
        row = add(self._list, HBoxContainer())
        self._made.append(row)
        label = add_styled(row, Label(), "ScreenText", text=text)
        label.size_flags_horizontal = Control.SIZE_EXPAND_FILL
        buttons = [self._button(row, "ScreenButton", *cell) for cell in cells]
        for control in (label, *buttons):
            control.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
        for button in buttons:
            button.custom_minimum_size = Vector2(round(width * em(row)), 0)
        return buttons

    def add_foot(self, text: str, action: Action | None) -> Button:
        """Add a small button below the rows, which does not scroll with them."""
        button = self._button(self._foot, "ScreenButton", text, action)
        button.custom_minimum_size = Vector2(5 * em(button), 0)
        self._made.append(button)
        return button

    def stops(self) -> list[Control]:
        """What the keys can mark, in order."""
        found = (
            it
            for box in (self._list, self._foot)
            for it in box.find_children("*", "Control", True, False)
        )
        return [
            it
            for it in found
            if it.focus_mode == Control.FOCUS_ALL
            and it.is_visible_in_tree()
            and not getattr(it, "disabled", False)
        ]

    def finish(self) -> None:
        """All has been added: hide what is empty, and lay the rest out."""
        self.place_own()
        for label in (self.heading, self.text):
            label.visible = bool(label.text)
        self.picture.visible = self.picture.texture is not None
        self.help.visible = bool(self.helps or self.help.text)
        self._foot.visible = any(it.visible for it in self._foot.get_children())
        self.scroll.visible = any(it.visible for it in self._list.get_children())
        self._rule.visible = self.scroll.visible and (self.heading.visible or self.text.visible)
        self._foot_rule.visible = self._foot.visible or self.help.visible
        self.fit()

    def fit(self) -> None:
        """Take the room that is needed and is there, at its place on the screen."""
        if not self.frame.is_inside_tree():
            return
        room, unit = self._room(), em(self.frame)
        width = round(min(self.width * unit, room.x))
        inner = width - self.box.get_theme_stylebox("panel").get_minimum_size().x
        self.box.custom_minimum_size = Vector2(width, 0)
        for label in (self.heading, self.text, self.help, *self._made):
            if isinstance(label, Label):
                # Or else the engine would first wrap it at no width.
                label.size = Vector2(max(inner, label.size.x), label.size.y)
                label.get_line_count()
        lines = _HELP_LINES if self.helps else 1
        self.help.custom_minimum_size = Vector2(0, lines * self.help.get_line_height())
        if (texture := self.picture.texture) is not None:
            size = texture.get_size()
            scale = min(room.x / size.x, room.y * 0.3 / size.y)
            self.picture.custom_minimum_size = size * (int(scale) or scale)
        rest = self.frame.get_combined_minimum_size().y - self.scroll.custom_minimum_size.y
        height = min(self._list.get_combined_minimum_size().y, max(room.y - rest, 2 * unit))
        self.scroll.custom_minimum_size = Vector2(0, int(height))
        self.frame.reset_size()
        self.frame.position = ((self.screen.size - self.frame.size) * self.place).round()

    def _room(self) -> Vector2:
        return self.screen.size * _SHARE

    def _button(self, parent: Control, variation: str, text: str, action: Action | None) -> Button:
        # A drag that begins on it must reach the list, to scroll by touch.
        button: Button = add_styled(
            parent, Button(), variation, mouse_filter=Control.MOUSE_FILTER_PASS
        )
        button.text = text
        if action is not None:
            button.pressed.connect(lambda: self._on_press(button, action))
        return button


def _wrapping(parent: Control, variation: str, name: str) -> Label:
    label: Label = add_styled(parent, Label(), variation, name=name, horizontal_alignment=CENTRE)
    label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
    return label


def _beside(row: Button, label: Any) -> Any:
    label.horizontal_alignment = _RIGHT
    label.vertical_alignment = VerticalAlignment.VERTICAL_ALIGNMENT_CENTER
    label.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
    label.grow_horizontal = Control.GROW_DIRECTION_BEGIN
    label.offset_right = -row.get_theme_stylebox("normal").get_minimum_size().x / 2
    return label


def _is_small(picture: Texture2D, side: int) -> bool:
    return bool(picture.get_height() <= side)
