from godot import exposed

from tilestep import nodes


@exposed(class_name="ZoneNode", tool=True, icon="res://addons/tilestep/icons/zone_node.svg")
class ZoneNode(nodes.ZoneNode):
    """Cells that run a script when the hero comes into them. Place it below a GridLayer."""
