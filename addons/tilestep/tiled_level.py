from godot import exposed

from tilestep import nodes


@exposed(class_name="TiledLevel", tool=True, icon="res://addons/tilestep/icons/tiled_level.svg")
class TiledLevel(nodes.TiledLevel):
    """A level that is made from a Tiled map, and follows its changes."""
