"""A game's state as a dataclass, in the world and on an actor."""

import enum
import json
from dataclasses import dataclass, field, make_dataclass

import pytest

import tilestep as ts


class Mood(enum.Enum):
    CALM = enum.auto()
    CROSS = enum.auto()


@dataclass(frozen=True)
class Quest:
    name: str
    at: tuple[int, int] | None = None


@dataclass
class Book:
    hp: dict[int, int] = field(default_factory=dict)
    seen: set[tuple[int, int]] = field(default_factory=set)
    moods: dict[Mood, list[Quest]] = field(default_factory=dict)
    mood: Mood = Mood.CALM
    either: tuple[int, ...] | list[int] = ()
    door: ts.DynamicTile | None = None


class Ettin(ts.MonsterActor, state=Book):
    pass


def filled(door=None):
    return Book({7: 1}, {(1, 2)}, {Mood.CROSS: [Quest("a", (3, 4))]}, Mood.CROSS, [1], door)


def hall():
    world = ts.World()
    return world, ts.Realm(world), ts.Floor(5, 5, world=world).add_layer("a").dynamic_layer


def test_a_dataclass_comes_back_from_a_file_as_it_was():
    (world, _, things), (other, _, _), book = hall(), hall(), Book()
    world.add_state("book", filled(things.create_dynamic(1, 0, 0)))
    other.add_state("book", book)
    other.restore(json.loads(json.dumps(world.snapshot())))
    assert book == filled(other.get_state("floor:floor")["a"].dynamic_layer.get_dynamic(1))


def test_an_actors_state_is_undone_and_made_anew():
    (world, realm, things), (other, _, _), spec = hall(), hall(), ts.MonsterSpec()
    troll = ts.spawn_actor(realm, things.create_dynamic(1, 0, 0), spec, actor=Ettin(spec))
    undo = ts.Undo.of(world)
    undo.mark()
    troll.state = filled()
    other.restore(world.snapshot())
    assert ts.ActorSystem.of(other).actors[0].state == filled()
    undo.mark()
    troll.state.hp[7] = 0
    assert undo.undo() and troll.state == filled()
    assert undo.undo() and troll.state == Book()


def test_a_new_field_begins_as_the_game_made_it_and_a_removed_one_is_dropped():
    old, new = ts.World(), ts.World()
    old.add_state("purse", make_dataclass("Purse", [("gold", int), ("lint", int)])(5, 1))
    new.add_state("purse", purse := make_dataclass("Purse", [("gold", int), ("gems", int)])(0, 3))
    purse.gems = 9
    new.restore(old.snapshot())
    assert vars(purse) == {"gold": 5, "gems": 3}


@pytest.mark.parametrize(
    ("kind", "value"),
    [(dict, {7: 1}), (list[int], (1,)), (int, Mood.CALM), (list, [{1}]), (complex, 1j)],
)
def test_what_would_not_come_back_is_refused_by_name(kind, value):
    with pytest.raises(TypeError, match=r"Bag\.thing cannot be saved"):
        ts.World().add_state("bag", make_dataclass("Bag", [("thing", kind)])(value))


def test_int_keys_and_tuples_of_a_written_snapshot_outlast_an_undo():
    class Units:
        def snapshot(self):
            return self.data

        def restore(self, data):
            self.data = data

    world, units = ts.World(), Units()
    units.data = {"hp": {7: (1, 2), "7x": [3]}}
    world.add_state("units", units)
    ts.Undo.of(world).mark()
    units.data = None
    assert ts.Undo.of(world).undo() and units.data == {"hp": {7: (1, 2), "7x": [3]}}
