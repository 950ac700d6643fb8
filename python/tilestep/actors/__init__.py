"""Entities and actors: players, monsters and NPCs, and what they carry and say."""

from ._actor import BaseActor
from ._actor_file import load_actors
from ._bases import BaseMonster, BaseNPC, BasePlayer, MonsterState
from ._conversations import Conversations
from ._dialogue import Dialogue
from ._dialogue_file import load_dialogues
from ._drops import Drop, Drops
from ._entity import Entity
from ._interest import InterestIndex, InterestWatch
from ._inventory import Inventory
from ._monster import MonsterActor
from ._npc import NpcActor
from ._player import PlayerActor
from ._prompt import Choice, Prompt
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
    "Choice",
    "Conversations",
    "Damageable",
    "Dialogue",
    "Drop",
    "DropChance",
    "Drops",
    "Entity",
    "InterestIndex",
    "InterestWatch",
    "Inventory",
    "MonsterActor",
    "MonsterSpec",
    "MonsterState",
    "NpcActor",
    "NpcSpec",
    "Patrol",
    "PlayerActor",
    "PlayerSpec",
    "Prompt",
    "load_actors",
    "load_dialogues",
    "spawn_actor",
]
