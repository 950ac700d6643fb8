"""Lines and steps as a person types them into the inspector, who may never have seen YAML."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Any

from .._data.datafile import MAX_BYTES, MAX_DEPTH, DataFile, Node, keyword
from .._data.words import nearest, quoted
from .._dataclass import dataclass
from ..world import DataError
from ._commands import COMMANDS, KEYS, StepReader
from ._steps import story_function
from ._story import Story, StoryBook

Pairs = list[tuple[Node, Node]]

_OF_A_CHOICE = ("enabled", "cancel")
_KEYS = (*KEYS, *_OF_A_CHOICE)
_BLOCKS = ("if", "unless", "while", "each")
_CALLS = ("call", "start", "goto")
_PARTNERS = {key for keys in COMMANDS.values() for key in keys} | {"else", "where", *_OF_A_CHOICE}
_KEYED = re.compile(r"([\w ]+?)\s*:\s*(.*)")
# The values of these may hold speech, which is shown, and translated, as it was typed.
_SPOKEN = ("say", "speaker", "choices", "then", "else", "with")
_UNSEEN = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_MARGIN = re.compile(rf"(?:\s|{_UNSEEN.pattern})*")
_COMMENT = re.compile(r"#(\s|$)")
_STEP = re.compile(r"([\w\s]+?)\s*[:\uff1a]\s*(.*)")
_BULLET = re.compile(r"[\u2013\u2014\u2022*]\s|-\w")
_FLOW = re.compile(r"\[|\{\s*[^{}:]+:")
_QUOTED = re.compile(r'"([^"]*)"')
_NO_SENTENCE = re.compile(r"\w+|(not )?(flags|stats|bag)[.\[].*|[\d.]*\d|[\[{].*")
_NO_COLON = re.compile(r"(give|take|set|wait|if|unless|event|call|sound|teleport) +(\S+( *=.*)?)")


@dataclass(slots=True)
class _Line:
    number: int
    text: str
    below: list[_Line] = field(default_factory=list)


def read_lines(
    name: str, where: str, text: str, defaults: Mapping[str, Any], **options: Any
) -> StoryBook:
    """A book of the one story `name`. Raises `DataError`, whose faults are in the file `where`."""
    file = DataFile(where, "[]")
    if len(text) > MAX_BYTES:
        raise file.fatal(1, f"this is longer than {MAX_BYTES:,} characters; use a story file")
    root = _Parser(file).steps(_outline(file, text), 1)
    called = [it for it in _called(root) if keyword(str(it.value)) != "end"]
    reader = StepReader(file, {str(it.value).strip(): None for it in called}, (), ())
    for node in called:
        reader.need("story", node)
    steps = reader.story(root, defaults)
    file.finish()
    story = Story(name, story_function(name, steps, defaults), **options)
    return StoryBook({name: story}, _needs=tuple(dict.fromkeys(reader.needs)))


def _outline(file: DataFile, text: str) -> list[_Line]:
    """The lines, each with those that are indented below it."""
    top = _Line(0, "")
    open_lines = [(-1, top)]
    for number, raw in enumerate(text.splitlines(), 1):
        margin, rest = _margin_and_rest(raw)
        if not rest or _COMMENT.match(rest):
            continue
        depth = len(_UNSEEN.sub("", margin).expandtabs(4))
        while open_lines[-1][0] >= depth:
            open_lines.pop()
        if len(open_lines) > MAX_DEPTH:
            raise file.fatal(number, f"indented more than {MAX_DEPTH} deep")
        open_lines[-1][1].below.append(line := _Line(number, _tidied(rest)))
        open_lines.append((depth, line))
    return top.below


def _margin_and_rest(text: str) -> tuple[str, str]:
    rest = _MARGIN.sub("", text, 1)
    return text.removesuffix(rest), rest.rstrip()


def _tidied(text: str) -> str:
    """A line with its dash and its step spelt plainly, though a web page or an IME had a hand."""
    dash = ""
    if text[:1] == "-" and text[1:2].isspace():
        dash, text = "- ", _margin_and_rest(text[1:])[1]
    found = _STEP.fullmatch(text)
    if found is None or (key := "_".join(found[1].split())) not in _KEYS:
        return dash + text
    return f"{dash}{key}: {found[2] if key in _SPOKEN else _plain_words(found[2])}".rstrip()


def _plain_words(text: str) -> str:
    """Names that look alike must be alike. A comment ends a step, as in a story file."""
    text = re.sub(r"\s", " ", unicodedata.normalize("NFC", _UNSEEN.sub("", text)))
    before, _, _ = text.partition(" # ")
    return (text if re.search("['\"]", before) else before).strip()


def _called(node: Node) -> Iterator[Node]:
    if isinstance(node.value, list):
        for item in node.value:
            yield from _called(item)
    elif isinstance(node.value, tuple):
        for key, value in node.value:
            if key.value in _CALLS and isinstance(value.value, str):
                yield value
            else:
                yield from _called(value)


class _Parser:
    """Makes of lines the nodes that a story file would have."""

    def __init__(self, file: DataFile) -> None:
        self._file = file

    def steps(self, lines: list[_Line], number: int) -> Node:
        steps: list[Pairs] = []
        self._read(lines, steps)
        return Node(number, [Node(pairs[0][0].line, tuple(pairs)) for pairs in steps])

    def _read(self, lines: list[_Line], steps: list[Pairs]) -> None:
        for line in lines:
            if line.text.startswith("- "):
                self._dashed(line, steps)
            else:
                self._plain(line, steps)

    def _plain(self, line: _Line, steps: list[Pairs]) -> None:
        key, text = self._split(line)
        head = Node(line.number, key)
        if key in _PARTNERS and steps:
            is_block = key == "else"
            value = self._block(line, text) if is_block else self._value(line, key, text)
            steps[-1].append((head, value))
            self._read([] if is_block or not text else line.below, steps)
        elif key in _BLOCKS:
            where = [it for it in line.below if it.text.startswith("where:")]
            body = _Line(line.number, line.text, [it for it in line.below if it not in where])
            then = Node(line.number, "then"), self._block(body, "")
            steps.append([(head, self._value(line, key, text)), then])
            self._read(where, steps)
        else:
            if key in ("at", "floor"):
                self._file.fault(head, f'to use "{key}", write this step in a story file')
            if _BULLET.match(line.text) and any(map(_is_of_an_answer, line.below)):
                cause = 'begin an answer with "- ", a hyphen and a space, or speech with "say:"'
                self._file.fault(head, cause)
            steps.append([(head, self._value(line, key, text))])
            self._read(line.below if text else [], steps)

    def _dashed(self, line: _Line, steps: list[Pairs]) -> None:
        """An answer to the line before it; or else a step, as a story file has them."""
        rest = _Line(line.number, line.text[2:].strip(), line.below)
        said = steps[-1] if steps and steps[-1][0][0].value == "say" else None
        if said is None or self._is_step(rest.text):
            self._plain(rest, steps)
            return
        own = [it for it in line.below if it.text.partition(":")[0] in _OF_A_CHOICE]
        then = self.steps([it for it in line.below if it not in own], line.number)
        entries = [[(Node(line.number, "text"), Node(line.number, rest.text))]]
        self._read(own, entries)
        option = Node(line.number, (*entries[0], (Node(line.number, "then"), then)))
        choices = next((value for key, value in said if key.value == "choices"), None)
        if choices is None:
            said.append((Node(line.number, "choices"), choices := Node(line.number, [])))
        if isinstance(choices.value, list):
            choices.value.append(option)

    def _block(self, line: _Line, text: str) -> Node:
        lines = [_Line(line.number, text, line.below)] if text else line.below
        if not lines:
            cause = (
                f"nothing is indented below {quoted(line.text)}; put two spaces before its steps"
            )
            self._file.fault(Node(line.number, ""), cause)
        return self.steps(lines, line.number)

    def _is_step(self, text: str) -> bool:
        found = _KEYED.fullmatch(text)
        return found is not None and found[1].replace(" ", "_") in _KEYS

    def _split(self, line: _Line) -> tuple[str, str]:
        """A line's key and the rest. What has no key is said."""
        text, found = line.text, _KEYED.fullmatch(line.text)
        if text in ("break", "remove_tile"):
            return text, "true"
        if text == "else":
            return text, ""
        if found and self._is_step(text):
            return found[1].replace(" ", "_"), found[2]
        if (meant := _meant(text, found)) is not None:
            cause = f"write {quoted(meant)} to do this, or {quoted(f'say: {text}')} to say it"
            self._file.fault(Node(line.number, ""), cause)
        return "say", text

    def _value(self, line: _Line, key: str, text: str) -> Node:
        if not text and line.below and key not in _BLOCKS:
            return Node(line.number, tuple(map(self._entry, line.below)))
        if key != "say" and _FLOW.match(text):
            try:
                return DataFile(self._file.name, "\n" * (line.number - 1) + text).root
            except DataError as error:
                raise self._file.fatal(line.number, error.faults[0].cause) from None
        # In speech, quotes are the speaker's own, unless a story file would have needed them.
        inner = _QUOTED.fullmatch(text) if text != line.text else None
        return Node(line.number, inner[1] if inner else text)

    def _entry(self, line: _Line) -> tuple[Node, Node]:
        key, _, text = line.text.partition(":")
        return Node(line.number, _plain_words(key)), self._value(line, "", text.strip())


def _is_of_an_answer(line: _Line) -> bool:
    """Whether a line would have no reason to be indented below speech."""
    return not line.text.startswith(("- ", "speaker:", "portrait:", "choices:"))


def _meant(text: str, found: re.Match[str] | None) -> str | None:
    """The step that a line was probably meant to be, though it is not written as one."""
    if found is None:
        bare = _NO_COLON.fullmatch(text.removesuffix(":"))
        return f"{bare[1]}: {bare[2]}" if bare and _NO_SENTENCE.fullmatch(bare[2]) else None
    word, known = keyword(found[1]), (*COMMANDS, *_BLOCKS, "else")
    key = word if word in known else nearest(word, known, 0.75) if found[1].islower() else None
    is_bare = _NO_SENTENCE.fullmatch(found[2]) or not found[2]
    return f"{key}: {found[2]}".strip() if key and is_bare else None
