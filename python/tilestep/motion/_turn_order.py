"""Turns that go round by sides or by initiative, with no need of a hero."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import index
from typing import Any

from .._dataclass import dataclass
from .._unpromised import internal
from ..world import Hookable, Task, World
from ..world._internal import Order, Part
from ._movers.endings import finish
from ._movers.tiles import DynamicTile
from ._rules.occupancy import Occupant
from ._rules.realm import Realm, Walker

_Rank = tuple[int, int, int]
"""A turn's place in the round. Those who have the same one share that turn."""


@dataclass(slots=True)
class _Seat:
    side: str
    rank: _Rank
    steps: int | None
    taken: int = 0
    """The steps that it has taken in this turn."""
    is_acting: bool = False


class TurnOrder(
    Hookable, Part, hooks=("on_round", "on_turn"), part="turn_order", order=Order.STEERING
):
    """Lets its walkers step only in their turns. A world has one: `TurnOrder.of(realm)`.

    The first round begins with the next tick. Its hooks, which are not awaited, are
    `on_round(order)` and `on_turn(order)`, as each begins. It carries out one command:

    - `turn.end`: Ends the turn of the acting walkers that neither `play_side` nor a monster's own
      mind plays.
    """

    @internal
    def __init__(self, realm: Realm) -> None:
        super().__init__()
        self.realm = realm
        """The realm that it belongs to."""
        self._turns = realm.referee.turns
        self._seats: dict[Walker, _Seat] = {}
        self._sides: list[str] = []
        self._players: dict[str, Callable[[Walker], object]] = {}
        self._playing: Task[None] | None = None
        self._rank: _Rank | None = None
        self._round, self._side = 0, ""
        realm.world.add_state(self.part_name, self)
        realm.world.add_hook(on_tick=self._go_on)
        realm.world.on_command("turn.end", self._end_for_the_player)

    @classmethod
    def of(cls, realm: Realm) -> TurnOrder:
        """That of a realm's world, made on first use."""
        return realm.world.part(TurnOrder) or cls(realm)

    @classmethod
    def make_part(cls, world: World, name: str) -> None:
        TurnOrder(Realm.of(world) or Realm(world))

    @property
    def round(self) -> int:
        """The number of rounds that have begun."""
        return self._round

    @property
    def side(self) -> str:
        """The side whose turn it is."""
        return self._side

    @property
    def walkers(self) -> tuple[Walker, ...]:
        """All who take part, in the order of a round."""
        living = (walker for walker in self._seats if not walker.tile.deleted)
        return tuple(sorted(living, key=lambda walker: self._seats[walker].rank))

    @property
    def acting(self) -> tuple[Walker, ...]:
        """Those whose turn it is, and who have not ended it."""
        return tuple(w for w, seat in self._seats.items() if seat.is_acting and not w.tile.deleted)

    def add(
        self,
        walker: Walker,
        side: str = "",
        *,
        initiative: int | None = None,
        steps: int | None = None,
    ) -> None:
        """Give a walker a share in its side's turn, or with an `initiative` a turn of its own.

        The highest initiative goes first, and then come the sides as they were first named. After
        `steps` steps its turn ends by itself. Adding a walker again changes these three.
        """
        if not isinstance(walker, Walker):
            raise TypeError(f"turns are taken by a walker, such as tile.walker, not {walker!r}")
        if walker.realm is not self.realm or walker.tile.deleted:
            raise ValueError(f"{walker!r} was deleted, or is in another world")
        if steps is not None and index(steps) < 1:
            raise ValueError(f"a turn has 1 or more steps, or None for any number, not {steps}")
        if (side := str(side)) not in self._sides:
            self._sides.append(side)
        if initiative is None:
            rank = 1, self._sides.index(side), 0
        else:
            rank = 0, -index(initiative), walker.tile.id
        seat = self._seats.setdefault(walker, _Seat(side, rank, steps))
        seat.side, seat.rank, seat.steps = side, rank, steps and index(steps)
        walker.turn_keeper = self

    def remove(self, walker: Walker) -> None:
        """Let a walker move as it did before it was added. Others are left alone."""
        if self._seats.pop(walker, None) is not None:
            walker.turn_keeper = None
            self._turns.release(walker)

    def play_side(self, side: str, player: Callable[[Walker], object]) -> None:
        """Have `player(walker)`, plain or async, make the turn of each walker of a side in turn.

        The walker's turn ends when it returns. After a load or an undo it is called anew.
        """
        if not callable(player):
            raise TypeError(f"a side is played by a function that takes a walker, not {player!r}")
        self._players[str(side)] = player

    def end_turn(self, walker: Walker | None = None) -> None:
        """End the turn of one walker, or of all who are acting.

        The next turn begins with the first tick at which all have, and their steps have landed.
        """
        for each in self.acting if walker is None else (walker,):
            if each in self._seats:
                self._seats[each].is_acting = False

    def snapshot(self) -> dict[str, Any]:
        """Who takes part and whose turn it is, as plain data."""
        seats = [
            [walker.tile.id, it.side, list(it.rank), it.steps, it.taken, it.is_acting]
            for walker, it in self._seats.items()
            if not walker.tile.deleted
        ]
        turn = self._rank and list(self._rank)
        now = {"round": self._round, "turn": turn, "side": self._side}
        return now | {"sides": list(self._sides), "seats": seats}

    def restore(self, data: Mapping[str, Any]) -> None:
        """Take the state of a `snapshot`. A walker that is no longer there is left out."""
        for walker in tuple(self._seats):
            self.remove(walker)
        self._round, self._side = index(data["round"]), str(data["side"])
        self._rank = None if data["turn"] is None else _rank_of(data["turn"])
        self._sides, self._playing = list(map(str, data["sides"])), None
        for id, side, rank, steps, taken, is_acting in data["seats"]:
            tile = self.realm.world.state_parts.things.get(id)
            if isinstance(tile, DynamicTile) and not tile.deleted and tile.walker is not None:
                most = None if steps is None else index(steps)
                seat = _Seat(str(side), _rank_of(rank), most, index(taken), bool(is_acting))
                self._seats[tile.walker], tile.walker.turn_keeper = seat, self

    def empty_state(self) -> None:
        self.restore({"round": 0, "turn": None, "side": "", "sides": [], "seats": []})

    @internal
    def may_act(self, walker: Occupant) -> bool:
        """Whether it is a walker's turn."""
        return self._seats[walker].is_acting  # type: ignore[index]

    @internal
    def count_step(self, walker: Occupant, *, is_last: bool) -> None:
        """A walker has begun a step, or has rested or attacked, which `is_last` in any turn."""
        seat = self._seats[walker]  # type: ignore[index]
        seat.taken += 1
        if is_last or (seat.steps is not None and seat.taken >= seat.steps):
            seat.is_acting = False

    def _end_for_the_player(self) -> None:
        for walker in self.acting:
            if self._seats[walker].side not in self._players and walker.turn_handler is None:
                self.end_turn(walker)

    def _go_on(self, world: World) -> None:
        if self._playing is not None and not self._playing.done():
            return
        if not self.acting and not any(walker.reserved for walker in self._seats):
            self._begin_turn()
        for walker in self.acting:
            if walker not in self.acting:  # Another's attack has ended it.
                continue
            seat = self._seats[walker]
            if (player := self._players.get(seat.side)) is not None:
                self._playing = world.spawn(self._play(player, walker))
                return
            if walker.turn_handler is not None and not walker.mover.moving:
                # A monster does one thing when it is asked. If that was no step, it is done.
                if seat.steps is not None or not seat.taken:
                    world.scheduler.notify([walker.turn_handler])
                seat.is_acting &= walker.mover.moving

    async def _play(self, player: Callable[[Walker], object], walker: Walker) -> None:
        seat = self._seats[walker]  # A restore makes new seats, which this must not end.
        try:
            await finish(player(walker))
        finally:
            seat.is_acting = False

    def _begin_turn(self) -> None:
        self._seats = {it: seat for it, seat in self._seats.items() if not it.tile.deleted}
        if not (ranks := [seat.rank for seat in self._seats.values()]):
            return
        later = [rank for rank in ranks if self._rank is not None and rank > self._rank]
        self._rank = min(later or ranks)
        for walker, seat in self._seats.items():
            seat.taken, seat.is_acting = 0, seat.rank == self._rank
            if seat.is_acting:
                self._side = seat.side
                self._turns.release(walker)
        scheduler = self.realm.world.scheduler
        if not later:
            self._round += 1
            self._turns.count += 1  # Cooldowns count it.
            self.notify_hooks(scheduler, "on_round", self)
        self.notify_hooks(scheduler, "on_turn", self)


def _rank_of(data: Any) -> _Rank:
    kind, place, age = map(index, data)
    return kind, place, age
