"""Walkers never overlap, and the index of their cells is always true."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from tilestep import FaceDirection as D
from unit.motion.rooms import Room, at, build, held, rebuilt

OPEN = "..... " * 5


def test_of_two_that_walk_into_one_cell_the_first_enters_and_the_other_is_told():
    room, told = Room(OPEN), []
    one, two = room.add(0, 0), room.add(2, 0)
    room.realm.add_hook(on_blocked=lambda *args: told.append(args))
    one.tile.step(D.RIGHT)
    two.tile.step(D.LEFT)
    room.world.advance(1)
    assert (at(one), at(two)) == ((1, 0), (2, 0))
    assert told == [(two, ts.Blocked(ts.BlockReason.OCCUPIED, (1, 0), one.tile))]


def test_two_cannot_swap_or_land_on_each_other():
    room = Room(OPEN)
    one, two, three = room.add(0, 0), room.add(1, 0), room.add(3, 3)
    one.tile.step(D.RIGHT)
    two.tile.step(D.LEFT)
    three.mover.jump(0, 0).start()
    room.world.advance(1)
    room.world.run(three.mover.tp(1, 0).run())
    assert (at(one), at(two), at(three)) == ((0, 0), (1, 0), (3, 3))


@pytest.mark.parametrize(
    ("diagonals", "first"),
    [(ts.Diagonals.CORNER_CUTTING, (1, 1)), (ts.Diagonals.NO_CORNER_CUTTING, (0, 0))],
)
def test_two_cannot_cross_diagonally(diagonals, first):
    room = Room(OPEN, diagonals=diagonals)
    one, two = room.add(0, 0), room.add(1, 0)
    one.tile.step(D.RIGHT_DOWN)
    two.tile.step(D.LEFT_DOWN)
    room.world.advance(1)
    assert (at(one), at(two)) == (first, (1, 0))


def test_only_walkers_that_share_a_group_block_each_other():
    room = Room(OPEN)
    room.add(1, 0, groups="ghosts")
    room.add(3, 0, groups=["ghosts", "default"])
    walker = room.add(0, 0)
    assert (walker.obstacles(), room.walk(D.RIGHT, 4, walker)) == ({(3, 0)}, (2, 0))


def test_a_large_walker_needs_room_for_all_its_cells():
    room = Room("..... ...#. .....")
    ogre = room.add(0, 0, size=(2, 2))
    assert (room.walk(D.RIGHT, 4, ogre), room.walk(D.DOWN, 4, ogre)) == ((1, 0), (1, 1))


def test_one_that_waits_goes_on_when_the_way_is_free_and_can_be_stopped_meanwhile():
    room = Room(".@.. ....")
    guard = room.add(0, 0, waits=True)
    run = guard.tile.step(D.RIGHT, 3)
    room.world.advance(1)
    assert room.world.run(run.stop(), limit=0.1) is ts.EndReason.STOPPED
    run = guard.tile.step(D.RIGHT, 3)
    room.world.advance(1)
    room.walk(D.DOWN)
    assert (room.world.run(run), at(guard)) == (ts.EndReason.FINISHED, (3, 0))


@pytest.mark.parametrize("ticks", range(14))
def test_a_teleport_at_any_tick_of_a_step_leaves_only_the_new_cell_held(ticks):
    room = Room(OPEN)
    walker = room.add(0, 0)
    walker.tile.step(D.RIGHT, 3)
    room.world.advance(ticks / 60)
    walker.tile.set_pos(4, 4)
    assert held(room.terrain) == {(4, 4): {walker}}
    room.world.advance(1)
    assert held(room.terrain) == {(4, 4): {walker}}


@pytest.mark.parametrize("ticks", range(8))
def test_switching_floors_and_back_in_mid_step_leaves_no_blocker(ticks):
    room = Room("@.. ...")
    cellar = room.realm.add_floor(build(room.realm, OPEN, "cellar"))
    room.hero.tile.step(D.RIGHT, 2)
    room.world.advance(ticks / 60)
    room.hero.change_floor("cellar", 3, 3)
    room.world.advance(0)
    room.hero.tile.step(D.UP)
    room.world.advance(0.05)
    room.hero.change_floor("room", 0, 1)
    assert (held(cellar), held(room.terrain)) == ({}, {(0, 1): {room.hero}})
    assert (room.walk(D.UP), room.walk(D.RIGHT, 2)) == ((0, 0), (2, 0))


def test_cells_and_events_are_the_same_at_any_update_rate():
    def play(rate):
        room, events = Room("@~~$.. ...... ......"), []
        walkers = [room.hero, room.add(5, 1, waits=True), room.add(0, 2, waits=True)]
        for walker, speed in zip(walkers, (70, 110, 45), strict=True):

            def choose(tile, mover):
                room.world.spawn(walk(mover))

            async def walk(mover):
                await room.world.sleep(0.03)
                mover.step(room.world.random.choice(list(D)[1:5]), 2).start()

            walker.mover.add_hook(
                on_move_end=choose,
                on_step_end=lambda code, _, t, __: events.append((room.world.now, t.id, t.x, t.y)),
            )
            walker.mover.speed(speed).start()
        for _ in range(10 * rate):
            room.world.advance(1 / rate)
        return events

    assert len(play(10)) > 100
    assert play(10) == play(30) == play(60) == play(144)


CELLS = st.tuples(st.integers(0, 5), st.integers(0, 5))
ACTIONS = st.tuples(
    st.sampled_from(["walk"] * 8 + ["jump", "tp", "put", "stop", "cancel", "floor", "delete"]),
    st.integers(0, 4),
    st.sampled_from(list(D)[1:] + list(D)[1:5]),
    CELLS,
    st.sampled_from([0, 0, 0.02, 0.05, 0.11]),
)


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    st.lists(ACTIONS, min_size=15, max_size=40),
    st.sampled_from(ts.Diagonals),
    st.sampled_from(ts.Timing),
)
def test_occupancy_always_equals_one_rebuilt_from_the_live_tiles(actions, diagonals, timing):
    room = Room(".$$... @$.~~. .$.~#. ..v... ...... ......", diagonals=diagonals, timing=timing)
    terrains = [room.terrain, room.realm.add_floor(build(room.realm, "...... " * 6, "cellar"))]
    room.hero.pushing = ts.Pushing.CHAIN
    walkers = [
        room.hero,
        room.add(0, 0, pushing=ts.Pushing.SINGLE),
        room.add(0, 2, pushing=ts.Pushing.SINGLE, waits=True),
        room.add(0, 4, size=(2, 2), pushing=ts.Pushing.CHAIN),
        room.add(2, 2, pushable=True),
    ]

    def check(*_):
        for terrain in terrains:
            holders = held(terrain)
            assert holders == rebuilt(terrain)
            for here in holders.values():
                for one, two in itertools.combinations(here, 2):
                    # Only a push has two on one cell, and they move as one.
                    a, b = one.mover.motion, two.mover.motion
                    assert one.pushable or two.pushable
                    assert (a.start, a.duration) == (b.start, b.duration)
                    assert one.mover.move_direction == two.mover.move_direction
                    assert set(one.cells).isdisjoint(two.cells)
        lifted = [tile for tile in room.things.dynamic_layer if tile.num == 2]
        assert len(room.boxes()) + len(lifted) == 4

    for action, who, direction, cell, pause in actions:
        walker = walkers[who]
        tile, mover = walker.tile, walker.mover
        free = walker.terrain.path_map.fits(cell, size=walker.size, obstacles=walker.obstacles())
        if tile.deleted:
            continue
        if action == "walk" and not mover.moving:
            mover.clear().speed(60 + 17 * who).step(direction, 3).start()
        elif action in ("jump", "tp") and free:
            getattr(mover.clear(), action)(*cell).start()
        elif action == "put" and free and not walker.terrain.walkers_at(*cell):
            tile.set_pos(*cell)
        elif action in ("stop", "cancel") and mover.moving:
            getattr(mover.controller, action)()
        elif action == "floor" and walker.size == (1, 1):
            walker.change_floor(terrains[walker.terrain is room.terrain].floor.name, *cell)
        elif action == "delete" and who:
            tile.delete()
        check()
        room.world.advance(pause)
        check()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from("....#v$%"), min_size=25, max_size=25),
    st.sampled_from(ts.Diagonals),
    st.sampled_from([(1, 1), (2, 1), (2, 2)]),
    st.lists(CELLS, max_size=4),
)
def test_walking_and_paths_agree_on_every_step(chars, diagonals, size, others):
    room = Room(" ".join("".join(chars[y : y + 5]) for y in range(0, 25, 5)), diagonals=diagonals)
    walker = room.add(1, 1, size=size)
    for cell in others:
        room.add(*cell)
    for way in list(D)[1:]:
        legal = room.terrain.path_map.can_step(
            (1, 1), way, diagonals=diagonals, size=size, obstacles=walker.obstacles()
        )
        assert (walker.blocked(way) is None) == legal
        assert (room.walk(way, who=walker) != (1, 1)) == legal
        walker.tile.set_pos(1, 1)
