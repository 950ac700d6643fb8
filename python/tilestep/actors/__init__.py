"""Entities and actors: players, monsters and NPCs, and what they carry and say."""

from ._core.bases import BaseMonster, BaseNPC, BasePlayer, MonsterState
from ._core.system import ActorSystem, BaseActor, Entity
from ._core.vitals import Damageable
from ._dialogue.conversations import Conversations
from ._dialogue.dialogue import Dialogue
from ._dialogue.file import load_dialogues
from ._dialogue.inventory import Inventory
from ._dialogue.prompt import Choice, Prompt
from ._index.interest import InterestIndex, InterestWatch
from ._ready_made.actor_file import load_actors
from ._ready_made.drops import Drop, Drops
from ._ready_made.monster import MonsterActor
from ._ready_made.npc import NpcActor
from ._ready_made.player import PlayerActor
from ._ready_made.spawning import spawn_actor
from ._ready_made.specs import DropChance, MonsterSpec, NpcSpec, Patrol, PlayerSpec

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
