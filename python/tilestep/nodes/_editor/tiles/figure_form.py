"""The controls for a tile's faces and walk frames, which are picked from the palette."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from godot import (
    Button,
    CanvasItem,
    Color,
    Control,
    HBoxContainer,
    HFlowContainer,
    HorizontalAlignment,
    InputEvent,
    InputEventMouseButton,
    MouseButton,
    Texture2D,
    VBoxContainer,
    Vector2,
    VerticalAlignment,
    VSeparator,
)

from ....grid import FaceDirection
from ..rule_words import word_of
from ..widgets import box, button, icon, label, scaled
from .rule_form import text_field

FACES = (FaceDirection.DOWN, FaceDirection.UP, FaceDirection.LEFT, FaceDirection.RIGHT)
WALK = FaceDirection.UNKNOWN
"""In place of a face: the next walk frame."""


class FigureForm:
    """`picking` says what the next click in the palette is for, if it is not to choose a tile."""

    def __init__(
        self,
        changed: Callable[[], None],
        renamed: Callable[[], None],
        cleared: Callable[[FaceDirection], None],
        dropped: Callable[[int], None],
    ) -> None:
        self.picking: FaceDirection | None = None
        self._changed, self._cleared, self._dropped = changed, cleared, dropped
        tip = "The name of the group. A node or a script that names it gets all four faces."
        self.group = text_field("group name", tip, renamed)
        self.group.name = "group"
        self._slots = {face: self._slot(face) for face in FACES}
        tip = "Press this, and click the frames of its walk in the palette, in their order."
        add = self._slots[WALK] = button(
            "Add", tip, lambda on: self.pick(WALK if on else None), toggles=True
        )
        add.name, add.icon = "add_frames", icon("Add")
        self._frames = HFlowContainer()
        self._frames.name = "frames"
        faces = box(
            VBoxContainer,
            box(HBoxContainer, label("Group"), self.group),
            box(HBoxContainer, *(self._slots[face] for face in FACES)),
        )
        walk = box(VBoxContainer, box(HBoxContainer, label("Walk frames"), add), self._frames)
        walk.size_flags_horizontal = Control.SIZE_EXPAND_FILL
        self.control = box(HBoxContainer, faces, VSeparator(), walk)

    def show(
        self,
        group: str,
        faces: Mapping[FaceDirection, Texture2D | None],
        frames: Sequence[Texture2D | None],
    ) -> None:
        """Show a tile's group and frames."""
        self.group.text = group
        for face in FACES:
            self._slots[face].icon = faces.get(face)
        for old in self._frames.get_children():
            self._frames.remove_child(old)
            old.queue_free()
        for index, picture in enumerate(frames):
            frame = button("", "Click to remove this frame.", lambda at=index: self._dropped(at))
            self._frames.add_child(_with_picture(frame, 40, 40))
            frame.icon = picture

    def pick(self, face: FaceDirection | None) -> None:
        """Wait for the tile of a face or for walk frames, or no longer."""
        self.picking = face
        for own, slot in self._slots.items():
            slot.set_pressed_no_signal(own is face)
        self._changed()

    def _slot(self, face: FaceDirection) -> Button:
        def clear(event: InputEvent) -> None:
            is_click = isinstance(event, InputEventMouseButton) and event.pressed
            if is_click and event.get("button_index") == MouseButton.RIGHT:
                self._cleared(face)

        word = word_of(face)
        tip = f"Press this, and click the tile that faces {word}.\nRight-click to have none."
        slot = button(
            word.capitalize(), tip, lambda on: self.pick(face if on else None), toggles=True
        )
        slot.name, slot.vertical_icon_alignment = f"face_{word}", VerticalAlignment.TOP
        slot.gui_input.connect(clear)
        return _with_picture(slot, 56, 76)


def _with_picture(made: Button, width: float, height: float) -> Button:
    made.expand_icon, made.icon_alignment = True, HorizontalAlignment.CENTER
    made.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
    made.custom_minimum_size = Vector2(scaled(width), scaled(height))
    for state in ("normal", "hover", "pressed", "hover_pressed", "focus"):
        made.add_theme_color_override(f"icon_{state}_color", Color.WHITE)
    return made
