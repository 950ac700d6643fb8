"""# Floors and layers

A `Floor` is one map, made of named layers. Each `MapLayer` is static: it is a numpy `uint32` array
of tile numbers, with 0 for an empty cell. Each also has a `DynamicLayer` for the tiles that move. x
grows to the right, and y grows downwards.

```python
from tilestep import FaceDirection, Floor, World

world = World()
floor = Floor(name="cellar", world=world)
things = floor.add_layer("things", [[1, 7, 0, 0, 1]], origin=(-2, 0))

box = things.dynamic_layer.transfer_to_dynamic(-1, 0)
world.run(box.mover.step(FaceDirection.RIGHT, 2).run())
box.to_static()
assert things.cells.tolist() == [[1, 0, 0, 7, 1]]
```

A layer's top left cell is its `origin`, which may be negative. A layer has at most 2²⁶ cells.
Reading outside it gives 0. Writing outside it is an `IndexError`, and nothing is written. When it
is resized, cells keep their coordinates, new cells are 0, and dynamic tiles stay where they are.

## Dynamic tiles

A `DynamicTile` stands on a whole cell, and has a [mover](movers.md). Dynamic tiles may overlap, and
may lie outside the layer. One at rest costs nothing on a tick.

You get one from `DynamicLayer.create_dynamic`, or lift a static cell with
`DynamicLayer.transfer_to_dynamic`. `GridTile.to_static` writes it back. Changing a tile that was
deleted, or changing one through a layer that is not its own, logs a warning and does nothing.

## Hooks

These [hooks](world.md#hooks) are called after the change, and only if something did change. They
are not awaited. A floor's hooks hear all of its layers. A floor also has `on_update_layer(layers)`,
for a layer that is added, removed or reordered.

| On a static layer | On its floor |
|---|---|
| `on_update_block(num, x, y)` | `on_update_layer_block(layer, num, x, y)` |
| `on_update_area(x, y, width, height)` | `on_update_layer_area(layer, x, y, width, height)` |
| `on_resize(width, height)` | `on_resize_layer(layer, width, height)` |

| On a dynamic layer | On its floor |
|---|---|
| `on_create_tile(tile, dynamic)` | `on_create_dynamic_tile(layer, dynamic, tile)` |
| `on_delete_tile(tile, dynamic)` | `on_delete_dynamic_tile(layer, dynamic, tile)` |
| `on_move_tile(tile, from_x, from_y, dynamic)` | `on_move_dynamic_tile(layer, dynamic, tile, from_x, from_y)` |
| `on_update_tile(tile, dynamic)` | `on_update_dynamic_tile(layer, dynamic, tile)` |
| `on_tile_motion(tile, motion, dynamic)` | `on_dynamic_tile_motion(layer, dynamic, tile, motion)` |

`on_update_tile` tells of a new number or facing. In a world, `on_tile_motion` gets a `Motion` when
a step starts, and `None` when the step lands or is given up.

## Directions and face bindings

A `FaceDirection` is one of eight directions, or `UNKNOWN`. A `FaceHandler` says what each one
means. Tiles use `Dir8FaceHandler`, which walks diagonals. `Dir4FaceHandler` degrades a diagonal to
its horizontal half.

A face group is the set of tiles that show one character, with one tile number for each direction. A
`RoleFaceBinder` holds such groups. A new tile faces the way that its number is bound to, or else
`UNKNOWN`. When it turns, it takes the group's number for the new facing. If there is none, it takes
the one for the degraded facing, and failing that it keeps its own.

The top three bits of a number are its flips. A flipped number that is not bound itself is looked up
without them, as `num & TILE_MASK`.

In code, `RoleFaceBinder.malloc` starts a group, and `RoleFaceBinder.bind` adds to it. Binding a
direction twice, or putting a number in two groups, is a `ValueError`.

## The tile file

The tile file gives tiles their names, walk frames and face groups. The editor's [Tile Rules
panel](the-editors-tools.md#the-tile-rules-panel) writes it for you.

```yaml
# data/tiles.yaml
tiles:
  wall: 1
  cat_down: {num: 10, atlas: [0, 2], walk: [cat_stride, cat_down]}
  cat_stride: {atlas: [1, 2]}
faces:
  cat:
    down: cat_down
    left: 11
    right: 12
```

```python
from tilestep import load_tiles

catalog = load_tiles("data/tiles.yaml")
floor.set_face_binder(catalog.face_binder())
cat = things.dynamic_layer.create_dynamic(catalog.names["cat_down"], 0, 0)
cat.set_face_direction(FaceDirection.LEFT_UP)
assert (cat.num, cat.face_direction) == (11, FaceDirection.LEFT_UP)
```

Both sections are optional. Under `tiles`, a name has a number, or some of these keys:

- `num` is the tile's number, from 1 to 536,870,911. By default it is 1,000,000 plus the tile's
  place in the list, so it changes when the list is reordered.
- `atlas`, `source` and `alternative` give the tile's place in a TileSet. The last two are 0 by
  default.
- `walk` lists the tiles that are shown in turn during a step.

Under `faces`, each group maps directions to tile names or numbers. Its `main` direction is
optional, and is by default the first. A diagonal may be written either way round, as `left_up` or
`up_left`.

`load_tiles(path, names=...)` takes more names from elsewhere, such as another file or a TileSet.
For a file that has only `faces`, `tilestep check` takes names from the `tiles.yaml` beside it, and
from the project's TileSets. Without that file, it accepts any name. The rules for all [data
files](data-files.md) apply.

## Boards that are not square

A floor's cells may have any shape that a TileSet can have. In the TileSet, set Tile Shape, Tile
Layout and Tile Offset Axis, and give all layers of a level the same three. There is nothing else to
set. In code, give the floor a `Board`:

```python
from tilestep import Board, BoardShape, FaceDirection, Floor, Realm, World

world, board = World(), Board(BoardShape.HEXAGON)
people = Floor(8, 8, world=world, board=board).add_layer("people")
hero = Realm(world).add_hero(people.dynamic_layer.create_dynamic(1, 2, 2))

world.run(hero.mover.step(FaceDirection.RIGHT_DOWN, 2).run())
assert (hero.tile.x, hero.tile.y) == (3, 4)
assert board.distance((2, 2), (3, 4)) == 2 and len(board.neighbours((3, 4))) == 6
```

The floor's `board` says which cells are neighbours. Steps, facing, pushing, ice, triggers, routes,
sight, monsters and the party all go by it, with or without the engine. Cells keep the coordinates
that the engine gives them.

Use the methods of `Board` in place of `get_face_movement`, and in place of adding to x and y, since
those are right only among squares. A `PathMap` searches any board, and its `Route` has that
`board`.

### Directions on other boards

| Cells | Their sides | The other directions |
|---|---|---|
| hexagons or half-offset squares, in rows | `left`, `right` and the four diagonals | `up` and `down` zigzag. |
| the same in columns, with the vertical axis | `up`, `down` and the four diagonals | `left` and `right` zigzag. |
| isometric | `left`, `up`, `right` and `down` | The diagonals cross a corner, as among squares. |

An isometric board is a square one that is turned, so plans, rules and face groups that were written
for squares work on it. On the screen, `right` leads down and to the right, and `down` leads down
and to the left. Only in the layout Diamond Right is the board turned the other way, so that `right`
still adds one to x.

Among hexagons, a face group may bind the diagonals. One that does not shows its `left` or `right`
tile for them. The directions in a rule's `no_enter`, `no_leave` and `one_way` must be sides of the
board on which the tile is painted.

### Keys on other boards

Two keys that are held together, a stick and a swipe all lead across the side at which they point on
the screen. Among hexagons, a key that points at a corner zigzags, and goes round what is in its
way. On an isometric board, one key leads across one side; with the `diagonal` of the `GridInput`,
it leads straight across the screen. A `turn_delay` of about 0.05 gives the second key time to
arrive.

### Sight, and what needs squares

Among hexagons a radius counts steps, so a field of view is a hexagon. It has the cells in line of
sight, and the opaque cells that border on a nearer one of those.

[Crowds](crowds.md), [bodies that move freely](collision.md) and walkers of more than one cell need
squares, or an isometric board in one of the two diamond layouts. Elsewhere they raise `ValueError`.
The places of [entities](actors.md), and the searches by radius among them, stay in x and y on every
board.
"""  # noqa: E501

from ._binder import FaceGroup, RoleFaceBinder
from ._board import Board, BoardLayout, BoardShape
from ._catalog import NamedTile, TileCatalog, load_tiles
from ._cells import TILE_MASK
from ._changes import (
    AreaChanged,
    BlockChanged,
    LayerAdded,
    LayerRemoved,
    LayerReordered,
    LayerResized,
    TileCreated,
    TileDeleted,
    TileMoved,
    TileTransferred,
    TileUpdated,
)
from ._definition import FloorDefinition, LayerDefinition
from ._direction import (
    Cell,
    Dir4FaceHandler,
    Dir8FaceHandler,
    FaceDirection,
    FaceHandler,
    degrade_face,
    get_face_movement,
)
from ._dynamic import DynamicLayer
from ._floor import GridFloor
from ._layer import MapLayer
from ._tile import GridTile

__all__ = [
    "TILE_MASK",
    "AreaChanged",
    "BlockChanged",
    "Board",
    "BoardLayout",
    "BoardShape",
    "Cell",
    "Dir4FaceHandler",
    "Dir8FaceHandler",
    "DynamicLayer",
    "FaceDirection",
    "FaceGroup",
    "FaceHandler",
    "FloorDefinition",
    "GridFloor",
    "GridTile",
    "LayerAdded",
    "LayerDefinition",
    "LayerRemoved",
    "LayerReordered",
    "LayerResized",
    "MapLayer",
    "NamedTile",
    "RoleFaceBinder",
    "TileCatalog",
    "TileCreated",
    "TileDeleted",
    "TileMoved",
    "TileTransferred",
    "TileUpdated",
    "degrade_face",
    "get_face_movement",
    "load_tiles",
]
