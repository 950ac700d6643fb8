"""Play from here, in the editor: a click on a cell, or F6 on a floor."""

from __future__ import annotations

from godot import Color, EditorInterface, InputEventMouse, InputEventMouseButton, MouseButton

from ....grid import Cell
from ..._scenes.project_files import SceneUses
from ..._views.tree import walk
from ..kinds import Kind
from ..play.request import Request
from ..scene import ShownFloor
from ..widgets import toast, tool_button
from .canvas import Canvas

_FREE, _SOLID = Color(0.42, 1, 0.56), Color(1, 0.27, 0.27)


class PlayTool:
    """While its button is down, the next click on a cell starts the game there."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._asked: tuple[str, Cell] | None = None
        tip = (
            "Click a cell to play from there, with the game's own hero and rules.\n"
            "The title is skipped, and the player's saves stay as they are."
        )
        self.button = tool_button("Play Here", "Play", tip, lambda _: canvas.queue_redraw())

    def play(self, floor: ShownFloor, cell: Cell) -> None:
        """Start the game on a cell."""
        root = self._canvas.scene.root
        if not root.scene_file_path:
            toast("Save the scene first: a game is played from its files.")
        elif floor.terrain.path_map.is_solid(*cell):
            toast(f"The hero cannot stand on {cell}, which is solid. Pick a free cell.")
        else:
            self.button.button_pressed = False
            self._asked = str(root.get_path_to(floor.head)), cell
            try:
                EditorInterface.play_current_scene()
            finally:
                self._asked = None

    def arguments_to_run(self, scene: str) -> list[str]:
        """What to add to the command line of a scene that the editor is about to run."""
        if self._asked is not None:
            return Request(scene, *self._asked).arguments()
        root, floors = self._canvas.scene.root, self._canvas.scene.floors
        is_floor = root and root.scene_file_path == scene and floors and floors[0].head is root
        if not is_floor or any(map(Kind.INPUT.fits, walk(root))):
            return []
        return Request(scene).arguments() if SceneUses().users_of(scene) else []

    def draw(self) -> None:
        if self.button.button_pressed and (pointed := self._canvas.pointed()):
            floor, cell = pointed
            colour = _SOLID if floor.terrain.path_map.is_solid(*cell) else _FREE
            self._canvas.draw_cells(floor, [cell], Color(colour, 0.35), colour)

    def take(self, event: InputEventMouse) -> bool:
        if not (self.button.button_pressed and isinstance(event, InputEventMouseButton)):
            return False
        if event.button_index == MouseButton.RIGHT:
            return self.cancel()
        if event.button_index != MouseButton.LEFT:
            return False
        if not event.pressed and (pointed := self._canvas.pointed()):
            self.play(*pointed)
        return True

    def cancel(self) -> bool:
        was_on, self.button.button_pressed = self.button.button_pressed, False
        return bool(was_on)

    def hint(self) -> str:
        return "Click the cell to play from. Esc cancels." if self.button.button_pressed else ""
