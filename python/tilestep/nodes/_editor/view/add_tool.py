"""The Add menu: pick a kind of node, and click its cell."""

from __future__ import annotations

from godot import Color, InputEventMouse, InputEventMouseButton, MenuButton, MouseButton, load

from ..._scenes.edited import is_level, is_world
from ..._views.tree import later
from ..new_nodes import FLOOR, OFFERS, Offer, add_floor, add_node
from ..widgets import icon, toast
from .canvas import Canvas

_CELL = Color(0.35, 0.8, 1)
_MENU = (*OFFERS, FLOOR)


class AddTool:
    """A floor is added at once. Anything else goes on the next cell that is clicked."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._offer: Offer | None = None
        menu = self.menu = MenuButton()
        menu.text, menu.icon, menu.flat = "Add", icon("Add"), False
        menu.tooltip_text = "Pick a door, a person or the like, and click its cell. Or add a floor."
        menu.theme_type_variation = "FlatMenuButton"
        menu.about_to_popup.connect(self._list)
        menu.get_popup().id_pressed.connect(self._choose)

    def draw(self) -> None:
        if self._offer and (pointed := self._canvas.pointed()):
            self._canvas.draw_cells(pointed[0], [pointed[1]], Color(_CELL, 0.35), _CELL)

    def take(self, event: InputEventMouse) -> bool:
        if not (self._offer and isinstance(event, InputEventMouseButton)):
            return False
        if event.button_index == MouseButton.RIGHT:
            return self.cancel()
        if event.button_index != MouseButton.LEFT:
            return False
        if not event.pressed and (pointed := self._canvas.pointed()):
            if not pointed[0].is_editable():
                toast(f"{pointed[0].name} is not made of GridLayers of this scene. Open its own.")
            else:
                add_node(self._offer, *pointed)
            self._offer = self._offer if event.shift_pressed else None
            self._canvas.queue_redraw()
        return True

    def cancel(self) -> bool:
        was_on, self._offer = self._offer is not None, None
        return was_on

    def hint(self) -> str:
        if self._offer is None:
            return ""
        return f"Click the cell for the {self._offer.title}. Hold Shift to add more. Esc cancels."

    def _list(self) -> None:
        """Not before it is needed, since a new project's icons may not have been imported yet."""
        popup = self.menu.get_popup()
        popup.clear()
        for number, offer in enumerate(_MENU):
            if offer is FLOOR:
                popup.add_separator("", len(_MENU))
            popup.add_icon_item(load(offer.picture), offer.title, number)

    def _choose(self, number: int) -> None:
        self._offer = None if _MENU[number] is FLOOR else _MENU[number]
        self._canvas.queue_redraw()
        if self._offer is not None:
            return
        model, scene = self._canvas.floors[0], self._canvas.scene
        head = model.head
        if is_level(head) and head is not scene.root and is_world(head.get_parent()):
            add_floor(model, scene.floors)
            later(self.menu, self._canvas.frame)  # By then the tools have read the new floor.
        else:
            toast("Floors are GridLevels directly below a GridWorld. Open the scene of the world.")
