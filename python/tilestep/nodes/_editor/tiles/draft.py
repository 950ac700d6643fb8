"""A change to a tile, worked out as the new texts of the tile file and the rules file."""

from __future__ import annotations

import itertools
import posixpath
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from godot import ProjectSettings, TileMapLayer, TileSetAtlasSource, Vector2i

from ...._data.datafile import keyword
from ...._data.words import quoted
from ...._dataclass import dataclass
from ....grid import FaceDirection, load_tiles
from ....motion import TileRule, load_rules
from ....motion._internal import FLAGS
from ....world import DataError
from ..._layers.tile_rules import custom_rules, file_rules
from ..._views.tile_table import Place, TileTable
from ..rule_words import rule_data, word_of
from ..scene import ShownFloor

if TYPE_CHECKING:
    from ...._data.rewriting import Rewriter

_HEADS = {
    "tiles_file": "# The tiles that scripts and rules know by name, and their faces.\n",
    "rules_file": "# What each tile does.\n",
}


class Refusal(Exception):
    """A change cannot be made. The message says what to do."""


@dataclass(frozen=True, slots=True)
class FileChange:
    """A file's bytes before and after. None is no file."""

    path: str
    old: bytes | None
    new: bytes | None


def on_disk(path: str) -> Path:
    """The file at a `res://` path."""
    return Path(ProjectSettings.globalize_path(path))


def bytes_of(path: str) -> bytes | None:
    """What a file holds, if it is there."""
    return on_disk(path).read_bytes() if on_disk(path).exists() else None


class Draft:
    """Gathers changes for the tiles of one layer. Its methods raise `Refusal` or `DataError`."""

    def __init__(self, floor: ShownFloor, layer: TileMapLayer) -> None:
        self._floor, self._tile_set, self._table = floor, layer.tile_set, floor.table(layer)
        self.paths = {export: floor.file_of(layer, export) for export in _HEADS}
        self._unassigned = [export for export, path in self.paths.items() if not path]
        if "tiles_file" in self._unassigned:
            self.paths["tiles_file"] = self._find_file("tiles", self._fits_tiles)
        if on_disk(self.paths["tiles_file"]).exists() and "tiles_file" in self._unassigned:
            self._table = TileTable(self._tile_set, self.paths["tiles_file"])
        if "rules_file" in self._unassigned:
            self.paths["rules_file"] = self._find_file("rules", self._fits_rules)
        self._old = {export: bytes_of(path) for export, path in self.paths.items()}
        self._tiles, self._rules = map(self._rewriter, _HEADS)
        self._given: dict[Place, str] = {}
        self._gone: set[str] = set()
        self.custom_names: dict[tuple[TileSetAtlasSource, str], tuple[str, str]] = {}
        """The old and new value of each property of the TileSet that holds a changed name."""

    def rename(self, place: Place, name: str) -> None:
        """Name a tile. Its rule, faces and frames follow, unless other tiles keep the old name."""
        old, name = self._name_of(place), name.strip()
        if name == old:
            return
        if name.lstrip("+-").replace(".", "", 1).isdigit():
            raise Refusal(f"{quoted(name)} would be read as a tile's number. Put a letter in it.")
        is_taken, is_shared = name in self._table.names, len(self._tiles_named(old)) > 1
        slot = self._custom_slot(place)
        if is_taken and slot is None:
            raise Refusal(
                f"Another tile is called {quoted(name)}. For variants that share a name, give the "
                'TileSet a custom data layer "name" of the type String.'
            )
        is_custom = slot is not None and bool(slot[0].get(slot[1]) or is_taken)
        if slot is not None and is_custom:
            self.custom_names[slot] = slot[0].get(slot[1]), name
        entry = self._tiles.entries("tiles").get(old)
        if is_shared:
            if _has_place(entry) and self._table[old] == self._table.num_at(place):
                raise Refusal(
                    f"Other tiles take the name {quoted(old)} from it. Rename them first."
                )
        elif old:
            self._move_name(old, name, joins=is_taken)
        if name and not is_custom and not (old and entry is not None):
            self._tiles.put("tiles", name, _place_data(place))
        self._given[place] = name

    def set_rule(self, place: Place, rule: TileRule) -> None:
        """Give a rule to all tiles of this one's name."""
        name, data, num = self._named(place), rule_data(rule), self._table.num_at(place)
        entries = self._rules.entries("rules")
        value: object = data
        if data.keys() <= set(FLAGS) and data and not isinstance(entries.get(name), dict):
            value = next(iter(data)) if len(data) == 1 else list(data)
        # The last of the keys that mean a tile wins.
        keys = [it for it in entries if it in (name, str(num), self._table.group_of(num))]
        if keys and keys[-1] != name:
            self._rules.put("rules", name, None)
        inherits = set(keys) - {name} or num in custom_rules(self._tile_set, self._table).tiles
        self._rules.put("rules", name, value if data or inherits else None)

    def set_face(self, group: str, face: FaceDirection, place: Place | None) -> None:
        """Make a tile a group's picture for a direction, or leave the group with none for it."""
        old, word = self._tiles.entries("faces").get(group) or {}, word_of(face)
        faces = {keyword(key): value for key, value in old.items()}
        if place is not None:
            faces[word] = self._reference(place, f"{group}_{word}")
        else:
            faces.pop(word, None)
            if keyword(str(faces.get("main", ""))) == word:
                del faces["main"]
        self._tiles.put("faces", group, faces or None)
        if not faces and group not in self._table:
            self._rules.put("rules", group, None)
            self._gone.add(group)

    def rename_group(self, old: str, new: str) -> None:
        """Give a face group another name."""
        if not new or new in self._tiles.entries("faces"):
            raise Refusal("A face group needs a name that no other group has.")
        self._tiles.rename("faces", old, new)
        if old not in self._table:
            self._rules.rename("rules", old, new)
            self._gone.add(old)

    def set_walk(self, place: Place, frames: Sequence[Place]) -> None:
        """Give a tile the frames that it shows as it walks."""
        name = self._named(place)
        if self._reference(place, name) != name:
            raise Refusal(f"Several tiles are called {quoted(name)}. Give this one its own name.")
        walk = [self._reference(it, f"{name}_{n}") for n, it in enumerate(frames, 1)]
        entry = self._tiles.entries("tiles").get(name, {})
        entry = dict(entry) if isinstance(entry, dict) else {"num": entry}
        entry = {key: it for key, it in entry.items() if keyword(key) != "walk"}
        self._tiles.put("tiles", name, entry | {"walk": walk} if walk else entry)

    def finish(self) -> tuple[list[FileChange], dict[str, str]]:
        """The files to write, which have been read as a game would, and the exports to set."""
        texts = {"tiles_file": self._tiles.text(), "rules_file": self._rules.text()}
        listed = self._tiles.entries("tiles")
        others = {it: n for it, n in self._table.names.items() if it not in (*listed, *self._gone)}
        others |= {it: self._table.num_at(at) for at, it in self._given.items() if it not in listed}
        names = {*others, *listed, *self._tiles.entries("faces")}
        names |= set(self._floor.tile_names()) - self._gone
        changes, exports = [], {}
        for export, text in texts.items():
            path, old = self.paths[export], self._old[export]
            if old is None and text == _HEADS[export]:
                continue
            if export == "tiles_file":
                load_tiles(path, text=text, names=others)
            else:
                load_rules(path, text=text, names={it: ~n for n, it in enumerate(names)})
            if old is None or text.encode().rstrip() != old.rstrip():
                changes.append(FileChange(path, old, text.encode()))
            if export in self._unassigned:
                exports[export] = path
        return changes, exports

    def _rewriter(self, export: str) -> Rewriter:
        from ...._data.rewriting import Rewriter  # Its library is slow to import.

        path, old = self.paths[export], self._old[export]
        try:
            return Rewriter(path, _HEADS[export] if old is None else old.decode())
        except UnicodeDecodeError:
            raise Refusal(f"Save {path} as UTF-8 text, so that it can be changed here.") from None

    def _find_file(self, stem: str, fits: Any) -> str:
        """One beside the TileSet that is not there yet, or that suits its tiles."""
        own = str(self._tile_set.resource_path)
        beside = self.paths["tiles_file"] or (own if own and "::" not in own else "res://data/")
        folder = beside.removeprefix("res://")
        stems = (stem if count == 1 else f"{stem}_{count}" for count in itertools.count(1))
        paths = (f"res://{posixpath.join(posixpath.dirname(folder), it)}.yaml" for it in stems)
        return next(it for it in paths if not on_disk(it).exists() or _works(fits, it))

    def _fits_tiles(self, path: str) -> None:
        TileTable(self._tile_set, path)

    def _fits_rules(self, path: str) -> None:
        file_rules(path, [self._table])

    def _name_of(self, place: Place) -> str:
        if place in self._given:
            return self._given[place]
        return self._table.name_of(self._table.num_at(place)) or ""

    def _tiles_named(self, name: str) -> set[int]:
        return {num for num in self._table.nums_of(name) if self._table.name_of(num) == name}

    def _named(self, place: Place, wanted: str = "") -> str:
        """Its name. A tile that has none gets one."""
        if not self._name_of(place):
            wanted = wanted or f"tile_{place[1]}_{place[2]}"
            names = (wanted if count == 1 else f"{wanted}_{count}" for count in itertools.count(1))
            taken = {*self._table.names, *self._given.values()}
            self.rename(place, next(it for it in names if it not in taken))
        return self._name_of(place)

    def _reference(self, place: Place, wanted: str) -> str | int:
        """What the file calls it: its number, if its name means another variant."""
        name, num = self._named(place, wanted), self._table.num_at(place)
        return name if self._table.names.get(name, num) == num else num

    def _custom_slot(self, place: Place) -> tuple[TileSetAtlasSource, str] | None:
        """The object and the property that hold a tile's custom data `name`."""
        tile_set, (source_id, x, y, alternative) = self._tile_set, place
        source = tile_set.get_source(source_id)
        for index in range(tile_set.get_custom_data_layers_count()):
            is_name = keyword(tile_set.get_custom_data_layer_name(index)) == "name"
            if (
                is_name
                and isinstance(source, TileSetAtlasSource)
                and source.has_tile(Vector2i(x, y))
            ):
                return source, f"{x}:{y}/{alternative}/custom_data_{index}"
        return None

    def _move_name(self, old: str, new: str, *, joins: bool) -> None:
        """The only tile of a name takes another, which others have too if it `joins` them."""
        tiles = self._tiles
        self._gone.add(old)
        is_group = old in tiles.entries("faces")
        for file, section in ((tiles, "tiles"), *(() if is_group else [(self._rules, "rules")])):
            if new and not joins:
                file.rename(section, old, new)
            else:
                file.put(section, old, None)
        uses = [("faces", name, it) for name, it in tiles.entries("faces").items()]
        uses += [("tiles", name, it) for name, it in tiles.entries("tiles").items()]
        for section, name, entry in uses:
            if (renamed := _renamed(entry, old, new)) != entry:
                if joins or not new:
                    raise Refusal(f"{quoted(name)} shows this tile. Take it out of there first.")
                tiles.put(section, name, renamed)


def _works(read: Any, path: str) -> bool:
    try:
        read(path)
    except DataError:
        return False
    return True


def _has_place(entry: object) -> bool:
    return isinstance(entry, dict) and "atlas" in map(keyword, entry)


def _place_data(place: Place) -> dict[str, object]:
    source, x, y, alternative = place
    data = {"source": source, "atlas": [x, y], "alternative": alternative}
    return {key: value for key, value in data.items() if value}


def _renamed(entry: Any, old: str, new: str) -> Any:
    if isinstance(entry, dict):
        return {
            k: it if keyword(k) == "main" else _renamed(it, old, new) for k, it in entry.items()
        }
    if isinstance(entry, list):
        return [_renamed(it, old, new) for it in entry]
    return new if entry == old else entry
