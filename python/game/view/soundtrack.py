"""Chooses the dungeon's sounds and music."""

from godot import Node, export, exposed

from tilestep import Cell, Conversations
from tilestep.nodes import GridHistory

from ..rules.dungeon import Dungeon
from ..rules.events import Event
from .sound import Sound

_CHANGES_MUSIC = (Event.STAIRS, Event.BATTLE, Event.CLEARED, Event.ROAR, Event.DEATH, Event.WON)


@exposed
class Soundtrack(Node):
    """Each event of the rules plays the sound of its name."""

    music = export(dict[str, str])
    """The music of each floor, by its name, where that is not "dungeon"."""

    def listen(self, dungeon: Dungeon, history: GridHistory) -> None:
        """Follow a dungeon from now on."""
        self.dungeon, self.sound = dungeon, Sound.of(self)
        dungeon.add_hook(on_event=self._hear)
        dungeon.world.add_hook(on_restore=self._hear_restore)
        Conversations.of(dungeon.world).add_hook(
            on_prompt=lambda _: self.sound.play("talk"), on_trade=lambda *_: self.sound.play("buy")
        )
        self._quick_slot = history.quick_slot
        history.saved.connect(self._hear_save)
        self.choose_music()

    def choose_music(self) -> None:
        """Play what suits the floor and the fight. The ending's music is the menus' to begin."""
        dungeon = self.dungeon
        if dungeon.won:
            return
        calm = self.music.get(dungeon.floor, "dungeon")
        self.sound.play_music(
            "" if dungeon.player.is_dead else "battle" if dungeon.fighting else calm
        )

    def _hear(self, event: str, _cell: Cell) -> None:
        self.sound.play(event)
        if event in _CHANGES_MUSIC:
            self.call_deferred("choose_music")

    def _hear_save(self, slot: str) -> None:
        if slot == self._quick_slot:
            self.sound.play("save")

    def _hear_restore(self, _world: object) -> None:
        self.sound.play("undo")
        self.call_deferred("choose_music")
