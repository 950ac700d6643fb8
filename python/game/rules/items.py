"""What the hero finds, buys and uses, and what is heard and read when a piece does its job."""

from tilestep import Cell, Conversations, Drop, Piece, PieceKind, Pieces, Undo

from .events import Emit, Event
from .hero import Hero
from .hints import Hints
from .progress import Progress
from .settings import Settings
from .tiles import Tiles

_SOUNDS = {"coin": Event.COIN, "heart": Event.HEART, "heart_container": Event.HEART}


class Items:
    """The floors' nodes open the doors and fill the bag. This adds the game's own to that.

    It also carries out `game.drink`.
    """

    def __init__(
        self,
        hero: Hero,
        tiles: Tiles,
        hints: Hints,
        progress: Progress,
        settings: Settings,
        emit: Emit,
    ) -> None:
        self._hero, self._tiles, self._hints = hero, tiles, hints
        self._pieces = Pieces.of(hero.world)
        self._progress, self._settings, self._emit = progress, settings, emit
        self._world, self._player, self._bag = hero.world, hero.player, hero.player.inventory
        for piece in self._pieces:
            if piece.item and piece.item not in settings.item_names:
                where = piece.properties["path"]
                raise ValueError(f'{where}: "{piece.item}" is not in item_names of data/game.yaml')
        self._pieces.add_hook(on_use=self._used, on_refuse=self._refused)
        self._world.on_command("game.drink", self._drink)
        self._player.add_hook(on_pick_up=self._picked_up)
        # A shop or a gift puts things straight into the inventory.
        Conversations.of(self._world).add_hook(on_prompt=self._use_up, on_end=self._use_up)

    def strike(self, cell: Cell) -> bool:
        """The sword meets a cell. True if that lights a crystal or breaks a pot."""
        return any(
            piece.use()
            for piece in self._pieces.at(self._hero.floor, *cell)
            if piece.kind is PieceKind.SWITCH
            or (piece.kind is PieceKind.CHEST and self._shows(piece, "pot"))
        )

    def _shows(self, piece: Piece, tile: str) -> bool:
        return tile in self._tiles.names_at(piece.cell)

    def _used(self, piece: Piece) -> None:
        match piece.kind:
            case PieceKind.DOOR:
                self._emit(
                    Event.GATE if self._shows(piece, "gate_open") else Event.DOOR, piece.cell
                )
            case PieceKind.SWITCH:
                self._emit(Event.CRYSTAL, piece.cell)
            case PieceKind.PICKUP:
                self._found(piece.item, piece.count)
            case PieceKind.CHEST if not self._shows(piece, "chest_open"):
                self._emit(Event.BREAK, piece.cell)
            case PieceKind.CHEST:
                self._emit(Event.CHEST, piece.cell)
                if piece.count:
                    what = self._settings.item_names[piece.item].counted(piece.count)
                    self._hints.notice = self._settings.texts.found.replace("{what}", what)
                    self._found(piece.item, piece.count)

    def _refused(self, piece: Piece) -> None:
        texts = self._settings.texts
        self._hints.notice = texts.locked if self._shows(piece, "door") else texts.barred
        self._emit(Event.LOCKED, piece.cell)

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

    def _drink(self) -> None:
        player = self._player
        if not self._hero.may_act:
            return
        if "potion" not in self._bag:
            self._hints.notice = self._settings.texts.no_potion
        elif player.hp == player.max_hp:
            self._hints.notice = self._settings.texts.healthy
        else:
            if not self._hero.walker.mover.moving:  # In mid-step it belongs to that move.
                Undo.of(self._world).mark()
            self._bag.remove("potion")
            player.heal(self._settings.potion)
            self._emit(Event.DRINK)
