from godot import exposed

from tilestep import nodes


@exposed(class_name="FogNode")
class FogNode(nodes.FogNode):
    """Darkens what is out of sight, and hides what was never seen. Place it below a level."""
