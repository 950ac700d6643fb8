"""Finds the floors' markers and pieces by the metadata that their nodes have in the inspector."""

from collections.abc import Collection

from tilestep import Cell, Piece, Pieces, SceneWorld, Spawn

from .hero import Hero


class Markers:
    """Looks on the hero's floor, unless another is named."""

    def __init__(self, scene: SceneWorld, hero: Hero) -> None:
        self._hero = hero
        self._markers = {floor: scene.markers(floor) for floor in scene.floors}
        self._pieces: dict[tuple[str, str], list[Piece]] = {}
        for piece in Pieces.of(hero.world):
            for key in piece.properties:
                self._pieces.setdefault((piece.floor, key), []).append(piece)

    @property
    def floors(self) -> Collection[str]:
        """The names of all floors."""
        return self._markers.keys()

    def having(self, key: str, floor: str | None = None) -> list[Spawn]:
        """The `Marker2D`s that have this metadata."""
        return [it for it in self._markers[floor or self._hero.floor] if key in it.properties]

    def pieces(self, key: str, floor: str | None = None) -> list[Piece]:
        """The zones and other pieces that have this metadata, in the order of the scene tree."""
        return self._pieces.get((floor or self._hero.floor, key), [])

    def entrance_of(self, zone: Piece) -> Cell:
        """The cell of a zone's child `Entrance`."""
        path = zone.properties["path"]
        for marker in self._markers[zone.floor]:
            if marker.properties["path"] == f"{path}/Entrance":
                return marker.cell
        raise LookupError(f'{path}: a room needs a Marker2D named "Entrance" as its child')


def cells_of(zone: Piece) -> tuple[Cell, ...]:
    """All that a zone covers, row by row."""
    (left, top), (width, height) = zone.cell, zone.size
    return tuple((left + x, top + y) for y in range(height) for x in range(width))
