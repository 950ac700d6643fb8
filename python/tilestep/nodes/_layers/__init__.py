"""# World and layer nodes

These nodes hold a world, its floors and their painted layers. A `GridLayer` is a TileMapLayer whose
cells are one static layer. A `GridLevel` makes one floor of all the layers below it, and a
`GridWorld` makes one world of all the levels below it. A `GridInput` steers the hero.

A node with no level above it has a floor of its own, and one with no world above it has a world of
its own. It finds both when it is ready, or on first use if that is earlier, and keeps them.

## Painted cells

Cells keep their painted coordinates, negative ones too. A layer reaches as far as anything is
painted on its floor, and a `GridLayer` with no level also covers the TileMapLayers beside it on the
same grid. Set `bounds` to go further. A dynamic tile may walk outside, but cannot turn static
there.

What a script writes to a static layer is drawn, and only the cells that changed are touched. What
`set_cell` or a terrain method paints on a `GridLayer` reaches the static layer at the end of the
frame, or on `update_internals()`. If you override `_update_cells`, call `super()`. A TileMap
reports no such changes, so write to the `map_layers` of a `GridTileMap`.

`floor_definition()` gives what is painted as plain data, from which `Floor.from_definition` makes
the floor without the engine.

## Tile numbers and names

Every tile, alternative and scene tile of the TileSet has a number. Its flips are the top three bits
of that number, so compare `num & TILE_MASK`. To name a tile, use the [Tile Rules
panel](the-editors-tools.md#the-tile-rules-panel). You can also give the TileSet custom data layers
called `name` (String) and `num` (int), or write a [tile file](floors-and-layers.md#the-tile-file)
and set `tiles_file` on the layer or its level:

```yaml
# data/tiles.yaml
tiles:
  wall: 1                      # numbers the tile whose custom data names it "wall"
  guard_down: {source: 1, atlas: [0, 0], walk: [guard_down_a, guard_down_b]}
  guard_down_a: {source: 1, atlas: [1, 0]}
  guard_down_b: {source: 1, atlas: [2, 0]}
  guard_right: {source: 1, atlas: [3, 0], alternative: 1}
faces:
  guard: {down: guard_down, right: guard_right}
```

A layer's `tiles` is a `TileTable`, so `tiles["wall"]` is a number. Tiles may share a name, but not
a number. The TileSet and the file are read once, on first use. A fault in the file is logged once,
with its line, and a script that then asks for `tiles` or `floor` gets the `DataError`.

## Rules and the hero

A node's `realm` is the world's [realm](realms-and-walkers.md), which has every painted floor with
its rules. The rules come from those custom data layers of the TileSet that are named as a rule's
keys, such as `solid` (bool), `cost` (float) or `on_enter` (String). They also come from the
`rules_file` of a level or a layer, whose rule for a tile replaces the TileSet's. A name in that
file stands for every tile of that name or face group.

`lift(name)` turns the one painted tile of a name or face group into a dynamic tile, and
`lift_all(name)` does so for all of them. So `self.realm.add_hero(self.lift("knight"))` makes a
hero. A `GridInput` does that by itself for a tile named `hero`.

The stairs of a rule name a `GridLevel` of the same `GridWorld`, by its path from there. The hero's
view goes to the new floor with its children, so a `Camera2D` that you add to it follows. Only the
hero's level is visible, unless the world's `hide_other_floors` is off. The other levels go on
running, unless `rest_other_floors` lets [their monsters and patrols
rest](realms-and-walkers.md#resting-floors).

## Time

The node that owns the world advances it in each frame, before any `_process`. That node's pause
mode and `Engine.time_scale` therefore apply to all its tiles. Each step is drawn at the world's
time, and what is left of a frame goes to the next step. So ten steps of 100 ms take one second at
any frame rate. A tile at rest does no work in a frame.

## The player's controls

A `GridInput`, anywhere below a `GridLevel` or `GridWorld`, steers the hero. It only sends commands,
which [the steering](steering-turns-and-fog.md#steering) carries out. An event that a `Control`
handles does not reach the hero.

| When the player | the hero |
|---|---|
| holds a direction | walks with no pause between cells, and against a wall bumps at the pace of walking. |
| holds several | follows the last one pressed, or the way that a stick leans most. |
| taps during a step | takes that step next. The latest tap counts. |
| clicks | walks to the cell, or as near as he can, round boxes and stairs. A key or another click takes over. |
| taps a touch screen | does the same, once the finger lifts. |
| swipes | takes one step that way, however long the swipe is. |
| taps with two fingers | attacks, or does whatever `two_finger_action` names. |
| interacts | fires the `on_interact` triggers before him, once his step has landed. |
| waits | passes a turn. |
| attacks | strikes, if he is a `PlayerActor`. |

An action that the project's InputMap lacks is added with these controls. Define it there to use
others.

| Action | Keys | Gamepad | Mouse |
|---|---|---|---|
| `move_left`, `move_right`, `move_up`, `move_down` | arrows, WASD | d-pad, left stick | |
| `interact` | E, Space, Enter | A | |
| `wait` | `.` | X | |
| `attack` | X, J | right shoulder | |
| `walk_to` | | | left button |
"""  # noqa: E501
