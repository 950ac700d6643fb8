"""# Saves

`Saves` writes a world to a named slot, and loads it back in place, even after you have patched the
game. None of this needs the engine. In a scene, a `GridHistory` node
makes one for you.

```python
from dataclasses import dataclass

from tilestep import FaceDirection, Floor, Realm, Saves, World


@dataclass
class Purse:
    gold: int = 0


world, purse = World(), Purse()
world.add_state("purse", purse)
things = Floor(8, 8, name="hall", world=world).add_layer("things").dynamic_layer
hero = Realm(world).add_hero(things.create_dynamic(1, 0, 0))
saves = Saves(world, "saves")

purse.gold = 5
saves.save("quick", {"place": "The hall"})
world.run(hero.mover.step(FaceDirection.RIGHT, 3).run())
purse.gold = 0

saves.load("quick")
assert (hero.tile.x, purse.gold) == (0, 5)
assert [(slot.name, slot.info["place"]) for slot in saves.slots()] == [("quick", "The hall")]
```

A save holds what play has changed of the world's [snapshot](world.md#snapshot-and-hash). That
covers floors, tiles, walkers, crowds, actors, bodies, the rules of pairs, battle zones, stories,
pieces, the clock, the seed, the random source, and each part that the game gave to `add_state`.

It holds no code. So a game first sets its world up as for a new game, with its handlers and hooks,
then makes `Saves`, and then loads. Tiles, entities and actors from that set-up stay the same
objects.

## Slots

A slot's name is a whole number, or up to 50 letters and digits of any script, with spaces, `.`, `-`
or `_` between them. Any other name is a `ValueError`. `user://` is the same folder with and without
the engine.

`Saves.save` writes at once. During play, use `Saves.save_soon`, which spreads the work over the
next frames. Inside a tick, `save` still acts at once, while `load` restores when the tick's work is
over. A load clears the [undo history](undo.md).

A save of another scene is refused. So in a game of several scenes, the menu opens the slot's
`scene`, and then loads. A floor that play made, and that the world lacks, comes from the realm's
`load_floor`. A [stage](stages.md) that is not there from the start must be made by that function
too, or before the load.

## What goes on after a load

| At the time of saving | After the load |
|---|---|
| A tile is in the middle of a step, or a box is being pushed. | It is on the cell that it was leaving. |
| There is a looping plan, a wander, a follow, a slide on ice, or a ready-made actor. | It goes on by itself. |
| A [story](stories.md) is running. | It goes on from the same `await`. |
| There is any other run, coroutine or sleep. | It is gone. Those of the running game are cancelled, and their `finally` blocks run first. |
| Keys are held, or a dialogue that is no story's is open. | The keys are forgotten, and the dialogue is closed. |

Write a script that must outlast a save as a story. Start any other coroutine again in the world's
`on_restore` hook, which undo calls too. Keep its progress in a part of the state, and not in its
local variables.

```python
async def interest():
    while True:
        await world.sleep(10)
        purse.gold += 1


world.spawn(interest())
world.add_hook(on_restore=lambda world: world.spawn(interest()))
saves.load("quick")
world.advance(25)
assert purse.gold == 7
```

## Autosave

With `hero.mover.config(auto_save=True)`, the game saves to `autosave_slot` before a hit and after a
change of floor, as `save_soon` does. The state from before a hit is written only once that hit has
[changed something](undo.md#what-a-move-is), so leaning on a locked door writes nothing. A failure
goes to the hook `on_save_failed`, or else to the log, and the game goes on.

## Recordings in saves

A `Recorder` with `in_saves=True` puts its recording into each save. When a save is loaded, it goes
on with the recording that it finds there, unless the game has been patched since. Each load adds
only its difference from the load before. If a save cannot be written with its recording, it is
written without, and a warning is logged.

While a world plays a recording back, `save`, `load` and `delete` touch neither the world nor the
disk.

## When something is wrong

A save is written to a new file, flushed to the disk, and only then renamed over the old one. So the
last good save is still there if the disk is full, or if the game is killed at any moment.

`save`, `load`, `slots` and `delete` raise `SaveError`. A file is refused before the world is
touched if it is missing, cut short, damaged or too new, if it has a part that this game lacks, or
if it is of another scene.

```text
user://saves/quick.save:1: the save is cut short: it has 2,048 of 4,311 bytes
```

If the file is whole and a part's `restore` still raises, the world is restored to where it was, as
by any load. Inside a tick that error is logged, since `load` has returned by then. `tilestep check`
tests the file of a save or a recording without a world.

## Patching a released game

A save holds only what play has changed, and the rest of the level comes from the game that loads
it. So you can repaint a wall, add an NPC or weaken a boss, and your players' saves get that too.

```python
from dataclasses import dataclass

from tilestep import Floor, MonsterSpec, NpcSpec, PlayerSpec, Realm, Saves, World, spawn_actor


@dataclass
class Purse:
    gold: int = 0


class Game:
    def __init__(self, patched=False, **options):
        self.world, self.purse = World(), Purse()
        self.world.add_state("purse", self.purse)
        realm = Realm(self.world)
        self.hall = Floor(9, 9, name="hall", world=self.world).add_layer("things")
        create = self.hall.dynamic_layer.create_dynamic
        if patched:
            self.cat = spawn_actor(realm, create(3, 7, 7), NpcSpec("cat"))
            self.hall.set_block(5, 4, 4)
        self.player = spawn_actor(realm, create(1, 0, 0), PlayerSpec())
        ogre = MonsterSpec("ogre", max_hp=50 if patched else 5000)
        self.ogre = spawn_actor(realm, create(2, 8, 0, key="boss"), ogre)
        self.saves = Saves(self.world, "saves", **options)


old = Game()
old.purse.gold = 12
old.player.take_damage(30)
old.saves.save("quick")

new = Game(patched=True)
new.saves.load("quick")
assert (new.purse.gold, new.player.hp) == (12, 70)
assert (new.ogre.max_hp, new.hall.get_block(4, 4), new.cat.entity.cell) == (50, 5, (7, 7))
```

### Before you ship a patch

Keep a few saves from each release, and try them in the new scene. This command loads each one
without a window, lists what the patch does to it, and exits with 1 if one would be refused.

```text
tilestep check old/quick.save --scene scenes/cellar.tscn
```

```text
old/quick.save: a save of game version 1 from 2026-05-02 18:40 UTC, 4:12 played, 2 floors; it loads in scenes/cellar.tscn
old/quick.save:1: warning: "Cat" at (7, 7) on floor "Hall" is new
old/quick.save:1: warning: the hero goes from (4, 4), which is now blocked, to (4, 3) on floor "Hall"
```

Look out for one thing that is listed as both gone and new. The kit has not recognised it, so it
starts afresh. An old [recording](recordings.md#on-a-changed-game) shows whether the old way through
the game still works.

### The baseline

The baseline is the world as the game sets it up, before play. A save is the difference from it.

- For a scene, it is taken when its nodes, its `rules_script` and the scripts' `_ready` have run and
  it has its hero, or at an earlier save or load.
- For a world that is built in code, it is taken when the first `Saves` is made, if no time has
  passed yet.
- Any other world, and a Sokoban game, has none. Its saves hold everything, so play is kept and a
  patch does not reach them.

So set the whole world up first, in the same way for a new game as for a load, and then make
`Saves`. A choice of the player's, such as a difficulty, belongs after that, or a load takes it for
a patch. If the set-up uses `world.random` or `world.seed`, a save also holds the whole world, which
is used when the loading world has another seed.

What is made later counts as play, and is saved whole, with its cells and specs. That includes a
floor from `load_floor`.

### How things are recognised

| What | It is known by |
|---|---|
| a floor, a layer or a crowd | its name |
| a cell | its coordinates |
| a kind of tile | its name, so that numbers may shift; or by its number, if it has no name |
| the hero | being the hero |
| a piece | its floor, and its node's path from the layer |
| an actor node or a placed Tiled object | its name, which becomes its tile's `key` |
| a tile or an entity that is made in code | its `key`, from `create_dynamic(..., key="boss")` or `entity.key = "boss"` |
| one without a key | its actor's name, floor, tile and first cell, or as many of these as tell it from all the others |
| what play has made | its id, which it keeps |

The order of making never counts. Two things with different keys are never the same, so keep a
node's name once it has shipped. If a patch moves several things that are alike and have no key,
they count as removed and added.

A world that is built in code takes the tile names of the latest `load_tiles` whose automatic
numbers it uses. To be sure, pass `Saves(world, tile_names=catalog.names)`.

A load gives each thing the id that it had in the save. So the ids in your own saved state stay
right, and so do the objects that you hold. Outside saved state, keep the object and not its id. A
tile's number in your own state is only a number, so keep the tile's name instead.

### What a patch does

| If the patch | then after the load |
|---|---|
| changes a rule, a face binding, a spec, or a cell that play left alone | the patch holds. |
| adds a floor, a layer, a thing, or a field of a dataclass | it is there, as in a new game. |
| removes one of those | it is gone, with what play did to it. |
| changes the very cell, place or value that play changed | play wins, so an opened door stays open. |
| changes the default of a field in a part of your own | the saved value stays, since those parts are saved whole. Keep prices and the like outside them. |
| changes a thing that play removed | it stays removed. |
| lowers `max_hp` below what is left | `hp` is the new `max_hp`. |
| puts a wall, a box or a walker where the hero, another walker or a crowd's member has gone | that one goes to the nearest free cell. Members avoid only walls, boxes and each other. |
| changes the members of a crowd that has moved | the saved members stay. |
| removes the floor that the hero is on | the floor comes from `load_floor`, or else the save is refused. |
| removes the floor of the restart point | the point is forgotten. |
| moves the scene's file | the save is refused as another scene's, unless you set `saves.scene` to the old path. |

A refusal is a `SaveError` with the cause, and leaves the world as it was. A free body, such as a
stage's runner, is not moved out of a new wall. [Stories](stories.md#patching-a-story) have rules of
their own.

A painted box is only a cell, so a push is saved as two changed cells. The pushed box stays where
play left it, even if a patch removes it or puts something else there, and a patch that moves its
start makes a second box. If you may rearrange a puzzle later, make its boxes dynamic tiles with
keys, and add them to the realm. They are then things like any other.

### Migrations

Your own parts are saved whole, and so is what an actor's own `snapshot()` adds. If one of them
changes its meaning, or goes, raise the game's version and add a migration. `migrations[n]` gets a
whole snapshot of version `n`. It changes that in place, or returns one of version `n + 1`. It runs
on the restart point too, and the file stays as it is.

```python
def to_cents(snapshot):
    snapshot["state"]["purse"]["gold"] *= 100


newer = Game(patched=True, version=2, migrations={1: to_cents})
newer.saves.load("quick")
assert newer.purse.gold == 1200
```

In a scene, raise `save_version` on the `GridHistory`, and put `MIGRATIONS = {1: to_cents}` in the
`rules_script`, where `tilestep check` finds it too. A save of a higher version is refused, and so
is one with a gap in its migrations.

The kit's parts in that snapshot are patched already. A floor that is gone is still there if tiles
stand on it, though with no cells, so that a migration can move the hero's tile to a layer of
another floor.

### Saves of the first release

The first release wrote format 1, which holds everything and has no baseline. Migrations get such a
snapshot just as it was saved. Then things are matched by kind, name, tile and place. The save wins
for all that it holds, and new floors, layers, things and tile rules are added. A thing that the
save lacks counts as removed by play if the save's ids leave room for it, and otherwise as new.

Such a save has no tile names, so give your tiles the `num` that they had.

## The file

`SLOT.save` is two lines of text, and then gzipped JSON, which `tail -n +3 quick.save | gunzip`
shows.

```text
tilestep save FORMAT LENGTH SHA256
CRC32 HEADER
```

`FORMAT` is the kit's version of the format, which is now 2. `LENGTH` counts the bytes after the
first line. The checksum covers the first line up to and including the space before `LENGTH`,
followed by those bytes. It detects damage, and not cheating. The JSON may have up to 64 MB and
2,000,000 lists and mappings, and may be nested 100 deep. That is checked before it is parsed.

| Key | What it holds |
|---|---|
| `game_version`, `saved_at`, `play_time`, `info`, `seed`, `scene` | These are the header: the game's `version`, an ISO 8601 time, seconds, the game's dict, and the world's seed and scene. |
| `baseline` | Its `digest`, `seed` and `floors`, the number of each name in `tiles`, and the ids and traits of its `things`. It is absent if the world has none. |
| `world` | The `tick`, `tick_rate`, `last_id` and `random`, and in `state` the parts that are saved whole. With a baseline, it has `changes` for each kind of the kit's parts. |
| `restart` | The same for the [restart point](undo.md#restart), or `null`. |
| `whole` | `world` and `restart` without a baseline, if the set-up used chance. |
| `floors` | How many floors the world has. |
| `recording` | The recording so far, or `null`. |

Format 1 has no second line. Its JSON has the header's first four keys, and whole snapshots. Every
later Tilestep loads such files.
"""  # noqa: E501

# tests/unit/history/saves/version1.save and the files in tests/unit/game/released_saves are of
# format 1.
