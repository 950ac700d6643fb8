"""The ready-made NPC."""

from __future__ import annotations

from asyncio import CancelledError
from collections.abc import Mapping
from typing import Any

from ..._data.words import unknown
from ...motion import Walker
from ...world import HookController, Task
from ...world._internal import SavedFields, made_from
from .._core.bases import BaseNPC, BasePlayer
from .._core.listener import ActorListener
from .._core.schedule import Sleep
from .._core.system import Entity
from .._dialogue.conversations import Conversations
from .._dialogue.dialogue import Dialogue
from .._dialogue.inventory import Inventory
from .bag import actor_on, bag_of
from .reach import turn_to, walker_of
from .spec_data import SpecData
from .specs import NpcSpec

_NEVER = 2**62

_SAVED = SavedFields(npc_id="_npc_id", spec="spec")


class _StandIn(BasePlayer):
    """The player for a hero who is no player's actor. It has no entity, and is in no system."""

    def __init__(self, walker: Walker) -> None:
        super().__init__()
        self.walker, self.inventory = walker, bag_of(walker.realm.world)


class NpcActor(BaseNPC):
    """Turns to the hero, or a player, who interacts with it, and holds its dialogue or shop.

    Its entity needs a tile that is a walker, as `spawn_actor` gives it.
    """

    _blank_is_whole = True
    _attached = ("_walker", "_conversations")

    def __init__(self, spec: NpcSpec, dialogues: Mapping[str, Dialogue] | None = None) -> None:
        super().__init__(spec.name)
        dialogues = dialogues or {}
        if spec.dialogue is not None and spec.dialogue not in dialogues:
            raise KeyError(unknown("dialogue", spec.dialogue, dialogues))
        self.spec = spec
        """Its name, size and dialogue."""
        self._spec_data = SpecData(NpcSpec)
        self._dialogues = dialogues
        self._dialogue = None if spec.dialogue is None else dialogues[spec.dialogue]
        self._conversation: Task[tuple[str, ...]] | None = None
        self._watch: HookController | None = None

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name == "on_idle" and type(self) is NpcActor and (sleep := self.enrolment.sleep):
            sleep.sound = False
            sleep.rouse(0)

    @property
    def conversation(self) -> Task[tuple[str, ...]] | None:
        """Its latest conversation. Awaiting that gives the events that it passed."""
        return self._conversation

    def bind_entity(self, entity: Entity | None) -> None:
        """As on any actor. From now on the hero's or a player's `interact()` reaches it."""
        walker_of(self, entity)
        super().bind_entity(entity)
        self._attach()
        self._conversations.dialogues.update(self._dialogues)

    def on_interact(self, player: BasePlayer) -> None:
        """Begin its `conversation`, unless one is going on. Death or removal cancels it."""
        if self._conversation is not None and not self._conversation.done():
            return
        if player.entity is not None:
            turn_to(self._walker, player.entity)
        elif isinstance(player, _StandIn):
            turn_to(self._walker, player.walker)
        if self._dialogue is not None:
            inventory = getattr(player, "inventory", None)
            inventory = inventory if isinstance(inventory, Inventory) else Inventory()
            talk = self._conversations.talk(self._dialogue, inventory, self.spec.speaker)
            task = self._conversation = self._walker.realm.world.spawn(talk)
            if self._watch is not None:
                self._watch.unload()
            self._watch = player.add_hook(on_death=lambda player: task.cancel())

    @made_from(*_SAVED.names)
    def snapshot(self) -> dict[str, Any]:
        """As on any NPC, with its spec, which has only the name of its dialogue."""
        data = super().snapshot() | _SAVED.snapshot(self)
        data["spec"] = self._spec_data.write(self.spec)
        return data

    def restore(self, data: dict[str, Any]) -> None:
        """As on any NPC. It finds its dialogue in `Conversations.dialogues` if need be."""
        super().restore(data)
        spec = self._spec_data.read(data["spec"], self.spec)
        known = {**self._conversations.dialogues, **self._dialogues}
        if spec.dialogue is not None and spec.dialogue not in known:
            fault = unknown("dialogue", spec.dialogue, known)
            raise ValueError(f"{fault} (an NPC needs it in Conversations.of(world).dialogues)")
        self.spec, self._conversation = spec, None
        self._dialogue = None if spec.dialogue is None else known[spec.dialogue]

    def _blank(self) -> None:
        NpcActor.__init__(self, NpcSpec())

    def _attach(self) -> None:
        # It has nothing to do on a tick, until a script gives it an `on_idle`.
        if type(self) is NpcActor and "on_idle" not in vars(self) and not self.enrolment.sleep:
            self.enrolment.sleep = Sleep(True)
            self.enrolment.sleep.time = _NEVER
        walker = self._walker = walker_of(self, self._entity)
        walker.interact_handler = self._answer
        # A replay may send an answer before the first conversation has begun.
        self._conversations = Conversations.of(walker.realm.world)

    def _leave(self) -> None:
        if self._conversation is not None:
            self._conversation.cancel()
        if self._watch is not None:
            self._watch.unload()

    async def _answer(self, walker: Walker) -> bool:
        if self.entity is None or self.entity.removed or self.entity.actor is not self:
            return False
        listener, tile = walker.realm.world.part(ActorListener), self._walker.tile
        if listener is not None and listener.talked_to(self.spec.name, tile, self.spec.speaker):
            return True
        player, realm = actor_on(walker), walker.realm
        is_plain = not isinstance(player, BasePlayer) and not getattr(player, "is_dead", False)
        if is_plain and walker is realm.hero and realm.world.scheduler.edition > 1:
            player = _StandIn(walker)
        if not isinstance(player, BasePlayer) or player.is_dead:
            return False
        self.interact(player)
        if self._conversation is not None and not self._conversation.done():
            try:
                await self._conversation
            except CancelledError:
                if walker.realm.world.restoring or not (player.is_dead or self.entity.removed):
                    raise
        return True
