"""What is wrong with a TileSet's custom data layers."""

from collections.abc import Iterator

from godot import TileSet, Variant, type_string

from ...._data.datafile import keyword
from ...._data.words import nearest, quoted
from ....motion._internal import FLAGS, RULE_KEYS, TRIGGERS

_TYPE = Variant.Type
_TEXT = (_TYPE.STRING, _TYPE.STRING_NAME)
_TEXTS = (*_TEXT, _TYPE.ARRAY, _TYPE.PACKED_STRING_ARRAY)
# The first is the one to advise. The others work too.
_TYPES = {
    "name": (_TYPE.STRING,),
    "num": (_TYPE.INT,),
    **dict.fromkeys(FLAGS, (_TYPE.BOOL, *_TEXT)),
    **dict.fromkeys(("no_enter", "no_leave", *TRIGGERS), _TEXTS),
    "cost": (_TYPE.FLOAT, _TYPE.INT, *_TEXT),
    "storey": (_TYPE.INT, _TYPE.FLOAT, *_TEXT),
    "one_way": _TEXT,
    "stairs": (*_TEXT, _TYPE.DICTIONARY),
}
_KEYS = ("name", "num", *RULE_KEYS)
_WHERE = "in the TileSet, under Custom Data Layers"


def custom_data_warnings(tile_set: TileSet) -> Iterator[str]:
    """For each layer that the kit would overlook or misread. Those of the game's own are let be."""
    count = tile_set.get_custom_data_layers_count()
    names = [str(tile_set.get_custom_data_layer_name(index)) for index in range(count)]
    lacking = [key for key in _KEYS if key not in map(keyword, names)]
    for index, name in enumerate(names):
        key, kind = keyword(name), tile_set.get_custom_data_layer_type(index)
        layer = f"The custom data layer {quoted(name)}"
        if key in _TYPES and kind not in (_TYPE.NIL, *_TYPES[key]):
            wanted = type_string(_TYPES[key][0])
            yield f"{layer} has the type {type_string(kind)}. Make it {wanted} {_WHERE}."
        elif key not in _KEYS and (meant := _meant(key, lacking)):
            yield (
                f"{layer} means nothing to the kit. Did you mean {quoted(meant)}? Rename it "
                f"{_WHERE}: to that, or to something less alike if it is your own."
            )


def _meant(word: str, keys: list[str]) -> str | None:
    # Swapped letters make a short word very unlike itself.
    swapped = (key for key in keys if sorted(key) == sorted(word) and key[0] == word[0])
    return nearest(word, keys, 0.8) or next(swapped, None)
