"""The screens in the editor, where other nodes are placeholders that have only their exports."""

from __future__ import annotations

from typing import Any

from godot import InputMap, Node, PackedScene, ProjectSettings

NO_WORLD = "It finds no world. Put it below a GridWorld or GridLevel, or beside one."
NO_HISTORY = "Nothing can be saved or loaded. Add a GridHistory below the GridWorld or GridLevel."

_MARKS = {"world": ("rules_script", "tiles_file"), "history": ("quick_slot",)}


def is_selected(node: Node) -> bool:
    """Whether a node is selected in the Scene dock, or a child that is no screen of its own."""
    from godot import EditorInterface  # Only the editor has it.

    for each in EditorInterface.get_selection().get_selected_nodes():
        while each is not None and each is not node and not hasattr(each, "grid_role"):
            each = each.get_parent()
        if each is node:
            return True
    return False


def exported_values(node: Node) -> list[Any]:
    """What the inspector can change of a node, to see whether it has."""
    names = (it["name"] for it in node.get_script().get_script_property_list() if it["type"])
    return [str(node.get(name)) for name in names]


def lacks(node: Any, part: str) -> bool:
    """Whether the game of a screen has no "world", or no "history".

    A scene that holds only screens is taken to be a part of another, and so to lack nothing.
    """
    screens = node.grid_stack.find("all")
    root = node.get_tree().edited_scene_root
    if screens is not None and screens.game_scene is not None:
        return not _is_in_file(screens.game_scene, part)
    if root is None or root is node or hasattr(root, "grid_role"):
        return False
    nodes = (root, *root.find_children("*", "", True, False))
    return all(it.get(mark) is None for it in nodes for mark in _MARKS[part])


def unknown_action(action: str) -> list[str]:
    """A warning if the project has no such input action."""
    if not action or InputMap.has_action(action) or ProjectSettings.has_setting(f"input/{action}"):
        return []
    return [f'There is no input action "{action}". Add it in Project Settings, under Input Map.']


def _is_in_file(scene: PackedScene, part: str) -> bool:
    state = scene.get_state()
    for node in range(state.get_node_count()):
        if (inner := state.get_node_instance(node)) is not None and _is_in_file(inner, part):
            return True
        for index in range(state.get_node_property_count(node)):
            if state.get_node_property_name(node, index) == "script":
                script = state.get_node_property_value(node, index)
                exports = script.get_script_property_list() if script else ()
                if any(it["name"] in _MARKS[part] for it in exports):
                    return True
    return False
