"""A game's own YAML, read into its dataclasses by their annotations."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from .datafile import DataFile, Node, keyword
from .words import quoted, unknown

T = TypeVar("T")

_NUMBER = re.compile(r"[+-]?([0-9]{1,18}(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")
_ANY_WHOLE = range(-(10**15), 10**15 + 1)


def load_data(
    path: str | os.PathLike[str],
    kind: type[T],
    *,
    names: Mapping[str, Collection[str]] | None = None,
    text: str | bytes | None = None,
) -> T:
    """Read a YAML file as a `kind`, usually a dataclass. Raises `DataError` with every fault.

    The file is read by the annotations, which may be `int`, `float`, `str`, `bool`, an `Enum`,
    `X | None`, a tuple, a list, a mapping or another dataclass. A field that has a default is
    optional. A `ValueError` from a `__post_init__` becomes a fault at that entry's line.

    `Annotated[int, range(1, 10)]` limits a number to 1 to 9, and a range limits a float in the same
    way. `Annotated[str, "sound"]` must be one of `names["sound"]`.

    ```python
    from dataclasses import dataclass
    from typing import Annotated

    from tilestep import load_data


    @dataclass(frozen=True)
    class Trap:
        damage: Annotated[int, range(1, 10)]
        sound: Annotated[str, "sound"] = "snap"


    names = {"sound": ["snap", "hiss"]}
    traps = load_data("traps.yaml", dict[str, Trap], text="pit: {damage: 3}", names=names)
    assert traps["pit"] == Trap(3, "snap")
    ```
    """
    file = DataFile(path, text)
    value = _Reader(file, names or {}).read(file.root, kind, "the file")
    file.finish()
    return cast(T, value)


class _Reader:
    """After the first fault it only looks for more: no dataclass sees a wrong value."""

    def __init__(self, file: DataFile, names: Mapping[str, Collection[str]]) -> None:
        self.file, self.names = file, names

    def read(self, node: Node, kind: Any, what: str) -> Any:
        file, limit = self.file, None
        if get_origin(kind) is Annotated:
            kind, limit = get_args(kind)[:2]
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType) and len(parts) == 2 and NoneType in parts:
            present = parts[0] if parts[1] is NoneType else parts[1]
            present = present if limit is None else Annotated[present, limit]
            return None if node.value in ("", "~", "null") else self.read(node, present, what)
        if origin in (tuple, list):
            return origin(self.items(node, parts if origin is tuple else (*parts, ...), what))
        if origin in (Mapping, dict):
            return {
                self.read(key, parts[0], "a key"): self.read(value, parts[1], quoted(name))
                for name, key, value in file.pairs(node, what)
            }
        if kind is bool:
            return file.flag(node)
        if kind is int:
            span = limit if isinstance(limit, range) else _ANY_WHOLE
            return file.integer(node, what, span.start, span.stop - 1)
        if kind is float:
            return self.number(node, what, limit if isinstance(limit, range) else _ANY_WHOLE)
        if kind is str:
            return self.word(node, what, limit)
        if isinstance(kind, type) and issubclass(kind, Enum):
            members = {keyword(name): member for name, member in kind.__members__.items()}
            return file.choice(node, "value", members)
        if isinstance(kind, type) and is_dataclass(kind):
            return self.record(node, kind, what)
        raise TypeError(f"load_data cannot read {what} as {kind}")

    def items(self, node: Node, kinds: tuple[Any, ...], what: str) -> list[Any]:
        items = self.file.items(node, what)
        if kinds[-1] is ...:
            kinds = kinds[:1] * len(items)
        elif len(items) != len(kinds) and isinstance(node.value, list):
            self.file.fault(node, f"{what} must have {len(kinds)} items, not {len(items)}")
        pairs = zip(items, kinds, strict=False)
        return [self.read(item, kind, f"an item of {what}") for item, kind in pairs]

    def number(self, node: Node, what: str, span: range) -> float | None:
        text, low, high = node.value, span.start, span.stop - 1
        if isinstance(text, str) and _NUMBER.fullmatch(text.strip()) and low <= float(text) <= high:
            return float(text)
        wanted = "a number" if span is _ANY_WHOLE else f"a number from {low} to {high}"
        self.file.fault(node, f"{what} must be {wanted}, not {node.describe()}")
        return None

    def word(self, node: Node, what: str, limit: object) -> str | None:
        text = self.file.text(node, f"text for {what}")
        if isinstance(limit, str):
            if limit not in self.names:
                raise TypeError(f"load_data needs names={{{limit!r}: ...}} to read {what}")
            if text is not None and text not in self.names[limit]:
                self.file.fault(node, unknown(limit, text, self.names[limit]))
        return text

    def record(self, node: Node, kind: Any, what: str) -> Any:
        file = self.file
        hints = get_type_hints(kind, include_extras=True)
        known = {keyword(field.name): field for field in fields(kind) if field.init}
        required = [key for key, it in known.items() if it.default is it.default_factory is MISSING]
        given = file.fields(node, what, known, required)
        values = {
            known[key].name: self.read(value, hints[known[key].name], quoted(key))
            for key, value in given.items()
        }
        if file.fault_count:
            return None
        try:
            return kind(**values)
        except ValueError as error:
            file.fault(node, str(error))
            return None
