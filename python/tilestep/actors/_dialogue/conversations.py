"""Plays dialogues on a world's clock. Answers are commands, so a conversation replays."""

from __future__ import annotations

import operator
from contextlib import nullcontext
from typing import Any

from ..._data.words import quoted
from ..._dataclass import dataclass
from ..._unpromised import internal
from ...motion import Realm, Steering
from ...world import Hookable, TimeLoopError, World
from ...world._internal import LOOP_LIMIT, Completion, Order, Part, made_from
from .dialogue import Dialogue, Event, Goto, Hand, Say
from .inventory import Inventory
from .prompt import Choice, Prompt
from .shop import Shop


@dataclass(eq=False, slots=True)
class Seat:
    """A place in the queue of those who want the dialogue box."""

    dialogue: Dialogue
    turn: Completion[None]
    has_begun: bool = False


@dataclass(eq=False, slots=True)
class _Talk:
    dialogue: Dialogue
    inventory: Inventory
    speaker: str
    place: int | None
    events: list[str]
    is_served: bool = False
    """Whether the player has got something since the latest choice."""

    def snapshot(self) -> dict[str, Any]:
        return {
            "dialogue": self.dialogue.name,
            "speaker": self.speaker,
            "place": self.place,
            "inventory": self.inventory.snapshot(),
            "events": self.events.copy(),
        }


class Conversations(
    Hookable,
    Part,
    hooks=("on_start", "on_prompt", "on_event", "on_trade", "on_end", "on_sound", "on_camera"),
    part="conversations",
    order=Order.DIALOGUE,
):
    """A world's conversations, one at a time. A world has one: `Conversations.of(world)`.

    Its hooks are `on_start(dialogue)`, `on_prompt(prompt)`, `on_event(name)`,
    `on_trade(item, count, price)`, where a sale counts -1, and `on_end(dialogue)`. Stories speak
    here too, and add `on_sound(name)` and `on_camera(target)`: a tile, a `Place` or None.

    It carries out these commands:

    - `dialogue.answer(prompt_id, index=0)`: Takes a choice of that prompt, or goes on from a line
      that has none.
    - `dialogue.leave(prompt_id)`: Leaves a shop, or else ends the conversation where it is.
    """

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world = world
        """The world that it belongs to."""
        self.dialogues: dict[str, Dialogue] = {}
        """Where an NPC that a restore makes anew finds its dialogue. Spawning one adds to it."""
        self._talks: list[_Talk] = []
        self._seats: list[Seat] = []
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
        return bool(self._seats)

    async def talk(
        self, dialogue: Dialogue | str, inventory: Inventory, speaker: str = ""
    ) -> tuple[str, ...]:
        """Play a dialogue, after any that began earlier, and return the events that it passed.

        `inventory` is the player's. `speaker` says the lines that name nobody else. Text in place
        of a dialogue is said as one line.
        """
        if isinstance(dialogue, str):
            dialogue = Dialogue("", (Say(dialogue, None, (), 1), Goto(None)), 0)
        elif not isinstance(dialogue, Dialogue):
            raise TypeError(f"talk takes text or a dialogue from load_dialogues, not {dialogue!r}")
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

    @made_from("_asked", inside=["_talks"])
    def snapshot(self) -> dict[str, Any]:
        """Where each conversation stands, as plain data."""
        return {"asked": self._asked, "talks": [talk.snapshot() for talk in self._talks]}

    def restore(self, data: dict[str, Any]) -> None:
        """Take back the count of prompts. A restore ends every conversation, and begins none."""
        self._asked = operator.index(data["asked"])

    def empty_state(self) -> None:
        self._asked = 0

    @internal
    def join(self, dialogue: Dialogue) -> Seat:
        """Queue for the box. Whoever does must `give_up` the seat."""
        self._seats.append(seat := Seat(dialogue, Completion(self.world.scheduler)))
        return seat

    @internal
    async def wait_turn(self, seat: Seat) -> None:
        """Wait until all before a seat have left."""
        if self._seats[0] is not seat:
            await seat.turn
        if not seat.has_begun:
            seat.has_begun = True
            self._tell("on_start", seat.dialogue)

    @internal
    def give_up(self, seat: Seat) -> None:
        """Leave the box, or the queue for it."""
        seats = self._seats
        was_first = seats[0] is seat
        seats.remove(seat)
        if was_first and seats:
            seats[0].turn.finish_now()
        if seat.has_begun:
            self._tell("on_end", seat.dialogue)

    @internal
    def new_prompt_id(self) -> int:
        """A number that no prompt has had."""
        self._asked += 1
        return self._asked

    @internal
    async def show(self, prompt: Prompt) -> int | None:
        """In one's turn: wait for the answer, which is None if the player leaves."""
        self._prompt = prompt
        reply = self._reply = Completion[int | None](self.world.scheduler)
        try:
            self._tell("on_prompt", prompt)
            return await reply
        finally:
            self._prompt = self._reply = None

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
        talk = _Talk(dialogue, inventory, speaker, dialogue.first_place(), [])
        realm = Realm.of(self.world)
        with nullcontext() if realm is None else Steering.of(realm).lock():
            self._talks.append(talk)
            seat = self.join(dialogue)
            try:
                await self.wait_turn(seat)
                await self._play(talk)
            finally:
                if seat.has_begun:
                    inventory.settle(paid=False)
                self._talks.remove(talk)
                self.give_up(seat)
        return tuple(talk.events)

    async def _play(self, talk: _Talk) -> None:
        inventory, silent = talk.inventory, 0
        while talk.place is not None:
            step, after = talk.dialogue.step_at(talk.place), talk.place + 1
            silent = 0 if isinstance(step, Say | Shop) else silent + 1
            if silent > LOOP_LIMIT:
                name = quoted(talk.dialogue.name)
                raise TimeLoopError(f"dialogue {name} goes round and round with nothing said")
            if isinstance(step, Shop | Event) or (isinstance(step, Hand) and step.giving):
                talk.is_served = True
                inventory.settle(paid=True)
            match step:
                case Say():
                    if (place := await self._say(talk, step)) is None:
                        return
                    talk.place = place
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
                    self._hand_over(talk, step)
            talk.place = after
        inventory.settle(paid=True)

    def _hand_over(self, talk: _Talk, step: Hand) -> None:
        inventory = talk.inventory
        # A price that comes before its goods is only pledged, as the talk may be broken off.
        is_final = talk.is_served or self.world.scheduler.edition < 2
        take = inventory.remove if is_final else inventory.pledge
        for item, n in step.items:
            if step.giving:
                inventory.add(item, n)
            else:
                take(item, min(n, inventory.count(item)))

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
                talk.is_served = False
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
        return await self.show(Prompt(self.new_prompt_id(), speaker, text, choices))
