"""# Finding entities

`ActorSystem.interest` finds the [entities](actors.md#entities) that are near a place. It keeps a
grid for each floor and kind, so the cost of a search depends on what is nearby, and not on the
whole population. Entities at rest cost nothing.

`InterestIndex.query` and `InterestIndex.in_box` ask once. `InterestIndex.watch` repeats a query
after each tick's actors, and tells first who has left, and then who has entered.

```python
from tilestep import ActorSystem, World

world, seen = World(), []
system = ActorSystem.of(world)
guard = system.spawn("guard", 0.5, 0.5)
watch = system.interest.watch(guard, 3, on_enter=seen.append, on_leave=seen.remove)

coin = system.spawn("coin", 2, 2)
world.tick()
assert seen == [coin]
system.remove_entity(coin)
world.tick()
assert seen == []
watch.unload()
```

After a load or an undo, a watch comes back with those who were inside it. In a world that never had
that watch, it calls nothing until `watch` is called with the same entity, radius and kind.
"""

# This package knows where things are, and nothing of entities or actors.
