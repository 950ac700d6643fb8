"""The parts of a world's state: the kit's declare themselves, and a game's need two methods."""

from __future__ import annotations

import json
from enum import IntEnum, auto
from typing import Any, ClassVar, Protocol

from .._library import core
from .._unpromised import Internal, internal
from ._forms import Form
from ._imprints import made_from, new_imprint
from ._plain import plain
from ._texts import Encode


class Stateful(Protocol):
    """A part of the world's state, such as a floor."""

    def snapshot(self) -> Any:
        """Its state as plain data: dicts with text keys, lists, text, numbers, booleans, None."""

    def restore(self, data: Any) -> None:
        """Take on the state that `snapshot` once gave, in place."""


class Order(IntEnum):
    """The order in which parts are restored. Each may rely on those before it.

    Recordings depend on it, so the members never change places.
    """

    FLOORS = auto()
    REALM = auto()
    STEERING = auto()
    ACTORS = auto()
    DROPS = auto()
    COLLISION = auto()
    DIALOGUE = auto()
    LEVELS = auto()
    CROWDS = auto()
    GAME = auto()


class Part:
    """A part of the kit: `class Drops(Part, part="drops", order=Order.DROPS)`.

    `part` is its name in snapshots. One that ends in a colon, as `floor:` does, starts the names of
    a family. An `optional` part comes and goes with a restore: `make_part` makes it if only the
    snapshot has it, and `empty_state` is called if only the world has. One that `shares` keeps its
    own `capture_state` cheap, and promises that `restore` never changes the data that it is given.
    With a `form`, a save holds only what play has changed of it, and a patch reaches the rest.
    """

    __slots__ = ()

    part_name: ClassVar[Internal[str]] = ""
    part_order: ClassVar[Internal[Order]] = Order.GAME
    part_is_optional: ClassVar[Internal[bool]] = False
    part_shares: ClassVar[Internal[bool]] = False
    part_form: ClassVar[Internal[Form | None]] = None
    has_baseline: ClassVar[Internal[bool]] = True
    """False if its world may begin anywhere, so that a save must hold everything."""
    _optional_kinds: ClassVar[dict[str, type[Part]]] = {}

    def __init_subclass__(
        cls,
        part: str = "",
        order: Order = Order.GAME,
        optional: bool = True,
        shares: bool = False,
        form: Form | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init_subclass__(**kwargs)
        if part:
            cls.part_name, cls.part_order = part, order
            cls.part_is_optional, cls.part_shares = optional, shares
            if form is not None:
                cls.part_form, form.name = form, part
            if optional:
                cls._optional_kinds[part] = cls

    @classmethod
    @internal
    def optional_part(cls, name: str) -> type[Part] | None:
        """The kind that a restore can make under a name."""
        return cls._optional_kinds.get("".join(name.partition(":")[:2]))

    @classmethod
    @internal
    def forms(cls) -> list[Form]:
        """Those of all kinds, in the order of a restore."""
        kinds = sorted(cls._optional_kinds.values(), key=lambda kind: kind.part_order)
        return [kind.part_form for kind in kinds if kind.part_form is not None]

    @classmethod
    @internal
    def make_part(cls, world: Any, name: str) -> None:
        """Add one to a world that lacks it, for a restore to fill."""
        make: Any = cls
        make(world)

    @classmethod
    @internal
    def check_new_state(cls, data: Any) -> None:
        """Raise `ValueError` for damaged data, before anything is touched or made."""

    @made_from()
    def snapshot(self) -> Any:
        """Its state as plain data."""
        raise NotImplementedError

    def restore(self, data: Any) -> None:
        """Take on a snapshot, in place. Games call `World.restore`."""
        raise NotImplementedError

    @internal
    def check_state(self, data: Any) -> None:
        """As `check_new_state`, where the world has the part."""
        self.check_new_state(data)

    @internal
    def check_restorable(self) -> None:
        """Raise `TypeError` if its snapshot could not be taken on again."""

    @internal
    def capture_state(self) -> Any:
        """Equal to its snapshot, but it may share with earlier captures, so is never changed."""
        return plain(self.snapshot())

    @internal
    def baseline_state(self) -> Any:
        """Its capture, perhaps in a shape or with more that only its `Form` knows."""
        return self.capture_state()

    @internal
    def after_renumbering(self) -> None:
        """Things have other ids. Mend what would mislead the restore that follows."""

    @internal
    def state_text(self, encode: Encode) -> bytes:
        """Its snapshot as JSON, for undo and digests. `encode` writes what a game has put in."""
        return encode(self.snapshot())

    @internal
    def read_state_text(self, text: bytes) -> Any:
        """The data of what `state_text` once gave, for a restore. It may share with captures."""
        return json.loads(text)

    @internal
    def state_imprint(self) -> core.Imprint:
        """For its world to keep. One that looks at its own stamps gives the imprint that it has."""
        return new_imprint()

    @internal
    def state_shape(self) -> Any:
        """What JSON loses of what a game has put into its snapshot, or None. See `shape_of`."""
        return None

    @internal
    def living_things(self) -> dict[Any, Any]:
        """What a restore should bring back as the same objects, by their keys in `Parts.things`."""
        return {}

    @internal
    def empty_state(self) -> None:
        """Empty or close it: the snapshot that is being restored lacks it."""
        raise NotImplementedError

    @internal
    def finish_restore(self) -> None:
        """Called when all the parts of its order have been restored."""

    @internal
    def reopen_part(self) -> None:
        """Join the world again. Only for one that is among `Parts.things`, under its name."""
        raise NotImplementedError
