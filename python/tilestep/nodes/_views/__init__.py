"""# Tile views

This page says how dynamic tiles are drawn, at rest and in a step, and how to change that.

A dynamic tile is drawn at its layer's depth, and is y-sorted if the layer is. Most tiles are drawn
with no node, which is far cheaper. `layer.view_of(tile)` gives a tile its node, a `TileView`, so
ask only for the views that you need. The view's children move with it, and freeing it or its
`picture` deletes the tile.

A lifted atlas tile has no collision shape or occluder. A scene tile gets a new instance when it is
lifted, and another when it is put back, so keep its state in the world.

A walker that is larger than a cell is drawn on the middle of its cells, and is y-sorted by its last
row. If its tile's texture origin already moves the picture right or down, it stays as it was
painted.

## Steps

These exports of a `GridLayer` set the look of all its steps: `step_transition` and `step_ease` for
the easing, `jump_height` for the arc of a jump, and `steps_per_walk_cycle` for the pace of a tile's
`walk` frames. The layer emits `step_started` and `step_ended` for each step. `motion.duration` is 0
for a turn, a teleport or a change of a setting.

## Tiles drawn by scenes

The layer's `tile_scenes` draws all dynamic tiles of a name with a scene, and `TileView.set_scene`
does so for one tile. A script in that scene finds its tile with `TileView.above`.

An `AnimatedSprite2D` in the scene is played for you. While the tile walks left, it plays
`walk_left`, `left` or `walk`, whichever it has first. While the tile stands, it plays `idle_left`
or `idle`. The other directions work alike. The mover's `anim_dir` can play these animations, and
`walk` frames, backwards.

## A tween of your own

`TileView.animate_with` shows a tile's steps with a tween that you make:

```py
def bounce(view, motion):
    tween = view.create_tween().set_trans(Tween.TRANS_BOUNCE).set_ease(Tween.EASE_OUT)
    tween.tween_property(view, "position", view.position_of(motion.target), 0.4)
    return tween


layer.view_of(tile).animate_with(bounce)
```

The mover awaits that tween, and the step lands when both the tween and the step's own time are
over. Such a tween runs on the engine's frames, so a step that it makes longer is not the same at
every frame rate. Even a short tween changes which of two walkers that land at one instant goes on
first, so a [recording](recordings.md) of such a game may not replay.

For an effect that leaves the game as it is, return `None`. The step is then shown as usual, and
nothing waits for your tween:

```py
def squash(view, motion):
    view.create_tween().tween_property(view, "scale", Vector2.ONE, 0.2).from_(Vector2(1.2, 0.8))
```
"""
