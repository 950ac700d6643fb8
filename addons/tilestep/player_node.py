from godot import exposed

from tilestep import nodes


@exposed(class_name="PlayerNode", tool=True, icon="res://addons/tilestep/icons/player_node.svg")
class PlayerNode(nodes.PlayerNode):
    """The player, with hit points and an inventory. Place it below a GridLayer."""
