"""Telling the kit's nodes apart in the editor, where a script that is no tool has no class."""

from enum import Enum

from godot import Node


class Kind(Enum):
    """Each kind by two exports that only it and its subclasses have together."""

    INPUT = "hero_tile", "click_action"
    HISTORY = "saves_folder", "quick_slot"
    FOG = "unseen_color", "hides_walkers"
    CROWD = "tile_names", "speed_spread"
    PLAYER = "actor_name", "revive_after"
    DIALOGUE = "accept_action", "portraits_folder"

    def fits(self, node: Node) -> bool:
        """Whether a node is of this kind."""
        return all(node.get(name) is not None for name in self.value)


def has_own_script(node: Node) -> bool:
    """Whether a node has a script of the game's, and not one of the kit's."""
    script = node.get_script()
    return bool(script) and not script.resource_path.startswith("res://addons/tilestep/")
