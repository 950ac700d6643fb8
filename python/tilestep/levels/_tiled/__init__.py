"""# Tiled maps

Reading Tiled maps.
"""
