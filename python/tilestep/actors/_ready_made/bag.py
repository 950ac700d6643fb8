"""What the hero carries, whether he is a player's actor or a plain tile."""

from __future__ import annotations

from ...motion import Realm, Walker
from ...world import World
from ...world._internal import Order, Part
from .._core.system import ActorSystem, BaseActor
from .._dialogue.inventory import Inventory


class _Bag(Part, part="bag", order=Order.DIALOGUE):
    """The inventory of a hero who has none of his own."""

    def __init__(self, world: World) -> None:
        self.inventory = Inventory()
        world.add_state(self.part_name, self)

    def snapshot(self) -> dict[str, int]:
        return self.inventory.snapshot()

    def restore(self, data: dict[str, int]) -> None:
        self.inventory.restore(data)

    def empty_state(self) -> None:
        self.inventory.restore({})


def bag_of(world: World) -> Inventory:
    """The hero's inventory: that of his actor, or else one that the world keeps and saves."""
    realm = Realm.of(world)
    actor = None if realm is None or realm.hero is None else actor_on(realm.hero)
    if isinstance(inventory := getattr(actor, "inventory", None), Inventory):
        return inventory
    return (world.part(_Bag, use=True) or _Bag(world)).inventory


def actor_on(walker: Walker) -> BaseActor | None:
    """The actor whose entity has a walker's tile."""
    system = walker.realm.world.part(ActorSystem)
    actors = () if system is None else system.actors
    return next((it for it in actors if it.entity and it.entity.tile is walker.tile), None)
