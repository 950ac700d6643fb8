"""The things that a story waits for. Each keeps its `progress` in the save, and goes on from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..actors import Conversations, Dialogue, Prompt
from ..actors._internal import Seat
from ..motion import DynamicTile, EndReason, MoveTo, ObjectMoveStep, Plan, Realm
from ..world import World
from ..world._internal import SECOND
from ._scene import Unheard
from ._setting import place_of

Progress = dict[str, Any]


def begin_move(world: World) -> None:
    """What follows is a move of the player, which an undo takes back."""
    realm = Realm.of(world)
    if realm is not None and realm.hero is not None:
        realm.referee.moves.expect(realm.hero)
        realm.referee.moves.announce(realm.hero)


class Voice:
    """One story's use of the dialogue box, which it keeps from line to line."""

    def __init__(self, world: World, name: str) -> None:
        self._world, self._dialogue = world, Dialogue(name, (), 0)
        self._seat: Seat | None = None
        self.is_skipping = False
        """Whether the player has left, which skips lines up to the next wait of another kind."""

    async def ask(self, prompt: Prompt, cancel: int | None, progress: Progress) -> int:
        """Show a line or a choice. Leaving a choice picks `cancel`, or else does nothing."""
        if self.is_skipping and not prompt.choices:
            return 0
        talks = Conversations.of(self._world)
        self._seat = self._seat or talks.join(self._dialogue)
        await talks.wait_turn(self._seat)
        if "prompt" not in progress:
            progress["prompt"] = talks.new_prompt_id()
        if not talks.hooks_named("on_prompt") and (unheard := self._world.part(Unheard)):
            unheard.tell(self._dialogue.name, progress["prompt"])
        while True:
            answer = await talks.show(replace(prompt, id=progress["prompt"]))
            self.is_skipping = answer is None and not prompt.choices
            if not prompt.choices:
                return 0
            if (answer := cancel if answer is None else answer) is not None:
                begin_move(self._world)
                return answer

    def fall_silent(self) -> None:
        """Give the box up."""
        seat, self._seat, self.is_skipping = self._seat, None, False
        if seat is not None and (talks := self._world.part(Conversations)) is not None:
            talks.give_up(seat)


async def sleep(world: World, seconds: float, progress: Progress) -> None:
    """Wait for the world's clock."""
    until = progress.setdefault("until", world.now + round(seconds * SECOND))
    if until > world.now:
        await world.scheduler.timer(until)


async def walk(tile: DynamicTile, plan: Plan, progress: Progress) -> bool:
    """Make the steps one by one, since a restore ends a run. False if one was blocked."""
    walker, mover = tile.walker, tile.mover
    if "step" not in progress:
        while (run := mover.controller) is not None:
            await run.stop()
        if plan.loop:
            return mover.push(plan).start() is not None
        progress["step"] = 0
    if walker is None or walker is walker.realm.hero:
        return await _take_steps(tile, plan.steps, progress)
    # By turns it would wait for the hero, who waits for the story.
    takes_turns = progress.setdefault("turns", walker.takes_turns)
    walker.takes_turns = False
    try:
        return await _take_steps(tile, plan.steps, progress)
    finally:
        walker.takes_turns = takes_turns


async def _take_steps(
    tile: DynamicTile, steps: Sequence[ObjectMoveStep], progress: Progress
) -> bool:
    # A save may be made between a step's landing and the end of its run, by a trigger for one.
    has_landed = progress.get("from", list(place_of(tile))) != list(place_of(tile))
    if has_landed and not any(isinstance(it, MoveTo) for it in steps[progress["step"] :][:1]):
        progress["step"] += 1
    while progress["step"] < len(steps):
        progress["from"] = list(place_of(tile))
        while (other := tile.mover.controller) is not None:
            await other.stop()
        run = tile.mover.clear().push([steps[progress["step"]]]).start()
        if run is None or await run is not EndReason.FINISHED:
            return False
        progress["step"] += 1
    return True
