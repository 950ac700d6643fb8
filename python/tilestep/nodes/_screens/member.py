"""The base of all that lies over the game: the screens, and the bar of stats."""

from __future__ import annotations

from godot import CanvasLayer, Engine, Node, Theme, export

from ..._unpromised import Internal, internal
from ...world import World
from .editor import exported_values, is_selected
from .stack import Stack

_LOOKS_A_SECOND = 20
_LOOKS_IN_EDITOR = 3


class ScreenLayer(CanvasLayer):
    """Base of the screens and of the bar of stats. They find their world, and each other."""

    theme = export(Theme)
    """Its look. Without one it has that of the `GameScreens`, the project's, or a plain one."""

    grid_stack: Internal[Stack]
    grid_role: Internal[str] = ""
    grid_is_spare: Internal[bool] = False

    _grid_wait = 0.0
    _grid_previewed: object = None

    @property
    def world(self) -> World | None:
        """The world of the game. None while there is no game, and in the editor."""
        game = self.grid_stack.game
        return None if game is None else game.world

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_INTERNAL_PROCESS:
            self._grid_wait -= self.get_process_delta_time()
            if self._grid_wait <= 0:
                self.grid_look()
        elif what == Node.NOTIFICATION_ENTER_TREE:
            self.grid_stack = Stack.join(self)
            if Engine.is_editor_hint():
                self.set_process_internal(True)
            else:
                self.process_mode = Node.PROCESS_MODE_ALWAYS
        elif what == Node.NOTIFICATION_EXIT_TREE and hasattr(self, "grid_stack"):
            self.grid_stack.leave(self)

    def _get_configuration_warnings(self) -> list[str]:
        return (
            self._grid_warnings() if self.is_inside_tree() and hasattr(self, "grid_stack") else []
        )

    @internal
    def grid_look(self) -> None:
        """Catch up with the game, or in the editor with the inspector."""
        if not Engine.is_editor_hint():
            self._grid_wait = 1 / _LOOKS_A_SECOND
            self._grid_follow()
            return
        self._grid_wait = 1 / _LOOKS_IN_EDITOR
        if not hasattr(self, "grid_stack"):  # A script that is attached later enters no tree.
            self.grid_stack = Stack.join(self)
        stack, shown = self.grid_stack, is_selected(self)
        if self.grid_is_spare:
            shown = self.grid_role == "title" and is_selected(self.get_parent())
        children = [(it, it.get("text"), it.get("visible")) for it in self.get_children()]
        others = [exported_values(it) for it in stack.members] if shown else exported_values(self)
        now = shown, children, others, stack.theme_for(self), self._grid_warnings()
        if now != self._grid_previewed:
            self._grid_previewed = now
            self._grid_preview(selected=shown and stack.uses(self))
            self.update_configuration_warnings()

    def _grid_follow(self) -> None:
        """Look at the game. It is called often, while internal processing is on."""

    def _grid_preview(self, *, selected: bool) -> None:
        """Show in the editor what it will look like."""

    def _grid_warnings(self) -> list[str]:
        return []
