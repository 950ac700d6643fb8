from godot import exposed

from tilestep import nodes


@exposed(class_name="NpcNode", tool=True, icon="res://addons/tilestep/icons/npc_node.svg")
class NpcNode(nodes.NpcNode):
    """Someone to talk to or trade with. Place it below a GridLayer."""
