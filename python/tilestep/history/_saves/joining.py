"""Joins a save to the running game. Nothing in the world is changed until the result is restored.

Things keep the ids of the save, since a game's own parts may hold those. So it is the live objects
that take other ids, and what a patch has added is numbered from the save's last id on.
"""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Mapping
from typing import Any

from ..._data.words import quoted
from ..._dataclass import dataclass
from ...grid import TILE_MASK
from ...motion import Realm
from ...world import World
from ...world._internal import (
    SECOND,
    Baseline,
    Joining,
    Labels,
    Mark,
    Part,
    SetUp,
    State,
    log,
    marks_of,
    plain,
    relabelled,
)
from .changes import Snapshot, changes_of, floor_names, read_marks, with_blanks, with_whole_random
from .matching import Pairs, match, match_played, removed_by_play, saved_ids, unpaired

Migrate = Callable[[Snapshot], Snapshot]


class FloorGoneError(ValueError):
    """The hero is on a floor that the game no longer has."""


@dataclass(frozen=True, slots=True)
class Joined:
    """What a load restores."""

    snapshot: Snapshot
    restart: Snapshot | None
    is_patched: bool
    """Whether the game is seen to be set up otherwise than when it saved."""
    notes: list[str]


def join(world: World, data: dict[str, Any], migrate: Migrate | None) -> Joined:
    """The save as this game's snapshots. Raises `ValueError`, or any error for damaged data."""
    set_up = SetUp.of(world)
    baseline, described = set_up.baseline(), data.get("baseline")
    present = set_up.present()
    is_other_draw = described is not None and "whole" in data and (
        baseline is None or baseline.seed != described["seed"]
    )  # fmt: skip
    source = data["whole"] if is_other_draw else data
    saved = [it for it in (source.get("restart"), source["world"]) if it is not None]
    if "seed" in data:
        saved = with_whole_random(saved, data["seed"])
    if described is not None and not is_other_draw:
        if baseline is None and present.digest != described["digest"]:
            log.warning("Saves was made after play began, so a load keeps some of that play")
        joiner = _Joiner(world, baseline or present, present, saved)
        snapshots = joiner.with_changes(described, migrate)
    else:
        saved = saved if migrate is None else list(map(migrate, saved))
        joiner = _Joiner(world, baseline or present, present, saved)
        # A set-up that depends on chance is another one each time, and adds nothing to a save.
        is_drawn = baseline is not None and baseline.is_generated
        is_open = baseline is not None and not (is_drawn and data.get("seed") != baseline.seed)
        snapshots = joiner.with_whole() if is_open else saved
    *restart, snapshot = snapshots
    extras: dict[str, Any] = {"seed": data["seed"]} if "seed" in data else {}
    if swaps := joiner.swaps(snapshot):
        extras["renumbered"] = swaps
    notes = list(dict.fromkeys(joiner.notes))
    return Joined(snapshot | extras, next(iter(restart), None), joiner.is_patched, notes)


class _Joiner:
    """`saved` is the restart point, if there is one, and then the world."""

    def __init__(
        self, world: World, baseline: Baseline, present: Baseline, saved: list[Snapshot]
    ) -> None:
        self._world, self._baseline, self._present, self._saved = world, baseline, present, saved
        self._base, self._things = baseline.state, baseline.things
        self._ids: dict[int, int] = {}
        self._last_id: int = max(it["last_id"] for it in saved)
        self._has_new_ids = False
        self.is_patched = False
        self.notes: list[str] = []

    def with_changes(self, described: dict[str, Any], migrate: Migrate | None) -> list[Snapshot]:
        """For a save that holds what play changed."""
        for it in self._saved:  # A part whose form is not known would be left out.
            self._world.state_parts.import_kinds([*it["changes"], *it["parts"]])
        self.is_patched = described["digest"] != self._baseline.digest or migrate is not None
        gone_floors = self._missing_floors(described["floors"])
        to_old, to_new = _tile_numbers(described["tiles"], self._baseline.names)
        # The changes have the old tile numbers, so the baseline takes those until they are joined.
        base = relabelled(self._base, Labels(nums=to_old))
        mine = (
            self._baseline.marks if base is self._baseline.state else marks_of(base, self._things)
        )
        theirs = read_marks(described)
        pairs = match(mine, theirs)
        self._note_patch(described, unpaired(mine, pairs), unpaired(theirs, pairs))
        tickets = (it["changes"].get("actors") for it in self._saved)
        self._number(mine, pairs, max(_last_ticket(it) for it in tickets))
        gone = {id for it in theirs for id in it.members.values()} - {*self._ids.values()}
        base = relabelled(base, Labels(self._ids))
        back = Labels(nums=to_new)
        nums = {self._ids[it.members["tile"]]: back.num(it.num) for it in mine if it.layer}

        def joined(changes: Snapshot) -> Snapshot:
            snapshot = self._joined(changes, base)
            hero = snapshot["state"].get("realm", {}).get("hero")
            labels = Labels(nums=to_new, gone=set(gone), first_nums=nums)
            snapshot["state"] = relabelled(snapshot["state"], labels)
            if hero in labels.gone:
                raise ValueError("the game no longer has its hero; keep that tile, or its key")
            if migrate is not None:
                snapshot = migrate(plain(snapshot))
                self._world.state_parts.import_kinds(snapshot["state"])
            return self._fitted(snapshot, changes, relabelled(base, back), gone_floors)

        *restart, world = self._saved
        snapshots = [joined(world)]
        try:
            return [*map(joined, restart), *snapshots]
        except FloorGoneError:
            self.notes.append("the restart point is on a floor that is gone, and is forgotten")
            return snapshots

    def with_whole(self) -> list[Snapshot]:
        """For a save without a baseline: it wins for all that it holds, and the rest is added."""
        for snapshot in self._saved:
            self._world.check_snapshot(snapshot)
        state, mine = self._saved[-1]["state"], self._baseline.marks
        floors, own = set(floor_names(state)), set(floor_names(self._base))
        if floors and own and not floors & own:
            raise ValueError("it is of another scene: it has none of this one's floors")
        # What play has removed since the restart point is still there to be seen.
        marks = (it for snapshot in self._saved for it in marks_of(snapshot["state"], {}))
        theirs = list({next(iter(it.members.values())): it for it in marks}.values())
        tickets = max(it["state"].get("actors", {}).get("last_actor", 0) for it in self._saved)
        known = [it for it in mine if it.floor in floors or it.floor not in own or it.is_hero]
        pairs = match_played(known, theirs, self._last_id)
        pairs += removed_by_play(known, theirs, pairs, self._last_id, tickets)
        self.notes += [f"{it} is new" for it in unpaired(mine, pairs)]
        self.notes += [f"floor {quoted(it)} is new" for it in sorted(own - floors)]
        self._number(mine, pairs, tickets)
        new = {*self._ids.values()} - {*saved_ids(pairs).values()}
        self.is_patched = bool(self.notes)
        base = relabelled(self._base, Labels(self._ids))
        old = with_blanks(relabelled(base, Labels(gone=new, gone_floors=frozenset(own - floors))))
        snapshots = []
        for snapshot in self._saved:
            before, after = dict[str, Any](), dict(snapshot["state"])
            for form in Part.forms():
                if form.parts(after):
                    one, other = form.align(old, after)
                    before, after = before | one, after | other
            changes = changes_of(snapshot | {"state": after}, before)
            snapshots.append(self._fitted(self._joined(changes, base), changes, base, frozenset()))
        return snapshots

    def swaps(self, snapshot: Snapshot) -> list[list[int]]:
        """The ids that live things have to swap, so that each is the right one of a snapshot."""
        ids, known = dict(self._ids), {*self._ids.values()}
        # The game may also hold what it has made since the baseline, such as a late hero.
        if mine := [it for it in self._present.marks if ids.keys().isdisjoint(it.members.values())]:
            marks = marks_of(snapshot["state"], {})
            theirs = [it for it in marks if known.isdisjoint(it.members.values())]
            ids |= saved_ids(match_played(mine, theirs, 2**62))
        ids = {old: new for old, new in ids.items() if old != new}
        taken, left = {*ids.values()} - ids.keys(), ids.keys() - {*ids.values()}
        return sorted(
            map(list, (ids | dict(zip(sorted(taken), sorted(left), strict=True))).items())
        )

    def _number(self, mine: list[Mark], pairs: Pairs, last_ticket: int) -> None:
        """Give each thing of the baseline its saved id, or else a new one."""
        self._ids = saved_ids(pairs)
        for id in sorted({id for it in mine for id in it.members.values()} - {*self._ids}, key=abs):
            if id > 0:
                self._last_id, self._has_new_ids = self._last_id + 1, True
            else:
                last_ticket += 1
            self._ids[id] = self._last_id if id > 0 else -last_ticket

    def _joined(self, changes: Snapshot, base: State) -> Snapshot:
        joining, forms = self._joining(changes, base), Part.forms()
        formed = {name for form in forms for name in form.parts(base)}
        state = {name: data for name, data in base.items() if name not in formed}
        for form in forms:
            if form.name in changes["changes"] or form.parts(base):
                parts = form.join(self._changes(form, changes, joining), joining)
                if form.name.endswith(":") or form.name in (*base, *changes["parts"]):
                    state |= parts
        rest = {key: it for key, it in changes.items() if key not in ("changes", "parts")}
        last_id = self._last_id if self._has_new_ids else changes["last_id"]
        return rest | {"last_id": last_id, "state": state | changes["state"]}

    def _fitted(
        self, snapshot: Snapshot, changes: Snapshot, base: State, gone_floors: frozenset[str]
    ) -> Snapshot:
        state = snapshot["state"]
        if gone_floors:
            for mark in marks_of(state, {}):
                if mark.is_hero and mark.floor in gone_floors:
                    raise FloorGoneError(
                        f"the hero is on floor {quoted(mark.floor)}, which is gone; bring it "
                        "back, or move the hero in a migration"
                    )
            state = relabelled(state, Labels(gone_floors=gone_floors))
        joining = self._joining(changes, base)
        for form in Part.forms():
            if form.parts(state):
                state = state | form.fit(state, self._changes(form, changes, joining), joining)
        return snapshot | {"state": state}

    def _joining(self, changes: Snapshot, base: State) -> Joining:
        now = changes["tick"] * SECOND // self._world.tick_rate
        is_world = changes["tick"] == self._saved[-1]["tick"]
        return Joining(with_blanks(base), now, self.is_patched, self.notes if is_world else [])

    @staticmethod
    def _changes(form: Any, changes: Snapshot, joining: Joining) -> Any:
        if form.name in changes["changes"]:
            return changes["changes"][form.name]
        return form.changes(joining.base, joining.base)

    def _missing_floors(self, saved: list[str]) -> frozenset[str]:
        """The floors that the game began with then, and can no longer make."""
        own, realm = floor_names(self._base), Realm.of(self._world)
        missing = [name for name in saved if name not in own]
        if missing and realm is not None and realm.load_floor is not None:
            for name in missing:
                with contextlib.suppress(LookupError, OSError, ValueError):
                    realm.terrain(name)
            self._present = SetUp.of(self._world).present()
            if made := frozenset(missing) & {*floor_names(self._present.state)}:
                self._add_floors(made)
                return frozenset(missing) - made
        if own and saved and len(missing) == len(saved) and "realm" not in self._base:
            raise ValueError("it is of another scene: it has none of this one's floors")
        return frozenset(missing)

    def _add_floors(self, names: frozenset[str]) -> None:
        """Take floors that `load_floor` has made, with all on them, as a part of the baseline."""
        whole = self._present.state
        without = relabelled(whole, Labels(gone_floors=names))
        added = changes_of({"state": whole, "tick": 0, "last_id": 0}, without)
        added["state"] = {}
        self._base = self._joined(added, self._base)["state"]
        self._things = self._present.things | self._things

    def _note_patch(self, described: dict[str, Any], new: list[Mark], gone: list[Mark]) -> None:
        old, own, names = described["floors"], floor_names(self._base), self._baseline.names
        self.notes += [f"floor {quoted(it)} is new" for it in own if it not in old]
        self.notes += [f"floor {quoted(it)} is gone" for it in old if it not in own]
        self.notes += [f"{it} is new" for it in new] + [f"{it} is gone" for it in gone]
        self.notes += [
            f"the tile {quoted(name)} now has the number {names[name]}, not {num}"
            for name, num in described["tiles"].items()
            if names.get(name, num) != num
        ]


def _last_ticket(actor_changes: Any) -> int:
    return 0 if actor_changes is None else int(actor_changes["last_actor"][0])


def _tile_numbers(
    old: Mapping[str, int], new: Mapping[str, int]
) -> tuple[dict[int, int], dict[int, int]]:
    """From the game's tile numbers to the save's, and back. A tile that is gone comes back as 0."""
    if not new:
        return {}, {}
    pairs = {(num, new[name]) for name, num in old.items() if name in new}
    to_new = dict(pairs)
    to_old = {there: here for here, there in pairs}
    # Two TileSets may give one number to two tiles. If those part ways, neither can be followed.
    unclear = {it for pair in pairs for it in pair if pair != (to_old[pair[1]], to_new[pair[0]])}
    to_new = {here: there for here, there in to_new.items() if not {here, there} & unclear}
    # A number whose name is gone has been renamed, unless a known tile has taken it.
    renamed = {num for name, num in new.items() if name not in old} - to_old.keys()
    kept = {*to_new, *unclear, *renamed}
    to_new |= {num: 0 for name, num in old.items() if name not in new and num not in kept}
    to_new = {here: there for here, there in to_new.items() if here != there}
    to_old = {there: here for here, there in to_new.items() if there}
    spare = (it for it in itertools.count(TILE_MASK, -1) if it not in old.values())
    for num in sorted(to_new.keys() - to_old.keys()):  # Now another tile's number, or nobody's.
        if to_new[num] or num in new.values():
            to_old[num] = next(spare)
            to_new[to_old[num]] = num
    return to_old, to_new
