"""# Stories

A story is a script for a quest, a cutscene, a shop or a trap. Unlike any other coroutine, it goes
on from the same `await` after a load, an undo or a redo, whether it was in the middle of a line, a
choice, a walk or a wait. You can write one in Python, in a [story file](#story-files), or [in the
inspector](pieces.md#lines-and-steps) of a node. A `DialogueBox` shows its lines.

```python
from tilestep import Conversations, Floor, Realm, Saves, Stories, World, load_rules, story


@story
async def smith(s):
    if s.bag.take("ore"):
        await s.say("Clang!", speaker="Smith")
        await s.wait(0.5)
        s.bag.give("sword")
    elif await s.choose(f"A map for {s.flags.price} gold?", "Yes", "No") == 0:
        s.flags.price *= 2


def set_up():
    world = World()
    realm = Realm(world, load_rules("rules.yaml", text="rules: {1: {on_enter: smith}}"))
    layer = Floor(name="town", world=world).add_layer("ground", [[0, 1]])
    realm.add_hero(layer.dynamic_layer.create_dynamic(2, 0, 0))
    stories = Stories.of(world)
    stories.add(smith)
    stories.flags.price = 10
    stories.bag.add("ore")
    return world, Saves(world, "saves")


world, saves = set_up()
world.run(Realm.of(world).hero.mover.move_to(1, 0).run())
saves.save("quick")

world, saves = set_up()
saves.load("quick")
talks = Conversations.of(world)
assert talks.prompt.text == "Clang!"
talks.answer()
world.advance(1)
assert dict(Stories.of(world).bag) == {"sword": 1}
```

Add every story while the world is set up, because a save holds only its name. In a scene, list its
file in the `story_files` of the `GridWorld`, or add it in the `set_up` of the [rules
script](scenes-as-data.md#the-rules-script). There, stories know the scene's tiles by name.
Elsewhere, tell them the names with `stories.tiles.update(catalog.names)`.

## The one rule

**A story reads, changes and awaits the world only through `s`**, which is a `StoryScript`. A save
holds the answer to each call of `s`. A load runs the function again from the top, gives it those
answers, and does nothing twice. That is why its loops, branches and local variables come back by
themselves.

- Reach your own code with `s.do(function, *args)`. The function is called once, and its result,
  which must be plain data, is remembered. Use it to read your own state too, since a story that
  reads anything without `s` may take another branch after a load.
- A change that a story makes without `s` is logged as an error, with its line. Changes to tiles,
  flags and the bag are always caught. Other state is compared on the first four passes through a
  line, and then ever more rarely.
- Without its `await`, `s.say` or another wait does nothing, and Python warns that it was never
  awaited.
- Awaiting anything else, such as `world.sleep`, ends the story with an error at that line.

A story that fails has its changes taken back, as it does [after a patch](#patching-a-story). A
story also fails if it makes 100,000 calls while no time passes.

## What starts a story

Every story answers the [trigger](realms-and-walkers.md#triggers) of its own name, so a rule can
attach it to a cell or to a kind of tile. The trigger's arguments become the story's:
`on_hit: door(key=red_key)` calls `door(s, key="red_key")`. The fields of `Story`, which you give to
`@story(...)`, attach it to other things.

The kit has three events of its own. `talk` happens when the hero turns to an NPC, `arrive` when he
comes to a floor or starts on it, and `defeat` when a monster dies. **Of the stories that fit, only
the one that was added first runs.** This lets an NPC say different things as a quest goes on, and
lets one door differ from the rest of its kind. An NPC for whom no story fits says its own lines or
dialogue, and calls its `on_interact` hooks as usual.

```python
@story(on="talk", who="smith", when=lambda s: "sword" in s.bag)
async def smith_is_proud(s):
    await s.say("Keep it sharp.")


@story(on="arrive", floor="cave", once=True)
async def first_time_below(s):
    await s.say("It is dark here.", portrait="wren")


@story(when=lambda s: s.flags.plates == 2)
async def gate_opens(s):
    s.at(1, 0, "town").remove_tile()


stories = Stories.of(world)
stories.add(smith_is_proud, first_time_below, gate_opens)
stories.flags.plates = 2
world.tick()
assert Realm.of(world).hero.terrain.floor["ground"].get_block(1, 0) == 0
```

A `when` condition with no `on` is asked at the end of each tick in which no story or dialogue holds
the player. That of a `background` story is asked in every tick. A `who` or an `on` that looks
misspelt gets a warning on the first tick.

A trigger does not wait for its story. Several stories may run at once, and they take turns at the
dialogue box.

## Undo in a story

An undo goes back to the latest choice, or else to before the move that set the story off. A redo
returns to where the story was.

## Stories that run for ever

A loop does not make saves grow. When a story waits at the same place with the same local variables
as before, everything between the two waits is forgotten. A variable that never repeats, such as a
counter, prevents that, and a warning says so once 5,000 answers are kept. Put the counter in
`s.flags`, or pass it on with `goto`, which forgets everything:

```python
@story(background=True)
async def clock(s, hour=0):
    await s.wait(60)
    s.sound("bell")
    s.goto(clock, hour=hour + 1)
```

## Patching a story

You may change a story after players have saved in the middle of it. What happens to such a save
depends on the change.

- If you change words, speakers, portraits, sounds, the length of a wait, or anything after the
  saved point, the story goes on from the same `await`.
- If you change what it had already done, or the number of options of a choice, it starts again from
  its top, or from its latest `goto`, with a warning.
- If you rename or remove it, it ends with a warning.

Before it starts again or ends, its changes to items, flags, stats and tiles are taken back, and the
figures that it moved return. So nothing is lost or doubled: if the player has spent an item that
the story gave, it does not give that item again. Three things stay done: the forgotten rounds of a
loop, the removal of a figure, and whatever `s.do` changed in your own state.

::: tilestep.stories._file

## Tower games

In a tower game nothing is left to chance: a fight is a sum, and the puzzle is the order in which
you do things. Keys, doors, gems and shops are ordinary stories. `Tower` adds the rest, which is
fights, cells that hurt, and flying. It plays by the stats `hp`, `attack`, `defence` and `gold`.

```python
from tilestep import (
    FaceDirection, Floor, Realm, Stories, Tower, TowerMonster, World, load_rules, load_stories,
)  # fmt: skip

tiles = {"slime": 1}
world = World()
rules = "rules: {slime: {solid: true, on_hit: attack}}"
realm = Realm(world, load_rules("rules.yaml", text=rules, names=tiles))
layer = Floor(name="1", world=world).add_layer("all", [[0, 1]])
hero = realm.add_hero(layer.dynamic_layer.create_dynamic(2, 0, 0))
stories = Stories.of(world)
stories.add(load_stories("tower.yaml", text="stats: {hp: 100, attack: 10, defence: 10, gold: 0}"))
stories.tiles.update(tiles)
tower = Tower(realm, {"slime": TowerMonster(hp=35, attack=18, defence=1, gold=1)})

assert tower.damage("slime") == 24
world.run(hero.mover.step(FaceDirection.RIGHT).run())
assert (hero.tile.x, stories.stats.hp, stories.stats.gold) == (1, 76, 1)
```

### Fights

A monster is a painted tile whose name has a `TowerMonster`. The hero's blow is his attack, less the
monster's defence. His attack counts double if he has the item that the monster is `weak_to`. The
monster strikes back after each blow but the last, and `first_strike` times before the first, each
time for its attack less his defence. He wins if his blow is above 0 and he has a hit point left. He
then gains its `gold`, twice over if he has the item that `luck` names. A monster that is beaten on
a cell is removed, and sets off the event `defeat` there.

`Tower` adds these stories:

- `attack` is the trigger for monsters. If the hero can win, he steps onto `here` and fights.
  Otherwise nothing happens.
- `fight(monster="", instant=False)` is a fight that he cannot refuse, with the monster `here` or
  with a named one. An `instant` fight is always won, costs nothing and never doubles gold.
- `set_monster(monster, hp=..., ...)` changes the figures of a kind of monster for the rest of the
  game.
- `fly(floor)` takes him to another floor.
- `game_over` is where a lost fight leads, with `hp` at 0. It sets off the event `lose`.

For a monster manual, use `Tower.damage`, `Tower.can_win` and `Tower.monster`. In an expression,
`monster('slime', 'hp')` gives one figure, if the file lists `monster` under `functions`.

### Hazards

A step onto a cell costs the `zone_damage` of the monsters on its four sides. Between two monsters
of one kind with `pincer`, it also costs half of what is then left. The hero makes no step that
would kill him. `Tower.hazard` gives the cost, which is 0 while the flag that `immunity` names is
set. `Tower` does this as the hero's top implementation, so he can have no other.

### Flying

`landings={"1": ((2, 1), (9, 1)), ...}` gives each floor's cells of arrival from below and from
above. With the item that `wings` names, the hero can fly to any of those floors that he has
visited, unless he is on one of `no_flying`. Ask `Tower.can_fly`, and then send
`world.send("story.start", "fly", {"floor": "1"})`.

The kit is tested on a real tower. `tests/conformance/test_tower.py` translates the 50-floor Magic
Tower into floors, rules and one story file. It plays a person's route of 1,976 actions, and
compares the state after each with the original engine's, also with saves, loads, undos and redos at
random points. The tower's data is not part of this project.
"""

import typing as _typing

from .. import _lazy

if _typing.TYPE_CHECKING:
    from ._file import load_stories
    from ._script import StoryScript
    from ._stories import Stories
    from ._story import Item, Place, Story, StoryBook, story
    from ._tower import Tower, TowerMonster

__all__ = [
    "Item",
    "Place",
    "Stories",
    "Story",
    "StoryBook",
    "StoryScript",
    "Tower",
    "TowerMonster",
    "load_stories",
    "story",
]

_lazy.defer()
