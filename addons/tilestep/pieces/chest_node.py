from godot import exposed

from tilestep import nodes


@exposed(class_name="ChestNode", tool=True, icon="res://addons/tilestep/icons/chest_node.svg")
class ChestNode(nodes.ChestNode):
    """A chest or a pot with loot. Place it below a GridLayer."""
