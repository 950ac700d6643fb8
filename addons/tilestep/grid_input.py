from godot import exposed

from tilestep import nodes


@exposed(class_name="GridInput")
class GridInput(nodes.GridInput):
    """Steers the hero by keyboard, gamepad and mouse."""
