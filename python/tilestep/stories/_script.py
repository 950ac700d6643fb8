"""The `s` of a story: all that it may read, do and wait for."""

from __future__ import annotations

import inspect
import math
import operator
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import partial
from typing import Any, NoReturn

from .._data.words import nearest, quoted, unknown
from .._unpromised import internal
from ..actors import Choice, Prompt
from ..actors._internal import fill
from ..grid import Cell, FaceDirection
from ..motion import MoveTo, ObjectMoveStep, Plan
from ._frames import leaf
from ._log import Record, stored
from ._run import Context, Jump, Run, Wait
from ._setting import HERO
from ._story import Place, Story
from ._values import Values
from ._waits import Progress, sleep, walk

MAX_DEPTH = 40


class _Link:
    """A script's way to the world: through its run, or straight for a condition, which has none."""

    def __init__(self, context: Context, run: Run | None) -> None:
        self.context, self.setting, self._run = context, context.setting, run
        self.flags, self.stats = map(self._values, ("flags", "stats"))
        self.bag = Bag(self)

    @property
    def run(self) -> Run:
        if self._run is None:
            raise TypeError("a condition can only read; change things in the story itself")
        return self._run

    def read(self, key: str, fetch: Callable[..., Any], *args: Any) -> Any:
        if self._run is None:
            return fetch(*args)
        return self._run.read(key, partial(fetch, *args))

    def act(self, key: str, change: Callable[..., Any], *args: Any) -> Any:
        return self.run.act(key, partial(change, *args))

    def _values(self, group: str) -> Values:
        setting = self.setting

        def assign(name: str, value: Any) -> None:
            setting.value(group, name)
            setting.set_value(group, name, value)

        return Values(
            lambda name: self.read(f"{group}.{name}", setting.value, group, name),
            lambda name, value: self.act(f"set {group}.{name}", assign, name, value),
            lambda: self.read(group, setting.names, group),
        )


class Bag:
    """The player's inventory as a story sees it."""

    def __init__(self, link: _Link) -> None:
        self._link, self._setting = link, link.setting

    def count(self, item: str) -> int:
        """How many of an item there are. `bag[item]` and `item in bag` work too."""
        return int(self._link.read(f"bag.{item}", lambda: self._setting.bag.count(item)))

    def room(self, item: str) -> int | float:
        """How many more its stack takes."""
        row = self._link.context.library.items.get(item)
        return (
            math.inf if row is None or row.stack is None else max(0, row.stack - self.count(item))
        )

    def give(self, item: str, count: int = 1) -> int:
        """Put in as many of `count` as its stack takes, and return how many that was."""
        if given := int(min(_checked(count), self.room(item))):
            self._link.act(f"give {given} {item}", self._give, item, given)
        return given

    def take(self, item: str, count: int = 1) -> bool:
        """Take out `count`. If there are fewer, take none and return False."""
        has_enough = self.count(item) >= _checked(count)
        if has_enough and count:
            self._link.act(f"take {count} {item}", self._setting.change_bag, item, -int(count))
        return has_enough

    def _give(self, item: str, count: int) -> None:
        owed = self._link.run.record.owed
        debt = owed.pop(item, 0)
        if debt > count:
            owed[item] = debt - count
        self._setting.change_bag(item, max(0, count - debt))

    def __getitem__(self, item: str) -> int:
        return self.count(item)

    def __contains__(self, item: str) -> bool:
        return self.count(item) > 0


class StoryScript:
    """What a story is given as `s`. It remembers each answer, so that the story can go on after a
    load.

    A cell is `(x, y)`, and a `Place` is `(floor, x, y)`.

    A figure is named by `"hero"`, by a name from `add_figure` or `stories.figures`, by the name of
    an NPC or a monster, or by the tile name of a dynamic tile. If several have that name, the one
    nearest to `here` is meant.

    A player who presses Escape skips lines as far as the next choice or wait, and loses nothing by
    it.
    """

    @internal
    def __init__(self, context: Context, run: Run | None, here: Place, who: str = "") -> None:
        self._link = _Link(context, run)
        self._context, self._setting = context, context.setting
        self._here, self._who, self._depth = here, who, 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StoryScript) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self._here)

    # Reading.

    @property
    def flags(self) -> Values:
        """The saved flags and variables, read and set as `s.flags.name` or `s.flags["name"]`.

        Each is a number, a text, `True` or `False`. One that was never set is 0.
        """
        return self._link.flags

    @property
    def stats(self) -> Values:
        """The player's figures, such as `s.stats.gold`, read and set as flags are.

        It is an error to use one that the game has not given a first value.
        """
        return self._link.stats

    @property
    def bag(self) -> Bag:
        """The hero's items.

        `s.bag.count(item)` and `item in s.bag` ask for an item, and `s.bag.room(item)` says how
        many more its stack takes. `s.bag.give(item, count=1)` gives as many as the stack takes, and
        returns that number. `s.bag.take(item, count=1)` takes all of them, or takes none and
        returns `False`.
        """
        return self._link.bag

    @property
    def here(self) -> Place:
        """The cell that set the story off, or else where the hero then stood."""
        return self._here

    @property
    def who(self) -> str:
        """The name of the NPC, monster, tile or item that set it off."""
        return self._who

    @property
    def hero(self) -> Place:
        """Where the hero stands."""
        return Place(*self._link.read("hero", self._setting.hero_place))

    @property
    def facing(self) -> FaceDirection:
        """The way that the hero faces."""
        setting = self._setting
        return FaceDirection(self._link.read("facing", lambda: setting.hero.tile.face_direction))

    @property
    def tile(self) -> str:
        """The name of the frontmost tile that is painted `here`; "" if there is none."""
        return str(self._link.read(f"tile {list(self._here)}", self._setting.tile_at, self._here))

    def at(
        self, x: int | None = None, y: int | None = None, floor: str | None = None
    ) -> StoryScript:
        """The same script with another `here`, as in `s.at(3, 4).remove_tile()`."""
        old = self._here
        x, y = old.x if x is None else operator.index(x), old.y if y is None else operator.index(y)
        return self._but(_here=Place(old.floor if floor is None else floor, x, y))

    def visited(self, floor: str) -> bool:
        """Whether the hero has been on a floor."""
        return bool(self._link.read(f"visited {floor}", lambda: floor in self._setting.visited))

    # Doing.

    def random(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, from the world's seeded source."""
        return int(self._link.act("random", self._setting.world.random.randint, low, high) or 0)

    def do(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Call the game's own code, once. What it returns must be plain data, and is remembered."""
        if inspect.iscoroutinefunction(function):
            raise TypeError("s.do takes a plain function; write an async one as a story")
        key = f"do {getattr(function, '__name__', '')}"
        return self._link.act(
            key, self._setting.call_noting_bag, partial(function, *args, **kwargs)
        )

    def set_tile(self, tile: str | int, layer: str | None = None) -> None:
        """Paint a tile `here`, in place of the frontmost one, or on the `layer` that you name.

        If the cell has only walkable ground, the tile goes on the second layer, so that the ground
        stays below it.
        """
        key = f"tile {tile} {list(self._here)}"
        self._link.act(key, self._setting.set_tile, self._here, tile, layer)

    def remove_tile(self, layer: str | None = None) -> None:
        """Take the frontmost painted tile `here` away."""
        self.set_tile(0, layer)

    def add_figure(self, name: str, tile: str | int) -> None:
        """Put a figure `here` that walks through anything, for `move` and `camera` to name."""
        self._link.act(f"add {name}", self._setting.add_figure, name, tile, self._here)

    def remove_figure(self, name: str) -> None:
        """Delete a figure, with its actor if it has one."""
        self._link.act(f"remove {name}", self._setting.remove_figure, name, self._here)

    def join_party(self, name: str) -> None:
        """Put a figure at the end of the hero's `Party`."""
        self._link.act(f"join {name}", self._setting.change_party, name, self._here, True)

    def leave_party(self, name: str) -> None:
        """Leave a member of the party where it stands."""
        self._link.act(f"leave {name}", self._setting.change_party, name, self._here, False)

    def camera(self, target: str | Cell | None) -> None:
        """Have the camera show a figure or a cell, until the story ends or this is given None."""
        focus = target if isinstance(target, str | None) else self.at(*target).here

        def look() -> None:
            if isinstance(focus, str):
                self._setting.figure(focus, self._here)
            self._setting.focus, self._link.run.record.has_camera = focus, focus is not None
            self._context.tell("on_camera", self._context.target())

        self._link.act("camera", look)

    def sound(self, name: str) -> None:
        """Have the dialogue box play a sound."""
        self._link.act("sound", self._context.tell, "on_sound", name)

    def start(self, story: Story | str, /, **args: Any) -> None:
        """Start another story, which runs beside this one."""
        record = self._record(story, args)
        self._link.act(f"start {record.story}", self._context.start, record)

    # Waiting.

    @leaf
    async def say(self, text: str, speaker: str | None = None, portrait: str = "") -> None:
        """Show a line until the player goes on. By default the NPC who was talked to says it."""
        await self._ask("say", text, (), speaker, portrait, None)

    @leaf
    async def choose(
        self,
        text: str,
        *options: str | Choice,
        speaker: str | None = None,
        portrait: str = "",
        cancel: int | None = None,
    ) -> int:
        """Ask, and return the index of the answer. `Choice(text, False)` is shown greyed out.

        A player who leaves picks the option `cancel`; without that, the question stays.
        """
        if any(isinstance(it, list | tuple) for it in options):
            raise TypeError('give the options one by one, as in s.choose("Well?", "Yes", "No")')
        choices = tuple(it if isinstance(it, Choice) else Choice(_text(it)) for it in options)
        if not any(it.enabled for it in choices):
            raise ValueError("a choice needs at least one option that is not greyed out")
        cancel = None if cancel is None else range(len(choices))[cancel]
        return await self._ask(f"choose {len(choices)}", text, choices, speaker, portrait, cancel)

    @leaf
    async def wait(self, seconds: float) -> None:
        """Let the world's time pass."""
        if isinstance(seconds, str):
            raise TypeError(f"a time is a number of seconds, not the text {quoted(seconds)}")
        if not 0 <= seconds < math.inf:
            raise ValueError(f"a time must be zero or more seconds, not {seconds}")
        await self._link.run.wait(Wait("wait", partial(sleep, self._setting.world, seconds)))

    @leaf
    async def move(self, figure: str, way: str | Cell | Iterable[ObjectMoveStep]) -> bool:
        """Walk a figure by a plan, by a plan's name, or to a cell. Returns False if it is blocked.

        It ends whatever the figure was doing. It does not wait for a plan that loops, so that is
        how to send a guard back to his patrol.
        """
        if not isinstance(figure, str):
            raise TypeError(f'give a figure by its name, such as "hero", not as {figure!r}')
        setting, plan = self._setting, self._plan(way)

        async def perform(progress: Progress) -> bool:
            # Of several with one name, it is the one that was on its way.
            near = Place(*progress.get("from", self._here))
            return await walk(setting.figure(figure, near), plan, progress)

        self._link.act(f"place {figure}", setting.note_place, figure, self._here)
        return bool(await self._link.run.wait(Wait(f"move {figure}", perform)))

    async def teleport(
        self, x: int, y: int, floor: str | None = None, face: FaceDirection = FaceDirection.UNKNOWN
    ) -> None:
        """Put the hero on a cell, even a solid one. A new floor's `arrive` story runs first."""
        setting, old = self._setting, self.hero.floor
        there = self.at(x, y, old if floor is None else floor)

        def go() -> None:
            setting.note_place(HERO, self._here)
            setting.put(setting.hero.tile, there.here, FaceDirection(face))

        self._link.act(f"teleport {there.here.floor}", go)
        if there.here.floor != old:
            await there.answer("arrive", "")

    async def shop(
        self,
        currency: str,
        sells: Mapping[str, int] | None = None,
        buys: Mapping[str, int] | None = None,
    ) -> None:
        """Trade at these prices until the player leaves. A `currency` is a stat or else an item."""
        if not all(isinstance(prices or {}, Mapping) for prices in (sells, buys)):
            raise TypeError('a shop takes items with their prices, as in sells={"potion": 5}')
        is_stat = currency in self.stats
        if not is_stat and currency not in self._context.library.items:
            meant = nearest(currency.lower(), self.stats, 0.75)
            if meant is not None and currency not in self.bag:
                raise LookupError(
                    f"unknown currency {quoted(currency)}; did you mean the stat {quoted(meant)}? "
                    "If it is an item, give it a row in the item table"
                )
        trades = [(item, 1, price) for item, price in (sells or {}).items()]
        trades += [(item, -1, price) for item, price in (buys or {}).items()]
        while (pick := await self._offer(currency, is_stat, trades)) < len(trades):
            item, count, price = trades[pick]
            if self._can_trade(currency, is_stat, item, count, price):
                (self.bag.give if count > 0 else self.bag.take)(item)
                if is_stat:
                    self.stats[currency] -= count * price
                else:
                    (self.bag.take if count > 0 else self.bag.give)(currency, price)
                self._link.act("trade", self._context.tell, "on_trade", item, count, price)

    # Other stories.

    async def call(self, story: Story | str, /, **args: Any) -> Any:
        """Run another story to its end with this `here`, and return what it returns.

        `await other(s)` works too, for any async function.
        """
        found = story if isinstance(story, Story) else self._context.library.find(story)
        if self._depth >= MAX_DEPTH:
            raise RecursionError(f"stories call one another {MAX_DEPTH} deep; use a loop or goto")
        if found.once:
            self._link.act(f"once {found.name}", self._setting.mark_done, found.name)
        self._link.run.enter(found)
        result = found.function(self._but(_depth=self._depth + 1), **args)
        return await result if inspect.isawaitable(result) else result

    async def event(self, name: str, who: str | None = None) -> bool:
        """Tell the game's `on_event` hooks, and run the first story that is `on` this event here.

        The hooks are those of `Conversations`. Returns False if no story answers.
        """
        self._link.act(f"event {name}", self._context.tell, "on_event", name)
        return await self.answer(name, self._who if who is None else who, by_name=False)

    def goto(self, story: Story | str, /, **args: Any) -> NoReturn:
        """Leave this story, and those that called it, for the top of another or of itself.

        All that was done so far is final, whatever a patch changes.
        """
        record, old = self._record(story, args), self._link.run.record
        record.owed, record.has_camera = old.owed, old.has_camera
        self._link.run.spend()
        raise Jump(record)

    # For the kit.

    @internal
    async def answer(self, event: str, who: str, *, by_name: bool = True) -> bool:
        """Run the page for an event here, if there is one."""
        key = f"page {event} {who} {list(self._here)}"
        name = self._link.read(key, self._page_name, event, who, by_name)
        if name:
            await self._but(_who=who).call(name)
        return bool(name)

    @internal
    async def teleport_to(self, name: str) -> None:
        """Put the hero on one of `Stories.places`."""
        places = self._setting.places
        if name not in places:
            raise LookupError(f"{unknown('place', name, places)} (see Stories.places)")
        await self.teleport(places[name].x, places[name].y, places[name].floor)

    @internal
    def function(self, name: str, *args: Any) -> Any:
        """Ask one of the game's functions."""
        functions = self._context.library.functions
        if name not in functions:
            raise LookupError(f"{unknown('function', name, functions)} (see Stories.functions)")
        return self._link.read(f"{name}{args}", functions[name], *args)

    @internal
    def cells(self) -> list[list[int]]:
        """All of the floor `here`, row by row."""
        return self._setting.cells(self._here.floor)

    @internal
    def spend(self) -> None:
        """Count a round of a loop."""
        self._link.run.spend()

    def _but(self, **changes: Any) -> StoryScript:
        other = copy(self)
        vars(other).update(changes)
        return other

    def _page_name(self, event: str, who: str, by_name: bool) -> str:
        found = page_for(self._context, event, who, self._here, by_name=by_name)
        return "" if found is None else found.name

    def _record(self, story: Story | str, args: dict[str, Any]) -> Record:
        name, speaker = self._context.library.find(story).name, self._link.run.record.speaker
        return Record(name, stored(args), self._here, self._who, speaker)

    def _plan(self, way: Any) -> Plan:
        if isinstance(way, str):
            if way not in self._setting.plans:
                raise LookupError(
                    f"{unknown('plan', way, self._setting.plans)} (see Stories.plans)"
                )
            return self._setting.plans[way]
        if isinstance(way, tuple | list) and len(way) == 2 and isinstance(way[0], int):
            return Plan((MoveTo(*way),))
        if not isinstance(way, Plan | Iterable):
            raise TypeError(f"a way is a plan, a plan's name or a cell such as (3, 4), not {way!r}")
        return way if isinstance(way, Plan) else Plan(tuple(way))

    async def _ask(
        self,
        key: str,
        text: str,
        choices: tuple[Choice, ...],
        speaker: str | None,
        portrait: str,
        cancel: int | None,
    ) -> int:
        run = self._link.run
        speaker = run.record.speaker if speaker is None else speaker
        prompt = Prompt(0, _text(speaker), _text(text), choices, _text(portrait))
        return int(await run.wait(Wait(key, partial(run.voice.ask, prompt, cancel), speaks=True)))

    @leaf
    async def _offer(self, currency: str, is_stat: bool, trades: list[tuple[str, int, int]]) -> int:
        items = self._context.library.items
        money = items[currency].name or currency if currency in items else currency
        offers = [
            Choice(
                fill(
                    ("Buy" if count > 0 else "Sell") + " {item} for {price} {currency}",
                    item=items[item].name or item if item in items else item,
                    price=_checked(price),
                    currency=money,
                ),
                self._can_trade(currency, is_stat, item, count, price),
            )
            for item, count, price in trades
        ]
        purse = (self.stats if is_stat else self.bag)[currency]
        heading = fill("You have {count} {currency}.", count=purse, currency=money)
        return await self.choose(heading, *offers, "Leave", cancel=-1)

    def _can_trade(self, currency: str, is_stat: bool, item: str, count: int, price: int) -> bool:
        if count < 0:
            return item in self.bag and (is_stat or self.bag.room(currency) >= price)
        return (self.stats if is_stat else self.bag)[currency] >= price and self.bag.room(item) > 0


def page_for(
    context: Context, event: str, who: str, here: Place, *, by_name: bool = True
) -> Story | None:
    """The first story that answers an event. With `by_name`, a story's own name counts as one."""
    for story in context.library.pages(event, who, here):
        if (story.once and story.name in context.setting.done) or not (story.on or by_name):
            continue
        if story.when is None or story.when(StoryScript(context, None, here, who)):
            return story
    return None


def _checked(count: int) -> int:
    if (count := operator.index(count)) < 0:
        raise ValueError(f"a count or price must be zero or more, not {count}")
    return count


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {quoted(repr(text))}")
    return text
