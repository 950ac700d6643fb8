"""One screen of a menu: the base of the kit's screens, and of a game's own."""

from __future__ import annotations

from collections.abc import Callable

from godot import (
    Button,
    CanvasItem,
    Color,
    Control,
    Engine,
    InputEvent,
    InputMap,
    Label,
    Node,
    PanelContainer,
    RenderingServer,
    Texture2D,
    Vector2,
    export,
    signal,
)

from ..._unpromised import internal
from .._ui.widgets import INK
from .._views.tree import later
from .editor import unknown_action
from .member import ScreenLayer
from .navigation import Navigator
from .panel import CENTRE, LEFT, Action, ScreenPanel

ON_TITLE, ON_PAUSE = 1, 2
LISTS = ("Title", "Pause")
_FADE = 0.12


class MenuScreen(ScreenLayer):
    """A screen of the game's own, such as credits or a monster manual, and the base of the kit's.

    It is hidden until it is opened: from its entry on the title or the pause screen, by its
    `action`, or by `open()`. While a screen is open the scene tree and the world are paused, and a
    command takes effect at once. In the editor it shows while it is selected; for that, a script
    that extends it must be a tool.

    A `Button` that is its child becomes an entry, and any other `Control` stands above the entries.
    They move into the panel when it first opens, so name them as `%Unique` from then on. Children
    of other kinds, such as a `Sprite2D`, are its backdrop. For rows that depend on the game,
    override `fill`.

    The arrows, the `move_*` actions, the D-pad and the stick mark an entry. Enter, `interact` and
    (A) press it, and Esc and (B) go back. Every text is translated. A `Theme` can style the types
    `ScreenPanel`, `TitlePanel`, `ScreenBanner`, `ScreenHeading`, `ScreenText`, `ScreenNote`,
    `ScreenWarning`, `ScreenRow` and `ScreenButton`, or just the panels, labels and buttons.
    """

    opened = signal()
    """It has been opened, and is about to be filled."""
    closed = signal()
    """It has been closed. One that only lies under another screen is still open."""

    heading = export(str)
    """Its first line, and the text of its entry on other screens."""
    text = export(str, multiline=True)
    """A paragraph below the heading."""
    picture = export(Texture2D)
    """A picture above the panel, such as a logo."""
    listed_on = export(int, default=ON_PAUSE, flags=LISTS)
    """The screens that have an entry for it."""
    action = export(str)
    """An input action that opens it during play, and closes it again."""
    place = export(Vector2, default=Vector2(0.5, 0.5), group="Layout")
    """Where the panel is: (0, 0) is the top left of the screen, and (1, 1) its bottom right."""
    width = export(float, default=22.0, range=(4, 60, 0.5), group="Layout")
    """The panel's least width, in multiples of the font's size."""
    shade = export(Color, default=Color(INK, 0.6), group="Layout")
    """The colour that is laid over the game behind it."""

    _grid_panel_type, _grid_heading_type = "ScreenPanel", "ScreenHeading"
    _grid_is_centred = False
    _grid_has_back = True
    _grid_made: ScreenPanel | None = None
    _grid_navigator: Navigator

    @property
    def is_open(self) -> bool:
        """Whether it is in view, or under a screen that it has led to."""
        return self.is_inside_tree() and self in self.grid_stack.open

    @property
    def panel(self) -> PanelContainer:
        """The control that holds its heading and its entries."""
        return self._grid_panel.box

    def open(self) -> None:
        """Show it, over any screen that is open."""
        if not self.is_inside_tree():
            raise RuntimeError("a screen can only be opened once it is in the scene tree")
        self.grid_stack.push(self)

    def close(self) -> None:
        """Go back to the screen below it, or else to the game."""
        if self.is_open:
            self.grid_stack.close_from(self.grid_stack.open.index(self))

    def close_all(self) -> None:
        """Close every screen, so that the game goes on."""
        self.grid_stack.close_from(0)

    def fill(self) -> None:
        """Override this to add rows. It is called with an empty panel each time that it shows."""

    def refresh(self) -> None:
        """Fill it anew, if it is in view."""
        if self.is_open and self.grid_stack.open[-1] is self:
            self._grid_draw()
            self._grid_navigator.listen(True)
            self._grid_navigator.mark_again()

    def add_row(
        self,
        text: str,
        action: Callable[[], object] | None = None,
        *,
        note: str = "",
        picture: Texture2D | None = None,
        help: str = "",
        enabled: bool = True,
    ) -> Button:
        """In `fill`: add an entry, with a `note` at its right, and `help` for when it is marked.

        After its `action` the screen is filled anew. A finger's first tap on a row that has `help`
        only marks it. To begin on a row other than the first, call its `grab_focus()`.
        """
        row = self._grid_panel.add_row(text, action, note, picture)
        if not enabled:
            row.disabled, row.focus_mode = True, Control.FOCUS_NONE
        if help:
            self._grid_panel.helps[row] = help
        return row

    def add_text(self, text: str) -> Label:
        """In `fill`: add a paragraph."""
        return self._grid_panel.add_text(text)

    def add_button(self, text: str, action: Callable[[], object]) -> Button:
        """In `fill`: add a small button beside "Back", which does not scroll with the rows."""
        return self._grid_panel.add_foot(text, action)

    def tell(self, heading: str, text: str) -> None:
        """Show a message over it, until the player goes back."""
        self._grid_pop_up(_Question(), heading, text)

    def ask(self, question: str, yes: str, action: Callable[[], object]) -> None:
        """Ask before something is lost. `yes` is the text of the button that calls `action`."""
        screen = _Question()
        screen.answer = yes, action
        self._grid_pop_up(screen, "", question)

    @internal
    def grid_open(self) -> None:
        panel = self._grid_panel
        for child in self.get_children():
            if isinstance(child, Control):
                panel.adopt(child)
        self.visible = True
        self._grid_navigator.forget()
        panel.scroll.scroll_vertical = 0
        self.opened.emit()
        self.refresh()
        self.create_tween().tween_property(panel.frame, "modulate:a", 1.0, _FADE).from_(0.0)

    @internal
    def grid_cover(self) -> None:
        self._grid_navigator.listen(False)
        self._grid_panel.frame.hide()
        self._grid_panel.shade.visible = self.shade.a == 1

    @internal
    def grid_close(self) -> None:
        self._grid_navigator.listen(False)
        self._grid_panel.frame.hide()
        self.visible = False
        self.closed.emit()

    @property
    @internal
    def grid_is_offered(self) -> bool:
        """Whether the game has any use for it."""
        return True

    @property
    def _grid_panel(self) -> ScreenPanel:
        if self._grid_made is None:
            panel = self._grid_made = ScreenPanel(self, self._grid_press)
            panel.alignment = CENTRE if self._grid_is_centred else LEFT
            panel.box.theme_type_variation = self._grid_panel_type
            panel.heading.theme_type_variation = self._grid_heading_type
            if not Engine.is_editor_hint():
                navigator = self._grid_navigator = Navigator()
                navigator.panel, navigator.back = panel, self._grid_cancel
                navigator.sound, navigator.intercept = self._grid_sound, self._grid_intercept
                self.add_child(navigator, False, Node.INTERNAL_MODE_BACK)
                navigator.listen(False)
                panel.screen.resized.connect(lambda: later(self, self.refresh))
        return self._grid_made

    def _notification(self, what: int) -> None:
        if Engine.is_editor_hint():
            return
        if what == Node.NOTIFICATION_READY:
            self.visible = self.is_open
        elif what == Node.NOTIFICATION_TRANSLATION_CHANGED and self._grid_made is not None:
            later(self, self.refresh)

    def _unhandled_input(self, event: InputEvent) -> None:
        if self._grid_is_own_action(event) and self._grid_may_open():
            self.get_viewport().set_input_as_handled()
            self.open()

    def _grid_may_open(self) -> bool:
        stack = self.grid_stack
        if not stack.is_in_play or stack.game is None or stack.game.is_watched:
            return False
        return stack.uses(self) and self.grid_is_offered

    def _grid_is_own_action(self, event: InputEvent) -> bool:
        action = self.action
        return bool(action and InputMap.has_action(action) and event.is_action_pressed(action))

    def _grid_intercept(self, event: InputEvent) -> bool:
        """Whether the screen takes an event before it can move the mark."""
        if self.grid_stack.is_changing:
            return True
        if is_taken := self._grid_is_own_action(event) and not event.is_action("ui_accept"):
            self._grid_cancel()
        return is_taken

    def _grid_cancel(self) -> None:
        self._grid_sound("back")
        self.close()

    def _grid_sound(self, name: str) -> None:
        self.grid_stack.sound(name)

    def _grid_press(self, button: Button, action: Action) -> None:
        if self._grid_navigator.is_first_tap and button in self._grid_panel.helps:
            return
        if action != self._grid_cancel:
            self._grid_sound("confirm")
        action()
        if self and not button.is_queued_for_deletion():
            self.refresh()

    def _grid_heading(self) -> str:
        return str(self.heading)

    def _grid_fill(self) -> None:
        """Add the rows of one of the kit's screens, which calls `fill` where the game's go."""
        self.fill()

    def _grid_draw(self) -> None:
        panel = self._grid_panel
        panel.clear()
        panel.frame.theme = self.grid_stack.theme_for(self)
        panel.frame.visible = panel.shade.visible = True
        self._grid_fill()
        panel.heading.text, panel.text.text = self._grid_heading(), self.text
        panel.place, panel.width, panel.shade.color = self.place, self.width, self.shade
        panel.picture.texture = self.picture
        if self._grid_has_back:
            panel.add_foot("Back", self._grid_cancel)
        panel.finish()

    def _grid_add_extras(self, where: int) -> None:
        """Add the entries of the screens that are listed here, and the game's own."""
        stack = self.grid_stack
        for screen in sorted(stack.members, key=lambda it: it.grid_role != "items"):
            if screen.grid_role != "settings":
                self._grid_add_entry(screen, where)
        self._grid_panel.place_own()
        self.fill()

    def _grid_add_entry(self, screen: object, where: int) -> None:
        if not isinstance(screen, MenuScreen) or screen is self or not screen.listed_on & where:
            return
        if self.grid_stack.uses(screen) and screen.grid_is_offered:
            self.add_row(screen.heading or str(screen.name), screen.open)

    def _grid_offer(self, text: str, action: Action, *, enabled: bool = True) -> None:
        """Add an entry, unless the game has cleared its text."""
        if text:
            self.add_row(text, action, enabled=enabled)

    def _grid_pop_up(self, screen: MenuScreen, heading: str, text: str) -> None:
        screen.heading, screen.text, screen.theme = heading, text, self.theme
        screen.listed_on = 0
        screen.closed.connect(screen.queue_free)
        self.add_child(screen, False, Node.INTERNAL_MODE_BACK)
        screen.open()

    def _grid_preview(self, *, selected: bool) -> None:
        if (old := self._grid_made) is not None:
            self._grid_made = None
            for control in (old.shade, old.screen):
                control.queue_free()
        # Only what is drawn changes, since the children's own properties would be saved.
        for child in self.get_children():
            if isinstance(child, CanvasItem):
                shown = selected and child.visible and not isinstance(child, Control)
                RenderingServer.canvas_item_set_visible(child.get_canvas_item(), shown)
                if selected and isinstance(child, Control):
                    self._grid_panel.adopt(child.duplicate(0))
        if selected:
            self._grid_draw()

    def _grid_warnings(self) -> list[str]:
        return unknown_action(self.action)


class _Question(MenuScreen):
    """A message, or a question on which the harmless answer is the one that is marked."""

    answer: tuple[str, Action] | None = None
    _grid_has_back = False

    def fill(self) -> None:
        self.width = 28
        self.add_button("Cancel" if self.answer else "Back", self._grid_cancel)
        if self.answer is not None:
            self.add_button(self.answer[0], self._agree)

    def _agree(self) -> None:
        assert self.answer is not None
        self.close()
        self.answer[1]()
