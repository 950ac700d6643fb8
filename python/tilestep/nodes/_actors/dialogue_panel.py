"""The controls that show a prompt. Labels and buttons read no markup, so text stays text."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from godot import (
    Button,
    Container,
    Control,
    HBoxContainer,
    HorizontalAlignment,
    Label,
    Node,
    PanelContainer,
    ScrollContainer,
    Side,
    TextServer,
    Texture2D,
    TextureRect,
    VBoxContainer,
    Vector2,
)

from ...actors import Prompt
from .._ui.theme import plain_screen

_LIST_SHARE = 0.45
"""How much of the screen's height the choices may take before they scroll."""
_PORTRAIT_SHARE = 0.2


class DialoguePanel:
    """A panel along the bottom of the screen, as tall as what it shows."""

    def __init__(self, parent: Node, on_choose: Callable[[int], None]) -> None:
        self.root, self.speaker, self.text = PanelContainer(), Label(), Label()
        self.buttons: list[Button] = []
        self.selected = 0
        self._on_choose = on_choose
        self._scroll, self._list = ScrollContainer(), VBoxContainer()
        self._row, self._column, self._portrait = HBoxContainer(), VBoxContainer(), TextureRect()
        root, column, portrait = self.root, self._column, self._portrait
        portrait.name, portrait.size_flags_vertical = "Portrait", Control.SIZE_SHRINK_BEGIN
        portrait.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
        portrait.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
        column.size_flags_horizontal = Control.SIZE_EXPAND_FILL
        screen = self._screen = plain_screen()
        screen.resized.connect(self._resize)
        # The texts arrive translated, and a translation may itself be a key.
        root.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
        root.anchor_right = root.anchor_bottom = root.anchor_top = 0.96
        root.anchor_left = 0.04
        root.grow_vertical = Control.GROW_DIRECTION_BEGIN
        root.visible = False
        for name, control in {"Panel": root, "Speaker": self.speaker, "Text": self.text}.items():
            control.name, control.theme_type_variation = name, f"Dialogue{name}"
        for label in (self.speaker, self.text):
            label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
            column.add_child(label)
        self._scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
        self._scroll.follow_focus = True
        self._list.size_flags_horizontal = Control.SIZE_EXPAND_FILL
        self._list.minimum_size_changed.connect(self._fit)
        self._scroll.add_child(self._list)
        column.add_child(self._scroll)
        self._row.add_child(portrait)
        self._row.add_child(column)
        root.add_child(self._row)
        screen.add_child(root)
        parent.add_child(screen, False, Node.INTERNAL_MODE_FRONT)

    def show(self, prompt: Prompt, portrait: Texture2D | None) -> None:
        """Show a translated prompt. The same list as before, as in a shop, keeps its selection."""
        choices = prompt.choices
        self._portrait.texture, self._portrait.visible = portrait, portrait is not None
        same = self.root.visible and [b.text for b in self.buttons] == [c.text for c in choices]
        self.speaker.text, self.speaker.visible = prompt.speaker, bool(prompt.speaker)
        self.text.text, self._scroll.visible = prompt.text, bool(choices)
        if not same:
            for button in self.buttons:
                self._list.remove_child(button)
                button.queue_free()
            self.buttons = [self._add_button(n, choice.text) for n, choice in enumerate(choices)]
            self.selected = self._scroll.scroll_vertical = 0
        for button, choice in zip(self.buttons, choices, strict=True):
            button.disabled = not choice.enabled
        self.root.show()
        self.select(self.selected)
        self._wrap_now()

    def select(self, index: int) -> None:
        """Move the focus to a choice, round the ends of the list."""
        if self.buttons:
            self.selected = index % len(self.buttons)
            self.buttons[self.selected].grab_focus()

    def _add_button(self, index: int, text: str) -> Button:
        button = Button()
        button.text, button.theme_type_variation = text, "DialogueChoice"
        button.alignment = HorizontalAlignment.HORIZONTAL_ALIGNMENT_LEFT
        button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
        button.pressed.connect(partial(self._on_choose, index))
        button.focus_entered.connect(partial(setattr, self, "selected", index))
        self._list.add_child(button)
        return button

    def _wrap_now(self) -> None:
        """Lay the texts out at once: the engine would first draw them wrapped at no width."""
        root = self.root
        for container in (root, self._row, self._column, self._scroll, self._list):
            container.notification(Container.NOTIFICATION_SORT_CHILDREN)
        for label in (self.speaker, self.text):
            label.get_line_count()  # This shapes the text, and so finds its height.
        self._fit()
        # Setting an offset makes the panel take its new least size.
        root.set_anchor_and_offset(Side.SIDE_TOP, root.anchor_top, root.offset_top)

    def _fit(self) -> None:
        if self.root.is_inside_tree():
            most = self.root.get_viewport_rect().size.y * _LIST_SHARE
            height = min(self._list.get_combined_minimum_size().y, most)
            self._scroll.custom_minimum_size = Vector2(0, height)

    def _resize(self) -> None:
        side = round(self._screen.size.y * _PORTRAIT_SHARE)
        self._portrait.custom_minimum_size = Vector2(side, side)
        self._fit()
