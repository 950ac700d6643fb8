"""Clicking out the selected node's patrol, and previewing its walk or any plan."""

from __future__ import annotations

import time
from typing import Any

from godot import (
    EditorInterface,
    InputEventMouse,
    InputEventMouseButton,
    MenuButton,
    MouseButton,
    Node,
    Node2D,
    Timer,
    Vector2,
    Vector2i,
)

from ...._data.words import quoted
from ....grid import Cell
from ....motion import Plan
from ..._scenes.edited import is_painted
from ..scene import ShownFloor
from ..widgets import icon, scaled, tool_button
from .canvas import Canvas
from .rehearsal import FRAME
from .route_picture import HANDLE, RoutePicture
from .routes import Route, plans_for, waypoints_of

_OWN_WALK, _STOP = "Its own walk", "Stop"
_HELP = "Click a cell to add a point, or the route to insert one. Esc ends."
_POINT_HELP = "Drag a point to move it. Right-click removes it."


class PatrolTool:
    """Points can always be dragged and removed. They are added while its button is down."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._node: Any = None
        self._floor: ShownFloor | None = None
        self._route: Route | None = None
        self._problem = ""
        self._plan_name = ""
        """One that is being previewed in place of its own walk."""
        self._plans: dict[str, Plan] | None = None
        self._held: int | None = None
        self._began: float | None = None
        """When the preview did, while one plays."""
        self._has_points = False
        tip = (
            f"Click out the patrol of the selected NpcNode or MonsterNode.\n{_HELP}\n{_POINT_HELP}"
        )
        self.button = tool_button("Patrol", "CurveCreate", tip, lambda _: canvas.queue_redraw())
        menu = self.menu = MenuButton()
        menu.text, menu.icon, menu.flat = "Preview", icon("Animation"), False
        menu.tooltip_text = "Watch the selected node's walk, or any plan from its cell."
        menu.theme_type_variation = "FlatMenuButton"
        menu.get_popup().auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
        menu.about_to_popup.connect(self._list_plans)
        menu.get_popup().index_pressed.connect(self._preview)
        self._timer = Timer()
        self._timer.timeout.connect(canvas.queue_redraw)
        menu.add_child(self._timer)

    def select(self, node: Node | None) -> None:
        """Take up the selected node as it is now."""
        floor = self._canvas.scene.floor_of(node) if node else None
        is_thing = (
            isinstance(node, Node2D) and floor and not (node is floor.head or is_painted(node))
        )
        node = node if is_thing and floor and floor.is_sound else None
        if node is not self._node:
            self._held, self.button.button_pressed = None, False
            self._end_preview()
        self._node, self._floor, self._plans = node, floor, None
        self._has_points = node is not None and node.get("waypoints") is not None
        # They stay in the bar, which would otherwise wrap and shift the view under the mouse.
        self.button.disabled, self.menu.disabled = not self._has_points, node is None
        if self._held is None:
            self._rehearse(waypoints_of(node) if node else [])

    def draw(self) -> None:
        if (route := self._live_route()) is None or self._floor is None:
            return
        if self._floor.cell_at(self._node.global_position) != route.start:  # It is being dragged.
            self._rehearse(route.points)
            if (route := self._route) is None:
                return
        picture, poses = RoutePicture(self._canvas, self._floor), route.walk.poses
        seconds = 0 if self._began is None else time.monotonic() - self._began
        pose = poses[int(seconds / FRAME) % len(poses)]
        picture.sight(route.seen_from(pose), route.ever_seen)
        picture.route(route.walk)
        if route.plan is None:
            picture.points(route.points, route.walk, self._held)
        if self._began is not None:
            picture.ghost(pose, route.look_at(pose))

    def take(self, event: InputEventMouse) -> bool:
        route, floor = self._live_route(), self._floor
        if route is None or floor is None or route.plan is not None or not self._has_points:
            return False
        cell, points = self._canvas.cell_under(floor, event.position), list(route.points)
        if not isinstance(event, InputEventMouseButton):
            if self._held is not None and points[self._held] != cell:
                points[self._held] = cell
                self._rehearse(points)
            return self._held is not None
        if not event.pressed:
            if self._held is None or event.button_index != MouseButton.LEFT:
                return False
            is_new, self._held = len(points) > len(waypoints_of(self._node)), None
            self._commit("Add Patrol Point" if is_new else "Move Patrol Point", points)
            return True
        index = self._point_at(event.position)
        if event.button_index == MouseButton.RIGHT and self._held is not None:
            return self.cancel()
        if event.button_index == MouseButton.RIGHT and index is not None:
            self._commit("Remove Patrol Point", points[:index] + points[index + 1 :])
            return True
        if event.button_index != MouseButton.LEFT or (
            index is None and not self.button.button_pressed
        ):
            return False
        if index is None:
            index = _place_for(cell, route)
            points.insert(index, cell)
        self._held = index
        self._rehearse(points)
        return True

    def cancel(self) -> bool:
        if self._held is not None:
            self._held = None
        elif self._began is not None:
            self._end_preview()
        elif self.button.button_pressed:
            self.button.button_pressed = False
        else:
            return False
        self.select(self._node or None)
        return True

    def hint(self) -> str:
        if (route := self._live_route()) is None:
            return self._problem
        lines = [self._problem, *(f"{it.target} {it.why}." for it in route.walk.stops[:3])]
        if self._began is not None:
            lines.append(f"Previewing {self._plan_name or 'its own walk'}. Esc ends.")
        elif route.plan is not None and (self.button.button_pressed or route.points):
            lines.append("It walks its plan. Clear Plan Name for it to walk between points.")
        elif self._canvas.pointer is not None and self._point_at(self._canvas.pointer) is not None:
            lines.append(_POINT_HELP)
        elif self.button.button_pressed:
            lines.append(_HELP)
        return "\n".join(filter(None, lines))

    def _live_route(self) -> Route | None:
        return self._route if self._node and self._node.is_inside_tree() else None

    def _rehearse(self, points: list[Cell]) -> None:
        self._route, self._problem = None, ""
        self._canvas.queue_redraw()
        if not self._node or self._floor is None:
            return
        name = self._plan_name or self._node.get("plan_name")
        plan = self._known_plans().get(name) if name else None
        if name and plan is None:
            self._problem = f"There is no plan {quoted(name)}, or its file has a fault."
        if plan is not None or self._has_points:
            try:
                self._route = Route(self._node, self._floor, points, plan)
            except ValueError as error:
                self._problem = f"Its walk cannot be shown: {error}."

    def _known_plans(self) -> dict[str, Plan]:
        if self._plans is None:
            self._plans = plans_for(self._node)
        return self._plans

    def _point_at(self, spot: Vector2) -> int | None:
        """The last waypoint under a point of the view. While adding, its whole cell counts."""
        if self._route is None or self._floor is None:
            return None
        canvas, floor = self._canvas, self._floor
        cell = canvas.cell_under(floor, spot) if self.button.button_pressed else None
        for index, point in reversed(list(enumerate(self._route.points))):
            if point == cell or canvas.point_of(floor, point).distance_to(spot) <= scaled(
                HANDLE + 2
            ):
                return index
        return None

    def _commit(self, action: str, points: list[Cell]) -> None:
        node = self._node
        if points != waypoints_of(node):
            old, history = node.get("waypoints").duplicate(), EditorInterface.get_editor_undo_redo()
            new = old.duplicate()  # A copy has the export's type.
            new.assign([Vector2i(*point) for point in points])
            history.create_action(action, 0, node)
            history.add_do_property(node, "waypoints", new)
            history.add_undo_property(node, "waypoints", old)
            history.commit_action()
        self._rehearse(points)

    def _list_plans(self) -> None:
        popup, self._plans = self.menu.get_popup(), None
        popup.clear()
        if self._began is not None:
            popup.add_icon_item(icon("Stop"), _STOP)
        if self._has_points:
            popup.add_icon_item(icon("Play"), _OWN_WALK)
        plans = self._known_plans()
        popup.add_separator("Plans" if plans else "The project has no plan file")
        for name in plans:
            popup.add_item(name)
            popup.set_item_metadata(-1, name)

    def _preview(self, index: int) -> None:
        popup = self.menu.get_popup()
        self._plan_name = popup.get_item_metadata(index) or ""
        self.button.button_pressed = False
        if self._plan_name or popup.get_item_text(index) == _OWN_WALK:
            self._began = time.monotonic()
            self._timer.start(FRAME)
        else:
            self._end_preview()
        self._rehearse(waypoints_of(self._node))

    def _end_preview(self) -> None:
        self._plan_name, self._began = "", None
        self._timer.stop()


def _place_for(cell: Cell, route: Route) -> int:
    """Before the point to which the route leads through a cell, or else at the end."""
    legs = route.walk.legs[: len(route.points)]
    return next((it for it, leg in enumerate(legs) if cell in leg[1:-1]), len(route.points))
