"""# Steering, turns and fog

The steering turns a player's input into the hero's steps. This page also has three things that
tactics games need: the cells that a unit can reach, turns that go round without a hero, and fog of
war. They work on every board and storey, and without the engine.

## Steering

A `GridInput` only sends [commands](world.md#commands). `Steering` carries them out without the
engine, so a test or a replay plays the same game. A world has one steering, for whoever is its
realm's hero.

```python
from tilestep import FaceDirection, Floor, Realm, Steering, World

world = World()
realm = Realm(world)
hero = Floor(9, 9, world=world).add_layer("people").dynamic_layer.create_dynamic(1, 0, 0)
realm.add_hero(hero)
steering = Steering.of(realm)

world.send("hero.press", FaceDirection.RIGHT)
world.advance(0.35)
assert hero.x == 3
```

The world knows these commands once it has a steering. The node makes one after the scene's
`_ready`, so to send a command before that, call `Steering.of(realm)` first.

While a script moves the hero, taps and clicks are dropped. `hero.attack` does nothing unless the
hero is a player's actor. By turns, both it and `hero.interact` wait until the others' steps have
landed.

### Clicks

Four attributes of the steering change what `hero.walk_to` does. Set them by the node's exports, or
in a [rules script](scenes-as-data.md#the-rules-script), so that a replay has them too.

- With `click_bumps`, the hero walks up to what was clicked, and runs into it if it has an `on_hit`
  trigger. Otherwise he turns to it and interacts.
- With `click_interacts`, a hero who ends beside the cell only turns to it and interacts.
- With `click_foresees_ice`, the route [foresees slides](movers.md#routes-over-ice).
- `planner(hero, cell)` gives the steps to take in place of the usual route, or `None`.

With `click_bumps` he goes after someone who walks on, and sets out anew up to eight times. He
pushes a box only if he stood beside it at the click, since a route might come from any side. The
walk is one move to undo, and the bump is another.

```python
from tilestep import TileRule

knocks = []
realm.on_trigger("knock", lambda trigger: knocks.append(trigger.cell))
realm.hero.terrain.set_cell_rule(8, 8, TileRule(solid=True, on_hit="knock"))
steering.click_bumps = True
world.send("hero.walk_to", 8, 8)
world.advance(2)
assert knocks == [(8, 8)]
```

### Locks

Inside `with steering.lock():`, the player starts no step. The step in progress lands, and scripts
may still move the hero. Locks nest. What was pressed before or during a lock is forgotten, so a key
that is still down must be pressed again. A [story](stories.md) takes this lock by itself, and
unlike the coroutine below, it goes on after a load.

```python
async def cutscene():
    with steering.lock():
        await world.sleep(1)
        await hero.mover.move_to(4, 2).run()


world.run(cutscene())
world.advance(1)
assert (hero.x, hero.y) == (4, 2)
```

A lock that a node's script takes travels as the commands `hero.lock` and `hero.unlock`, so it
replays too. It holds at once, and ends with the tick after its block. It is not saved, and it
outlasts a load or an undo, so that a menu stays in charge. A lock that the world's own code took
ends at a load or an undo, and held keys are forgotten.

## The cells within reach

`Walker.reachable` maps each cell that a walker can get to, for at most some cost, to the cheapest
`Route` there. A cell weighs what its rule's `cost` says, and other walkers and boxes are in the
way. The walker's own cell comes first, and the rest follow from the cheapest. Slides on ice are not
foreseen. To show the cells, paint them onto a plain TileMapLayer.

```python
from tilestep import Dir, Floor, Realm, RuleBook, TileRule, TurnOrder, World

world = World()
realm = Realm(world, RuleBook({2: TileRule(cost=3)}))
land = Floor(name="field", world=world).add_layer("land", [[1, 2, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1]])
knight = realm.add(land.dynamic_layer.create_dynamic(8, 0, 0))
orc = realm.add(land.dynamic_layer.create_dynamic(9, 5, 1))

routes = knight.reachable(3)
assert set(routes) == {(0, 0), (0, 1), (1, 0), (1, 1), (2, 1)}


async def charge(walker):
    near = walker.reachable(2)
    goal = min(near, key=lambda cell: land.floor.board.distance(cell, knight.destination))
    await walker.mover.push(map(Dir, near[goal].directions)).run()


order = TurnOrder.of(realm)
order.add(knight, "blue")
order.add(orc, "red")
order.play_side("red", charge)

world.run(knight.mover.push(map(Dir, routes[2, 1].directions)).run())
world.send("turn.end")
world.advance(1)
assert orc.destination == (3, 1) and (order.round, order.side) == (2, "blue")
```

## Turns by sides or by initiative

A walker that you add to the world's `TurnOrder` steps only in its turn. A step that is asked for at
another time waits, so plans, routes and the hero's keys need no change. Leave the realm's `timing`
at real time. Walkers that were not added move freely, so remove a walker for a cutscene. A deleted
tile leaves the order by itself.

Walkers of one side share a turn, and sides go in the order in which they were first named. A walker
with an `initiative` has a turn of its own. The highest goes first, and of two that are equal, the
older tile does.

A walker's turn ends by `TurnOrder.end_turn` or the command `turn.end`, after its `steps`, or when
it rests. The hero's also ends by `hero.wait` and `hero.attack`. A [monster](ready-made-actors.md)
plays itself: it takes one step, or up to `steps`, and may attack. Its cooldowns count rounds. The
next turn begins when all steps have landed.

The order is in the world's snapshot. After a load or an undo, the function of `play_side` is called
again for those whose turn is not over. Give the player's orders as commands, so that they are
recorded. With no hero, call `Undo.mark` before each order that can be undone.

## Fog of war

Put a `FogNode` anywhere below a `GridLevel` or `GridWorld`, and give walls the rule `opaque`. Cells
that were never in sight are covered with its `unseen_color`, and those that are only remembered
with its `remembered_color`. With `hides_walkers`, walkers out of sight are not drawn, though the
members of crowds still are. The fog's `z_index` is 1000 more than that of each floor's first layer.

The node draws the world's `Fog`. Each of its `eyes` sees as far as its `radius`, on that walker's
own storey. What was seen is saved, undone and replayed.

```python
from tilestep import FaceDirection, Floor, Fog, Realm, World

world = World()
hall = Floor(20, 1, name="hall", world=world).add_layer("people")
hero = Realm(world).add_hero(hall.dynamic_layer.create_dynamic(1, 0, 0))
fog = Fog.of(hero.realm)
fog.radius = 2

world.run(hero.mover.step(FaceDirection.RIGHT, 8).run())
assert (1, 0) in fog.seen("hall") - fog.visible("hall") and (11, 0) not in fog.seen("hall")
```
"""

import typing as _typing

from .. import _lazy
from . import _journeys  # noqa: F401  It registers how each route step unfolds.
from ._movers.controller import MoverController
from ._movers.endings import EndReason
from ._movers.mover import MoverBusyError, ObjectMovable, ObjectMover
from ._movers.plans import Plan, load_plans
from ._movers.route_steps import Follow, MoveTo, Wander, WhenBlocked
from ._movers.steps import (
    AnimDir,
    Dir,
    DirFace,
    Face,
    Jump,
    Motion,
    ObjectAnimDirection,
    ObjectMoveStep,
    ObjectMoveType,
    ObjectSpecialStep,
    Pause,
    Slide,
    Special,
    Speed,
    Teleport,
)
from ._movers.tiles import DynamicTile, DynamicTileMover, Floor
from ._movers.unfolding import RouteReport
from ._rules.hero import AutoSaveMoment, HeroMover
from ._rules.occupancy import Pushing
from ._rules.party import Party
from ._rules.realm import CellRuleChanged, DefaultHeroMoveTopImpl, Realm, Terrain, Trigger, Walker
from ._rules.rule_book import RuleBook, Stairs, TileRule
from ._rules.rule_file import load_rules
from ._rules.top import (
    Blocked,
    BlockReason,
    HeroMoveCode,
    HeroMoverConfig,
    HeroMoveTopHandler,
    HeroMoveTopImpl,
    PassPredicate,
)
from ._rules.triggers import TriggerEvent
from ._rules.turns import Timing
from ._steering import Steering

if _typing.TYPE_CHECKING:
    from ._crowd.crowd import Crowd
    from ._crowd.events import CrowdEvents
    from ._fog import Fog
    from ._turn_order import TurnOrder

__all__ = [
    "AnimDir",
    "AutoSaveMoment",
    "BlockReason",
    "Blocked",
    "CellRuleChanged",
    "Crowd",
    "CrowdEvents",
    "DefaultHeroMoveTopImpl",
    "Dir",
    "DirFace",
    "DynamicTile",
    "DynamicTileMover",
    "EndReason",
    "Face",
    "Floor",
    "Fog",
    "Follow",
    "HeroMoveCode",
    "HeroMoveTopHandler",
    "HeroMoveTopImpl",
    "HeroMover",
    "HeroMoverConfig",
    "Jump",
    "Motion",
    "MoveTo",
    "MoverBusyError",
    "MoverController",
    "ObjectAnimDirection",
    "ObjectMovable",
    "ObjectMoveStep",
    "ObjectMoveType",
    "ObjectMover",
    "ObjectSpecialStep",
    "Party",
    "PassPredicate",
    "Pause",
    "Plan",
    "Pushing",
    "Realm",
    "RouteReport",
    "RuleBook",
    "Slide",
    "Special",
    "Speed",
    "Stairs",
    "Steering",
    "Teleport",
    "Terrain",
    "TileRule",
    "Timing",
    "Trigger",
    "TriggerEvent",
    "TurnOrder",
    "Walker",
    "Wander",
    "WhenBlocked",
    "load_plans",
    "load_rules",
]

_lazy.defer()
