"""Battle zones: which have been fought, who is left, and where the hero may go meanwhile."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from ..._data.words import unknown
from ...actors import BaseActor, Damageable, Entity
from ...world._internal import log, made_from
from .definition import BattleZone, EnemySpawn
from .ground import SLACK, Box, Ground, in_cells


class BattleState(StrEnum):
    """How far a battle zone has come."""

    WAITING = "waiting"
    FIGHTING = "fighting"
    INTERRUPTED = "interrupted"
    """The hero was taken out of it. Its enemies stay, and entering it again goes on with them."""
    WON = "won"


_WON = BattleState.WON  # Reading a member from its class is slow, and each tick would.


class Hero(NamedTuple):
    """Where the hero is in this tick."""

    held: Box
    """All that he holds."""
    passed: Box
    """What he has passed over."""
    leaps: bool
    """Whether he is a runner, who may jump out at the top and comes down again."""


class Battles:
    """A stage's zones, of which one at most is being fought.

    `spawn` makes each enemy, and `tell` gets the name of a hook with its zone.
    """

    def __init__(
        self,
        zones: Iterable[BattleZone],
        ground: Ground,
        spawn: Callable[[BattleZone, EnemySpawn], BaseActor | Entity | None],
        tell: Callable[[str, BattleZone], None],
    ) -> None:
        self.ground, self._make, self._tell = ground, spawn, tell
        self.zones = {zone.id: zone for zone in zones}
        self.states = dict.fromkeys(self.zones, BattleState.WAITING)
        self.enemies: dict[str, list[int]] = {}
        self.current: BattleZone | None = None
        self._triggers = {z.id: in_cells(z.trigger, ground.cell_size) for z in self.zones.values()}
        # The core is the camera's box with the enemies; the arena also has the hero's way in.
        self._core = self._arena = Box(0, 0, 0, 0)

    def update(self, find_hero: Callable[[], Hero | None]) -> None:
        """End what is won or left, and begin what the hero has entered."""
        for name in [name for name in self.zones if name in self.enemies] if self.enemies else ():
            if not self.standing(name):
                self._win(self.zones[name])
        hero = find_hero()  # Only now: a hook of the battle that was won may have moved him.
        if self.current is not None:
            self._hold(hero)
        elif hero is not None:
            for name, trigger in self._triggers.items():
                if self.states[name] is not _WON and hero.passed.overlaps(trigger):
                    self._begin(self.zones[name], hero.held)
                    break

    def standing(self, name: str) -> list[Entity]:
        """The enemies of a zone that live and are on the stage."""
        entities, floor = self.ground.space.system.entities, self.ground.floor.name
        return [
            entity
            for entity in map(entities.get, self.enemies.get(name, ()))
            if entity is not None
            and entity.floor == floor
            and (entity.tile is not None or Box.of(entity).top <= self.ground.box.bottom)
            and not _is_dead(entity.actor)
        ]

    def interrupt(self) -> None:
        """Free the camera and the hero, and leave the battle open."""
        if (zone := self.current) is not None:
            self.states[zone.id], self.current = BattleState.INTERRUPTED, None
            self.ground.fence(None)
            self._tell("on_battle_interrupted", zone)

    @made_from("current", "_core", "_arena", inside=["states", "enemies"])
    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data."""
        return {
            "states": {name: state.value for name, state in self.states.items()},
            "enemies": self.enemies,
            "arena": None if self.current is None else [self._core, self._arena],
        }

    def restore(self, data: dict[str, Any]) -> None:
        """Go back to what `snapshot` gave. The floor and the space have the fence already."""
        states = data["states"]
        if strange := sorted((states.keys() | data["enemies"].keys()) - self.zones.keys()):
            raise ValueError(unknown("battle zone", strange[0], self.zones))
        self.states = {name: BattleState(states.get(name, "waiting")) for name in self.zones}
        self.enemies = {name: list(ids) for name, ids in data["enemies"].items()}
        fought = [name for name, state in self.states.items() if state is BattleState.FIGHTING]
        self.current = self.zones[fought[0]] if fought else None
        if self.current is not None:
            self._core, self._arena = (Box(*box) for box in data["arena"])
        self.ground.reclaim(None if self.current is None else self._arena)

    def _begin(self, zone: BattleZone, hero: Box) -> None:
        is_new = self.states[zone.id] is BattleState.WAITING
        self.states[zone.id], self.current = BattleState.FIGHTING, zone
        if is_new:
            self._spawn(zone)
        enemies = self.standing(zone.id)
        self._core = in_cells(zone.camera, self.ground.cell_size)
        for enemy in enemies:
            self._core = self._core.merged(_held_by(enemy))
        self._arena = self._core.merged(hero)
        if enemies and self.current is zone:
            self.ground.fence(self._arena)
        self._tell("on_battle_start", zone)
        if not enemies:
            self._win(zone)

    def _spawn(self, zone: BattleZone) -> None:
        ids = self.enemies[zone.id] = []
        for spawn in zone.spawns:
            try:
                made = self._make(zone, spawn)
                entity = made.entity if isinstance(made, BaseActor) else made
                if made is not None and not isinstance(entity, Entity):
                    raise TypeError(f"return an entity, an actor with one, or None, not {made!r}")
            except Exception as error:
                log.exception("the spawner failed for %s of %s: %s", spawn.id, zone.id, error)
            else:
                ids += [] if entity is None else [entity.id]

    def _hold(self, hero: Hero | None) -> None:
        if hero is None or not hero.held.overlaps(
            self._arena._replace(top=hero.held.top) if hero.leaps else self._arena
        ):
            self.interrupt()
        elif self._arena != self._core:
            core, around, leaps = self._core, self._core.merged(hero.held), hero.leaps
            if leaps:
                around = around._replace(top=core.top, bottom=core.bottom)
            inside = max(abs(a - b) for a, b in zip(around, core, strict=True)) < SLACK
            if inside or (not leaps and around.cells() == core.cells()):
                self._arena = core._replace(bottom=self._arena.bottom) if leaps else core
                self._core = self._arena
                self.ground.fence(self._arena)

    def _win(self, zone: BattleZone) -> None:
        del self.enemies[zone.id]
        self.states[zone.id] = BattleState.WON
        if self.current is zone:
            self.current = None
            self.ground.fence(None)
        self._tell("on_battle_won", zone)


def _held_by(entity: Entity) -> Box:
    """Its box, and that at the end of its step."""
    box = Box.of(entity)
    if entity.tile is None or (walker := entity.tile.walker) is None:
        return box
    (x, y), (width, height) = walker.destination, walker.size
    return box.merged(Box(x, y, x + width, y + height))


def _is_dead(actor: object) -> bool:
    # A check against a protocol is slow, and each tick asks this of every enemy.
    return bool(getattr(actor, "is_dead", False)) and isinstance(actor, Damageable)
