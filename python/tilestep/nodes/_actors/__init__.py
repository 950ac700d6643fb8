"""# Actor nodes

Actors that are placed in the editor, and the box that shows their dialogue.
"""
