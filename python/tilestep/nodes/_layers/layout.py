"""Reads the nodes of pieces, actors and markers as a `Layout`.

It goes by their exports alone, since a script that the editor does not run has no class there.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from godot import Marker2D, Node, TileMapLayer

from ...grid import Cell, FaceDirection
from ...levels import PieceKind, Presser
from ...levels._internal import FigureSpec, Layout, PieceSpec, Spot, Words, round_of
from .._views.tree import ancestors, cell_under
from .markers import Surfaces, properties
from .roles import figure_kind, is_piece, kit_export, read_lore, stray_line, text_of

# An export that only this kind has, of those after it.
_KINDS = {
    "needs_all": PieceKind.DOOR,
    "spills": PieceKind.CHEST,
    "item_title": PieceKind.PICKUP,
    "pressed_by": PieceKind.PLATE,
    "far_doors": PieceKind.SWITCH,
    "far_target": PieceKind.STAIRS,
    "once": PieceKind.ZONE,
}
_EXPORTS = {
    PieceKind.DOOR: ("key", "keeps_key", "unlocked", "needs_flag", "needs_all", "locked_lines"),
    PieceKind.CHEST: ("key", "keeps_key", "locked_lines", "item", "count", "by_hand", "spills"),
    PieceKind.PICKUP: ("item", "count", "item_title"),
    PieceKind.SWITCH: ("by_hand",),
    PieceKind.ZONE: ("needs_flag",),
}
_STAYS = {
    PieceKind.DOOR: "stays_open",
    PieceKind.PLATE: "stays_on",
    PieceKind.SWITCH: "stays_on",
    PieceKind.ZONE: "once",
}
_SIGNALS = ("used", "changed", "refused", "interacted", "saw_hero")


class LayoutReader:
    """Nodes that lie on none of the `surfaces` are passed over. Paths are from `root`."""

    def __init__(
        self, root: Node, surfaces: Surfaces, path_of: Callable[[Node], str] | None = None
    ) -> None:
        self._root, self._surfaces = root, surfaces
        self._path_of = path_of or (lambda it: str(it.name if it is root else root.get_path_to(it)))

    def read(self, nodes: Iterable[Node]) -> Layout:
        """The layout of some nodes, which come in the order in which they get ready."""
        lores, pieces, figures, markers = [], [], [], []
        for node in nodes:
            if read_lore(node):
                lores.append(read_lore(node, self._path_of(node)))
            kind, is_marker = figure_kind(node), isinstance(node, Marker2D)
            if not (kind or is_marker or is_piece(node)) or (spot := self.spot(node)) is None:
                continue
            if kind:
                figures.append(self._figure(node, kind, spot))
            elif is_marker:
                markers.append(spot)
            else:
                pieces.append(self._piece(node, spot))
        return Layout(tuple(lores), tuple(pieces), tuple(figures), tuple(markers))

    def spot(self, node: Any) -> Spot | None:
        """Where a node stands. A marker may lie anywhere below its level."""
        layer = next((it for it in ancestors(node) if it in self._surfaces), None)
        name = str(node.name) if layer is None else str(layer.get_path_to(node))
        if layer is None and isinstance(node, Marker2D):
            levels = (it for it in ancestors(node) if it.get("tiles_file") is not None)
            level = next(levels, None)
            layer = next((it for it in self._surfaces if level and level.is_ancestor_of(it)), None)
        if not isinstance(layer, TileMapLayer) or layer.tile_set is None:
            return None
        floor, layer_name = self._surfaces[layer]
        is_sized = figure_kind(node) or piece_kind(node) is PieceKind.ZONE
        size = _cell(node.get("size")) if is_sized and not isinstance(node, Marker2D) else (1, 1)
        size = max(1, size[0]), max(1, size[1])
        where = floor, layer_name, cell_under(node, layer), size
        return Spot(f"{floor}/{name}", self._path_of(node), *where)

    def _piece(self, node: Node, spot: Spot) -> PieceSpec:
        kind = piece_kind(node)
        names = ("sets_flag", *_EXPORTS.get(kind, ()))
        names += () if kind is PieceKind.ZONE else ("tile_name", "changed_tile")
        given = {name: node.get(name) for name in names}
        given |= {k: it.strip() for k, it in given.items() if isinstance(it, str)}
        if kind in _STAYS:
            given["stays"] = bool(node.get(_STAYS[kind]))
        if kind is PieceKind.PLATE:
            given["pressed_by"] = Presser[node.get("pressed_by")]
        if kind in (PieceKind.PLATE, PieceKind.SWITCH):
            given["targets"] = self._targets(node, node.get("doors"), node.get("far_doors"))
        if kind is PieceKind.STAIRS:
            given["targets"] = self._targets(node, [node.get("target")], [node.get("far_target")])
            given["facing"] = FaceDirection(node.get("facing"))
        return PieceSpec(
            kind,
            spot,
            words=_words(node, "story_lines", "story_name"),
            properties=properties(node, self._root),
            is_scripted=_is_scripted(node),
            **given,
        )

    def _targets(self, node: Node, near: Iterable[Any], far: Iterable[str]) -> tuple[str, ...]:
        """A node that is gone, or is on no floor, keeps its path, for the message."""
        names = []
        for path in filter(None, map(str, near or ())):
            found = node.get_node_or_null(path)
            is_placed = found is not None and (
                is_piece(found) or figure_kind(found) or isinstance(found, Marker2D)
            )
            spot = self.spot(found) if is_placed else None
            names.append(path if spot is None else spot.name)
        return tuple(filter(None, dict.fromkeys([*names, *(it.strip() for it in far or ())])))

    def _figure(self, node: Node, kind: str, spot: Spot) -> FigureSpec:
        points = [_cell(it) for it in kit_export(node, "waypoints") or ()]
        talk = _words(node, "story_lines", "story_name")
        if not talk and kind == "npc" and (line := stray_line(node)):
            talk = Words("say: " + line.replace("{", "{{").replace("}", "}}"))
        items = node.get("drops" if kind == "monster" else "items") if kind != "npc" else None
        return FigureSpec(
            kind,
            spot,
            text_of(node, "actor_name") if node.get("actors_file") else str(node.name),
            talk,
            text_of(node, "speaker"),
            bool(node.get("dialogue_file") and (node.get("dialogue") or node.get("actors_file"))),
            node.get("in_party") is True,
            round_of(spot.cell, points, back_and_forth=node.get("back_and_forth") is True),
            text_of(node, "plan_name"),
            _number(node.get("pause"), 1.0),
            max(0.01, _number(node.get("speed"), 2.0)),
            _number(kit_export(node, "sight"), 0.0),
            _number(node.get("sight_angle"), 360.0),
            _words(node, "seen_lines", "seen_story"),
            tuple(map(str, items or ())),
            _is_scripted(node),
        )


def piece_kind(node: Node) -> PieceKind:
    """Which kind the node of a piece is."""
    return next((it for name, it in _KINDS.items() if node.get(name) is not None), PieceKind.SIGN)


def _words(node: Node, lines: str, story: str) -> Words:
    return Words(text if isinstance(text := node.get(lines), str) else "", text_of(node, story))


def _number(value: object, usual: float) -> float:
    return float(value) if isinstance(value, int | float) else usual


def _cell(vector: Any) -> Cell:
    return vector.x, vector.y


def _is_scripted(node: Node) -> bool:
    script = node.get_script()
    if script is not None and not script.resource_path.startswith("res://addons/tilestep/"):
        return True
    return any(node.has_signal(it) and node.has_connections(it) for it in _SIGNALS)
