"""The screen of what the hero carries."""

from __future__ import annotations

from functools import partial

from godot import Engine, Node, export

from .._ui.actions import ensure_action
from .editor import NO_WORLD, lacks
from .screen import MenuScreen


class ItemsScreen(MenuScreen):
    """Lists the hero's bag, with the names, pictures and descriptions of the stories' item table.

    An item's `picture` is the name of a tile, or else of a file. With none, it has the tile of its
    own name, if there is one. Choosing an item uses it at once, while the game stays paused. If
    its story goes on, to speak for one, the screens close. The screen is not offered in a game
    whose hero has no bag. If the InputMap lacks its `action`, that is added with I and LB.
    """

    heading = export(str, default="Items")
    """Its first line, and the text of its entry on the pause screen."""
    action = export(str, default="items")
    """The input action that opens it during play, and closes it again."""
    pictures_folder = export(str, default="res://data/items", folder=True)
    """Where the items' pictures are that are no tiles."""

    grid_role = "items"

    def can_use(self, item: str) -> bool:
        """Whether an item can be used now. Override it, with `use`, for rules of your own."""
        game = self.grid_stack.game
        return game is not None and game.stories is not None and game.stories.can_use(item)

    def use(self, item: str) -> None:
        """Send the command that uses an item."""
        if (game := self.grid_stack.game) is not None and game.stories is not None:
            game.stories.use(item)

    @property
    def grid_is_offered(self) -> bool:
        if Engine.is_editor_hint():
            return True
        return self.grid_stack.game is not None and self.grid_stack.game.bag is not None

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY and not Engine.is_editor_hint():
            self.call_deferred("_grid_ensure_action")

    def _grid_ensure_action(self) -> None:
        if self.action and self.is_inside_tree() and self.grid_stack.uses(self):
            ensure_action(self.action, "items")

    def _grid_fill(self) -> None:
        game = self.grid_stack.game
        counts = dict(game.bag.items()) if game and game.bag is not None else {}
        table = game.stories.items if game and game.stories else {}
        for name in dict.fromkeys([*(it for it in table if it in counts), *counts]):
            assert game is not None
            item, is_usable = game.item(name), self.can_use(name)
            count = "" if item.stack == 1 else f"\N{MULTIPLICATION SIGN}{counts[name]}"
            self.add_row(
                item.name,
                partial(self._grid_use, name) if is_usable else None,
                note=f"{self.tr('Use')}   {count}".rstrip() if is_usable else count,
                picture=game.picture(name, self.pictures_folder),
                help=item.description,
            )
        if not counts:
            self._grid_panel.add_text("You carry nothing.", "ScreenNote")
        self.fill()

    def _grid_use(self, item: str) -> None:
        self.use(item)
        if (game := self.grid_stack.game) is not None and game.is_talking:
            self.close_all()

    def _grid_warnings(self) -> list[str]:
        return [NO_WORLD] * lacks(self, "world")
