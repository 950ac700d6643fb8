"""The floors' markers, whose metadata places signs, guards, loot and cutscenes."""

from collections.abc import Collection

from tilestep import Cell, SceneWorld, Spawn

from .hero import Hero

Known = dict[str, tuple[Collection[str], str]]
"""The values that each key may have, and what a message calls them."""


class Markers:
    """Finds markers by their metadata, on the hero's floor unless another is named."""

    def __init__(self, scene: SceneWorld, hero: Hero, usual_range: int) -> None:
        self._hero, self._usual_range = hero, usual_range
        self._floors = {floor: scene.markers(floor) for floor in scene.floors}

    @property
    def floors(self) -> Collection[str]:
        """The names of all floors."""
        return self._floors.keys()

    def having(self, key: str, floor: str | None = None) -> list[Spawn]:
        """Those that have this metadata."""
        return [it for it in self._floors[floor or self._hero.floor] if key in it.properties]

    def in_range(self, key: str) -> list[Spawn]:
        """Those of them that the hero is near enough to, the nearest first."""
        x, y = self._hero.cell

        def distance(marker: Spawn) -> int:
            return max(abs(marker.cell[0] - x), abs(marker.cell[1] - y))

        usual = self._usual_range
        near = (it for it in self.having(key) if distance(it) <= it.properties.get("range", usual))
        return sorted(near, key=distance)

    def value_at(self, key: str, cell: Cell) -> str | None:
        """The metadata of a marker on a cell."""
        return next((str(it.properties[key]) for it in self.having(key) if it.cell == cell), None)

    def start_of(self, floor: str) -> Cell:
        """Where the hero arrives on a floor."""
        for marker in self._floors[floor]:
            if marker.name == "Start":
                return marker.cell
        raise LookupError(f'the floor {floor} needs a Marker2D named "Start"')

    def check(
        self,
        plans: Collection[str],
        dialogues: Collection[str],
        cutscenes: Collection[str],
        items: Collection[str],
    ) -> None:
        """Raise `ValueError` with all that name something unknown, before a player finds them."""
        known: Known = {
            "guard": (plans, "a plan in data/plans.yaml"),
            "sign": (dialogues, "a dialogue in data/dialogues.yaml"),
            "cutscene": (cutscenes, "a cutscene in data/cutscenes.yaml"),
            "face": (("left", "up", "right", "down"), "left, up, right or down"),
        }
        faults = [
            f"{marker.properties['path']}: {fault}"
            for markers in self._floors.values()
            for marker in markers
            for fault in _faults(marker, known, items)
        ]
        if faults:
            raise ValueError("\n".join(faults))


def read_loot(text: str) -> tuple[str, int]:
    """The item and count of a marker's "key" or "coin 5"."""
    match text.split():
        case [item]:
            return item, 1
        case [item, count] if count.isdecimal() and int(count) > 0:
            return item, int(count)
    raise ValueError(f'expected an item and perhaps a count, as in "coin 5", not "{text}"')


def _faults(marker: Spawn, known: Known, items: Collection[str]) -> list[str]:
    faults = []
    for key, value in marker.properties.items():
        if key in known and value not in known[key][0]:
            faults.append(f'its {key} "{value}" is not {known[key][1]}')
        elif key == "range" and not isinstance(value, int | float):
            faults.append(f'its range must be a number, not "{value}"')
        elif key in ("chest", "loot"):
            try:
                item, _ = read_loot(str(value))
            except ValueError as error:
                faults.append(str(error))
            else:
                if item not in items:
                    faults.append(f'its {key} "{item}" is not in item_names of data/game.yaml')
    return faults
