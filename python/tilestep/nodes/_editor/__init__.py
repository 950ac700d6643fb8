"""# The editor's tools

The add-on puts tools for grid games into Godot's editor: a panel for the rules of tiles, buttons
above the 2D view, and warnings for what is set up wrongly. They all work on the floor of the
selected node, and follow each edit and each saved file. No exported game contains them. [The
editor](the-editor.md) is about Python as a script language there.

## The Tile Rules panel

Select a `GridLayer`, open Tile Rules at the bottom of the editor, and click a tile. You can also
right-click a cell in the 2D view and choose Edit Tile Rule.

- **Name** is what nodes, rules and scripts call the tile. A rule holds for all tiles of that name.
- **Walking** and **Triggers and Stairs** have the keys of [a
  rule](realms-and-walkers.md#the-rules-file). Put `;` between several triggers.
- **Faces and Frames** makes a face group, which is a tile for each direction, and sets the frames
  of a walk. Press a direction or Add, and then click the tiles. A right-click clears a direction,
  and a click removes a frame.

Each edit is written at once to the layer's `tiles_file` or `rules_file`, which is made if there is
none. It is one action of the editor's undo. If the file has been edited elsewhere since, an undo
leaves it as it is, and says so. The panel does not edit a level that comes from a file, such as a
`TiledLevel`.

## Adding and linking pieces

The Add menu above the 2D view places a [piece](pieces.md), an NPC or a monster. Pick one and click
its cell, and the tool chooses its tile and its layer. Hold Shift to add more. Add > Floor makes a
walled room beside the other floors, in a scene whose levels lie directly below a `GridWorld`.

To link a plate or a switch to a door, select it, press Link, and click the door. Stairs are linked
in the same way, to other stairs or a marker. Doing it again takes the link away.

## Rules on the map

The Rules button marks each cell that is solid, opaque, pushable, slippery, costly or one-way, and
each that has a trigger, stairs, a ramp or an upper storey. The corner of the view names the tiles
and the rule of the cell under the mouse.

## Playing from a cell

Press Play Here and click a free cell, or right-click one and choose Play from Here. The editor
starts the scene that holds the floor's world, with the game's own hero and rules, and puts the hero
on that cell. The scene must have been saved.

Running a floor's own scene with F6 does the same, if the floor has no `GridInput` and another scene
holds it. The hero then begins at the first of these places that the floor has: where he already
stands on it, a `Marker2D` named Start, where stairs from another floor end, its own stairs, or its
middle.

Such a game has a fresh copy of the user's folder as `user://`, so it can load the player's saves
and settings, and cannot change them. The kit's title screen is skipped. A title of your own can ask
`Engine.has_meta("tilestep_play_from")`.

## Patrols

Select an `NpcNode` or a `MonsterNode` to see its route and the cells that it sees. With the Patrol
button down, a click on a cell adds a point to its `waypoints`, and a click on the route inserts
one. You can drag a point at any time, and a right-click removes it. Escape ends the tool.

Preview plays the node's walk, or any plan from its cell, by the rules that the game uses. It names
a point that is solid, off the map or out of reach. The figure walks alone there, so others who
would be in its way are not shown.

## Warnings

A node that is set up wrongly has a warning triangle in the Scene dock, which says what to do. This
covers missing files and the faults in them, unknown names, custom data layers that are misspelt or
have the wrong type, stairs that lead nowhere, and a `GridInput` with no hero. A warning about a
node inside an instanced scene is shown on the instance. In the inspector, an export that holds a
name offers the names that exist, and you may still type another.
"""
