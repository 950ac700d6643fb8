"""# Ready-made actors

The kit has a finished monster, player and NPC, which you set up with numbers. They walk under the
[realm's rules](realms-and-walkers.md), in real time or by turns, and need no engine. In a scene,
the [actor nodes](actor-nodes.md) make them. In code, `spawn_actor` does.

```yaml
# data/actors.yaml
monsters:
  slime:
    max_hp: 4
    chase_speed: 3
    drops:
      - {item: coin, weight: 3, count: [2, 5], num: 7}
      - {item: gel, weight: 1}
  guard:
    patrol: [[1, 1], [6, 1], [6, 6]]
players:
  knight: {max_hp: 20, damage: 4, revive_after: 3, items: {potion: 1}}
npcs:
  smith: {dialogue: forge, speaker: The smith}
```

```python
from tilestep import FaceDirection, Floor, Realm, World, load_actors, spawn_actor

specs = load_actors("data/actors.yaml")
world = World()
realm = Realm(world)
people = Floor(8, 1, world=world).add_layer("people").dynamic_layer
knight = spawn_actor(realm, people.create_dynamic(1, 0, 0), specs["knight"])
slime = spawn_actor(realm, people.create_dynamic(2, 4, 0), specs["slime"])

world.advance(2)
assert (slime.ai_state, knight.hp) == ("attack", 19)
assert knight.attack() and slime.is_dead
world.run(realm.hero.mover.step(FaceDirection.RIGHT).run())
assert "coin" in knight.inventory or "gel" in knight.inventory
```

## The actors file

The sections `monsters`, `players` and `npcs` are optional, and so is every key. In code, the same
keys make a `MonsterSpec`, `PlayerSpec` or `NpcSpec`, with the same ranges. Distances are in cells,
measured in a straight line, and times are in seconds. The rules for all [data files](data-files.md)
apply.

Each kind has a `size`, which is the columns and rows that it covers. That is `[1, 1]` by default,
and up to 64 each.

| A monster's key | Default | Range | What it is |
|---|---|---|---|
| `max_hp` | 10 | 1 to 1,000,000,000 | Its hit points, a whole number. |
| `damage` | 1 | 0 to 1,000,000,000 | The hit points that one attack takes, a whole number. |
| `reach` | 1 | 1 to 256 | How far it hits, in line of sight. 1.5 includes the corners. |
| `cooldown` | 1 | 0 to 86,400 | The time between two attacks. |
| `wind_up` | 0 | 0 to 86,400 | The time between [choosing the cells](#attacks-that-can-be-dodged) of an attack and striking them. |
| `sight` | 6 | 0 to 256 | How far it sees. What is opaque hides a player. |
| `patience` | 3 | 0 to 86,400 | How long it chases a player whom it no longer sees. |
| `speed` | 2 | 0.01 to 1,000 | The cells that it walks in a second. |
| `chase_speed` | its `speed` | 0.01 to 1,000 | The same, in a chase. |
| `patrol` | `random` | | `random`, `stand`, or a list of waypoints to walk round. It skips a waypoint that it cannot reach. |
| `roam` | 4 | 0 to 1,000,000 | How many columns and rows a random stroll strays from its first cell. It walks back there after a chase. |
| `pause` | 1 | 0 to 86,400 | Its rest at a waypoint, or after a stroll of one to four cells. |
| `drops` | none | | The table of what it leaves behind. |
| `rolls` | 1 | 0 to 1,000 | How many times a row is drawn from that table, with `world.random`. |

A row of `drops` is a `DropChance`. It has an `item`, a `weight`, a `count`, and a `num`, which is
the number of a tile that shows the drop. The weight is 1 by default, and from 0 to 1,000,000,000.
The count is 1 by default, and may be `[least, most]`. A row with only a `weight` is the chance of
nothing.

A player has `max_hp`, `damage`, `reach` and `cooldown` as a monster does, with the defaults 100, 1,
1 and 0.5. Its `items` are what its inventory starts with. `revive_after` is the time from its death
until it revives, up to 86,400. Without that key, it stays dead until you call `revive()`. In the
file, a `count` and each of the `items` is at most 1,000,000,000.

An NPC has a `dialogue`, which is a name among the `dialogues` that you give to `spawn_actor`, and a
`speaker`, which is the name shown with its lines.

With `in_party: true`, a player or an NPC begins in the hero's
[party](realms-and-walkers.md#a-party), and is not made the hero.

## What they do

**A monster** looks about at each step, and four times a second while it stands. It goes for the
nearest living player in sight, walking in four directions, round walls and other walkers. It gives
up at once on a player who dies, is removed or leaves the floor. While a script runs its mover, it
takes no step of its own. At its death it rolls its drops, and its actor, entity and tile are
removed.

**A player** attacks with `PlayerActor.attack`. The command `hero.attack` calls that for the hero,
once his step has landed, and an attack that meets someone is a move that can be undone. A dead
player's steps are refused. `PlayerActor.revive` puts it in full health on its `revival_point`. That
is a floor's name with x and y, and is at first where the player began.

**A drop** is an entity of the kind `"drop"`. A living player on its cell takes it, and calls the
hook `on_pick_up(actor, drop)`. `Drops` lists and places them.

**An NPC** turns to the player and begins its dialogue on `npc.interact(player)`, and you can await
`npc.conversation`. `Walker.interact` does the same for the NPC before the player, and returns when
the talk is over. The player's death or the NPC's removal ends the talk. Any hero can talk to an
NPC. If he is not a player's actor, `on_interact` gets a stand-in player, which has no `entity`, and
whose `inventory` the world keeps and saves.

By [turns](realms-and-walkers.md#turns), each monster on the hero's floor takes one step or makes
one attack in each turn, at the hero's pace. A turn counts as one second of `cooldown`, `wind_up`,
`patience` and `pause`, and the hero's attack takes a turn. `revive_after` stays on the world's
clock, since the dead take no turns.

After [a load or an undo](actors.md#after-a-load-or-an-undo), all three have their specs, targets
and cooldowns, and go on by themselves. A death is taken back together with its drops. A snapshot
holds only those values of a spec that differ from the defaults, and only the name of a dialogue. An
NPC that is made anew looks that name up in `Conversations.dialogues`, which holds all that
`spawn_actor` has been given. Add any others there before a load.

## Attacks that can be dodged

A monster with a `wind_up`, or with an `aim` of its own, attacks cells. It chooses them, calls the
hook `on_wind_up(actor, cells)`, stands still for its wind-up, and strikes whoever is on them then.
A player who is walking counts as being where the step ends. All of that is saved, so a subclass
needs no state and no timer. It overrides `MonsterActor.aim`, `MonsterActor.strike` or
`MonsterActor.approach`.

```python
from tilestep import MonsterActor, MonsterSpec


class Lancer(MonsterActor):
    def aim(self, target):
        x, y = self.entity.cell
        line = [(x - far, y) for far in (1, 2, 3)]
        return line if target.cell in line else []

    def strike(self, cells):
        super().strike(cells)
        self.stun(0.5)  # It stands open to a blow.


spec = MonsterSpec("lancer", damage=5, wind_up=1)
lancer = spawn_actor(realm, people.create_dynamic(3, 4, 0), spec, actor=Lancer(spec))
world.advance(0.5)
assert lancer.aimed_cells == ((3, 0), (2, 0), (1, 0))
world.run(realm.hero.mover.step(FaceDirection.LEFT).run())
world.advance(1)
assert knight.hp == 19
```

To change any other part, subclass an actor and override that method. A scene's rules script
[chooses the class](scenes-as-data.md#actors-of-your-own) for its nodes.
"""  # noqa: E501
