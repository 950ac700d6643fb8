"""What a game hands to `Stories`. None of it has state, so any number of worlds can share it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import field
from typing import Any, NamedTuple, overload

from .._dataclass import dataclass
from .._unpromised import internal
from ..grid import Cell

Test = Callable[[Any], object]
"""A condition: it is given a `StoryScript`, which it may only read."""


class Place(NamedTuple):
    """A cell of a floor."""

    floor: str
    x: int
    y: int


@dataclass(frozen=True, slots=True, eq=False)
class Story:
    """A script with a name, and what sets it off. Make one with `@story`.

    A story answers an event or a trigger only if its `who`, `floor`, `at` and `when` all fit.
    """

    name: str
    """Its name in rules and saves. By default it is the function's."""
    function: Callable[..., Any] = field(repr=False)
    """The async function, which takes a `StoryScript` first."""
    on: str = ""
    """The trigger or event that it answers, in place of the one of its own name."""
    who: str = ""
    """If set, it answers only for the NPC, monster or tile of this name."""
    floor: str = ""
    """If set, it answers only on this floor."""
    at: Cell | None = None
    """If set, it answers only on this cell."""
    when: Test | None = None
    """A function of `s` that must be true. With no `on`, the story starts each time that this comes
    true.
    """
    once: bool = False
    """Whether it runs only once. After its first run, nothing sets it off again."""
    background: bool = False
    """Whether the player stays free while it waits. Any other story locks the steering from its
    first wait to its end.
    """

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(f"a story is an async function, not {self.function!r}")
        if self.when is not None and not callable(self.when):
            example = "lambda s: s.flags.met"
            raise TypeError(f'"when" is a function, such as {example}, not {self.when!r}')
        if self.at is not None:
            object.__setattr__(self, "at", tuple(self.at))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Call its function, as one story does with `await other(s)`."""
        return self.function(*args, **kwargs)


@overload
def story(function: Callable[..., Any], /, *, name: str = "", **options: Any) -> Story: ...
@overload
def story(*, name: str = "", **options: Any) -> Callable[[Callable[..., Any]], Story]: ...
def story(function: Callable[..., Any] | None = None, /, *, name: str = "", **options: Any) -> Any:
    """Make a `Story` of a function: `@story`, or with its fields, as in `@story(on="talk")`."""
    if function is None:
        return lambda function: story(function, name=name, **options)
    return Story(name or getattr(function, "__name__", ""), function, **options)


@dataclass(frozen=True, slots=True)
class Item:
    """A row of the item table, `stories.items`. An item needs no row."""

    name: str = ""
    """The name that the player sees."""
    picture: str = ""
    """The name of the tile that the screens show for it."""
    description: str = ""
    """What the items screen says about it."""
    stack: int | None = None
    """The most of it that stories and shops will put in the bag."""
    use: str = ""
    """The name of the story that `Stories.use` starts."""
    can_use: Test | None = None
    """A function of `s` that may forbid its use."""
    keep: bool = False
    """Whether it stays in the bag when it is used. Otherwise each use takes one away."""


class Need(NamedTuple):
    """A name in a file that only the running game can vouch for."""

    kind: str
    name: str
    file: str
    line: int


@dataclass(frozen=True, slots=True)
class StoryBook:
    """What a story file holds: `stories`, `items`, and the first values of `flags` and `stats`."""

    stories: Mapping[str, Story] = field(default_factory=dict)
    items: Mapping[str, Item] = field(default_factory=dict)
    flags: Mapping[str, Any] = field(default_factory=dict)
    stats: Mapping[str, Any] = field(default_factory=dict)
    _needs: tuple[Need, ...] = field(default=(), repr=False)

    @internal
    def needs(self) -> tuple[Need, ...]:
        """The names that the game has to provide."""
        return self._needs
