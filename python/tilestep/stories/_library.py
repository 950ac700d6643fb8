"""The stories that a world knows, and which of them answers a trigger or an event."""

from collections.abc import Callable, Iterator
from typing import Any

from .._data.words import quoted, unknown
from ._story import Item, Place, Story


class Library:
    """It is set up by the game, and is no part of a save."""

    def __init__(self) -> None:
        self.stories: dict[str, Story] = {}
        self.items: dict[str, Item] = {}
        self.functions: dict[str, Callable[..., Any]] = {}
        self.watchers: list[Story] = []
        """Those that start as their condition comes true."""
        self._pages: dict[str, list[Story]] = {}

    def add(self, story: Story) -> None:
        """Take a story in, after all that it has."""
        if self.stories.get(story.name, story) is not story:
            raise ValueError(f"there are two stories named {quoted(story.name)}; rename one")
        if story.name in self.stories:
            return
        self.stories[story.name] = story
        if story.when is not None and not story.on:
            self.watchers.append(story)
        else:
            self._pages.setdefault(story.on or story.name, []).append(story)

    def remove(self, name: str) -> None:
        """Forget a story, if there is one of that name."""
        if (story := self.stories.pop(name, None)) is not None:
            for pages in (self.watchers, *self._pages.values()):
                pages[:] = [it for it in pages if it is not story]

    def find(self, story: Story | str) -> Story:
        """A story that a save can name."""
        name = story.name if isinstance(story, Story) else story
        if not isinstance(name, str):
            raise TypeError(f"expected a story or its name, not {story!r}; put @story above it")
        if name not in self.stories:
            raise LookupError(
                f"{unknown('story', name, self.stories)} (add it as the world is set up, with "
                "Stories.of(world).add, so that a load finds it)"
            )
        return self.stories[name]

    def events(self) -> list[str]:
        """All that some story answers."""
        return list(self._pages)

    def pages(self, event: str, who: str, here: Place) -> Iterator[Story]:
        """Those that answer an event there, conditions aside, in the order of their adding."""
        cell = here.x, here.y
        for it in self._pages.get(event, ()):
            if it.floor in ("", here.floor) and it.at in (None, cell) and it.who in ("", who):
                yield it
