"""Items that lie on the ground, and the rolling of drop tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import index
from typing import Any

from ..._dataclass import dataclass
from ..._unpromised import internal
from ...grid import Cell, DynamicLayer
from ...motion import DynamicTile
from ...world import World
from ...world._internal import Form, Labels, Order, Part, State, made_from, table
from .._core.system import ActorSystem, Entity
from .specs import DropChance


@dataclass(frozen=True, slots=True)
class Drop:
    """`count` of an `item` on the ground. Its `entity` is of the kind "drop"."""

    item: str
    count: int
    entity: Entity


class _DropsForm(Form):
    """In a save, a drop is known by its entity."""

    def outline(self, state: State) -> Any:
        return dict(table(state[self.name], "entity"))

    def rebuild(self, outline: Any) -> State:
        return {self.name: list(outline.values())}

    def relabel(self, state: State, labels: Labels) -> State:
        return {self.name: labels.rows(state[self.name], "entity")}


class Drops(Part, part="drops", order=Order.DROPS, form=_DropsForm()):
    """All that lies on a world's floors, oldest first. Removing a drop's entity removes it."""

    def __init__(self, world: World) -> None:
        self._world, self._system = world, ActorSystem.of(world)
        self._drops: dict[int, Drop] = {}
        self._edits = 0
        world.add_state(self.part_name, self)
        self._system.add_hook(on_remove_entity=self._forget)

    @staticmethod
    def of(world: World) -> Drops:
        """A world's drops, made if need be."""
        found = world.part(Drops, use=True)
        return Drops(world) if found is None else found

    def __iter__(self) -> Iterator[Drop]:
        return iter(tuple(self._drops.values()))

    def __len__(self) -> int:
        return len(self._drops)

    def place(
        self,
        item: str,
        count: int,
        layer: DynamicLayer[DynamicTile],
        cell: Cell,
        *,
        num: int | None = None,
    ) -> Drop:
        """Lay something on a cell of a layer's floor, shown there by a tile of the number `num`."""
        if count < 1:
            raise ValueError(f"a drop's count must be 1 or more, not {count}")
        shown = None if num is None else layer.create_dynamic(num, *cell)
        floor = layer.map_layer.floor.name
        entity = self._system.spawn("drop", cell[0] + 0.5, cell[1] + 0.5, floor=floor, tile=shown)
        drop = self._drops[entity.id] = Drop(item, count, entity)
        self._edits += 1
        return drop

    def roll(
        self, table: Sequence[DropChance], layer: DynamicLayer[DynamicTile], cell: Cell
    ) -> Drop | None:
        """Draw one row of a table by weight, with the world's chance, and place what it gives."""
        weights = [row.weight for row in table]
        if not any(weights):
            return None
        random = self._world.random
        (row,) = random.choices(table, weights)
        if row.item is None:
            return None
        return self.place(row.item, random.randint(*row.count), layer, cell, num=row.num)

    @internal
    def any_on(self, floor: str) -> bool:
        """Whether a floor may have one. Each player asks on each tick."""
        return bool(self._drops) and "drop" in self._system.places.kinds_on(floor)

    def at(self, floor: str, cell: Cell, size: Cell = (1, 1)) -> list[Drop]:
        """Those on a cell, or on a rectangle of cells with that top left."""
        (x, y), (width, height) = cell, size
        near = self._system.interest.in_box(
            floor, x + 0.25, y + 0.25, x + width - 0.25, y + height - 0.25, kind="drop"
        )
        return [self._drops[it.id] for it in near if it.id in self._drops] if near else []

    @made_from("_edits")
    def snapshot(self) -> list[Any]:
        """Each one's entity, item and count as plain data."""
        return [{"entity": id, "item": d.item, "count": d.count} for id, d in self._drops.items()]

    def restore(self, data: list[Any]) -> None:
        """Take back a snapshot, whose entities are in place already."""
        old, entities = self._drops, self._system.entities
        drops = (Drop(row["item"], index(row["count"]), entities[row["entity"]]) for row in data)
        self._drops = {
            d.entity.id: old[d.entity.id] if old.get(d.entity.id) == d else d for d in drops
        }
        self._edits += 1

    def empty_state(self) -> None:
        self.restore([])

    def _forget(self, entity: Entity) -> None:
        if self._world.restoring:
            return
        drop = self._drops.pop(entity.id, None)
        self._edits += drop is not None
        if drop is not None and entity.tile is not None and not entity.tile.deleted:
            entity.tile.delete()
