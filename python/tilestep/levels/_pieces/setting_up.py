"""How a layout comes into a world: in the engine, in `Scene.build`, and on trial in the editor."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..._data.words import quoted, unknown
from ...motion import Realm, Stairs
from ...stories import Place, Stories
from ...world._internal import log
from .footing import Footing, TileNames, find_footing, off_the_map
from .pieces import Pieces
from .rounds import Duty
from .scripts import Importer, Scripts
from .specs import FigureSpec, Layout, PieceKind, PieceSpec, Problem, Spot


def set_up_layout(
    realm: Realm, layout: Layout, tiles: TileNames, actors: Mapping[str, Any], importer: Importer
) -> None:
    """Place all that can be placed, and log the rest. `actors` are by their nodes' paths."""
    if layout:
        for problem in Placement(realm, layout, tiles, actors, importer).problems:
            (log.error if problem.is_fatal else log.warning)("%s", problem)


class Placement:
    """One layout as it was put into a realm, with the `problems` that came up."""

    def __init__(
        self,
        realm: Realm,
        layout: Layout,
        tiles: TileNames,
        actors: Mapping[str, Any],
        importer: Importer,
    ) -> None:
        self.realm, self.layout, self.stories = realm, layout, Stories.of(realm.world)
        self.problems: list[Problem] = []
        self.scripts = Scripts(self.stories, self.problems)
        self.footings: dict[str, Footing] = {}
        self._tiles, self._taken = tiles, dict[Place, Spot]()
        pieces = Pieces.of(realm.world)
        for lore in layout.lores:
            self.scripts.add_lore(lore, importer)
        for spot in layout.spots():
            self.stories.places[spot.name] = Place(spot.floor, *spot.cell)
        for spec in layout.pieces:
            try:
                self.footings[spec.spot.name] = self._place(spec)
            except LookupError as error:
                cause = str(error.args[0])
                cause += "" if cause.endswith("?") else "."
                self._complain(spec.spot, f"{cause} It is left out", is_fatal=True)
        duties = list(self._duties(actors))
        pieces.place(self.footings.values(), duties)
        placed = tuple(it.spec for it in self.footings.values())
        self.scripts.add_nodes(replace(layout, pieces=placed))
        for footing in self.footings.values():
            self._look_over(footing, pieces)

    def _place(self, spec: PieceSpec) -> Footing:
        spot, place = spec.spot, Place(spec.spot.floor, *spec.spot.cell)
        if (twin := self.footings.get(spot.name)) is not None:
            raise LookupError(f"{twin.spec.spot.path} has the same name on this floor; rename one")
        if spec.kind is not PieceKind.ZONE and place in self._taken:
            raise LookupError(f"{self._taken[place].path} is on the same cell; move one of them")
        footing = find_footing(spec, self.realm.terrain(spot.floor), self._tiles)
        if spec.kind is PieceKind.STAIRS:
            footing.stairs = self._flight(spec)
        if spec.kind is not PieceKind.ZONE:
            self._taken[place] = spot
        return footing

    def _flight(self, spec: PieceSpec) -> Stairs:
        name, places = next(iter(self.layout.targets_of(spec)), None), self.stories.places
        if name is None:
            raise LookupError("these stairs lead nowhere; pick a Target, or a Far Target")
        if name == spec.spot.name:
            raise LookupError("these stairs lead to themselves; pick another Target")
        if name not in places:
            raise LookupError(f"these stairs lead nowhere: {unknown('target', name, places)}")
        floor, x, y = places[name]
        terrain = self.realm.terrain(floor)
        kinds = [it.kind for it in self.layout.pieces if it.spot.name == name]
        is_walled = terrain.rule_at(x, y).solid and kinds != [PieceKind.STAIRS]
        if is_walled or not terrain.in_bounds(x, y) or not _STOOD_ON.issuperset(kinds):
            raise LookupError(f"nobody can stand on its target, {name}; pick another, or move that")
        return Stairs(floor, (x, y), spec.facing)

    def _look_over(self, footing: Footing, pieces: Pieces) -> None:
        spec = footing.spec
        if spec.kind is PieceKind.PICKUP and spec.count:
            item = pieces[spec.spot.name].item
            self.scripts.define_item(item, spec.item_title, footing.tile_name)
        elif spec.item:
            picture = spec.item if spec.item in self.stories.tiles else ""
            self.scripts.define_item(spec.item, "", picture)
        if spec.kind is PieceKind.STAIRS:
            return
        doors = [it.name for it in pieces if it.kind is PieceKind.DOOR] if spec.targets else []
        for name in (it for it in spec.targets if it not in doors):
            self._complain(spec.spot, f"it opens an {unknown('door', name, doors)}")

    def _duties(self, actors: Mapping[str, Any]) -> Iterator[Duty]:
        for spec in self.layout.figures:
            spec, plans = self._with_goals_on_the_map(spec), self.stories.plans
            if spec.plan_name and spec.plan_name not in plans:
                hint = "" if plans else "; name a Plans File on the world's node"
                cause = f"Plan Name: {unknown('plan', spec.plan_name, plans)}{hint}"
                self._complain(spec.spot, cause, is_fatal=True)
            actor = actors.get(spec.spot.path)
            if spec.is_active and actor and actor.entity and actor.entity.tile is not None:
                yield Duty(spec, actor, actor.entity.tile, plans.get(spec.plan_name))

    def _with_goals_on_the_map(self, spec: FigureSpec) -> FigureSpec:
        terrain = self.realm.terrain(spec.spot.floor)
        for cell in dict.fromkeys(spec.goals):
            if not terrain.in_bounds(*cell):
                self._complain(spec.spot, f"the waypoint {off_the_map(cell, spec.spot)}")
            elif terrain.rule_at(*cell).solid and cell != spec.spot.cell:
                where = f"{cell} is solid on {quoted(spec.spot.floor)}"
                self._complain(spec.spot, f"the waypoint {where}; move it to a free cell")
        return replace(spec, goals=tuple(it for it in spec.goals if terrain.in_bounds(*it)))

    def _complain(self, spot: Spot, cause: str, *, is_fatal: bool = False) -> None:
        self.problems.append(Problem(spot.path, cause, is_fatal))


_STOOD_ON = frozenset({PieceKind.STAIRS, PieceKind.PLATE, PieceKind.PICKUP, PieceKind.ZONE})
