"""The node of each kind of piece. They only hold exports; the rules are in `Pieces`."""

from __future__ import annotations

from godot import NodePath, Vector2i, export

from ...grid import FaceDirection
from ...levels import Presser
from .piece_node import PicturedNode, PieceNode


class DoorNode(PicturedNode):
    """Blocks steps and sight until it opens: by its key, a plate, a switch or a flag.

    The hero tries it by walking into it or interacting with it, and a door that he opens stays
    open. One that plates, switches or a flag hold open shuts again, as soon as its cell is free.
    With no `changed_tile`, it vanishes while it is open.
    """

    key = export(str)
    """The item that opens it."""
    keeps_key = export(bool)
    """Whether the hero keeps that item."""
    unlocked = export(bool)
    """Whether it opens for the hero though it has no `key`."""
    locked_lines = export(str, default="It is locked.", multiline=True)
    """What is said and done when the hero cannot open it."""
    needs_flag = export(str, group="Plates, switches and flags")
    """A flag that counts as one more of its switches."""
    needs_all = export(bool, default=True, group="Plates, switches and flags")
    """Whether all its plates and switches must be on. Otherwise one will do."""
    stays_open = export(bool, group="Plates, switches and flags")
    """Whether it stays open when they go off again."""


class ChestNode(PicturedNode):
    """Hands its loot over once, when the hero walks into it or interacts with it.

    In its lines, `{loot}` is what it held. It stays shut if the item's `stack` has no room for all
    of that. With no `changed_tile` it vanishes, as a pot does, and frees its cell.
    """

    item = export(str)
    """What it holds. If that is the name of a stat, it adds to the stat."""
    count = export(int, default=1, range=(0, 100, 1, "or_greater"))
    """How many of that it holds."""
    by_hand = export(bool, default=True)
    """Whether the hero can open it. Otherwise only `piece.use()` does, as for a sword's blow."""
    spills = export(bool)
    """Whether its loot is left on its cell as a drop, which a `PlayerNode`'s actor picks up."""
    key = export(str, group="Lock")
    """The item that opens it, if it needs one."""
    keeps_key = export(bool, group="Lock")
    """Whether the hero keeps that item."""
    locked_lines = export(str, default="It is locked.", multiline=True, group="Lock")
    """What is said and done when the hero lacks it."""
    story_lines = export(str, default="You find: {loot}.", multiline=True, group="When it is used")
    """What is said and done. Each line is said, unless it is a step such as `give: key`."""


class PickupNode(PicturedNode):
    """An item that the hero takes by stepping on it. In its lines, `{loot}` is what he got.

    It defines its item, with its tile as the picture, as far as the item table does not. It stays
    where it is if the item's `stack` has no room for it.
    """

    item = export(str)
    """What it gives; by default, its tile's name. If that is a stat, it adds to the stat."""
    count = export(int, default=1, range=(0, 100, 1, "or_greater"))
    """How many of that it gives. With 0 it only runs its script."""
    item_title = export(str)
    """The item's name as the player sees it."""


class PlateNode(PicturedNode):
    """A plate in the floor, which is on while something stands on it.

    A box that starts on it must be painted on a layer before the plate's.
    """

    doors = export(list[NodePath])
    """The doors that it opens."""
    far_doors = export(list[str])
    """More doors, which are in other scenes of its world, each as `Floor/Door`."""
    pressed_by = export(Presser, default=Presser.ANYONE)
    """Who is heavy enough."""
    stays_on = export(bool)
    """Whether it stays down for good."""


class SwitchNode(PicturedNode):
    """A solid lever, which the hero flips on and off by interacting with it."""

    doors = export(list[NodePath])
    """The doors that it opens."""
    far_doors = export(list[str])
    """More doors, which are in other scenes of its world, each as `Floor/Door`."""
    by_hand = export(bool, default=True)
    """Whether the hero can flip it. Otherwise only `piece.use()` and `piece.set()` do."""
    stays_on = export(bool)
    """Whether it can be flipped only once."""


class StairsNode(PicturedNode):
    """Takes the hero who steps on it to other stairs or a `Marker2D`, on any floor of its world.

    Stairs with no target lead back to the first stairs that lead to them.
    """

    target = export(NodePath)
    """The stairs or the marker that it leads to."""
    far_target = export(str)
    """Likewise, as `Floor/Node`, if that is in another scene of its world. `target` comes first."""
    facing = export(FaceDirection, default=FaceDirection.UNKNOWN)
    """The way that the hero faces there. By default he keeps his own."""


class SignNode(PicturedNode):
    """Something solid whose script runs when the hero walks into it or interacts with it.

    Each line of its `story_lines` is said, unless it is a step such as `give: key`. What is
    indented below `if: flags.paid` or `else:` belongs to it, and a line that begins with a dash and
    a space is an answer to the line before it. All pieces write their lines in this way.
    """

    story_lines = export(str, multiline=True)
    """What is said and done. Each line is said, unless it is a step such as `give: key`."""
    story_name = export(str)
    """A story of the world's `story_files`, or of Python, to run in place of `story_lines`."""


class ZoneNode(PieceNode):
    """Cells whose script runs each time that the hero comes into them, in any way.

    That includes starting there. While another story runs it waits, and then runs if he is still
    inside. Zones may overlap each other and other pieces. One with no script is an area for the
    game's code, which finds it with `Pieces.at`.
    """

    story_lines = export(str, multiline=True)
    """What is said and done. Each line is said, unless it is a step such as `give: key`."""
    story_name = export(str)
    """A story of the world's `story_files`, or of Python, to run in place of `story_lines`."""
    size = export(Vector2i, default=Vector2i(1, 1))
    """The cells that it covers, to the right of its own and down."""
    once = export(bool)
    """Whether it runs only the first time."""
    needs_flag = export(str)
    """A flag without which it does nothing."""
