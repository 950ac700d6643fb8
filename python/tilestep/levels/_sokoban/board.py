"""From the rows of a Sokoban file, in any spelling, to checked puzzles."""

import re
from collections.abc import Iterator
from dataclasses import field
from itertools import takewhile

import numpy as np

from ..._data.datafile import MAX_DEPTH
from ..._data.faults import FaultLog
from ..._data.words import quoted
from ..._dataclass import dataclass
from ...world import DataError, Fault
from .._level.limits import MAX_CELLS
from .puzzle import REACHED, SokobanPuzzle, flood

MAX_SIDE = 2048
MAX_LEVELS = 50_000
TOO_MANY_LEVELS = f"more than {MAX_LEVELS:,} levels; split the file"

_SPELLINGS = str.maketrans("-_pPbB\xa0", "  @+$* ")
_FOREIGN = re.compile(r"[^#@+$*. |]")
_PACKED = re.compile(r"[0-9()]")
_TOKEN = re.compile(r"([0-9]*)([^0-9]?)")
_TAB_STOP = 8

Row = tuple[int, str]
"""A line's number and its text."""


@dataclass(slots=True)
class Draft:
    """A level as the file has it. `notes` are by their names in lower case."""

    line: int
    rows: list[Row] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    causes: tuple[Row, ...] = ()
    """What is wrong with it apart from its rows."""


class Reading(FaultLog):
    """What has been found in one file. A level's own faults stay with that level."""

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.drafts: list[Draft] = []
        self.notes: dict[str, str] = {}

    def add(self, draft: Draft) -> None:
        """Take the next level."""
        if len(self.drafts) == MAX_LEVELS:
            raise self.fatal(draft.line, TOO_MANY_LEVELS)
        self.drafts.append(draft)

    def measure(self) -> None:
        """Refuse a level that is plainly past a limit, before the slow work on those above it."""
        room = MAX_CELLS
        for draft, (width, height) in zip(self.drafts, _least_sizes(self.drafts), strict=True):
            if max(width, height) > MAX_SIDE or width * height > room:
                _spell_out(Reading(self.file), draft, room, [])
            else:
                room -= width * height


def unpack(text: str, limit: int) -> str:
    """Write out run lengths and groups: `2(a3b)` is `abbbabbb`.

    Raises `ValueError` for a wrong one, and `OverflowError` before the result passes `limit`.
    """
    if not _PACKED.search(text):
        return text
    groups: list[tuple[int, list[str], int]] = []
    parts: list[str] = []
    size = 0
    for match in _TOKEN.finditer(text):
        digits, part = match.groups()
        if digits and part in ("", ")"):
            raise ValueError(f"the count {quoted(digits)} has nothing after it to repeat")
        count = int(digits.lstrip("0")[:12] or 0) if digits else 1
        if not count:
            raise ValueError("a count must be 1 or more, not 0")
        if part == "(":
            if len(groups) == MAX_DEPTH:
                raise ValueError(f"groups are nested more than {MAX_DEPTH} deep")
            groups.append((count, parts, size))
            parts = []
            continue
        if part == ")":
            if not groups:
                raise ValueError('a ")" has no "(" before it')
            part = "".join(parts)
            count, parts, size = groups.pop()
        size += count * len(part)
        if size > limit:
            raise OverflowError
        parts.append(part * count if part else "")
    if groups:
        raise ValueError('a "(" is never closed')
    return "".join(parts)


def make_puzzles(reading: Reading) -> tuple[SokobanPuzzle, ...]:
    """One puzzle for each draft, broken or not."""
    boards, room = [], MAX_CELLS
    # All are measured before any is examined, so that too large a file is refused at once.
    for draft in reading.drafts:
        causes = list(draft.causes)
        rows = _spell_out(reading, draft, room, causes)
        room -= len(rows) * max((len(row) for _, row in rows), default=0)
        boards.append((draft, rows, causes))
    return tuple(_puzzle(reading, number, *board) for number, board in enumerate(boards, 1))


def _least_sizes(drafts: list[Draft]) -> list[tuple[int, int]]:
    """Each level's width and height without unpacking it. Groups and tabs may make it larger."""
    if not drafts:
        return []
    boards = ["|".join([row.rstrip().removesuffix("|") for _, row in it.rows]) for it in drafts]
    heights = [board.count("|") + 1 for board in boards]
    letters = np.frombuffer("|".join(["", *boards]).encode("ascii", "replace"), np.uint8)
    digits = letters - np.uint8(ord("0"))
    is_digit, is_bar = digits < 10, letters == ord("|")
    counts, in_count = np.zeros(len(letters), np.uint16), np.ones(len(letters), bool)
    for back, worth in enumerate((1, 10, 100, 1000), 1):
        in_count[back:] &= is_digit[:-back]
        counts[back:] += (digits[:-back] * in_count[back:]).astype(np.uint16) * np.uint16(worth)
    is_cell = ~(is_digit | is_bar | (letters == ord("(")) | (letters == ord(")")))
    rows = np.add.reduceat(np.maximum(counts, 1) * is_cell, np.flatnonzero(is_bar), dtype=np.int64)
    widths = np.maximum.reduceat(rows, np.cumsum([0, *heights[:-1]]))
    return list(zip(widths.tolist(), heights, strict=True))


def _too_many_cells(reading: Reading, draft: Draft) -> DataError:
    cause = f"the levels have more than {MAX_CELLS:,} cells; split the file"
    return reading.fatal(draft.line, cause)


def _spell_out(reading: Reading, draft: Draft, room: int, causes: list[Row]) -> list[Row]:
    texts = [text for _, text in draft.rows] or [""]
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(min(texts), max(texts), strict=False))
    margin = "".join(letter for letter, _ in shared)
    indent = len(margin) - len(margin.lstrip())
    rows: list[Row] = []
    width = 0
    for line, written in draft.rows:
        text = written.rstrip()
        if "\t" in text[indent:]:
            reading.warn(line, f"a tab is read as reaching a multiple of {_TAB_STOP}; use spaces")
        text = text.expandtabs(_TAB_STOP).translate(_SPELLINGS)
        try:
            text = unpack(text, room)
        except OverflowError:
            raise _too_many_cells(reading, draft) from None
        except ValueError as error:
            causes.append((line, str(error)))
            text = _PACKED.sub("", text)
        if foreign := _FOREIGN.search(text):
            causes.append((line, f"unknown cell {quoted(foreign[0])}; use # @ + $ * . or a space"))
            text = _FOREIGN.sub(" ", text)
        parts = text.removesuffix("|").split("|", MAX_SIDE)
        width = max(width, *map(len, parts))
        rows += [(line, part.rstrip()) for part in parts]
        if width > MAX_SIDE or len(rows) > MAX_SIDE:
            raise reading.fatal(line, f"a level has more than {MAX_SIDE:,} cells a side")
        if width * len(rows) > room:
            raise _too_many_cells(reading, draft)
    return rows


def _puzzle(
    reading: Reading, number: int, draft: Draft, rows: list[Row], causes: list[Row]
) -> SokobanPuzzle:
    used = [index for index, (_, row) in enumerate(rows) if row]
    rows = rows[used[0] : used[-1] + 1] if used else []
    left = min((len(row) - len(row.lstrip()) for _, row in rows if row), default=0)
    right = max((len(row) for _, row in rows), default=0)
    board = tuple(row.ljust(right)[left:] for _, row in rows)
    lines = [line for line, _ in rows] or [draft.line]
    # What follows from an unreadable cell would only mislead.
    causes = causes or list(_flaws(board, lines))
    if not causes and (gap := _gap(board, "#")) is not None:
        reading.warn(lines[gap], f"level {number}: only boxes close the wall here")
    notes = dict(draft.notes)
    title, author, comment = (notes.pop(key, "") for key in ("title", "author", "comment"))
    faults = tuple(Fault(reading.file, line, f"level {number}: {cause}") for line, cause in causes)
    author = author or reading.notes.get("author", "")
    return SokobanPuzzle(number, board, title, author, comment, notes, draft.line, faults)


def _flaws(board: tuple[str, ...], lines: list[int]) -> Iterator[Row]:
    cells = "".join(board).replace("+", "@")
    boxes, goals = (sum(row.count(it) for row in board for it in kind) for kind in ("$*", ".*+"))
    if "@" not in cells:
        yield lines[0], 'there is no player; add "@", or "+" on a goal'
    elif (second := cells.find("@", cells.index("@") + 1)) >= 0:
        cause = "a second player; if another level begins above, put a blank line before it"
        yield lines[second // len(board[0])], cause
    elif (gap := _gap(board, "#$*")) is not None:
        yield lines[gap], "the wall is open here, so the player can walk out"
    if boxes != goals:
        counts = f"{boxes} box{'es' * (boxes != 1)} but {goals} goal{'s' * (goals != 1)}"
        yield lines[0], f"{counts}; there must be as many of each"
    elif not boxes:
        yield lines[0], 'there is no box; add "$" and a goal "."'


def _gap(board: tuple[str, ...], solid: str) -> int | None:
    """A row in which the player can leave the walls, if there is one."""
    cells, width = flood(board, solid), len(board[0]) + 2
    leaks = []
    for y in range(len(board)):
        row = cells[(y + 1) * width + 1 : (y + 2) * width - 1]
        if REACHED in (row if y in (0, len(board) - 1) else (row[0], row[-1])):
            leaks.append(y)
    # The flood runs on outside, so the hole is nearer to the player than the rest of it.
    player = next(y for y, row in enumerate(board) if "@" in row or "+" in row)
    return min(leaks, key=lambda y: abs(y - player), default=None)
