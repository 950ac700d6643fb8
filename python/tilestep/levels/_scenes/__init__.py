"""# Scenes as data

Painted scenes as data, and the worlds that are built from them.
"""
