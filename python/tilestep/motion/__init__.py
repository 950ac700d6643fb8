"""Steps, plans, movers and controllers, and the tiles that have them."""

from ._controller import EndReason, MoverController
from ._mover import MoverBusyError, ObjectMovable, ObjectMover
from ._plans import Plan, load_plans
from ._steps import (
    AnimDir,
    Dir,
    DirFace,
    Face,
    Jump,
    Motion,
    ObjectAnimDirection,
    ObjectMoveStep,
    ObjectMoveType,
    ObjectSpecialStep,
    Special,
    Speed,
    Teleport,
)
from ._tiles import DynamicTile, DynamicTileMover, Floor

__all__ = [
    "AnimDir",
    "Dir",
    "DirFace",
    "DynamicTile",
    "DynamicTileMover",
    "EndReason",
    "Face",
    "Floor",
    "Jump",
    "Motion",
    "MoverBusyError",
    "MoverController",
    "ObjectAnimDirection",
    "ObjectMovable",
    "ObjectMoveStep",
    "ObjectMoveType",
    "ObjectMover",
    "ObjectSpecialStep",
    "Plan",
    "Special",
    "Speed",
    "Teleport",
    "load_plans",
]
