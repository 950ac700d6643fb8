from godot import exposed

from tilestep import nodes


@exposed(class_name="DoorNode", tool=True, icon="res://addons/tilestep/icons/door_node.svg")
class DoorNode(nodes.DoorNode):
    """A door that a key, a plate, a switch or a flag opens. Place it below a GridLayer."""
