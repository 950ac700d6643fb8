"""# Recordings

A recording holds one play of a game, so that it can be watched or used as a test. It has where the
play began, its seed, its commands by tick, and digests of the state along the way. Undo and the
choices in a dialogue are commands too. It plays the same at any frame rate, in an exported game,
and without the engine.

```text
# levels/hall.xsb
#######
#@ $ .#
#######
```

```python
from tilestep import Recorder, SokobanGame, Undo, load_sokoban, replay

game = SokobanGame(load_sokoban("levels/hall.xsb"))
Undo.of(game.world)
recorder = Recorder(game.world, start="levels/hall.xsb")
for command in [("sokoban.play", "rR"), ("history.undo",), ("sokoban.play", "R")]:
    game.world.send(*command)
    game.world.advance(1)
recorder.stop().save("hall.replay")

assert replay("hall.replay").hash() == game.world.hash()
```

`tilestep replay hall.replay` prints that hash. On a mismatch or a bad file, it prints the cause and
exits with 1.

`replay()` raises at the first difference, so it makes a regression test by itself. It returns the
world at the end, for any further assertions. For a world that is built in code, pass a new one with
the same seed, as in `replay(path, make_world())`.

```python
def test_the_hall_plays_as_it_did():
    replay("hall.replay")
```

## Making a recording

Make the `Recorder` when the world is set up, before its first tick. If you make it later, it begins
with a load of the present state, which ends all runs and clears undo. In a scene, turn on `record`
on the `GridHistory`.

Its `start` is a `res://` scene, a Sokoban file or a stage. A relative path is looked for beside the
recording, and then in the current folder. `level` is the first Sokoban level, and is by default the
current one.

Two plays can be compared only at the end of a tick. So between ticks, `save` and `stop` first take
the world to the next one. A load is recorded with its snapshot, so a replay needs no save file. A
recording's ticks count from 1, and never rewind.

A recording names no code. A scene's rules come from its [rules
script](scenes-as-data.md#the-rules-script) in the current project, and [code on
nodes](scenes-as-data.md#what-becomes-data) is missing from a replay without the engine. A Tiled map
replays only as a part of a scene.

## Playing back

A `Playback` feeds a world that is set up and has not ticked. Whoever advances the world sets the
pace. Meanwhile the world ignores `send`, and its saves neither write nor load. In a scene, use
`GridHistory.watch`.

A recording names the edition of the kit's rules under which it was played, and is played back under
that edition. One that names none is of the first edition, which differs from today's in these ways:

- A bump that sets off a trigger is always a move to undo.
- An NPC ignores a hero who is not a player's actor.
- `start()` refuses a mover whose last step is just landing.
- What a dialogue takes does not come back if the talk is broken off.
- Keys steer every board as if it were square.
- A walker who stands on a solid cell finds no route out of it.

When the playback ends, today's rules hold again.

## Mismatches

A `ReplayMismatch` has the `tick` on which a difference was first seen, the `parts` that differ, and
the tick on which they last `agreed`.

```python
from tilestep import ReplayMismatch

other = SokobanGame(load_sokoban("levels/hall.xsb")).world
other.add_hook(on_tick=lambda world: world.tick_count == 30 and world.random.random())
try:
    replay("hall.replay", other)
except ReplayMismatch as error:
    assert str(error) == 'tick 30 (0.50 s): the replay differs from the recording in "random"'
```

Checking everything on every tick would be slow, so some state is checked less often.

- Each floor's cells, and the places, numbers and facing of its tiles, are checked on every tick,
  through the journal. So are `random`, `ids` and `clock`.
- A part whose snapshot has up to 256 bytes is checked on every tick.
- A larger part is checked less often, at one tick for each 64 bytes: one of 6,400 bytes every 100
  ticks, and any part at least every 300. Only one such part is checked in a tick.
- The state of a floor's movers is checked every 300 ticks.
- Every part is checked on the first tick, on the first tick after a load, and by the full hash at
  the end.

With `exact=True`, all parts are checked on every tick, at about the cost of a snapshot. A digest
has 16 bits, so one difference in 65,000 is seen only later. The tick just before a load is not
checked.

## On a changed game

`tilestep replay FILE --inputs-only` plays all the commands of an old recording, whatever differs,
prints the final hash, and exits with 0. Before that it prints two things. One is the first
mismatch, which for a patched set-up is on tick 1. The other is the first tick on which play goes
another way, which is when cells or tiles change on a floor where they did not in the recording, or
the reverse.

In code, `Playback(recording, world, inputs_only=True)` has these two as `mismatch` and
`moved_otherwise`. A recorded load brings back the old game's content.

## Changes from outside

A script that changes the world directly, and not through a command, does something that no replay
will do. With `debug=True`, each such change after the first tick is logged once as a warning, and
is listed in `outside_changes` as an `OutsideChange`. The file and line are known for cells, tiles,
runs and coroutines. Any other change is found by digesting the whole state before and after each
frame's ticks, so this mode is slow.

```python
game = SokobanGame(load_sokoban("levels/hall.xsb"))
recorder = Recorder(game.world, debug=True)
game.world.tick()
game.hero.tile.set_pos(2, 1)
assert recorder.outside_changes[0].part == f"floor:{game.floor.name}"
```

## The file

A recording is stored like a [save](saves.md#the-file), with `recording` as its kind. It has a line
with the version and a checksum, and then gzipped JSON of at most 64 MB, and it is written in one
step. It has format 2 if one of its snapshots is a difference, and otherwise format 1.

| Key | What it holds |
|---|---|
| `format`, `start`, `level`, `seed`, `tick_rate`, `ticks`, `exact` | These are as above. There are at most 100,000,000 ticks. |
| `editions` | Pairs of a tick and the edition of the rules that holds after it. Today's edition is 2. |
| `stage` | For a stage, its `floor`, its `cell_size`, and whether it has a `runner`. |
| `inputs` | Each command, as `[tick, name, arguments...]`. One that a paused world carried out has the name `world.while_paused`, and its own name as the first argument. |
| `undo` | `[tick, enabled]`, from when the world has an `Undo`. |
| `loads`, `snapshots` | A load is `[tick, index]`: after that tick, the snapshot at that index is loaded, and its `restart`, if it has one, becomes the restart point. A snapshot with the key `since the last` is the difference from the one before. |
| `tracks`, `checks` | The names of what is digested, and in base64 each digest that changed. These are pairs of little-endian 32-bit words, stored as eight planes of bytes. The first word is the ticks since the last pair, and the second is `track * 65536 + digest`. |
| `hash`, `end` | The final hash, and a digest of each part at that time. |
"""  # noqa: E501
