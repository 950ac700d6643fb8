"""The ready-made player."""

from __future__ import annotations

from typing import Any

from ...motion import HeroMoveTopImpl
from ...motion._internal import MAX_SIDE
from ...world import HookController
from ...world._internal import made_from
from .._core.bases import BasePlayer
from .._core.system import ActorSystem, BaseActor, Entity
from .._core.vitals import Damageable
from .._dialogue.inventory import Inventory
from .drops import Drops
from .reach import Wait, by_turns, distance_in_sight, place_of, read_cell, turn_to, walker_of
from .spec_data import SpecData
from .specs import PlayerSpec


class PlayerActor(BasePlayer, hooks=("on_pick_up",)):
    """Attacks with a cooldown, picks drops up into its `inventory`, and revives where it began.

    Its entity needs a tile that is a walker, as `spawn_actor` gives it. Beside a player's hooks
    it has `on_pick_up(actor, drop)`.
    """

    _blank_is_whole = True
    _attached = ("_walker", "_body", "_world", "_drops", "revival_point")

    def __init__(self, spec: PlayerSpec) -> None:
        super().__init__(spec.max_hp)
        self.spec = spec
        """Its numbers."""
        self.inventory = Inventory(dict(spec.items))
        self._cooldown, self._revival = Wait(), Wait()
        # What decided its steps, for as long as death has taken that away.
        self._top: HeroMoveTopImpl | None = None
        self._spec_data = SpecData(PlayerSpec)
        self._steps: HookController | None = None

    def bind_entity(self, entity: Entity | None) -> None:
        """As on any actor. Where the entity's walker stands becomes `revival_point`."""
        walker = walker_of(self, entity)
        assert entity is not None
        super().bind_entity(entity)
        self._attach()
        self.revival_point = entity.floor, *walker.destination
        """The floor's name, x and y at which it revives."""

    @property
    def can_attack(self) -> bool:
        """Whether it lives, its cooldown is over and, by turns, the last turn has been shown."""
        walker = self._walker
        if self._body.actor is not self:
            return False
        if self.is_dead or self._body.removed or not self._cooldown.over(walker):
            return False
        if not by_turns(walker):
            return True
        if walker.turn_keeper is not None:
            return walker.turn_keeper.may_act(walker)
        return not any(it.takes_turns and it.is_stepping() for it in walker.terrain.walkers)

    def attack(self, target: BaseActor | None = None) -> bool:
        """Hurt `target` or else the nearest monster in reach, first of all one that it faces.

        False, and no effect, if it cannot attack or has nobody in reach. By turns it takes a turn.
        """
        if not self.can_attack:
            return False
        walker, spec = self._walker, self.spec
        if target is None:
            radius = spec.reach + max(walker.size) + MAX_SIDE
            near = ActorSystem.of(self._world).interest.query(self._body, radius, kind="monster")
        else:
            near = [] if target.entity is None or target is self else [target.entity]
        ranked = [(rank, entity) for entity in near if (rank := self._rank(entity)) is not None]
        if not ranked:
            return False
        entity = min(ranked, key=lambda pair: pair[0])[1]
        victim = entity.actor
        assert isinstance(victim, Damageable)
        walker.realm.referee.moves.announce(walker)
        self._cooldown = Wait.begin(walker, spec.cooldown)
        turn_to(walker, entity)
        self._notify("on_attack", victim)
        victim.take_damage(spec.damage)
        if by_turns(walker):
            walker.realm.referee.turns.spend(walker)
        return True

    def on_tick(self) -> None:
        """Pick up what lies under it; or, if it is dead, revive when that is due."""
        if not self.is_dead:
            self._pick_up()
        elif self.spec.revive_after is not None and self._world.now >= self._revival.time:
            self.revive()

    def on_death(self) -> None:
        """Stop, and refuse every step until it revives."""
        mover = self._walker.mover
        self._revival = Wait.begin(self._walker, self.spec.revive_after or 0)
        self._top = mover.top_implementation
        mover.use_top_implementation(None)
        if mover.controller is not None:
            mover.controller.stop()

    def revive(self) -> bool:
        """Begin anew in full health, on or near `revival_point`. False if it is alive."""
        if not self.is_dead or self._death_due or self._body.removed:
            return False
        self._walker.change_floor(*self.revival_point)
        if self._top is not None:
            self._walker.mover.use_top_implementation(self._top)
        self._top = None
        return self._revive()

    @made_from("spec", "_cooldown", "_revival", "_top", inside=["revival_point", "inventory"])
    def snapshot(self) -> dict[str, Any]:
        """As on any player, with its spec, inventory and waits."""
        return super().snapshot() | {
            "spec": self._spec_data.write(self.spec),
            "inventory": self.inventory.snapshot(),
            "cooldown": list(self._cooldown),
            "revival": list(self._revival),
            "revival_point": self.revival_point,
            "halted": self._top is not None,
        }

    def restore(self, data: dict[str, Any]) -> None:
        """As on any player. One whose death is taken back walks again."""
        super().restore(data)
        self.spec = self._spec_data.read(data["spec"], self.spec)
        self.inventory.restore(data["inventory"])
        self._cooldown = Wait.read(data["cooldown"])
        self._revival = Wait.read(data["revival"])
        floor, *cell = data["revival_point"]
        self.revival_point = floor, *read_cell(cell)
        mover = self._walker.mover
        if data["halted"]:
            self._top = self._top or mover.top_implementation or self._walker.realm.referee.top
            mover.use_top_implementation(None)
        elif self._top is not None:
            mover.use_top_implementation(self._top)
            self._top = None

    def _blank(self) -> None:
        PlayerActor.__init__(self, PlayerSpec())

    def _attach(self) -> None:
        walker = self._walker = walker_of(self, self._entity)
        assert self._entity is not None
        self._body, self._world = self._entity, walker.realm.world
        self._drops = Drops.of(self._world)
        walker.attack_handler = self.attack
        if self._steps is None or not self._steps.is_on(walker.mover):
            if self._steps is not None:
                self._steps.unload()
            # A tick alone would miss the cells of steps that are shorter than it.
            self._steps = walker.mover.add_hook(on_step_end=lambda *_: self._pick_up())

    def _rank(self, entity: Entity) -> tuple[bool, float, int] | None:
        walker, actor = self._walker, entity.actor
        if entity.removed or not isinstance(actor, Damageable) or actor.is_dead:
            return None
        if (distance := distance_in_sight(walker, entity, self.spec.reach)) is None:
            return None
        board, face = walker.occupancy.map.board, walker.tile.face_direction
        return board.ahead(walker.destination, face, place_of(entity)[0]) <= 0, distance, entity.id

    def _pick_up(self) -> None:
        walker, floor = self._walker, self._body.place.floor
        if not self._drops.any_on(floor) or self._world.restoring:
            return
        for drop in self._drops.at(floor, (walker.tile.x, walker.tile.y), walker.size):
            if not (self.is_dead or self._body.removed or drop.entity.removed):
                ActorSystem.of(self._world).remove_entity(drop.entity)
                self.inventory.add(drop.item, drop.count)
                self._notify("on_pick_up", drop)
