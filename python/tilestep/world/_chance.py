"""The state of a random source, read without making a number of each of its 624 words."""

import functools
import struct
from random import Random

from .._library import core

WORDS = struct.Struct("624I")
_PLACE = struct.Struct("i")

Packed = tuple[int, bytes, int, float | None]
"""What `getstate` gives: the version, the `WORDS`, the place in them, and a spare Gaussian."""


def packed_random(source: Random) -> Packed:
    """Its state, which is equal for as long as nothing is drawn."""
    return _peeked(source) if type(source) is Random and _may_peek() else _asked(source)


def _asked(source: Random) -> Packed:
    version, (*words, place), gauss = source.getstate()
    return version, WORDS.pack(*words), place, gauss


def _peeked(source: Random) -> Packed:
    memory = core.generator_imprint(source)
    words = memory[_PLACE.size : _PLACE.size + WORDS.size]
    return source.VERSION, words, _PLACE.unpack_from(memory)[0], source.gauss_next  # type: ignore[attr-defined]


@functools.cache
def _may_peek() -> bool:
    """CPython does not promise how it lays out a generator."""
    (source := Random(1)).random()
    return _peeked(source) == _asked(source)
