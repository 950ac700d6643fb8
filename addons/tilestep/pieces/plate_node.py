from godot import exposed

from tilestep import nodes


@exposed(class_name="PlateNode", tool=True, icon="res://addons/tilestep/icons/plate_node.svg")
class PlateNode(nodes.PlateNode):
    """A plate that opens doors while something stands on it. Place it below a GridLayer."""
