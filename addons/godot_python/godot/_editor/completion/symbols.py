"""What completion knows of a name, and of the value behind it."""

import enum
from collections.abc import Callable, Mapping
from dataclasses import dataclass


class Kind(enum.IntEnum):
    """The engine's `CodeCompletionKind`."""

    CLASS = 0
    FUNCTION = 1
    SIGNAL = 2
    VARIABLE = 3
    MEMBER = 4
    ENUM = 5
    CONSTANT = 6
    NODE_PATH = 7
    FILE_PATH = 8
    PLAIN_TEXT = 9


class Thing:
    """A value, as far as it can be told without running anything. This one is wholly unknown.

    A class and its instances are one thing, which spares telling annotations from values.
    """

    def members(self) -> Mapping[str, "Symbol"]:
        return {}

    def member(self, name: str) -> "Thing":
        found = self.members().get(name)
        return found.value() if found else UNKNOWN

    def called(self) -> "Thing":
        return self

    def item(self) -> "Thing":
        """What indexing it or looping over it gives."""
        return UNKNOWN

    def signatures(self) -> list["Function"]:
        return []


UNKNOWN = Thing()


@dataclass(frozen=True)
class Function(Thing):
    name: str
    parameters: tuple[str, ...]
    returns: str = ""
    result: Callable[[], Thing] = lambda: UNKNOWN

    def called(self) -> Thing:
        return self.result()

    def signatures(self) -> list["Function"]:
        return [self]


@dataclass(frozen=True)
class Symbol:
    """A name. It is explained on the help page `page`, or defined at `line` of the file `path`."""

    name: str
    kind: Kind
    value: Callable[[], Thing] = lambda: UNKNOWN
    page: str = ""
    path: str = ""
    line: int = 0
    doc: str = ""
    is_virtual: bool = False


@dataclass(frozen=True)
class Native(Thing):
    """One of Python's own types or compiled modules, which it is safe to look into."""

    source: object
    element: Thing = UNKNOWN

    def members(self) -> Mapping[str, Symbol]:
        names = (name for name in dir(self.source) if not name.startswith("_"))
        return {name: native_symbol(name, getattr(self.source, name)) for name in names}

    def item(self) -> Thing:
        return self.element


def native_symbol(name: str, value: object) -> Symbol:
    if isinstance(value, type):
        return Symbol(name, Kind.CLASS, lambda: Native(value))
    return Symbol(name, Kind.FUNCTION if callable(value) else Kind.CONSTANT)
