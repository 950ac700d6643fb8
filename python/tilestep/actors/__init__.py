"""Entities and actors: players, monsters and NPCs, and what they carry and say."""

from ._actor import BaseActor
from ._bases import BaseMonster, BaseNPC, BasePlayer, MonsterState
from ._entity import Entity
from ._interest import InterestIndex, InterestWatch
from ._system import ActorSystem
from ._vitals import Damageable

__all__ = [
    "ActorSystem",
    "BaseActor",
    "BaseMonster",
    "BaseNPC",
    "BasePlayer",
    "Damageable",
    "Entity",
    "InterestIndex",
    "InterestWatch",
    "MonsterState",
]
