from godot import exposed

from tilestep import nodes


@exposed(class_name="StageLevel", tool=True, icon="res://addons/tilestep/icons/stage_level.svg")
class StageLevel(nodes.StageLevel):
    """A stage file as one floor, with its layers, collisions, battle zones and camera."""
