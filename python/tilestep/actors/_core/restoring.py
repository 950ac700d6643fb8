"""Puts a system's entities and actors back as a snapshot has them."""

from __future__ import annotations

from operator import index
from typing import TYPE_CHECKING, Any

from ...motion import DynamicTile
from ...world._plain import plain
from .actor import BaseActor
from .entity import Entity
from .remaking import blank, check_attributes, check_restorable, find_class, set_attributes

if TYPE_CHECKING:
    from .system import ActorSystem


def restore_system(system: ActorSystem, data: dict[str, Any]) -> None:
    """Entities first, then actors, which may refer to any of them; then tell the hooks."""
    _restore_entities(system, data["entities"])
    # An actor may keep or change what it is given.
    _restore_actors(system, plain(data["actors"]))
    system._last_ticket = max([index(data["last_actor"]), *system._actors])
    system.interest._restore(data["watches"], system._entities)


def _restore_entities(system: ActorSystem, rows: list[dict[str, Any]]) -> None:
    things, entities = system.world._things, system._entities
    # The indexes are filled anew, so that their order owes nothing to the past.
    system._riders.clear()
    system.interest._floors.clear()
    for entity in entities.values():
        entity._removed, entity._buckets, entity._motion, entity._landed = True, None, None, None
    entities.clear()
    for row in rows:
        id, kind, tile = index(row["id"]), row["kind"], None
        if id in entities or id < 1 or not isinstance(kind, str):
            raise ValueError(f"entity {id} is listed twice, or has a wrong id or kind")
        if "tile" in row:
            tile = things.get(row["tile"])
            if not isinstance(tile, DynamicTile) or tile.deleted:
                raise ValueError(f"entity {id} is on tile {row['tile']}, which no floor has")
        found = things.get(id)
        # After a rewind, its id may have been given to something else.
        if not (isinstance(found, Entity) and found._kind == kind and found._tile is tile):
            found = things[id] = Entity(system, kind, (0, 0), "", row["size"], tile, id)
        found._restore(row)
        entities[id] = found
        if tile is None:
            system.interest._relist(found)
        else:
            system._riders.add(found, tile)


def _restore_actors(system: ActorSystem, rows: list[dict[str, Any]]) -> None:
    things, actors = system.world._things, system._actors
    for actor in actors.values():
        actor._system = None
    actors.clear()
    for entity in system._entities.values():
        if entity._actor is not None and entity._actor._ticket:
            entity._actor = None
    made = set()
    for row in rows:
        ticket, name = index(row["id"]), row["type"]
        if ticket in actors or ticket < 1:
            raise ValueError(f"actor {ticket} is listed twice, or has a wrong id")
        found = things.get(-ticket)
        if not isinstance(found, BaseActor) or not _fits(found, row):
            kind = system._classes.get(name) or find_class(name)
            found = things[-ticket] = blank(kind)
            made.add(ticket)
        check_restorable(type(found))
        system._classes[name] = type(found)
        actors[ticket] = found
        found._system, found._ticket, found._scheduler = system, ticket, system.world._scheduler
        _bind(found, None if row["entity"] is None else system._entities[row["entity"]])
    for actor, row in zip(actors.values(), rows, strict=True):
        actor._noted = dict(row.get("attributes", ()))
        if actor._ticket in made:
            set_attributes(actor, actor._noted, system)
        actor.restore(row)
        if actor._ticket in made:
            check_attributes(actor, actor._noted)


def _fits(actor: BaseActor, row: dict[str, Any]) -> bool:
    """After a rewind, its id may have been given to one that was constructed otherwise."""
    alike = type(actor).__name__ == row["type"] and actor._noted == row.get("attributes", {})
    return alike and actor._system is None


def _bind(actor: BaseActor, entity: Entity | None) -> None:
    """As `bind_entity`, which a game may have overridden to begin things."""
    if actor._entity is not None and actor._entity._actor is actor:
        actor._entity._actor = None
    if entity is not None:
        if entity._actor is not None:
            if entity._actor._system is not None:
                raise ValueError(f"entity {entity.id} has two actors")
            entity._actor._entity = None
        entity._actor = actor
    actor._entity = entity
    actor._attach()
