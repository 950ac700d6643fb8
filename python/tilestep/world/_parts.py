"""The named parts whose sum is a world's state: reading them, and putting them back."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable, Collection, ItemsView, Iterable, Iterator, KeysView, Mapping
from dataclasses import is_dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from .._data.words import quoted
from .._lazy import import_rules
from .._library import core
from ._imprints import made_from
from ._part import Order, Part, Stateful
from ._plain import canonical, expect, plain
from ._records import Record, Thing, Things
from ._shapes import reshaped, shape_of

T = TypeVar("T")


class Reading:
    """A `with` block whose error says which part it is about."""

    __slots__ = ("_name",)

    def __init__(self, name: str) -> None:
        self._name = name

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Exception):
            error.add_note(f"in the snapshot of {quoted(self._name)}")


class _GamePart(Part):
    """A game's own part. Its other members mean nothing to the kit, whatever their names."""

    def __init__(self, name: str, given: Stateful, shapes: Mapping[str, Any]) -> None:
        self._name, self._given, self._shapes = name, given, shapes

    def snapshot(self) -> Any:
        return self._given.snapshot()

    def restore(self, data: Any) -> None:
        self._given.restore(reshaped(data, self._shapes.get(self._name)))

    def state_shape(self) -> Any:
        return shape_of(self.snapshot())

    def check_restorable(self) -> None:
        if not callable(getattr(self._given, "restore", None)):
            raise TypeError(
                f"the part {quoted(self._name)} cannot be saved or undone; "
                f"give {type(self._given).__name__} a method restore(data)"
            )


class _RecordPart(Part):
    """A game's dataclass. A field that a snapshot lacks goes back to how it began."""

    def __init__(self, given: Any, things: Things) -> None:
        self._given, self._things, self._record = given, things, Record.of(given.__class__)
        self._first = self._record.without_things(self.snapshot())

    @made_from(inside=["_given"])
    def snapshot(self) -> Any:
        return self._record.write(self._given)

    def capture_state(self) -> Any:
        return self.snapshot()

    def check_state(self, data: Any) -> None:
        self._record.read_into(copy.copy(self._given), data, self._things, defaults=False)

    def restore(self, data: Any) -> None:
        self._record.read_into(self._given, self._first | data, self._things, defaults=False)


class Parts:
    """The parts of one world, oldest first."""

    def __init__(self) -> None:
        self.things: WeakValueDictionary[int | str, Any] = WeakValueDictionary()
        """Tiles, entities, layers and the like, by id or key, for as long as they exist."""
        self.was_pinned = False
        """Whether removed things may come back, so that views should keep their nodes."""
        self.restored_shapes: dict[str, Any] = {}
        """During a restore, each part's `state_shape` from when the snapshot was taken."""
        self.untouched: set[int] = set()
        """During a restore, the ids of the tiles that it has left alone, on floors that it has not
        changed. A part may leave what it has on these alone too, if that is as it should be."""
        self.edits = 0
        """Goes up when a part comes, goes, is emptied or is used again."""
        self._given: dict[str, Any] = {}
        self._parts: dict[str, Part] = {}
        self._imprints: dict[str, core.Imprint] = {}
        # Parts that a restore emptied. They stay out of snapshots while they look like this.
        self._emptied: dict[str, Any] = {}

    def __contains__(self, name: object) -> bool:
        return name in self._parts

    def __getitem__(self, name: str) -> Part:
        return self._parts[name]

    def names(self) -> KeysView[str]:
        """The names of all, emptied or not."""
        return self._parts.keys()

    def items(self) -> ItemsView[str, Any]:
        """Each name, with what `add` was given."""
        return self._given.items()

    def get(self, name: str) -> Any:
        """What `add` was given under a name, or None."""
        return self._given.get(name)

    def of_kind(self, kind: type[T]) -> Iterator[T]:
        """All that are of a class."""
        return (part for part in self._given.values() if isinstance(part, kind))

    def add(self, name: str, part: Any) -> None:
        """Take a part in, under a name of its own."""
        if name in self._parts:
            raise ValueError(f"this world already has {quoted(name)}; choose another name")
        if isinstance(part, type):
            raise TypeError(f"add_state takes an instance, such as {part.__name__}(), not a class")
        if isinstance(part, Part):
            self._parts[name] = part
        elif is_dataclass(part) and not hasattr(part, "snapshot"):
            self._parts[name] = _RecordPart(part, self.things)
        else:
            self._parts[name] = _GamePart(name, part, self.restored_shapes)
        self._given[name], self._imprints[name] = part, self._parts[name].state_imprint()
        self.edits += 1

    def remove(self, name: str) -> None:
        """Take a part out."""
        del self._parts[name], self._given[name], self._imprints[name]
        self.use(name)
        self.edits += 1

    def use(self, name: str) -> None:
        """A part that a restore emptied is in snapshots again, as if it had just been made."""
        if name in self._emptied:
            del self._emptied[name]
            self.edits += 1

    def stamp(self, name: str) -> object:
        """The same object for as long as a part's snapshot is known to be the same."""
        try:
            return self._imprints[name].stamp(self._parts[name])
        except Exception:
            with Reading(name):  # Only now, since each mark asks for every part.
                raise

    def stamper(self, names: Collection[str]) -> Callable[[], list[object]]:
        """What gives the stamps of some parts at once, until `edits` goes up."""
        imprints, parts = [self._imprints[it] for it in names], [self._parts[it] for it in names]
        stamp = core.Imprint.stamp
        return lambda: list(map(stamp, imprints, parts))

    def emptied_text(self, name: str) -> bytes | None:
        """How a part looked when a restore emptied it, unless it has been used since."""
        return canonical(self._emptied[name]) if name in self._emptied else None

    def in_snapshot(self) -> list[str]:
        """The names that a snapshot has."""
        emptied = self._emptied
        return [
            name
            for name in sorted(self._parts)
            if name not in emptied or self.capture_of(name) != emptied[name]
        ]

    def snapshot(self) -> dict[str, Any]:
        """The parts as plain data that shares nothing with them."""
        state = {}
        for name in self.in_snapshot():
            with Reading(name):
                state[name] = plain(self._parts[name].snapshot())
        return state

    def capture(self) -> dict[str, Any]:
        """Equal to `snapshot`, but never to be changed."""
        return {name: self.capture_of(name) for name in self.in_snapshot()}

    def capture_of(self, name: str) -> Any:
        """One part of a capture."""
        with Reading(name):
            return self._parts[name].capture_state()

    def shapes(self) -> dict[str, Any]:
        """What undo and saves put beside a snapshot: {"shapes": ...}, or else nothing."""
        shapes = {}
        for name, part in self._parts.items():
            if shape := part.state_shape():
                shapes[name] = shape
        return {"shapes": shapes} if shapes else {}

    def pin(self) -> dict[Any, Any]:
        """Strong references to the things alive now, so that a restore brings back the same."""
        self.was_pinned = True
        return self.living_things()

    def baseline_state(self, *, with_game: bool = False) -> dict[str, Any]:
        """What a save is made from: the kit's parts, and perhaps the game's. Not to be changed."""
        state = {}
        for name in self.in_snapshot():
            if with_game or self._parts[name].part_is_optional:
                with Reading(name):
                    state[name] = self._parts[name].baseline_state()
        return state

    def renumber(self, ids: Mapping[int, int]) -> None:
        """Let things swap their ids."""
        things = [(key, it) for key, it in self.things.items() if isinstance(key, int)]
        for key, _ in things:
            del self.things[key]
        for key, thing in things:
            self.things[ids.get(key, key)] = thing
        # An actor that was added twice is there under both its tickets.
        for thing in {id(it): it for _, it in things if isinstance(it, Thing)}.values():
            thing.renumber(ids)
        for part in self._parts.values():
            part.after_renumbering()

    def living_things(self) -> dict[Any, Any]:
        """The things alive now, by their keys in `things`."""
        pins: dict[Any, Any] = {}
        for part in self._parts.values():
            pins.update(part.living_things())
        return pins

    def check_restorable(self) -> None:
        """Raise `TypeError` if a snapshot could not be taken on again."""
        for part in self._parts.values():
            part.check_restorable()

    def import_kinds(self, names: Iterable[str]) -> None:
        """Data may name a part of the kit that this game has had no need to import."""
        strangers = (name for name in names if name not in self._parts and name not in self.things)
        if not all(map(Part.optional_part, strangers)):
            import_rules()

    def check(self, state: Any) -> None:
        """Refuse what can be seen to be wrong while all parts are still untouched."""
        self.check_restorable()
        for name, data in expect(state, dict, 'the snapshot\'s "state"').items():
            part = self._parts.get(expect(name, str, "the name of a part"))
            self.import_kinds([name])
            kind = Part.optional_part(name)
            if part is None and kind is None and name not in self.things:
                raise ValueError(_lacking(name))
            with Reading(name):
                if part is not None:
                    part.check_state(data)
                elif kind is not None:
                    kind.check_new_state(data)

    def make(self, world: object, names: list[str]) -> None:
        """Bring back or make the parts of these names, floors first."""
        for name in sorted(names, key=lambda name: not _is_floor(name)):
            if name in self._parts:
                continue
            with Reading(name):
                if isinstance(former := self.things.get(name), Part):
                    former.reopen_part()
                elif kind := Part.optional_part(name):
                    kind.make_part(world, name)
        for name in names:
            if name not in self._parts:
                raise ValueError(_lacking(name))

    def restore(self, state: Mapping[str, Any], shapes: Mapping[str, Any]) -> None:
        """Give each part its checked data, and empty the optional ones that have none."""
        self.untouched.clear()
        self.restored_shapes.clear()
        self.restored_shapes.update(shapes)
        parts = sorted(self._parts.items(), key=lambda item: item[1].part_order)
        for _, items in itertools.groupby(parts, lambda item: item[1].part_order):
            group = list(items)
            present = [(name, part) for name, part in group if name in state]
            for name, part in present:
                self.use(name)
                with Reading(name):
                    # A part may keep what it is given, and the snapshot may be used again.
                    part.restore(state[name] if part.part_shares else plain(state[name]))
            for name, part in group:
                if name not in state and name in self._parts and part.part_is_optional:
                    part.empty_state()
                    if name in self._parts:
                        self._emptied[name] = plain(part.snapshot())
                        self.edits += 1
            for name, part in present:
                with Reading(name):
                    part.finish_restore()


def _is_floor(name: str) -> bool:
    kind = Part.optional_part(name)
    return kind is not None and kind.part_order is Order.FLOORS


def _lacking(name: str) -> str:
    return f"the snapshot has the part {quoted(name)}, which this world lacks; add_state it first"
