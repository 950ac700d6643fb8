"""# Sokoban

The kit reads and plays Sokoban collections in plain text (`.txt`, `.sok`, `.xsb`) or XML (`.slc`).
The reader and the rules need no engine, and `SokobanLevel` is the node. A broken level fails
`tilestep check`, but `tilestep play` only skips it.

```text
# data/levels/shed.sok
Title: The shed

#####
#@$.#
#####
Title: First push

6#|#@3-#|#-$*.#|#4-#|6#
Title: Packed
```

```python
from tilestep import SokobanGame, load_sokoban

shed = load_sokoban("data/levels/shed.sok")
assert [puzzle.title for puzzle in shed.puzzles] == ["First push", "Packed"]

game = SokobanGame(shed, 1)
game.world.run(game.play("r"))
assert (game.solved, game.moves, game.pushes, game.lurd) == (True, 1, 1, "R")
```

## The file

| Cell | Letters | On a goal |
|---|---|---|
| wall | `#` | |
| floor | a space, `-` or `_` | `.` |
| player | `@` or `p` | `+` or `P` |
| box | `$` or `b` | `*` or `B` |

Rows may be ragged or indented. A count repeats what follows it, so `3#` is `###`, and `2(#-)` is
`#-#-`. A `|` ends a row, and a `;` begins a comment.

Titles stand above or below their levels, either plain, after `;`, or as `Title:`. A file keeps to
one habit, which the reader tells from the text before its first level and after its last. Text
before the first title belongs to the collection. Notes such as `Author:`, `ID:` and `Date:` are
kept, and so is all from `Comment:` to `Comment-End:`.

Plain text is UTF-8, and other letters in a title show as U+FFFD, with a warning. An `.slc` file has
the encoding that it declares. Its DTD is not read, and it may not declare entities or default
attributes.

## Faults, warnings and limits

A level needs one player, at least one box, as many goals as boxes, and a wall that the player
cannot get round. A fault names its level, as in `shed.sok:12: level 2: 3 boxes but 2 goals`.

There are warnings for a tab inside a board, a wall that only boxes close, a `Comment:` that is
never closed, a board inside a comment, a stray row, and an unknown XML element.

| Limit | Value |
|---|---|
| size | 8,000,000 bytes, and 500,000 lines |
| a line of plain text | 200,000 characters |
| levels | 50,000 |
| a level's side | 2,048 cells |
| the cells of all levels | 16,777,216 |
| nested groups or elements | 32 |
"""
