"""The members of an engine class."""

from . import members
from .annotations import Annotations, Entry
from .members import Lines, Members


def class_members(entry: Entry, classes: dict[str, Entry], types: Annotations) -> Members:
    found = members.enums(entry.get("enums", ()), f"{types.class_name(entry['name'])}.")
    for each in entry.get("constants", ()):
        found[each["name"]] = members.attribute(each, f"_Final = {each['value']}")
    for each in entry.get("signals", ()):
        arguments = ", ".join(f"{a['name']}: {a['type']}" for a in each.get("arguments", ()))
        text = f"Signal [code]{each['name']}({arguments})[/code].\n{each.get('description', '')}"
        found[each["name"]] = members.accessor({**each, "description": text}, "Signal", None)
    for each in entry.get("properties", ()):
        if each["name"].isidentifier():
            found[members.python_name(each["name"])] = _property(each, entry, classes, types)
    for each in entry.get("methods", ()):
        found[members.python_name(each["name"])] = members.function(each, types)
    return found


def _property(entry: Entry, owner: Entry, classes: dict[str, Entry], types: Annotations) -> Lines:
    """Its accessors know more than it does: an enum's type, for one."""
    getter, setter = (_method(entry.get(role), owner, classes) for role in ("getter", "setter"))
    read = members.result_of(getter) if getter else entry
    written = setter["arguments"]["index" in entry] if setter else entry
    is_read_only = getter and "setter" not in entry
    taken = None if is_read_only else types.argument(written)
    return members.accessor(entry, types.result(read), taken)


def _method(name: str | None, owner: Entry, classes: dict[str, Entry]) -> Entry | None:
    methods: list[Entry] = owner.get("methods", [])
    found = next((m for m in methods if m["name"] == name and not m["is_virtual"]), None)
    if found or "inherits" not in owner:
        return found
    return _method(name, classes[owner["inherits"]], classes)
