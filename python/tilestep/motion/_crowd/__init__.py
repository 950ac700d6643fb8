"""# Crowds

A `Crowd` is many walkers of one cell each on one layer, which are held in arrays and given orders
in bulk. Its members obey the [realm's rules](realms-and-walkers.md). They block, and are blocked
by, the hero, boxes, other walkers and other crowds. A crowd needs no engine. In a scene, a
`CrowdNode` draws it in one batch.

Orders and events go through numpy. The steps themselves are made in C, since each depends on the
one before. [Performance](../performance.md) has the figures.

```python
from tilestep import Crowd, Dir, FaceDirection, Floor, Realm, World

RIGHT = FaceDirection.RIGHT
world = World(seed=1)
realm = Realm(world)
people = Floor(40, 30, name="square", world=world).add_layer("people")
crowd = Crowd(realm, people)

guards = crowd.add(5, [(1, 0), (0, 0)])
crowd.cells_per_second([10, 5], guards)
crowd.wander(crowd.scatter(6, 150, area=(0, 10, 40, 20)), radius=3)

arrived = []
crowd.add_hook(on_arrive=lambda crowd, events: arrived.extend(events.ids))
crowd.plan([Dir(RIGHT)] * 2, guards[0])
world.advance(1)
assert arrived == [guards[0]] and crowd.at(3, 0) == guards[0]
```

## Members

A crowd takes the `groups`, `waits` and `takes_turns` of a [walker](realms-and-walkers.md#walkers),
for all its members. Members of one crowd always block each other. The crowds of one layer need
different names. A crowd has at most 10,000,000 members.

A member is known by an id. Wherever a method takes `ids`, you may give one or many, and `None`
means all. An unknown id is a `KeyError`. Numbers, speeds and facings are one for all, or one for
each. A member's number follows its facing, by the layer's [face
bindings](floors-and-layers.md#directions-and-face-bindings).

Members walk 10 cells a second until `Crowd.cells_per_second` changes that. The `speed` of `add` and
`scatter`, and the array `speeds`, are in milliseconds a cell.

## Orders

The orders are `Crowd.plan`, `Crowd.wander`, `Crowd.follow` and `Crowd.stop`. An order replaces the
member's last one, and begins after any step in progress. A plan may loop, and may have any
[step](movers.md) but `MoveTo` and `Follow`. To send members somewhere, have them follow a [distance
field](paths-and-sight.md#many-chasers):

```python
crowd.follow(crowd.terrain.path_map.distance_field([(0, 5)]), guards[1])
world.advance(2)
assert crowd.cell_of(guards[1]) == (0, 5)
```

On the same plans, members make the same steps at the same times as ordinary walkers. A step
reserves its target and holds both cells until it lands, ice carries it on, and a blocked step ends
the plan unless the crowd `waits`. By [turns](realms-and-walkers.md#turns), each member makes one
step in a turn, after the ordinary walkers. Loops, wandering and following
[rest](realms-and-walkers.md#resting-floors) with their floor.

Members differ from walkers in these ways:

- They push nothing, cannot be pushed, take no stairs, and have no step hooks.
- If a member and an ordinary walker end a step in the same microsecond and want the same cell, the
  member gets it.
- A wanderer picks among all directions, not only the free ones. It has a random source of its own,
  which is seeded from the world's.
- A member is neither an `Entity` nor a `Walker`. So `walkers_at` does not list it, and a `Blocked`
  has no `tile` for it.

## Events

Once a tick, after the commands and before `on_tick`, a crowd calls these [hooks](world.md#hooks),
in this order. Each gets `CrowdEvents`. A member may be in those twice, or be gone by then.

- `on_trigger(crowd, events, name)` tells of members that entered a cell whose static tile or own
  rule has that `on_enter`. They do not wait for it, and the realm's handlers are not called.
- `on_blocked(crowd, events, reason)` tells of members that could not step onto a cell, for one
  `BlockReason`.
- `on_arrive(crowd, events)` tells of members that came to the end of their plan, or to the goal of
  their field.

## Projectiles

[Bodies](collision.md#bodies) fly through a crowd, unless `Space.on_crowd_contact` has set a handler
for their kind. The handler gets the body's entity and a `CrowdMember`. A member is a box of one
cell that is swept along its step, so it is hit where it is seen, at any speed. `Response.STOP`
stops the body there. After `Response.PASS`, that body never meets that member again.

```python
from tilestep import ActorSystem, Response, Space

system, space = ActorSystem.of(world), Space.of(world)


def shoot(arrow, member):
    member.crowd.remove(member.id)
    system.remove_entity(arrow)
    return Response.STOP


space.on_crowd_contact("arrow", shoot)
space.add_body(system.spawn("arrow", 20, 0.5, floor="square"), velocity=(-2000, 0))
world.tick()
assert guards[0] not in crowd
```

A `ThrownSword` calls its hook `on_hit_member(sword, member)` once in a flight for each member on
its way. Members have no hit points, so the hook should remove one, keep count by its id, or promote
it. If the hook makes a monster of it, and the sword still touches that on the next tick, the
monster is hurt like any other.

## To a full tile and back

`Crowd.promote` turns a member into a dynamic tile of the layer, which is a walker with the crowd's
options. `Crowd.demote` deletes a tile of that floor, and returns the id of a new member. Both keep
the number, the facing, the speed, the rest of the plan, a wander's home, and the step in progress,
which lands when it would have.

```python
crowd.plan([Dir(RIGHT)] * 4, guards[1])
world.advance(0.3)
tile = crowd.promote(guards[1])
world.advance(0.2)
assert (tile.x, tile.mover.current_speed, tile.face_direction) == (2, 200, RIGHT)

guard = crowd.demote(tile)
world.advance(0.3)
assert tile.deleted and crowd.cell_of(guard) == (4, 5)
```

A field becomes a `move_to` the cell to which it leads, and a plain `move_to` at the end of a run
becomes a field. Steps that were planned but not started are dropped. `demote` refuses, and changes
nothing, for the hero, a walker of several cells, a box that is being pushed, a cell that is solid
or taken, and a run with any other route.

## Saves, undo and replay

Crowds are the part `crowds` of the world's [snapshot](world.md#snapshot-and-hash). Unlike a mover's
run, every order goes on after a [restore](world.md#restore), from the middle of its step. Events
that were not yet told are told on the next tick, except the failed tries of those who wander or
follow.

```python
saved = world.snapshot()
world.advance(1)
later = crowd.cells
world.restore(saved)
world.advance(1)
assert (crowd.cells == later).all()
```

A crowd with the same floor, layer and name stays the same object, with its hooks. One that the
snapshot lacks is closed, and one that the world lacks is made. Damaged data is a `ValueError`, and
leaves the state as it was.

A [save](saves.md) holds at most 64 MB, which is about a million wanderers. Each move that
[undo](undo.md#what-it-costs) keeps holds the members that changed, so undo is costly beside a large
crowd that moves.
"""
