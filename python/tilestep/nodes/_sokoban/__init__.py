"""# Sokoban node

`SokobanLevel` shows and plays a [Sokoban collection](sokoban.md) in Godot. It follows its file as
[every level node](levels.md#in-the-editor) does.

## Controls

A `playable` level uses these input actions. An action that the project's InputMap has keeps its own
controls. A click walks the hero to a cell, or plays a level in the picker.

| Action | Keys | Gamepad | In the picker |
|---|---|---|---|
| `move_left` and the others | arrows, WASD | D-pad, left stick | marks a level |
| `interact` | Enter, Space, E | A | plays the marked level |
| `undo` | Z, U, Backspace | Back | |
| `redo` | Y | the right stick's button | |
| `restart` | R | Y | |
| `previous_level` | P, Page Up | left shoulder | turns a page back, as the wheel does |
| `next_level` | N, Page Down | right shoulder | turns a page on, as the wheel does |
| `pick_level` | Esc | Start, B | closes it |

After a solved level, `interact` goes on to the next.
"""
