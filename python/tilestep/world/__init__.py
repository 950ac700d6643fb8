"""# World

A `World` holds the state of one game, and runs it. It has a clock, a source of ids, a random
source, a queue of commands, a journal of changes and a snapshot. It needs neither the engine nor an
asyncio loop, and any number of worlds can live in one process.

```python
from tilestep import FaceDirection, Floor, World

world = World(seed=7)
layer = Floor(8, 8, world=world).add_layer("people")
hero = layer.dynamic_layer.create_dynamic(1, 0, 0)

world.on_command("walk", lambda direction: hero.step(direction))
world.send("walk", FaceDirection.RIGHT)
world.advance(0.5)
assert (hero.x, world.tick_count, world.now) == (1, 30, 500_000)
```

## Time

A world's time passes in ticks, 60 to the second by default. `World.tick` goes to the next one, and
`World.advance` lets the time of a frame pass. `advance(0)` only runs what is ready.

Steps and sleeps end at their own microsecond, also between two ticks. So no remainder is lost,
events come in the same order at any frame rate, and a view that reads `now` always finds the step
in progress.

A tick does four things. After each, it runs the coroutines until all of them wait.

1. It ends the steps and sleeps that are due.
2. It carries out the tick's commands, in the order in which they were sent.
3. It calls the `on_tick(world)` hooks.
4. It calls the `on_tick_end(world)` hooks.

A menu sets `World.paused`. Then no time passes, and a command is carried out as soon as it is sent.

## Coroutines

The world runs its coroutines first in, first out. `World.spawn` queues one and returns a `Task`,
and `World.sleep` waits for the world's clock. In a test, `World.run` ticks as fast as it can until
a coroutine ends.

```python
async def errand():
    start = world.now
    await hero.mover.step(FaceDirection.DOWN, 3).run()
    await world.sleep(0.25)
    return world.now - start


assert world.run(errand()) == 550_000
```

While an asyncio loop runs, as it does in the engine, the two kinds of task mix:

- A world's coroutine can await futures, engine signals, `asyncio.sleep`, `gather`, `timeout` and
  task groups. It resumes when they end, without waiting for a tick. Their timing is not the
  world's, so rules that must replay should do without them. To do two things at once, `spawn` both
  and await each.
- An asyncio task can await a sleep, a `Task` or a mover's run. It resumes only after the frame's
  time has passed. Its next run or sleep therefore counts from when the last one ended, so that a
  loop of them loses no time.

A coroutine that wakes 100,000 times while no time passes gets a `TimeLoopError`. One that awaits
its own end, directly or through other tasks and runs, gets a `DeadlockError`.

## Commands

A player's input reaches the world as commands, which is what lets a recording hold it.
`World.on_command` sets a plain or async handler, and `World.send` queues a command for the next
tick or a later one. [The world's commands](world-commands.md) lists the kit's own.

Arguments are copied as plain data. So a tuple arrives as a list, and a `FaceDirection` as an int,
which the kit's methods accept. `send` raises for an unknown name, for a tick that has passed, and
for an argument that is not plain data.

For the same reason, rules should take chance from `world.random`, which is a seeded
`random.Random`, and ids from `world.new_id()`.

## Hooks

Worlds, floors, layers, movers and all else that is `Hookable` take hooks in the same way: as
functions by keyword, or as an object that has methods of those names. An unknown keyword is a
`TypeError`.

```python
ticks = []
hooks = world.add_hook(on_tick=lambda world: ticks.append(world.tick_count))
world.tick()
hooks.unload()  # or world.remove_hook(hooks)
world.tick()
assert len(ticks) == 1
```

A class of your own gets hooks as `class Shop(Hookable, hooks=("on_sale",))`. It calls them with
`self.call_hooks("on_sale", item)`, which works for plain functions only.

Only a [mover's run and step hooks](movers.md#hooks) are awaited. Any other hook of the kit may be
async too. It then starts at once, and goes on by itself.

Warnings, and errors that nobody awaits, go to the `logging` logger `tilestep`. An error in a
command, in a reader of the journal, or in a hook that is not awaited is logged there, and the world
goes on.

## The journal

`world.journal.subscribe(reader)` calls `reader(change)` after each change, and returns a function
that unsubscribes. All readers see the changes in the same order. The journal itself keeps nothing.
Steps are cheaper while nobody reads it.

```python
from tilestep import BlockChanged

with world.journal.collect() as changes:
    layer.set_block(5, 2, 2)
assert changes == [BlockChanged(layer, x=2, y=2, old=0, new=5)]
```

| What happened | Its entries |
|---|---|
| A command is about to run. | `Command` |
| Static cells were written. | `BlockChanged`, `AreaChanged` |
| A layer came, went or changed. | `LayerAdded`, `LayerRemoved`, `LayerResized`, `LayerReordered` |
| A dynamic tile came, went or changed. | `TileCreated`, `TileDeleted`, `TileMoved`, `TileTransferred`, `TileUpdated` |
| A cell got a rule of its own. | `CellRuleChanged` |
| The world was put back. | `Restored` |

## Snapshot and hash

`World.snapshot` returns the state as plain data: the tick, the ids, the random source, and each
part, such as a floor with its cells, face bindings, tiles and movers. Commands that are waiting,
and the insides of coroutines, are not in it.

`World.hash` is the SHA-256 of the snapshot, and is the same in any process. It leaves out those
parts of the kit that hold nothing yet. To compare two plays, take the hash in `on_tick_end` or
after `tick()`, since frames end at different times between ticks.

A game adds state of its own with `World.add_state`. That state is then saved, undone and replayed.

```python
from dataclasses import dataclass


@dataclass
class Purse:
    coins: int = 3


world.add_state("purse", Purse())
assert world.snapshot()["state"]["purse"] == {"coins": 3}
```

A dataclass's fields are saved by their annotations, and are restored in place. Its other attributes
are left alone. A field may hold a number, a text, an enum, a dataclass, a dynamic tile, an entity
or an actor, or a list, tuple, set or dict of these, with any keys. A tile, entity or actor that has
left the world comes back as `None`. Any other annotation, or a value that does not fit its
annotation, is a `TypeError` that names the field.

Any other object must be `Stateful`: it needs `snapshot()`, which returns plain data, and
`restore(data)`. Undo and saves give its tuples and its number keys back as they were. In
`world.snapshot()` itself they are lists and text, and an `IntEnum` is always a number.

## Restore

`World.restore` puts the world back to a snapshot, in place. [Saves](saves.md), [undo](undo.md) and
[recordings](recordings.md) all use it. It takes three steps.

1. It cancels every coroutine, run and sleep, and their `finally` blocks run. An asyncio task that
   awaited one of them is cancelled too. A coroutine that keeps catching the cancellation is
   dropped, with an error in the log.
2. It sets the clock to the snapshot's tick, sets the ids and the random source, and calls each
   part's `restore`. The kit's parts come first, and then the game's in the order of adding.
   `world.restoring` is true during this step and the one before.
3. It writes `Restored` to the journal, and calls the `on_restore(world)` hooks. Start your
   coroutines again there.

```python
saved = world.snapshot()
hero.delete()
layer.set_block(9, 4, 4)

world.add_hook(on_restore=lambda world: world.spawn(errand()))
world.restore(saved)
assert not hero.deleted and layer.get_block(4, 4) == 0
world.advance(1)
assert hero.y == 6
```

- Only what differs is changed. The layers' hooks and the journal report those changes, so views
  follow.
- A floor, layer or tile that is still there, or that your code still refers to, comes back as the
  same object, with its hooks. Any other is made anew. A missing floor comes from the realm's
  `load_floor`, if that can make it.
- Floors that the snapshot lacks are closed, and the kit's other parts that it lacks are emptied. A
  part of your own that it lacks is left alone.
- A part that the snapshot has and the world lacks is a `ValueError`. A part without `restore` is a
  `TypeError`.
- A command that is waiting stays as many ticks ahead as it was.
- If you call it while the world ticks, it is carried out when the tick's work is over. An error
  from a part is then logged.
- Damage to the clock, the random source or a floor's layers is a `ValueError` before anything is
  touched. So is another `tick_rate`, or a floor of more than 2,000 layers.
- If a part's `restore` raises, the state is put back as it was. `on_restore` is called, since the
  coroutines are gone, and then the error is raised.
"""  # noqa: E501

from .._data.faults import DataError, Fault
from .._data.typed import load_data
from ._hooks import Hookable, HookController
from ._journal import Change, Command, Journal, Restored
from ._part import Stateful
from ._task import DeadlockError, Task, TimeLoopError
from ._world import World

__all__ = [
    "Change",
    "Command",
    "DataError",
    "DeadlockError",
    "Fault",
    "HookController",
    "Hookable",
    "Journal",
    "Restored",
    "Stateful",
    "Task",
    "TimeLoopError",
    "World",
    "load_data",
]
