"""# Pieces

The nodes of the pieces that a designer places, and a camera that needs no script.
"""
