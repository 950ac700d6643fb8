"""A game's dataclass as plain data and back, by its annotations. The data names no class."""

from __future__ import annotations

import functools
import math
import operator
from collections import abc
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum, Flag
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from .._dataclass import dataclass
from .._unpromised import internal
from ._forms import REFERENCE
from ._plain import canonical

Things = Mapping[Any, Any]

_ABSTRACT = {
    abc.Mapping: dict, abc.MutableMapping: dict, abc.Sequence: list, abc.MutableSequence: list,
    abc.Set: set, abc.MutableSet: set,
}  # fmt: skip


class Thing:
    """Something of a world that has an id. A record holds it by that."""

    __slots__ = ()

    @internal
    def saved_id(self) -> int | None:
        """Its key in `Parts.things`; None once it has left the world."""
        raise NotImplementedError

    @internal
    def renumber(self, ids: Mapping[int, int]) -> None:
        """A load gives things the ids that they had in the save. A restore follows at once."""
        raise NotImplementedError


class _MisfitError(Exception):
    """A value is not what its annotation says."""


@dataclass(frozen=True, slots=True)
class _Codec:
    write: Callable[[Any], Any]
    read: Callable[[Any, Things], Any]
    holds_things: bool = False
    as_it_is: type | None = None
    """A type whose values `write` would leave alone."""


class Record:
    """Writes and reads the instances of one dataclass. Raises `TypeError` for a field it cannot."""

    def __init__(self, kind: type) -> None:
        if not is_dataclass(kind):
            raise TypeError(f"{kind.__name__} is no dataclass; put @dataclass above it")
        self._kind = kind
        self._fields = {field.name: field for field in fields(kind)}

    @staticmethod
    @functools.lru_cache(1024)
    def of(kind: type) -> Record:
        """The one for a class."""
        return Record(kind)

    @functools.cached_property
    def _codecs(self) -> dict[str, _Codec]:
        # Made late, since a class may name itself, or one further down its file.
        kind, codecs = self._kind, {}
        try:
            hints = get_type_hints(kind)
        except NameError as error:
            cause = f"{error}; define or import it at the top level of the file"
            raise TypeError(f"{kind.__name__} cannot be saved: {cause}") from None
        for name in self._fields:
            try:
                codecs[name] = _codec(hints[name])
            except _MisfitError as error:
                raise TypeError(f"{kind.__name__}.{name} cannot be saved: {error}") from None
        return codecs

    def write(self, value: object) -> dict[str, Any]:
        """An instance as plain data."""
        data = {}
        for name, codec in self._codecs.items():
            item = getattr(value, name)
            try:
                data[name] = item if type(item) is codec.as_it_is else codec.write(item)
            except _MisfitError as error:
                raise TypeError(f"{self._kind.__name__}.{name} cannot be saved: {error}") from None
        return data

    def without_things(self, data: dict[str, Any]) -> dict[str, Any]:
        """What of some data stays right when a load gives things other ids."""
        return {name: it for name, it in data.items() if not self._codecs[name].holds_things}

    def read_into(self, value: object, data: Any, things: Things, *, defaults: bool) -> None:
        """Set an instance's fields. One that the data lacks stays, or takes its default."""
        kind, values = self._kind.__name__, {}
        if type(data) is not dict:
            raise ValueError(f"the data of {kind} must be a mapping; convert it in a migration")
        for name, codec in self._codecs.items():
            field = self._fields[name]
            if name in data:
                try:
                    values[name] = codec.read(data[name], things)
                except _MisfitError as error:
                    raise ValueError(f"{kind}.{name} cannot be read: {error}") from None
            elif defaults and field.default is not MISSING:
                values[name] = field.default
            elif defaults and field.default_factory is not MISSING:
                values[name] = field.default_factory()
            elif not hasattr(value, name):
                raise ValueError(f"{kind}.{name} was not saved; give that field a default")
        for name, it in values.items():
            object.__setattr__(value, name, it)

    def read(self, data: Any, things: Things) -> Any:
        """A new instance. Its constructor does not run, since it ran before it was saved."""
        value: object = object.__new__(self._kind)
        self.read_into(value, data, things, defaults=True)
        return value


def _misfit(value: object, wanted: str) -> _MisfitError:
    return _MisfitError(f"it holds {value!r:.60}, where its annotation asks for {wanted}")


def _exactly(value: Any, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise _misfit(value, kinds[0].__name__)
    return value


def _codec(kind: Any) -> _Codec:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    origin = _ABSTRACT.get(origin, origin)
    if origin is Annotated or hasattr(kind, "__supertype__"):
        return _codec(parts[0] if parts else kind.__supertype__)
    if kind in (Any, object) or origin is Literal:
        return _Codec(_untyped, lambda data, _: _untyped(data))
    if origin in (Union, UnionType):
        return _either(parts)
    if kind in (bool, int, float, str, NoneType):
        check = functools.partial(_scalar, kind)
        return _Codec(check, lambda data, _: check(data), as_it_is=None if kind is float else kind)
    if origin is dict:
        return _mapping(*(parts or (str, Any)))
    if origin is tuple and parts and parts[-1] is not ...:
        return _row(tuple, parts)
    if origin in (list, tuple, set, frozenset):
        return _collection(origin, _codec(parts[0] if parts else Any))
    return _instance(kind)


def _instance(kind: Any) -> _Codec:
    if isinstance(kind, type) and issubclass(kind, Enum):
        return _enum(kind)
    if isinstance(kind, type) and issubclass(kind, Thing):
        return _thing(kind)
    if isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return _row(kind, tuple(get_type_hints(kind).values()))
    if isinstance(kind, type) and is_dataclass(kind):
        record = Record.of(kind)
        return _Codec(
            lambda value: record.write(_exactly(value, kind)),
            lambda data, things: record.read(_exactly(data, dict), things),
        )
    raise _MisfitError(
        f"a save cannot hold a {getattr(kind, '__name__', kind)}; use numbers, text, enums, "
        "dataclasses, tiles, entities or actors, or lists, tuples, sets and dicts of these"
    )


def _scalar(kind: type, value: Any) -> Any:
    found = type(value)
    if found is float and not math.isfinite(value):
        raise _misfit(value, "a finite number; use None for no limit")
    # Any number comes back as it was, whichever kind of number the annotation names.
    if found is kind or (found in (bool, int, float) and kind in (bool, int, float)):
        return value
    if kind in (bool, int, float) and hasattr(value, "item") and not getattr(value, "shape", 1):
        return _scalar(kind, value.item())  # Read from a numpy array.
    raise _misfit(value, kind.__name__)


def _untyped(value: Any) -> Any:
    if value is None or type(value) in (bool, int, float, str):
        return _scalar(type(value), value)
    if type(value) is list:
        return [_untyped(item) for item in value]
    if type(value) is dict and all(type(key) is str for key in value):
        return {key: _untyped(item) for key, item in value.items()}
    raise _misfit(value, "plain data; say what it holds, as in dict[int, tuple[int, int]]")


def _either(kinds: tuple[Any, ...]) -> _Codec:
    present = [kind for kind in kinds if kind is not NoneType]
    codecs = [_codec(kind) for kind in present]
    # With several, the data says which: a tuple and a list would look alike.
    is_tagged = len(codecs) > 1 and not set(present) <= {bool, int, float, str}

    def write(value: Any) -> Any:
        if value is None and NoneType in kinds:
            return None
        for place, codec in enumerate(codecs):
            try:
                return [place, codec.write(value)] if is_tagged else codec.write(value)
            except _MisfitError:
                if place == len(codecs) - 1:
                    raise

    def read(data: Any, things: Things) -> Any:
        if data is None or len(codecs) == 1:
            return None if data is None else codecs[0].read(data, things)
        if not is_tagged:
            return write(data)
        if len(_exactly(data, list)) != 2 or data[0] not in range(len(codecs)):
            raise _misfit(data, "one of several kinds")
        return codecs[data[0]].read(data[1], things)

    return _Codec(write, read, any(codec.holds_things for codec in codecs))


def _collection(kind: Any, item: _Codec) -> _Codec:
    def write(value: Any) -> list[Any]:
        items = [item.write(it) for it in _exactly(value, kind)]
        return sorted(items, key=canonical) if kind in (set, frozenset) else items

    def read(data: Any, things: Things) -> Any:
        return kind([item.read(it, things) for it in _exactly(data, list)])

    return _Codec(write, read, item.holds_things)


def _row(kind: Any, kinds: tuple[Any, ...]) -> _Codec:
    codecs = [_codec(it) for it in kinds]

    def paired(items: Any) -> zip[tuple[_Codec, Any]]:
        if len(items) != len(codecs):
            raise _misfit(items, f"{len(codecs)} items")
        return zip(codecs, items, strict=True)

    def read(data: Any, things: Things) -> Any:
        items = [codec.read(it, things) for codec, it in paired(_exactly(data, list))]
        return tuple(items) if kind is tuple else kind(*items)

    return _Codec(
        lambda value: [codec.write(it) for codec, it in paired(_exactly(value, kind))],
        read,
        any(codec.holds_things for codec in codecs),
    )


def _mapping(key_kind: Any, value_kind: Any) -> _Codec:
    """With text keys it is a mapping in the data too, and with any others a list of pairs."""
    key, item = _codec(key_kind), _codec(value_kind)

    def write(value: Any) -> Any:
        pairs = [[key.write(k), item.write(v)] for k, v in _exactly(value, dict).items()]
        return dict(pairs) if key_kind is str else pairs

    def read(data: Any, things: Things) -> Any:
        pairs = _exactly(data, dict).items() if key_kind is str else _exactly(data, list)
        return {key.read(k, things): item.read(v, things) for k, v in pairs}

    return _Codec(write, read, key.holds_things or item.holds_things)


def _enum(kind: type[Enum]) -> _Codec:
    """By name, since `auto()` numbers the members anew when a patch adds one."""

    def member(name: Any) -> Any:
        if _exactly(name, str) not in kind.__members__:
            raise _misfit(name, f"a member of {kind.__name__}")
        return kind[name]

    if issubclass(kind, Flag):
        return _Codec(
            lambda value: [it.name for it in _exactly(value, kind)],
            lambda data, _: functools.reduce(
                operator.or_, map(member, _exactly(data, list)), kind(0)
            ),
        )
    return _Codec(lambda value: _exactly(value, kind).name, lambda data, _: member(data))


def _thing(kind: type[Thing]) -> _Codec:
    def write(value: Any) -> dict[str, int] | None:
        if value is not None and not isinstance(value, kind):
            raise _misfit(value, kind.__name__)
        id = None if value is None else value.saved_id()
        return None if id is None else {REFERENCE: id}

    def read(data: Any, things: Things) -> Any:
        id = None if data is None else _exactly(_exactly(data, dict).get(REFERENCE), int)
        found = things.get(id)
        return found if isinstance(found, kind) and found.saved_id() == id else None

    return _Codec(write, read, holds_things=True)
