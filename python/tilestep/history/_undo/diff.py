"""The difference between two versions of a part's bytes, at about the size of what changed."""

from __future__ import annotations

import zlib
from array import array

import numpy as np
from numpy.typing import NDArray

# JSON is cut between its objects first, and what still differs between its rows and its values.
_SEPARATORS = (b"},{", b"],[", b",")
_SHORT = 400
"""A stretch of this many bytes is cheaper to keep, compressed, than to look into."""


def difference(source: bytes, target: bytes) -> bytes:
    """What `patched` needs to make `target` from `source`."""
    script = _Script(source, target)
    if len(source) != len(target) or not script.overwrite():
        script.compare(0, len(source), 0, len(target), _SEPARATORS)
    numbers = array("I", [len(script.numbers), *script.numbers])
    # A small window and table, since setting up the default ones costs more than the work.
    packer = zlib.compressobj(1, zlib.DEFLATED, -12, 5)
    return packer.compress(b"".join([numbers.tobytes(), *script.texts])) + packer.flush()


def patched(source: bytes, change: bytes) -> bytes:
    """The target from which `difference` made `change`."""
    data = zlib.decompress(change, -12)
    count = array("I", data[:4])[0]
    at = 4 + 4 * count
    numbers = array("I", data[4:at])
    pieces: list[bytes] = []
    for start, length, added in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True):
        pieces += source[start : start + length], data[at : at + added]
        at += added
    return b"".join(pieces)


class _Script:
    """Threes of numbers: where to copy from the source, how much, and how much text follows."""

    def __init__(self, source: bytes, target: bytes) -> None:
        self._source, self._target = source, target
        self.numbers = [0, 0, 0]
        self.texts: list[bytes] = []

    def overwrite(self) -> bool:
        """Note the few bytes in which two texts of one length differ. False if they are many."""
        old, new = np.frombuffer(self._source, np.uint8), np.frombuffer(self._target, np.uint8)
        places = np.flatnonzero(old != new)
        if len(places) > max(16, len(old) // 64):
            return False
        done = 0
        for place in places.tolist():
            self._copy(done, place - done)
            self._add(self._target[place : (done := place + 1)])
        self._copy(done, len(old) - done)
        return True

    def compare(self, start: int, end: int, first: int, last: int, cuts: tuple[bytes, ...]) -> None:
        """Describe the target from `first` to `last` by the source from `start` to `end`."""
        size = min(end - start, last - first)
        old, new = np.frombuffer(self._source, np.uint8), np.frombuffer(self._target, np.uint8)
        head = _agreement(old[start : start + size], new[first : first + size])
        size -= head
        tail = _agreement(old[end - size : end][::-1], new[last - size : last][::-1])
        self._copy(start, head)
        if last - first - head - tail <= _SHORT or not cuts:
            self._add(self._target[first + head : last - tail])
        else:
            self._match(start + head, end - tail, first + head, last - tail, cuts)
        self._copy(end - tail, tail)

    def _match(self, start: int, end: int, first: int, last: int, cuts: tuple[bytes, ...]) -> None:
        cut = cuts[0]
        olds, news = self._source[start:end].split(cut), self._target[first:last].split(cut)
        if len(olds) != len(news):
            self._look_up(olds, news, start, cut)
            return
        # Equal pieces are copied in one go, with the separators between them.
        kept, gap = start, len(cut)
        for old, new in zip(olds, news, strict=True):
            if old != new:
                self._copy(kept, start - kept)
                kept = start + len(old)
                if len(new) <= _SHORT:
                    self._add(new)
                else:
                    self.compare(start, kept, first, first + len(new), cuts[1:])
            start, first = start + len(old) + gap, first + len(new) + gap
        self._copy(kept, end - kept)

    def _look_up(self, olds: list[bytes], news: list[bytes], start: int, cut: bytes) -> None:
        """Pieces have come or gone, so each is sought where the last ended, or else anywhere."""
        places: dict[bytes, int] = {}
        for old in olds:
            places.setdefault(old, start)
            start += len(old) + len(cut)
        source, following = self._source, 0
        for piece in [new + cut for new in news[:-1]]:
            if not source.startswith(piece, following):
                following = places.get(piece[: -len(cut)], following)
            if source.startswith(piece, following):
                self._copy(following, len(piece))
                following += len(piece)
            else:
                self._add(piece)
        self._add(news[-1])

    def _copy(self, start: int, length: int) -> None:
        numbers = self.numbers
        if not numbers[-1] and numbers[-3] + numbers[-2] == start:
            numbers[-2] += length
        elif length:
            numbers += start, length, 0

    def _add(self, text: bytes) -> None:
        self.numbers[-1] += len(text)
        self.texts.append(text)


def _agreement(one: NDArray[np.uint8], other: NDArray[np.uint8]) -> int:
    """How many bytes agree at the start of two arrays of one length."""
    if not len(one):
        return 0
    differs = one != other
    place = int(differs.argmax())
    return place if differs[place] else len(one)
