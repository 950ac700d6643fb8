"""The sheet over the 2D view, on which the tools draw and from which they get the mouse."""

from __future__ import annotations

import math
from functools import reduce
from typing import Any, Protocol

from godot import (
    Color,
    Control,
    EditorInterface,
    InputEvent,
    InputEventMouse,
    Node,
    PackedVector2Array,
    Rect2,
    Transform2D,
    Vector2,
    Vector2i,
)

from ....grid import Cell
from ..scene import EditedScene, ShownFloor
from .badges import outline_of

_MARGIN_IN_CELLS = 1.5


class ViewTool(Protocol):
    """One of those that share the sheet."""

    def draw(self) -> None:
        """Draw on the sheet."""

    def take(self, event: InputEventMouse) -> bool:
        """Act on the mouse. True keeps the event from the other tools and from the editor."""

    def cancel(self) -> bool:
        """Escape was pressed. True if that has ended something."""

    def hint(self) -> str:
        """What to say in the view's corner."""


class Canvas(Control):
    """A child of the 2D view, which gets each event that no tool takes.

    The editor's own hooks serve only a plugin that edits the selected node, and these tools work
    whatever is selected.
    """

    def __init__(self, scene: EditedScene) -> None:
        super().__init__()
        self.scene = scene
        self.tools: list[ViewTool] = []
        self.pointer: Vector2 | None = None
        """Where the mouse is, while it is over the view."""
        self.floors: list[ShownFloor] = []
        """Those that the tools work on. None of them overlap."""
        self.name, self.show_behind_parent = "TilestepCanvas", True
        self.mouse_filter = Control.MOUSE_FILTER_PASS
        self.set_anchors_preset(Control.PRESET_FULL_RECT)

    def attach(self) -> None:
        """Lie over the 2D view, and be drawn whenever that is."""
        screens = EditorInterface.get_editor_main_screen()
        view = screens.find_children("*", "CanvasItemEditorViewport", True, False)[0]
        view.add_child(self)
        view.move_child(self, 0)
        view.draw.connect(self.queue_redraw)
        self.mouse_exited.connect(self._leave)

    def choose_floors(self, current: ShownFloor | None) -> None:
        """Of floors that lie on top of each other, take `current`, or else the front one."""
        self.floors, boxes = [], list[Rect2]()
        for floor in filter(None, (current, *reversed(self.scene.floors))):
            if floor.is_sound and floor.is_visible() and floor not in self.floors:
                own = _box_of(floor)
                if not any(own.intersects(other) for other in boxes):
                    self.floors.append(floor)
                    boxes.append(own)
        self.queue_redraw()

    def frame(self) -> None:
        """Zoom and scroll the 2D view, so that its floors fill it from the top.

        The room below them is what the TileMap panel will take.
        """
        if not (self.floors and self.size.x > 0 and self.size.y > 0):
            return
        box = reduce(lambda one, other: one.merge(other), map(_box_of, self.floors))
        grid = self.floors[0].grid
        assert grid is not None
        box = box.grow(grid.tile_set.tile_size.x * grid.global_scale.x * _MARGIN_IN_CELLS)
        fitting = min(self.size.x / box.size.x, self.size.y / box.size.y)
        zoom = math.floor(fitting * 2) / 2 if fitting >= 1 else fitting
        # The editor lets a script set its view only as a person does, through these controls.
        view = self.get_parent()
        view.find_children("*", "EditorZoomWidget", True, False)[0].emit_signal(
            "zoom_changed", zoom
        )
        left = box.get_center().x - self.size.x / zoom / 2
        for kind, value in ("HScrollBar", left), ("VScrollBar", box.position.y):
            bar = view.find_children("*", kind, False, False)[0]
            bar.min_value = min(bar.min_value, value)
            bar.max_value = max(bar.max_value, value + bar.page)
            bar.value = value

    def view(self) -> Transform2D:
        """From the scene to this sheet."""
        view: Transform2D = EditorInterface.get_editor_viewport_2d().global_canvas_transform
        return view

    def cell_under(self, floor: ShownFloor, point: Vector2) -> Cell:
        """The cell of a floor at a point of this sheet."""
        return floor.cell_at(self.view().affine_inverse() * point)

    def pointed(self) -> tuple[ShownFloor, Cell] | None:
        """The floor and cell under the mouse."""
        for floor in self.floors if self.pointer is not None and self._is_live() else ():
            assert self.pointer is not None
            if floor.terrain.in_bounds(*(cell := self.cell_under(floor, self.pointer))):
                return floor, cell
        return None

    def point_of(self, floor: ShownFloor, cell: Cell) -> Vector2:
        """The centre of a cell on this sheet."""
        point: Vector2 = self.view() * floor.centre_of(cell)
        return point

    def draw_cells(
        self, floor: ShownFloor, cells: Any, fill: Color, line: Color | None = None
    ) -> None:
        """Tint cells, and outline them."""
        grid = floor.grid
        assert grid is not None
        place, corners = self.view() * grid.global_transform, outline_of(grid.tile_set)
        for cell in cells:
            centre = grid.map_to_local(Vector2i(*cell))
            points = [place * (centre + corner) for corner in corners]
            self.draw_colored_polygon(PackedVector2Array(points), fill)
            if line is not None:
                self.draw_polyline(PackedVector2Array([*points, points[0]]), line, 2.0)

    def _draw(self) -> None:
        for tool in reversed(self.tools) if self._is_live() else ():
            tool.draw()

    def _gui_input(self, event: InputEvent) -> None:
        if isinstance(event, InputEventMouse) and self._is_live():
            self.pointer = event.position
            if any(tool.take(event) for tool in self.tools):
                self.accept_event()
            if any(tool.hint() for tool in self.tools):
                self.queue_redraw()

    def _input(self, event: InputEvent) -> None:
        is_ours = self.is_visible_in_tree() and event.is_action_pressed("ui_cancel")
        if is_ours and any(tool.cancel() for tool in self.tools):
            self.get_viewport().set_input_as_handled()
            self.queue_redraw()

    def _leave(self) -> None:
        self.pointer = None
        self.queue_redraw()

    def _is_live(self) -> bool:
        """Between an edit and the next reading, the floors may have lost nodes."""
        root: Node | None = EditorInterface.get_edited_scene_root()
        return root is self.scene.root and not self.scene.is_stale()


def _box_of(floor: ShownFloor) -> Rect2:
    ground = floor.terrain.floor
    (left, top), box = ground.origin, Rect2(floor.centre_of(ground.origin), Vector2())
    for x in (left, left + ground.width - 1):
        for y in (top, top + ground.height - 1):
            box = box.expand(floor.centre_of((x, y)))
    return box.grow(0.5)
