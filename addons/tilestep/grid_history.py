from godot import exposed

from tilestep import nodes


@exposed(class_name="GridHistory", icon="res://addons/tilestep/icons/grid_history.svg")
class GridHistory(nodes.GridHistory):
    """Gives its world saves, undo and recordings."""
