"""Which way the keys that are held point, on the board that the hero walks."""

from collections.abc import Sequence

from ..grid import BoardShape, FaceDirection
from ..grid._internal import BY_OFFSET, OFFSETS
from ._rules.realm import Walker


def way_of_keys(
    hero: Walker, key: FaceDirection, held: Sequence[FaceDirection], diagonal: bool
) -> FaceDirection:
    """The step for the latest key. If two keys lead into a wall, he slides along it."""
    board = hero.occupancy.map.board
    # The first release steered every board as squares, and its recordings still play.
    is_square = board.shape is BoardShape.SQUARE or hero.realm.world.scheduler.edition == 1
    if key > FaceDirection.DOWN or (is_square and not diagonal):
        return key
    dx, dy = OFFSETS[key]
    across = [it for it in held if it <= FaceDirection.DOWN and (it - key) % 2]
    choices: tuple[FaceDirection, ...] = ()
    if across:
        ox, oy = OFFSETS[other := across[-1]]
        both = BY_OFFSET[dx + ox, dy + oy]
        if not is_square:  # They point at a side.
            return board.seen_as(both)
        choices = both, key, other
    elif not is_square and (key not in board.sides or (diagonal and not board.has_six_sides)):
        # It points at a corner, which lies between two sides.
        sides = (BY_OFFSET[dx or lean, dy or lean] for lean in (1, -1))
        choices, key = tuple(map(board.seen_as, (key, *sides))), board.seen_as(key)
    return next((choice for choice in choices if not hero.blocked(choice)), key)
