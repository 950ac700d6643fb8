"""The ready-made monster."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import Any

from ...grid import Board, Cell, FaceDirection
from ...motion import Face, Realm
from ...paths import PathGoal
from ...world._internal import SECOND, SavedFields, made_from, plain
from .._core.bases import MONSTER, BaseMonster, MonsterState
from .._core.schedule import Sleep
from .._core.system import ActorSystem, BaseActor, Entity
from .._core.vitals import VITALS, Vitals
from .drops import Drops
from .monster_walk import MonsterWalk
from .player_positions import PlayerPositions, is_prey
from .reach import (
    Wait,
    by_turns,
    cells_of,
    distance_in_sight,
    place_of,
    read_cell,
    side_to,
    storey_of,
    turn_to,
    walker_of,
)
from .spec_data import SpecData
from .specs import MAX_SECONDS, MonsterSpec, Patrol

_GLANCE = 250_000
"""The microseconds between two looks of a monster that has no step to choose."""

_LONGEST_STROLL = 4

# Reading a member from an enum's class is slow.
_STAND, _NEXT_TO = Patrol.STAND, PathGoal.NEXT_TO

_SAVED = SavedFields(
    spec="spec",
    wake="_wake.time",
    cooldown=("_cooldown", list),
    patience=("_patience", list),
    pause=("_pause", list),
    home=("_home", list),
    waypoint="_waypoint",
    stroll=("_strolling", plain),
    goal=("_monster_walk.goal", plain),
    route=("_monster_walk.route", plain),
    aimed=("_aimed", plain),
    held=("_held", plain),
)
_WITH_BASES = SavedFields(**VITALS.fields, **MONSTER.fields, **_SAVED.fields)


class MonsterActor(BaseMonster, hooks=("on_wind_up",)):
    """Patrols, chases the nearest player that it sees, attacks, and leaves its drops when it dies.

    Its entity needs a tile that is a walker, as `spawn_actor` gives it. A kind of your own
    overrides `aim`, `strike` or `approach`. It has one more hook, `on_wind_up(actor, cells)`.
    """

    _blank_is_whole = _sleeps = True
    _attached = ("_walker", "_body", "_monster_walk", "_clock", "_others", "_player_positions")

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._sleeps = all(getattr(cls, it) is getattr(MonsterActor, it) for it in cls._each_tick)

    def __init__(self, spec: MonsterSpec) -> None:
        super().__init__(spec.name, spec.max_hp)
        self.spec = spec
        """Its numbers."""
        self._spec_data = SpecData(MonsterSpec)
        self._home = (0, 0)
        self._cooldown, self._patience, self._pause = Wait(), Wait(), Wait()
        # The heading of its stroll, and the steps that are left of it.
        self._strolling, self._waypoint = (FaceDirection.UNKNOWN, 0), 0
        self._aimed: tuple[Cell, ...] = ()
        # The wind-up or stun for which it does nothing.
        self._held: Wait | None = None
        self._in_turn = False
        # Most of the time it has nothing to do, which is what lets a world hold thousands.
        self._wake = self.enrolment.sleep = Sleep(self._sleeps)

    @property
    def aimed_cells(self) -> tuple[Cell, ...]:
        """The cells that it will strike when its wind-up is over; none at other times."""
        return self._aimed if self._ai_state is MonsterState.ATTACK else ()

    @property
    def can_attack(self) -> bool:
        """Whether it lives, and its cooldown is over."""
        return not self.is_dead and self._cooldown.over(self._walker)

    def aim(self, target: Entity) -> Iterable[Cell]:
        """Override: the cells to attack now, or none to go on with the chase.

        By default they are the target's, if that is in reach. It is asked only if it `can_attack`.
        """
        is_in_reach = distance_in_sight(self._walker, target, self.spec.reach) is not None
        return cells_of(target) if is_in_reach else ()

    def strike(self, cells: tuple[Cell, ...]) -> None:
        """Override: carry out an attack. By default it hurts the target and players on `cells`."""
        victims = {target: None} if (target := self._target()) else {}
        if self._takes_aim():
            near = self._others.places.select(self._body.floor, "player")
            ids = sorted(place.id for buckets in near for place in buckets.members)
            victims |= dict.fromkeys(self._others.entities[id] for id in ids)
        for entity in victims:
            is_hit = not self._takes_aim() or not set(cells).isdisjoint(cells_of(entity))
            if is_hit and isinstance(entity.actor, Vitals) and not self.is_dead:
                entity.actor.take_damage(self.spec.damage)

    def approach(self, target: Entity) -> FaceDirection | None:
        """Override: its next step in a chase, or None to stand. By default, towards the target."""
        spec, walker = self.spec, self._walker
        is_waiting = self._takes_aim() and not self.can_attack
        if is_waiting and distance_in_sight(walker, target, spec.reach) is not None:
            return None
        # Enough for any way round that its eyes and patience allow, and never the whole map.
        budget = max(1000, round(4 * spec.sight) ** 2)
        storey = storey_of(target) if walker.occupancy.map.top else None
        return self._monster_walk.towards(*place_of(target), _NEXT_TO, budget, storey)

    def stun(self, seconds: float, *, keep_aim: bool = False) -> None:
        """Do nothing for at least some seconds; by turns, for as many turns.

        A wind-up is broken off, or with `keep_aim` only drawn out.
        """
        if not 0 <= seconds <= MAX_SECONDS:
            raise ValueError(f"a stun must be from 0 to {MAX_SECONDS:,} seconds, not {seconds}")
        if self._aimed and not keep_aim:
            self._aimed, self._held = (), None
        self._held = max(self._held or Wait(), Wait.begin(self._walker, seconds))
        if self._held.time < self._wake.time:
            self._wake.rouse(self._held.time)
        if self._ai_state is MonsterState.ATTACK and not self._aimed:
            self.enter_state(MonsterState.CHASE)

    def bind_entity(self, entity: Entity | None) -> None:
        """As on any actor. The cell of the entity's walker becomes the middle of its strolls."""
        walker = walker_of(self, entity)
        assert entity is not None
        super().bind_entity(entity)
        self._attach()
        self._home = walker.destination
        # Those that are spawned together look and step on different ticks.
        self._wake.rouse(self._clock.now + entity.id * 61_803 % _GLANCE)

    def set_target(self, target_id: int | None) -> None:
        """As on any monster. Its patience starts anew, so it will chase one that it cannot see."""
        super().set_target(target_id)
        if self._entity is not None:
            self._patience = Wait.begin(self._walker, self.spec.patience)

    def on_patrol(self) -> None:
        """Chase a player who is in sight; or else stroll, or walk on to the next waypoint."""
        if self._clock.now < self._wake.time or not self._may_act():
            return
        if (
            seen := self._player_positions.nearest_player(self._walker, self.spec.sight)
        ) is not None:
            self.set_target(seen.place.id)
            self._change_to(MonsterState.CHASE)
        elif self.spec.patrol is not _STAND and self._may_step():
            if not self._pause.over(self._walker):
                self._wake_by(self._pause.time)
            elif way := self._patrol_step():
                self._walk(way, self.spec.speed)

    def on_chase(self) -> None:
        """Attack a target in reach, give up one that is lost, and walk towards any other."""
        if self._clock.now < self._wake.time or not self._may_act():
            return
        spec, walker = self.spec, self._walker
        if (
            seen := self._player_positions.nearest_player(self._walker, self.spec.sight)
        ) is not None:
            self.set_target(seen.place.id)
        target = seen or self._target()
        if target is None or (seen is None and self._patience.over(walker)):
            self._give_up()
        elif self._takes_aim():
            if self._may_step() and not self._wind_up(target):
                self._close_in(target)
        elif distance_in_sight(walker, target, spec.reach) is not None:
            self._change_to(MonsterState.ATTACK)
        elif self._may_step():
            self._close_in(target)

    def on_attack(self) -> None:
        """Hurt the target each time that the cooldown is over, and chase it if it gets away."""
        if self._clock.now < self._wake.time or not self._may_act():
            return
        spec, walker, target = self.spec, self._walker, self._target()
        if target is None:
            self._give_up()
        elif self._takes_aim():
            self._follow_through(target)
        elif distance_in_sight(walker, target, spec.reach) is None:
            self._patience = Wait.begin(walker, spec.patience)
            self._change_to(MonsterState.CHASE)
        elif walker.mover.moving:
            self._may_step()
        elif not self._cooldown.over(walker):
            self._wake_by(self._cooldown.time)
        else:
            turn_to(walker, target)
            self._attack(target, tuple(cells_of(target)))

    def on_death(self) -> None:
        """Roll its drops, and take its actor, entity and tile out of the world."""
        walker = self._walker
        tile, drops = walker.tile, Drops.of(walker.realm.world)
        for _ in range(self.spec.rolls):
            drops.roll(self.spec.drops, tile.layer, (tile.x, tile.y))
        self._others.remove(self)
        if not tile.deleted:
            tile.delete()

    @made_from(*_SAVED.names)
    def snapshot(self) -> dict[str, Any]:
        """As on any monster, with its spec, its waits and its way."""
        if type(self) is MonsterActor:  # With no mixin in between, one pass will do.
            data = BaseActor.snapshot(self) | _WITH_BASES.snapshot(self)
        else:
            data = super().snapshot() | _SAVED.snapshot(self)
        data["spec"] = self._spec_data.write(self.spec)
        for key in "aimed", "held":
            if not data[key]:
                del data[key]
        return data

    def restore(self, data: dict[str, Any]) -> None:
        """As on any monster. It goes on by itself."""
        super().restore(data)
        self.spec = self._spec_data.read(data["spec"], self.spec)
        self._wake.rouse(index(data["wake"]))
        self._cooldown = Wait.read(data["cooldown"])
        self._patience = Wait.read(data["patience"])
        self._pause = Wait.read(data["pause"])
        self._home, self._waypoint = read_cell(data["home"]), index(data["waypoint"])
        heading, steps = data["stroll"]
        self._strolling = FaceDirection(heading), index(steps)
        self._aimed = tuple(map(read_cell, data.get("aimed", ())))
        self._held = Wait.read(data["held"]) if "held" in data else None
        self._monster_walk.restore(data)

    def _blank(self) -> None:
        MonsterActor.__init__(self, MonsterSpec())

    def _attach(self) -> None:
        walker = self._walker = self._wake.walker = walker_of(self, self._entity)
        assert self._entity is not None
        realm, world, walker.turn_handler = walker.realm, walker.realm.world, self._take_given_turn
        if (players := world.part(PlayerPositions)) is None:  # It is the world's first monster.
            world.attach_part(PlayerPositions, players := PlayerPositions(realm))
            realm.add_hook(on_turn=MonsterActor._give_turns)
        self._body, self._monster_walk, self._player_positions = (
            self._entity,
            MonsterWalk(walker),
            players,
        )
        self._clock, self._others = world.scheduler, ActorSystem.of(world)
        if world.restoring:
            players.forget()

    def _wake_by(self, time: int) -> None:
        if time < (wake := self._wake).time:
            wake.time = time

    def _may_act(self) -> bool:
        if not self._in_turn:
            self._wake.time = self._clock.now + _GLANCE
            if by_turns(self._walker):
                return False
        if self._held is not None:
            if not self._held.over(self._walker):
                self._wake_by(self._held.time)
                return False
            self._held = None
        return not self._walker.tile.deleted

    def _takes_aim(self) -> bool:
        """Whether it attacks cells, and not whoever is in its reach."""
        return bool(self.spec.wind_up or self._aimed) or type(self).aim is not MonsterActor.aim

    def _wind_up(self, target: Entity) -> bool:
        """Begin an attack, if it can and finds cells to aim at."""
        if not self.can_attack:
            self._wake_by(self._cooldown.time)
            return False
        if not (cells := tuple(dict.fromkeys((index(x), index(y)) for x, y in self.aim(target)))):
            return False
        walker = self._walker
        self._aimed, self._held = cells, Wait.begin(walker, self.spec.wind_up)
        if (run := walker.mover.controller) is None:
            turn_to(walker, target)
        elif side := side_to(walker, target):
            run.push(Face(side))
        if self.spec.wind_up:
            self._notify("on_wind_up", cells)
        self._change_to(MonsterState.ATTACK)
        return True

    def _follow_through(self, target: Entity) -> None:
        if self._aimed and self._walker.mover.moving:
            self._wake_by(1)
            return
        cells, self._aimed = self._aimed, ()
        if cells:
            self._attack(target, cells)
        if self._ai_state is MonsterState.ATTACK:
            self.enter_state(MonsterState.CHASE)

    def _attack(self, target: Entity, cells: tuple[Cell, ...]) -> None:
        self._cooldown = Wait.begin(self._walker, self.spec.cooldown)
        self._wake_by(self._cooldown.time)
        self._notify("on_attack", target.actor)
        if not self.is_dead:
            self.strike(cells)

    def _close_in(self, target: Entity) -> None:
        if (way := self.approach(target)) and type(self).approach is not MonsterActor.approach:
            board, own = self._walker.occupancy.map.board, self._walker.destination
            if not self._monster_walk.is_open(own, board.way(own, way), board.neighbour(own, way)):
                return
        if way is not None:
            self._walk(way, self.spec.chase_speed or self.spec.speed)

    def _may_step(self) -> bool:
        busy = self._monster_walk.busy_until(self._clock.now)
        if busy:
            self._wake_by(busy)
        return not busy

    def _walk(self, direction: FaceDirection, speed: float) -> None:
        if self._in_turn and (hero := self._walker.realm.hero) is not None:
            # The hero waits for every step of a turn, so all keep its pace.
            speed = 1000 / max(hero.mover.current_speed, 0.001)
        now = self._clock.now
        self._wake.time = min(self._monster_walk.step(direction, speed, now), now + 2 * _GLANCE)

    def _change_to(self, state: MonsterState) -> None:
        """Enter a state and act in it at once, so that noticing costs no tick and no turn."""
        self._wake.time = 0
        self.enter_state(state)
        if self.ai_state is state and not self._body.removed:
            self.update()

    def _give_up(self) -> None:
        self._aimed = ()
        self.set_target(None)
        self.enter_state(MonsterState.PATROL)

    def _target(self) -> Entity | None:
        found = None if self.target_id is None else self._others.entities.get(self.target_id)
        return found if found and is_prey(found) and found.floor == self._body.floor else None

    def _patrol_step(self) -> FaceDirection | None:
        points = self.spec.patrol
        if isinstance(points, Patrol) or not points:
            return self._stroll()
        for _ in range(2):
            goal = points[self._waypoint % len(points)]  # A new spec may have fewer.
            if way := self._monster_walk.towards(goal, (1, 1), PathGoal.AT, None):
                return way
            # It is there, or cannot get there now. Either way the round goes on.
            self._rest()
            self._waypoint = (self._waypoint + 1) % len(points)
            if self.spec.pause:
                return None
        return None

    def _stroll(self) -> FaceDirection | None:
        walker, roam = self._walker, self.spec.roam
        own, board = walker.destination, walker.occupancy.map.board
        if board.distance(own, self._home, diagonal=True) > roam:
            if way := self._monster_walk.towards(self._home, (1, 1), _NEXT_TO, None):
                return way
            # With the way home cut off, or no further to go, it settles where it is.
            self._home = own
        heading, left = self._strolling
        if left:
            self._strolling = heading, left - 1
            if left > 1 and self._strolls_to(board, own, heading):
                return heading
            self._strolling = heading, 0
            if self.spec.pause:
                self._rest()
                return None
        random, sides = walker.realm.world.random, board.sides
        first, length = divmod(random.randrange(len(sides) * _LONGEST_STROLL), _LONGEST_STROLL)
        for turn in range(len(sides)):
            if self._strolls_to(board, own, heading := sides[(first + turn) % len(sides)]):
                self._strolling = heading, length + 1
                return heading
        return None

    def _strolls_to(self, board: Board, own: Cell, direction: FaceDirection) -> bool:
        cell = board.neighbour(own, direction)
        near = board.distance(cell, self._home, diagonal=True) <= self.spec.roam
        return near and self._monster_walk.is_open(own, direction, cell)

    def _rest(self) -> None:
        """Begin its pause, which counts from when the step in progress lands."""
        left = max(0, self._walker.tile.step_end - self._clock.now)
        if self.spec.pause:
            self._pause = Wait.begin(self._walker, self.spec.pause + left / SECOND)

    def _take_given_turn(self) -> None:
        if self.system and self.entity is self._body and not self._body.removed:
            self._take_turn()

    def _take_turn(self) -> None:
        self._in_turn = True
        self._wake.rouse(0)
        try:
            self.update()
        finally:
            self._in_turn = False

    @staticmethod
    def _give_turns(realm: Realm) -> None:
        """The one hook by which all monsters on the hero's floor act in a turn."""
        terrain = realm.hero and realm.hero.terrain
        for actor in ActorSystem.of(realm.world).actors:
            if isinstance(actor, MonsterActor) and actor.entity is not None and actor.system:
                monster: MonsterActor = actor
                walker = monster._walker
                if walker.terrain is terrain and by_turns(walker) and walker.turn_keeper is None:
                    realm.world.scheduler.notify([monster._take_turn])
