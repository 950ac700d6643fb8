"""The titles, buttons and theme of the screens that take nothing from the project's theme."""

from collections.abc import Callable

from godot import Button, Color, Control, Label, Node, TextServer, Theme

from .widgets import GOLD, INK, add, flat_box


def plain_theme(size: int) -> Theme:
    """The look of the kit's own screens, for a size of text."""
    theme = Theme()
    theme.default_font_size = size
    for container in ("HBoxContainer", "VBoxContainer"):
        theme.set_constant("separation", container, size // 2)
    for way in ("h_separation", "v_separation"):
        theme.set_constant(way, "GridContainer", size // 2)
    theme.set_stylebox("panel", "PanelContainer", flat_box(INK, size, size / 4))
    for state, light in {"normal": 0.07, "hover": 0.16, "disabled": 0.03}.items():
        theme.set_stylebox(state, "Button", flat_box(INK.lightened(light), size / 2, size / 5))
    chosen = flat_box(INK.lightened(0.16), size / 2, size / 5)
    chosen.border_color = GOLD
    chosen.set_border_width_all(max(1, size // 8))
    for state in ("pressed", "hover_pressed"):
        theme.set_stylebox(state, "Button", chosen)
    return theme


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
