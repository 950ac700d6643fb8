"""The four straight directions, and the cells that they lead to."""

from tilestep import Cell, FaceDirection, get_face_movement

SIDES = FaceDirection.UP, FaceDirection.RIGHT, FaceDirection.DOWN, FaceDirection.LEFT


def side_towards(start: Cell, goal: Cell) -> FaceDirection:
    """The straight direction that leads most nearly from one cell to another."""
    dx, dy = goal[0] - start[0], goal[1] - start[1]
    if abs(dx) >= abs(dy):
        return FaceDirection.RIGHT if dx > 0 else FaceDirection.LEFT
    return FaceDirection.DOWN if dy > 0 else FaceDirection.UP


def ahead(cell: Cell, side: FaceDirection, steps: int = 1) -> Cell:
    """The cell so many steps from another."""
    dx, dy = get_face_movement(side)
    return cell[0] + dx * steps, cell[1] + dy * steps
