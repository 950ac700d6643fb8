"""The tile file: names for tile numbers, and face bindings."""

import os
from collections import deque
from collections.abc import Mapping, Set
from dataclasses import field, replace

from .._data.datafile import DataFile, Node
from .._data.words import quoted, unknown
from .._dataclass import dataclass
from ._binder import FaceGroup, RoleFaceBinder
from ._cells import MAX_NUM, TILE_MASK
from ._direction import DIRECTION_WORDS, Cell, FaceDirection

SECTIONS = ("tiles", "faces")

_FIRST_AUTOMATIC = 1_000_001
_TILE_KEYS = ("num", "source", "atlas", "alternative", "walk")


@dataclass(frozen=True, slots=True)
class NamedTile:
    """A tile's name and number, its place in a TileSet if given, and its walk frames' numbers."""

    name: str
    num: int
    source: int = 0
    atlas: Cell | None = None
    alternative: int = 0
    walk: tuple[int, ...] = ()
    line: int = field(default=0, compare=False)
    """Where the file names it, for messages."""


@dataclass(frozen=True, slots=True)
class TileCatalog:
    """What a tile file holds."""

    tiles: tuple[NamedTile, ...] = ()
    faces: tuple[FaceGroup, ...] = ()

    @property
    def names(self) -> dict[str, int]:
        """The number of each tile that the file names."""
        return {tile.name: tile.num for tile in self.tiles}

    def face_binder(self) -> RoleFaceBinder:
        """A new binder with the file's groups."""
        return RoleFaceBinder(self.faces)


_latest: deque[TileCatalog] = deque(maxlen=16)


def load_tiles(
    path: str | os.PathLike[str],
    *,
    text: str | bytes | None = None,
    names: Mapping[str, int] | None = None,
) -> TileCatalog:
    """Read a tile file, or its `text`, with `path` as the name in messages.

    `names` are tile names from elsewhere that the file may use. Raises `DataError`.
    """
    catalog = read_catalog(DataFile(path, text), names or {})
    _latest.append(catalog)
    return catalog


def names_in_use(nums: Set[int]) -> dict[str, int]:
    """The names of the latest tile file that has numbered one of these tiles by itself.

    A world built in code sees only numbers, and it is these that shift when a patch adds a name.
    """
    automatic = {num for num in nums if 0 <= num - _FIRST_AUTOMATIC < _FIRST_AUTOMATIC}
    used = (it.names for it in reversed(_latest) if automatic & {tile.num for tile in it.tiles})
    return next(used, {})


def read_catalog(file: DataFile, names: Mapping[str, int] | None) -> TileCatalog:
    """With `names` of None, any name is taken on trust, and stands for a tile of its own."""
    sections = file.fields(file.root, "a tile file", SECTIONS)
    sections = {name: node for name, node in sections.items() if node.value != ""}
    reader = _Reader(file, names)
    tiles = reader.tiles(sections["tiles"]) if "tiles" in sections else ()
    faces = reader.faces(sections["faces"]) if "faces" in sections else ()
    file.finish()
    return TileCatalog(tiles, faces)


class _Reader:
    def __init__(self, file: DataFile, names: Mapping[str, int] | None) -> None:
        self.file = file
        self.trusting = names is None
        self.names = dict(names or {})

    def tiles(self, section: Node) -> tuple[NamedTile, ...]:
        file = self.file
        entries = []
        owners: dict[object, tuple[str, int]] = {}
        for place, (name, key, node) in enumerate(file.pairs(section, '"tiles"')):
            if file.is_integer(key):
                file.fault(key, f'{quoted(name)} is a number, not a name; write "name: {name}"')
            fields = {"num": node}
            if not isinstance(node.value, str):
                fields = file.fields(node, "a tile", _TILE_KEYS)
            tile = self.tile(name, fields, _FIRST_AUTOMATIC + place)
            spot = tile.atlas and (tile.source, tile.atlas, tile.alternative)
            for what, claim in (("number", tile.num), ("place in the TileSet", spot)):
                if claim and claim in owners:
                    other, line = owners[claim]
                    both = f"{quoted(name)} has the same {what} as {quoted(other)}"
                    file.fault(key, f"{both} on line {line}")
                owners.setdefault(claim, (name, key.line))
            self.names[name] = tile.num
            entries.append((replace(tile, line=key.line), fields.get("walk")))
        # Walk frames come last, since they may name tiles further down.
        return tuple(
            tile if walk is None else replace(tile, walk=self.frames(walk))
            for tile, walk in entries
        )

    def tile(self, name: str, fields: dict[str, Node], automatic: int) -> NamedTile:
        file = self.file

        def number(key: str, low: int, high: int) -> int | None:
            return file.integer(fields[key], f'"{key}"', low, high) if key in fields else None

        num, known = number("num", 1, TILE_MASK), self.names.get(name)
        if num and known and num != known:
            file.fault(fields["num"], f"{quoted(name)} already has the number {known} elsewhere")
        atlas = file.point(fields["atlas"], '"atlas"', 0, 32767) if "atlas" in fields else None
        source, alternative = number("source", 0, 2**31 - 1), number("alternative", 0, 2**31 - 1)
        if "atlas" not in fields and (source, alternative) != (None, None):
            file.fault(fields.get("source") or fields["alternative"], 'this needs "atlas: [x, y]"')
        return NamedTile(name, num or known or automatic, source or 0, atlas, alternative or 0)

    def frames(self, node: Node) -> tuple[int, ...]:
        return tuple(self.reference(item) or 0 for item in self.file.items(node, '"walk"'))

    def reference(self, node: Node) -> int | None:
        if self.file.is_integer(node):
            return self.file.integer(node, "a tile number", 1, MAX_NUM)
        if (name := self.file.text(node, "a tile's name or number")) is None:
            return None
        if self.trusting:
            return self.names.setdefault(name, TILE_MASK - len(self.names))
        if name not in self.names:
            self.file.fault(node, unknown("tile", name, self.names))
        return self.names.get(name)

    def faces(self, section: Node) -> tuple[FaceGroup, ...]:
        owners: dict[int, tuple[str, int]] = {}
        entries = self.file.pairs(section, '"faces"')
        groups = (self.group(name, node, owners) for name, _, node in entries)
        return tuple(group for group in groups if group is not None)

    def group(self, name: str, node: Node, owners: dict[int, tuple[str, int]]) -> FaceGroup | None:
        file = self.file
        main = None
        faces: dict[FaceDirection, int] = {}
        entries = file.pairs(node, f"the group {quoted(name)}", fold=True)
        for word, key, value in entries:
            if word == "main":
                main = value
                continue
            face, num = file.choice(key, "direction", DIRECTION_WORDS), self.reference(value)
            if num is not None:
                other, line = owners.setdefault(num, (name, value.line))
                if other != name:
                    where = f"the group {quoted(other)} on line {line}"
                    file.fault(value, f"tile {value.describe()} is already in {where}")
            if face in faces:
                file.fault(key, f"repeated direction {key.describe()}")
            elif face is not None:
                faces[face] = num or 0
        if isinstance(node.value, tuple) and len(entries) == (main is not None):
            file.fault(node, f'the group {quoted(name)} needs a direction, such as "down: 12"')
        if not faces:
            return None
        chosen = None if main is None else file.choice(main, "direction", DIRECTION_WORDS)
        if main is not None and chosen is not None and chosen not in faces:
            file.fault(main, f"the group has no tile for its main direction {main.describe()}")
        return FaceGroup(chosen or next(iter(faces)), faces, name)
