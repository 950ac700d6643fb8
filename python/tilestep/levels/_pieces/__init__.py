"""# The rules of pieces

This page is for code that works with the doors, chests and other [pieces](pieces.md) that you have
placed in the editor. Each node becomes a `Piece`, and `Pieces.of(world)` has them all. They need no
engine, so a [rules script](scenes-as-data.md#the-rules-script) and a test use them in the same way.

```py
from tilestep import Pieces


def set_up(realm, scene):
    pieces = Pieces.of(realm.world)

    def open_the_vault(piece):
        if piece.name == "Cellar/Lever":
            pieces["Vault/Door"].set(True)

    pieces.add_hook(on_use=open_the_vault)
```

A piece's name is its floor's name and its node's path from its layer. A piece is either on or off:
a door is on while it is open, a plate while it is pressed, and a pick-up once it is taken.
`Piece.use` does what the hero's touch does, and `Piece.set` only changes that state. The node's
metadata is in `properties`.

Pieces are saved, undone and replayed. Their pictures are static tiles, and what they block is a
rule of their cell, so routes and sight take account of them.
"""
