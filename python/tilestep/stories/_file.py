"""## Story files

A story file holds stories as YAML, with the item table and the first values of flags and stats. Its
stories run as those in Python do, so they too go on after a load, and the two kinds can call each
other.

```yaml
# data/stories.yaml
stats: {hp: 20, gold: 30}
flags: {price: 10}

items:
  potion:
    name: Red potion
    stack: 9
    can_use: stats.hp < 50
    use:
      - set: stats.hp += 25

stories:
  pedlar:
    - say: A map for {flags.price} gold?
      speaker: Pedlar
      choices:
        - text: Buy it
          enabled: stats.gold >= flags.price
          give: map
          set: [stats.gold -= flags.price, flags.price *= 2]
        - text: Show me your wares
          shop: {currency: gold, sells: {potion: 5}, buys: {pelt: 2}}
        - {text: Goodbye, cancel: true}
    - You have {stats.gold} gold left.

  door:
    args: [key]
    steps:
      - if: bag[key]
        take: "{key}"
        remove_tile: here
        else: It is locked.

  welcome:
    on: arrive
    floor: cave
    once: true
    steps:
      - It is dark here.
```

```python
from tilestep import Conversations, Stories, World, load_stories

world = World()
stories, talks = Stories.of(world), Conversations.of(world)
stories.add(load_stories("data/stories.yaml"))
stories.start("pedlar")
world.tick()
assert talks.prompt.text == "A map for 10 gold?"
talks.answer(0)
world.tick()
assert talks.prompt.text == "You have 20 gold left." and "map" in stories.bag
```

A file has up to six sections:

- `stories` has each story by name. A story is a list of steps, or a mapping with `steps`, `args`
  and the fields of `Story`: `on`, `who`, `floor`, `at`, `when`, `once` and `background`. `args` is
  a list of the names that must be given, or of names with their defaults, as in `{count: 1}`.
- `items` is the item table. A row has the fields of `Item`: `name`, `picture`, `description`,
  `stack`, `can_use`, `keep` and `use`. Here `use` is a story's name or a list of steps.
- `flags` and `stats` give first values. A save holds only the values that play has set, so a patch
  of a first value reaches old saves. A file that has `stats` must list every stat that it uses.
- `commands` names the stories from Python or from other files that this file uses.
- `functions` names those of `stories.functions` that its expressions use.

`load_stories` reads a [dialogue file](dialogue-and-inventory.md#the-dialogue-file) too. Each of its
dialogues becomes a story of that name.

### Steps

A step is a line to say, or a mapping with some of these keys. The keys act in the order in which
you write them, except that `then`, `break` and `goto` come last. The methods of `StoryScript` have
the details of each.

| Key | What it does | Example |
|---|---|---|
| `say` | Shows a line, perhaps with a `speaker`, a `portrait` and `choices`. | `{say: Hello., speaker: Ann, portrait: ann}` |
| `set` | Sets a flag or a stat, or a list of them. `+=`, `-=`, `*=`, `//=` and `%=` work too. | `set: flags.met = true` |
| `give` | Puts items in the bag. | `give: key`, `give: [key, map]`, `give: {coin: 2 * flags.level}` |
| `take` | Takes as many of the items as there are, so guard a price with `if`. | `take: {coin: 5}` |
| `shop` | Trades in a `currency`, at the prices under `sells` and `buys`. | `shop: {currency: gold, sells: {potion: 5}, buys: {pelt: 2}}` |
| `wait` | Lets seconds pass. | `wait: 0.5` |
| `move` | Walks a figure by a `plan`, or `to` a cell. A blocked way is a warning. | `{move: smith, plan: to_anvil}`, `{move: smith, plan: [up: 2]}`, `{move: smith, to: [3, 4]}` |
| `teleport` | Puts the hero on a marker or a piece, or on the cell `to` of a `floor`, with a `face`. | `teleport: Cave/Start`, `teleport: {floor: cave, to: [1, 1], face: down}` |
| `set_tile` | Paints a tile `here`, on a `layer` if you name one. | `set_tile: open_gate` |
| `remove_tile` | Takes a tile away, from a `layer` if you name one. | `remove_tile: here`, `remove_tile: [3, 4]` |
| `add_figure` | Puts a figure `here`. Its `tile` is by default that of its name. | `{add_figure: spook, tile: ghost}` |
| `remove_figure` | Deletes a figure. | `remove_figure: spook` |
| `join_party` | Puts a figure at the end of the hero's `Party`. | `join_party: Biscuit` |
| `leave_party` | Leaves a member of the party where it stands. | `leave_party: Biscuit` |
| `camera` | Shows a figure or a cell. | `camera: smith`, `camera: [3, 4]` |
| `sound` | Plays a sound. | `sound: bell` |
| `event` | Tells the game, and runs the story that is `on` that event, perhaps for another `who`. | `event: forged` |
| `call` | Runs another story to its end, `with` arguments. | `{call: door, with: {key: red_key}}` |
| `start` | Starts another story, which runs beside this one. | `start: clock` |
| `goto` | Leaves for the top of a story. `goto: end` ends this story, but not one that called it. | `goto: pedlar` |
| a name under `commands` | Calls that story with these arguments. | `shake: {seconds: 2}` |
| `then` | Holds more steps. | `then: [Thank you., give: map]` |
| `break` | Leaves the innermost `while` or `each`. | `- break` |

Other keys say where, whether and how often a step acts.

- `at` and `floor` give this step, and all within it, another `here`, as in
  `{at: [3, 4], set_tile: wall}`.
- `if` and `unless` are conditions, and `else` holds the steps to take if the step is skipped.
- `while` repeats the step for as long as a condition holds.
- `each` repeats it with `here` on each `neighbour`, on each `cell` of the floor, or on each of a
  list of cells. `where` limits that to the cells for which a condition held at the start.

A choice is a text, or a mapping with `text` and any keys of a step. `if` and `unless` hide it,
`enabled` greys it out while that is false, and `cancel: true` makes it the answer to Escape. After
a choice's steps, the story goes on below the choices.

To add a command of your own, write it as a story in Python:

```python
from tilestep import story


@story
async def heal(s, points=10):
    s.stats.hp += points


text = '''
commands: [heal]
stories:
  spring: [heal: {points: "{stats.gold // 4}"}]
'''
stories.add(heal, load_stories("spring.yaml", text=text))
world.run(stories.start("spring"))
assert stories.stats.hp == 25
```

### Expressions and text

Conditions, counts, prices, times and coordinates are expressions, written in a small part of
Python's syntax. They are never given to Python to run.

| Part | What there is |
|---|---|
| Values | Numbers, `'text'`, `true` and `false`. 0 and `''` count as false. |
| Names | `flags.name`, `stats.name`, `bag.item` or `bag['iron ore']`; `hero.x`, `hero.y`, `hero.floor` and `hero.facing`; `here.x`, `here.y` and `here.floor`; `who`; and the story's `args`. |
| Operators | `+ - * // %`, `== != < <= > >=`, `in (a, b)`, `not in`, `and or not`, and `a if test else b`. |
| Functions | `min`, `max`, `abs`, `random(low, high)`, `visited(floor)`, `tile()` for the tile here, `tile(x, y)`, `tile(x, y, floor)`, and the game's own. |

A `when` or a `can_use` is asked again and again, so it cannot use `random`.

Everything else is text, in which each `{expression}` is filled in. Write `{{` and `}}` to show a
brace. This goes for lines, and for the names of items, tiles, floors and stories. The dialogue box
translates a line before it fills it in, so the key of a translation is the line as you wrote it. An
argument is a number, `true`, `false`, such a text, or a single `"{expression}"`, which keeps its
kind of value.

Put a text in double quotes if it begins with a brace or another sign, or has a colon or a `#`.
Within `[...]` or `{...}`, a text with a comma or a brace needs quotes too.

### Faults and limits

`tilestep check` and `load_stories` report each [fault](data-files.md) with its line, in expressions
too. Tiles, floors, places, plans, commands and functions are known only to the running game, which
reports a missing one on its first tick. A flag needs no declaring. If one is read and never set,
and its name is close to that of another flag, it gets a warning on the first tick.

Given the scene that names the file, `tilestep check` also warns of the figures, places, tiles,
items, flags, sounds and portraits that this scene lacks. An item needs no declaring, so a `give` gets
a warning only if nothing else names its item, and a declared item has nearly that name. The editor
shows the same on the world's node.

An expression has at most 2,000 characters, nested at most 50 deep. A story is stopped, with its
line, if a number passes 10¹⁵, a text passes 10,000 characters, calls nest 40 deep, or it makes
100,000 steps while no time passes. At most 1,000 stories run at once. The [limits of data
files](data-files.md) apply too.
"""  # noqa: E501

from __future__ import annotations

import os
from collections.abc import Collection
from typing import Any

from .._data.datafile import DataFile, Node, keyword
from .._data.words import quoted, unknown
from ..actors._internal import read_dialogues
from ._commands import KEYS, StepReader
from ._expressions import RESERVED, plain_value
from ._script import StoryScript
from ._steps import dialogue_function, fault_at, story_function
from ._story import Item, Story, StoryBook, Test
from ._values import MAX_NUMBER, checked_value

STORY_SECTIONS: tuple[str, ...] = ("stories", "items", "flags", "stats", "commands", "functions")
_STORY_KEYS = ("steps", "args", "on", "who", "floor", "at", "when", "once", "background")
_ITEM_KEYS = ("name", "picture", "description", "stack", "use", "can_use", "keep")
_FAR = 2**31 - 1


def load_stories(path: str | os.PathLike[str], *, text: str | bytes | None = None) -> StoryBook:
    """Read a story file or a dialogue file, or its `text`, with `path` as the name in messages.

    Raises `DataError`.
    """
    return read_stories(DataFile(path, text))


def read_stories(file: DataFile) -> StoryBook:
    """The book of a file that is already parsed."""
    entries = file.root.value if isinstance(file.root.value, tuple) else ()
    if [keyword(str(key.value)) for key, _ in entries] == ["dialogues"]:
        dialogues = read_dialogues(file).items()
        return StoryBook({name: Story(name, dialogue_function(it)) for name, it in dialogues})
    book = _Reader(file).book()
    file.finish()
    return book


class _Reader:
    def __init__(self, file: DataFile) -> None:
        self._file = file
        sections = file.fields(file.root, "a story file", STORY_SECTIONS)
        self._sections = {name: node for name, node in sections.items() if node.value != ""}
        self._heads = {name: self._head(key, node) for name, key, node in self._pairs("stories")}
        self._defaults = {name: self._arguments(it.get("args")) for name, it in self._heads.items()}
        commands, functions = self._names("commands", KEYS), self._names("functions", RESERVED)
        self._known: dict[str, Collection[str] | None] = dict.fromkeys(commands) | self._defaults
        self._steps = StepReader(file, self._known, commands, functions)
        for kind, names in (("story", commands), ("function", functions)):
            for node in names.values():
                self._steps.need(kind, node)
        self._stories: dict[str, Story] = {}

    def book(self) -> StoryBook:
        for name, fields in self._heads.items():
            self._stories[name] = self._story(name, fields)
        items = {name: self._item(name, node) for name, _, node in self._pairs("items")}
        flags, stats = (
            {name: self._constant(node) for name, _, node in self._pairs(section)}
            for section in ("flags", "stats")
        )
        needs = dict.fromkeys(self._steps.needs)
        # A file that has stats has them all, so that a check finds a misspelt one.
        for need in (it for it in needs if it.kind == "stat" and stats and it.name not in stats):
            self._file.fault(Node(need.line, ""), unknown("stat", need.name, stats))
        return StoryBook(self._stories, items, flags, stats, tuple(needs))

    def _pairs(self, section: str) -> list[tuple[str, Node, Node]]:
        node = self._sections.get(section)
        return [] if node is None else self._file.pairs(node, f'"{section}"')

    def _names(self, section: str, taken: Collection[str]) -> dict[str, Node]:
        node, names = self._sections.get(section), {}
        for item in [] if node is None else node.value if isinstance(node.value, list) else [node]:
            if (name := self._file.text(item, "a name")) in taken:
                self._file.fault(item, f"{item.describe()} is one of the kit's own {section}")
            elif name is not None:
                names[name] = item
        return names

    def _head(self, key: Node, node: Node) -> dict[str, Node]:
        if keyword(str(key.value)) == "end":
            self._file.fault(key, '"goto: end" ends a story, so none can have that name')
        if isinstance(node.value, tuple):
            return self._file.fields(node, "a story", _STORY_KEYS, ["steps"])
        return {"steps": node}

    def _arguments(self, node: Node | None) -> dict[str, Any]:
        file, defaults = self._file, dict[str, Any]()
        for item in [] if node is None else node.value if isinstance(node.value, list) else [node]:
            if isinstance(item.value, tuple):
                defaults |= {name: self._constant(it) for name, _, it in file.pairs(item, '"args"')}
            elif (name := file.text(item, "an argument's name")) is not None:
                defaults[name] = None
        for name in defaults:
            if node is not None and (name in RESERVED or not name.isidentifier()):
                file.fault(node, f"an argument cannot be named {quoted(name)}")
        return defaults

    def _story(self, name: str, fields: dict[str, Node]) -> Story:
        file, defaults = self._file, self._defaults.get(name, {})
        steps = self._steps.story(fields["steps"], defaults) if "steps" in fields else ()
        if "floor" in fields:
            self._steps.need("floor", fields["floor"])
        on = self._word(fields, "on")
        if on == "talk" and "who" in fields:
            self._steps.need("figure", fields["who"])
        return Story(
            name,
            story_function(name, steps, defaults),
            on=on,
            who=self._word(fields, "who"),
            floor=self._word(fields, "floor"),
            at=file.point(fields["at"], '"at"', -_FAR, _FAR) if "at" in fields else None,
            when=self._test(fields.get("when")),
            once=file.flag(fields.get("once")),
            background=file.flag(fields.get("background")),
        )

    def _item(self, name: str, node: Node) -> Item:
        file = self._file
        fields = {} if node.value == "" else file.fields(node, "an item", _ITEM_KEYS)
        use, stack = "", fields.get("stack")
        if "use" in fields and isinstance(fields["use"].value, str):
            if (use := self._word(fields, "use")) and use not in self._known:
                file.fault(fields["use"], unknown("story", use, self._known))
        elif "use" in fields:
            use = f"use {name}"
            self._stories[use] = self._story(use, {"steps": fields["use"]})
        return Item(
            name=self._word(fields, "name"),
            picture=self._word(fields, "picture"),
            description=self._word(fields, "description"),
            stack=None if stack is None else file.integer(stack, '"stack"', 1, MAX_NUMBER),
            use=use,
            can_use=self._test(fields.get("can_use")),
            keep=file.flag(fields.get("keep")),
        )

    def _test(self, node: Node | None) -> Test | None:
        if node is None:
            return None
        condition, file, line = self._steps.condition(node), self._file.name, node.line

        def test(s: StoryScript) -> object:
            try:
                return condition(s, {})
            except Exception as error:
                raise fault_at(file, line, error) from error

        return test

    def _word(self, fields: dict[str, Node], key: str) -> str:
        return (key in fields and self._file.text(fields[key], f'text for "{key}"')) or ""

    def _constant(self, node: Node) -> Any:
        text = "" if node.value == "" else self._file.text(node, "a number, a text, true or false")
        try:
            return checked_value(plain_value(text or ""))
        except ValueError as error:
            self._file.fault(node, str(error))
            return 0
