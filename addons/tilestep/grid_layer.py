from godot import exposed

from tilestep import nodes


@exposed(class_name="GridLayer", icon="res://addons/tilestep/icons/grid_layer.svg")
class GridLayer(nodes.GridLayer):
    """A TileMapLayer whose painted tiles can be lifted and moved."""
