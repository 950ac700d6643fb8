"""Entities, the actors that are bound to them, and the system that holds both.

The three share a file because each gives out the others.
"""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import field
from functools import cache, cached_property
from inspect import getattr_static, iscoroutinefunction
from math import floor as round_down
from operator import index
from types import MappingProxyType
from typing import Any, ClassVar, Self

from ..._dataclass import dataclass
from ..._unpromised import Internal, internal
from ...grid import Cell
from ...motion import DynamicTile
from ...paths._internal import core
from ...world import Hookable, World
from ...world._internal import (
    Encode,
    GameData,
    Labels,
    Order,
    Part,
    Record,
    SavedFields,
    Scheduler,
    Texts,
    Thing,
    made_from,
    mapping,
    plain,
    reshaped,
    shape_of,
)
from .._index.interest import InterestIndex
from .._index.places import PlaceIndex, Point, checked_pair
from .._index.tile_following import TileFollower
from .form import WRITTEN, ActorForm, relabelled_attributes
from .remaking import Attributes, check_attributes, check_restorable, find_class
from .schedule import Schedule, Sleep

_HOOKS = (
    "on_damaged", "on_healed", "on_death", "on_state", "on_interact", "on_revive", "on_attack",
)  # fmt: skip
_ON_TILE = SavedFields(id="id", kind="kind", size=("size", list), spatial="spatial", tile="tile_id")
_FREE = SavedFields(
    id="id", kind="kind", size=("size", list), spatial="spatial", floor="floor",
    position=("point", list), velocity=("velocity", list),
)  # fmt: skip


class Entity(Thing):
    """A box on a floor, measured in cells. It comes from `ActorSystem.spawn`."""

    __slots__ = ("__weakref__", "_actor", "key", "place", "remembered", "system")

    def __init__(self, system: ActorSystem, place: core.Place) -> None:
        self.system: Internal[ActorSystem] = system
        self.place: Internal[core.Place] = place
        # Its latest body, sword and watches by their class, with their hooks, for a restore.
        self.remembered: Internal[dict[type, Any]] = {}
        self._actor: BaseActor | None = None
        self.key = ""
        """What a save knows it by in any version of the game. Set it while the world is set up."""

    def __repr__(self) -> str:
        x, y = self.position
        return f"<Entity {self.place.id}: {self.place.kind} at ({x:g}, {y:g})>"

    @property
    def id(self) -> int:
        """A number that nothing else in its world has."""
        return self.place.id

    @property
    def kind(self) -> str:
        """What it is, such as "monster"."""
        return self.place.kind

    @property
    def size(self) -> Point:
        """The width and height of its box."""
        return self.place.size

    @property
    def tile(self) -> DynamicTile | None:
        """The tile that carries it, if any."""
        tile: DynamicTile | None = self.place.tile
        return tile

    @property
    def actor(self) -> BaseActor | None:
        """The actor that is bound to it, if any."""
        return self._actor

    @property
    def removed(self) -> bool:
        """Whether it has left its system, which only a restore takes back."""
        return self.place.removed

    @property
    def floor(self) -> str:
        """The name of its floor. It can be set, unless a tile carries the entity."""
        return self.place.floor

    @floor.setter
    def floor(self, name: str) -> None:
        if name != self.place.floor:
            if self.place.tile is not None:
                raise ValueError(f"{self!r} is on its tile's floor; move the tile instead")
            self.place.floor = name
            self.place.relist()

    @property
    def spatial(self) -> bool:
        """While False it is nowhere: no query finds it, and nothing collides with it."""
        return self.place.spatial

    @spatial.setter
    def spatial(self, spatial: bool) -> None:
        if bool(spatial) != self.place.spatial:
            self.place.spatial = bool(spatial)
            self.place.relist()

    @property
    def position(self) -> Point:
        """The centre of its box now. On a tile in mid-step, that lies between two cells."""
        return self.place.position()

    def position_at(self, microseconds: int) -> Point:
        """The centre at a time of the world, along its tile's current step and the one before.

        Without a tile it is `position` at any time.
        """
        return self.place.position_at(microseconds)

    @property
    def cell(self) -> Cell:
        """Its tile's cell, or else the cell that holds its centre."""
        if (tile := self.place.tile) is not None:
            return tile.x, tile.y
        return round_down(self.place.point[0]), round_down(self.place.point[1])

    @property
    def velocity(self) -> Point:
        """Cells a second: that of its tile's step, or else what was set. It moves nothing."""
        return self.place.pace()

    @velocity.setter
    def velocity(self, velocity: Point) -> None:
        if self.place.tile is not None:
            raise ValueError(f"{self!r} has its tile's velocity; use the tile's mover")
        self.place.velocity = checked_pair("a velocity", *velocity)

    def move_to(self, x: float, y: float) -> None:
        """Put its centre on a point at once. A tile is put on the nearest whole cell."""
        place, point = self.place, checked_pair("a position", x, y)
        if (tile := place.tile) is None:
            place.move_to(point)
        elif not place.removed:
            dx, dy = (
                round_down(new - old + 0.5) for new, old in zip(point, place.point, strict=True)
            )
            tile.set_pos(tile.x + dx, tile.y + dy)

    def move(self, dx: float, dy: float) -> None:
        """Shift it at once, as `move_to` does."""
        self.move_to(self.place.point[0] + dx, self.place.point[1] + dy)

    @made_from(*(f"place.{it}" for it in _ON_TILE.names), "_own_course")
    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data. A tile's place is in its floor's snapshot."""
        place = self.place
        data = (_FREE if place.tile is None else _ON_TILE).snapshot(place)
        if place.spatial:
            del data["spatial"]
        return data

    @property
    def _own_course(self) -> object:
        """What its snapshot has in place of a tile."""
        place = self.place
        return None if place.tile is not None else (place.floor, place.point, place.velocity)

    @internal
    def saved_id(self) -> int | None:
        return None if self.place.removed else self.place.id

    @internal
    def renumber(self, ids: Mapping[int, int]) -> None:
        place = self.place
        place.id = ids.get(place.id, place.id)
        if place.tile_id is not None:
            place.tile_id = ids.get(place.tile_id, place.tile_id)

    @internal
    def restore_state(self, data: dict[str, Any]) -> None:
        """Take back a snapshot. Its system then lists it."""
        place = self.place
        place.size = checked_pair("a size", *data["size"])
        place.spatial, place.removed = bool(data.get("spatial", True)), False
        if place.tile is None:
            place.floor, place.point = data["floor"], checked_pair("a position", *data["position"])
            place.velocity = checked_pair("a velocity", *data["velocity"])

    @internal
    def hand_to(self, actor: BaseActor | None) -> None:
        """The entity's half of `BaseActor.bind_entity`."""
        self._actor = actor


@dataclass(eq=False, slots=True)
class Enrolment:
    """What the kit keeps on an actor, and the means that the actor gives it.

    Games derive from actors, so all this is under one name, which leaves the others to them.
    """

    actor: BaseActor
    own_attributes: Callable[[], Set[str]]
    rebind: Callable[[Entity | None], None]
    on_leave: Callable[[], None]
    sleep: Sleep | None = None
    system: ActorSystem | None = None
    # New at each adding, so that adding it again cannot give it a second update.
    ticket: int = 0
    noted: dict[str, Any] = field(default_factory=dict)
    scheduler: Scheduler | None = None

    @made_from("ticket", "noted", inside=["actor"])
    def snapshot(self) -> dict[str, Any]:
        """The actor's."""
        return self.actor.snapshot()

    def fits(self, row: dict[str, Any]) -> bool:
        """After a rewind, its ticket may have been given to one that was constructed otherwise."""
        alike = type(self.actor).__name__ == row["type"] and self.noted == row.get("attributes", {})
        return alike and self.system is None


class BaseActor(Hookable, Thing, ABC, hooks=_HOOKS):
    """Behaviour: once it is added to an `ActorSystem`, its `update` runs on each tick.

    Others listen with `add_hook`: `on_damaged(actor, amount)`, `on_healed(actor, amount)`,
    `on_death(actor)`, `on_revive(actor)`, `on_state(actor, old, new)`, `on_attack(actor, target)`
    and `on_interact(actor, player)`.

    With `class Troll(MonsterActor, state=Mood)`, each has the dataclass `Mood()` as its `state`,
    which is saved, undone and replayed.
    """

    _each_tick: ClassVar[tuple[str, ...]] = ("update",)
    # Whether `_blank` gives it all its attributes, so that none is noted. It is not inherited.
    _blank_is_whole: ClassVar[bool] = False
    # The attributes that `_attach` sets.
    _attached: ClassVar[tuple[str, ...]] = ()
    _state_record: ClassVar[Record | None] = None
    _recorded_state: ClassVar[object] = None

    def __init_subclass__(cls, state: type | None = None, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if state is not None:
            cls._state_record, made = Record.of(state), cached_property(lambda _: state())
            made.__set_name__(cls, "state")
            cls.state = made  # type: ignore[attr-defined]
            cls._recorded_state = property(lambda actor: GameData(actor.state))
        cls._blank_is_whole = vars(cls).get("_blank_is_whole", False)
        # By what the name resolves to, since a mixin can override without this class saying so.
        for base in cls.__mro__[1:]:
            for name, member in vars(base).items() if issubclass(base, BaseActor) else ():
                if getattr(member, "__final__", False) and getattr_static(cls, name) is not member:
                    raise TypeError(
                        f"{cls.__name__} overrides {name}, which is final; "
                        "override one of the on_... methods instead"
                    )
        for name in cls._each_tick:
            if iscoroutinefunction(getattr(cls, name)):
                raise TypeError(
                    f"{cls.__name__}.{name} runs on each tick, and cannot be async; "
                    "start longer work from it with world.spawn"
                )

    def __init__(self) -> None:
        super().__init__()
        self._entity: Entity | None = None
        self.__enrolment: Enrolment | None = None

    def __repr__(self) -> str:
        entity = getattr(self, "_entity", None)
        return f"<{type(self).__name__}{'' if entity is None else f' of entity {entity.id}'}>"

    @property
    def entity(self) -> Entity | None:
        """The entity that it is bound to, even after that was removed."""
        return self._entity

    @property
    def system(self) -> ActorSystem | None:
        """The system that updates it; None before it is added and after it is removed."""
        return self.enrolment.system

    def bind_entity(self, entity: Entity | None) -> None:
        """Take this entity, or none. The former one stays in the world, without an actor."""
        if entity is not None:
            if entity.removed or self.enrolment.system not in (None, entity.system):
                raise ValueError(f"{entity!r} was removed, or is in another world")
            if entity.actor is not None and entity.actor is not self:
                raise ValueError(f"{entity!r} is bound to {entity.actor!r} already")
        if self._entity is not None:
            self._entity.hand_to(None)
        self._entity = entity
        if entity is not None:
            entity.hand_to(self)
            self.enrolment.scheduler = entity.system.world.scheduler

    @abstractmethod
    def update(self) -> None:
        """Act for one tick."""

    # Its enrolment follows the rest.
    @made_from("_entity.place.id", inside=["_recorded_state"])
    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data. A subclass with state of its own adds that."""
        entity, enrolment = self._entity, self.__enrolment or self.enrolment
        ticket, noted = enrolment.ticket, enrolment.noted
        data = {"id": ticket, "type": type(self).__name__, "entity": entity and entity.place.id}
        if self._state_record is not None:
            data["own"] = self._state_record.write(self.state)  # type: ignore[attr-defined]
        return data | {"attributes": noted} if noted else data

    def restore(self, data: dict[str, Any]) -> None:
        """Take back a snapshot. A subclass calls this, and then takes back what it added.

        It has its entity and system by now. One that is made anew has not run its `__init__`.
        """
        if (record := self._state_record) is not None and (system := self.system) is not None:
            own, things = data.get("own", {}), system.world.state_parts.things
            if "state" in vars(self):
                record.read_into(vars(self)["state"], own, things, defaults=True)
            else:
                vars(self)["state"] = record.read(own, things)

    @internal
    def saved_id(self) -> int | None:
        return None if self.system is None else -self.enrolment.ticket

    @internal
    def renumber(self, ids: Mapping[int, int]) -> None:
        # Its ticket comes with the restore.
        self.enrolment.noted = relabelled_attributes(self.enrolment.noted, Labels(ids))

    @property
    @internal
    def enrolment(self) -> Enrolment:
        """Made on first use, so that the copies of a prototype do not share one."""
        try:
            if self.__enrolment is not None:
                return self.__enrolment
        except AttributeError:
            raise TypeError(f"{type(self).__name__}.__init__ must call super().__init__") from None
        means = self.__own_attributes, self.__rebind, self._leave
        self.__enrolment = Enrolment(self, *means)
        return self.__enrolment

    @classmethod
    @internal
    def make_blank(cls) -> Self:
        """One with the state of its bases in the kit, and none of its own."""
        actor: Self = object.__new__(cls)
        actor._blank()
        return actor

    def __own_attributes(self) -> Set[str]:
        """The names of what it has beyond its bases in the kit."""
        if self._blank_is_whole:
            return frozenset()
        saved = () if self._state_record is None else ("state",)
        return vars(self).keys() - {*vars(self.make_blank()), *self._attached, *saved}

    def __rebind(self, entity: Entity | None) -> None:
        """As `bind_entity`, which a game may have overridden to begin things, for a restore."""
        if self._entity is not None and self._entity.actor is self:
            self._entity.hand_to(None)
        if entity is not None:
            if entity.actor is not None:
                other: BaseActor = entity.actor
                if other.enrolment.system is not None:
                    raise ValueError(f"entity {entity.id} has two actors")
                other._entity = None
            entity.hand_to(self)
        self._entity = entity
        self._attach()

    def _blank(self) -> None:
        """Stand in for the constructor, before a `restore`."""
        BaseActor.__init__(self)

    def _attach(self) -> None:
        """Connect to its entity's surroundings, and change no state."""

    def _leave(self) -> None:
        """It was removed from its system."""

    def _notify(self, hook: str, *args: object) -> None:
        """Call those who listen to a hook, with this actor first."""
        if listeners := self._hooks[hook]:
            self._call(listeners, self, *args)

    def _call(self, functions: Iterable[Callable[..., object]], *args: object) -> None:
        """Call each: an error is logged, and a coroutine goes on by itself."""
        enrolment = self.enrolment
        if enrolment.scheduler is None:
            enrolment.scheduler = Scheduler(timed=False)
        enrolment.scheduler.tell(functions, args)


class ActorSystem(
    Hookable,
    Part,
    hooks=("on_add_entity", "on_remove_entity", "on_update_end"),
    part="actors",
    order=Order.ACTORS,
    shares=True,
    form=ActorForm(),
):
    """Updates a world's actors on each tick, in the order of adding. A world has at most one.

    Its hooks, none of them awaited, are `on_add_entity(entity)`, `on_remove_entity(entity)` and
    `on_update_end(system)`, which comes after a tick's last actor.
    """

    def __init__(self, world: World) -> None:
        super().__init__()
        if world.has_state(self.part_name):
            raise ValueError("this world already has an actor system; ActorSystem.of finds it")
        self.world = world
        """The world that it belongs to."""
        self._entities: dict[int, Entity] = {}
        self._view = MappingProxyType(self._entities)
        self.places: Internal[PlaceIndex] = PlaceIndex(world.scheduler)
        self.tile_follower: Internal[TileFollower] = TileFollower(world, self._lose_tile)
        self.interest: InterestIndex[Entity] = InterestIndex(self.places, self._entities)
        """Finds its entities by distance or area."""
        self._enrolled: dict[int, Enrolment] = {}
        self._last_ticket = 0
        self._schedule = Schedule(self._enrolled)
        self._attributes = Attributes(world, self._refer, self._find)
        self._classes: dict[str, type[BaseActor]] = {}
        # The entities that the hooks know of, while a restore has yet to tell them more.
        self._told: dict[int, Entity] | None = None
        self._entity_texts, self._actor_texts = Texts(), Texts()
        world.add_state(self.part_name, self)
        world.add_hook(on_tick=self._update)

    @staticmethod
    def of(world: World) -> ActorSystem:
        """A world's system, made if need be."""
        return world.part(ActorSystem, use=True) or ActorSystem(world)

    @property
    def entities(self) -> Mapping[int, Entity]:
        """The entities by id, oldest first, as a live view."""
        return self._view

    @property
    def actors(self) -> tuple[BaseActor, ...]:
        """The actors in the order of their updates."""
        return tuple([it.actor for it in self._enrolled.values()])

    def spawn(
        self,
        kind: str,
        x: float = 0.0,
        y: float = 0.0,
        *,
        floor: str = "",
        size: Point = (1.0, 1.0),
        tile: DynamicTile | None = None,
    ) -> Entity:
        """Make an entity with its centre at (x, y), or one that has its place from a `tile`."""
        if not (isinstance(kind, str) and isinstance(floor, str)):
            raise TypeError(f"kind and floor are names, not {kind!r} and {floor!r}")
        if tile is not None and (
            tile.deleted or tile.layer.map_layer.floor.world is not self.world
        ):
            raise ValueError(f"{tile!r} was deleted, or is not in this system's world")
        entity = self._make_entity(kind, (x, y), floor, size, tile)
        self._list(entity)
        self._tell("on_add_entity", entity)
        return entity

    def remove_entity(self, entity: Entity) -> None:
        """Remove an entity and its actor, but not its tile. Doing so twice is harmless."""
        if entity.system is not self:
            raise ValueError(f"{entity!r} is in another world")
        place = entity.place
        if place.removed:
            return
        del self._entities[place.id]
        self._unlist(place)
        if entity.actor is not None:
            self.remove(entity.actor)
        self._tell("on_remove_entity", entity)

    def add(self, actor: BaseActor) -> None:
        """Update an actor from the next round on. Adding it twice changes nothing."""
        if not isinstance(actor, BaseActor):
            raise TypeError(f"expected an actor, not {actor!r}")
        enrolment = actor.enrolment
        if enrolment.system is self:
            return
        if enrolment.system is not None:
            raise ValueError(f"{actor!r} is in another world")
        entity = actor.entity
        if entity is not None and (entity.removed or entity.system is not self):
            raise ValueError(f"{entity!r} was removed, or is in another world; bind a new entity")
        if not enrolment.ticket:
            enrolment.noted = self._attributes.note(actor, enrolment.own_attributes())
        self._last_ticket += 1
        # Below zero, since tickets are counted apart from the world's ids.
        self.world.state_parts.things[-self._last_ticket] = actor
        self._enrol(enrolment, self._last_ticket)

    def remove(self, actor: BaseActor) -> None:
        """Remove an actor and its entity at once. One that is not here is left alone."""
        enrolment = actor.enrolment
        if enrolment.system is self:
            del self._enrolled[enrolment.ticket]
            self._schedule.remove(enrolment)
            enrolment.system = None
            enrolment.on_leave()
            if actor.entity is not None:
                self.remove_entity(actor.entity)

    def actor_of(self, entity_id: int | None) -> BaseActor | None:
        """The actor that is bound to the entity with this id, if there are both."""
        entity = None if entity_id is None else self._entities.get(entity_id)
        return None if entity is None else entity.actor

    def snapshot(self) -> dict[str, Any]:
        """Its entities, actors and watches as plain data."""
        entities = [entity.snapshot() for entity in self._entities.values()]
        return self._around(entities, [it.actor.snapshot() for it in self._enrolled.values()])

    def restore(self, data: dict[str, Any]) -> None:
        """Take back a snapshot. The hooks hear of each entity that goes, comes or comes back."""
        # If this fails, the world restores again, and the hooks must hear of neither attempt.
        kept = self._untouched(data["entities"]) if self._told is None else set()
        told = self._told = dict(self._entities) if self._told is None else self._told
        self._restore_entities(data["entities"], kept)
        self._restore_actors(data["actors"], kept)
        self._last_ticket = max([index(data["last_actor"]), *self._enrolled])
        self.interest.restore_watches(data["watches"])
        self._told = None
        for entity in told.values():
            if entity.place.removed:
                self._tell("on_remove_entity", entity)
        known = set(told.values())
        for entity in [it for it in self._entities.values() if it not in known]:
            self._tell("on_add_entity", entity)

    def capture_state(self) -> dict[str, Any]:
        """Its snapshot, of which only what has changed is made anew."""
        return self._around(
            self._entity_texts.captures(self._entities.values()),
            self._actor_texts.captures(self._enrolled.values()),
        )

    def state_text(self, encode: Encode) -> bytes:
        return mapping(
            {
                "entities": self._entity_texts.rows(self._entities.values(), encode),
                "actors": self._actor_texts.rows(self._enrolled.values(), encode),
                "watches": encode(self.interest.snapshot()),
                "last_actor": b"%d" % self._last_ticket,
            }
        )

    def read_state_text(self, text: bytes) -> Any:
        head, middle, whole = '{"actors":', ',"entities":', text.decode()
        if whole.startswith(head):
            actors, at = self._actor_texts.read_rows(whole, len(head))
            if whole.startswith(middle, at):
                entities, at = self._entity_texts.read_rows(whole, at + len(middle))
                return {"actors": actors, "entities": entities} | json.loads("{" + whole[at + 1 :])
        return super().read_state_text(text)  # It is from a save.

    def baseline_state(self) -> dict[str, Any]:
        data = self.capture_state()
        for place, enrolment in enumerate(self._enrolled.values()):
            if _writes_own_snapshot(type(actor := enrolment.actor)):
                base: Any = next(it for it in type(actor).__mro__ if _is_kits_actor(it))
                # A mixin of the game's may come after it, and then counts as the kit.
                row = data["actors"][place]
                written = sorted(row.keys() - base.snapshot(actor).keys())
                data["actors"][place] = row | {WRITTEN: written}
        return data

    def after_renumbering(self) -> None:
        self.tile_follower.clear()

    def state_shape(self) -> dict[str, Any]:
        own = (it for it in self._enrolled.values() if _writes_own_snapshot(type(it.actor)))
        return {str(it.ticket): shape for it in own if (shape := shape_of(it.snapshot()))}

    def empty_state(self) -> None:
        self.restore({"entities": [], "actors": [], "watches": [], "last_actor": 0})

    def living_things(self) -> dict[int, object]:
        return {**self._entities, **{-ticket: it.actor for ticket, it in self._enrolled.items()}}

    def check_restorable(self) -> None:
        for kind in dict.fromkeys([type(it.actor) for it in self._enrolled.values()]):
            check_restorable(kind)

    def _around(self, entities: list[Any], actors: list[Any]) -> dict[str, Any]:
        return {
            "entities": entities,
            "actors": actors,
            "watches": self.interest.snapshot(),
            "last_actor": self._last_ticket,
        }

    def _update(self, world: World) -> None:
        self._schedule.run(world)
        self._tell("on_update_end", self)
        self.interest.update_watches()

    def _tell(self, hook: str, subject: object) -> None:
        self.notify_hooks(self.world.scheduler, hook, subject)

    def _make_entity(
        self,
        kind: str,
        point: Point,
        floor: str,
        size: Point,
        tile: DynamicTile | None,
        id: int = 0,
    ) -> Entity:
        point, sides = checked_pair("a position", *point), checked_pair("a size", *size)
        if min(sides) < 0:
            raise ValueError(f"a size cannot be negative, as {size} is")
        id, tile_id = id or self.world.new_id(), None if tile is None else tile.id
        place = core.Place(self.places, id, kind, floor, point, sides, tile, tile_id)
        entity = self.world.state_parts.things[place.id] = Entity(self, place)
        return entity

    def _list(self, entity: Entity) -> None:
        place = entity.place
        self._entities[place.id] = entity
        if place.tile is None:
            place.relist()
        else:
            self.tile_follower.add(place, place.tile)

    def _unlist(self, place: core.Place) -> None:
        place.removed = True
        place.relist()
        if place.tile is not None:
            self.tile_follower.discard(place, place.tile)

    def _lose_tile(self, place: core.Place) -> None:
        if not place.removed:  # By a hook, when another on the same tile went.
            self.remove_entity(self._entities[place.id])

    def _enrol(self, enrolment: Enrolment, ticket: int) -> None:
        enrolment.system, enrolment.ticket, enrolment.scheduler = self, ticket, self.world.scheduler
        self._enrolled[ticket] = enrolment
        self._schedule.add(enrolment)
        self._classes[type(enrolment.actor).__name__] = type(enrolment.actor)

    def _refer(self, value: object) -> list[Any] | None:
        if isinstance(value, Entity):
            return ["entity", value.id]
        if isinstance(value, BaseActor) and value.enrolment.system is self:
            return ["actor", value.enrolment.ticket]
        return None

    def _find(self, kind: str, id: int) -> object:
        if kind == "entity":
            return self._entities.get(id)
        return self._enrolled[id].actor if id in self._enrolled else None

    def _untouched(self, rows: list[dict[str, Any]]) -> set[int]:
        """The entities that a restore may leave alone, since it has left their tiles alone."""
        parts, entities = self.world.state_parts, self._entities
        if not parts.untouched:
            return set()
        captured = dict(
            zip(entities, self._entity_texts.as_captured(entities.values()), strict=True)
        )
        return {
            row["id"]
            for row in rows
            if row.get("tile") in parts.untouched
            and captured.get(row["id"]) == row
            and parts.things.get(row["id"]) is entities[row["id"]]
        }

    def _restore_entities(self, rows: list[dict[str, Any]], kept: set[int]) -> None:
        things, entities = self.world.state_parts.things, self._entities
        # The indexes are filled anew, so that their order owes nothing to the past.
        if not kept:
            self.tile_follower.clear()
            self.places.clear()
        former = entities.copy()
        for id, entity in former.items():
            if id not in kept:
                if kept:
                    self._unlist(entity.place)
                entity.place.forget()
        entities.clear()
        for row in rows:
            if row["id"] in kept:
                entities[row["id"]] = former[row["id"]]
                continue
            id, kind, tile = index(row["id"]), row["kind"], None
            if id in entities or id < 1 or not isinstance(kind, str):
                raise ValueError(f"entity {id} is listed twice, or has a wrong id or kind")
            if "tile" in row:
                tile = things.get(row["tile"])
                if not isinstance(tile, DynamicTile) or tile.deleted:
                    raise ValueError(f"entity {id} is on tile {row['tile']}, which no floor has")
            found = things.get(id)
            # After a rewind, its id may have been given to something else.
            if not (
                isinstance(found, Entity) and found.place.kind == kind and found.place.tile is tile
            ):
                found = self._make_entity(kind, (0, 0), "", row["size"], tile, id)
            found.restore_state(row)
            self._list(found)

    def _restore_actors(self, rows: list[dict[str, Any]], entities: set[int]) -> None:
        """An actor on one of these untouched `entities` is left alone if it is as it should be."""
        things, enrolled, made = self.world.state_parts.things, self._enrolled, set()
        captured = dict(
            zip(enrolled, self._actor_texts.as_captured(enrolled.values()), strict=True)
        )
        kept = {
            it.ticket: it
            for row in rows
            if row["entity"] in entities
            and (it := enrolled.get(row["id"])) is not None
            and things.get(-it.ticket) is it.actor
            and (captured[it.ticket] is row or captured[it.ticket] == row)
        }
        # An actor may keep or change what it is given.
        rows = [row if row["id"] in kept else plain(row) for row in rows]
        for enrolment in enrolled.values():
            enrolment.system = None
        self._schedule.forget()
        enrolled.clear()
        for entity in self._entities.values():
            bound = None if entity.actor is None else entity.actor.enrolment
            if bound is not None and bound.ticket and kept.get(bound.ticket) is not bound:
                entity.hand_to(None)
        for row in rows:
            ticket, name = index(row["id"]), row["type"]
            if ticket in enrolled or ticket < 1:
                raise ValueError(f"actor {ticket} is listed twice, or has a wrong id")
            if ticket in kept:
                self._enrol(kept[ticket], ticket)
                continue
            found = things.get(-ticket)
            if not isinstance(found, BaseActor) or not found.enrolment.fits(row):
                kind = self._classes.get(name) or find_class(BaseActor, name)  # type: ignore[type-abstract]
                found = things[-ticket] = kind.make_blank()
                made.add(ticket)
            check_restorable(type(found))
            self._enrol(enrolment := found.enrolment, ticket)
            enrolment.rebind(None if row["entity"] is None else self._entities[row["entity"]])
        shapes = self.world.state_parts.restored_shapes.get(self.part_name, {})
        for enrolment, row in zip(enrolled.values(), rows, strict=True):
            if enrolment.ticket in kept:
                continue
            actor, enrolment.noted = enrolment.actor, dict(row.get("attributes", ()))
            if enrolment.ticket in made:
                self._attributes.give(actor, enrolment.noted)
            actor.restore(reshaped(row, shapes.get(str(enrolment.ticket))))
            if enrolment.ticket in made:
                check_attributes(actor, enrolment.noted)


@cache
def _writes_own_snapshot(kind: type) -> bool:
    writer = next(base for base in kind.__mro__ if "snapshot" in vars(base))
    return not _is_kits_actor(writer)


def _is_kits_actor(kind: type) -> bool:
    return issubclass(kind, BaseActor) and kind.__module__.startswith("tilestep.")
