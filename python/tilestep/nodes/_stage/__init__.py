"""# Stage node

`StageLevel` shows and plays a [stage file](stage-format.md) in Godot, by the [rules of
stages](stages.md). It follows its file as [every level node](levels.md#in-the-editor) does.

## Controls

A `playable` stage uses these input actions. An action that the project's InputMap has keeps its own
controls.

| Action | Default controls | Effect |
|---|---|---|
| `move_left`, `move_right` | arrows, A, D, stick, D-pad | runs |
| `jump` | Space, Up, W, gamepad A | jumps, and higher while it is held |
| `strike` | X, J, gamepad X | hurts the monsters ahead, as landing on one does |
| `debug_overlay` | F3 | shows collisions, camera bounds, zones and spawns |

## Drawing

Layers are drawn by role. `PropsFront` has the z-index 100, and the others lie under the node's
children. Under any camera, a layer is shifted by the view's top left corner times `1 - parallax`.

A texture is not tinted. The fallback colour is drawn where the texture is missing or unreadable, or
where the wanted part lies outside it. It is also drawn for an image of more than 16,384 pixels a
side, and once the stage's images have 134,217,728 pixels in all.

The camera follows the hero, and zooms in as far as the stage's bounds need. It centres on a zone
that is smaller than the view.

A `StaticBody2D` on physics layer 1 has the collision rectangles. It is off while a `GridWorld`
hides the floor.

## Among other floors

Put the stage below a `GridWorld`, and give it a `GridLayer` child at its origin. Stairs lead to it
by its node's name, and the grid hero and the monsters are shown on that layer.

```text
GridWorld
├─ Cellar   GridLevel
│  └─ People   GridLayer
└─ Cavern   StageLevel
   └─ People   GridLayer
```

In a world that is built from `load_scene`, `StagePlay.of(floor)` finds the stage. It has the
default spawner until you set `play.spawner`.
"""
