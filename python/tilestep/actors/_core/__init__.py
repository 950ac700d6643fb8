"""# Actors

Entities, actors, and the system that holds them.
"""
