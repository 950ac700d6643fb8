"""# Undo

Undo, redo and restart.
"""
