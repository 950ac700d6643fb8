from godot import exposed

from tilestep import nodes


@exposed(class_name="GridLayer")
class GridLayer(nodes.GridLayer):
    """A TileMapLayer whose painted tiles can be lifted and moved."""
