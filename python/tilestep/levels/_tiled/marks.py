"""## Walls

Tiled has no idea of a wall, so each author marks walls in a way of their own. A mark says which way
that is, and what rule follows from it. Give marks to `load_tiled`, to a `TiledLevel` under Marks in
the inspector, or on the command line:

```sh
tilestep play yard.tmx --mark layer:Collision solid --mark class:mud "cost: 3"
```

| Mark | Picks |
|---|---|
| `layer:NAME` | the tile layers, object layers and groups of that name |
| `class:NAME` | the objects, tiles and layers of that class |
| `type:NAME` | the same, since older versions of Tiled call a class a type |
| `object:NAME` | the objects of that name |
| `property:NAME` | what has that property, unless it is false, 0, no, off or none |
| `property:NAME=VALUE` | the tiles, objects and layers in which it has that value |
| `shapes` | the tiles that have a collision shape, however small |

Letter case does not matter, and `*` stands for any letters, as in `layer:collision*`. A mark that
picks nothing gets a warning.

The rule is written as in a file for `load_rules`, such as `solid, opaque` or
`solid: true, on_hit: knock`. In `load_tiled` it may also be a `TileRule`. It holds for the same
cells as [the rule of a property](#properties-and-rules).

Marks also follow lines. A marked polyline, or a rectangle that is too thin to cover the middle of
any cell, gives its rule to the cells that it runs through. A solid one that runs along the edges of
square or isometric cells is a fence: both sides stay open, and no one steps across.

A map in which nothing stops a walker gets a warning, which names the marks that are most likely
meant. If a map needs no walls, give the map itself the property `solid`, and leave it false.
"""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any

from ..._data.datafile import DataFile
from ..._data.words import nearest, quoted
from ..._dataclass import dataclass
from ...motion import TileRule
from ...motion._internal import read_tile_rule
from ...world import DataError, Fault

GivenMarks = Mapping[str, TileRule | str]
Sign = tuple[str, str, str]
"""What a part of a map can be picked by: a kind such as "layer", a name, and a property's value."""

SHAPES: Sign = "shapes", "", ""

_MARK = re.compile(r"\s*(?:(layer|class|type|object|property)\s*:\s*(\S.*?)|shapes)\s*", re.I)
_FORMS = "layer:NAME, class:NAME, object:NAME, property:NAME, property:NAME=VALUE or shapes"
_UNSET = ("false", "0", "0.0", "no", "off", "none")
_WALL_WORDS = re.compile(
    "coll?i[sdz]|wall|solid|block|obsta|barrier|impass|(?:un|no[nt]?).?walk|bound|fence|hitbox",
    re.IGNORECASE,
)
_LISTED = 6


@dataclass(frozen=True, slots=True)
class _Mark:
    text: str
    kind: str
    name: str
    value: str | None
    rule: TileRule

    def picks(self, sign: Sign) -> bool:
        kind, name, value = sign
        if kind != self.kind or not _is_like(name, self.name):
            return False
        # A property with no value is a common way to flag a tile.
        return value not in _UNSET if self.value is None else _is_like(value, self.value)


def signs_of(properties: Mapping[str, Any], names: Mapping[str, str]) -> list[Sign]:
    """Those of a part with these properties, and names by their kinds."""
    signs = [(kind, name.strip(), "") for kind, name in names.items() if name.strip()]
    return signs + [
        ("property", name.strip(), str(value).strip().lower())
        for name, value in properties.items()
        if not isinstance(value, dict | list)
    ]


class Marks:
    """The user's marks for one map, and all the signs that its parts have shown."""

    def __init__(self, file: str, given: GivenMarks) -> None:
        self._file, self._marks = file, list[_Mark]()
        self._seen: dict[Sign, list[_Mark]] = {}
        faults = []
        for text, rule in given.items():
            try:
                self._marks.append(_read(text, rule))
            except ValueError as error:
                cause = error.faults[0].cause if isinstance(error, DataError) else error
                faults.append(Fault(file, 1, f"the mark {quoted(text)}: {cause}"))
        if faults:
            raise DataError(faults)

    def rule(self, signs: Iterable[Sign]) -> TileRule | None:
        """The rule of all the marks that pick a part by one of its signs."""
        rule = None
        for sign in signs:
            if sign not in self._seen:
                self._seen[sign] = [mark for mark in self._marks if mark.picks(sign)]
            for mark in self._seen[sign]:
                rule = rule | mark.rule if rule else mark.rule
        return rule

    def strays(self) -> list[str]:
        """A warning for each mark that has picked nothing."""
        used = {mark.text for marks in self._seen.values() for mark in marks}
        known, causes = self._spellings()[:2000], []
        for text in (mark.text for mark in self._marks if mark.text not in used):
            meant = nearest(text, known, 0.7)
            hint = f"; did you mean {quoted(meant)}?" if meant else ""
            causes.append(f"the mark {quoted(text)} picks nothing in this map{hint}")
        return causes

    def candidates(self) -> list[str]:
        """The marks that are most likely to pick the walls, or else those of the layers."""
        every = [it for it in self._spellings() if it.lower() != "property:solid"]
        likely = [it for it in every if it == "shapes" or _WALL_WORDS.search(it)]
        likely.sort(key=lambda it: "coll" not in it.lower())
        return (likely or [it for it in every if it.startswith("layer:")])[:_LISTED]

    def _spellings(self) -> list[str]:
        found: dict[str, str] = {}
        for kind, name, value in self._seen:
            text = f"{kind}:{name}" if name else kind
            if len(value) < 20 and _WALL_WORDS.search(value) and not _WALL_WORDS.search(name):
                text += f"={value}"
            if value not in _UNSET:
                found.setdefault(text.lower(), text)
        return list(found.values())


def _read(text: str, rule: TileRule | str) -> _Mark:
    if (match := _MARK.fullmatch(text)) is None:
        raise ValueError(f"write {_FORMS}")
    kind, name, value = (match[1] or "shapes").lower(), match[2] or "", None
    if kind == "property" and "=" in name:
        name, value = (part.strip() for part in name.split("=", 1))
    if isinstance(rule, str) and rule.strip():
        # As the inside of a list, so that commas part flags as they do in Tiled's properties.
        flat = rule.strip()
        flat = flat if flat[0] in "[{" else f"{{{flat}}}" if ":" in flat else f"[{flat}]"
        rule = read_tile_rule(DataFile("mark", flat))
    if not isinstance(rule, TileRule):
        raise ValueError('give it a rule, such as "solid" or "cost: 3"')
    return _Mark(text, "class" if kind == "type" else kind, name, value, rule)


def _is_like(word: str, pattern: str) -> bool:
    return fnmatchcase(word.lower(), pattern.lower().replace("[", "[[]"))
