"""What the player's walkers see now, and what they have seen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import index
from typing import Any

from .._unpromised import internal
from ..grid import Cell
from ..grid._internal import MAX_CELLS
from ..world import World
from ..world._internal import Order, Part
from ._movers.tiles import DynamicTile
from ._rules.realm import Realm, Walker


class Fog(Part, part="fog", order=Order.STEERING):
    """Remembers each cell that has been in sight. A world has one: `Fog.of(realm)`."""

    @internal
    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        """The realm that it belongs to."""
        self._radius = 8.0
        self._eyes: tuple[Walker, ...] | None = None
        self._seen: dict[str, set[Cell]] = {}
        # The cells of a floor as a snapshot has them, until more are seen.
        self._runs: dict[str, list[list[int]]] = {}
        self._views: dict[str, frozenset[Cell]] = {}
        self._viewed_from: object = None
        self._is_remembered = False
        realm.world.add_state(self.part_name, self)
        realm.world.add_hook(on_tick_end=self._remember)

    @classmethod
    def of(cls, realm: Realm) -> Fog:
        """That of a realm's world, made on first use."""
        return realm.world.part(Fog) or cls(realm)

    @classmethod
    def make_part(cls, world: World, name: str) -> None:
        Fog(Realm.of(world) or Realm(world))

    @property
    def radius(self) -> float:
        """How many cells far each of the `eyes` sees; 8 at first."""
        return self._radius

    @radius.setter
    def radius(self, radius: float) -> None:
        if not 0 <= radius <= MAX_CELLS:
            raise ValueError(f"a radius must be from 0 to {MAX_CELLS:,} cells, not {radius}")
        self._radius = float(radius)

    @property
    def eyes(self) -> tuple[Walker, ...]:
        """The walkers who see. Until it is set, and after it is set to None, that is the hero."""
        eyes = (self.realm.hero,) if self._eyes is None else self._eyes
        return tuple(it for it in eyes if it is not None and not it.tile.deleted)

    @eyes.setter
    def eyes(self, walkers: Iterable[Walker] | None) -> None:
        eyes = None if walkers is None else tuple(walkers)
        for walker in eyes or ():
            if not isinstance(walker, Walker) or walker.realm is not self.realm:
                raise TypeError(
                    f"eyes are walkers of this realm, as tile.walker is, not {walker!r}"
                )
        self._eyes = eyes

    def visible(self, floor: str) -> frozenset[Cell]:
        """The cells of a floor that are in sight now."""
        return self._look().get(floor, frozenset())

    def seen(self, floor: str) -> frozenset[Cell]:
        """Those that are in sight, have been, or were revealed."""
        return self.visible(floor).union(self._seen.get(floor, ()))

    def reveal(self, floor: str, cells: Iterable[Cell]) -> None:
        """Count cells as seen, as a map that is found would."""
        seen = self._seen.setdefault(floor, set())
        if new := {(index(x), index(y)) for x, y in cells} - seen:
            seen |= new
            self._runs.pop(floor, None)

    def forget(self, floor: str) -> None:
        """Have nothing of a floor be seen but what is in sight."""
        self._seen.pop(floor, None)
        self._runs.pop(floor, None)
        self._is_remembered = False

    @internal
    def version(self, floor: str) -> tuple[object, object]:
        """Two objects, of which one is another once `visible` or `seen` may have changed."""
        return self._look(), self._runs_of(floor) if self._seen.get(floor) else None

    def snapshot(self) -> dict[str, Any]:
        """Its radius, its eyes, and what was seen as runs of `[x, y, length]`."""
        seen = {floor: self._runs_of(floor) for floor in sorted(self._seen) if self._seen[floor]}
        eyes = None if self._eyes is None else [walker.tile.id for walker in self.eyes]
        runs = {floor: [list(run) for run in runs] for floor, runs in seen.items()}
        return {"radius": self._radius, "eyes": eyes, "seen": runs}

    @classmethod
    def check_new_state(cls, data: Any) -> None:
        try:
            runs = [tuple(map(index, run)) for runs in data["seen"].values() for run in runs]
            is_sound = sum(abs(length) for _, _, length in runs) <= MAX_CELLS
        except (AttributeError, KeyError, TypeError, ValueError):
            is_sound = False
        if not is_sound:
            raise ValueError('"seen" must hold runs of x, y and a length for each floor')

    def restore(self, data: Mapping[str, Any]) -> None:
        """Take the state of a `snapshot`."""
        self.radius, self._eyes = data["radius"], None
        if data["eyes"] is not None:
            tiles = map(self.realm.world.state_parts.things.get, data["eyes"])
            self.eyes = [it.walker for it in tiles if isinstance(it, DynamicTile) and it.walker]
        self._seen = {
            floor: {(x + step, y) for x, y, length in runs for step in range(length)}
            for floor, runs in data["seen"].items()
        }
        self._runs, self._is_remembered = {}, False

    def empty_state(self) -> None:
        self.restore({"radius": self._radius, "eyes": None, "seen": {}})

    def _look(self) -> dict[str, frozenset[Cell]]:
        eyes = [(it.occupancy, it.occupancy.edits, it.cells, it.storey) for it in self.eyes]
        if (eyes, self._radius) != self._viewed_from:
            self._viewed_from, self._views, self._is_remembered = (eyes, self._radius), {}, False
            for floor, _, cells, storey in eyes:
                paths, name = floor.map.path_map(True, storey), floor.map.floor.name
                views = (paths.field_of_view(cell, self._radius) for cell in cells)
                self._views[name] = self._views.get(name, frozenset()).union(*views)
        return self._views

    def _remember(self, world: World) -> None:
        views = self._look()
        if not self._is_remembered:
            self._is_remembered = True
            for floor, cells in views.items():
                self.reveal(floor, cells)

    def _runs_of(self, floor: str) -> list[list[int]]:
        if floor not in self._runs:
            seen = self._seen[floor]
            starts = sorted((y, x) for x, y in seen if (x - 1, y) not in seen)
            ends = sorted((y, x) for x, y in seen if (x + 1, y) not in seen)
            pairs = zip(starts, ends, strict=True)
            self._runs[floor] = [[x, y, last - x + 1] for (y, x), (_, last) in pairs]
        return self._runs[floor]
