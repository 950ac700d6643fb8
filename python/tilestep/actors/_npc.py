"""The ready-made NPC."""

from __future__ import annotations

from asyncio import CancelledError
from collections.abc import Mapping

from ..motion import Walker
from ..world import HookController, Task
from ..world._words import unknown
from ._bases import BaseNPC, BasePlayer
from ._combat import turn_to, walker_of
from ._conversations import Conversations
from ._dialogue import Dialogue
from ._entity import Entity
from ._inventory import Inventory
from ._specs import NpcSpec
from ._system import ActorSystem


class NpcActor(BaseNPC):
    """Turns to a player who interacts with it, and holds its dialogue, which may be a shop.

    Its entity needs a tile that is a walker, as `spawn_actor` gives it.
    """

    def __init__(self, spec: NpcSpec, dialogues: Mapping[str, Dialogue] | None = None) -> None:
        super().__init__(spec.name)
        dialogues = dialogues or {}
        if spec.dialogue is not None and spec.dialogue not in dialogues:
            raise KeyError(unknown("dialogue", spec.dialogue, dialogues))
        self.spec = spec
        self._dialogue = None if spec.dialogue is None else dialogues[spec.dialogue]
        self._conversation: Task[tuple[str, ...]] | None = None
        self._watch: HookController | None = None

    @property
    def conversation(self) -> Task[tuple[str, ...]] | None:
        """Its latest conversation. Awaiting that gives the events that it passed."""
        return self._conversation

    def bind_entity(self, entity: Entity | None) -> None:
        """As on any actor. From now on a player's `walker.interact()` reaches it."""
        walker = walker_of(self, entity)
        super().bind_entity(entity)
        self._walker = walker
        walker._interaction = self._answer
        # A replay may send an answer before the first conversation has begun.
        self._conversations = Conversations.of(walker.realm.world)

    def on_interact(self, player: BasePlayer) -> None:
        """Begin its `conversation`, unless one is going on. The player's death cancels it."""
        if self._conversation is not None and not self._conversation.done():
            return
        if player.entity is not None:
            turn_to(self._walker, player.entity)
        if self._dialogue is not None:
            inventory = getattr(player, "inventory", None)
            inventory = inventory if isinstance(inventory, Inventory) else Inventory()
            talk = self._conversations.talk(self._dialogue, inventory, self.spec.speaker)
            task = self._conversation = self._walker.realm.world.spawn(talk)
            if self._watch is not None:
                self._watch.unload()
            self._watch = player.add_hook(on_death=lambda player: task.cancel())

    async def _answer(self, walker: Walker) -> bool:
        if self.entity is None or self.entity.removed:
            return False
        actors = ActorSystem.of(walker.realm.world).actors
        player = next((a for a in actors if a.entity and a.entity.tile is walker.tile), None)
        if not isinstance(player, BasePlayer) or player.is_dead:
            return False
        self.interact(player)
        if self._conversation is not None and not self._conversation.done():
            try:
                await self._conversation
            except CancelledError:
                if not player.is_dead:
                    raise
        return True
