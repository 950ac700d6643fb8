"""A Tiled map as a level: its TileSet, its layers and its node."""
