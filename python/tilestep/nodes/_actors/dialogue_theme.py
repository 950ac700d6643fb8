"""The dialogue box's plain look, which any theme of the game overrules."""

from godot import Color, Theme, ThemeDB

from .._ui.widgets import flat_box

_TYPES = {
    "DialoguePanel": "PanelContainer",
    "DialogueSpeaker": "Label",
    "DialogueText": "Label",
    "DialogueChoice": "Button",
}
_LINES = 26
"""The lines of text that make a screen's height, whether that is 180 pixels or 1080."""
_SMALLEST_FONT = 8
_GOLD = Color(1.0, 0.85, 0.45)


def font_size_for(screen_height: float) -> int:
    """The size of the plain look's text, by which it measures all else."""
    return max(_SMALLEST_FONT, round(screen_height / _LINES))


def plain_theme(size: int) -> Theme:
    """The theme that lies under the box's own."""
    theme = Theme()
    # The engine ignores a type that no theme declares, and this spares a game's theme that.
    for name, base in _TYPES.items():
        theme.set_type_variation(name, base)
    if ThemeDB.get_project_theme() is not None:
        return theme
    theme.default_font_size = size
    theme.set_color("font_color", "DialogueSpeaker", _GOLD)
    theme.set_constant("separation", "VBoxContainer", size // 8)
    theme.set_constant("separation", "HBoxContainer", size // 2)
    theme.set_color("font_disabled_color", "DialogueChoice", Color(0.45, 0.45, 0.5))
    theme.set_constant("line_spacing", "Label", 0)
    panel = flat_box(Color(0.07, 0.06, 0.11, 0.96), size * 0.75, size * 0.5)
    panel.border_color = Color(0.45, 0.45, 0.6)
    panel.set_border_width_all(max(1, size // 10))
    theme.set_stylebox("panel", "DialoguePanel", panel)
    shades = {"normal": 0.0, "disabled": 0.0, "hover": 0.1, "pressed": 0.3, "focus": 0.2}
    for state, alpha in shades.items():
        theme.set_stylebox(
            state, "DialogueChoice", flat_box(Color(_GOLD, alpha), size / 2, size // 10)
        )
    return theme
