"""A crowd's state as plain data, and the checks of what claims to be that.

A column is a list of byte planes, lowest first: a number if all members have that byte, else
base64. Nothing is compressed, since a hash must not depend on the version of zlib; and so a
change to one member changes few bytes, which keeps an undo small.
"""

from __future__ import annotations

import base64
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._data.words import quoted
from ..._dataclass import dataclass
from ...grid import FaceDirection
from ...world._internal import expect, whole
from .arrays import (
    ARRIVED,
    BLOCKED,
    ENDLESS,
    ENTERED,
    EVENT,
    MAX_MEMBERS,
    MAX_TIME,
    MIND,
    ORDER,
    PAUSING,
    POSE,
    STEPPING,
    SWEEPS,
    WAITING,
    WALKS,
)
from .events import REASONS
from .members import Members
from .programs import check_program

_LAST = 2**31 - 1
_WAYS = int(max(FaceDirection))
_RANGES = {
    "face": (0, _WAYS), "move": (0, _WAYS), "anim": (0, 1), "state": (0, WAITING),
    "start": (0, 2**62), "due": (0, 2**62), "speed": (0, MAX_TIME), "place": (0, _LAST),
    "count": (0, _LAST - 2), "turn": (0, _LAST), "flags": (0, SWEEPS | WALKS | ENDLESS),
    "x": (-_LAST, _LAST), "y": (-_LAST, _LAST),
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Unpacked:
    """One crowd of a snapshot, checked."""

    floor: str
    layer: str
    name: str
    groups: frozenset[str]
    waits: bool
    takes_turns: bool
    last_id: int
    order: int
    poses: NDArray[np.void]
    minds: NDArray[np.void]
    plans: list[bytes]
    events: NDArray[np.void]
    """Those not yet told. The `detail` of an entry is a place in `triggers`."""
    triggers: list[tuple[str, ...]]


def pack(members: Members) -> dict[str, Any]:
    """The same for the same state, whatever rows and plans are left over from its past."""
    live = members.live() if members.gone else slice(None)
    minds, poses = members.minds[live].copy(), members.poses[live]
    used = [place for place in np.unique(minds["plan"]).tolist() if place >= 0]
    used.sort(key=members.plans.__getitem__)
    places = np.full(len(members.plans) + 1, -1)
    places[used] = np.arange(len(used))
    minds["plan"] = places[minds["plan"]]
    return {
        "groups": sorted(members.groups),
        "waits": members.waits,
        "takes_turns": members.takes_turns,
        "last_id": members.last_id,
        "order": members.counts.item(ORDER),
        "count": len(poses),
        "plans": [base64.b64encode(members.plans[place]).decode() for place in used],
        "members": _planes(poses) | _planes(minds),
        "events": _untold(members),
    }


def repacked(saved: Unpacked) -> dict[str, Any]:
    """The key of `pack` that changes when the rows of an unpacked crowd are edited."""
    return {"members": _planes(saved.poses) | _planes(saved.minds)}


def unpack_all(data: object) -> list[Unpacked]:
    """Raises `ValueError` for anything that no world's crowds can have been."""
    crowds = [_unpack(row) for row in expect(data, list, "the crowds")]
    if len({(it.floor, it.layer, it.name) for it in crowds}) < len(crowds):
        raise ValueError("two crowds of one layer have the same name")
    return crowds


def check_times(saved: Unpacked, now: int) -> None:
    """A time in the past would be caught up with, step by step."""
    waits = saved.minds["due"][np.isin(saved.poses["state"], (STEPPING, PAUSING))] - now
    if ((waits < 0) | (waits > 3 * MAX_TIME)).any():
        what = f"the crowd {quoted(saved.name)}"
        raise ValueError(f"{what} has a member whose time is not that of the world")


def load(members: Members, saved: Unpacked) -> None:
    """The reverse of `pack`."""
    members.groups, members.waits, members.takes_turns = (
        saved.groups,
        saved.waits,
        saved.takes_turns,
    )
    members.load(saved.poses, saved.minds, saved.plans, last_id=saved.last_id, order=saved.order)
    members.triggers += [names for names in saved.triggers if names not in members.triggers]
    places = np.array([members.triggers.index(names) for names in saved.triggers], np.int32)
    entered, details = saved.events["kind"] == ENTERED, saved.events["detail"]
    details[entered] = places[details[entered]]
    members.untold = saved.events.tobytes()


def _unpack(data: object) -> Unpacked:
    row = expect(data, dict, "a crowd")
    floor, layer, name = (expect(row.get(k), str, _its(k)) for k in ("floor", "layer", "name"))
    last_id = whole(row.get("last_id"), _its("last_id"), 0, _LAST)
    count = whole(row.get("count"), _its("count"), 0, min(last_id, MAX_MEMBERS))
    columns = expect(row.get("members"), dict, _its("members"))
    # Ids differ, so they are really there: a few bytes cannot ask for millions of rows.
    ids = _table(columns, np.dtype([("id", "<i4")]), count)["id"]
    if (np.diff(ids.astype(np.int64), prepend=0, append=last_id + 1) <= 0).any():
        raise ValueError("a crowd's ids must rise, from 1 to its last")
    poses, minds = _table(columns, POSE, count), _table(columns, MIND, count)
    plans = [_bytes(text, "plan") for text in expect(row.get("plans"), list, _its("plans"))]
    _check_members(poses, minds, [check_program(plan) for plan in plans])
    for key in ("waits", "takes_turns"):
        if not isinstance(row.get(key), bool):
            raise ValueError(f"{_its(key)} must be true or false")
    return Unpacked(
        floor, layer, name, frozenset(_names(row.get("groups"), "groups")), row["waits"],
        row["takes_turns"], last_id, whole(row.get("order"), _its("order"), 0), poses, minds,
        plans, *_events(row.get("events")),
    )  # fmt: skip


def _planes(table: NDArray[np.void]) -> dict[str, list[int | str]]:
    columns = {}
    for name in table.dtype.names or ():
        column = np.ascontiguousarray(table[name])
        # Bits that differ anywhere, found in two passes instead of two for each plane.
        some, every = np.bitwise_or.reduce(column), np.bitwise_and.reduce(column)
        raw = column.view(np.uint8)
        planes: list[int | str] = [
            base64.b64encode(raw[at :: column.itemsize].tobytes()).decode() if one != all_ else one
            for at, (one, all_) in enumerate(zip(some.tobytes(), every.tobytes(), strict=True))
            if len(column)
        ]
        while planes and planes[-1] == 0:
            planes.pop()
        columns[name] = planes
    return columns


def _table(columns: dict[str, Any], kind: np.dtype[np.void], count: int) -> NDArray[np.void]:
    table = np.zeros(count, kind)
    for name in kind.names or ():
        planes, size = expect(columns.get(name), list, _its(name)), kind[name].itemsize
        if len(planes) > size:
            raise ValueError(f"{_its(name)} has at most {size} planes")
        if not planes:
            continue
        raw = np.zeros((count, size), np.uint8)
        for at, plane in enumerate(planes):
            if not isinstance(plane, str):
                raw[:, at] = whole(plane, _its(name), 0, 255)
            elif len(values := _bytes(plane, name)) == count:
                raw[:, at] = np.frombuffer(values, np.uint8)
            else:
                raise ValueError(f"{_its(name)} is for {len(values):,} members, not {count:,}")
        table[name] = raw.view(kind[name]).ravel()
    return table


def _check_members(poses: NDArray[np.void], minds: NDArray[np.void], lengths: list[int]) -> None:
    if not len(poses):
        return
    for name, (low, high) in (_RANGES | {"plan": (-1, len(lengths) - 1)}).items():
        column = (poses if name in (POSE.names or ()) else minds)[name]
        if not low <= column.min() <= column.max() <= high:
            raise ValueError(f"{_its(name)} must be from {low:,} to {high:,}")
    if (minds["place"] >= np.array([*lengths, 1])[minds["plan"]]).any():
        raise ValueError("a crowd's member is beyond the end of its plan")
    x, y, dx, dy = (poses[name].astype(np.int64) for name in ("x", "y", "dx", "dy"))
    steps, moves = poses["state"] == STEPPING, (dx | dy) != 0
    sweeps = minds["flags"] & SWEEPS != 0
    is_late = steps & (minds["due"] != poses["start"] + poses["duration"])
    is_no_walk = (minds["flags"] & WALKS != 0) & (np.maximum(np.abs(dx), np.abs(dy)) != 1)
    if (is_late | is_no_walk | (moves & ~steps) | (sweeps & (np.abs(dx * dy) != 1))).any():
        raise ValueError("the step of a crowd's member contradicts itself")
    here, across = (x << 32) + y, dx << 32
    held = [here, (here + across + dy)[moves], (here + across)[sweeps], (here + dy)[sweeps]]
    if not np.diff(np.sort(np.concatenate(held))).all():
        raise ValueError("two members of a crowd hold one cell")


def _untold(members: Members) -> list[list[Any]]:
    """The events that are noted whether or not a hook listens, and that the next tick tells."""
    events = members.take_events()
    members.untold = events.tobytes()
    kept = events[(events["kept"] != 0) & (events["kind"] <= ENTERED)]
    return [
        [time, id, x, y, kind, list(members.triggers[detail]) if kind == ENTERED else detail]
        for time, id, x, y, kind, detail, _ in kept.tolist()
    ]


def _events(data: object) -> tuple[NDArray[np.void], list[tuple[str, ...]]]:
    rows, triggers, what = [], dict[tuple[str, ...], int](), _its("events")
    for row in expect(data, list, what):
        if len(expect(row, list, what)) != 6:
            raise ValueError(f"each of {what} has six values")
        kind = whole(row[4], what, ARRIVED, ENTERED)
        if kind == ENTERED:
            detail = triggers.setdefault(_names(row[5], "triggers"), len(triggers))
        else:
            detail = whole(row[5], what, *((1, max(REASONS)) if kind == BLOCKED else (0, 0)))
        where = [whole(value, what, -_LAST - 1, _LAST) for value in row[1:4]]
        rows.append((whole(row[0], what, 0), *where, kind, detail, 1))
    return np.array(rows, EVENT), list(triggers)


def _names(data: object, key: str) -> tuple[str, ...]:
    return tuple(
        expect(name, str, f"each of {_its(key)}") for name in expect(data, list, _its(key))
    )


def _bytes(text: object, key: str) -> bytes:
    letters = expect(text, str, _its(key))
    try:
        return base64.b64decode(letters, validate=True)
    except ValueError:
        raise ValueError(f"{_its(key)} is not base64") from None


def _its(key: str) -> str:
    return f'a crowd\'s "{key}"'
