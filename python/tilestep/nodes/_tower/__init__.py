"""# Nodes for towers

What a player of a `Tower` plans by: the damage on each monster, and a manual of their figures.
"""

NO_TOWER = "its world has no Tower; make one in the `set_up` of the world's Rules Script"
