"""Undo, redo and restart: the whole world goes back to just before a move of the player."""

from __future__ import annotations

from dataclasses import field, replace
from typing import Any

from ..._dataclass import dataclass
from ..._unpromised import internal
from ...motion import Realm, Walker
from ...world import Restored, World
from .bump import Bump
from .move import Move, is_locked_from_outside
from .pile import Moment, Pile, prepare_moments


@dataclass(slots=True)
class _History:
    past: Pile = field(default_factory=Pile)
    future: Pile = field(default_factory=Pile)
    start: Moment | None = None
    """Where a restart leads until the game sets a `point`."""
    point: Moment | None = None
    wants_point: bool = False
    has_moved: bool = False
    move: Move | None = None
    """The latest move, unless the world has been put back since."""
    landed: Moment | None = None
    """What the world was put back to, unless there has been a move since."""


class Undo:
    """Takes back a world's moves, and makes them again. A world has one: `Undo.of(world)`.

    It marks each move of the player by itself, and carries out these commands, which a recording
    holds. While `enabled` is false it does none of this.

    - `history.undo`: Takes the last move back, as `Undo.undo` does.
    - `history.redo`: Makes an undone move again, as `Undo.redo` does.
    - `history.restart`: Goes to the restart point, as `Undo.restart` does.
    """

    def __init__(self, world: World) -> None:
        if world.part(Undo) is not None:
            raise ValueError("this world already has an undo history; Undo.of(world) finds it")
        self.world = world
        """The world that it belongs to."""
        self.enabled = True
        self._history = _History()
        self._realm: Realm | None = None
        # While a restore waits for the end of the tick: the history to keep if it fails.
        self._fallback: _History | None = None
        self._queued_for: _History | None = None
        self._restoring = self._has_ticked = False
        self._marked_at: tuple[int, int] | None = None
        self._bump: Bump | None = None
        self._looking = world.add_hook(on_tick=self._join_realm)
        self._join_realm()
        world.attach_part(Undo, self)
        world.add_hook(self, on_tick_end=self._tidy)
        world.restore_listeners.append(self._notice)
        for action in (self.undo, self.redo, self.restart):
            world.on_command(f"history.{action.__name__}", action)

    @classmethod
    def of(cls, world: World) -> Undo:
        """A world's history, which begins on first use."""
        return world.part(Undo) or cls(world)

    @property
    def can_undo(self) -> bool:
        """Whether `undo()` would do something now."""
        return self._history.past.top is not None and self._listens()

    @property
    def can_redo(self) -> bool:
        """Whether `redo()` would do something now."""
        return self._history.future.top is not None and self._listens()

    def mark(self) -> None:
        """Begin a move of the game's own: call it before the move changes anything."""
        self._begin(Move(self.world, by_game=True))
        self._marked_at = self.world.ticks_played, self.world.now

    def undo(self) -> bool:
        """Go back to just before the latest move. False if it did nothing."""
        self._settle_bump()
        if not self.can_undo:
            return False
        present, history = self._leave(), self._history
        if present is not None:
            history.future.push(present)
        target = history.past.pop()
        self._go(target, target.restart)
        return True

    def redo(self) -> bool:
        """Go to where the latest undo was asked for. False if it did nothing."""
        self._settle_bump()
        if not self.can_redo:
            return False
        self._keep_fallback()
        history = self._history
        assert history.landed is not None
        history.past.push(history.landed)
        target = history.future.pop()
        self._go(target, target.restart)
        return True

    def restart(self) -> bool:
        """Go to the restart point, as a move that can be undone. False if it did nothing."""
        self._settle_bump()
        history = self._history
        if not self._listens() or (history.point or history.start) is None:
            return False
        present, target = self._leave(), history.point or history.start
        assert target is not None
        if present is not None and (history.landed is None or history.landed.parts != target.parts):
            history.past.push(present)
        history.future = Pile()
        self._go(target, history.point)
        return True

    def set_restart_point(self) -> None:
        """Make the present the restart point; during a move, the end of that move."""
        if self._fallback is None:
            self._history.wants_point = True
            if not self.world.ticking and not self._is_in_mid_move():
                self._settle_point()

    def clear(self) -> None:
        """Forget all moves and the restart point, and a restore that is still to come."""
        self._history, self._fallback, self._has_ticked = _History(), None, False

    @property
    @internal
    def is_restoring(self) -> bool:
        """Whether the restore that is under way is its own."""
        return self._restoring

    @internal
    def saved_point(self) -> Moment | None:
        """Where a restart leads. None if that is here, or the end of this move."""
        history = self._fallback or self._history
        point = history.point or (history.start if history.has_moved else None)
        return None if history.wants_point else point

    def forget_moves(self) -> None:
        """Forget all moves, so that nothing before now can be undone. The restart point stays."""
        history = self._history
        if history.past.top or history.future.top:
            history.past, history.future = Pile(), Pile()

    def _listens(self) -> bool:
        return self.enabled and not self.world.restoring and not is_locked_from_outside(self.world)

    def _is_in_mid_move(self) -> bool:
        move = self._history.move
        return move is not None and move.is_under_way()

    @internal
    def prepare(self) -> None:
        """While the game loads, do the work that only the first mark has."""
        if self.enabled:
            prepare_moments(self.world)

    def _present(self) -> Moment:
        return Moment.of(self.world, self._history.point)

    def _join_realm(self, *_: object) -> None:
        if self._realm is None and (realm := Realm.of(self.world)) is not None:
            self._realm = realm
            self._looking.unload()
            realm.referee.moves.listeners.append(self._before_move)

    def _before_move(self) -> None:
        world = self.world
        # With no steering, any run of the hero counts: also one that the game has just marked.
        if world.has_state("steering") or self._marked_at != (world.ticks_played, world.now):
            assert self._realm is not None
            is_bump = self._realm.referee.moves.is_bump and world.scheduler.edition > 1
            self._begin(Move(world, by_game=False), self._realm.hero if is_bump else None)
        self._marked_at = None

    def _settle_bump(self) -> None:
        if self._bump is not None:
            self._bump.settle()

    def _begin(self, move: Move, bumper: Walker | None = None) -> None:
        """With a `bumper`, the move is forgotten again if it turns out to change nothing."""
        # What happens between an undo and the end of its tick is about to be wiped out.
        if self._fallback is not None or self.world.restoring:
            return
        self._settle_bump()
        history = self._history
        before, top = history if bumper is None else replace(history), history.past.top
        if self.enabled:
            self._settle_point()
            present = self._present()
            if history.past.top is None or history.past.top.parts != present.parts:
                history.past.push(present)
            if not history.has_moved:
                history.start, history.has_moved = present, True
        history.future, history.move, history.landed = Pile(), move, None
        self._bump = None
        if bumper is None or not self.enabled:
            return
        pushed = None if history.past.top is top else history.past.top

        def take_back(changed: bool) -> None:
            # A handler may have cleared the history, or forgotten its moves.
            if not changed and self._history is history and history.past is before.past:
                if pushed is not None:
                    history.past.pop()
                history.future, history.landed = before.future, before.landed
                history.start, history.has_moved = before.start, before.has_moved
                history.move = before.move

        self._bump = Bump(bumper, take_back)

    def _settle_point(self) -> None:
        history = self._history
        if history.wants_point:
            history.wants_point = False
            history.point = replace(self._present(), restart=None)

    def _tidy(self, world: World) -> None:
        history = self._history
        if self._fallback is not None:
            return
        is_settling = history.wants_point and not self._is_in_mid_move()
        if self.enabled and not self._has_ticked:
            # For a hero who dies before his first move.
            self._has_ticked = True
            if history.start is None:
                history.start = self._present()
                if is_settling:
                    history.point, history.wants_point = replace(history.start, restart=None), False
        if is_settling:
            self._settle_point()
        # A tick after the mark, so that no one frame pays for both.
        is_loose = history.past.loose or history.future.loose
        if is_loose and (history.move is None or history.move.tick + 1 < world.ticks_played):
            history.past.pack()
            history.future.pack()

    def _leave(self) -> Moment | None:
        """The state to come back to later. None in mid-move, which is not to be seen again."""
        present = self._history.landed
        if self._fallback is None:
            present = None
            if not self._is_in_mid_move():
                self._settle_point()
                present = self._present()
        self._keep_fallback()
        return present

    def _keep_fallback(self) -> None:
        if self._fallback is None:
            history = self._history
            self._fallback = replace(
                history, past=history.past.copy(), future=history.future.copy()
            )

    def _go(self, target: Moment, point: Moment | None) -> None:
        history = self._history
        history.landed, history.point = replace(target, restart=point), point
        history.move, history.wants_point, self._marked_at = None, False, None
        if self._queued_for is not self._fallback:
            self._queued_for = self._fallback
            self.world.scheduler.when_idle(self._restore)

    def _restore(self) -> None:
        """Put the world back once, for all the requests of a tick."""
        fallback, target, self._fallback = self._fallback, self._history.landed, None
        self._queued_for = None
        if fallback is None or target is None:
            return
        self._restoring = True
        try:
            snapshot = _listening(target.snapshot(self.world, to_restore=True))
            self.world.restore_pinned(snapshot, target.things)
        except Exception:
            self._history = fallback
            raise
        finally:
            self._restoring = False

    def _notice(self, change: Restored) -> None:
        self._join_realm()
        if not change.failed and not self._restoring:
            self.clear()
            if (point := change.snapshot.get("restart")) is not None:
                self._history.point = Moment.from_snapshot(point, self.world)


def _listening(snapshot: dict[str, Any]) -> dict[str, Any]:
    """Without the deaf tick after a lock: the key that closed that dialogue is long gone."""
    state, tick = snapshot["state"], snapshot["tick"]
    if "steering" not in state or state["steering"]["deaf_through"] <= tick:
        return snapshot
    return snapshot | {"state": state | {"steering": state["steering"] | {"deaf_through": tick}}}


def restart_moment(world: World) -> Moment | None:
    """What a save keeps of the world's history."""
    undo = world.part(Undo)
    return None if undo is None else undo.saved_point()


def load_with_point(world: World, snapshot: dict[str, Any], point: dict[str, Any] | None) -> None:
    """Restore a snapshot, and make `point` the restart point.

    The point travels inside the snapshot, so a recording of the load has it too.
    """
    if point is not None and world.part(Undo) is not None:
        world.check_snapshot(point)
        snapshot = snapshot | {"restart": point}
    world.restore(snapshot)
