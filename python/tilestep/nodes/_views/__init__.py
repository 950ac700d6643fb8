"""# Tile views

How tiles are drawn, at rest and in a step.
"""
