"""The bar that shows the hero's health, the stories' stats and some items."""

from __future__ import annotations

from functools import partial
from typing import Any

from godot import (
    Control,
    Engine,
    FlowContainer,
    HBoxContainer,
    Label,
    Node,
    PanelContainer,
    Texture2D,
    TextureRect,
    Vector2,
    export,
    push_warning,
)

from ..._data.words import unknown
from ...world import HookController
from .._ui.theme import add_styled, em, picture_side, plain_screen
from .._ui.widgets import add
from .._views.tree import later
from .editor import NO_WORLD, lacks
from .game import Game, in_words
from .member import ScreenLayer

_Cell = tuple[str, tuple[Texture2D, ...], str, str]
"""Its node's name, its pictures, the name that it shows, and its value."""
_MOST_HEARTS = 20


class StatsBar(ScreenLayer):
    """Shows the hero's health, the stories' stats, and how many he has of some items.

    It reads the game, so it is right after an undo or a load too. A stat or an item is shown by its
    picture, or else by its name; a stat's name of up to three letters is written in capitals. An
    item is left out while the hero has none, and has no number if its `stack` is 1. With nothing to
    show, the bar is hidden. A `Theme` can style `StatsPanel`, `StatsName` and `StatsValue`.
    """

    shows_health = export(bool, default=True)
    """Whether it shows the hit points of a hero who is an actor."""
    shows_stats = export(bool, default=True)
    """Whether it shows stats."""
    shows_items = export(bool, default=True)
    """Whether it shows items."""
    stats = export(list[str])
    """The stats to show, in order. Empty for all."""
    items = export(list[str])
    """The items to show, in order. Empty for all that the hero carries."""
    pictures = export(dict[str, Texture2D], group="Pictures")
    """Pictures for stats and items, by name. An item otherwise has that of the item table."""
    hearts = export(list[Texture2D], group="Pictures")
    """The pictures of a heart from empty to full, one hit point apart, to show in place of numbers.

    With three, a hit point is half a heart. More than 20 hearts are shown as numbers again.
    """
    pictures_folder = export(str, default="res://data/items", folder=True, group="Pictures")
    """Where the items' pictures are that are no tiles."""
    place = export(Vector2, group="Layout")
    """Where it is: (0, 0) is the top left of the screen, and (1, 1) its bottom right."""
    vertical = export(bool, group="Layout")
    """Whether it is a column, and not a row."""

    grid_role = "stats"
    _grid_panel: PanelContainer | None = None
    _grid_game: Game | None = None
    _grid_hook: HookController | None = None
    _grid_read: object = None
    _grid_layout: object = None

    @property
    def panel(self) -> PanelContainer:
        """The control that holds it all. Each value's box has the name of its stat or item."""
        if self._grid_panel is None:
            screen = plain_screen()
            panel = self._grid_panel = add_styled(screen, PanelContainer(), "StatsPanel")
            self._grid_flow = add(panel, FlowContainer(), mouse_filter=Control.MOUSE_FILTER_IGNORE)
            panel.mouse_filter, panel.visible = Control.MOUSE_FILTER_IGNORE, False
            self.add_child(screen, False, Node.INTERNAL_MODE_FRONT)
            panel.minimum_size_changed.connect(self._grid_fit)
            screen.resized.connect(self._grid_start_afresh)
        return self._grid_panel

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY:
            self._grid_strays: set[str] = set()
            self.set_process_internal(True)
            if not Engine.is_editor_hint():  # Its controls are made as the scene loads.
                later(self, self._grid_look_if_shown)
        elif what == Node.NOTIFICATION_TRANSLATION_CHANGED:
            self._grid_start_afresh()
        elif what == Node.NOTIFICATION_EXIT_TREE:
            self._grid_attach(None)

    def _grid_look_if_shown(self) -> None:
        if self.is_inside_tree():
            self._grid_follow()

    def _grid_start_afresh(self) -> None:
        self._grid_read = self._grid_layout = self._grid_previewed = None

    def _grid_attach(self, game: Game | None) -> None:
        if self._grid_hook is not None:
            self._grid_hook.unload()
        self._grid_game, self._grid_read, self._grid_hook = game, None, None
        if game is not None:
            follow = partial(later, self, self._grid_follow)
            self._grid_hook = game.world.add_hook(on_restore=lambda _: follow())

    def _grid_follow(self) -> None:
        stack = self.grid_stack
        game = stack.game if stack.uses(self) else None
        if game is not self._grid_game:
            self._grid_attach(game)
        if game is None:
            if self._grid_panel is not None:
                self._grid_panel.hide()
            return
        bag = game.bag if self.shows_items else None
        names = [] if bag is None else list(self.items) or bag.keys()
        counts = {name: bag.count(name) for name in names if bag is not None and name in bag}
        read = game.health if self.shows_health else None, self._grid_stats(game), counts
        if read != self._grid_read:
            self._grid_read = read
            self._grid_show(self._grid_cells(game, *read))

    def _grid_stats(self, game: Game) -> dict[str, Any]:
        if not self.shows_stats:
            return {}
        values: Any = game.stories.stats if game.stories else {}
        known = list(values)
        for name in self.stats if game.world.ticks_played else ():
            if name not in known and name not in self._grid_strays:
                self._grid_strays.add(name)
                push_warning(f"{self.name}: {unknown('stat', name, known)}")
        return {name: values[name] for name in list(self.stats) or known if name in known}

    def _grid_cells(
        self,
        game: Game | None,
        health: tuple[int, int] | None,
        stats: dict[str, Any],
        counts: dict[str, int],
    ) -> list[_Cell]:
        cells = [] if health is None else [self._grid_health(*health)]
        for name, value in stats.items():
            title = name.upper() if len(name) <= len("atk") else in_words(name)
            text = f"{value:g}" if isinstance(value, float) else str(value)
            cells.append(_cell(name, self.pictures.get(name), title, text))
        for name, count in counts.items():
            picture = self.pictures.get(name)
            if picture is None and game is not None:
                picture = game.picture(name, self.pictures_folder)
            item = game and game.item(name)
            text = "" if item and item.stack == 1 else str(count)
            cells.append(_cell(name, picture, item.name if item else in_words(name), text))
        return cells

    def _grid_health(self, hp: int, most: int) -> _Cell:
        hearts = list(self.hearts)
        each = len(hearts) - 1
        if each < 1 or not all(hearts) or most > each * _MOST_HEARTS:
            return _cell("Health", None, "HP", f"{hp}/{most}")
        shown = (hearts[max(0, min(each, int(hp) - first))] for first in range(0, int(most), each))
        return "Health", tuple(shown), "", ""

    def _grid_show(self, cells: list[_Cell]) -> None:
        panel = self.panel
        flow, theme = self._grid_flow, self.grid_stack.theme_for(self)
        layout = [(name, len(pictures), title) for name, pictures, title, _ in cells], theme
        if layout != self._grid_layout:
            self._grid_layout, panel.theme, flow.vertical = layout, theme, self.vertical
            flow.add_theme_constant_override("h_separation", em(panel) * 3 // 4)
            flow.add_theme_constant_override("v_separation", 0)
            for old in flow.get_children():
                flow.remove_child(old)
                old.queue_free()
            for name, count, title in layout[0]:
                _add_box(flow, name, count, title)
        for box, (_, pictures, _, value) in zip(flow.get_children(), cells, strict=True):
            for rect, picture in zip(box.get_children(), pictures, strict=False):
                side = picture_side(panel)
                rect.texture = picture
                rect.custom_minimum_size = Vector2(side * picture.get_size().aspect(), side)
            label = box.get_node("Value")
            label.text, label.visible = value, bool(value)
        panel.visible = bool(cells)
        self._grid_fit()

    def _grid_fit(self) -> None:
        panel, flow = self.panel, self._grid_flow
        if not panel.is_inside_tree():
            return
        screen, axis = panel.get_parent_area_size(), int(self.vertical)
        gap = 0 if self.vertical else flow.get_theme_constant("h_separation")
        length = sum(it.get_combined_minimum_size()[axis] + gap for it in flow.get_children()) - gap
        # It wraps before it reaches the pause button.
        length = max(0, min(length + 1, screen[axis] - 4 * em(panel)))
        flow.custom_minimum_size = Vector2(0, length) if self.vertical else Vector2(length, 0)
        panel.reset_size()
        panel.position = ((screen - panel.size) * self.place).round()

    def _grid_preview(self, *, selected: bool) -> None:
        if self.grid_is_spare:
            return
        self._grid_layout = None
        stats = dict.fromkeys(self.stats if self.shows_stats else (), 0)
        counts = dict.fromkeys(self.items if self.shows_items else (), 1)
        self._grid_show(
            self._grid_cells(None, (5, 6) if self.shows_health else None, stats, counts)
        )

    def _grid_warnings(self) -> list[str]:
        found = [NO_WORLD] * lacks(self, "world") if Engine.is_editor_hint() else []
        if len(self.hearts) == 1 or not all(self.hearts):
            found.append("Give its Hearts at least two pictures, from empty to full, or none.")
        return found


def _cell(name: str, picture: Texture2D | None, title: str, value: str) -> _Cell:
    return (name, (picture,), "", value) if picture else (name, (), title, value)


def _add_box(flow: Control, name: str, pictures: int, title: str) -> None:
    box = add(flow, HBoxContainer(), name=name, mouse_filter=Control.MOUSE_FILTER_IGNORE)
    box.add_theme_constant_override(
        "separation", em(box) // (8 if title == "" else 3) * (pictures < 2)
    )
    for _ in range(pictures):
        rect = add(box, TextureRect(), expand_mode=TextureRect.EXPAND_IGNORE_SIZE)
        rect.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
        rect.texture_filter = Control.TEXTURE_FILTER_NEAREST
        rect.mouse_filter = Control.MOUSE_FILTER_IGNORE
    if title:
        add_styled(box, Label(), "StatsName", text=title)
    value = add_styled(box, Label(), "StatsValue", name="Value")
    value.size_flags_horizontal = Control.SIZE_EXPAND | Control.SIZE_SHRINK_END
