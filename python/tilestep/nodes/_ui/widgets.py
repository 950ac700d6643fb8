"""The colours, sizes and boxes of the kit's own screens, which need no scene in the project."""

from typing import Any

from godot import (
    CanvasLayer,
    Color,
    Control,
    Node,
    StyleBoxFlat,
)

GOLD, INK, DIM = Color(0.97, 0.83, 0.42), Color(0.078, 0.07, 0.12), Color(0.62, 0.64, 0.75)

_LINES = 30
_SMALLEST_FONT = 6
_LONGEST_TITLE = 120


def text_size(node: Node) -> int:
    """The size of text that suits a node's screen, whether that is 180 pixels high or 1080."""
    size = node.get_viewport().get_visible_rect().size
    return max(_SMALLEST_FONT, round(min(size.y, size.x * 0.75) / _LINES))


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


def one_line(text: str) -> str:
    """A user's text, short enough to lay out."""
    return " ".join(text[:_LONGEST_TITLE].split())
