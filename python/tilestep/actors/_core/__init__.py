"""# Actors

An **entity** is an id and a box on a floor, and an **actor** is behaviour, with or without an
entity. A coin is an entity, the weather is an actor, and a monster is both. None of this needs the
engine. Distances are in cells, and times in seconds. Most games can start from the [ready-made
actors](ready-made-actors.md).

```python
from tilestep import ActorSystem, BaseMonster, BasePlayer, MonsterState, World


class Trap(BaseMonster):
    def on_patrol(self):
        for near in self.system.interest.query(self.entity, 1.5, kind="player"):
            self.set_target(near.id)
            self.enter_state(MonsterState.ATTACK)
            break

    def on_attack(self):
        self.system.actor_of(self.target_id).take_damage(30)
        self.system.remove(self)


world = World()
system = ActorSystem.of(world)
player, trap = BasePlayer(), Trap("trap", max_hp=1)
player.bind_entity(system.spawn("player", 0.5, 0.5))
trap.bind_entity(system.spawn("monster", 1.5, 0.5))
system.add(player)
system.add(trap)
world.advance(1)
assert (player.hp, system.actors) == (70, (player,))
```

## The system

On each tick, after the commands, the `ActorSystem` updates its actors in the order of adding. An
actor that is added during that round begins with the next one, and one that is removed is not
updated again. An error in an actor is logged, and the rest go on. A ready-made monster that is only
waiting is left out, unless its class overrides a method that runs on each tick.

An actor and its entity are removed together, but a tile stays. The whole system is in the world's
snapshot.

## Entities

An entity's `position` is the centre of its box, so the cell (2, 0) has its centre at (2.5, 0.5).
Setting a `velocity` alone moves nothing; for that, give the entity [a body](collision.md#bodies).

An entity with a `tile` follows that tile, across floors too, and is removed when the tile is
deleted. Its `floor` and `velocity` cannot be set. In the middle of a step, it lies between two
cells, by the world's time.

```python
from tilestep import FaceDirection, Floor

people = Floor(8, 8, name="cave", world=world).add_layer("people").dynamic_layer
tile = people.create_dynamic(1, 0, 0)
bat = system.spawn("bat", tile=tile)
tile.step(FaceDirection.RIGHT)
world.advance(0.05)
assert (bat.floor, bat.position, bat.cell) == ("cave", (1.0, 0.5), (0, 0))
```

## Writing an actor

Subclass one of four bases, and override its methods.

| Base | What to override |
|---|---|
| `BaseActor` | `update()` |
| `BasePlayer` | `on_tick()`, `on_damaged(amount)` and `on_death()` |
| `BaseMonster` | `on_patrol()`, `on_chase()`, `on_attack()` and `on_dead()`, one of which runs on each tick by its state; also `on_damaged(amount)` and `on_death()` |
| `BaseNPC` | `on_idle()` and `on_interact(player)` |

In the last three, `update` and `take_damage` are final. A class that overrides one, even through a
mixin, raises `TypeError` where it is defined. So does a class that makes a method async if that
method runs on each tick. The other methods may be async.

Other code listens to an actor with `add_hook`; `BaseActor` lists the hooks. Only the ready-made
actors call the hooks `on_attack` and `on_revive`.

`tilestep make actor CaveTroll --kind monster` writes a skeleton, `cave_troll.py`, with an empty
method for each hook. It goes into the current folder, or into `--out DIR`, and never overwrites a
file. The kinds are `player`, `monster` and `npc`.

## Damage

Players and monsters are `Damageable`.

- Amounts are whole numbers, and `hp` stays between 0 and `max_hp`.
- An amount of zero or less does nothing, and nor does damage or healing on the dead.
- Every `on_damaged` comes before `on_death`. That runs once, even if a hook deals more damage or
  fails.
- A monster never leaves the state `DEAD`, and entering that state kills it. An unknown state is a
  `ValueError`.

## After a load or an undo

A load or an undo puts entities and actors back in place. One that was removed, and that your code
still refers to, comes back as the same object, with its hooks. No hook of damage, death or state is
called. `on_remove_entity` and `on_add_entity` report those that go and come. `world.restoring` is
true then, and a hook that changes the game should do nothing.

An actor that has changing state of its own names a [dataclass](world.md#snapshot-and-hash) for it,
and finds one in `self.state`. Or it adds to `snapshot()`, and takes that back in `restore(data)`.
Doing the first without the second is an error when the game saves or undoes.

```python
from dataclasses import dataclass

from tilestep import BaseNPC


@dataclass
class Walk:
    steps: int = 0


class Hen(BaseNPC, state=Walk):
    def __init__(self, pace):
        super().__init__("hen")
        self.pace = pace

    def on_idle(self):
        self.state.steps += self.pace


system.add(Hen(pace=2))
world.tick()
other = World()
other.restore(world.snapshot())
other.tick()
assert ActorSystem.of(other).actors[-1].state.steps == 4
```

An actor that the world does not have is made anew from the name of its class. So the class must be
defined by then, and no other actor class may share its name. Its `__init__` is not run. It gets the
attributes that it had when it was first added, as far as they are plain data (up to 256 values
each), entities, tiles, added actors, the world, or parts of the world. Its `restore` must set any
other attribute, or the restore fails and names it. Add hooks to such an actor in `on_add_entity`,
where `entity.actor` is already bound.
"""  # noqa: E501
