from godot import exposed

from tilestep import nodes


@exposed(class_name="SokobanLevel", tool=True, icon="res://addons/tilestep/icons/sokoban_level.svg")
class SokobanLevel(nodes.SokobanLevel):
    """Shows and plays the levels of a Sokoban file."""
