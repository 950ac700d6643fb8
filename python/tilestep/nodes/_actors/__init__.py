"""# Actor nodes

These nodes put a player, a monster or someone to talk to on a painted layer, with no script of your
own. The box that shows what they say is here too.

## Placing an actor

Place a `PlayerNode`, `MonsterNode` or `NpcNode` below a `GridLayer`, anywhere on a cell. When the
node is ready, it makes its [ready-made actor](ready-made-actors.md) there. The numbers come from
the inspector, or from the entry `actor_name` of an `actors_file`. The first player is the hero. The
scene's rules script can give a node [an actor of your own](scenes-as-data.md#actors-of-your-own).

The actor is drawn as the tile or face group `tile_name`. With no name, it lifts the tile that is
painted on its cell. If that cell is empty too, only the node's children draw it.

The editor shows the tile on the cell where the actor will begin. It warns of a node that is not
below a `GridLayer`, or that has an unknown `tile_name` or `actor_name`. A subclass needs
`@exposed(tool=True)` to be drawn there. In the game, a node that is set up wrongly is logged and
left out.

## The life of an actor's node

At the end of its first frame, the node moves into its tile's view. From then on it and its
children, such as a camera or a health bar, go wherever the actor goes. **Its path changes then**,
so find it in `_ready`, with `onready`, or through an export.

Freeing the node removes the actor, and the node is freed with the actor's tile. In a world with
saves or undo, it only leaves the tree at that point. It comes back with its children and
connections if its actor does, and is freed with its layer. Call `queue_free()` on `died` to let it
go sooner.

A load or an undo emits only `restored`, so redraw a health bar on that signal too.

## The dialogue box

Add a `DialogueBox` anywhere below a `GridLevel` or `GridWorld`. It is a `CanvasLayer`, so the
camera does not move it. Text is shown as it is written, and is never read as BBCode. A long list of
choices scrolls.

| The player | Actions | Keys | Gamepad | Mouse |
|---|---|---|---|---|
| goes on, or chooses | `interact`, `ui_accept` | E, Space, Enter | A | a click |
| selects | `move_up`, `move_down`, `ui_up`, `ui_down` | arrows, W, S | d-pad, left stick | |
| leaves | `leave_dialogue`, `ui_cancel` | Escape | B | |

Clear `leave_action` if the player may not break off or skip any talk.

The box's plain look scales with the screen. Its `theme` changes that look item by item, and a
project theme replaces it. Items of the plain theme types apply. These types reach the box alone:

- `DialoguePanel` is the `PanelContainer`.
- `DialogueSpeaker` and `DialogueText` are the two `Label`s.
- `DialogueChoice` is each `Button`.
"""
