"""Gives a world's `Stories` all that its scene says: files, items, and the lines of each node."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from types import ModuleType
from typing import Any

from ...motion import load_plans
from ...stories import Item, Stories, StoryBook, load_stories
from ...stories._internal import Need, read_lines
from ...world import DataError
from .lore import Lore
from .pieces import LOCKED, SEEN
from .specs import Layout, PieceKind, Problem, Spot, Words

Importer = Callable[[str], ModuleType | None]
"""Gives the module at a `res://` path, or None where no Python may run."""


class Scripts:
    """What is wrong goes into `problems`, and the rest is added."""

    def __init__(self, stories: Stories, problems: list[Problem]) -> None:
        self._stories, self._problems = stories, problems
        self.needs: list[tuple[str, str, Need]] = []
        """Each name that a script uses, after the path of its node and where in that it stands."""
        self.talkers: list[str] = []
        """The paths of the nodes that need a dialogue box."""
        self.books: list[StoryBook] = []
        """Those of the story files."""

    def add_lore(self, lore: Lore, importer: Importer) -> None:
        """Read the files that a world names."""
        stories = self._stories
        for path in (it for it in lore.story_files if it not in stories.files_read):
            stories.files_read.add(path)
            with self._blaming(lore.path, "Story Files"):
                source = importer(path) if path.endswith(".py") else load_stories(path)
                if source is not None:
                    stories.add(source)
                if isinstance(source, StoryBook):
                    self.books.append(source)
                    self._note(source, lore.path)
        if lore.plans_file:
            with self._blaming(lore.path, "Plans File"):
                stories.plans.update(load_plans(lore.plans_file))
        stories.add(
            StoryBook(stats={k: n for k, n in lore.stats.items() if k not in stories.stats})
        )
        for item, picture in lore.items.items():
            self.define_item(item, "", picture)

    def define_item(self, item: str, title: str, picture: str) -> None:
        """Fill in what the item table does not say yet."""
        if item and item not in self._stories.stats:
            row = self._stories.items.get(item, Item())
            filled = replace(row, name=row.name or title, picture=row.picture or picture)
            self._stories.items[item] = filled

    def add_nodes(self, layout: Layout) -> None:
        """Make a story of each script."""
        for piece in layout.pieces:
            self._stories.flags_set.add(piece.sets_flag)
            defaults = {"loot": ""} if piece.kind in (PieceKind.CHEST, PieceKind.PICKUP) else {}
            self._add(piece.spot, "", "Story", piece.words, defaults)
            if piece.key or (piece.kind is PieceKind.DOOR and not piece.unlocked):
                self._add(piece.spot, LOCKED, "Locked", Words(piece.locked_lines), {})
        counts = Counter(it.actor_name for it in layout.figures)
        for it in layout.figures:
            # One of a kind may follow the hero to another floor, and still has its lines.
            floor = it.spot.floor if counts[it.actor_name] > 1 else ""
            self._add(it.spot, "", "Story", it.words, {}, on="talk", who=it.actor_name, floor=floor)
            self._add(it.spot, SEEN, "Seen", it.seen, {})

    def _add(
        self, spot: Spot, suffix: str, label: str, words: Words, defaults: Any, **options: Any
    ) -> None:
        if not words:
            return
        named = "Story Name" if label == "Story" else f"{label} Story"
        export = named if words.story else f"{label} Lines"
        text = f"call: {words.story}" if words.story else words.lines
        with self._blaming(spot.path, export):
            where = f"{spot.path} ({export})"
            book = read_lines(spot.name + suffix, where, text, defaults, **options)
            self._stories.replace(book)
            self._note(book, spot.path, export)

    def _note(self, book: StoryBook, path: str, export: str = "") -> None:
        for need in book.needs():
            self.needs.append((path, _place(export, need.file, need.line), need))
        if any(need.kind == "box" for need in book.needs()):
            self.talkers.append(path)

    @contextmanager
    def _blaming(self, path: str, export: str) -> Iterator[None]:
        try:
            yield
        except DataError as error:
            for it in error.faults:
                where = _place(export if it.file.endswith(f"({export})") else "", it.file, it.line)
                self._problems.append(Problem(path, f"{where}: {it.cause}", is_fatal=True))
        except (ImportError, ValueError) as error:
            self._problems.append(Problem(path, f"{export}: {error}", is_fatal=True))


def _place(export: str, file: str, line: int) -> str:
    if not export:
        return f"{file}:{line}"
    return f"{export}, line {line}" if export.endswith("Lines") else export
