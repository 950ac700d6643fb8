"""Digests and undo skip what has kept its stamp, so every change must give a new one."""

import json
import random
import zlib
from collections import Counter
from dataclasses import dataclass, field
from enum import Flag

import numpy as np
import pytest

import tilestep as ts
from tilestep.history._replay.digests import Probe, _entry_text, _short
from tilestep.paths._internal import core
from tilestep.world._internal import WORDS, packed_random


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
    """A world with the part, and what tells whether that has changed since it last told."""
    world, last = ts.World(), [None]
    world.add_state("it", part)

    def has_changed():
        last.append(world.state_parts.stamp("it"))
        return last[-1] is not last[-2]

    return world, has_changed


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
    _, has_changed = following(own := Own())
    for own.value in old, new:
        assert has_changed()


def test_a_dataclass_is_followed_into_all_that_it_holds():
    world, has_changed = following(hoard := Hoard())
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
        assert has_changed() and not has_changed()


def test_data_that_holds_itself_always_counts_as_changed():
    _, has_changed = following(own := Own())
    own.value = []
    own.value.append(own.value)
    assert has_changed() and has_changed()


def test_equal_data_that_is_made_anew_keeps_its_stamp():
    _, has_changed = following(own := Own())
    for expected in True, False:
        own.value = json.loads('{"a": [1000, 0.5, "some text", {"b": null}]}')
        assert has_changed() == expected


def test_a_change_is_not_lost_when_the_look_at_it_fails():
    class Failing(dict):
        def items(self):
            raise OSError

    _, has_changed = following(own := Own())
    own.value = [1, 1]
    has_changed()
    own.value = [2, Failing()]
    with pytest.raises(OSError) as raised:
        has_changed()
    assert raised.value.__notes__ == ['in the snapshot of "it"']
    own.value = [2, 1]
    assert has_changed()


def test_a_stamp_is_new_exactly_when_random_data_is_spelt_otherwise():
    chance, (_, has_changed) = random.Random(1), following(own := Own())

    def data(depth):
        if not depth or chance.random() < 0.4:
            return chance.choice([0, 1, 1.0, True, None, "a"])
        items = [data(depth - 1) for _ in range(chance.randrange(3))]
        return chance.choice([items, tuple(items), dict(zip("ab", items, strict=False))])

    spelling = None
    for _ in range(3000):
        own.value, old = data(2), spelling
        spelling = repr(own.value)
        assert has_changed() == (spelling != old)


def test_a_generators_imprint_changes_with_each_draw_and_comes_back_with_its_state():
    source = random.Random(1)
    state, seen = source.getstate(), []
    for _ in range(1300):
        seen.append(core.generator_imprint(source))
        source.getrandbits(1)
    source.setstate(state)
    assert len(set(seen)) == 1300 and core.generator_imprint(source) == seen[0]


def test_a_packed_random_source_says_what_getstate_does():
    class Own(random.Random):
        pass

    for source in random.Random(1), Own(1):
        for _ in range(200):
            version, words, place, gauss = packed_random(source)
            assert (version, (*WORDS.unpack(words), place), gauss) == source.getstate()
            source.gauss()
            source.random()


def test_the_entries_of_steps_are_digested_as_any_others():
    world = ts.World()
    tile = (
        ts.Floor(4, 4, name="f", world=world).add_layer("a").dynamic_layer.create_dynamic(1, 0, 0)
    )
    probe = Probe(world, exact=False)
    probe.measure(0)
    with world.journal.collect() as changes:
        tile.set_pos(-1, 2)
        tile.set_num(2**31)
        tile.set_face_direction(ts.FaceDirection.UP)
    assert {type(it) for it in changes} == {ts.TileMoved, ts.TileUpdated}
    for change in changes:
        probe.note(change)
        assert probe.measure(0) == {"changes floor:f": _short(zlib.crc32(_entry_text(change)))}
