"""What the rest of the kit needs of `actors`, and users are not promised."""

from ._dialogue.file import read_dialogues
from ._index.places import Box, Buckets, Place, Point, checked_pair
from ._index.spatial_hash import SpatialHash, span_of
from ._index.tile_following import Layer
from ._ready_made.actor_file import ACTOR_SECTIONS, read_actors
from ._ready_made.specs import ActorSpec

__all__ = [
    "ACTOR_SECTIONS", "ActorSpec", "Box", "Buckets", "Layer", "Place", "Point", "SpatialHash",
    "checked_pair", "read_actors", "read_dialogues", "span_of",
]  # fmt: skip
