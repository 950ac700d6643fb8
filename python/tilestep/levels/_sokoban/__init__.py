"""# Sokoban

Sokoban collections: their files, and their play.
"""
