"""Battle zones: which have been fought, who is left, and where the hero may go meanwhile."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, Any

from ..._data.words import unknown
from ...actors import BaseActor, Damageable, Entity
from ...world._task import log
from .definition import BattleZone
from .ground import SLACK, Box, in_cells

if TYPE_CHECKING:
    from .play import StagePlay


class BattleState(StrEnum):
    """How far a battle zone has come."""

    WAITING = "waiting"
    FIGHTING = "fighting"
    INTERRUPTED = "interrupted"
    """The hero was taken out of it. Its enemies stay, and entering it again goes on with them."""
    WON = "won"


class Battles:
    """A stage's zones, of which one at most is being fought."""

    def __init__(self, play: StagePlay) -> None:
        self._play, self._ground = play, play._ground
        self.zones = {zone.id: zone for zone in play.definition.battle_zones}
        self.states = dict.fromkeys(self.zones, BattleState.WAITING)
        self.enemies: dict[str, list[int]] = {}
        self.current: BattleZone | None = None
        self._triggers = {z.id: in_cells(z.trigger, play.cell_size) for z in self.zones.values()}
        # The core is the camera's box with the enemies; the arena also has the hero's way in.
        self._core = self._arena = Box(0, 0, 0, 0)

    def update(self) -> None:
        """End what is won or left, and begin what the hero has entered."""
        for name in [name for name in self.zones if name in self.enemies]:
            if not self.standing(name):
                self._win(self.zones[name])
        hero, way = self._play._hero_boxes()
        if self.current is not None:
            self._hold(hero)
        elif hero is not None and way is not None:
            for name, trigger in self._triggers.items():
                if self.states[name] is not BattleState.WON and way.overlaps(trigger):
                    self._begin(self.zones[name], hero)
                    break

    def standing(self, name: str) -> list[Entity]:
        """The enemies of a zone that live and are on the stage."""
        entities, floor = self._ground.space.system.entities, self._ground.floor.name
        return [
            entity
            for entity in map(entities.get, self.enemies.get(name, ()))
            if entity is not None
            and entity.floor == floor
            and (entity.tile is not None or Box.of(entity).top <= self._ground.box.bottom)
            and not (isinstance(entity.actor, Damageable) and entity.actor.is_dead)
        ]

    def interrupt(self) -> None:
        """Free the camera and the hero, and leave the battle open."""
        if (zone := self.current) is not None:
            self.states[zone.id], self.current = BattleState.INTERRUPTED, None
            self._ground.fence(None)
            self._play._notify("on_battle_interrupted", zone)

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
        self._ground.reclaim(None if self.current is None else self._arena)

    def _begin(self, zone: BattleZone, hero: Box) -> None:
        is_new = self.states[zone.id] is BattleState.WAITING
        self.states[zone.id], self.current = BattleState.FIGHTING, zone
        if is_new:
            self._spawn(zone)
        enemies = self.standing(zone.id)
        self._core = in_cells(zone.camera, self._play.cell_size)
        for enemy in enemies:
            self._core = self._core.merged(_held_by(enemy))
        self._arena = self._core.merged(hero)
        if enemies and self.current is zone:
            self._ground.fence(self._arena)
        self._play._notify("on_battle_start", zone)
        if not enemies:
            self._win(zone)

    def _spawn(self, zone: BattleZone) -> None:
        ids = self.enemies[zone.id] = []
        for spawn in zone.spawns:
            try:
                made = self._play.spawner(self._play, zone, spawn)
                entity = made.entity if isinstance(made, BaseActor) else made
                if made is not None and not isinstance(entity, Entity):
                    raise TypeError(f"return an entity, an actor with one, or None, not {made!r}")
            except Exception as error:
                log.exception("the spawner failed for %s of %s: %s", spawn.id, zone.id, error)
            else:
                ids += [] if entity is None else [entity.id]

    def _hold(self, hero: Box | None) -> None:
        runner = self._play.runner
        # A runner may jump out at the top, and comes down again.
        leaps = runner is not None and self._play.hero is runner.entity
        if hero is None or not hero.overlaps(
            self._arena._replace(top=hero.top) if leaps else self._arena
        ):
            self.interrupt()
        elif self._arena != self._core:
            core, around = self._core, self._core.merged(hero)
            if leaps:
                around = around._replace(top=core.top, bottom=core.bottom)
            inside = max(abs(a - b) for a, b in zip(around, core, strict=True)) < SLACK
            if inside or (not leaps and around.cells() == core.cells()):
                self._arena = core._replace(bottom=self._arena.bottom) if leaps else core
                self._core = self._arena
                self._ground.fence(self._arena)

    def _win(self, zone: BattleZone) -> None:
        del self.enemies[zone.id]
        self.states[zone.id] = BattleState.WON
        if self.current is zone:
            self.current = None
            self._ground.fence(None)
        self._play._notify("on_battle_won", zone)


def _held_by(entity: Entity) -> Box:
    """Its box, and that at the end of its step."""
    box = Box.of(entity)
    if entity.tile is None or (walker := entity.tile.walker) is None:
        return box
    (x, y), (width, height) = walker.destination, walker.size
    return box.merged(Box(x, y, x + width, y + height))
