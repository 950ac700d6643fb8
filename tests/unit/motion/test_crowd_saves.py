"""Crowds in snapshots, saves, undo and recordings."""

import base64
import copy
import gc
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from unit.motion.rooms import Room

LEFT, UP, RIGHT, DOWN = list(ts.FaceDirection)[1:5]
YARD = "@....... ..#..c.. ..~~.... .c...#v. ........ ...c...."
PATROL = ts.Plan((ts.Dir(RIGHT), ts.Dir(DOWN), ts.Dir(LEFT), ts.Dir(UP)), loop=True)
ORDERS = st.lists(
    st.tuples(
        st.sampled_from(["add", "add", "wander", "patrol", "walk", "follow", "remove", "second"]),
        st.integers(0, 40),
    ),
    max_size=10,
)


class Yard(Room):
    def __init__(self):
        super().__init__(YARD)
        self.crowd, self.heard = ts.Crowd(self.realm, self.things, waits=True), []
        self.crowd.add_hook(
            on_arrive=lambda crowd, events: self.hear("arrive", events),
            on_trigger=lambda crowd, events, name: self.hear(name, events),
        )

    def hear(self, what, events):
        self.heard.append((what, events.ids.tolist(), events.times.tolist()))

    def play(self, orders):
        crowd = self.crowd
        for kind, number in orders:
            some = crowd.ids[number % 2 :: 2]
            if kind == "add" and len(crowd.free_cells()) >= 4:
                crowd.wander(crowd.scatter(7, 4, speed=40 + number), radius=2)
            elif kind == "wander":
                crowd.wander(some, pause=number / 500, diagonal=True)
            elif kind == "patrol":
                crowd.plan(PATROL, some)
            elif kind == "walk":
                crowd.plan([ts.Dir(number % 4 + 1), ts.Jump(0, 1, True)], some)
            elif kind == "follow":
                crowd.follow(self.terrain.path_map.distance_field([(number % 8, 4)]), some)
            elif kind == "remove":
                crowd.remove(some[:2])
            elif kind == "second" and len(crowd.free_cells()):
                with suppress(ValueError):
                    other = ts.Crowd(self.realm, self.things, name=str(number % 2))
                    other.wander(other.scatter(8, 1))
            self.world.advance(number * 3 / 1000)
        return self


BUSY = [("add", 9), ("add", 20), ("add", 3), ("patrol", 4), ("follow", 11), ("remove", 2)]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(ORDERS, ORDERS, ORDERS, st.sampled_from([0.007, 0.05]))
def test_worlds_with_different_pasts_have_the_future_of_their_snapshot(past, other, future, frame):
    first = Yard().play([("add", 5), *past])
    first.world.tick()
    saved = first.world.snapshot()
    yards = first, Yard().play(other), Yard()
    for yard in yards[1:]:
        yard.world.restore(saved)
        assert yard.world.snapshot() == saved
    for yard in yards:
        yard.heard.clear()
        yard.play(future)
        end = yard.world.tick_count + 30
        while yard.world.tick_count < end - 5:
            yard.world.advance(0.016 if yard is first else frame)
        while yard.world.tick_count < end:
            yard.world.tick()
    assert len({yard.world.hash() for yard in yards}) == 1
    assert yards[0].heard == yards[1].heard == yards[2].heard


def test_an_arrival_that_was_not_yet_told_is_told_after_the_load():
    yard = Yard()
    yard.crowd.plan([ts.Dir(RIGHT)], yard.crowd.add(7, (4, 1), speed=5))
    yard.world.advance(0.01)
    other = Yard()
    other.world.restore(yard.world.snapshot())
    other.world.tick()
    assert other.heard == [("coin", [1], [5000]), ("arrive", [1], [5000])]


def test_hooks_make_no_difference_to_the_hash():
    hashes = set()
    for listens in True, False:
        room = Room("..c. .c..")
        crowd = ts.Crowd(room.realm, room.things)
        if listens:
            crowd.add_hook(on_blocked=lambda *_: None, on_trigger=lambda *_: None)
        crowd.wander(crowd.scatter(7, 4, speed=2))
        room.world.advance(0.11)
        hashes.add(room.world.hash())
    assert len(hashes) == 1


def test_a_crowd_that_the_snapshot_lacks_is_closed_and_can_come_back():
    room = Room("@...")
    before, empty = room.world.snapshot(), room.world.hash()
    crowd = ts.Crowd(room.realm, room.things)
    crowd.add(7, (1, 0))
    after = room.world.snapshot()
    room.world.restore(before)
    assert (crowd.closed, len(crowd), room.world.hash()) == (True, 0, empty)
    assert room.hero.blocked(RIGHT) is None
    room.world.restore(after)
    assert not crowd.closed and crowd.at(1, 0) == 1
    assert room.hero.blocked(RIGHT).reason is ts.BlockReason.OCCUPIED


def test_a_world_with_nothing_set_up_gets_the_crowd():
    yard, world = Yard().play(BUSY), ts.World()
    yard.world.tick()
    world.restore(yard.world.snapshot())
    for each in world, yard.world:
        each.advance(1)
    assert world.hash() == yard.world.hash()
    (crowd,) = ts.Crowd.all_of(world)
    assert crowd.cells.tolist() == yard.crowd.cells.tolist()


def test_a_crowd_comes_back_with_its_closed_floor():
    yard = Yard().play(BUSY)
    saved, cells = yard.world.snapshot(), yard.crowd.cells.tolist()
    yard.floor.close()
    yard.world.tick()
    assert yard.crowd.closed and yard.world.snapshot()["state"]["crowds"] == []
    yard.world.restore(saved)
    assert yard.crowd.cells.tolist() == cells and yard.crowd.at(*cells[0]) == yard.crowd.ids[0]


def test_undo_brings_back_members_and_a_closed_crowd_with_its_hooks():
    yard = Yard()
    yard.crowd.plan([ts.Dir(RIGHT)], yard.crowd.add(7, (0, 4)))
    undo = ts.Undo.of(yard.world)
    undo.mark()
    yard.crowd.close()
    del yard.crowd
    gc.collect()
    assert undo.undo()
    yard.world.advance(1)
    assert yard.heard == [("arrive", [1], [100_000])]


def test_a_play_with_a_crowd_and_an_undo_replays(tmp_path):
    def make():
        yard = Yard()
        ts.Steering.of(yard.realm)
        ts.Undo.of(yard.world)
        yard.world.on_command("order", lambda *order: yard.crowd.wander(yard.crowd.scatter(7, 5)))
        return yard.world

    world = make()
    recorder = ts.Recorder(world, exact=True)
    press, release = ("hero.press", DOWN), ("hero.release", DOWN)
    for command in [("order",), press, release, ("history.undo",), ("order",)]:
        world.send(*command)
        world.advance(0.21)
    recorder.stop().save(tmp_path / "a.replay")
    assert ts.replay(tmp_path / "a.replay", make()).hash() == world.hash()

    other = make()
    other.add_hook(on_tick=lambda w: w.tick_count == 5 and ts.Crowd.all_of(w)[0].set_speed(99))
    with pytest.raises(ts.ReplayMismatch, match="crowds"):
        ts.replay(tmp_path / "a.replay", other)


def test_a_hundred_thousand_members_fit_a_save(tmp_path):
    world = ts.World()
    crowd = ts.Crowd(ts.Realm(world), ts.Floor(400, 400, world=world).add_layer("people"))
    crowd.wander(crowd.scatter(7, 100_000))
    world.advance(0.25)
    saves = ts.Saves(world, tmp_path)
    saves.save("big")
    world.advance(0.2)
    later = world.hash()
    saves.load("big")
    world.advance(0.2)
    assert world.hash() == later and len(crowd) == 100_000
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 4_000_000


def plan_of(*words):
    return base64.b64encode(b"".join(word.to_bytes(4, "little") for word in words)).decode()


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("count", 10_000_000, '"count" must be from 0 to'),
        ("count", 3, "members, not 3"),
        ("layer", "attic", 'layer "attic"'),
        ("groups", [1], "must be text"),
        ("waits", "no", "true or false"),
        ("plans", ["?"], "not base64"),
        ("plans", [], '"plan" must be from'),
        ("plans", [plan_of(2, 0, 0, 2**31 - 1, 0, 0, 0, 0, 0, 0)] * 3, "plan .* is damaged"),
        ("plans", [plan_of(11, 0, 0, 900, 900)] * 3, "plan .* is damaged"),
        ("plans", [plan_of(1, 0, 0, 0, 0)] * 3, "plan .* is damaged"),
        ("events", [[0, 1, 0, 0, 9, 0]], '"events"'),
        ("id", [1], "ids must rise"),
        ("x", [], "hold one cell"),
        ("face", [200], '"face" must be from 0 to 8'),
        ("place", [99], "beyond the end"),
        ("due", [], "contradicts itself"),
        ("speed", [0] * 5, "at most 4 planes"),
    ],
)
def test_damage_is_refused_and_changes_nothing(key, value, message):
    world = Yard().play(BUSY).world
    saved, before = world.snapshot(), world.hash()
    (row,) = saved["state"]["crowds"]
    (row if key in row else row["members"])[key] = value
    with pytest.raises(ValueError, match=message):
        world.restore(saved)
    assert world.hash() == before


def test_members_from_another_time_are_refused():
    world = Yard().play(BUSY).world
    with pytest.raises(ValueError, match="time is not that of the world"):
        world.restore(world.snapshot() | {"tick": 10**9})


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.data())
def test_any_wrong_byte_is_refused_or_harmless(data):
    yard = Yard().play(BUSY)
    saved = copy.deepcopy(yard.world.snapshot())
    (row,) = saved["state"]["crowds"]
    planes = data.draw(st.sampled_from([row["plans"], *row["members"].values()]))
    at, byte = data.draw(st.integers(0, 7)), data.draw(st.integers(0, 255))
    if at < len(planes) and isinstance(planes[at], str):
        raw = bytearray(base64.b64decode(planes[at]))
        raw[data.draw(st.integers(0, len(raw) - 1))] = byte
        planes[at] = base64.b64encode(raw).decode()
    else:
        planes[at : at + 1] = [byte]
    with suppress(ValueError):
        yard.world.restore(saved)
    yard.world.advance(0.3)
    assert len(set(map(tuple, yard.crowd.cells.tolist()))) == len(yard.crowd) == 10
    yard.world.restore(yard.world.snapshot())


@pytest.mark.parametrize("made_with", [None, "default", "ghost"])
@pytest.mark.parametrize("saved_with", ["default", "ghost"])
def test_a_loaded_crowd_blocks_by_the_groups_that_it_was_saved_with(saved_with, made_with):
    saved, loaded = Room("@.."), Room("@..")
    ts.Crowd(saved.realm, saved.things, groups=saved_with).add(7, [(1, 0)])
    if made_with:
        ts.Crowd(loaded.realm, loaded.things, groups=made_with)
    loaded.world.restore(saved.world.snapshot())
    assert loaded.walk(RIGHT) == ((1, 0) if saved_with == "ghost" else (0, 0))
