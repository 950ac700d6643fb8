"""What a node would walk and see, worked out from its exports."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import Any

from godot import Node

from ...._check import is_kit_yaml
from ....grid import Cell, FaceDirection
from ....levels._internal import round_of, seen_cells
from ....motion import Plan, load_plans
from ....world import DataError
from ..._scenes.edited import owner_in_editor
from ..._scenes.project_files import files_ending
from ..._views.tile_appearance import Look, Looks
from ..scene import ShownFloor, file_in
from .rehearsal import Figure, Pose, Walk, enter, walk_plan, walk_round


def plans_for(node: Node) -> dict[str, Plan]:
    """Those of its world's `plans_file`. If the scene shows none, all that the project has."""
    own = file_in(owner_in_editor(node) or node, "plans_file")
    plans: dict[str, Plan] = {}
    for path in [own] if own else filter(is_kit_yaml, files_ending(".yaml", ".yml")):
        # Most hold something else. A plan file's faults are logged when it is saved.
        with suppress(DataError):
            plans = load_plans(path) | plans
    return plans


def waypoints_of(node: Node) -> list[Cell]:
    """Those that it has now."""
    return [(point.x, point.y) for point in node.get("waypoints") or ()]


class Route:
    """The walk of a node on a floor: by `plan` if one is given, and else round `points`."""

    def __init__(self, node: Any, floor: ShownFloor, points: list[Cell], plan: Plan | None) -> None:
        self.points, self.plan = points, plan
        self.start = floor.cell_at(node.global_position)
        layer, name = floor.layer_of(node), node.get("tile_name")
        assert layer is not None
        table, size = floor.table(layer), node.get("size") if name is not None else None
        self._looks = Looks(layer, table)
        num = None if name == "" else next(iter(table.nums_of(name or "")), 0)
        size = (max(1, size.x), max(1, size.y)) if size is not None else (1, 1)
        walker = enter(floor, Figure(floor.layers[layer], self.start, num, size))
        self._num, self._ground = walker.tile.num, walker.terrain.path_map
        self._faces = next((it.faces for it in table.faces if self._num in it.faces.values()), {})
        self._sight, angle = node.get("sight") or 0, node.get("sight_angle")
        self._angle = 360 if angle is None else angle
        self._seen: dict[tuple[Cell, FaceDirection], list[Cell]] = {}
        if plan is not None:
            self.walk: Walk = walk_plan(walker, plan)
        else:
            goals = round_of(self.start, points, back_and_forth=bool(node.get("back_and_forth")))
            self.walk = walk_round(walker, goals, node.get("speed") or 2, node.get("pause") or 0)

    def seen_from(self, pose: Pose) -> list[Cell]:
        """The cells on which it would see the hero at one moment."""
        key = pose.origin, pose.face
        if key not in self._seen:
            sees = self._sight and self._ground.in_bounds(*pose.origin)
            cells = seen_cells(self._ground, *key, self._sight, self._angle) if sees else []
            self._seen[key] = [it for it in cells if not self._ground.is_solid(*it)]
        return self._seen[key]

    @cached_property
    def ever_seen(self) -> list[Cell]:
        """The cells that come into its sight at any time."""
        return sorted({cell for pose in self.walk.poses for cell in self.seen_from(pose)})

    def look_at(self, pose: Pose) -> Look | None:
        """Its picture at one moment."""
        return self._looks[self._faces.get(pose.face, self._num)]
