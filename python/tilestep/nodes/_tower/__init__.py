"""# Nodes for towers

These nodes show what the player of a [tower game](stories.md#tower-games) plans by. `DamageLabels`
writes on each monster what a fight with it would cost, and `ManualScreen` lists the monsters'
figures. Both need a `Tower`, so make one in the `set_up` of the world's rules script.
"""

NO_TOWER = "its world has no Tower; make one in the `set_up` of the world's Rules Script"
