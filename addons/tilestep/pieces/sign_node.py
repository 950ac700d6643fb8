from godot import exposed

from tilestep import nodes


@exposed(class_name="SignNode", tool=True, icon="res://addons/tilestep/icons/sign_node.svg")
class SignNode(nodes.SignNode):
    """Something to read. Place it below a GridLayer."""
