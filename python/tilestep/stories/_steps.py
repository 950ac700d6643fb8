"""Plays the steps of a story file, and old dialogues, as any story is played: through `s`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from .._data.words import quoted, unknown
from .._dataclass import dataclass
from ..actors import Choice, Dialogue
from ..actors._internal import Event, Goto, Hand, Say, Shop
from ..world import DataError, Fault
from ._expressions import Arguments, Formula
from ._frames import leaf
from ._script import StoryScript


class Break(BaseException):
    """Leaves the innermost loop."""


class End(BaseException):
    """Leaves the story."""


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """One entry of a story. What a deed returns is awaited, if it can be."""

    file: str
    line: int
    deeds: tuple[Formula, ...]
    place: Formula | None = None
    """Gives the script with the step's own `here`."""
    test: Formula | None = None
    otherwise: tuple[Step, ...] = ()
    rounds: Callable[[StoryScript, Arguments], Iterator[StoryScript]] | None = None
    """For a loop: the script of each round."""

    async def play(self, s: StoryScript, args: Arguments) -> None:
        """Carry it out. Any error gets its line."""
        try:
            s = s if self.place is None else self.place(s, args)
            if self.test is not None and not self.test(s, args):
                await play_steps(self.otherwise, s, args)
            elif self.rounds is None:
                await self._act(s, args)
            else:
                with suppress(Break):
                    for each in self.rounds(s, args):
                        s.spend()
                        await self._act(each, args)
        except DataError:
            raise
        except Exception as error:
            raise fault_at(self.file, self.line, error) from error

    async def _act(self, s: StoryScript, args: Arguments) -> None:
        for deed in self.deeds:
            if inspect.iscoroutine(work := deed(s, args)):
                await work


@dataclass(frozen=True, slots=True, eq=False)
class Option:
    """An answer that is offered if it is `shown`."""

    text: Formula
    shown: Formula | None
    enabled: Formula | None
    is_cancel: bool
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """Something said, perhaps with answers."""

    text: Formula
    speaker: Formula | None
    portrait: Formula | None
    options: tuple[Option, ...]

    async def play(self, s: StoryScript, args: Arguments) -> None:
        """Say it, and carry out the answer."""
        shown = [it for it in self.options if it.shown is None or it.shown(s, args)]
        index = await self._ask(s, args, shown)
        if shown:
            await play_steps(shown[index].steps, s, args)

    @leaf
    async def _ask(self, s: StoryScript, args: Arguments, shown: list[Option]) -> int:
        text, speaker = self.text(s, args), self.speaker and self.speaker(s, args)
        portrait = self.portrait(s, args) if self.portrait else ""
        if not shown:
            await s.say(text, speaker, portrait)
            return 0
        choices = [
            Choice(it.text(s, args), not it.enabled or bool(it.enabled(s, args))) for it in shown
        ]
        cancel = next(
            (n for n, it in enumerate(shown) if it.is_cancel and choices[n].enabled), None
        )
        return await s.choose(text, *choices, speaker=speaker, portrait=portrait, cancel=cancel)


def fault_at(file: str, line: int, error: Exception) -> DataError:
    """An error of the running game, as a fault of the line that led to it."""
    cause = error.args[0] if isinstance(error, KeyError) and error.args else error
    return DataError([Fault(file, line, str(cause) or type(error).__name__)])


async def play_steps(steps: tuple[Step, ...], s: StoryScript, args: Arguments) -> None:
    """Each in turn."""
    for step in steps:
        await step.play(s, args)


def story_function(
    name: str, steps: tuple[Step, ...], defaults: Mapping[str, Any]
) -> Callable[..., Any]:
    """The function of a story. An argument whose default is None must be given."""

    async def play(s: StoryScript, /, **given: Any) -> None:
        for key in given.keys() - defaults.keys():
            raise TypeError(f"the story {quoted(name)} got an {unknown('argument', key, defaults)}")
        args = {**defaults, **given}
        for key in (key for key, value in args.items() if value is None):
            raise TypeError(f"the story {quoted(name)} needs the argument {quoted(key)}")
        with suppress(End):
            await play_steps(steps, s, args)

    return play


def dialogue_function(dialogue: Dialogue) -> Callable[..., Any]:
    """The function of a story that plays a dialogue."""

    async def play(s: StoryScript) -> None:
        place: int | None = dialogue.first_place()
        while place is not None:
            s.spend()
            place = await _dialogue_step(dialogue, place, s)

    return play


async def _dialogue_step(dialogue: Dialogue, place: int, s: StoryScript) -> int | None:
    bag: Any = s.bag
    match dialogue.step_at(place):
        case Say(text, speaker, options, after):
            if not (shown := [it for it in options if it.condition.holds(bag)]):
                await s.say(text, speaker)
                return after
            option = shown[await s.choose(text, *[it.text for it in shown], speaker=speaker)]
            # The world goes on meanwhile, and may have taken what the choice needs.
            return option.target if option.condition.holds(bag) else place
        case Goto(target, unless) if unless is None or not unless.holds(bag):
            return target
        case Shop(currency, trades):
            sells, buys = (
                {it.item: it.price for it in trades if it.buying is way} for way in (True, False)
            )
            await s.shop(currency, sells, buys)
        case Event(name):
            await s.event(name)
        case Hand(items, giving):
            for item, count in items:
                hand_over(s, item, count, giving)
    return place + 1


def hand_over(s: StoryScript, item: str, count: int, giving: bool) -> None:
    """Give items, or take as many of them as there are."""
    if giving:
        s.bag.give(item, count)
    else:
        s.bag.take(item, min(count, s.bag.count(item)))
