from godot import exposed

from tilestep import nodes


@exposed(class_name="PickupNode", tool=True, icon="res://addons/tilestep/icons/pickup_node.svg")
class PickupNode(nodes.PickupNode):
    """An item that the hero takes by stepping on it. Place it below a GridLayer."""
