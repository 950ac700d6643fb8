from godot import exposed

from tilestep import nodes


@exposed(class_name="GridInput", icon="res://addons/tilestep/icons/grid_input.svg")
class GridInput(nodes.GridInput):
    """Steers the hero by keyboard, gamepad and mouse."""
