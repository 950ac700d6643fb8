"""# Realms and walkers

A `Realm` gives a world's tiles their meaning, by rules such as "a wall is solid". The hero, and any
other dynamic tile that you add to the realm, is a `Walker`. A walker is stopped by walls and by
other walkers, pushes boxes, slides on ice and sets off triggers. None of this needs the engine.

```yaml
# data/rules.yaml
rules:
  wall: [solid, opaque]
  box: pushable
  coin: {on_enter: collect}
  ledge: {one_way: down, cost: 2}
cells:
  hall:
    - {at: [2, 1], stairs: {floor: cellar, to: [0, 0], face: down}}
```

```python
from tilestep import FaceDirection, Floor, Realm, World, load_rules

RIGHT, DOWN = FaceDirection.RIGHT, FaceDirection.DOWN
world = World()
names = {"wall": 1, "box": 2, "coin": 3, "ledge": 4}
realm = Realm(world, load_rules("data/rules.yaml", names=names))
hall = Floor(name="hall", world=world).add_layer("things", [[0, 3, 2, 0, 1], [0, 0, 0, 0, 1]])
cellar = Floor(4, 4, name="cellar", world=world).add_layer("things")

realm.on_trigger("collect", lambda trigger: trigger.layer.set_block(0, *trigger.cell))
hero = realm.add_hero(hall.dynamic_layer.create_dynamic(9, 0, 0))

world.run(hero.mover.step(RIGHT, 9).run())
assert (hero.tile.x, hall.cells[0].tolist()) == (2, [0, 0, 0, 2, 1])
world.run(hero.mover.step(DOWN).run())
assert hero.terrain.floor.name == "cellar"
```

## The rules file

Under `rules`, a tile's name or number has a rule, or just a list of its flags. Under `cells`, each
floor's name has a list of rules for single cells, each with `at: [x, y]`. Both sections are
optional. The editor's [Tile Rules panel](the-editors-tools.md#the-tile-rules-panel) writes the
first for you.

| Key | What it means |
|---|---|
| `solid` | A flag: the cell cannot be entered. |
| `opaque` | A flag: it blocks sight. |
| `pushable` | A flag: the tile is a box, which blocks a step unless it gives way. A cell cannot have this. |
| `slippery` | A flag: a walker or a box that comes onto it slides on. |
| `cost` | How much routes avoid the cell, from 0.001 to 1,000,000. It does not change the speed. |
| `no_enter`, `no_leave` | The directions of travel in which the cell cannot be entered, or left. Give one or a list of `left`, `up`, `right` and `down`, or of the sides of [another board](floors-and-layers.md#directions-on-other-boards). |
| `one_way` | The cell can be neither entered nor left against this direction. |
| `on_enter`, `on_leave`, `on_hit`, `on_interact` | The name of [a trigger](#triggers), perhaps with arguments, or a list of them. |
| `storey` | The [height](#bridges-and-storeys) at which the tile lies. |
| `ramp` | A flag: the tile leads to the storey above. |
| `stairs` | A floor's name, `next` or `previous`. It may also be a mapping with `floor`, and optionally `face` and `to: [x, y]`. By default the hero arrives on the same cell. |

A cell's rule is made from those of its static tiles, from back to front, and then its own. Flags,
edges and triggers add up, and the last `cost` and `stairs` win. The rule of tile `0` is for cells
that are empty on every layer. A flipped tile has the rule of the plain one, which is not mirrored.
A dynamic tile's triggers and stairs go with it, but it blocks others only if it is a walker.

The rules for all [data files](data-files.md) apply. `tilestep check` takes tile names from the
`tiles.yaml` beside the file, and accepts any name if there is none. In a scene, a floor under
`cells` gets a warning if the scene does not have it and no stairs lead to it. With
`load_rules(path, floors=[...])`, any other floor under `cells` or `stairs` is a fault.

In code, the same thing is a `RuleBook` of `TileRule`s.

## Terrain

A `Terrain` is one floor under the realm's rules. It follows every edit of its floor, and its bounds
are the box around the layers. Steps are judged by its `path_map`, in which boxes are walls, so
routes and walking always agree.

## Walkers

`Realm.add` puts a tile at rest under the rules. These are its options:

- `size` is the walker's width and height, up to 64 cells each. The tile's cell is its top left.
- `groups` says whom it blocks. Two walkers block each other if they share a group.
- `pushing` says what it can push. By default that is nothing, and a single box for the hero.
  `Pushing.CHAIN` pushes a whole row.
- `pushable` lets others push it while it is at rest. By default its tile's rule decides.
- `waits` makes a step wait when another walker blocks it. Otherwise that ends the run.
- `takes_turns=False` lets it move in real time in a world that goes by turns.

A step reserves its target when it starts, and holds both cells until it lands. A diagonal step that
may not cut corners holds the two cells beside it too. So two walkers never overlap, swap places or
cross, and if two want one cell, the first gets it.

```python
from tilestep import BlockReason

ogre = realm.add(cellar.dynamic_layer.create_dynamic(8, 1, 0), size=(2, 2))
assert hero.blocked(RIGHT).reason is BlockReason.OCCUPIED
assert hero.obstacles() == set(ogre.cells)
```

`realm.add` and `tile.set_pos` check nothing and fire no trigger. So they can put two walkers on one
cell, which are then free to part. In the middle of a step, `set_pos` cancels the walker's run.

Neither `waits` nor a [patrol](movers.md#patrols) has a time limit, so two such walkers who meet in
a corridor wait for ever.

## Triggers

A rule names a trigger, and `Realm.on_trigger` supplies its handler, which may be plain or async. A
[story](stories.md#what-starts-a-story) can be a handler too. The handler gets a `Trigger`. It runs
only for the hero, unless `anyone=True` includes other walkers and pushed boxes. A trigger with no
handler logs an error, and `Realm.unhandled_triggers` lists them all.

Handlers run one after another, and the walker waits for them, though a pusher does not wait for
those of its box. `on_leave` comes before `on_enter`, and for both the walker is already on the new
cell. A hit is a step that something blocks, so `on_hit` belongs on what is solid.

While a handler runs, the walker is in the middle of its run. To move it, use
`trigger.walker.mover.controller.insert(...)` or `Walker.change_floor`.

A rule may give a trigger arguments, as in `on_hit: door(key=red_key, cost=2)`, and the handler
finds them in `trigger.args`. Each is a number, `true`, `false`, a word, a text in quotes, or a list
of those. Inside YAML's `{...}` or `[...]`, put the whole trigger in quotes if it has a comma.

## Pushing, ice and stairs

**A push** goes straight, never diagonally. The box is lifted, moves during the pusher's own step,
and turns static again, even if the step is given up. If it ends on another tile of its own layer,
it stays dynamic, so that neither tile is lost.

**Ice** adds `Slide` steps to the run until the ground is firm or the way is blocked. A slide pushes
nothing, and a step that pushes does not start one. `stop()` in the middle of a step lets the slide
finish. From a trigger or from `on_step_end`, it ends the slide.

**Stairs** stop the run, and move the same tile to the other floor with `DynamicLayer.adopt`. It
goes to the layer of the same name, or else to the front one. Arriving fires no trigger. If a walker
or a box has taken the cell, the hero gets the nearest free one. A solid cell is an error, and he
stays where he was. The floor that he leaves stays in the world as it is, and `load_floor(name)`
makes one that is not there yet.

**`stairs: next`** leads to the next floor, and there to the stairs that lead back. Those are the
nearest cell with `stairs: previous`, or whose stairs name this floor. `previous` is the reverse.
Floors count in the order of their making, or in that of `Realm.floor_order`. If a floor is really
named `next` or `previous`, that one is meant.

## A party

`realm.party.add(tile)` puts a tile at the end of a line that trails the hero. Each member steps
onto the cell of the one before it, at the hero's pace, whether a key, a click or a script moves
him. A [player or an NPC](ready-made-actors.md) with `in_party` is a member from the start.

```python
party_world = World()
party_realm = Realm(party_world)
road = Floor(6, 1, name="road", world=party_world).add_layer("people").dynamic_layer
Floor(6, 1, name="inn", world=party_world).add_layer("people")
leader = party_realm.add_hero(road.create_dynamic(9, 1, 0))
party_realm.party.add(dog := road.create_dynamic(8, 0, 0))

party_world.run(leader.mover.step(RIGHT, 3).run())
assert (leader.tile.x, dog.x) == (4, 3)
leader.change_floor("inn", 2, 0)
assert (dog.walker.terrain.floor.name, dog.x) == ("inn", 1)
```

- A member blocks nobody, so a hero who turns back changes places with it. It needs no turns, and
  sets off no trigger.
- After stairs or a teleport, and when it joins from afar, it is put on a free cell beside the one
  before it. If there is none, it shares that cell. `on_change_floor` tells only of the hero.
- Where the hero has jumped, a member jumps too.
- A script may run a member's mover. The line closes up meanwhile, and the member jumps back to its
  place with the hero's next step.
- `Party.remove` leaves a member where it stands, with the groups and settings that it had before.
- The party is saved, undone and replayed.

## Turns

With `timing=Timing.TURNS`, each walking step, jump or hit of the hero begins a turn, in which every
walker on that floor may make one step. Running plans wait for their turns by themselves. The others
decide after the hero has reserved his target, the oldest first, and all the steps start together.
The hero's next step waits until they have landed. For turns with no hero, see `TurnOrder`.

```python
from tilestep import Timing

realm.timing = Timing.TURNS
ogre.mover.step(DOWN, 2).start()
world.advance(5)
assert ogre.tile.y == 0
world.run(hero.mover.step(DOWN).run())
world.advance(5)
assert (realm.turn, ogre.tile.y) == (1, 1)
```

A bump into a wall costs no turn, and a slide is a part of its step's turn.
`await realm.pass_turn()` is a turn in which the hero stays where he is.

Code of your own acts in the realm's `on_turn` hook, or after `await walker.wait_turn()`. It spends
a turn without moving with `await walker.rest()`. A turn that is not used at once is lost. A run
that one of the hero's triggers awaits needs no turns, and nor does a story's `move`. For any other
cutscene, set `realm.timing`.

## Resting floors

With `Realm(world, rest_other_floors=True)`, or with that export of a `GridWorld`, two things rest
on every floor but the hero's:

- Each `MonsterActor` rests, subclasses too. Its `update` is not called.
- Each walker's looping plan or endless wander rests, after the step in progress. The mover stays
  `moving`, and can be stopped.

They go on where they left off when the hero comes, when they are put on his floor, or when there is
no hero. Everything else runs as ever: plans that end, coroutines, other actors, and tiles that are
not walkers. The clock is the world's, so cooldowns and patience run out meanwhile. Scripts may
hurt, move or remove what rests. The option is a part of the set-up, and is not saved.

## After a load or an undo

A restore puts back the timing, the turn, every floor's tile and cell rules, the hero, and each
walker with its settings. Walkers and terrains stay the same objects, and a walker that has to be
made is announced by `on_add_walker`. If you called `realm.add(tile)` after the save, loading undoes
that call. Trigger handlers, hooks and top implementations are code, and stay as they are.

No trigger fires. A push that was under way is called off, and its box is static where it was. A
slide goes on, a box's too. A turn that was under way is over, without the steps that had not
landed. [Movers](movers.md#after-a-load-or-an-undo) says which runs go on.

An autosave from before a hit has the hero facing the thing, which he has not yet hit. One from
after a change of floor has him on the new floor.

## The hero mover

Every walker's mover is a `HeroMover`, and is the same object as before the tile was added. A mover
class of your own must therefore derive from it. `HeroMover.config` changes three settings, which
are all off at first:

- `ignore_terrain` lets it go through walls and walkers, and fire no triggers.
- `allow_out_bound` lets it walk off the map. To teleport or jump off the map, it needs both
  settings.
- `auto_save` calls the mover's hook `on_auto_save(moment, tile, mover)` before a hit and after a
  change of floor.

Teleports and jumps ignore the terrain, but do not land on another walker.

Step hooks get a `HeroMoveCode`. A step with any code but `STEP` takes no time, and stops the run.
What decides the code is called the top implementation, a `HeroMoveTopImpl`.

| Code | When a step gets it | What is then called |
|---|---|---|
| `STEP` | Nothing is in the way. | `leave` and then `enter`, if the cell changed |
| `HIT` | Both `can_pass` and `should_hit` are true. By default, a walker or something with `on_hit` is in the way. | `hit` |
| `CANNOT_MOVE` | It leads out of bounds, or `can_pass` is false. | `cannot_enter` |
| `STOP` | There is no top implementation, a teleport or a jump leads off the map, or the run was stopped while the step waited. | nothing |

`HeroMover.use_top_implementation` replaces it, and `HeroMover.of` gives a tile such a mover with no
realm. To change one part, subclass or wrap the default:

```python
from tilestep import DefaultHeroMoveTopImpl


class Grumbling(DefaultHeroMoveTopImpl):
    async def cannot_enter(self, handler):
        bumps.append(handler.next_loc)


bumps = []
hero.mover.use_top_implementation(Grumbling(realm))
world.run(hero.mover.step(FaceDirection.LEFT).run())
assert bumps == [(-1, 1)]
```

## Bridges and storeys

A floor may have more than one storey, so that one walker crosses a bridge while another passes
under it. Give the bridge's tiles the rule `storey: 1`, and the tile at each of its ends the rule
`ramp`. Paint the bridge on a layer that is drawn after the layer of the people, and paint the road
under it as usual.

```yaml
# data/bridge_rules.yaml
rules:
  slope: ramp
  planks: {storey: 1}
```

```python
from tilestep import FaceDirection, Floor, Realm, World, load_rules

world = World()
realm = Realm(world, load_rules("data/bridge_rules.yaml", names={"slope": 2, "planks": 3}))
floor = Floor(world=world)
people = floor.add_layer("ground", [[1, 1, 1, 1, 1], [1, 2, 1, 2, 1], [1, 1, 1, 1, 1]])
floor.add_layer("bridge", [[0, 0, 0, 0, 0], [0, 0, 3, 0, 0]], z_index=1)
hero = realm.add_hero(people.dynamic_layer.create_dynamic(9, 0, 1))
carter = realm.add(people.dynamic_layer.create_dynamic(9, 2, 0))

world.run(hero.mover.step(FaceDirection.RIGHT, 2).run())
world.run(carter.mover.step(FaceDirection.DOWN).run())
assert hero.cells == carter.cells and (hero.storey, carter.storey) == (1, 0)
```

A tile with a `storey`, from 1 to 15, is something to stand on up there, and the rest of its rule
holds only there. So a railing is `{storey: 1, solid: true}`. Where nothing is painted under raised
tiles there is no ground, which makes a plateau.

A `ramp` lies on its own storey. A step from it goes up if the next storey has a tile on the target,
and a step from up there comes down onto it. It cannot be entered from under the bridge. Use
`no_enter` to close its flanks too.

- `Walker.storey` is where a walker stands. One that is put on a cell keeps its storey if there is
  room, and otherwise takes the lowest. Set it to choose. A walker whose bridge is taken away falls.
- Blocking, triggers and `interact` work only on the walker's own storey, or on the one to which a
  ramp leads it.
- A click and `move_to(x, y)` take ramps, and end on the highest storey of the goal that can be
  reached. `move_to(x, y, storey=0)` names one.
- `follow`, monsters and the party take ramps too. Monsters see and strike on their own storey, and
  along a ramp.
- A walker on a ramp or a bridge is drawn with a `z_index` above that tile's layer.
- `terrain.rule_at(x, y, storey)` gives the rule on one storey. `terrain.path_map` is the ground
  alone.
- Boxes, and walkers of more than one cell, keep to their storey. A box that is painted on a bridge
  needs that `storey` in its rule. Crowds keep to the ground.
- A route foresees ice only on the storey where it begins.
- Bodies that move freely meet the walls of the ground, and entities on any storey.
"""  # noqa: E501
