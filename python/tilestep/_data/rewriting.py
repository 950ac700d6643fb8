"""Changing entries of a YAML file that a person wrote, and leaving every other line as it is."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from .datafile import DataFile, keyword
from .faults import DataError, Fault

_BOM = "\ufeff"
_REMARK = re.compile(r"\s*(#.*)?|(---|\.\.\.)\s*(#.*)?|%.*")
_END_COMMENT = re.compile(r"""(?:[^#"']|"[^"]*"|'[^']*'|(?<=\S)#)*(?<=\s)(#.*)""")


class Rewriter:
    """A file of sections with named entries, such as `rules:` and below it `wall: solid`.

    The round-trip library respells what it writes, and loses a comment with the entry above it. So
    it gets only the lines with data, and only those that it has changed are taken from it.
    """

    def __init__(self, path: str, text: str) -> None:
        """Raises `DataError` if the text is no YAML with sections."""
        self._start = _BOM if text.startswith(_BOM) else ""
        self._line_end = next(iter(re.findall(r"\r\n|\r|\n", text)), "\n")
        self._lines = re.split(r"\r\n|\r|\n", text.removeprefix(_BOM))
        if not self._lines[-1]:
            self._lines.pop()
        data = [_untabbed(line) for line in self._lines if not _REMARK.fullmatch(line)]
        if data:
            file = DataFile(path, text)
            file.pairs(file.root, "the file")
            file.finish()
        indents = (len(line) - len(line.lstrip()) for line in data)
        indent = next(filter(None, indents), 2)
        self._yaml = YAML()
        self._yaml.preserve_quotes, self._yaml.width = True, 1 << 20
        self._yaml.indent(mapping=indent, sequence=indent + 2, offset=indent)
        try:
            self._root = self._yaml.load("\n".join(data) + "\n") or CommentedMap()
        except YAMLError as error:
            raise DataError([Fault(path, 1, f"it cannot be rewritten: {error}")]) from None
        self._before = self._dump() if data else []

    def entries(self, section: str) -> dict[str, Any]:
        """A section's entries as plain data."""
        found = self._root.get(self._section_key(section))
        return _plain(found) if isinstance(found, Mapping) else {}

    def put(self, section: str, name: str, value: object) -> None:
        """Give an entry a value. A new entry comes last, and a value of None removes one."""
        key = self._section_key(section)
        if not self._root.get(key):
            if value is None:
                return
            self._root[key] = CommentedMap()
        entries = self._root[key]
        own = _key_in(entries, name)
        if value is not None:
            entries[own] = _merged(entries.get(own), value)
        elif own in entries:
            del entries[own]
            if not entries:
                self._root[key] = None

    def rename(self, section: str, old: str, new: str) -> None:
        """Give an entry another name, in its place."""
        entries = self._root.get(self._section_key(section))
        if entries and (own := _key_in(entries, old)) in entries:
            entries.insert(list(entries).index(own), new, entries[own])
            if own in entries.ca.items:
                entries.ca.items[new] = entries.ca.items.pop(own)
            del entries[own]

    def text(self) -> str:
        """The file with the changes."""
        after = self._dump() if self._root else []
        lines = list(self._spliced(after, respell=False))
        if not self._reads_as(lines, after):  # As where the file is indented unevenly.
            lines = list(self._spliced(after, respell=True))
        return self._start + "".join(line + self._line_end for line in lines)

    def _section_key(self, section: str) -> Any:
        return next((key for key in self._root if keyword(str(key)) == section), section)

    def _dump(self) -> list[str]:
        self._yaml.dump(self._root, stream := io.StringIO())
        return stream.getvalue().splitlines()

    def _reads_as(self, lines: list[str], wanted: list[str]) -> bool:
        try:
            texts = ("\n".join(each) + "\n" for each in (lines, wanted))
            ours, theirs = (_values(DataFile("", text).root) for text in texts)
        except DataError:
            return not wanted
        return bool(ours == theirs)

    def _spliced(self, after: list[str], *, respell: bool) -> Iterator[str]:
        before = self._before
        now, added = [[line] for line in before], dict[int, list[str]]()
        for kind, start, end, first, last in _changes(before, after):
            if kind == "insert":
                added[start] = after[first:last]
            elif kind != "equal":
                for offset, place in enumerate(range(start, end)):
                    stop = last if place == end - 1 else min(last, first + offset + 1)
                    now[place] = after[first + offset : stop]
        yield from added.pop(0, ()) if before else ()
        for written, places in self._pieces():
            fresh = [line for it in places for line in (*now[it], *added.get(it + 1, ()))]
            if not respell and fresh[: len(places)] == [before[it] for it in places]:
                yield from (*written, *fresh[len(places) :])
                continue
            for line in written:
                if _REMARK.fullmatch(line):
                    yield line
                elif (said := _END_COMMENT.fullmatch(line)) and not any(
                    said[1] in it for it in after
                ):
                    yield line[: len(line) - len(line.lstrip())] + said[1]
            yield from fresh
        yield from () if before else after

    def _pieces(self) -> Iterator[tuple[list[str], range]]:
        """The file's lines in runs, each with the lines of the library's spelling that it is."""
        lines, done = self._lines, 0
        data = [place for place, line in enumerate(lines) if not _REMARK.fullmatch(line)]
        ours, theirs = (
            ["".join(line.split()) for line in each]
            for each in ([lines[it] for it in data], self._before)
        )
        for _, start, end, first, last in _changes(ours, theirs):
            runs = [(end, range(first, last))]
            if end - start == last - first:
                runs = [
                    (start + n + 1, range(first + n, first + n + 1)) for n in range(end - start)
                ]
            for stop, places in runs:
                until = max(done, data[stop - 1] + 1 if stop else 0)
                yield lines[done:until], places
                done = until
        yield lines[done:], range(0)


def _changes(old: list[str], new: list[str]) -> list[Any]:
    return list(SequenceMatcher(None, old, new, autojunk=False).get_opcodes())


def _untabbed(line: str) -> str:
    rest = line.lstrip(" \t-")
    return line[: len(line) - len(rest)].expandtabs(4) + rest.replace("\t", " ")


def _key_in(entries: CommentedMap, name: str) -> Any:
    return next((key for key in entries if str(key).strip() == name), name)


def _values(node: Any) -> object:
    if isinstance(node.value, tuple):
        return tuple((_values(key), _values(value)) for key, value in node.value)
    return [_values(it) for it in node.value] if isinstance(node.value, list) else node.value


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key).strip(): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value


def _merged(old: Any, new: Any) -> Any:
    """`new`, in the style of `old`. What has an anchor stays as it is for those that share it."""
    if old is not None and _plain(old) == new:
        return old
    if isinstance(old, CommentedMap) and isinstance(new, Mapping) and new and not old.anchor.value:
        keys, wanted = {keyword(str(key)): key for key in old}, {keyword(key) for key in new}
        for word in keys.keys() - wanted:
            del old[keys[word]]
        for key, item in new.items():
            own = keys.get(keyword(key), key)
            old[own] = _merged(old.get(own), item)
        return old
    made: CommentedMap | CommentedSeq
    if isinstance(new, Mapping):
        made = CommentedMap((key, _merged(None, item)) for key, item in new.items())
    elif isinstance(new, list):
        made = CommentedSeq(_merged(None, item) for item in new)
    else:
        return new
    made.fa.set_flow_style()
    return made
