"""The first screen of a game."""

from __future__ import annotations

from functools import partial

from godot import Color, Engine, Node, ProjectSettings, export, push_error

from ...history import SaveError
from .._ui.widgets import INK
from . import flow
from .editor import NO_WORLD, lacks
from .screen import LISTS, ON_TITLE, MenuScreen


class TitleScreen(MenuScreen):
    """Offers to continue, to begin a new game, to load, the settings, and to quit.

    The world waits behind it before its first tick. Going back to the title replaces the world's
    scene with a new instance. It is skipped by `--record`, `--watch` and `--verify`, and when the
    editor plays from a floor. With no `heading` and no `picture` it shows the project's name.

    "Continue" loads the newest save, and needs a `GridHistory`. "Load" also needs a `SlotsScreen`.
    On the web there is no "Quit". Clear an entry's text to leave it out.
    """

    saves_on_leaving = export(bool, default=True)
    """Whether the autosave is written when the player leaves for the title or closes the window."""
    continue_text = export(str, default="Continue", group="Entries")
    """The entry that loads the newest save."""
    new_game_text = export(str, default="New game", group="Entries")
    """The entry that begins a game. It asks first if there is an autosave."""
    load_text = export(str, default="Load", group="Entries")
    """The entry that leads to the slots."""
    quit_text = export(str, default="Quit", group="Entries")
    """The entry that ends the program."""
    listed_on = export(int, flags=LISTS)
    """The screens that have a further entry for it."""
    shade = export(Color, default=INK, group="Layout")
    """The colour that is laid over the game behind it."""

    grid_role = "title"
    _grid_panel_type, _grid_heading_type = "TitlePanel", "ScreenBanner"
    _grid_is_centred, _grid_has_back = True, False

    def _notification(self, what: int) -> None:
        if Engine.is_editor_hint():
            return
        if what == Node.NOTIFICATION_READY:
            flow.begin(self.grid_stack, self)
        elif what == Node.NOTIFICATION_WM_CLOSE_REQUEST and self.grid_stack.uses(self):
            try:
                if self.saves_on_leaving and not self.is_open:
                    flow.autosave(self.grid_stack)
            except SaveError as error:
                push_error(str(error))

    def _grid_cancel(self) -> None:
        """There is nothing to go back to."""

    def _grid_heading(self) -> str:
        if self.heading or self.picture is not None:
            return str(self.heading)
        return str(ProjectSettings.get_setting("application/config/name"))

    def _grid_fill(self) -> None:
        stack = self.grid_stack
        try:
            saves = flow.saved_games(stack)
        except SaveError as error:
            saves = []
            self._grid_panel.add_text(error.faults[0].cause, "ScreenWarning")
        whole = [slot.name for slot in saves if not slot.problem]
        if flow.has_saves(stack):
            newest = partial(flow.start, stack, whole[0] if whole else "")
            self._grid_offer(self.continue_text, newest, enabled=bool(whole))
        begin = partial(flow.start, stack)
        if flow.AUTOSAVE in whole:
            begin = partial(self.ask, "A new game takes the place of the autosave.", "Begin", begin)
        self._grid_offer(self.new_game_text, begin)
        if flow.has_saves(stack) and (slots := stack.find("slots")):
            self._grid_offer(self.load_text, slots.open, enabled=bool(saves))
        self._grid_add_extras(ON_TITLE)
        self._grid_add_entry(stack.find("settings"), ON_TITLE)
        if flow.can_quit():
            self._grid_offer(self.quit_text, partial(flow.quit_game, stack))

    def _grid_warnings(self) -> list[str]:
        return super()._grid_warnings() + [NO_WORLD] * lacks(self, "world")
