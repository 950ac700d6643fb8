"""The screen of what the hero carries."""

from godot import export, exposed

from tilestep.nodes import ItemsScreen

from .adventure import Adventure


@exposed
class Inventory(ItemsScreen):
    """The kit's, on which a potion is drunk by the game's own command."""

    adventure = export(Adventure)

    def can_use(self, item: str) -> bool:
        dungeon = self.adventure.dungeon
        return item == "potion" and dungeon.player.hp < dungeon.player.max_hp and dungeon.may_act

    def use(self, item: str) -> None:
        self.adventure.dungeon.world.send("game.drink")
