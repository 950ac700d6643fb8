"""What the hero finds, buys and uses: items, chests, pots, doors and potions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilestep import Cell, Drop, Drops, Trigger

if TYPE_CHECKING:
    from .dungeon import Dungeon


def read_loot(text: str) -> tuple[str, int]:
    """The item and count of a marker's "key" or "coin 5"."""
    match text.split():
        case [item]:
            return item, 1
        case [item, count] if count.isdecimal() and int(count) > 0:
            return item, int(count)
    raise ValueError(f'expected an item and perhaps a count, as in "coin 5", not "{text}"')


class Items:
    """Fills the hero's inventory, which the kit saves, and carries out `game.drink`."""

    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon, self._tiles, self._settings = dungeon, dungeon.tiles, dungeon.settings
        self._player, self._bag = dungeon.player, dungeon.player.inventory
        dungeon.realm.on_trigger("collect", self._collect)
        dungeon.realm.on_trigger("unlock", self._unlock)
        dungeon.realm.on_trigger("open_chest", self._open_chest)
        dungeon.world.on_command("game.drink", self._drink)
        dungeon.player.add_hook(on_pick_up=self._picked_up)
        # A shop or a gift puts things straight into the inventory.
        dungeon.talks.add_hook(on_prompt=self._use_up, on_end=self._use_up)

    def give(self, item: str, count: int = 1) -> None:
        """Hand the hero something that she has found."""
        self._bag.add(item, count)
        self._found(item, count)

    def smash(self, cell: Cell) -> bool:
        """Break the pot on a cell, and leave its marker's `loot` there. False if there is none."""
        dungeon = self._dungeon
        if "pot" not in self._tiles.names_at(cell):
            return False
        self._tiles.replace(cell, "pot", None)
        dungeon.emit("break", cell)
        if (loot := dungeon.marked("loot", cell)) is not None:
            item, count = read_loot(loot)
            layer, picture = dungeon.hero.tile.layer, self._tiles.number(item)
            Drops.of(dungeon.world).place(item, count, layer, cell, num=picture)
        return True

    def _collect(self, trigger: Trigger) -> None:
        # A monster's drop shows the same picture, but is dynamic, and the kit picks it up.
        if trigger.tile is None:
            item = self._tiles.name_of(trigger.num)
            self._tiles.replace(trigger.cell, item, None)
            self.give(item)

    def _picked_up(self, player: object, drop: Drop) -> None:
        self._found(drop.item, drop.count)

    def _found(self, item: str, count: int) -> None:
        if item == "coin":
            self._dungeon.counters.coins += count
        if item != "ember":
            sounds = {"coin": "coin", "heart": "heart", "heart_container": "heart"}
            self._dungeon.emit(sounds.get(item, "key"))
        self._use_up()

    def _use_up(self, *_: object) -> None:
        """Some things act at once."""
        if self._dungeon.world.restoring:
            return
        while self._bag.remove("heart"):
            self._player.heal(self._settings.heart)
        while self._bag.remove("heart_container"):
            self._player.max_hp += self._settings.heart_container
            self._player.heal(self._player.max_hp)
        if "ember" in self._bag:
            self._dungeon.progress.win()

    def _unlock(self, trigger: Trigger) -> None:
        if self._bag.remove("key"):
            self._tiles.replace(trigger.cell, "door", "door_open")
            self._dungeon.emit("door", trigger.cell)
        else:
            self._dungeon.signs.notice = self._settings.texts.locked
            self._dungeon.emit("locked", trigger.cell)

    def _open_chest(self, trigger: Trigger) -> None:
        dungeon = self._dungeon
        item, count = read_loot(dungeon.marked("chest", trigger.cell) or "coin")
        self._tiles.replace(trigger.cell, "chest", "chest_open")
        dungeon.emit("chest", trigger.cell)
        what = self._settings.item_names[item].counted(count)
        dungeon.signs.notice = self._settings.texts.found.replace("{what}", what)
        self.give(item, count)

    def _drink(self) -> None:
        dungeon, player = self._dungeon, self._player
        if not dungeon.may_act:
            return
        if "potion" not in self._bag:
            dungeon.signs.notice = self._settings.texts.no_potion
        elif player.hp == player.max_hp:
            dungeon.signs.notice = self._settings.texts.healthy
        else:
            if not dungeon.hero.mover.moving:  # In mid-step it belongs to that move.
                dungeon.undo.mark()
            self._bag.remove("potion")
            player.heal(self._settings.potion)
            dungeon.emit("drink")
