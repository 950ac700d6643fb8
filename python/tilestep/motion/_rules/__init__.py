"""# Realms and walkers

The rules of a realm: terrain, walkers, pushing, triggers, stairs and turns.
"""
