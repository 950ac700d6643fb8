"""Drop-downs in the inspector, for exports of scripts that the editor does not run."""

from typing import Any

from godot import EditorInspector, EditorInspectorPlugin, Node, PropertyHint, Variant

from ..scene import EditedScene
from .set_up import choices_for


class DropDowns(EditorInspectorPlugin):
    """Offers the names that there are. Another may still be typed, for what a script adds."""

    def __init__(self, scene: EditedScene) -> None:
        super().__init__()
        self._scene, self._is_making = scene, False

    def _can_handle(self, edited: Any) -> bool:
        return isinstance(edited, Node) and bool(edited.get_script()) and not self._is_making

    def _parse_property(
        self, edited: Any, kind: Any, name: str, hint: Any, text: str, usage: Any, wide: bool
    ) -> bool:
        is_known = not self._is_making and not self._scene.is_stale()
        if not (names := choices_for(edited, name, self._scene) if is_known else None):
            return False
        hint, text = PropertyHint.ENUM_SUGGESTION, ",".join(it for it in names if "," not in it)
        if kind == Variant.Type.ARRAY:
            hint, text = PropertyHint.TYPE_STRING, f"{int(Variant.Type.STRING)}/{int(hint)}:{text}"
        self._is_making = True  # The inspector asks all its plugins for that editor.
        try:
            editor = EditorInspector.instantiate_property_editor(
                edited, kind, name, hint, text, usage, wide
            )
        finally:
            self._is_making = False
        self.add_property_editor(name, editor)
        return True
