"""The plain look of the dialogue box and the screens, which any theme of the game overrules."""

from typing import Any

from godot import (
    Color,
    Control,
    Gradient,
    GradientTexture2D,
    StyleBoxFlat,
    StyleBoxLine,
    Theme,
    ThemeDB,
    Vector2,
)

from .widgets import DIM, GOLD, INK, add, flat_box

_TYPES = {
    "PanelContainer": ("DialoguePanel", "ScreenPanel", "TitlePanel", "StatsPanel"),
    "Label": (
        *("DialogueSpeaker", "DialogueText", "StatsName", "StatsValue"),
        *("ScreenBanner", "ScreenHeading", "ScreenText", "ScreenNote", "ScreenWarning"),
    ),
    "Button": ("DialogueChoice", "ScreenRow", "ScreenButton"),
}
_LINES = 26
"""The lines of text that make a screen's height, whether that is 180 pixels or 1080."""
_SMALLEST_FONT = 8
_PAPER, _EDGE = Color(0.95, 0.94, 0.92), Color(0.36, 0.36, 0.5)
_FAINT, _ALARM = Color(0.45, 0.45, 0.5), Color(1.0, 0.58, 0.35)


def plain_screen() -> Control:
    """A control that fills the screen, takes no clicks, and has the plain look for its size."""
    screen = Control()
    screen.mouse_filter = Control.MOUSE_FILTER_IGNORE
    screen.set_anchors_preset(Control.PRESET_FULL_RECT)

    def suit() -> None:
        size = _font_size_for(screen.size)
        if screen.get_meta("font_size", 0) != size:
            screen.set_meta("font_size", size)
            screen.theme = _plain_theme(size)

    screen.tree_entered.connect(suit)
    screen.resized.connect(suit)
    return screen


def add_styled(parent: Control, child: Control, variation: str, **properties: object) -> Any:
    """Add a control of one of the kit's theme types, and return it."""
    return add(parent, child, theme_type_variation=variation, **properties)


def em(control: Control) -> int:
    """The size of a control's text, by which a screen measures all else."""
    return int(control.get_theme_font_size("font_size", "Label"))


def picture_side(control: Control) -> int:
    """The size of a picture beside a line of text. Tiles of 16 pixels stay crisp at it."""
    return 16 * max(1, round(em(control) * 1.4 / 16))


def _font_size_for(screen: Vector2) -> int:
    return max(_SMALLEST_FONT, round(min(screen.y, screen.x * 0.75) / _LINES))


def _plain_theme(size: int) -> Theme:
    theme = Theme()
    # The engine ignores a type that no theme declares, and this spares a game's theme that.
    for base, names in _TYPES.items():
        for name in names:
            theme.set_type_variation(name, base)
    if ThemeDB.get_project_theme() is None:
        theme.default_font_size = size
        for part in (_style_texts, _style_panels, _style_buttons, _style_bars):
            part(theme, size)
    return theme


def _style_texts(theme: Theme, size: int) -> None:
    colors = dict.fromkeys(("DialogueSpeaker", "ScreenBanner", "ScreenHeading"), GOLD)
    colors |= {"Label": _PAPER, "ScreenNote": DIM, "StatsName": DIM, "ScreenWarning": _ALARM}
    for name, color in colors.items():
        theme.set_color("font_color", name, color)
    theme.set_font_size("font_size", "ScreenBanner", size * 2)
    theme.set_constant("line_spacing", "Label", 0)


def _style_panels(theme: Theme, size: int) -> None:
    theme.set_constant("separation", "VBoxContainer", size // 8)
    theme.set_constant("separation", "HBoxContainer", size // 2)
    panel = _rounded(flat_box(Color(INK, 0.97), size * 0.75, size * 0.5), size)
    panel.border_color = _EDGE
    panel.set_border_width_all(max(1, size // 12))
    for name in ("DialoguePanel", "ScreenPanel"):
        theme.set_stylebox("panel", name, panel)
    theme.set_stylebox("panel", "TitlePanel", flat_box(Color(INK, 0), size * 0.75, size * 0.5))
    theme.set_stylebox("panel", "StatsPanel", flat_box(Color(INK, 0.85), size / 2, size // 8))
    line = StyleBoxLine()
    line.color, line.thickness = Color(_EDGE, 0.6), max(1, size // 16)
    theme.set_stylebox("separator", "HSeparator", line)
    theme.set_constant("separation", "HSeparator", size // 2)


def _style_buttons(theme: Theme, size: int) -> None:
    for name, color in {"": _PAPER, "focus_": GOLD, "disabled_": _FAINT}.items():
        theme.set_color(f"font_{name}color", "Button", color)
    theme.set_constant("h_separation", "Button", size // 2)
    shades = {"normal": 0.0, "disabled": 0.0, "hover": 0.0, "pressed": 0.3, "focus": 0.18}
    for state, alpha in shades.items():
        box = _rounded(flat_box(Color(GOLD, alpha), size / 2, size // 10), size)
        theme.set_stylebox(state, "Button", box)
        if not alpha:
            box = _rounded(flat_box(INK.lightened(0.1), size / 2, size // 10), size)
            theme.set_stylebox(state, "ScreenButton", box)


def _style_bars(theme: Theme, size: int) -> None:
    for name, color in {
        "slider": _EDGE,
        "grabber_area": GOLD,
        "grabber_area_highlight": GOLD,
    }.items():
        theme.set_stylebox(name, "HSlider", flat_box(color, 0, max(1, size // 8)))
    knob = GradientTexture2D()
    knob.gradient, knob.width, knob.height = Gradient(), size // 3, size * 7 // 8
    knob.gradient.colors = [_PAPER, _PAPER]
    for name in ("grabber", "grabber_highlight"):
        theme.set_icon(name, "HSlider", knob)
    theme.set_stylebox("scroll", "VScrollBar", flat_box(INK.lightened(0.1), size // 5, 0))
    for name in ("grabber", "grabber_highlight", "grabber_pressed"):
        theme.set_stylebox(name, "VScrollBar", flat_box(_EDGE, size // 5, size // 2))


def _rounded(box: StyleBoxFlat, size: int) -> StyleBoxFlat:
    box.set_corner_radius_all(size // 10 * 2)
    return box
