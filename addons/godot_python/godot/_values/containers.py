"""Array, Dictionary and packed arrays as Python's sequences and mappings. `types` copies these in.

They keep the engine's methods. Those that would log an error for a bad index or a wrong element
raise instead.
"""

from collections.abc import Iterable, Iterator
from reprlib import recursive_repr
from types import GenericAlias
from typing import Any

from godot._api import variant_types as vt
from godot._values import conversion
from godot._values.behaviour import Value
from godot._values.unions import AnyOf

import _godot

_NOTHING: Any = object()


class Container(Value):
    __hash__ = None  # type: ignore[assignment]

    __class_getitem__: Any = classmethod(GenericAlias)

    def __len__(self: Any) -> Any:
        return self.size()

    def __copy__(self: Any) -> Any:
        return self.duplicate()

    def copy(self: Any) -> Any:
        return self.duplicate()

    def _require_writable(self: Any) -> None:
        if self._kind not in vt.PACKED and self.is_read_only():
            raise TypeError(f"this {type(self).__name__} is read-only; change a duplicate() of it")


class Sequence(Container):
    def __iter__(self) -> Iterator[Any]:
        return iter(_godot.items(self))

    def __reversed__(self) -> Iterator[Any]:
        return iter(_godot.items(self)[::-1])

    def __contains__(self, item: object) -> bool:
        """By Python's equality, as for `index` and `remove`; `has` and `find` use the engine's."""
        return item in _godot.items(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({_godot.items(self)!r})"

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return type(self), (_godot.items(self),)

    def __iadd__(self: Any, items: Iterable[Any]) -> Any:
        self.extend(items)
        return self

    def _operand(self, other: object, comparing: bool) -> object:
        try:
            return type(self)(other) if isinstance(other, list | tuple | bytes) else NotImplemented  # type: ignore[call-arg]
        except TypeError:
            return NotImplemented

    def _checked(self: Any, index: object, item: object) -> object:
        self._require_writable()
        what = f"an item of this {type(self).__name__}"
        return conversion.convert_element(item, conversion.element_of(self), what)

    def _slice(self: Any, part: slice) -> Any:
        start, stop, step = part.indices(len(self))
        if step == 1:
            return self.slice(start, max(start, stop))
        result = self.slice(0, 0)
        result.extend(_godot.items(self)[part])
        return result

    def _splice(self: Any, part: slice, items: Iterable[Any]) -> None:
        self._require_writable()
        everything = _godot.items(self)
        everything[part] = [self._checked(None, item) for item in items]
        self.clear()
        self._engine_append_array(everything)

    def _delete(self: Any, index: int | slice) -> None:
        self._require_writable()
        places = range(len(self))[index]
        for place in sorted(places, reverse=True) if isinstance(places, range) else [places]:
            self._engine_remove_at(place)

    def get(self: Any, index: int) -> Any:
        return self[index]

    def set(self: Any, index: int, value: object) -> None:
        self[index] = value

    def remove_at(self: Any, position: int) -> None:
        self._delete(position)

    def append(self: Any, value: object) -> Any:
        return self._engine_append(self._checked(None, value))

    push_back = append

    def extend(self: Any, items: Iterable[Any]) -> None:
        self._engine_append_array([self._checked(None, item) for item in items])

    def fill(self: Any, value: object) -> None:
        self._engine_fill(self._checked(None, value))

    def insert(self: Any, position: int, value: object) -> Any:
        place = slice(position, None).indices(len(self))[0]
        return self._engine_insert(place, self._checked(None, value))

    def pop(self: Any, index: int = -1) -> Any:
        item = self[index]
        self._delete(index)
        return item

    def index(self, item: object, *bounds: int) -> int:
        return _godot.items(self).index(item, *bounds)

    def remove(self, item: object) -> None:
        self._delete(self.index(item))


class Array(Sequence):
    def sort(self: Any, *, key: Any = None, reverse: bool = False) -> None:
        if key is None and not reverse:
            self._engine_sort()
        else:
            self.assign(sorted(self, key=key, reverse=reverse))

    def __deepcopy__(self: Any, memo: object) -> Any:
        return self.duplicate(True)

    def push_front(self, value: object) -> None:
        self.insert(0, value)

    def append_array(self, array: object) -> None:
        self.extend(conversion.convert(array, vt.ARRAY, what="Array.append_array(): 'array'"))


class Packed(Sequence):
    def __contains__(self: Any, item: object) -> Any:
        # The engine would find 257 or 1.5 where there is a 1.
        if conversion.element_of(self).type == vt.INT:
            return item in _godot.items(self)
        try:  # it rounds the item as it did the elements
            return self.has(item)
        except (TypeError, ValueError):
            return False

    def __deepcopy__(self: Any, memo: object) -> Any:
        return self.duplicate()

    def extend(self: Any, items: Iterable[Any]) -> None:
        self.append_array(type(self)(items))


class Dictionary(Container):
    def __iter__(self: Any) -> Iterator[Any]:
        return iter(_godot.items(self.keys()))

    def __contains__(self: Any, key: object) -> Any:
        return self.has(key)

    def __getattr__(self: Any, name: str) -> Any:
        """A GDScript's enum is a read-only Dictionary, and is written `Guard.Mood.ANGRY`."""
        if not name.startswith("__") and self.is_read_only() and self.has(name):
            return self[name]
        raise AttributeError(f"this Dictionary has no attribute {name!r}", name=name)

    @recursive_repr()
    def __repr__(self: Any) -> str:
        pairs = ", ".join(f"{key!r}: {value!r}" for key, value in self.items())
        return f"Dictionary({{{pairs}}})"

    def __reduce__(self: Any) -> tuple[type, tuple[Any, ...]]:
        return type(self), (self.items(),)

    def __deepcopy__(self: Any, memo: object) -> Any:
        return self.duplicate(True)

    def __or__(self: Any, other: object) -> Any:
        return AnyOf(self, None) if other is None else self.merged(other, True)  # `Mood | None`

    def __ior__(self: Any, other: object) -> Any:
        self.update(other)
        return self

    def _operand(self, other: object, comparing: bool) -> object:
        return other if isinstance(other, dict) else NotImplemented

    def _checked(self: Any, key: object, value: object) -> object:
        self._require_writable()
        if not self.is_typed():
            return value
        keys, values = conversion.elements_of(self)
        converted = conversion.convert_element(key, keys, "a key of this Dictionary")
        if isinstance(converted, _godot.Value) and type(converted) is not type(key):
            # It would be stored as one key and then looked up as another.
            wanted, given = type(converted).__name__, type(key).__name__
            raise TypeError(f"a key of this Dictionary must be {wanted}, not {given}")
        return conversion.convert_element(value, values, "a value of this Dictionary")

    def _slice(self, part: slice) -> None:
        raise KeyError(part)

    def _splice(self, part: slice, items: object) -> None:
        raise KeyError(part)

    def _delete(self: Any, key: object) -> None:
        self._require_writable()
        if not self.erase(key):
            raise KeyError(key)

    def items(self: Any) -> list[tuple[Any, Any]]:
        return list(zip(self.keys(), self.values(), strict=True))

    def set(self: Any, key: object, value: object) -> bool:
        self[key] = value
        return True

    def pop(self: Any, key: object, default: object = _NOTHING) -> Any:
        if default is not _NOTHING and key not in self:
            return default
        value = self[key]
        self._delete(key)
        return value

    def popitem(self: Any) -> tuple[Any, Any]:
        if not self:
            raise KeyError("the Dictionary is empty")
        key = self.keys()[-1]
        return key, self.pop(key)

    def setdefault(self: Any, key: object, default: object = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def update(self: Any, *other: Any, **more: object) -> None:
        pairs = dict(*other, **more) if more or not other else other[0]
        for key, value in pairs.items() if hasattr(pairs, "items") else pairs:
            self[key] = value
