"""# Ready-made actors

Monsters, players, NPCs and drops that are set up by numbers.
"""
