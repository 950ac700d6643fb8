from godot import exposed

from tilestep import nodes


@exposed(class_name="MonsterNode", tool=True, icon="res://addons/tilestep/icons/monster_node.svg")
class MonsterNode(nodes.MonsterNode):
    """A monster that patrols, chases and attacks. Place it below a GridLayer."""
