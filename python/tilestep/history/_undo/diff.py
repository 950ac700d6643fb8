"""The difference between two versions of a part's bytes, at about the size of what changed."""

import struct

from ..._data.zstd import zstd
from ..._library import core

_SETTING = zstd.CompressionParameter
_SHORTEST_PREFIX = 8
_SHORTEST_PACKED = 128
_LONGEST_SMALL = 16_000
_ENDS = struct.Struct("<II?")
"""How many bytes at the start and at the end are the same, and whether the rest is packed."""


def difference(source: bytes, target: bytes) -> bytes:
    """What `patched` needs to make `target` from `source`."""
    # Comparing is many times quicker than packing, and a move changes little in one place.
    head, tail = core.shared_ends(source, target)
    source, target = source[head : len(source) - tail], target[head : len(target) - tail]
    if len(target) < _SHORTEST_PACKED:
        return _ENDS.pack(head, tail, False) + target
    # Only the search for long matches finds the old text again in a large part, and it is slow.
    options: dict[int, int] = {
        _SETTING.compression_level: 1,
        _SETTING.window_log: max(10, (len(source) + len(target)).bit_length()),
        _SETTING.enable_long_distance_matching: len(source) > _LONGEST_SMALL,
    }
    packed = zstd.compress(target, options=options, zstd_dict=_prefix(source))
    return _ENDS.pack(head, tail, True) + packed


def patched(source: bytes, change: bytes) -> bytes:
    """The target from which `difference` made `change`."""
    head, tail, is_packed = _ENDS.unpack_from(change)
    middle, end = change[_ENDS.size :], len(source) - tail
    if is_packed:
        any_size: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 30}
        middle = zstd.decompress(middle, _prefix(source[head:end]), any_size)
    return b"".join((source[:head], middle, source[end:]))


def _prefix(source: bytes) -> tuple[zstd.ZstdDict, int]:
    return zstd.ZstdDict(source.ljust(_SHORTEST_PREFIX), is_raw=True).as_prefix
