"""Face bindings: which tile number shows a character facing which way."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from .._dataclass import dataclass
from .._unpromised import Internal, internal
from ..world._internal import expect, pair
from ._cells import TILE_MASK, checked_num
from ._direction import FaceDirection, degrade_face


@dataclass(frozen=True, slots=True)
class FaceGroup:
    """The tile numbers of one character, by direction. `faces` includes `main`."""

    main: FaceDirection
    faces: Mapping[FaceDirection, int]
    name: str = ""


class RoleFaceBinder:
    """Groups of tile numbers, in which any number can look up any other.

    A number that is not bound itself is looked up again without its flip flags.
    """

    def __init__(self, groups: Iterable[FaceGroup] = ()) -> None:
        self._bound: dict[int, tuple[FaceDirection, dict[FaceDirection, int]]] = {}
        self._captured: list[list[list[int]]] | None = None
        self.edits: Internal[int] = 0
        self._turned: dict[int, tuple[int, ...]] = {}
        for group in groups:
            if group.main not in group.faces:
                raise ValueError(f"the group has no tile for its main direction {group.main.name}")
            main = group.faces[group.main]
            self.malloc(main, group.main)
            for face, num in group.faces.items():
                if face != group.main:
                    self.bind(num, main, face)

    def malloc(self, num: int, main: FaceDirection) -> None:
        """Start a group whose main tile is `num`, facing `main`."""
        self._add(num, main, {})

    def bind(self, num: int, main: int, face: FaceDirection) -> None:
        """Add `num`, facing `face`, to the group of the tile `main`."""
        if main not in self._bound:
            raise ValueError(f"tile {main} is in no group; call malloc({main}, direction) first")
        self._add(num, face, self._bound[main][1])

    def _add(self, num: int, face: FaceDirection, faces: dict[FaceDirection, int]) -> None:
        num, face = checked_num(num), FaceDirection(face)
        if not num or not face:
            raise ValueError("neither tile 0 nor the direction UNKNOWN can be bound")
        if face in faces:
            raise ValueError(f"the group already has tile {faces[face]} facing {face.name}")
        if num in self._bound and self._bound[num][1] is not faces:
            raise ValueError(f"tile {num} is already in another group")
        faces[face] = num
        self._captured = None
        self.edits += 1
        self._turned.clear()
        self._bound.setdefault(num, (face, faces))

    def _find(self, num: int) -> tuple[FaceDirection, dict[FaceDirection, int]] | None:
        return self._bound.get(num) or self._bound.get(num & TILE_MASK)

    def get_face_of(self, num: int, face: FaceDirection) -> int | None:
        """The tile in the group of `num` that is bound to exactly `face`, if any."""
        found = self._find(num)
        return None if found is None else found[1].get(face)

    def get_face_direction(self, num: int) -> FaceDirection:
        """The direction that `num` is bound to, or `UNKNOWN`."""
        found = self._find(num)
        return FaceDirection.UNKNOWN if found is None else found[0]

    def get_main_face(self, num: int) -> int | None:
        """The main tile of the group of `num`, if it has a group."""
        found = self._find(num)
        return None if found is None else next(iter(found[1].values()))

    def resolve(self, num: int, face: FaceDirection) -> int:
        """What `num` turns into: the tile for `face`, else for its degraded form, else itself."""
        found = self._find(num)
        if found is None:
            return num
        turned = found[1].get(face) or found[1].get(degrade_face(face), num)
        return num if turned == num & TILE_MASK and num not in self._bound else turned

    @internal
    def turned(self, num: int) -> tuple[int, ...]:
        """`resolve` for every direction. The C of plain steps looks it up in `_turned` first."""
        return self._turned.setdefault(num, tuple(self.resolve(num, it) for it in FaceDirection))

    def snapshot(self) -> list[list[list[int]]]:
        """Each group as pairs of direction and number, the main one first."""
        groups = {id(faces): faces for _, faces in self._bound.values()}.values()
        return sorted([[int(face), num] for face, num in faces.items()] for faces in groups)

    @internal
    def capture(self) -> list[list[list[int]]]:
        """As `snapshot`, but the same object until a binding changes."""
        if self._captured is None:
            self._captured = self.snapshot()
        return self._captured

    @staticmethod
    @internal
    def from_snapshot(data: object) -> RoleFaceBinder:
        """The reverse of `snapshot`. Raises `ValueError` for damaged data."""
        binder = RoleFaceBinder()
        for group in expect(data, list, '"faces"'):
            faces: dict[FaceDirection, int] = {}
            for binding in expect(group, list, "a group of faces"):
                face, num = pair(binding, "a face binding")
                binder._add(num, FaceDirection(face), faces)
        return binder


def faces_of(binder: RoleFaceBinder | None) -> list[list[list[int]]]:
    """The bindings as a snapshot has them. The list is never to be changed."""
    return [] if binder is None else binder.capture()
