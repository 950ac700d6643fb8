from godot import exposed

from tilestep import nodes


@exposed(class_name="GridLevel", icon="res://addons/tilestep/icons/grid_level.svg")
class GridLevel(nodes.GridLevel):
    """One floor, made of the layers below it."""
