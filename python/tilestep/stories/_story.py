"""What a game hands to `Stories`. None of it has state, so any number of worlds can share it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, overload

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
    """A script with its `name`, and what it hangs on. Its `function` takes a `StoryScript` first.

    It answers the trigger or event `on`, or else that of its own name, if `who`, `floor`, `at` and
    the condition `when` all fit. With `when` and no `on`, it starts as that comes true. One that is
    `once` never starts by itself again. One in the `background` leaves the player free to move.
    """

    name: str
    function: Callable[..., Any] = field(repr=False)
    on: str = ""
    who: str = ""
    floor: str = ""
    at: Cell | None = None
    when: Test | None = None
    once: bool = False
    background: bool = False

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
    """A row of the item table: the `name`, `picture` and `description` that a player is shown.

    Stories give no more of it than make a `stack`. Using it, which `can_use` may forbid, starts the
    story named `use`, and takes one away unless it is to `keep`.
    """

    name: str = ""
    picture: str = ""
    description: str = ""
    stack: int | None = None
    use: str = ""
    can_use: Test | None = None
    keep: bool = False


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


@dataclass(frozen=True, slots=True)
class TileSource:
    """How stories learn the tile names of a scene, which lies above them. See `World.attach_part`.

    `tables()` gives the numbers of each name, floor by floor.
    """

    tables: Callable[[], Iterable[Mapping[str, Sequence[int]]]]


@dataclass(frozen=True, slots=True)
class Unheard:
    """Likewise attached by a running scene: `tell(story, prompt_id)` of a line that none shows."""

    tell: Callable[[str, int], object]
