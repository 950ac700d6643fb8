"""From a tile and a spec to an actor at work."""

from __future__ import annotations

from collections.abc import Mapping
from typing import overload

from ..motion import DynamicTile, Realm
from ._dialogue import Dialogue
from ._monster import MonsterActor
from ._npc import NpcActor
from ._player import PlayerActor
from ._specs import ActorSpec, MonsterSpec, NpcSpec, PlayerSpec
from ._system import ActorSystem

Dialogues = Mapping[str, Dialogue] | None


@overload
def spawn_actor(
    realm: Realm, tile: DynamicTile, spec: MonsterSpec, *, dialogues: Dialogues = None
) -> MonsterActor: ...
@overload
def spawn_actor(
    realm: Realm, tile: DynamicTile, spec: PlayerSpec, *, dialogues: Dialogues = None
) -> PlayerActor: ...
@overload
def spawn_actor(
    realm: Realm, tile: DynamicTile, spec: NpcSpec, *, dialogues: Dialogues = None
) -> NpcActor: ...
def spawn_actor(
    realm: Realm, tile: DynamicTile, spec: ActorSpec, *, dialogues: Dialogues = None
) -> MonsterActor | PlayerActor | NpcActor:
    """Give a tile a walker, an entity and the ready-made actor of a spec, and return the actor.

    A tile that is a walker keeps its settings. A player becomes the hero if the realm has none.
    """
    actor: MonsterActor | PlayerActor | NpcActor
    match spec:
        case MonsterSpec():
            kind, actor = "monster", MonsterActor(spec)
        case PlayerSpec():
            kind, actor = "player", PlayerActor(spec)
        case NpcSpec():
            kind, actor = "npc", NpcActor(spec, dialogues)
        case _:
            raise TypeError(f"expected a MonsterSpec, PlayerSpec or NpcSpec, not {spec!r}")
    if kind == "player" and realm.hero is None:
        realm.add_hero(tile)
    walker, system = tile.walker or realm.add(tile), ActorSystem.of(realm.world)
    actor.bind_entity(system.spawn(kind, size=walker.size, tile=tile))
    system.add(actor)
    return actor
