"""Plays dialogues on a world's clock. Answers are commands, so a conversation replays."""

from __future__ import annotations

import operator
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from ..._data.words import quoted
from ...motion import Realm, Steering
from ...world import Hookable, TimeLoopError, World
from ...world._internal import LOOP_LIMIT, Completion, Order, Part
from .dialogue import Dialogue, Event, Goto, Hand, Say
from .inventory import Inventory
from .prompt import Choice, Prompt
from .shop import Shop


@dataclass(eq=False, slots=True)
class _Talk:
    dialogue: Dialogue
    inventory: Inventory
    speaker: str
    place: int | None
    turn: Completion[None]
    events: list[str]


class Conversations(
    Hookable,
    Part,
    hooks=("on_start", "on_prompt", "on_event", "on_trade", "on_end"),
    part="conversations",
    order=Order.DIALOGUE,
):
    """A world's conversations, one at a time. A world has one: `Conversations.of(world)`.

    Its commands are `dialogue.answer(prompt_id, index=0)` and `dialogue.leave(prompt_id)`. Its
    hooks are `on_start(dialogue)`, `on_prompt(prompt)`, `on_event(name)`,
    `on_trade(item, count, price)`, where a sale counts -1, and `on_end(dialogue)`.
    """

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world = world
        """The world that it belongs to."""
        self.dialogues: dict[str, Dialogue] = {}
        """Where an NPC that a restore makes anew finds its dialogue. Spawning one adds to it."""
        self._talks: list[_Talk] = []
        self._prompt: Prompt | None = None
        self._reply: Completion[int | None] | None = None
        self._asked = 0
        world.add_state(self.part_name, self)
        world.on_command("dialogue.answer", self._answer)
        world.on_command("dialogue.leave", lambda prompt_id: self._deliver(prompt_id, None))

    @classmethod
    def of(cls, world: World) -> Conversations:
        """The conversations of a world, made on first use."""
        return world.part(Conversations, use=True) or cls(world)

    @property
    def prompt(self) -> Prompt | None:
        """What waits for the player's answer."""
        return self._prompt

    @property
    def active(self) -> bool:
        """Whether a conversation is going on."""
        return bool(self._talks)

    async def talk(
        self, dialogue: Dialogue, inventory: Inventory, speaker: str = ""
    ) -> tuple[str, ...]:
        """Play a dialogue, after any that began earlier, and return the events that it passed.

        `inventory` is the player's. `speaker` says the lines that name nobody else.
        """
        # In a task of the world, so that it keeps the world's time whoever awaits it.
        return await self.world.spawn(self._hold(dialogue, inventory, speaker))

    def answer(self, index: int = 0) -> None:
        """Send the command that answers the prompt, if there is one."""
        if self._prompt is not None:
            self.world.send("dialogue.answer", self._prompt.id, operator.index(index))

    def leave(self) -> None:
        """Send the command that leaves a shop, or else ends the conversation where it is."""
        if self._prompt is not None:
            self.world.send("dialogue.leave", self._prompt.id)

    def snapshot(self) -> dict[str, Any]:
        """Where each conversation stands, as plain data."""
        talks = [
            {
                "dialogue": t.dialogue.name,
                "speaker": t.speaker,
                "place": t.place,
                "inventory": t.inventory.snapshot(),
                "events": t.events.copy(),
            }
            for t in self._talks
        ]
        return {"asked": self._asked, "talks": talks}

    def restore(self, data: dict[str, Any]) -> None:
        """Take back the count of prompts. A restore ends every conversation, and begins none."""
        self._asked = operator.index(data["asked"])

    def empty_state(self) -> None:
        self._asked = 0

    def _answer(self, prompt_id: int, index: int = 0) -> None:
        choices = (self._prompt and self._prompt.choices) or (Choice(""),)
        if 0 <= operator.index(index) < len(choices) and choices[index].enabled:
            self._deliver(prompt_id, index)

    def _deliver(self, prompt_id: int, index: int | None) -> None:
        if self._prompt is not None and self._reply is not None and self._prompt.id == prompt_id:
            self._prompt = None
            self._reply.finish_now(index)

    def _tell(self, hook: str, *args: object) -> None:
        self.notify_hooks(self.world.scheduler, hook, *args)

    async def _hold(
        self, dialogue: Dialogue, inventory: Inventory, speaker: str
    ) -> tuple[str, ...]:
        world, talks = self.world, self._talks
        talk = _Talk(
            dialogue, inventory, speaker, dialogue.first_place(), Completion(world.scheduler), []
        )
        realm = Realm.of(world)
        with nullcontext() if realm is None else Steering.of(realm).lock():
            talks.append(talk)
            started = False
            try:
                if talks[0] is not talk:
                    await talk.turn
                started = True
                self._tell("on_start", dialogue)
                await self._play(talk)
            finally:
                first = talks[0] is talk
                talks.remove(talk)
                if first and talks:
                    talks[0].turn.finish_now()
                if started:
                    self._tell("on_end", dialogue)
        return tuple(talk.events)

    async def _play(self, talk: _Talk) -> None:
        inventory, silent = talk.inventory, 0
        while talk.place is not None:
            step, after = talk.dialogue.step_at(talk.place), talk.place + 1
            silent = 0 if isinstance(step, Say | Shop) else silent + 1
            if silent > LOOP_LIMIT:
                name = quoted(talk.dialogue.name)
                raise TimeLoopError(f"dialogue {name} goes round and round with nothing said")
            match step:
                case Say():
                    talk.place = await self._say(talk, step)
                    continue
                case Goto() if step.unless is None or not step.unless.holds(inventory):
                    talk.place = step.target
                    continue
                case Shop():
                    await self._trade(talk, step)
                case Event():
                    talk.events.append(step.name)
                    self._tell("on_event", step.name)
                case Hand():
                    for item, n in step.items:
                        if step.giving:
                            inventory.add(item, n)
                        else:
                            inventory.remove(item, min(n, inventory.count(item)))
            talk.place = after

    async def _say(self, talk: _Talk, step: Say) -> int | None:
        speaker = talk.speaker if step.speaker is None else step.speaker
        while True:
            options = [option for option in step.options if option.condition.holds(talk.inventory)]
            index = await self._ask(speaker, step.text, tuple(Choice(o.text) for o in options))
            if index is None:
                return None
            if not options:
                return step.after
            # The world goes on meanwhile, and may have taken what the choice needs.
            if options[index].condition.holds(talk.inventory):
                return options[index].target

    async def _trade(self, talk: _Talk, shop: Shop) -> None:
        inventory = talk.inventory
        while True:
            index = await self._ask(talk.speaker, shop.heading(inventory), shop.offers(inventory))
            if index is None or index == len(shop.trades):
                return
            if (trade := shop.trades[index]).settle(inventory):
                self._tell("on_trade", trade.item, 1 if trade.buying else -1, trade.price)

    async def _ask(self, speaker: str, text: str, choices: tuple[Choice, ...]) -> int | None:
        self._asked += 1
        self._prompt = Prompt(self._asked, speaker, text, choices)
        reply = self._reply = Completion[int | None](self.world.scheduler)
        try:
            self._tell("on_prompt", self._prompt)
            return await reply
        finally:
            self._prompt = self._reply = None
