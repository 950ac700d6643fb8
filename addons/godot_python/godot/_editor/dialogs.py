"""Python's icon, and its place in the Attach Script dialog."""

from collections.abc import Iterator
from importlib import resources
from typing import Any

from godot._api.singletons import singleton
from godot._editor import watching
from godot._editor.script import EditorScript
from godot._objects.classes import engine_class
from godot._scripts import instances

LANGUAGE = "Python"
_LAST_LANGUAGE = ("script_setup", "last_selected_language")


def _offers() -> Iterator[tuple[Any, Any, int]]:
    """Each script dialog, with its menu of languages and Python's place there."""
    root = singleton("EditorInterface").get_base_control()
    for dialog in root.find_children("*", "ScriptCreateDialog", True, False):
        for menu in dialog.find_children("*", "OptionButton", True, False):
            if "GDScript" in _items(menu):
                _add_late_languages(menu)
                yield dialog, menu, _items(menu).index(LANGUAGE)


def _items(menu: Any) -> list[str]:
    return [menu.get_item_text(index) for index in range(menu.item_count)]


def _add_late_languages(menu: Any) -> None:
    """On a project's first opening, the dialogs are made before extensions are loaded.

    A dialog takes a place in its menu for the same place in the engine's list of languages.
    """
    engine = singleton("Engine")
    for index in range(menu.item_count, engine.get_script_language_count()):
        language = engine.get_script_language(index)
        is_python = language.get_instance_id() == instances.language_id
        menu.add_item(LANGUAGE if is_python else language.get_class())


def add_icon() -> None:
    """The docks and dialogs look for a file type's icon in the editor's theme alone."""
    editor, image = singleton("EditorInterface"), engine_class("Image")()
    drawing = resources.files("godot._editor").joinpath("icon.svg").read_text("utf-8")
    image.load_svg_from_string(drawing, editor.get_editor_scale())
    icon, theme = engine_class("ImageTexture").create_from_image(image), editor.get_editor_theme()
    theme.set_block_signals(True)  # or every control of the editor would be styled again
    theme.set_icon(EditorScript.engine_name, "EditorIcons", icon)
    theme.set_block_signals(False)
    for dialog, _, _ in _offers():  # which have taken their icons already
        dialog.notification(dialog.NOTIFICATION_THEME_CHANGED)


def preselect_python(*_: object) -> None:
    """In a project that is mostly Python, until a choice is made. The editor remembers that."""
    settings = singleton("EditorInterface").get_editor_settings()
    if settings.get_project_metadata(*_LAST_LANGUAGE, ""):
        return
    own = [path for path in watching.project_files() if not path.startswith("res://addons/")]
    if sum(path.endswith(".py") - path.endswith(".gd") for path in own) <= 0:
        return
    settings.set_project_metadata(*_LAST_LANGUAGE, LANGUAGE)
    for _dialog, menu, place in _offers():
        menu.select(place)
