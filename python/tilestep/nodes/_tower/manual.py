"""The screen of a floor's monsters."""

from __future__ import annotations

from godot import Engine, Node, export

from ...stories import Tower, TowerMonster
from .._screens.editor import NO_WORLD, lacks
from .._screens.game import Game, in_words
from .._screens.screen import MenuScreen
from .._ui.actions import ensure_action
from . import NO_TOWER


class ManualScreen(MenuScreen):
    """Lists the kinds of monster on the hero's floor of a `Tower`, the cheapest fight first.

    Each has its tile's picture and what a fight would cost. The one that is marked shows its
    figures and powers below the list. If the InputMap lacks its `action`, that is added with M and
    a press of the left stick.
    """

    heading = export(str, default="Monster manual")
    """Its first line, and the text of its entry on the pause screen."""
    action = export(str, default="manual")
    """The input action that opens it during play, and closes it again."""
    needs_item = export(str)
    """An item without which it does not open."""
    titles = export(dict[str, str])
    """What the player calls each monster. By default `red_slime` is "Red slime"."""
    width = export(float, default=28.0, range=(4, 60, 0.5), group="Layout")
    """The panel's least width, in multiples of the font's size."""

    grid_role = "manual"

    @property
    def grid_is_offered(self) -> bool:
        game = self.grid_stack.game
        if Engine.is_editor_hint() or not self.needs_item:
            return True
        return game is not None and self.needs_item in (game.bag or ())

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY and not Engine.is_editor_hint() and self.action:
            ensure_action(self.action, "manual")

    def _grid_fill(self) -> None:
        if (game := self.grid_stack.game) is not None:
            if (tower := Tower.of(game.world)) is None:
                self._grid_panel.add_text(f"It is empty: {NO_TOWER}.", "ScreenWarning")
            else:
                self._grid_list(game, tower)
        self.fill()

    def _grid_list(self, game: Game, tower: Tower) -> None:
        costs = {name: tower.damage(name) for name in tower.monsters_here().values()}
        for name in sorted(costs, key=lambda it: (costs[it] is None, costs[it] or 0)):
            if costs[name] is None:
                note = "You cannot hurt it"
            else:
                words = "Costs {0} HP" if tower.can_win(name) else "Deadly: {0} HP"
                note = self._grid_say(words, costs[name])
            self.add_row(
                self.titles.get(name) or in_words(name),
                note=note,
                picture=game.picture(name, ""),
                help=self._grid_describe(game, tower.monster(name)),
            )
        if not costs:
            self._grid_panel.add_text("There are no monsters on this floor.", "ScreenNote")

    def _grid_describe(self, game: Game, it: TowerMonster) -> str:
        weakness = it.weak_to and self.tr(game.item(it.weak_to).name)
        figures = {
            "HP {0}": it.hp,
            "Attack {0}": it.attack,
            "Defence {0}": it.defence,
            "Gold {0}": it.gold,
        }
        powers = {
            "Blows before your first: {0}.": it.first_strike,
            "Weak to: {0}.": weakness,
            "A step beside it costs {0} HP.": it.zone_damage,
            "A step between two halves your HP.": it.pincer,
        }
        lines = (
            "     ".join(self._grid_say(*pair) for pair in figures.items()),
            " ".join(self._grid_say(words, value) for words, value in powers.items() if value),
        )
        return "\n".join(filter(None, lines))

    def _grid_say(self, words: str, value: object) -> str:
        return str(self.tr(words)).replace("{0}", str(value))

    def _grid_warnings(self) -> list[str]:
        return [NO_WORLD] * lacks(self, "world")
