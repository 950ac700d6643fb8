from godot import exposed

from tilestep import nodes


@exposed(class_name="GridLevel")
class GridLevel(nodes.GridLevel):
    """One floor, made of the layers below it."""
