"""One running story: it drives the coroutine, and answers it from the log or from the world."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Coroutine, Generator
from contextlib import ExitStack
from typing import Any

from .._data.words import quoted
from .._dataclass import dataclass
from ..actors import Conversations
from ..motion import Realm, Steering
from ..motion._internal import in_trigger
from ..world import TimeLoopError
from ..world._internal import LOOP_LIMIT, log
from ._frames import author_line, is_kit, state_of
from ._library import Library
from ._log import Diverged, Log, Record, stored
from ._setting import Setting
from ._story import Story
from ._waits import Progress, Voice
from ._watch import Line, Watch

LONG_LOG = 5000


class Jump(BaseException):
    """Leaves the running story, and all that called it, for the top of another."""

    def __init__(self, record: Record) -> None:
        self.record = record


@dataclass(frozen=True, slots=True)
class Wait:
    """What a story yields to its run."""

    key: str
    perform: Callable[[Progress], Awaitable[Any]]
    speaks: bool = False

    def __await__(self) -> Generator[Any, Any, Any]:
        return (yield self)


@dataclass(frozen=True, slots=True)
class Context:
    """What all the runs of a world share."""

    setting: Setting
    library: Library
    watch: Watch
    start: Callable[[Record], object]
    on_wait: Callable[[Any], object]
    """Told of a run that begins a new wait."""

    def tell(self, hook: str, *args: object) -> None:
        """Call a hook of the conversations, which are how stories reach the screen."""
        world = self.setting.world
        Conversations.of(world).notify_hooks(world.scheduler, hook, *args)

    def target(self) -> object:
        """What the camera should show: a tile, a place or None."""
        focus, setting = self.setting.focus, self.setting
        return setting.find_figure(focus, setting.hero_place()) if isinstance(focus, str) else focus


class Run:
    """`begin(run)` makes the coroutine of the story that its record names."""

    def __init__(
        self, context: Context, record: Record, begin: Callable[[Run], Coroutine[Any, Any, Any]]
    ) -> None:
        self.record = record
        self.voice = Voice(context.setting.world, record.story)
        self._context, self._world, self._begin = context, context.setting.world, begin
        self._log = Log(record)
        self._lock: ExitStack | None = None
        # What ends with the story's next wait, and whether the watch is a part of that.
        self._slice, self._is_listening = ExitStack(), False
        self._is_watched = self._is_over = self._was_warned = False
        self._time = self._spent = 0

    @property
    def holds_player(self) -> bool:
        """Whether its story is not one of the background."""
        story = self._context.library.stories.get(self.record.story)
        return story is not None and not story.background

    def snapshot(self) -> dict[str, Any]:
        """Its record as plain data."""
        return self.record.snapshot()

    # What a script asks of it.

    def read(self, key: str, fetch: Callable[[], Any]) -> Any:
        """Look at the world."""
        line = self._leave_author()
        try:
            return stored(fetch()) if self._is_over else self._log.read(key, fetch)
        finally:
            self._rejoin_author(line)

    def act(self, key: str, change: Callable[[], Any]) -> Any:
        """Change the world, unless that has been done."""
        line, setting = self._leave_author(), self._context.setting
        outer = setting.rows
        try:
            if self._is_over:
                return None
            if (entry := self._recall(key)) is None:
                # Listed first, since the change may lead to an autosave.
                entry = self._log.add(key)
                setting.rows = entry[2]
                entry[1] = stored(change())
            return stored(entry[1])
        finally:
            setting.rows = outer
            self._rejoin_author(line)

    async def wait(self, wait: Wait) -> Any:
        """Wait, unless that has been done."""
        line = self._leave_author()
        result = await wait
        self._rejoin_author(line)
        return result

    def enter(self, story: Story) -> None:
        """A story's function is about to be called. Only the author's own code needs watching."""
        code = getattr(story.function, "__code__", None)
        if code is not None and not is_kit(story.function.__module__):
            self._is_watched = True
            self._listen()
            self._rejoin_author((code.co_filename, code.co_firstlineno + 1))

    def spend(self) -> None:
        """Count a step, and stop a story that lets no time pass."""
        if self._time != self._world.now:
            self._time, self._spent = self._world.now, 0
        self._spent += 1
        if self._spent > LOOP_LIMIT:
            raise TimeLoopError(
                f"the story {quoted(self.record.story)} made {LOOP_LIMIT:,} steps while no time "
                "passed; end its loop, or put a wait in it"
            )

    # Its life.

    async def play(self) -> Any:
        """Run the story to its end, from where its record has it."""
        # It outlives the move that set it off, so an undo in its middle can be redone.
        in_trigger.set(False)
        try:
            while True:
                try:
                    return await self._drive()
                except Jump as jump:
                    self.record = jump.record
                except Diverged:
                    if not self._start_over():
                        return None
                except Exception:
                    self._take_back()
                    raise
                self._log, self._is_over = Log(self.record), False
        finally:
            self.voice.fall_silent()
            self._hold(False)
            if self.record.has_camera and not self._world.restoring:
                self._context.setting.focus = None
                self._context.tell("on_camera", None)

    async def _drive(self) -> Any:
        coroutine = self._begin(self)
        answer: Any = None
        try:
            while True:
                try:
                    wait = self._resume(coroutine, answer)
                except StopIteration as end:
                    self._recall("")
                    return end.value
                except (Exception, Jump):
                    self._recall("")  # Before the log's end, this is a patch's doing.
                    raise
                if self._is_over:  # It has caught `Diverged`, or awaits in a `finally`.
                    raise Diverged
                try:
                    answer = await self._answer(wait, coroutine)
                except Exception as error:
                    self.record.waiting, self.record.progress, answer = "", {}, error
        except GeneratorExit:
            self._is_over = True
            raise
        finally:
            # What it does on its way out must not reach the world that a restore brings.
            self._is_over |= self._world.restoring
            coroutine.close()

    def _resume(self, coroutine: Coroutine[Any, Any, Any], answer: Any) -> Any:
        with ExitStack() as self._slice:
            self._is_listening = False
            self._listen()
            try:
                return (coroutine.throw if isinstance(answer, Exception) else coroutine.send)(
                    answer
                )
            except StopIteration:
                if self._is_watched:
                    self._context.watch.end(None)
                raise

    async def _answer(self, wait: object, coroutine: Coroutine[Any, Any, Any]) -> Any:
        if not isinstance(wait, Wait):
            raise TypeError(
                f"{_where(coroutine)}a story can await only the methods of `s` and other stories, "
                "since a load could not go on from here; use s.wait, s.move, s.say or s.start"
            )
        record, state = self.record, state_of(coroutine)
        if (entry := self._recall(wait.key)) is None:
            if not record.waiting:
                record.waiting = wait.key
                self._context.on_wait(self)
            if not wait.speaks:
                self.voice.fall_silent()
            self._hold(wait.speaks or self.holds_player)
            result = await wait.perform(record.progress)
            record.waiting, record.progress = "", {}
            entry = self._log.add(wait.key, result)
        if state is not None and self._log.close_loop((wait.key, state)):
            self.voice.is_skipping = False
        if len(record.entries) > LONG_LOG and not self._was_warned:
            self._was_warned = True
            log.warning(
                "%sthe story %s makes saves grow, since a local differs each time round its loop; "
                "keep that in s.flags, or end each round with s.goto",
                *(_where(coroutine), quoted(record.story)),
            )
        return entry[1]

    def _recall(self, key: str) -> list[Any] | None:
        try:
            return self._log.recall(key)
        except Diverged:
            self._is_over = True
            raise

    def _start_over(self) -> bool:
        record = self.record
        self._take_back()
        record.entries, record.waiting, record.progress = [], "", {}
        exists = record.story in self._context.library.stories
        fate = "has changed since this save, and starts again" if exists else "no longer exists"
        log.warning("the story %s %s; what it had done is taken back", quoted(record.story), fate)
        return exists

    def _take_back(self) -> None:
        setting, owed = self._context.setting, self.record.owed
        for item, count in setting.take_back(
            self._log.rows(), moves_hero=self.holds_player
        ).items():
            owed[item] = owed.get(item, 0) + count

    def _hold(self, held: bool) -> None:
        """Lock the steering only for a wait, so that a story with none does not break a stride."""
        if held and self._lock is None and (realm := Realm.of(self._world)) is not None:
            self._lock = ExitStack()
            self._lock.enter_context(Steering.of(realm).lock())
        elif not held and self._lock is not None:
            lock, self._lock = self._lock, None
            lock.close()

    def _listen(self) -> None:
        if self._is_watched and not self._is_listening:
            self._is_listening = True
            self._slice.enter_context(self._context.watch.listening())

    def _leave_author(self) -> Line | None:
        self.spend()
        if not self._is_watched:
            return None
        line = author_line()
        self._context.watch.end(line)
        return line

    def _rejoin_author(self, line: Line | None) -> None:
        if self._is_watched and not self._log.is_recalling and not self._is_over:
            self._context.watch.begin(line)


def _where(coroutine: Coroutine[Any, Any, Any]) -> str:
    line = author_line(coroutine)
    return "" if line is None else f"{line[0]}:{line[1]}: "
