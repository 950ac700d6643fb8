"""What turns one piece of plain data into another, in a form that also fits a changed original.

A difference is None for none, `[value]` for another value, `[]` for a key that has gone, or a
mapping of differences by key. `[mapping, keys]` also gives the order of the keys, and
`[mapping, None]` has those of a list's items.
"""

from typing import Any

from ._plain import canonical, in_order


class Table(dict[str, Any]):
    """Rows by key, whose order is made anew and so is no part of a difference."""


def difference(old: Any, new: Any, *, items: bool = False) -> Any:
    """A list is one value, unless `items` asks to compare those of one length item by item."""
    # The text tells 1 from 1.0, and one order of keys from another, as `==` does not.
    text = in_order if items or isinstance(new, dict) else canonical
    if old is new or (old == new and text(old) == text(new)):
        return None
    if items and type(old) is type(new) is list and len(old) == len(new):
        found = (difference(a, b, items=True) for a, b in zip(old, new, strict=True))
        inner = {str(at): it for at, it in enumerate(found) if it is not None}
        return [inner, None] if 2 * len(inner) <= len(new) + 1 else [new]
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [new]
    inner = {key: [] for key in old if key not in new}
    for key, value in new.items():
        change = difference(old[key], value, items=items) if key in old else [value]
        if change is not None:
            inner[key] = change
    if isinstance(new, Table) or [key for key in old | new if key in new] == list(new):
        return inner or None
    return [inner, list(new)]


def applied(old: Any, change: Any) -> Any:
    """The data after a difference, sharing all else with `old`. What `old` lacks is passed over."""
    if change is None:
        return old
    if type(change) is list and len(change) == 1:
        return change[0]
    inner, order = change if type(change) is list else (change, [])
    if order is None:
        items = list(old)
        for at, it in inner.items():
            items[int(at)] = applied(items[int(at)], it)
        return items
    if not isinstance(old, dict):
        return old
    new = dict(old)
    for key, it in inner.items():
        if it == []:
            new.pop(key, None)
        elif key in old or (type(it) is list and len(it) == 1):
            new[key] = applied(old.get(key), it)
    return {key: new[key] for key in order if key in new} | new
