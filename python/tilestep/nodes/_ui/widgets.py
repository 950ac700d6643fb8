"""The plain controls of the kit's own screens, which need no theme or scene in the project."""

from collections.abc import Callable
from typing import Any

from godot import (
    Button,
    CanvasLayer,
    Color,
    Control,
    Label,
    Node,
    StyleBoxFlat,
    TextServer,
    Theme,
)

GOLD, INK, DIM = Color(0.97, 0.83, 0.42), Color(0.078, 0.07, 0.12), Color(0.62, 0.64, 0.75)

_LINES = 30
_SMALLEST_FONT = 6
_LONGEST_TITLE = 120


def text_size(node: Node) -> int:
    """The size of text that suits a node's screen, whether that is 180 pixels high or 1080."""
    size = node.get_viewport().get_visible_rect().size
    return max(_SMALLEST_FONT, round(min(size.y, size.x * 0.75) / _LINES))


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


def flat_box(color: Color, across: float, down: float) -> StyleBoxFlat:
    """A plain background, with these margins round what lies on it."""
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
