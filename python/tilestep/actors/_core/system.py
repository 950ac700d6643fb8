"""The entities and actors of one world."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from ...motion import DynamicTile
from ...world import Hookable, World
from ...world._plain import plain
from ...world._texts import Encode, Texts, mapping
from .actor import BaseActor
from .entity import Entity, Point
from .interest import InterestIndex
from .remaking import check_restorable, note_attributes
from .restoring import restore_system
from .schedule import Rota
from .tile_entities import Riders

_STATE = "actors"


def part_in_use(world: World, name: str) -> object:
    """A part that is made on first use, or None.

    One that a restore emptied joins the snapshot again, as it would if it had to be made now.
    """
    if not world.restoring:
        world._dormant.pop(name, None)
    return world._states.get(name)


class ActorSystem(Hookable, hooks=("on_add_entity", "on_remove_entity", "on_update_end")):
    """Updates a world's actors on each tick, in the order of adding. A world has at most one.

    Its hooks, none of them awaited, are `on_add_entity(entity)`, `on_remove_entity(entity)` and
    `on_update_end(system)`, which comes after a tick's last actor.
    """

    _restore_order = 30

    def __init__(self, world: World) -> None:
        super().__init__()
        if world.has_state(_STATE):
            raise ValueError("this world already has an actor system; ActorSystem.of finds it")
        self.world = world
        """The world that it belongs to."""
        self.interest = InterestIndex(world)
        """Finds its entities by distance or area."""
        self._entities: dict[int, Entity] = {}
        self._view = MappingProxyType(self._entities)
        # By a ticket that is new at each adding, so that re-adding cannot give a second update.
        self._actors: dict[int, BaseActor] = {}
        self._last_ticket = 0
        self._riders, self._rota = Riders(self), Rota(self._actors)
        self._classes: dict[str, type[BaseActor]] = {}
        # The entities that the hooks know of, while a restore has yet to tell them more.
        self._told: dict[int, Entity] | None = None
        self._entity_texts, self._actor_texts = Texts(), Texts()
        world.add_state(_STATE, self)
        world.add_hook(on_tick=self._update)

    @staticmethod
    def of(world: World) -> ActorSystem:
        """A world's system, made if need be."""
        system = part_in_use(world, _STATE)
        return system if isinstance(system, ActorSystem) else ActorSystem(world)

    @property
    def entities(self) -> Mapping[int, Entity]:
        """The entities by id, oldest first, as a live view."""
        return self._view

    @property
    def actors(self) -> tuple[BaseActor, ...]:
        """The actors in the order of their updates."""
        return tuple(self._actors.values())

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
        if tile is not None and (tile.deleted or tile._layer._floor.world is not self.world):
            raise ValueError(f"{tile!r} was deleted, or is not in this system's world")
        entity = Entity(self, kind, (x, y), floor, size, tile)
        self._entities[entity._id] = self.world._things[entity._id] = entity
        if tile is None:
            self.interest._relist(entity)
        else:
            self._riders.add(entity, tile)
        self.world._scheduler.notify(self._hooks["on_add_entity"], entity)
        return entity

    def remove_entity(self, entity: Entity) -> None:
        """Remove an entity and its actor, but not its tile. Doing so twice is harmless."""
        if entity._system is not self:
            raise ValueError(f"{entity!r} is in another world")
        if entity._removed:
            return
        entity._removed = True
        del self._entities[entity._id]
        self.interest._relist(entity)
        if entity._tile is not None:
            self._riders.discard(entity, entity._tile)
        if entity._actor is not None:
            self.remove(entity._actor)
        self.world._scheduler.notify(self._hooks["on_remove_entity"], entity)

    def add(self, actor: BaseActor) -> None:
        """Update an actor from the next round on. Adding it twice changes nothing."""
        if not isinstance(actor, BaseActor):
            raise TypeError(f"expected an actor, not {actor!r}")
        if not hasattr(actor, "_system"):
            raise TypeError(f"{type(actor).__name__}.__init__ must call super().__init__")
        if actor._system is self:
            return
        if actor._system is not None:
            raise ValueError(f"{actor!r} is in another world")
        entity = actor._entity
        if entity is not None and (entity._removed or entity._system is not self):
            raise ValueError(f"{entity!r} was removed, or is in another world; bind a new entity")
        self._last_ticket += 1
        self._rota.stale = True
        # Below zero, since tickets are counted apart from the world's ids.
        self._actors[self._last_ticket] = self.world._things[-self._last_ticket] = actor
        self._classes[type(actor).__name__] = type(actor)
        if not actor._ticket:
            actor._noted = note_attributes(actor, self)
        actor._system, actor._ticket = self, self._last_ticket
        actor._scheduler = self.world._scheduler

    def remove(self, actor: BaseActor) -> None:
        """Remove an actor and its entity at once. One that is not here is left alone."""
        if actor._system is self:
            del self._actors[actor._ticket]
            actor._system, self._rota.stale = None, True
            actor._leave()
            if actor._entity is not None:
                self.remove_entity(actor._entity)

    def actor_of(self, entity_id: int | None) -> BaseActor | None:
        """The actor that is bound to the entity with this id, if there are both."""
        entity = None if entity_id is None else self._entities.get(entity_id)
        return None if entity is None else entity._actor

    def snapshot(self) -> dict[str, Any]:
        """Its entities, actors and watches as plain data."""
        return self._around([actor.snapshot() for actor in self._actors.values()])

    def restore(self, data: dict[str, Any]) -> None:
        """Take back a snapshot. The hooks hear of each entity that goes, comes or comes back."""
        # If this fails, the world restores again, and the hooks must hear of neither attempt.
        told = self._told = dict(self._entities) if self._told is None else self._told
        self._rota.stale = True
        restore_system(self, data)
        self._told, notify = None, self.world._scheduler.notify
        for entity in told.values():
            if entity._removed:
                notify(self._hooks["on_remove_entity"], entity)
        for entity in [e for id, e in self._entities.items() if told.get(id) is not e]:
            notify(self._hooks["on_add_entity"], entity)

    def _around(self, actors: list[dict[str, Any]]) -> dict[str, Any]:
        return {
            "entities": [entity.snapshot() for entity in self._entities.values()],
            "actors": actors,
            "watches": self.interest.snapshot(),
            "last_actor": self._last_ticket,
        }

    def _capture(self) -> dict[str, Any]:
        """Its snapshot, with no trip through JSON for what needs none."""
        actors = self._actors.values()
        return self._around(
            [a.snapshot() if a._plain_snapshot else plain(a.snapshot()) for a in actors]
        )

    def _text(self, encode: Encode) -> bytes:
        return mapping(
            {
                "entities": self._entity_texts.rows(self._entities.values(), encode),
                "actors": self._actor_texts.rows(self._actors.values(), encode),
                "watches": encode(self.interest.snapshot()),
                "last_actor": b"%d" % self._last_ticket,
            }
        )

    def _restore_absent(self) -> None:
        self.restore({"entities": [], "actors": [], "watches": [], "last_actor": 0})

    def _pinned(self) -> dict[int, object]:
        return {**self._entities, **{-ticket: actor for ticket, actor in self._actors.items()}}

    def _check_restorable(self) -> None:
        for kind in dict.fromkeys(map(type, self._actors.values())):
            check_restorable(kind)

    def _update(self, world: World) -> None:
        self._rota.run(world)
        world._scheduler.notify(self._hooks["on_update_end"], self)
        self.interest._update_watches()


World._makers[_STATE] = lambda world, name: ActorSystem.of(world)
