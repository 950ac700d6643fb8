from godot import exposed

from tilestep import nodes


@exposed(class_name="GridWorld")
class GridWorld(nodes.GridWorld):
    """One world for all the levels and layers below it."""
