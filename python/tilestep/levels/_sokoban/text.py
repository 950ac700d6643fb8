"""Finds the boards in a plain-text collection, among titles, comments and prose."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from .board import Draft, Reading, Row
from .notes import Note, note_of, share_notes

_COMMENT = re.compile(r"[\s;]*comments?(?:(?P<end>[-_ ]?end)\s*:?|\s*:(?P<text>.*))\s*", re.I)
_SPELLED = re.compile(r"[-_#@+$*.pPbB\s0-9()|]+")
_PLAIN_ROW = re.compile(r"[-_ 0-9]*+#[-_#@+$*. 0-9]*#")
_WALLLESS = re.compile(r"[-_@+$*.\s]+|[0-9]+[-_]")
_HEADING = re.compile(r"#{1,3} \w+\.?|#+[0-9]+[.)]?|['\":/].*")
_WORD = re.compile(r"[^\W\d_]{3}")
_SYMBOL = re.compile(r"[#@+$*.]")
_PLAYER = re.compile(r"[@+pP]")
_PIECE = re.compile(r"[@+$.pPbB]")
_FEWEST_ROWS = 3
_LONGEST_LINE = 200_000


class _Kind(Enum):
    TEXT = auto()
    ROW = auto()
    """Part of a board, though it may have a typo."""
    DOUBTFUL = auto()
    """Part of a board if it lies between its rows: `-----` or `# words #`."""


def read_text(reading: Reading, text: str) -> None:
    """Add a text file's levels and notes to `reading`."""
    text = text.replace("\x1a", "").replace("\ufeff", "")
    lines = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if len(longest := max(lines, key=len)) > _LONGEST_LINE:
        cause = f"this line has more than {_LONGEST_LINE:,} characters; break it"
        raise reading.fatal(lines.index(longest) + 1, cause)
    inside = _comment_blocks(reading, lines) if "comment" in text.lower() else {}
    kind_of = {line: _kind(line) for line in set(lines)}
    kinds = [_Kind.TEXT if at in inside else kind_of[line] for at, line in enumerate(lines)]
    spans = []
    for board in _boards(reading, lines, kinds):
        reading.add(Draft(board[0][0], board))
        spans.append((board[0][0] - 1, board[-1][0]))
    reading.measure()
    edges = [0, *(edge for span in spans for edge in span), len(lines)]
    gaps: list[list[Note]] = [
        [inside[at] if at in inside else note_of(lines[at]) for at in range(start, end)]
        for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]
    if spans:
        share_notes(reading, gaps)


def _boards(reading: Reading, lines: list[str], kinds: list[_Kind]) -> Iterator[list[Row]]:
    texts = [line.partition(";")[0].rstrip() for line in lines]
    text = _Kind.TEXT
    for run in re.finditer(rb"\x01+", bytes([kind is not text for kind in kinds])):
        start, end = run.span()
        rows = list(enumerate(texts[start:end], start + 1))
        plain = _Kind.DOUBTFUL not in kinds[start:end] and "|" not in "".join(texts[start:end])
        if plain and len(rows) >= _FEWEST_ROWS:
            yield rows
            continue
        for part in _split(rows, kinds):
            if (board := _trimmed(part, kinds)) and _is_level(reading, board, kinds):
                yield board


def _comment_blocks(reading: Reading, lines: list[str]) -> dict[int, Note]:
    """The lines from each `Comment:` to its `Comment-End:`, by their index."""
    inside: dict[int, Note] = {}
    marks = [(at, mark) for at, mark in enumerate(map(_COMMENT.fullmatch, lines)) if mark]
    for index, (start, mark) in enumerate(marks):
        if mark["end"]:
            inside[start] = Note("comment", "")
        elif index + 1 < len(marks) and marks[index + 1][1]["end"]:
            body = range(start + 1, marks[index + 1][0])
            inside[start] = Note("comment", mark["text"].strip())
            inside |= {at: Note("comment", lines[at].rstrip()) for at in body}
            if any(_kind(lines[at]) is _Kind.ROW and _PLAYER.search(lines[at]) for at in body):
                reading.warn(start + 1, "this comment holds a board, which is not read as a level")
        elif not mark["text"].strip():
            # To read on to some later end would swallow the levels in between.
            reading.warn(start + 1, 'this "Comment:" is never closed; add "Comment-End:"')
    return inside


def _kind(line: str) -> _Kind:
    if _PLAIN_ROW.fullmatch(line):
        return _Kind.ROW
    text = line.partition(";")[0].strip()
    if "#" not in text:
        return _Kind.DOUBTFUL if _WALLLESS.fullmatch(text) else _Kind.TEXT
    if _HEADING.fullmatch(text):
        return _Kind.TEXT
    if _SPELLED.fullmatch(text):
        return _Kind.ROW
    if _WORD.search(text):
        return _Kind.DOUBTFUL if text[0] == text[-1] == "#" else _Kind.TEXT
    mostly_cells = len(_SYMBOL.findall(text)) > max(1, len(_SPELLED.sub("", text)))
    return _Kind.ROW if mostly_cells else _Kind.TEXT


def _has_player(row: Row, kinds: list[_Kind]) -> bool:
    return kinds[row[0] - 1] is _Kind.ROW and bool(_PLAYER.search(row[1]))


def _split(rows: list[Row], kinds: list[_Kind]) -> list[list[Row]]:
    """Part levels that only a rule or a heading divides, or that have one line each."""
    parts, start, divider, taken = [], 0, None, False
    for index, row in enumerate(rows):
        if kinds[row[0] - 1] is _Kind.DOUBTFUL:
            divider = index
        elif _has_player(row, kinds):
            cut = index if "|" in row[1].rstrip("|") else divider
            if taken and cut is not None:
                parts.append(rows[start:cut])
                start = cut
            taken, divider = True, None
    return [*parts, rows[start:]]


def _trimmed(rows: list[Row], kinds: list[_Kind]) -> list[Row]:
    """Without the rules and headings at either end. Boxes on goals may stand in for a wall."""
    width = max((len(text) for line, text in rows if kinds[line - 1] is _Kind.ROW), default=0)
    kept = [
        index
        for index, (line, text) in enumerate(rows)
        if kinds[line - 1] is _Kind.ROW or ("*" in text and "#" not in text and len(text) <= width)
    ]
    return rows[kept[0] : kept[-1] + 1] if kept else []


def _is_level(reading: Reading, rows: list[Row], kinds: list[_Kind]) -> bool:
    """Tell a level, however broken, from a line or a frame of `#` that adorns the text."""
    sure = [text for line, text in rows if kinds[line - 1] is _Kind.ROW]
    cells = "".join(sure)
    height = len(rows) + cells.count("|")
    if not _PIECE.search(cells) and "*" not in cells:
        return height >= _FEWEST_ROWS and len(sure) == len(rows)
    if height >= _FEWEST_ROWS or "|" in cells or (_PLAYER.search(cells) and cells.count("#") > 1):
        return True
    if cells.count("#") > 1:
        reading.warn(rows[0][0], "this looks like a piece of a level, but is read as text")
    return False
