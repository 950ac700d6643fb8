"""# Collision

A world's `Space` is for things that move freely, such as arrows and a thrown sword. It says which
[entities](actors.md#entities) may collide and what happens when they do, and it moves bodies on
each tick, after the actors. It needs no engine. Distances are in cells and times in seconds, a
position is the centre of a box, and y grows downwards.

```python
from tilestep import ActorSystem, Response, Space, World

world = World()
system, space = ActorSystem.of(world), Space.of(world)
ball, coin = system.spawn("ball", 0, 0), system.spawn("coin", 2, 0)
crate = system.spawn("crate", 6, 0)


def collect(ball, coin):
    system.remove_entity(coin)
    return Response.PASS


space.on_contact("ball", "coin", collect)
space.add_body(ball, velocity=(900, 0))
world.tick()
assert coin.removed and round(ball.position[0], 9) == 5
```

## Who collides

Two entities on one floor collide, unless `Space.add_collision_rule` has given that pair a rule
against it. Whatever the rules say, nothing collides with itself, or with an entity whose `spatial`
is `False`. The methods for rules take entities or their ids, in either order.
`Space.should_collide` answers in constant time. Removing an entity takes all its rules away, in a
time that follows their number.

## What happens

`Space.on_contact` sets the one handler for two kinds of entity. It is a plain function, and gets
the entities in the order of those kinds, whichever of them moved. If the kinds are the same, the
older entity comes first. It returns a `Response`:

- After `Response.STOP`, the bodies stop at the contact, and slide along it.
- After `Response.PASS`, they go on. The pair gets a rule not to collide, so the handler is called
  only once.

With no handler, two solid entities stop each other, and any others pass. All entities are solid
except swords and the kind `"drop"`, and `Space.set_solid` changes that.

While a handler runs, the bodies of the pair are where they met, and `space.contact` is the
`Contact`. The handler may remove or move either entity, or set a new velocity to bounce. Other
changes, such as a new body or a cleared rule, may not count until the next tick. An error in a
handler is logged. The pair then stops if both are solid, and passes if not.

## Bodies

`Space.add_body` lets an entity that has no tile move freely. A body's box is swept along its way,
so it never tunnels through anything, however fast it is. The contacts of all bodies come in order
of time. A body meets four kinds of thing:

- **Solid cells** of a [realm's terrain](realms-and-walkers.md#terrain) stop it, and so do boxes and
  the outside of the map, but not one-way edges. A cell that it is put on does not hold it. After
  `Space.set_cell_test`, bodies of one kind meet the cells for which your test is true instead, so
  that an arrow can fly over water.
- **Rectangles** from `Space.add_solid` stop it.
- It meets **other bodies and entities**. One that walks with a mover is between its cells, where
  the world's time puts it.
- It meets **members of crowds**, if its kind has a [handler for them](crowds.md#projectiles).

Cells and rectangles stop every body, solid or not. A body pushes nothing and is not pushed, so
behind something slower it takes that one's pace. A contact needs at least one body, and a body does
not stop a mover's step. Boxes that overlap have a contact once a tick, and are free to part.

```python
space.add_solid("cave", 0, 4, 20, 5)
stone = system.spawn("stone", 1, 0, floor="cave")
body = space.add_body(stone, velocity=(2, 0), gravity=(0, 30))
world.advance(1)
assert body.on_ground and stone.position[1] == 3.5 and body.velocity == (2, 0)
```

A body changes course at most 64 times in a tick, and then waits for the next. Collision looks at a
walker's last two steps only, so a projectile can miss one that takes several steps in a tick.

## The thrown sword

A `ThrownSword` starts at its thrower's centre, inherits the thrower's velocity, and ignores the
thrower. It hurts each target on its way once. After `distance` cells, or at a wall, it stops being
spatial and loses its rules, so the next throw hurts again. Making a sword sets the contact handlers
for its `kind` and each of its `targets`. Its hook `on_hit` is not called for a target that was
already dead.

```python
from tilestep import BaseMonster, FaceDirection, ThrownSword


class Blob(BaseMonster):
    pass


slime = Blob("slime", 10)
slime.bind_entity(system.spawn("monster", 3, 0, floor="field"))
system.add(slime)
knight, sword = system.spawn("player", floor="field"), ThrownSword(system, damage=4)

for hp in 6, 2:
    sword.throw(knight, FaceDirection.RIGHT)
    world.advance(1)
    assert slime.hp == hp and not sword.flying
```

## After a load or an undo

A load or an undo puts back the rules of pairs, the bodies, the rectangles and the swords, and a
sword in the air flies on. Those that your code still refers to come back as the same objects, with
their hooks. Handlers and cell tests are code. They are not saved and stay as they are, so set them
when the game is set up.
"""

from ._body import Body, Contact, CrowdMember, Response, SolidRect
from ._space import Space, ThrownSword

__all__ = ["Body", "Contact", "CrowdMember", "Response", "SolidRect", "Space", "ThrownSword"]
