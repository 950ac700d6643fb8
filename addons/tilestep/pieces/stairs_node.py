from godot import exposed

from tilestep import nodes


@exposed(class_name="StairsNode", tool=True, icon="res://addons/tilestep/icons/stairs_node.svg")
class StairsNode(nodes.StairsNode):
    """Stairs to other stairs or a marker, on any floor. Place it below a GridLayer."""
