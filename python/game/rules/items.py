"""What the hero finds, buys and uses: items, chests, pots, doors and potions."""

from tilestep import Cell, Conversations, Drop, Drops, Trigger, Undo

from .events import Emit, Event
from .hero import Hero
from .markers import Markers, read_loot
from .progress import Progress
from .settings import Settings
from .signs import Signs
from .tiles import Tiles

_SOUNDS = {"coin": Event.COIN, "heart": Event.HEART, "heart_container": Event.HEART}


class Items:
    """Fills the hero's inventory, which the kit saves, and carries out `game.drink`."""

    def __init__(
        self,
        hero: Hero,
        tiles: Tiles,
        markers: Markers,
        signs: Signs,
        progress: Progress,
        settings: Settings,
        emit: Emit,
    ) -> None:
        self._hero, self._tiles, self._markers, self._signs = hero, tiles, markers, signs
        self._progress, self._settings, self._emit = progress, settings, emit
        self._world, self._player, self._bag = hero.world, hero.player, hero.player.inventory
        hero.realm.on_trigger("collect", self._collect)
        hero.realm.on_trigger("unlock", self._unlock)
        hero.realm.on_trigger("open_chest", self._open_chest)
        self._world.on_command("game.drink", self._drink)
        self._player.add_hook(on_pick_up=self._picked_up)
        # A shop or a gift puts things straight into the inventory.
        Conversations.of(self._world).add_hook(on_prompt=self._use_up, on_end=self._use_up)

    def give(self, item: str, count: int = 1) -> None:
        """Hand the hero something that she has found."""
        self._bag.add(item, count)
        self._found(item, count)

    def smash(self, cell: Cell) -> bool:
        """Break the pot on a cell, and leave its marker's `loot` there. False if there is none."""
        if "pot" not in self._tiles.names_at(cell):
            return False
        self._tiles.replace(cell, "pot", None)
        self._emit(Event.BREAK, cell)
        if (loot := self._markers.value_at("loot", cell)) is not None:
            item, count = read_loot(loot)
            layer, picture = self._hero.walker.tile.layer, self._tiles.number(item)
            Drops.of(self._world).place(item, count, layer, cell, num=picture)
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
            self._progress.counters.coins += count
        if item != "ember":
            self._emit(_SOUNDS.get(item, Event.KEY))
        self._use_up()

    def _use_up(self, *_: object) -> None:
        """Some things act at once."""
        if self._world.restoring:
            return
        while self._bag.remove("heart"):
            self._player.heal(self._settings.heart)
        while self._bag.remove("heart_container"):
            self._player.max_hp += self._settings.heart_container
            self._player.heal(self._player.max_hp)
        if "ember" in self._bag:
            self._progress.win()

    def _unlock(self, trigger: Trigger) -> None:
        if self._bag.remove("key"):
            self._tiles.replace(trigger.cell, "door", "door_open")
            self._emit(Event.DOOR, trigger.cell)
        else:
            self._signs.notice = self._settings.texts.locked
            self._emit(Event.LOCKED, trigger.cell)

    def _open_chest(self, trigger: Trigger) -> None:
        item, count = read_loot(self._markers.value_at("chest", trigger.cell) or "coin")
        self._tiles.replace(trigger.cell, "chest", "chest_open")
        self._emit(Event.CHEST, trigger.cell)
        what = self._settings.item_names[item].counted(count)
        self._signs.notice = self._settings.texts.found.replace("{what}", what)
        self.give(item, count)

    def _drink(self) -> None:
        player = self._player
        if not self._hero.may_act:
            return
        if "potion" not in self._bag:
            self._signs.notice = self._settings.texts.no_potion
        elif player.hp == player.max_hp:
            self._signs.notice = self._settings.texts.healthy
        else:
            if not self._hero.walker.mover.moving:  # In mid-step it belongs to that move.
                Undo.of(self._world).mark()
            self._bag.remove("potion")
            player.heal(self._settings.potion)
            self._emit(Event.DRINK)
