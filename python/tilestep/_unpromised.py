"""# The public API

What is public works in every later release. The wording of messages is not promised.

These are public:

- the [names](names.md) in `tilestep` and `tilestep.nodes`, with their members, parameters,
  defaults, hooks, exports and signals;
- [what `godot` adds](the-godot-package.md) to the engine's names;
- the nodes' scripts in `addons/tilestep`, whose paths your scenes store;
- the [keys of the YAML files](keys.md), [the world's commands](world-commands.md), and the
  [commands and flags](command-line.md) of `tilestep`;
- [saves](saves.md) and [recordings](recordings.md).

Import the rules from `tilestep`, and the nodes from `tilestep.nodes`. A package such as
`tilestep.motion` exports its own part of the same names.

A module or member whose name starts with `_` is private, and so is whatever no `__all__` lists.
The constructor of a class that the kit makes for you, such as `Walker`, `MoverController`, `Entity`
or `Scene`, is private too, so the reference shows none for it.

A member that the source marks with `@internal` or `Internal[...]` is there for the kit alone, and
may change in any release. It has a plain name only because another part of the kit needs it, and a
name that starts with `_` is touched only by its own class.
"""

from typing import Annotated, TypeAlias, TypeVar

T = TypeVar("T")

Internal: TypeAlias = Annotated[T, "internal"]
"""The annotation of an attribute that holds one of the kit's own objects."""


def internal(member: T) -> T:
    """Mark a method or a property."""
    return member
