from godot import exposed

from tilestep import nodes


@exposed(class_name="SokobanLevel", tool=True)
class SokobanLevel(nodes.SokobanLevel):
    """Shows and plays the levels of a Sokoban file."""
