from godot import exposed

from tilestep import nodes


@exposed(class_name="GridTileMap", icon="res://addons/tilestep/icons/grid_tile_map.svg")
class GridTileMap(nodes.GridTileMap):
    """A TileMap whose painted tiles can be lifted and moved."""
