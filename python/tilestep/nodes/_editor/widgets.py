"""The editor's look, for the controls of the tools."""

from collections.abc import Callable
from typing import Any, TypeVar

from godot import Button, Container, Control, EditorInterface, Label, Node, Texture2D

B = TypeVar("B", bound=Container)


def scaled(pixels: float) -> float:
    """A length, for the editor's display scale."""
    return pixels * float(EditorInterface.get_editor_scale())


def icon(name: str) -> Texture2D:
    """One of the editor's own."""
    return EditorInterface.get_editor_theme().get_icon(name, "EditorIcons")


def label(text: str, variation: str = "") -> Label:
    """Text that is shown as it is."""
    made = Label()
    made.text, made.theme_type_variation = text, variation
    made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
    return made


def button(text: str, tip: str, act: Callable[..., Any], *, toggles: bool = False) -> Button:
    """`act` gets the new state of one that `toggles`."""
    made = Button()
    made.text, made.tooltip_text, made.toggle_mode = text, tip, toggles
    made.focus_mode = Control.FOCUS_ACCESSIBILITY
    (made.toggled if toggles else made.pressed).connect(act)
    return made


def tool_button(text: str, picture: str, tip: str, act: Callable[[bool], Any]) -> Button:
    """A switch for the bar above the 2D view."""
    made = button(text, tip, act, toggles=True)
    made.icon, made.theme_type_variation = icon(picture), "FlatButton"
    return made


def box(kind: type[B], *children: Control) -> B:
    """A container with its children."""
    made = kind()
    for child in children:
        made.add_child(child)
    return made


def toast(text: str) -> None:
    """Warn in the editor's corner."""
    toaster = EditorInterface.get_editor_toaster()
    toaster.push_toast(text, toaster.SEVERITY_WARNING)
