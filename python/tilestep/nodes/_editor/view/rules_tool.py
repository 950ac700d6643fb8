"""The switch that shows the rules on the map, and the corner with the legend and the hints."""

from __future__ import annotations

from godot import (
    CanvasItem,
    Color,
    Control,
    EditorInterface,
    HBoxContainer,
    InputEventMouse,
    PanelContainer,
    StyleBoxFlat,
    TextureRect,
    VBoxContainer,
    Vector2,
)

from ..scene import ShownFloor
from ..widgets import box, label, scaled, tool_button
from .badges import LEGEND, legend_picture
from .canvas import Canvas
from .overlay import RuleOverlay, hover_text

_SETTING = "tilestep", "show_rules"


class RulesTool:
    """Whether the rules are shown is remembered for the project."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._overlays: dict[ShownFloor, RuleOverlay] = {}
        tip = "Show the rules on the map: what is solid, one-way, slippery, a trigger and so on."
        self.button = tool_button("Rules", "GuiVisibilityXray", tip, self._switch)
        settings = EditorInterface.get_editor_settings()
        self.button.set_pressed_no_signal(bool(settings.get_project_metadata(*_SETTING, False)))
        self._rows = {mark: _legend_row(mark) for mark in LEGEND}
        self._legend = _corner(canvas, Control.PRESET_TOP_RIGHT, *self._rows.values())
        self._words = label("")
        self._words.add_theme_color_override("font_color", Color.WHITE)
        self._words.add_theme_font_size_override("font_size", round(scaled(12)))
        self._words.add_theme_constant_override("line_spacing", 0)
        self._hints = _corner(canvas, Control.PRESET_BOTTOM_LEFT, self._words)
        self._legend.name, self._hints.name = "Legend", "Hints"

    def refresh(self) -> None:
        """Follow the canvas's floors."""
        wanted = self._canvas.floors if self.button.button_pressed else []
        for floor in self._overlays.keys() - wanted:
            self._overlays.pop(floor).node.free()
        for floor in wanted:
            if floor not in self._overlays:
                overlay = self._overlays[floor] = RuleOverlay(floor)
                self._canvas.add_child(overlay.node)
        marks = {mark for overlay in self._overlays.values() for mark in overlay.marks}
        for mark, row in self._rows.items():
            row.visible = mark in marks
        self._legend.visible = bool(marks)
        self._canvas.queue_redraw()

    def draw(self) -> None:
        canvas = self._canvas
        for overlay in self._overlays.values():
            overlay.follow(canvas.view())
        if self._overlays and (pointed := canvas.pointed()):
            canvas.draw_cells(pointed[0], [pointed[1]], Color(1, 1, 1, 0.1), Color(1, 1, 1, 0.8))
        self._words.text = "\n".join(filter(None, (tool.hint() for tool in canvas.tools)))
        self._hints.visible = bool(self._words.text)

    def take(self, event: InputEventMouse) -> bool:
        if self._hints.visible:  # It may have nothing more to say.
            self._canvas.queue_redraw()
        return False

    def cancel(self) -> bool:
        return False

    def hint(self) -> str:
        pointed = self._canvas.pointed() if self._overlays else None
        return hover_text(*pointed) if pointed else ""

    def _switch(self, is_on: bool) -> None:
        EditorInterface.get_editor_settings().set_project_metadata(*_SETTING, is_on)
        self.refresh()


def _legend_row(mark: str) -> HBoxContainer:
    picture, words = TextureRect(), label(LEGEND[mark])
    picture.texture, picture.expand_mode = legend_picture(mark), TextureRect.EXPAND_IGNORE_SIZE
    picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
    picture.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
    picture.custom_minimum_size = Vector2.ONE * scaled(18)
    words.add_theme_color_override("font_color", Color.WHITE)
    return box(HBoxContainer, picture, words)


def _corner(canvas: Canvas, preset: Control.LayoutPreset, *rows: Control) -> PanelContainer:
    panel, style, column = PanelContainer(), StyleBoxFlat(), box(VBoxContainer, *rows)
    style.bg_color = Color(0.08, 0.07, 0.12, 0.75)
    style.set_content_margin_all(scaled(4))
    style.set_corner_radius_all(round(scaled(4)))
    column.add_theme_constant_override("separation", 0)
    panel.add_theme_stylebox_override("panel", style)
    panel.add_child(column)
    panel.mouse_behavior_recursive = Control.MOUSE_BEHAVIOR_DISABLED
    canvas.add_child(panel)
    # With no size of its own, it is as small as its rows, and grows away from its corner.
    is_top, margin = preset == Control.PRESET_TOP_RIGHT, scaled(24)
    panel.set_anchors_preset(preset)
    panel.offset_left = panel.offset_right = -margin if is_top else margin
    panel.offset_top = panel.offset_bottom = margin if is_top else -margin / 2
    ways = Control.GROW_DIRECTION_BEGIN, Control.GROW_DIRECTION_END
    panel.grow_horizontal, panel.grow_vertical = ways if is_top else ways[::-1]
    panel.visible = False
    return panel
