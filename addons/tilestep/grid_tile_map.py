from godot import exposed

from tilestep import nodes


@exposed(class_name="GridTileMap")
class GridTileMap(nodes.GridTileMap):
    """A TileMap whose painted tiles can be lifted and moved."""
