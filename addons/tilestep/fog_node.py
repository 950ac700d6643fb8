from godot import exposed

from tilestep import nodes


@exposed(class_name="FogNode", icon="res://addons/tilestep/icons/fog_node.svg")
class FogNode(nodes.FogNode):
    """Darkens what is out of sight, and hides what was never seen. Place it below a level."""
