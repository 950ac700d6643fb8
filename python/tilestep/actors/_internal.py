"""What the rest of the kit needs of `actors`, and users are not promised."""

from ._core.listener import ActorListener
from ._dialogue.conversations import Seat
from ._dialogue.dialogue import Condition, Event, Goto, Hand, Say
from ._dialogue.file import read_dialogues
from ._dialogue.prompt import BLANK, fill
from ._dialogue.shop import Shop
from ._index.places import Box, Point, checked_pair
from ._ready_made.actor_file import ACTOR_SECTIONS, read_actors
from ._ready_made.bag import actor_on, bag_of
from ._ready_made.monster_walk import MonsterWalk
from ._ready_made.reach import Wait, by_turns
from ._ready_made.specs import ActorSpec

__all__ = [
    "ACTOR_SECTIONS",
    "BLANK",
    "ActorListener",
    "ActorSpec",
    "Box",
    "Condition",
    "Event",
    "Goto",
    "Hand",
    "MonsterWalk",
    "Point",
    "Say",
    "Seat",
    "Shop",
    "Wait",
    "actor_on",
    "bag_of",
    "by_turns",
    "checked_pair",
    "fill",
    "read_actors",
    "read_dialogues",
]  # fmt: skip
