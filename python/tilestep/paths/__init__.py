"""# Paths and sight

A `PathMap` finds cheapest routes, distance fields and what can be seen. It is a rectangle of cells,
each with a cost of entering, one-way edges and an opaque flag. It needs no world and no engine, and
the next query sees every edit. A floor's own is `Terrain.path_map`. This page speaks of squares,
but a map may have [another board](floors-and-layers.md#boards-that-are-not-square).

```python
import math

from tilestep import Diagonals, FaceDirection, PathGoal, PathMap, PathOutcome

paths = PathMap(5, 3)
paths.set_area(2, 0, cost=[[math.inf], [math.inf]], opaque=[[True], [True]])

route = paths.find((1, 1), (3, 1))
assert route.cells == ((1, 2), (2, 2), (3, 2), (3, 1)) and route.cost == 4
assert paths.find((1, 1), (3, 1), diagonals=Diagonals.CORNER_CUTTING).cells == ((2, 2), (3, 1))

paths.set_cell(2, 2, no_enter=[FaceDirection.RIGHT])
assert paths.find((3, 1), (1, 1)).reached
route = paths.find((0, 1), (3, 1), arrive=PathGoal.NEAREST)
assert (route.outcome, route.end) == (PathOutcome.PARTIAL, (1, 1))
```

## The map

A new map is open, with a cost of 1 everywhere, and its rectangle never changes. It has at most 2²⁶
cells. They take 10 bytes each, and up to 28 more where searches go. A cell outside the map reads as
solid, and writing to one is an `IndexError`. The rows that you give to `set_area` must all have one
shape.

A `cost` is from 10⁻⁶ to 10⁹, or `math.inf` for a solid cell. A step costs as much as the cell that
it enters, times √2 if it is diagonal. `no_enter` and `no_leave` list the straight directions of
travel in which a step may not enter or leave the cell.

The queries share three options:

- `size` is the walker's width and height. Its cell is its top left. A step must be legal for each
  of its cells, and it pays the highest cost under it.
- `obstacles` are cells that are solid for this query, such as those of other characters. Any that
  are under the walker at its start are ignored.
- `diagonals` says which diagonal steps are legal, as a `Diagonals`. By default there are none.

## Routes

`PathMap.find` gives a frozen `Route`. Among routes that are equally cheap, the same map and
question always give the same one. Its `arrive` says where the route ends:

- `PathGoal.AT`, the default, ends on the goal.
- `PathGoal.NEXT_TO` ends touching the goal by a side. The goal is a rectangle of `goal_size`. With
  diagonals, a corner counts too, unless walls close it under that rule.
- `PathGoal.NEAREST` ends on the goal, or else on the reachable cell that is nearest to it in a
  straight line. Of several such cells, it takes the cheapest.

A route's `outcome` is one of these. `reached` is true for the first two.

| `PathOutcome` | What it means | Its `cells` |
|---|---|---|
| `ALREADY_THERE` | No step is needed. | none |
| `FOUND` | There is a route. | the route |
| `PARTIAL` | `NEAREST` cannot reach the goal. | the way to the nearest cell, or none if that is the start |
| `BLOCKED_START` | The start is solid or outside. A walker's own routes do leave a solid cell. | none |
| `NO_ROUTE` | The goal is solid, taken, cut off or outside. | none |
| `BUDGET_SPENT` | The search expanded `budget` cells without an answer. | the way to the nearest of them |

## Many chasers

`PathMap.distance_field` finds the way from every cell to the cheapest of several goals, in one
search. The search stops at a cost of `limit`. An obstacle on a goal's own cell is ignored. The
field does not follow later edits of the map.

```python
field = paths.distance_field([(0, 0)])
assert (field.cost(3, 2), field.direction(3, 2)) == (5, FaceDirection.LEFT)

xs, ys = [1, 3], [0, 2]
assert field.costs[ys, xs].tolist() == [1, 5]
```

`costs` and `directions` are read-only numpy arrays of rows, counted from `origin`. The first holds
`float64`, and the second `uint8` values of `FaceDirection`. Where there is no way, the cost is
infinite. There, and on a goal, the direction is `UNKNOWN`.

## Sight

Only `opaque` stops sight, so a window can be solid, and smoke can be walked through.

```python
assert not paths.line_of_sight((1, 0), (3, 0))
view = paths.field_of_view((1, 0), radius=3)
assert (2, 0) in view and (3, 0) not in view
```

`PathMap.line_of_sight` follows the line between the centres of two cells, and is the same both
ways. The two cells may be opaque themselves. Sight passes between two walls that only meet at a
corner.

`PathMap.field_of_view` gives the cells in line of sight within a straight-line distance. It adds
the opaque cells that are partly visible, so that a room shows all its walls.

## Speed

The searches are written in C, and [Performance](../performance.md) has the figures. A search jumps
over open ground if the map has one cost and no one-way edges, and the walker has one cell, one cell
to end on and no `budget`. That needs `NO_CORNER_CUTTING`, or four directions and `fast=True`.

In four directions, `find(..., fast=True)` is two or three times as fast on a map with costs, and up
to fifty times where it jumps. Its route is as cheap as the usual one and always the same for the
same question, but it is often another of the equally cheap ones. It is not the default because a
recording replays only with the routes that it was made with. It makes no difference to a search
with a `budget`, to a larger walker, or on a board that is not square.

```python
assert paths.find((3, 1), (1, 1), fast=True).cost == paths.find((3, 1), (1, 1)).cost
```

Walkers search that way in a `Realm(world, fast_routes=True)`, or with that export of a `GridWorld`,
unless their floor has storeys. The games of `tilestep new` have it on.
"""  # noqa: E501

from ._cells import edge_mask
from ._map import PathMap
from ._route import Diagonals, DistanceField, PathGoal, PathOutcome, Route

__all__ = ["Diagonals", "DistanceField", "PathGoal", "PathMap", "PathOutcome", "Route", "edge_mask"]
