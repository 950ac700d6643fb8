from godot import exposed

from tilestep import nodes


@exposed(class_name="GridHistory")
class GridHistory(nodes.GridHistory):
    """Gives its world saves, undo and recordings."""
