"""Reading Tiled maps."""
