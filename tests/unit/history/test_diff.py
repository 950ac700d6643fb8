"""A difference gives back its target exactly, and is about as large as what changed."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilestep.history._undo.diff import difference, patched

PIECES = st.sampled_from([b"},{", b"],[", b",", b"0", b"17", b"a" * 150, b"1,2," * 120, b"\0"])
TEXTS = st.lists(PIECES, max_size=40)


@given(TEXTS, st.lists(st.tuples(st.integers(0, 40), st.integers(0, 2), TEXTS), max_size=4))
def test_a_patch_gives_the_target_in_both_directions(pieces, edits):
    source = b"".join(pieces)
    for place, removed, added in edits:
        pieces[place : place + removed] = added[:removed] if place % 2 else added
    target = b"".join(pieces)
    assert patched(source, difference(source, target)) == target
    assert patched(target, difference(target, source)) == source


def replace_two(items):
    items[3], items[-3] = items[10], items[11]


def remove_one_and_replace_one(items):
    del items[3]
    items[-3] = items[10]


@pytest.mark.parametrize("edit", [replace_two, remove_one_and_replace_one])
@pytest.mark.parametrize("item", [lambda n: n, lambda n: [n, n], lambda n: {"id": n}, str])
def test_changes_at_both_ends_of_a_long_list_cost_little(item, edit):
    chance = random.Random(1)
    items = [item(chance.getrandbits(chance.randrange(10, 40))) for _ in range(5000)]
    source = json.dumps(items, separators=(",", ":")).encode()
    edit(items)
    target = json.dumps(items, separators=(",", ":")).encode()
    change = difference(source, target)
    assert patched(source, change) == target
    assert len(change) < 200
