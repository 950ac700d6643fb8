"""The story file: stories with what they hang on, the item table, and first values."""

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

STORY_SECTIONS = ("stories", "items", "flags", "stats", "commands", "functions")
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
        return Story(
            name,
            story_function(name, steps, defaults),
            on=self._word(fields, "on"),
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
