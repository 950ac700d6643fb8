"""The menu of a game that is under way."""

from __future__ import annotations

from functools import partial

from godot import (
    Button,
    CanvasLayer,
    Control,
    DisplayServer,
    Engine,
    InputEvent,
    InputEventMouseMotion,
    InputEventScreenTouch,
    Node,
    export,
)

from ...history import SaveError
from .._ui.actions import ensure_action
from .._ui.theme import add_styled, em, plain_screen
from . import flow
from .editor import NO_WORLD, lacks
from .screen import LISTS, ON_PAUSE, MenuScreen

_BUTTON_SECONDS = 3.0
_BUTTON_LAYER = 100


class PauseScreen(MenuScreen):
    """Pauses the game, and leads to the other screens.

    Its `action` opens it; if the InputMap lacks that, it is added with Esc and Start. So does a
    button in the top right corner, which is always there on a touch screen, and otherwise shows
    when the mouse moves. It stays shut while a recording is watched.

    Undo and restart need a `GridHistory`, and saving and loading a `SlotsScreen` too. With no
    `TitleScreen` its last entry quits. Clear an entry's text to leave it out.
    """

    heading = export(str, default="Paused")
    """Its first line."""
    action = export(str, default="pause")
    """The input action that opens it, and closes it again."""
    shows_button = export(bool, default=True)
    """Whether there is a button that opens it, for the mouse and for fingers."""
    resume_text = export(str, default="Resume", group="Entries")
    """The entry that goes back to the game."""
    undo_text = export(str, default="Undo a move", group="Entries")
    """The entry that sends `history.undo`."""
    restart_text = export(str, default="Restart", group="Entries")
    """The entry that sends `history.restart`."""
    save_text = export(str, default="Save", group="Entries")
    """The entry that leads to the slots, to save."""
    load_text = export(str, default="Load", group="Entries")
    """The entry that leads to the slots, to load."""
    leave_text = export(str, default="Leave the game", group="Entries")
    """The entry that leads to the title. It writes the autosave, or else asks first."""
    listed_on = export(int, flags=LISTS)
    """The screens that have an entry for it."""
    width = export(float, default=17.0, range=(4, 60, 0.5), group="Layout")
    """The panel's least width, in multiples of the font's size."""

    grid_role = "pause"
    _grid_has_back = False
    _grid_button: Button | None = None
    _grid_button_time = 0.0

    def _notification(self, what: int) -> None:
        if Engine.is_editor_hint():
            return
        if what == Node.NOTIFICATION_READY:
            if self.action:
                ensure_action(self.action, "menu")
            self.set_process_internal(DisplayServer.is_touchscreen_available())
        elif what == Node.NOTIFICATION_INTERNAL_PROCESS:
            self._grid_button_time -= self.get_process_delta_time()

    def _input(self, event: InputEvent) -> None:
        if isinstance(event, InputEventMouseMotion | InputEventScreenTouch):
            self._grid_button_time = _BUTTON_SECONDS
            self.set_process_internal(True)

    def _grid_follow(self) -> None:
        is_wanted = self._grid_button_time > 0 or DisplayServer.is_touchscreen_available()
        is_shown = is_wanted and self.shows_button and self._grid_may_open()
        if is_shown and self._grid_button is None:
            self._grid_button = self._grid_make_button()
        if self._grid_button is not None:
            self._grid_button.visible = is_shown
        self.set_process_internal(is_wanted)

    def _grid_make_button(self) -> Button:
        layer, screen = CanvasLayer(), plain_screen()
        layer.layer = _BUTTON_LAYER
        layer.add_child(screen)
        self.add_child(layer, False, Node.INTERNAL_MODE_BACK)
        button: Button = add_styled(screen, Button(), "ScreenButton", name="Pause", text="II")
        button.theme, button.focus_mode = self.grid_stack.theme_for(self), Control.FOCUS_NONE
        unit = em(button)
        button.custom_minimum_size = 2 * unit, 2 * unit
        button.set_anchors_and_offsets_preset(Control.PRESET_TOP_RIGHT, margin=unit // 4)
        button.grow_horizontal = Control.GROW_DIRECTION_BEGIN
        button.pressed.connect(self.open)
        return button

    def _grid_fill(self) -> None:
        stack = self.grid_stack
        game = stack.game
        self._grid_offer(self.resume_text, self.close)
        self._grid_add_extras(ON_PAUSE)
        if game is None or (game.history is not None and game.history.undo_enabled):
            can_undo = game is not None and game.can_undo
            self._grid_offer(self.undo_text, partial(self._grid_send, "undo"), enabled=can_undo)
            self._grid_offer(self.restart_text, partial(self._grid_send, "restart"))
        if flow.has_saves(stack) and (slots := stack.find("slots")):
            self._grid_offer(self.save_text, slots.open_to_save)
            self._grid_offer(self.load_text, slots.open)
        self._grid_add_entry(stack.find("settings"), ON_PAUSE)
        if stack.find("title") or flow.can_quit():
            self._grid_offer(self.leave_text, self._grid_leave)

    def _grid_send(self, command: str) -> None:
        if (world := self.world) is not None:
            world.send(f"history.{command}")
        self.close_all()

    def _grid_leave(self) -> None:
        stack, loss = self.grid_stack, self.tr("All that is not saved will be lost.")
        title = stack.find("title")
        leave = partial(flow.quit_game if title is None else flow.to_title, stack)
        if title is None or not title.saves_on_leaving or not flow.has_saves(stack):
            self.ask(loss, "Leave", leave)
            return
        try:
            flow.autosave(stack)
        except SaveError as error:
            self.ask(f"{loss}\n{error.faults[0].cause}", "Leave", leave)
        else:
            leave()

    def _grid_warnings(self) -> list[str]:
        return [NO_WORLD] * lacks(self, "world")
