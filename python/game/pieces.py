"""Tiles that never share a cell."""

from typing import Any

from tilestep import Cell, DynamicTile, DynamicTileMover, Floor, MoverController, ObjectMoveStep

PATIENCE = 0.1
"""The seconds between two looks at a cell that is taken."""


class Piece(DynamicTile):
    """A tile that holds the cell that it is on, and the one that it is about to enter."""

    claim: Cell | None = None

    def can_enter(self, cell: Cell) -> bool:
        """Whether nothing is painted on a cell, and no other piece holds it."""
        static = self.layer.map_layer
        if not static.in_bounds(*cell) or static.get_block(*cell):
            return False
        others = (piece for piece in self.layer if piece is not self)
        return all(cell not in ((piece.x, piece.y), piece.claim) for piece in others)

    def create_mover(self) -> DynamicTileMover:
        return PatientMover(self)

    def snapshot(self) -> dict[str, Any]:
        return super().snapshot() | {"claim": self.claim}


class PatientMover(DynamicTileMover):
    """Before each step, waits until its piece can claim the cell ahead."""

    async def on_step_start(
        self, step: ObjectMoveStep, tile: DynamicTile, controller: MoverController
    ) -> int:
        world, target = tile.layer.map_layer.floor.world, self.target_of(step)
        assert isinstance(tile, Piece) and world is not None
        if target not in ((tile.x, tile.y), tile.claim):
            while not tile.can_enter(target):
                await world.sleep(PATIENCE)
            tile.claim = target
        return 0


class PieceFloor(Floor):
    """A floor whose dynamic tiles are pieces."""

    tile_type = Piece
