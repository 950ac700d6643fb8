from godot import exposed

from tilestep import nodes


@exposed(class_name="GridWorld", icon="res://addons/tilestep/icons/grid_world.svg")
class GridWorld(nodes.GridWorld):
    """One world for all the levels and layers below it."""
