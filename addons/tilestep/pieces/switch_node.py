from godot import exposed

from tilestep import nodes


@exposed(class_name="SwitchNode", tool=True, icon="res://addons/tilestep/icons/switch_node.svg")
class SwitchNode(nodes.SwitchNode):
    """A lever that opens doors. Place it below a GridLayer."""
