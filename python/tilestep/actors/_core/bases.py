"""The bases of players, monsters and NPCs: a fixed order of events, and methods to override."""

from __future__ import annotations

from enum import StrEnum
from operator import index
from typing import Any, Final, final

from ..._data.words import unknown
from ...world._internal import SavedFields, made_from
from .system import BaseActor
from .vitals import Vitals, checked_points

MONSTER = SavedFields(monster_id="_monster_id", target="_target_id", state=("_ai_state", str))


class BasePlayer(Vitals):
    """A `Damageable` actor for a player. Override `on_tick`, `on_damaged` and `on_death`."""

    _each_tick = ("on_tick",)
    _blank_is_whole = True

    def __init__(self, max_hp: int = 100) -> None:
        super().__init__(max_hp)
        self._connection_id: str | None = None
        self._uid: str | None = None

    @property
    def connection_id(self) -> str | None:
        """The connection or device that controls it, if one is attached."""
        return self._connection_id

    @property
    def uid(self) -> str | None:
        """Who plays it, if a connection is attached."""
        return self._uid

    def attach_connection(self, connection_id: str, uid: str) -> None:
        """Note who controls it. That is no part of the snapshot, so a replay needs none."""
        self._connection_id, self._uid = connection_id, uid

    def detach_connection(self) -> None:
        """Forget the connection and the uid."""
        self._connection_id = self._uid = None

    @final
    def update(self) -> None:
        """Call `on_tick`."""
        self.on_tick()

    def on_tick(self) -> None:
        """Override to act on each tick, dead or alive."""

    def _blank(self) -> None:
        BasePlayer.__init__(self)

    def _revive(self, hp: int | None = None) -> bool:
        """For subclasses: begin a new life, by default in full health. False before `on_death`."""
        hp = self.max_hp if hp is None else min(checked_points("hp", hp), self.max_hp)
        if self._hp or self._death_due:
            return False
        self._hp = hp
        self._notify("on_revive")
        return True


class MonsterState(StrEnum):
    """What a monster is doing, which decides the method that runs on each tick."""

    PATROL = "patrol"
    CHASE = "chase"
    ATTACK = "attack"
    DEAD = "dead"


# Reading a member from an enum's class is slow, and `update` does it for every monster.
_PATROL, _CHASE, _ATTACK, _DEAD = MonsterState


class BaseMonster(Vitals):
    """A `Damageable` actor with four states, of which `PATROL` is the first and `DEAD` the last.

    Override `on_patrol`, `on_chase`, `on_attack`, `on_dead`, `on_damaged` and `on_death`.
    """

    STATE_PATROL: Final = MonsterState.PATROL
    """Prefer `MonsterState.PATROL`, which is the same."""
    STATE_CHASE: Final = MonsterState.CHASE
    """Prefer `MonsterState.CHASE`, which is the same."""
    STATE_ATTACK: Final = MonsterState.ATTACK
    """Prefer `MonsterState.ATTACK`, which is the same."""
    STATE_DEAD: Final = MonsterState.DEAD
    """Prefer `MonsterState.DEAD`, which is the same."""

    _each_tick = ("on_patrol", "on_chase", "on_attack", "on_dead")
    _blank_is_whole = True

    def __init__(self, monster_id: str, max_hp: int) -> None:
        super().__init__(max_hp)
        self._monster_id = monster_id
        self._ai_state = MonsterState.PATROL
        self._target_id: int | None = None

    @property
    def monster_id(self) -> str:
        """The name that it was given."""
        return self._monster_id

    @property
    def ai_state(self) -> MonsterState:
        """What it is doing."""
        return self._ai_state

    @property
    def target_id(self) -> int | None:
        """The id of the entity that it is after."""
        return self._target_id

    def set_target(self, target_id: int | None) -> None:
        """Go after the entity with this id, or after none."""
        self._target_id = target_id

    def enter_state(self, state: MonsterState | str) -> None:
        """Change the state, unless dead. Entering `DEAD` kills it, with `on_death` and no hit."""
        try:
            new = MonsterState(state)
        except ValueError:
            known = [each.value for each in MonsterState]
            raise ValueError(unknown("state", str(state), known)) from None
        if not self._hp:
            return
        if new is _DEAD:
            self._hp, self._death_due = 0, True
            self._settle_death()
        else:
            self._change_state(new)

    @final
    def update(self) -> None:
        """Call the method of its state."""
        state = self._ai_state
        if state is _PATROL:
            self.on_patrol()
        elif state is _CHASE:
            self.on_chase()
        elif state is _ATTACK:
            self.on_attack()
        else:
            self.on_dead()

    def on_patrol(self) -> None:
        """Override to act on each tick in `PATROL`."""

    def on_chase(self) -> None:
        """Override to act on each tick in `CHASE`."""

    def on_attack(self) -> None:
        """Override to act on each tick in `ATTACK`."""

    def on_dead(self) -> None:
        """Override to act on each tick in `DEAD`, until it is removed."""

    @made_from(*MONSTER.names)
    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data. A subclass with state of its own adds that."""
        return super().snapshot() | MONSTER.snapshot(self)

    def restore(self, data: dict[str, Any]) -> None:
        """As on any actor. `on_state` is not called."""
        super().restore(data)
        self._monster_id, self._ai_state = data["monster_id"], MonsterState(data["state"])
        self._target_id = None if data["target"] is None else index(data["target"])

    def _blank(self) -> None:
        BaseMonster.__init__(self, "", 1)

    def _change_state(self, new: MonsterState) -> None:
        old, self._ai_state = self._ai_state, new
        if new is not old:
            self._notify("on_state", old, new)

    def _die(self) -> None:
        self._change_state(_DEAD)
        super()._die()


class BaseNPC(BaseActor):
    """An actor that players talk to. Override `on_idle` and `on_interact`."""

    _each_tick = ("on_idle",)
    _blank_is_whole = True

    def __init__(self, npc_id: str) -> None:
        super().__init__()
        self._npc_id = npc_id

    @property
    def npc_id(self) -> str:
        """The name that it was given."""
        return self._npc_id

    @final
    def update(self) -> None:
        """Call `on_idle`."""
        self.on_idle()

    def interact(self, player: BasePlayer) -> None:
        """Let a player address it: tell those who listen, then call `on_interact`."""
        self._notify("on_interact", player)
        self._call((self.on_interact,), player)

    def on_idle(self) -> None:
        """Override to act on each tick."""

    def on_interact(self, player: BasePlayer) -> object:
        """Override, plain or async, to answer a player."""
        return None

    @made_from("_npc_id")
    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data. A subclass with state of its own adds that."""
        return super().snapshot() | {"npc_id": self._npc_id}

    def restore(self, data: dict[str, Any]) -> None:
        """As on any actor."""
        super().restore(data)
        self._npc_id = data["npc_id"]

    def _blank(self) -> None:
        BaseNPC.__init__(self, "")
