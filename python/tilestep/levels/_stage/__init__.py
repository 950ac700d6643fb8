"""# Stages

A [stage file](stage-format.md) becomes one floor of a world, seen from the side. `StagePlay` holds
its rules and needs no engine, and `StageLevel` is its node.

```python
from tilestep import BattleState, Realm, StagePlay, World, load_stage

CAVE = '''
world 2000 720
player_spawn 100 610
collision 0 610 2000 110
battle_zone hall 700 0 64 720 640 0 1280 720
  spawn bat 1500 610
endbattle_zone
'''

world = World()
play = StagePlay(Realm(world), load_stage("cave.map", text=CAVE))
play.add_runner()
world.send("runner.run", 1)
world.advance(2)
assert play.camera_bounds == (640, 0, 1280, 720)

play.enemies_of("hall")[0].actor.take_damage(2)
world.tick()
assert play.state_of("hall") is BattleState.WON
```

## Walls

A stage is measured in pixels, and its world in cells of `cell_size` pixels. A `Body` meets the
exact collision rectangles and the world's sides, while the top and the bottom are open. For movers,
paths and sight, every cell that a rectangle overlaps is a wall, on the layer `stage walls`. Solid
tiles of other layers stop both bodies and movers.

A spawn's point is where the feet go. A spawn inside a rectangle is lifted onto it.

## Battle zones

When the hero overlaps a zone's trigger, the camera's bounds become the zone's, and its enemies are
spawned. A fence keeps the hero within those bounds, which are widened to hold the enemies.
`StagePlay.fence` has its cells, for you to draw.

An enemy is defeated when it is dead, removed or on another floor, or has fallen out of the world.
When the last one is defeated, the zone is `WON` for good.

One zone is fought at a time. A hero who respawns or is taken elsewhere leaves it `INTERRUPTED`. The
camera is then free, and entering the zone again goes on against the same enemies.
"""
