"""# Paths and sight

Pathfinding and sight.
"""

from ._cells import edge_mask
from ._map import PathMap
from ._route import Diagonals, DistanceField, PathGoal, PathOutcome, Route

__all__ = ["Diagonals", "DistanceField", "PathGoal", "PathMap", "PathOutcome", "Route", "edge_mask"]
