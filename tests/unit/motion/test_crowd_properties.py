"""A crowd against ordinary walkers, and among them."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from unit.motion.rooms import NUMS, Room, rebuilt

SIDE = 6
WAYS = st.sampled_from(list(ts.FaceDirection)[1:5] * 2 + list(ts.FaceDirection)[5:])
SPEEDS = st.sampled_from([100, 100, 50, 200, 33.3, 7, 0])
CELLS = st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))
OFFSETS = st.integers(-2, 2)
STEPS = st.one_of(
    *[st.builds(ts.Dir, WAYS)] * 2,
    WAYS.map(ts.Dir),
    st.builds(ts.DirFace, WAYS, WAYS),
    st.builds(ts.Special, st.sampled_from(ts.ObjectSpecialStep)),
    st.builds(ts.Face, WAYS) | st.builds(ts.Speed, SPEEDS),
    st.builds(ts.Jump, OFFSETS, OFFSETS, st.just(True))
    | st.builds(ts.Teleport, OFFSETS, OFFSETS, st.just(True)),
)
DIAGONALS = st.sampled_from(ts.Diagonals)


def picture(marks, cells):
    """A room with these marks, and none on `cells`."""
    marks = {cell: mark for cell, mark in marks.items() if cell not in cells}
    return " ".join("".join(marks.get((x, y), ".") for x in range(SIDE)) for y in range(SIDE))


def bind_faces(room):
    binder = ts.RoleFaceBinder()
    binder.malloc(20, ts.FaceDirection.DOWN)
    for way in list(ts.FaceDirection)[1:4]:
        binder.bind(20 + way, 20, way)
    room.things.dynamic_layer.set_face_binder(binder)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.dictionaries(CELLS, st.sampled_from("##v~$"), max_size=10),
    st.dictionaries(CELLS, st.tuples(SPEEDS, st.lists(STEPS, max_size=8)), min_size=4, max_size=12),
    DIAGONALS,
)
def test_a_crowd_and_ordinary_movers_go_alike_on_the_same_plans(marks, plans, diagonals):
    one, other = (Room(picture(marks, plans), diagonals=diagonals) for _ in range(2))
    for room in one, other:
        bind_faces(room)
    crowd, walkers = ts.Crowd(one.realm, one.things), []
    for cell, (speed, steps) in plans.items():
        crowd.plan([ts.Speed(speed), *steps], crowd.add(20, cell))
        walkers.append(other.realm.add(other.tile(*cell, num=20)))
        walkers[-1].mover.speed(speed).push(steps).start()

    while any(walker.mover.moving for walker in walkers):
        one.world.tick()
        other.world.tick()
        assert crowd.cells.tolist() == [[w.tile.x, w.tile.y] for w in walkers]
        assert crowd.destinations.tolist() == [list(w.destination) for w in walkers]
        assert crowd.moving.tolist() == [w.mover.moving for w in walkers]
    assert crowd.faces.tolist() == [w.tile.face_direction for w in walkers]
    assert crowd.nums.tolist() == [w.tile.num for w in walkers]
    assert crowd.speeds.tolist() == [w.mover.current_speed for w in walkers]


ACTS = ["hero"] * 4 + ["walk", "plan", "wander", "follow", "promote", "demote", "remove", "add"]


def act(room, crowds, kind, number, way, speed):
    crowd = crowds[number % 2]
    member = int(crowd.ids[number % len(crowd)]) if len(crowd) else None
    others = [w for w in room.terrain.walkers if w is not room.hero and w.tile.num == 20]
    walker = others[number % len(others)] if others else None
    if kind == "hero" and not room.hero.mover.moving:
        room.hero.mover.speed(speed).step(way, 2).start()
    elif kind == "walk" and walker and not walker.mover.moving:
        walker.mover.speed(speed).step(way).wander().start()
    elif kind == "plan":
        crowd.plan([ts.Speed(speed), ts.Dir(way), ts.Dir(way), ts.Wander()], member)
    elif kind == "wander":
        crowd.wander(diagonal=True)
    elif kind == "follow":
        crowd.follow(room.terrain.path_map.distance_field([room.hero.destination]))
    elif kind == "promote" and member:
        crowd.promote(member)
    elif kind == "demote" and walker:
        crowd.demote(walker.tile)
    elif kind == "remove" and member:
        crowd.remove(member)
    elif kind == "add" and len(crowd.free_cells()):
        crowd.wander(crowd.scatter(20, 1, speed=speed))


def check_that_none_share(room, crowds):
    holders = Counter()
    for cell, walkers in rebuilt(room.terrain).items():
        # A pusher's target is the cell that its box is leaving.
        holders[cell] = sum(walker.pushed_by not in walkers for walker in walkers)
    holders.update(room.boxes())
    cuts = room.realm.diagonals is ts.Diagonals.CORNER_CUTTING
    for crowd in crowds:
        held = {}
        places = zip(crowd.ids, crowd.cells.tolist(), crowd.destinations.tolist(), strict=True)
        for id, (x, y), (to_x, to_y) in places:
            cells = {(x, y), (to_x, to_y)} | (set() if cuts else {(x, to_y), (to_x, y)})
            holders.update(cells)
            held |= dict.fromkeys(cells, id)
            assert not room.terrain.rule_at(to_x, to_y).solid
        found = {(x, y): crowd.at(x, y) for x in range(SIDE) for y in range(SIDE)}
        assert {cell: id for cell, id in found.items() if id is not None} == held
    assert max(holders.values()) == 1


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    st.dictionaries(CELLS, st.sampled_from("#v~$$$"), min_size=4, max_size=10),
    CELLS,
    DIAGONALS,
    st.sampled_from([ts.Timing.REAL_TIME, ts.Timing.REAL_TIME, ts.Timing.TURNS]),
    st.lists(
        st.tuples(
            st.sampled_from([*ACTS, "save", "load"]),
            st.integers(0, 30),
            WAYS,
            st.sampled_from([100, 50, 33.3]),
        ),
        min_size=10,
        max_size=30,
    ),
)
def test_no_two_share_a_cell_among_members_walkers_boxes_and_the_hero(
    marks, hero, diagonals, timing, acts
):
    room = Room(picture(marks | {hero: "@"}, ()), diagonals=diagonals, timing=timing)
    crowds = [ts.Crowd(room.realm, room.things, name=name, waits=name == "b") for name in "ab"]
    for crowd in crowds:
        crowd.wander(crowd.scatter(20, 5))
    for member in crowds[0].ids[:2]:
        crowds[0].promote(member)
    saved = room.world.snapshot()
    for kind, number, way, speed in acts:
        if kind == "save":
            saved = room.world.snapshot()
        elif kind == "load":
            room.world.restore(saved)
        else:
            act(room, crowds, kind, number, way, speed)
        for _ in range(3):
            check_that_none_share(room, crowds)
            room.world.advance(0.004 + number / 1000)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.dictionaries(CELLS, st.sampled_from("#v~$"), max_size=6),
    st.lists(st.sampled_from([5, 5, 5.1, 4.096, 4.095, 2, 0, 17]), min_size=8, max_size=8),
    st.integers(1, 2),
)
def test_wanderers_go_alike_with_no_radius_and_with_one_that_they_never_reach(marks, speeds, count):
    """Those with none go through the short loop of roam.c, and the others never do."""

    def states(radius):
        room = Room(picture(marks, ()), diagonals=ts.Diagonals.NO_CORNER_CUTTING)
        room.world.random.seed(1)
        bind_faces(room)
        crowds = [ts.Crowd(room.realm, room.things, name=str(name)) for name in range(count)]
        for crowd in crowds:
            crowd.scatter(20, len(speeds), speed=speeds)
        for frame in range(30):
            for crowd in crowds:
                if frame % 10 == 0:
                    crowd.wander(radius=radius)
                elif frame % 10 == 7:
                    crowd.wander(crowd.ids[:3], radius=SIDE + 1, diagonal=True)
                members = crowd.member_arrays
                arrays = members.poses, members.minds, members.counts, members.ground.bits
                rows = [members.row_on(it) for it in np.flatnonzero(members.ground.held())]
                yield [array.tolist() for array in arrays], rows
            room.world.advance(0.0117)

    for free, bound in zip(states(None), states(SIDE), strict=True):
        assert free == bound


def disturbed_wanderers(seed, radius):
    """The states of a large crowd now and then, while a game does all kinds of things to it."""
    rng, side = random.Random(seed), 40
    marks = "." * 30 + ["#", "#v", "#~c"][seed % 3]
    room = Room(" ".join("".join(rng.choices(marks, k=side)) for _ in range(side)))
    bind_faces(room)
    world, crowd = room.world, ts.Crowd(room.realm, room.things)
    speeds = [20] if seed % 2 else [4.096, 9, 20, 20.001, 33.3, 1100]
    crowd.wander(crowd.scatter(20, 400, speed=rng.choices(speeds, k=400)), radius=radius)
    saved = world.snapshot()

    def some():
        return rng.sample(crowd.ids.tolist(), rng.choice([1, 30]))

    def add_walker():
        room.add(*rng.choice(crowd.free_cells().tolist())).mover.speed(30).wander().start()

    def listen():
        hook = crowd.add_hook(on_blocked=lambda *_: None)
        world.advance(0.01)
        crowd.remove_hook(hook)

    edits = [
        lambda: crowd.set_speed(rng.choice(speeds), some()),
        lambda: crowd.set_face(ts.FaceDirection.UP, some()),
        lambda: crowd.remove(some()),
        lambda: crowd.stop(some()),
        lambda: crowd.wander(some(), radius=radius),
        lambda: crowd.wander(crowd.scatter(7, 70, speed=20), radius=radius),
        lambda: crowd.plan([ts.Jump(1, 2, True), ts.Wander(radius)], some()),
        lambda: crowd.at(*crowd.cell_of(some()[0])),
        lambda: room.floor["ground"].set_block(NUMS["#"], rng.randrange(30), rng.randrange(30)),
        lambda: room.floor.resize(rng.randrange(36, 44), rng.randrange(36, 44)),
        lambda: world.restore(saved),
        add_walker,
        listen,
    ]
    for edit in rng.sample(edits, len(edits)):
        for _ in range(3):
            world.advance(rng.choice([0.001, 0.017, 0.1, 0.3]))
            if rng.random() < 0.4:
                members = crowd.member_arrays
                [state] = world.snapshot()["state"]["crowds"]
                yield state["members"], members.counts.tolist(), members.ground.bits.tolist()
        yield edit()


@pytest.mark.parametrize("seed", range(6))
def test_wanderers_in_the_short_loop_follow_whatever_a_game_does_to_them(seed):
    """Their minds are written only when they are read, so this reads them seldom."""
    pairs = zip(disturbed_wanderers(seed, None), disturbed_wanderers(seed, 99), strict=True)
    assert all(free == bound for free, bound in pairs)


def test_many_members_act_by_their_times_and_at_one_time_as_they_were_told():
    rng, room, arrived = random.Random(1), Room(" ".join(["." * 60] * 50)), []
    crowd = ts.Crowd(room.realm, room.things)
    # Some come round again only after more than the second that the agenda's wheel has.
    times = [rng.choice([0, 8192, 1_056_768, 2_000_000]) + rng.randrange(5000) for _ in range(1500)]
    cells = [(x, y) for x in range(0, 60, 2) for y in range(50)]
    ids = crowd.add(20, cells, speed=np.array(times) / 1000).tolist()
    crowd.add_hook(on_arrive=lambda _, events: arrived.extend(events.ids.tolist()))
    crowd.plan([ts.Dir(ts.FaceDirection.RIGHT)], told := rng.sample(ids, len(ids)))
    room.world.advance(2.1)
    assert arrived == sorted(told, key=lambda id: times[id - 1])
