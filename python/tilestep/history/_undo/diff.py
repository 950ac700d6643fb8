"""The difference between two versions of a part's bytes, at about the size of what changed."""

from ..._data.zstd import zstd

_SETTING = zstd.CompressionParameter
_SHORTEST_PREFIX = 8


def difference(source: bytes, target: bytes) -> bytes:
    """What `patched` needs to make `target` from `source`."""
    # Only the search for long matches finds the old text again throughout a large part.
    options: dict[int, int] = {
        _SETTING.compression_level: 1,
        _SETTING.window_log: max(10, (len(source) + len(target)).bit_length()),
        _SETTING.enable_long_distance_matching: True,
    }
    return zstd.compress(target, options=options, zstd_dict=_prefix(source))


def patched(source: bytes, change: bytes) -> bytes:
    """The target from which `difference` made `change`."""
    any_size: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 30}
    return zstd.decompress(change, _prefix(source), any_size)


def _prefix(source: bytes) -> tuple[zstd.ZstdDict, int]:
    return zstd.ZstdDict(source.ljust(_SHORTEST_PREFIX), is_raw=True).as_prefix
