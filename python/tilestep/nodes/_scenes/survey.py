"""The edited scene as a whole: what is wrong with its nodes, and the names that they may use."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from functools import partial
from typing import Any

from godot import Node, PackedScene, ResourceLoader

from ..._dataclass import dataclass
from ...levels import Level
from ...levels._internal import Layout, Review, Spot
from ...world import DataError
from .._layers.layout import LayoutReader
from .._layers.level_file import stamp_of
from .._layers.roles import figure_kind
from .._ui.media import Folders, media_folders, missing_media
from .._views.tree import walk
from .edited import EditedFloor, is_layer, is_level, is_world, noting, owner_in_editor, path_in
from .game_code import code_files, read_code
from .project_files import SceneUses

_LEAST_SECONDS, _MOST_SECONDS = 0.15, 2.0
_SHARE = 25
"""It looks again only after so many times as long as the latest look took."""
_ACTORS_OWN = ("tile_name", "actors_file", "actor_name", "dialogue_file", "dialogue")


@dataclass(slots=True)
class Sketch:
    """Some floors and what is on them, as data that holds no node."""

    layout: Layout = field(default_factory=Layout)
    levels: dict[str, Level] = field(default_factory=dict)
    tiles: dict[tuple[str, str], Mapping[str, Sequence[int]]] = field(default_factory=dict)
    code: list[str] = field(default_factory=list)
    folders: Folders = ()
    """Those of its dialogue boxes, each of which has at least one."""


class Survey:
    """There is one, for the scene that is being edited. The editor announces few changes, so the
    nodes have it look for them, and it works things out anew only when it finds one.

    A floor that is a scene of its own is seen together with the saved world that instances it.
    """

    _latest: Survey | None = None
    _stamp = 0, 0
    _due = 0.0

    def __init__(self) -> None:
        self.names: dict[str, list[str]] = {}
        self.layout = Layout()
        self._version = 0
        self._seen: object = None
        self._problems: dict[str, list[str]] = {}
        self._fault = ""
        self._holder: str | None = None
        self._outer: tuple[object, Sketch] = (), Sketch()
        self._place = "", ""
        """The path of the edited scene in its holder, and from the owner of the world there."""

    @classmethod
    def of(cls, node: Node) -> Survey | None:
        """That of the scene in which a node lies, if that is the edited one."""
        root = node.get_tree().edited_scene_root if node.is_inside_tree() else None
        if root is None or not (root is node or root.is_ancestor_of(node)):
            return None
        if cls._latest is None or cls._stamp[0] != root.get_instance_id():
            cls._latest, cls._due, cls._stamp = Survey(), 0.0, (root.get_instance_id(), 0)
        survey: Survey = cls._latest
        if (began := time.monotonic()) >= cls._due:
            cls._due = math.inf
            try:
                with noting([]):  # The layers' own warnings tell of what their tables log.
                    survey._look(root)
            finally:
                now, cls._stamp = time.monotonic(), (root.get_instance_id(), survey._version)
                cls._due = now + max(_LEAST_SECONDS, min(_MOST_SECONDS, (now - began) * _SHARE))
        return survey

    @classmethod
    def is_due(cls) -> bool:
        """Whether `of` would look again. This is cheap enough for every node on every frame."""
        return time.monotonic() >= cls._due

    @classmethod
    def hurry(cls) -> None:
        """Have `of` look again at once."""
        if cls._due != math.inf:
            cls._due = 0.0

    @classmethod
    def stamp(cls) -> object:
        """What differs whenever there is news."""
        return cls._stamp

    def path_of(self, node: Node) -> str:
        """What problems and specs call a node."""
        root = node.get_tree().edited_scene_root
        own = str(root.get_path_to(node))
        if node is root:
            return self._place[0] or str(root.name)
        return f"{self._place[0]}/{own}" if self._place[0] else own

    def warnings(self, node: Node) -> list[str]:
        """What is wrong with a node, in whole sentences."""
        causes = [self._fault] if self._fault else self._problems.get(self.path_of(node), [])
        return [sentence(it) for it in causes]

    def spot_named(self, name: str) -> Spot | None:
        """Where the piece, marker or figure of a name is."""
        return next((it for it in self.layout.spots() if it.name == name), None)

    def _look(self, root: Node) -> None:
        try:
            outer = self._outer_sketch(root)
            nodes = list(walk(root, children_first=True))
            floors = _floors(nodes, self._floor_namer(root))
            own = _sketch(root, nodes, floors, self.path_of)
            layout = _joined(outer.layout, own.layout)
            code = [*outer.code, *own.code]
            files = [
                *code,
                *(p for it in layout.lores for p in (*it.story_files, it.plans_file) if p),
                *(folder for _, folder in outer.folders + own.folders),
            ]
            seen: Any = layout, own.folders, [*map(stamp_of, files)], _looks(nodes), self._outer[0]
            if seen == self._seen:
                return
            self._seen, self._fault = seen, ""
            self._version += 1
            _paint(own, floors)
            self._review(layout, outer, own, code)
        except (DataError, OSError) as error:
            if self._fault != (fault := f"its floor cannot be read: {error}"):
                self._fault, self._version = fault, self._version + 1

    def _review(self, layout: Layout, outer: Sketch, own: Sketch, code: list[str]) -> None:
        tiles, levels = outer.tiles | own.tiles, outer.levels | own.levels
        folders = outer.folders + own.folders
        review = Review(
            levels,
            lambda *key: tiles[key],
            layout,
            read_code(code),
            has_box=bool(folders),
            missing_media=partial(missing_media, folders),
        )
        self.layout, self.names, self._problems = layout, review.names, {}
        for problem in review.problems:
            self._problems.setdefault(problem.path, []).append(problem.cause)

    def _floor_namer(self, root: Node) -> Callable[[Node], str]:
        def name(head: Node) -> str:
            if not (prefix := self._place[1]):
                return ""
            return prefix if head is root else f"{prefix}/{root.get_path_to(head)}"

        return name

    def _outer_sketch(self, root: Node) -> Sketch:
        if self._holder is None:
            path = "" if is_world(root) else str(root.scene_file_path)
            self._holder = path and SceneUses().outermost_holder(path)
        if not self._holder or (stamp := stamp_of(self._holder)) == self._outer[0]:
            return self._outer[1]
        self._outer = stamp, Sketch()
        packed = ResourceLoader.load(self._holder)
        if isinstance(packed, PackedScene) and (top := packed.instantiate()) is not None:
            try:
                self._outer = stamp, self._around(top, str(root.scene_file_path))
            except (DataError, OSError):
                self._outer = (), Sketch()
                raise
            finally:
                top.free()
        return self._outer[1]

    def _around(self, top: Node, scene: str) -> Sketch:
        """All that a holder has, but for its first instance of the edited scene."""
        nodes = list(walk(top, children_first=True))
        inner = next((it for it in nodes if it.scene_file_path == scene), None)
        owner = None if inner is None else owner_in_editor(inner)
        if inner is None or owner is None or owner is inner:
            return Sketch()
        self._place = str(top.get_path_to(inner)), str(owner.get_path_to(inner))
        floors = _floors(nodes, lambda head: "")
        others = [it for it in nodes if it is not inner and not inner.is_ancestor_of(it)]
        sketch = _sketch(top, others, floors, None)
        _paint(sketch, [it for it in floors if it.head in others])
        return sketch


def sentence(cause: str) -> str:
    """A cause as the editor shows it. A path or a file at its start keeps its spelling."""
    first = cause.partition(" ")[0]
    text = cause[:1].upper() + cause[1:] if first.isalpha() else cause
    return text if text.endswith((".", "?")) else f"{text}."


def _floors(nodes: list[Node], name: Callable[[Node], str]) -> list[EditedFloor]:
    floors = [EditedFloor(it, name(it)) for it in nodes if is_level(it)]
    taken = {layer for floor in floors for layer in floor.layers}
    return floors + [EditedFloor(it, name(it)) for it in nodes if is_layer(it) and it not in taken]


def _sketch(
    root: Node, nodes: list[Node], floors: list[EditedFloor], path_of: Callable[[Node], str] | None
) -> Sketch:
    surfaces = {it: (floor.name, name) for floor in floors for it, name in floor.layers.items()}
    layout = LayoutReader(root, surfaces, path_of).read(nodes)
    return Sketch(layout, code=code_files(nodes, layout.lores), folders=media_folders(nodes))


def _paint(sketch: Sketch, floors: list[EditedFloor]) -> None:
    for floor in floors:
        sketch.levels[floor.name] = floor.level
        for layer, name in floor.layers.items():
            sketch.tiles[floor.name, name] = floor.table(layer).nums_by_name()


def _joined(outer: Layout, own: Layout) -> Layout:
    return Layout(
        lores=outer.lores + own.lores,
        pieces=outer.pieces + own.pieces,
        figures=outer.figures + own.figures,
        markers=outer.markers + own.markers,
    )


def _looks(nodes: list[Any]) -> list[object]:
    """What a layout does not hold, and yet decides a picture or a warning."""
    seen: list[object] = []
    for node in nodes:
        files = [path_in(node, it) for it in ("tiles_file", "rules_file")]
        if is_layer(node):
            painted = hash(bytes(node.get_tile_map_data_as_array()))
            tile_set = node.tile_set
            seen += [painted, node.get("bounds"), tile_set and tile_set.get_instance_id()]
            files.append(tile_set.resource_path if tile_set else "")
        elif figure_kind(node):
            seen += [node.get_instance_id(), *map(node.get, _ACTORS_OWN)]
            files += [path_in(node, it) for it in ("actors_file", "dialogue_file")]
        seen += [(it, stamp_of(it)) for it in files if it]
    return seen
