from godot import exposed

from tilestep import nodes


@exposed(class_name="CrowdNode", icon="res://addons/tilestep/icons/crowd_node.svg")
class CrowdNode(nodes.CrowdNode):
    """Many walkers, drawn in one batch. Place it below a GridLayer."""
