"""A recording skips the parts whose imprint is as before, so every change must show in that."""

import random
from collections import Counter
from dataclasses import dataclass, field
from enum import Flag

import numpy as np
import pytest

import tilestep as ts
from tilestep.history._replay.imprints import Imprints
from tilestep.paths._internal import core


class Mood(Flag):
    SAD = 1
    SHY = 2


@dataclass
class Hoard:
    coins: dict[str, list[float]] = field(default_factory=lambda: {"gold": [1]})
    seen: set[int] = field(default_factory=set)
    mood: Mood = Mood.SAD
    keeper: ts.Entity | None = None


class Own:
    def snapshot(self):
        return self.value


def following(part):
    world = ts.World()
    world.add_state("it", part)
    return world, Imprints({"it": world.state_parts["it"]})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (1, 1.0), (1, True), (0.0, -0.0), (None, 0), ("a", "b"), (2**70, 2**70 + 1),
        ([[1], []], [[], [1]]), (["ab", "c"], ["a", "bc"]), ({"a": 1, "b": 1}, {"b": 1, "a": 1}),
        ("\ud800", "\ud801"), (np.int64(1), np.int64(2)), (Counter("a"), Counter("aa")),
        (list(range(999)), [*range(998), 0]),
    ],
    ids=lambda value: type(value).__name__,
)  # fmt: skip
def test_values_that_json_tells_apart_leave_other_imprints(old, new):
    _, imprints = following(own := Own())
    for own.value in old, new:
        assert list(imprints.changed()) == ["it"]


def test_a_dataclass_is_followed_into_all_that_it_holds():
    world, imprints = following(hoard := Hoard())
    entity = ts.ActorSystem.of(world).spawn("keeper")
    for change in (
        lambda: None,
        lambda: hoard.coins["gold"].append(2),
        lambda: hoard.seen.add(5),
        lambda: setattr(hoard, "mood", Mood.SAD | Mood.SHY),
        lambda: setattr(hoard, "keeper", entity),
        lambda: entity.system.remove_entity(entity),
    ):
        change()
        assert list(imprints.changed()) == ["it"] and not imprints.changed()


def test_data_that_holds_itself_always_counts_as_changed():
    _, imprints = following(own := Own())
    own.value = []
    own.value.append(own.value)
    assert imprints.changed() and imprints.changed()


def test_a_generators_imprint_changes_with_each_draw_and_comes_back_with_its_state():
    source = random.Random(1)
    state, seen = source.getstate(), []
    for _ in range(1300):
        seen.append(core.generator_imprint(source))
        source.getrandbits(1)
    source.setstate(state)
    assert len(set(seen)) == 1300 and core.generator_imprint(source) == seen[0]
