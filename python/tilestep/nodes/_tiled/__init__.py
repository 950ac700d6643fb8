"""# Tiled node

`TiledLevel` shows and plays a [Tiled map](tiled-maps.md) in Godot. It follows its file as [every
level node](levels.md#in-the-editor) does.

## Drawing

The child `Map` has a node for each group and layer, under its name, and a tile layer is a
`GridLayer`. Tile objects, texts and image layers have the `z_index` of the tile layer below them.
Other shapes are not drawn. The collision shapes of tiles are on physics layer 1, where they stop
Godot's own bodies.

A staggered or hexagonal layer is y-sorted, and so is a layer with tiles that overhang their cells.
The order is always from the top down. Parallax shows only in the game.

A tile whose image is missing, damaged or too large is a plain colour, with a warning. An image may
be 16,384 pixels a side, and the images of one map may have 134,217,728 pixels in all.

## The hero of a playable map

The hero begins on the first object whose name or class is `hero` or `player`, in any letter case,
with or without `start`, `spawn` or `1` after it. Failing that, he is a painted tile of such a name,
or else he stands on a free cell near the middle. He is drawn as his object's tile, as the tile of
that name, or as a yellow face.

If no tile layer is visible, opaque and free of parallax, he and the other spawns get a new layer,
`Spawns`.
"""
