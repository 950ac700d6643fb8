"""Entities and actors: players, monsters and NPCs, and what they carry and say."""

from ._actor import BaseActor
from ._actor_file import load_actors
from ._bases import BaseMonster, BaseNPC, BasePlayer, MonsterState
from ._drops import Drop, Drops
from ._entity import Entity
from ._interest import InterestIndex, InterestWatch
from ._monster import MonsterActor
from ._npc import NpcActor
from ._player import PlayerActor
from ._spawning import spawn_actor
from ._specs import DropChance, MonsterSpec, NpcSpec, Patrol, PlayerSpec
from ._system import ActorSystem
from ._vitals import Damageable

__all__ = [
    "ActorSystem",
    "BaseActor",
    "BaseMonster",
    "BaseNPC",
    "BasePlayer",
    "Damageable",
    "Drop",
    "DropChance",
    "Drops",
    "Entity",
    "InterestIndex",
    "InterestWatch",
    "MonsterActor",
    "MonsterSpec",
    "MonsterState",
    "NpcActor",
    "NpcSpec",
    "Patrol",
    "PlayerActor",
    "PlayerSpec",
    "load_actors",
    "spawn_actor",
]
