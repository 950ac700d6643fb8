"""From a tile and a spec to an actor at work."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar, overload

from ...motion import DynamicTile, Realm
from .._core.system import ActorSystem, BaseActor
from .._dialogue.dialogue import Dialogue
from .monster import MonsterActor
from .npc import NpcActor
from .player import PlayerActor
from .specs import ActorSpec, MonsterSpec, NpcSpec, PlayerSpec

Dialogues = Mapping[str, Dialogue] | None
A = TypeVar("A", bound=BaseActor)

_KINDS = (MonsterSpec, "monster"), (PlayerSpec, "player"), (NpcSpec, "npc")


@overload
def spawn_actor(realm: Realm, tile: DynamicTile, spec: ActorSpec, *, actor: A) -> A: ...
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
    realm: Realm,
    tile: DynamicTile,
    spec: ActorSpec,
    *,
    dialogues: Dialogues = None,
    actor: BaseActor | None = None,
) -> BaseActor:
    """Give a tile a walker, an entity and `actor`, or else the ready-made actor of the spec.

    A tile that is a walker keeps its settings. A player becomes the hero if the realm has none,
    unless it is `in_party`.
    """
    kind = next((kind for base, kind in _KINDS if isinstance(spec, base)), None)
    if kind is None:
        raise TypeError(f"expected a MonsterSpec, PlayerSpec or NpcSpec, not {spec!r}")
    if actor is None:
        actor = _ready_made(spec, dialogues)
    elif not isinstance(actor, BaseActor):
        raise TypeError(f"expected an actor for {spec.name}, not {actor!r}")
    elif actor.entity is not None:
        raise ValueError(f"{actor!r} has an entity already; make a new actor for each tile")
    in_party = not isinstance(spec, MonsterSpec) and spec.in_party
    if kind == "player" and realm.hero is None and not in_party:
        realm.add_hero(tile, size=spec.size)
    walker, system = tile.walker or realm.add(tile, size=spec.size), ActorSystem.of(realm.world)
    actor.bind_entity(system.spawn(kind, size=walker.size, tile=tile))
    system.add(actor)
    if in_party and walker is not realm.hero:
        realm.party.add(tile)
    return actor


def _ready_made(spec: ActorSpec, dialogues: Dialogues) -> BaseActor:
    if isinstance(spec, NpcSpec):
        return NpcActor(spec, dialogues)
    return MonsterActor(spec) if isinstance(spec, MonsterSpec) else PlayerActor(spec)
