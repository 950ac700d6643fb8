"""# World and layer nodes

The nodes that hold a world, its floors and their painted layers.
"""
