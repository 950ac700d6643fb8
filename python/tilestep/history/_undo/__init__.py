"""# Undo

`Undo.of(world)` gives a world a history, with undo, redo and restart. An undo puts the whole world
back to just before a move of the player: the cells, tiles and actors, the clock, the random source
and [the game's own state](world.md#snapshot-and-hash). It needs no engine. In a scene, a
`GridHistory` node sets it up.

```python
from tilestep import FaceDirection, Floor, Realm, RuleBook, Steering, TileRule, Undo, World

world = World()
realm = Realm(world, RuleBook({2: TileRule(pushable=True)}))
things = Floor(world=world).add_layer("things", [[0, 2, 0, 0]])
hero = realm.add_hero(things.dynamic_layer.create_dynamic(9, 0, 0))
Steering.of(realm)
undo = Undo.of(world)

world.send("hero.press", FaceDirection.RIGHT)
world.advance(1)
assert things.cells.tolist() == [[0, 0, 0, 2]]

world.send("history.undo")
world.tick()
assert (hero.tile.x, things.cells.tolist()) == (1, [[0, 0, 2, 0]])
```

A player's input should send the commands `history.undo`, `history.redo` and `history.restart`,
since a [recording](recordings.md) holds commands. A redo is possible until the next new move. While
the world ticks, it is put back when that tick's work is over, and several requests in one tick all
count.

Undo, redo and restart do nothing while the [steering is locked](steering-turns-and-fog.md#locks)
from outside the world, as by a node's script. They do work for a dead hero, and in a dialogue,
which they close unless a [story](stories.md#undo-in-a-story) goes on. While `enabled` is false,
nothing is marked, undone or restarted, and the moves that are made then are later undone together
with the one before them. A [load](saves.md), or any other `World.restore`, clears the history.

An undo is a [restore](world.md#restore). It cancels the world's coroutines, so scripts start theirs
again in `on_restore`. A tile or an actor that comes back is the same object, with its hooks. A
monster that was in the middle of a step stands on the cell that it was leaving. State that is not
in the snapshot is not taken back.

## What a move is

With a `Steering`, a move is one step with its push and slide, one whole `walk_to`, an interaction
that finds something, or a wait by turns. Without `Steering`, each `run()` of the hero's mover is
one move, unless a trigger started it. Make the `Undo` after the realm, because one that is made
earlier joins the realm only on the next tick.

A bump or an interaction that changes nothing, such as leaning on a locked door, is not a move, and
what was undone can still be redone after it. To find that out, the world is compared when the
handlers, and the coroutines that they started, have ended. The clock, the way that the hero faces
and a dialogue that only talks do not count as changes. Anything else that changed meanwhile does.
So a long talk among people who walk about is a move, and so is a bump that spends a turn.

A command of your own calls `Undo.mark` before it changes anything:

```python
def dig():
    undo.mark()
    things.set_block(0, 2, 0)


world.on_command("dig", dig)
world.send("dig")
world.tick()
assert undo.undo() and things.get_block(2, 0) == 2
```

## In the middle of a move

An undo in the middle of a move takes the whole move back. The half-done state is not kept, so that
move cannot be redone. Likewise, if the player restarts in the middle of a move, undoing the restart
goes to before that move. A move is under way while any of these holds:

- The hero or a box moves, or the steps of a turn have not landed.
- A trigger's handler, or a coroutine that it started, has not ended. Stories and other walkers'
  runs do not count.
- The coroutine that called `mark()` has not ended.

## Restart

At first, the restart point is the state just before the first move since the start, or since
`Undo.clear`. This hook makes it the entry to each floor:

```python
realm.add_hook(on_change_floor=lambda walker, old, new: undo.set_restart_point())
```

Undoing past the restart point brings back the point before it. A [save](saves.md) holds the point,
but not the history, so after a load `restart()` leads where it did when the save was made. If the
save was made before the first move, or during the move that set the point, a restart leads to the
state just before the first move after the load.

## What it costs

There is no limit on the number of moves. The state before the newest move is kept whole, and each
older one as a compressed difference, so a move costs memory only for what changed since the one
before.

Marking a move encodes only those of the kit's tiles, monsters and NPCs that have changed, which are
few if [other floors rest](realms-and-walkers.md#resting-floors). An undo leaves a floor alone, with
its walkers and ready-made actors, if it is as it was and nothing runs on it. Both still compare
every tile and actor, and call every `snapshot()` that the game has written.
[Performance](../performance.md) has the figures.
"""
