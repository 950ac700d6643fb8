"""# Pieces

Pieces are the things that you place on a floor with no code: doors, chests, pick-ups, plates,
switches, stairs, signs and zones. Pick one in the editor's [Add menu](the-editors-tools.md) and
click a cell, or put its node below a `GridLayer` yourself. Then fill in the inspector. What play
does to it is saved, undone and replayed. [The rules of pieces](the-rules-of-pieces.md) says how
code reaches them. A camera that needs no script, `HeroCamera`, is on this page too.

A save knows a piece by its floor and its path from the layer, so keep its name once it has shipped.
A piece that is set up wrongly has a warning in the editor. In the game it is logged and left out,
and the rest plays. A script that extends a piece's node needs `tool=True` to be drawn in the
editor.

## Its picture

A piece is shown by the tile `tile_name`, or else by the tile that is painted on its cell. While it
is on, which means open, pressed or flipped, it shows `changed_tile`. By default that is the tile
whose name ends in `_open`, `_on` or `_down`, so `door` becomes `door_open`. A zone has no picture.

## Items, flags and stories

A key or a loot is the name of an item. A `PickupNode` defines its item, and so do the `story_files`
and `story_items` of the `GridWorld`. If the name of a loot is that of a stat, such as `gold`, it
adds to the stat.

A piece's `sets_flag` sets a [story flag](stories.md) while it is on, and a door or a zone can wait
for one with `needs_flag`. When a piece is used, it runs its `story_lines`, or else the story that
`story_name` names. What they say needs a `DialogueBox` in the scene.

## Lines and steps

Each line of `story_lines` is said, whatever signs it has, unless it begins with a step's key in
small letters and a colon. The steps are those of a [story file](stories.md#steps), except `at` and
`floor`. An `NpcNode` has such lines too.

```text
Halt: who goes there?
if: flags.paid
  Oh, it is you.
else:
  A coin for the key?
  - Yes
    enabled: bag.coin
    take: coin
    give: key
    set: flags.paid = true
  - No
```

- What is indented below `if`, `unless`, `else`, `while` or `each` belongs to it.
- A line that begins with a dash and a space is an answer to the line before it.
- `speaker`, `portrait`, `to` and the like follow their step, on lines of their own.
- `{flags.name}` is filled in, and `{{` shows a brace.
- `teleport: Cellar/Start` leads to a marker or a piece.
- `event: won` and `event: lost` open the [end screens](screens.md).
- A line that begins with `#` and a space is a comment.
- A line that looks like a misspelt step, such as `Give: key`, is refused. Put `say:` before it to
  have it said.
"""
