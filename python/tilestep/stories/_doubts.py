"""Finds stories that nothing seems able to set off. These are warnings, as play may add more."""

from collections.abc import Collection, Iterable, Iterator
from string import digits

from .._data.words import nearest, quoted, unknown
from ..world import Fault
from ._story import Need, Story

_EVENTS = ("talk", "arrive", "defeat")


def doubts(
    stories: Iterable[Story], names: Collection[str], triggers: Collection[str]
) -> Iterator[str]:
    """`names` are those of the world's actors and tiles, and `triggers` those of its rules."""
    for story in stories:
        if (cause := _doubt(story, names, triggers)) is not None:
            yield f"the story {quoted(story.name)} may never run: {cause}"


def misspelt_flags(
    needs: Iterable[Need], known: Collection[str], stories: Iterable[Story]
) -> Iterator[Fault]:
    """Flags that are read and never set. Python may set any, so only a likely slip counts."""
    codes = (getattr(it.function, "__code__", None) for it in stories)
    in_python = {word for it in codes if it for word in (*it.co_names, *it.co_consts)}
    for kind, name, file, line in needs:
        is_unset = kind == "flag" and name not in known and name not in in_python
        if is_unset and "*" not in known and (meant := slip_of(name, known)):
            cause = f"nothing sets the flag {quoted(name)}; did you mean {quoted(meant)}?"
            yield Fault(file, line, cause)


def slip_of(name: str, known: Iterable[str]) -> str | None:
    """The known name of which one that might be meant as it stands is most likely a slip."""
    # Names that differ in a number alone are a series, and no slip.
    others = [it for it in known if it.strip(digits) != name.strip(digits)]
    # In a short name, one capital or one swap is too much of the whole for `nearest`.
    word = name.lower()
    swaps = {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}
    swapped = (it for it in others if it.lower() == word or it.lower() in swaps)
    return nearest(name, others, 0.8) or min(swapped, default=None)


def _doubt(story: Story, names: Collection[str], triggers: Collection[str]) -> str | None:
    on = story.on
    if story.who and not on and story.name not in (*triggers, *_EVENTS):
        return 'it has "who" but no "on", such as "talk", and no rule names it'
    if on and on not in (*_EVENTS, *triggers):
        swapped = (it for it in _EVENTS if sorted(it) == sorted(on.lower()))
        meant = next(swapped, None) or nearest(on.lower(), _EVENTS, 0.8)
        return meant and f"nothing sets off {quoted(on)}; did you mean {quoted(meant)}?"
    if on in _EVENTS and story.who and story.who not in names:
        # Monsters are often made later, so for them only a likely slip counts.
        is_slip = nearest(story.who.lower(), map(str.lower, names), 0.8)
        return unknown("name", story.who, names) if on == "talk" or is_slip else None
    return None
