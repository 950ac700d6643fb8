"""Decides which level the text between two boards belongs to, and which line is a title."""

import re
from typing import NamedTuple

from .board import Reading

_KEYED = re.compile(
    r"(title|name|level|id|authors?|comments?|collection|set|description|copyright|difficulty"
    r"|date(?: [a-z ]{1,20})?|e-?mail|url|web ?site|homepage|moves|pushes|solution)\s*:(.*)",
    re.IGNORECASE,
)
_SOLUTION = re.compile(r"(?:best )?solution(?:\W.*)?|(?=.*[lurd])[lurd0-9()]{8,}", re.IGNORECASE)
_RULE = re.compile(r"([-_=*#~:])\1*|[-_=*#~ ]*")
_MARK = re.compile(r"^(?:;+|//+|::+|#+ )")
_NUMBER = re.compile(r"[0-9]+")
_ALIASES = {"name": "title", "authors": "author", "comments": "comment"}
_LONGEST_TITLE = 100


class Note(NamedTuple):
    """A line of text. `key` is empty for a plain one, and a blank one has no `text` either."""

    key: str
    text: str


_BLANK = Note("", "")


def note_of(line: str) -> Note:
    """What a line that is no part of a board says."""
    text = _MARK.sub("", line.strip()).strip()
    if keyed := _KEYED.fullmatch(text):
        key = keyed[1].lower()
        return Note(_ALIASES.get(key, key), keyed[2].strip())
    if _RULE.fullmatch(text):
        return _BLANK
    if _SOLUTION.fullmatch(text) or len(text) > _LONGEST_TITLE:
        return Note("comment", text)
    return Note("", text)


def share_notes(reading: Reading, gaps: list[list[Note]]) -> None:
    """Hand out the text before, between and after the boards.

    A file keeps to one habit, which shows at its ends: titles that stand below leave one after the
    last board.
    """
    header, *between, trailer = gaps
    keys_below = _has(trailer, "title") or (
        any(note.key for note in trailer) and not _has(header[slice(*_last(header))], "title")
    )
    plain_below = _plain_titles_are_below(header, between, trailer)
    cuts = [len(gap) if plain_below else _cut(gap, keys_below) for gap in between]
    heads = [gap[cut:] for gap, cut in zip(between, cuts, strict=True)]
    tails = [*(gap[:cut] for gap, cut in zip(between, cuts, strict=True)), trailer]
    cut = len(header) if plain_below else _cut_header(header, heads, keys_below)
    reading.notes = _gather(header[:cut], [], first_is_title=False)
    reading.notes["description"] = "\n".join(
        filter(None, (reading.notes.get("description"), reading.notes.pop("comment", "")))
    )
    first = next((note for note in header[:cut] if note != _BLANK), _BLANK)
    named = reading.notes.get("collection") or reading.notes.get("set")
    reading.notes.setdefault("title", named or ("" if first.key else first.text))
    for draft, head, tail in zip(reading.drafts, [header[cut:], *heads], tails, strict=True):
        draft.notes = _gather(tail, []) if plain_below else _gather(head, tail)


def _has(notes: list[Note], key: str) -> bool:
    return any(note.key == key for note in notes)


def _last(notes: list[Note], end: int | None = None) -> tuple[int, int]:
    """Where the last paragraph before `end` starts and ends."""
    end = len(notes) if end is None else end
    while end and notes[end - 1] == _BLANK:
        end -= 1
    start = end
    while start and notes[start - 1] != _BLANK:
        start -= 1
    return start, end


def _plain_titles_are_below(
    header: list[Note], between: list[list[Note]], trailer: list[Note]
) -> bool:
    def plain(notes: list[Note]) -> list[str]:
        return [_NUMBER.sub("0", note.text) for note in notes if note.text and not note.key]

    above, below = plain(header), plain(trailer)
    if not below or _has(trailer, "title") or any(_has(gap, "title") for gap in between):
        return False
    if not between:
        return not above and not _has(header, "title")
    alike = all(plain(gap)[:1] == below[:1] for gap in between) and below[0] not in above[-2:]
    hanging = all(gap and gap[-1] == _BLANK and _last(gap)[0] == 0 for gap in between)
    return alike or (hanging and trailer[0] != _BLANK) or (not above and bool(plain(between[0])))


def _cut(gap: list[Note], keys_below: bool) -> int:
    """Where the notes below one board end, and those above the next begin."""
    start, end = _last(gap)
    touches_last, touches_next = start == 0, end == len(gap)
    if touches_last and not touches_next:
        return len(gap)
    if keys_below and (touches_last or not touches_next):
        return max((at + 1 for at in range(start, end) if gap[at].key), default=start)
    if not keys_below:
        start = next((at for at in range(1, start) if gap[at].key == "title"), start)
    return start


def _cut_header(header: list[Note], heads: list[list[Note]], keys_below: bool) -> int:
    """Where the collection's own text ends, which may run straight into the first title."""
    start, end = _last(header)
    if not heads:
        if keys_below and end < len(header) and any(note.key for note in header[start:end]):
            return end
        return start if end - start <= 2 or _has(header[start:end], "title") else end - 1
    second = [note for note in heads[0] if note != _BLANK]
    if not second:
        return start if end == len(header) and end - start == 1 else end
    if _has(second, "title") and _has(header, "title"):
        title = max(at for at, note in enumerate(header) if note.key == "title")
        above = [note.key for note in second].index("title")
        return max(_last(header, title + 1)[0], title - above)
    shape = _NUMBER.sub("0", second[0].text)
    alike = [at for at in range(start, end) if _NUMBER.sub("0", header[at].text) == shape]
    return alike[-1] if alike else max(start, end - len(second))


def _gather(head: list[Note], tail: list[Note], first_is_title: bool = True) -> dict[str, str]:
    found: dict[str, str] = {}
    prose: list[str] = []
    plain = [at for at, note in enumerate(head) if note.text and not note.key]
    label = plain[:1] if first_is_title else []
    if label and plain[1:] and head[plain[1]].text[0] in "'\"":
        label = plain[:2]
    for at, (key, text) in enumerate([*head, *tail]):
        if at in label:
            continue
        if key in ("", "comment"):
            prose.append(text)
        elif key in found:
            prose.append(f"{key.capitalize()}: {text}")
        elif text:
            found[key] = text
    if label:
        found["label" if "title" in found else "title"] = " ".join(head[at].text for at in label)
    elif "level" in found:
        found.setdefault("title", found["level"])
    if comment := "\n".join(prose).strip("\n"):
        found["comment"] = comment
    return found
