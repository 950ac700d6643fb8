"""Which thing of the running game is which thing of a save."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence

from ...world._internal import Mark

Pairs = list[tuple[Mark, Mark]]
"""Each a thing of the running game, and the same in the save."""

_Trait = Callable[[Mark], Hashable]

# From the surest to the least. A trait that is empty says nothing.
_TRAITS: tuple[_Trait, ...] = (
    lambda it: it.is_hero,
    lambda it: it.key and (it.key, it.floor, it.spot),
    lambda it: it.key and (it.key, it.floor, it.name),
    lambda it: it.key and (it.key, it.floor),
    lambda it: it.key and (it.key, it.name),
    lambda it: it.key,
    lambda it: (it.name, it.floor, it.spot, it.num),
    lambda it: it.name and (it.name, it.floor, it.spot),
    lambda it: (it.name, it.floor, it.layer, it.num),
    lambda it: (it.name, it.floor, it.num),
    lambda it: it.name and (it.name, it.floor),
    lambda it: (it.name, it.num),
    lambda it: it.name,
)


def match(mine: Sequence[Mark], saved: Sequence[Mark]) -> Pairs:
    """Pair what is just alike, and then what some trait tells from all others that are left."""
    pairs: Pairs = []
    theirs = _grouped(saved, _all_of)
    for traits, group in _grouped(mine, _all_of).items():
        pairs += zip(group, theirs.get(traits, ()), strict=False)
    for trait in _TRAITS:
        mine, saved = unpaired(mine, pairs), unpaired(saved, pairs)
        theirs = _grouped(saved, trait)
        for traits, group in _grouped(mine, trait).items():
            if traits and len(group) == 1 == len(others := theirs.get(traits, [])):
                one, other = group[0], others[0]
                is_another = one.key and other.key and one.key != other.key
                if one.is_hero == other.is_hero and (one.is_hero or not is_another):
                    pairs.append((one, other))
    return pairs


def match_played(mine: Sequence[Mark], saved: Sequence[Mark], last_id: int) -> Pairs:
    """As `match`, with a save that has only where things are now, and not where they began."""
    found = {_first(it): it for it in saved}
    taken = {id for it in saved for id in it.members.values()}
    same = [(it, found[_first(it)]) for it in mine if _first(it) in found]
    is_same_set_up = all(_first(it) <= last_id for it in mine) and all(
        _is_like(one, other) and (one.name or one.num == other.num) for one, other in same
    )
    lacking = unpaired(mine, same)
    if is_same_set_up and not any(it.is_hero or taken & {*it.members.values()} for it in lacking):
        return same
    pairs = match(mine, saved)
    # Of several that are alike, each lies as far from its neighbour's id as it did then.
    for marks in (sorted(mine, key=_first), sorted(mine, key=_first, reverse=True)):
        partners, shift = {id(one): other for one, other in pairs}, 0
        free = {_first(it): it for it in unpaired(saved, pairs)}
        for one in marks:
            if (other := partners.get(id(one))) is not None:
                shift = _first(other) - _first(one)
            elif (other := free.get(_first(one) + shift)) is not None and _is_like(one, other):
                pairs.append((one, free.pop(_first(other))))
    return pairs


def removed_by_play(
    mine: Sequence[Mark], saved: Sequence[Mark], pairs: Pairs, last_id: int, last_ticket: int
) -> Pairs:
    """Of the things that such a save lacks, those that it once had, each with its ids of then.

    Ids are given out in order, so a thing that was there has left a gap between its neighbours.
    """
    taken = {id for it in saved for id in it.members.values()}
    partners = {id(one): other for one, other in pairs}
    tickets = (id for id in range(-1, -last_ticket - 1, -1) if id not in taken)
    removed: Pairs = []
    waiting: list[Mark] = []
    start = 0

    def fill(end: int) -> None:
        gaps = [id for id in range(start + 1, min(end, start + 2**20)) if id not in taken]
        # If there are too few, a patch is likelier to have added an NPC than play to remove one.
        for one in sorted(waiting, key=lambda it: it.name.startswith("npc")):
            if sum(id > 0 for id in one.members.values()) <= len(gaps):
                ids = {
                    k: gaps.pop(0) if v > 0 else next(tickets, 0) for k, v in one.members.items()
                }
                if all(ids.values()):
                    removed.append((one, Mark(ids)))
        waiting.clear()

    for one in sorted(mine, key=lambda it: (_first(it) < 0, _first(it))):
        if (other := partners.get(id(one))) is None:
            waiting.append(one)
        elif _first(other) > start:
            fill(_first(other))
            start = _first(other)
    fill(last_id + 1)
    return removed


def unpaired(marks: Iterable[Mark], pairs: Pairs) -> list[Mark]:
    """Those that are in no pair."""
    paired = {id(it) for pair in pairs for it in pair}
    return [it for it in marks if id(it) not in paired]


def saved_ids(pairs: Pairs) -> dict[int, int]:
    """For each id of the running game, that of the save."""
    return {
        id: other.members[role]
        for one, other in pairs
        for role, id in one.members.items()
        if role in other.members
    }


def _first(mark: Mark) -> int:
    return next(iter(mark.members.values()))


def _is_like(one: Mark, other: Mark) -> bool:
    """Play may have given a bare tile an actor, or made it the hero if there was none."""
    return (
        next(iter(one.members)) == next(iter(other.members))
        and one.name in (other.name, "" if one.num == other.num else None)
        and one.is_hero <= other.is_hero
    )


def _all_of(it: Mark) -> Hashable:
    return it.is_hero, it.key, it.name, it.floor, it.layer, it.spot, it.num


def _grouped(marks: Iterable[Mark], trait: _Trait) -> dict[Hashable, list[Mark]]:
    groups: dict[Hashable, list[Mark]] = {}
    for mark in marks:
        groups.setdefault(trait(mark), []).append(mark)
    return groups
