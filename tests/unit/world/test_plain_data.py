"""The C that writes and copies plain data gives just what Python's `json` would."""

import json
import random
from collections import Counter, OrderedDict
from typing import NamedTuple

import pytest

import tilestep as ts
from tilestep.paths._internal import core
from tilestep.world._internal import canonical, in_order, plain


class Pair(NamedTuple):
    x: int
    y: int


class Backwards(tuple):
    def __iter__(self):
        return reversed(self[:])


ORDINARY = [
    None, True, False, 0, -1, 2**63 - 1, -(2**63), 0.0, -0.0, 1.0, 0.1, 1e16, 1e-7, 5e-324, "",
    "a b~/", "a" * 3000, ts.FaceDirection.UP, ts.MonsterState.CHASE, Pair(1, 2),
    {str(n * 7 % 40): n for n in range(40)},
]  # fmt: skip
ODD = [
    2**63, "\"", "\\", "\n", "\x7f", "\0", "é", "\U0001f600", "\ud83d\ude00", "\ud800", {1: 2},
    {"\ud83d\ude00": 1}, Counter("ab"), OrderedDict(b=1, a=2), Backwards((1, 2)),
    json.loads("[" * 80 + "]" * 80),
]  # fmt: skip


def data(chance, leaves, depth=3):
    if not depth or chance.random() < 0.3:
        return chance.choice(leaves)
    items = [data(chance, leaves, depth - 1) for _ in range(chance.randrange(4))]
    keys = chance.sample(["a", "ab", "B", "_", "", "a b"], len(items))
    return chance.choice([items, tuple(items), dict(zip(keys, items, strict=True))])


@pytest.mark.parametrize("leaves", [ORDINARY, ORDINARY + ODD], ids=["ordinary", "odd"])
def test_texts_and_copies_are_those_of_json(leaves):
    chance = random.Random(1)
    for _ in range(500):
        value = data(chance, leaves)
        assert in_order(value) == json.dumps(value, separators=(",", ":")).encode()
        assert canonical(value) == json.dumps(value, separators=(",", ":"), sort_keys=True).encode()
        assert repr(plain(value)) == repr(json.loads(json.dumps(value)))


def test_ordinary_data_is_not_left_to_json():
    assert core.sorted_json(ORDINARY) and core.ordered_json(ORDINARY) and core.plain_copy(ORDINARY)


def test_a_copy_shares_nothing_that_can_change():
    original = {"rows": [[1], {"a": []}]}
    copy = plain(original)
    copy["rows"][0].clear()
    copy["rows"][1]["a"].append(2)
    assert original == {"rows": [[1], {"a": []}]}


@pytest.mark.parametrize("convert", [canonical, in_order, plain])
@pytest.mark.parametrize("value", [float("nan"), float("inf"), {1}, b"a", object()])
def test_what_is_not_plain_is_refused(convert, value):
    with pytest.raises((TypeError, ValueError)):
        convert({"it": [value]})
