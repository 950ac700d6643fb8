from godot import exposed

from tilestep import nodes


@exposed(class_name="StageLevel", tool=True)
class StageLevel(nodes.StageLevel):
    """A stage file as one floor, with its layers, collisions, battle zones and camera."""
