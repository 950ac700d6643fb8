"""A world's stories: what starts them, and their part of a save."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from types import ModuleType
from typing import Any

from .._data.words import quoted, unknown
from .._unpromised import Internal, internal
from ..actors import BaseMonster, Conversations, Inventory
from ..actors._internal import ActorListener, bag_of
from ..grid import TILE_MASK, Cell, GridFloor
from ..grid._internal import BY_OFFSET
from ..motion import DynamicTile, Plan, Realm, Terrain, Trigger, Walker
from ..world import Fault, Hookable, Task, World
from ..world._internal import Order, Part, expect, log, made_from, plain
from ._doubts import doubts, misspelt_flags
from ._library import Library
from ._log import Diverged, Record, stored
from ._run import Context, Run
from ._scene import TileSource
from ._script import StoryScript, page_for
from ._setting import Setting, place_of
from ._story import Item, Need, Place, Story, StoryBook
from ._values import Values, checked_value
from ._waits import begin_move
from ._watch import Watch

MAX_RUNS = 1000


class Stories(Hookable, Part, hooks=("on_flag", "on_stat"), part="stories", order=Order.DIALOGUE):
    """A world's stories, with their flags and stats. A world has one: `Stories.of(world)`.

    The game fills its tables, such as `tiles`, `plans` and `items`, as it sets the world up. Its
    hooks are `on_flag(name, value)` and `on_stat(name, value)`. A load or an undo calls neither, so
    a display should also listen to the world's `on_restore`.

    It carries out these commands:

    - `story.start(name, args)`: Starts a story, from a menu or a key. Unlike `Stories.start`, it is
      recorded and can be undone. It is ignored while a story or a dialogue holds the player.
    - `story.use(item)`: Starts the `use` story of an item in the bag, if `Stories.can_use` allows
      it.
    """

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world = world
        """The world that it belongs to."""
        setting = self._setting = Setting(world, self._value_changed)
        library = self._library = Library()
        self._context = Context(setting, library, Watch(setting), self._queue, self._put_last)
        self.tiles: dict[str, int | Sequence[int]] = setting.tiles
        """The numbers of the tiles that stories name. In a scene, `add` fills it."""
        self.plans: dict[str, Plan] = setting.plans
        """The plans that stories name."""
        self.figures: dict[str, DynamicTile] = setting.figures
        """Names for tiles that are no actors, for `move` and `camera`."""
        self.places: dict[str, Place] = setting.places
        """Where the step `teleport: NAME` leads. A scene's markers and pieces fill it."""
        self.items: dict[str, Item] = library.items
        """The item table. An item needs no row in it."""
        self.functions: dict[str, Callable[..., Any]] = library.functions
        """The game's own functions for the expressions of story files. They only read."""
        self._flags, self._stats = (
            Values(
                partial(setting.value, group),
                partial(setting.set_value, group),
                partial(setting.names, group),
            )
            for group in ("flags", "stats")
        )
        # In the order in which they began to wait, which a restore keeps.
        self._runs: dict[Run, Task[Any] | None] = {}
        self._true: set[str] = set()
        self._failed: set[str] = set()
        self._needs: list[Need] = []
        self.flags_set: Internal[set[str]] = set()
        """The flags that a file or a node may set."""
        self.files_read: Internal[set[str]] = set()
        """The story files that a scene's nodes have named."""
        self._looked_over = 0
        self._realm: Realm | None = None
        world.add_state(self.part_name, self)
        Conversations.of(world)  # A replay may send an answer before the first line.
        bag_of(world)  # Were it made by the first look into it, that look would be a change.
        world.attach_part(ActorListener, _Listener(self._happen, setting))
        world.add_hook(on_tick_end=self._look_round, on_restore=self._resume)
        world.on_command("story.start", self._start_by_command)
        world.on_command("story.use", self._use)
        self._join_realm()

    @classmethod
    def of(cls, world: World) -> Stories:
        """The stories of a world, made on first use."""
        return world.part(Stories, use=True) or cls(world)

    @property
    def flags(self) -> Values:
        """The flags and variables, for code outside stories: `stories.flags.name`."""
        return self._flags

    @property
    def stats(self) -> Values:
        """The stats, likewise. Setting a new one makes it."""
        return self._stats

    @property
    def bag(self) -> Inventory:
        """The inventory of the hero's actor, or else one that the world keeps for him."""
        return self._setting.bag

    @property
    def running(self) -> tuple[str, ...]:
        """The names of the stories under way."""
        return tuple(run.record.story for run in self._runs)

    @property
    def busy(self) -> bool:
        """Whether a story is under way that is not one of the background."""
        return bool(self._runs) and any(run.holds_player for run in self._runs)

    @property
    def focus(self) -> Any:
        """What a story has the camera show: a tile, a `Place`, or None."""
        return self._context.target()

    def visited(self, floor: str) -> bool:
        """Whether the hero has been on a floor."""
        return floor in self._setting.visited

    def tile_at(self, place: Place) -> str:
        """The name of the frontmost tile that is painted on a cell; "" if there is none."""
        return self._setting.tile_at(place)

    def add(self, *sources: Story | StoryBook | ModuleType) -> None:
        """Make stories known: single ones, those of a file, or all those of a module."""
        for source in sources:
            if isinstance(source, StoryBook):
                self._add_book(source)
            elif isinstance(source, ModuleType):
                self.add(*(it for it in vars(source).values() if isinstance(it, Story)))
            elif isinstance(source, Story):
                self._library.add(source)
                if source.floor and (code := getattr(source.function, "__code__", None)):
                    self._needs.append(
                        Need("floor", source.floor, code.co_filename, code.co_firstlineno)
                    )
            else:
                raise TypeError(
                    f"add takes a function marked @story, a module, or what load_stories gives, "
                    f"not {source!r}"
                )
        self._join_realm()
        self._take_triggers()
        self._learn_tiles()

    def start(self, story: Story | str, /, **args: Any) -> Task[Any]:
        """Start a story where the hero stands. Its arguments are plain data.

        Cancelling the task ends the story where it is. A restore cancels it and makes another.
        """
        name = self._library.find(story).name
        return self._launch(Record(name, stored(args), self._setting.hero_place()))

    def stop(self, story: Story | str) -> None:
        """End every run of a story where it is."""
        name = self._library.find(story).name
        for run, task in list(self._runs.items()):
            if task is not None and run.record.story == name:
                task.cancel()

    @internal
    def free_player(self) -> None:
        """End every story that is not one of the background."""
        for name in {run.record.story for run in self._runs if run.holds_player}:
            self.stop(name)

    def can_use(self, item: str) -> bool:
        """Whether `use` would do something now."""
        row = self.items.get(item)
        if row is None or not row.use or item not in self.bag or not self.is_free():
            return False
        here = self._setting.hero_place()
        return row.can_use is None or bool(
            row.can_use(StoryScript(self._context, None, here, item))
        )

    def use(self, item: str) -> None:
        """Send the command that uses an item."""
        self.world.send("story.use", item)

    @internal
    def replace(self, book: StoryBook) -> None:
        """Add a node's stories, in place of those that it had before its floor was loaded anew."""
        for name in book.stories:
            self._library.remove(name)
        self._add_book(book)
        self._learn_tiles()

    @internal
    def begin(self, name: str, here: Place, who: str, speaker: str, args: dict[str, Any]) -> None:
        """Start a node's story, if it has one. One that another sets off waits for its turn."""
        if name in self._library.stories:
            self._launch(Record(name, stored(args), here, who, speaker), at_once=not self.busy)

    @internal
    def is_free(self) -> bool:
        """Whether no story holds the player, and nobody talks."""
        talks = self.world.state_parts.get(Conversations.part_name)
        return not (self._runs and self.busy) and not (
            isinstance(talks, Conversations) and talks.active
        )

    @made_from(inside=["_setting", "_true", "_runs"])
    def snapshot(self) -> dict[str, Any]:
        """What play has set, and the log of each running story, as plain data."""
        runs = [run.snapshot() for run in self._runs]
        return dict(plain(self._setting.snapshot() | {"true": sorted(self._true), "runs": runs}))

    def restore(self, data: dict[str, Any]) -> None:
        """Take on a snapshot. Its stories go on once the whole world is back."""
        self._setting.restore(data)
        self._true = {expect(it, str, "a story's name") for it in data.get("true", ())}
        records = map(Record.read, expect(data.get("runs", []), list, '"runs"')[:MAX_RUNS])
        self._runs = {Run(self._context, record, self._begin): None for record in records}

    def empty_state(self) -> None:
        self.restore({})

    # Running.

    def _begin(self, run: Run) -> Coroutine[Any, Any, Any]:
        record = run.record
        if record.story not in self._library.stories:
            raise Diverged
        script = StoryScript(self._context, run, record.here, record.who)
        return (
            _use(script, record, self.items)
            if record.uses
            else script.call(record.story, **record.args)
        )

    def _launch(self, record: Record, *, at_once: bool = True) -> Task[Any]:
        if len(self._runs) >= MAX_RUNS:
            raise RuntimeError(f"{MAX_RUNS:,} stories are running; one must be starting itself")
        return self._play(Run(self._context, record, self._begin), at_once)

    def _queue(self, record: Record) -> None:
        self._launch(record, at_once=False)

    def _play(self, run: Run, at_once: bool) -> Task[Any]:
        async def play() -> Any:
            try:
                return await run.play()
            finally:
                self._runs.pop(run, None)

        play.__qualname__ = f"the story {quoted(run.record.story)}"
        coroutine, scheduler = play(), self.world.scheduler
        self._runs[run] = None
        task = (scheduler.launch if at_once and self.world.ticking else scheduler.spawn)(coroutine)
        if run in self._runs:
            self._runs[run] = task
        return task

    def _put_last(self, run: Run) -> None:
        self._runs[run] = self._runs.pop(run, None)

    def _resume(self, world: World) -> None:
        restored = [run for run, task in self._runs.items() if task is None]
        # The one whose line was on show takes the box first.
        for run in sorted(restored, key=lambda run: "prompt" not in run.record.progress):
            self._play(run, at_once=True)
        if (talks := world.part(Conversations)) is not None:
            talks.notify_hooks(world.scheduler, "on_camera", self.focus)

    # What starts a story.

    def _happen(self, event: str, who: str, here: Place, speaker: str = "", /, **args: Any) -> bool:
        story = page_for(self._context, event, who, here)
        if story is not None:
            self._launch(Record(story.name, stored(args), here, who, speaker))
        return story is not None

    def _triggered(self, trigger: Trigger) -> None:
        setting, here = self._setting, Place(trigger.walker.terrain.floor.name, *trigger.cell)
        who = setting.name_of(trigger.num) if trigger.num & TILE_MASK else setting.tile_at(here)
        self._happen(trigger.name, who, here, **trigger.args)

    def _start_by_command(self, name: str, args: dict[str, Any] | None = None) -> None:
        story = self._library.find(name)
        if self.is_free():
            begin_move(self.world)
            self.start(story, **args or {})

    def _use(self, item: str) -> None:
        if self.can_use(item):
            story = self._library.find(self.items[item].use)
            begin_move(self.world)
            self._launch(Record(story.name, {}, self._setting.hero_place(), item, uses=True))

    def _look_round(self, world: World) -> None:
        if self._realm is None:
            self._join_realm()
        if self._needs:
            self._check_needs()
        if self._looked_over < len(self._library.stories):
            self._look_over()
        if self._runs:  # One that was cancelled before its first step could not take itself off.
            for run in [run for run, task in self._runs.items() if task and task.done()]:
                del self._runs[run]
        hero = None if self._realm is None else self._realm.hero
        is_known = hero is None or hero.terrain.floor.name == self._setting.floor
        if is_known and not self._library.watchers:
            return
        here = self._arrive()
        for story in self._library.watchers:
            if story.floor not in ("", here.floor) or story.at not in (None, here[1:]):
                self._true.discard(story.name)
            elif story.background or self.is_free():
                self._start_if_true(story)

    def _start_if_true(self, story: Story) -> None:
        if story.name in self._failed or (story.once and story.name in self._setting.done):
            return
        here = self._setting.hero_place()
        try:
            holds = story.when is not None and story.when(StoryScript(self._context, None, here))
        except Exception as error:
            self._failed.add(story.name)
            log.exception("the condition of the story %s failed: %s", quoted(story.name), error)
            return
        if not holds:
            self._true.discard(story.name)
        elif story.name not in self._true:
            self._true.add(story.name)
            self._launch(Record(story.name, {}, here))

    def _changed_floor(self, walker: Walker, old: Terrain, new: Terrain) -> None:
        if walker is walker.realm.hero:
            self._setting.visited.add(old.floor.name)  # He may have left before the first tick.
            self._arrive()

    def _arrive(self) -> Place:
        here = self._setting.hero_place()
        if here.floor and here.floor != self._setting.floor:
            self._setting.arrive(here.floor)
            self._happen("arrive", "", here)
        return here

    # Setting up.

    def _add_book(self, book: StoryBook) -> None:
        for story in book.stories.values():
            self._library.add(story)
        self.items.update(book.items)
        for group, values in (("flags", book.flags), ("stats", book.stats)):
            self._setting.first_values[group] |= {k: checked_value(v) for k, v in values.items()}
        self._needs += book.needs()

    def _learn_tiles(self) -> None:
        if (source := self.world.part(TileSource)) is not None:
            for table in source.tables():
                self.tiles.update({k: v for k, v in table.items() if k not in self.tiles})

    def _join_realm(self) -> None:
        if self._realm is None and (realm := Realm.of(self.world)) is not None:
            self._realm = realm
            realm.add_hook(on_change_floor=self._changed_floor)
            self._take_triggers()

    def _take_triggers(self) -> None:
        if self._realm is not None:
            for event in self._library.events():
                if event not in self._realm.referee.triggers.handlers:
                    self._realm.on_trigger(event, self._triggered)

    def _check_needs(self) -> None:
        """On the first tick, when the game is set up: before a player comes to the line."""
        needs, self._needs = self._needs, []
        known: dict[str, Any] = {
            "story": self._library.stories,
            "function": self.functions,
            "tile": self.tiles,
            "plan": self.plans,
            "place": self.places,
            "stat": list(self._stats),
        }
        if self._realm is not None and self._realm.load_floor is None:
            known["floor"] = [it.name for it in self.world.state_parts.of_kind(GridFloor)]
        for kind, name, file, line in needs:
            if kind in known and name not in known[kind]:
                log.error("%s", Fault(file, line, unknown(kind, name, known[kind])))
        self.flags_set.update(it.name for it in needs if it.kind == "set flag")
        stories, flags = self._library.stories.values(), {*self.flags_set, *self._flags}
        for fault in misspelt_flags(needs, flags, stories):
            log.warning("%s", fault)

    def _look_over(self) -> None:
        added = list(self._library.stories.values())[self._looked_over :]
        self._looked_over += len(added)
        if (realm := self._realm) is None:
            return
        terrains = realm.open_terrains()
        found = (it for t in terrains for it in (*t.rules.tiles.values(), *t.cell_rules.values()))
        rules = {id(it): it for it in found}.values()  # Floors share most of their rules.
        triggers = {realm.referee.triggers.name_in(name) for it in rules for name in it.triggers}
        names = dict.fromkeys([*self._setting.actor_names(), *self.tiles])
        for doubt in doubts(added, names, triggers):
            log.warning("%s", doubt)

    def _value_changed(self, group: str, name: str, value: Any) -> None:
        self._context.watch.notice(f"{group}.{name}")
        self.notify_hooks(
            self.world.scheduler, "on_flag" if group == "flags" else "on_stat", name, value
        )


async def _use(script: StoryScript, record: Record, items: dict[str, Item]) -> Any:
    """The item is taken in the log, so it comes back if its story fails."""
    if not items.get(record.who, Item()).keep:
        script.bag.take(record.who)
    return await script.call(record.story)


class _Listener(ActorListener):
    def __init__(self, happen: Callable[..., bool], setting: Setting) -> None:
        self._happen, self._setting = happen, setting

    def talked_to(self, name: str, tile: DynamicTile, speaker: str) -> bool:
        hero = self._setting.hero_place()
        if not self._happen("talk", name, place_of(tile), speaker):
            return False
        way = BY_OFFSET.get((hero.x - tile.x, hero.y - tile.y))
        if way and not tile.deleted and not tile.mover.moving:
            tile.set_face_direction(way)
        return True

    def died(self, actor: object, floor: str, cell: Cell) -> None:
        if isinstance(actor, BaseMonster):
            self._happen("defeat", actor.monster_id, Place(floor, *cell))
