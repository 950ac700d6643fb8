"""The engine's enums and flags, each made when it is first used."""

import enum
from itertools import takewhile
from typing import Any

from godot._api import dump

_made: dict[str, Any] = {}


def named(name: str) -> Any:
    """The enum of that name in the dump, such as "Error" or "Node.ProcessMode"."""
    return _made.get(name) or _made.setdefault(name, _make(name))


def _make(name: str) -> Any:
    owner, _, short = name.rpartition(".")
    entry = dump.entry("@enums").get(name)
    entry = entry or next(each for each in dump.entry(owner)["enums"] if each["name"] == short)
    members = {value["name"]: value["value"] for value in entry["values"]}
    # `Key.SPACE` is another name for `Key.KEY_SPACE`.
    columns = zip(*(full.split("_")[:-1] for full in members), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    prefix = "".join(f"{words[0]}_" for words in shared)
    for full, value in list(members.items()):
        if full.removeprefix(prefix).isidentifier():
            members.setdefault(full.removeprefix(prefix), value)
    base: Any = enum.IntFlag if entry.get("is_bitfield") else enum.IntEnum
    return base(short, members, module="godot", qualname=name)


class Members(dict[int, int]):
    """Turns the number that a method returns into a member of its enum, where there is one."""

    def __init__(self, name: str) -> None:
        self._enum = named(name)

    def __missing__(self, number: int) -> int:
        try:
            member = self._enum(number)
        except ValueError:
            return number
        # A flag turns a negative number into a positive one.
        return self.setdefault(number, member) if member == number else number


class _Lazy:
    """A class attribute that is an enum, or a member of one."""

    __slots__ = ("_enum", "_member", "_name", "_owner")

    def __init__(self, enum_name: str, member: bool) -> None:
        self._enum, self._member = enum_name, member

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, owner: type) -> Any:
        made = named(self._enum)
        value = made[self._name] if self._member else made
        setattr(self._owner, self._name, value)
        return value


def attributes(entry: dump.Entry) -> dict[str, Any]:
    """The class attributes for the enums of a class or value type."""
    found = {}
    for each in entry.get("enums", ()):
        name = f"{entry['name']}.{each['name']}"
        found[each["name"]] = _Lazy(name, member=False)
        found.update({value["name"]: _Lazy(name, member=True) for value in each["values"]})
    return found
