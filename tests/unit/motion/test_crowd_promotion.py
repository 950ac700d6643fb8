"""Members turned into dynamic tiles, and back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from unit.motion.rooms import Room

LEFT, UP, RIGHT, DOWN = list(ts.FaceDirection)[1:5]
OPEN = " ".join(["........."] * 9)
WAYS = st.sampled_from(list(ts.FaceDirection)[1:])
STEPS = st.one_of(
    st.builds(ts.Dir, WAYS),
    st.builds(ts.DirFace, WAYS, WAYS),
    st.builds(ts.Special, st.sampled_from(ts.ObjectSpecialStep)),
    st.builds(ts.Face, WAYS) | st.builds(ts.Speed, st.sampled_from([40, 62.5, 130])),
    st.builds(ts.Jump, st.integers(-2, 2), st.just(1), st.just(True)),
)


def crowd_in(picture=OPEN, **options):
    room = Room(picture, **options)
    return room, ts.Crowd(room.realm, room.things)


def state_of(crowd, tile=None):
    if tile is None:
        columns = crowd.cells, crowd.destinations, crowd.faces, crowd.speeds, crowd.moving
        return [column[0].tolist() for column in columns]
    mover, cell = tile.mover, [tile.x, tile.y]
    return [
        cell,
        [*tile.walker.destination],
        tile.face_direction,
        mover.current_speed,
        mover.moving,
    ]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.tuples(STEPS, st.integers(1, 2)), min_size=2, max_size=6),
    st.booleans(),
    st.sets(st.integers(0, 40), min_size=2),
)
def test_changing_back_and_forth_at_any_time_makes_no_difference(runs, loop, moments):
    steps = [ts.Dir(RIGHT), *(step for step, count in runs for _ in range(count)), ts.Dir(LEFT)]
    picture = " ".join(["........."] * 3 + ["..~~.~~..", "........."] * 3)
    (room, crowd), (twin_room, twin) = crowd_in(picture), crowd_in(picture)
    for each in crowd, twin:
        each.plan(ts.Plan(steps, loop=loop), each.add(7, (4, 4), speed=70))
    tile = None
    for tick in range(60):
        if tick in moments and tile is None:
            tile = crowd.promote(crowd.ids[0])
        elif tick in moments:
            crowd.demote(tile)
            tile = None
        room.world.tick()
        twin_room.world.tick()
        assert state_of(crowd, tile) == state_of(twin)
    assert len(crowd) + len(room.things.dynamic_layer) == 1


def test_a_member_at_rest_becomes_a_walker_with_the_crowd_s_settings():
    room = Room(OPEN)
    crowd = ts.Crowd(room.realm, room.things, groups=["mob"], waits=True, takes_turns=False)
    (member,) = crowd.add(7, (2, 3), speed=250, face=UP)
    tile = crowd.promote(member)
    assert state_of(crowd, tile) == [[2, 3], [2, 3], UP, 250, False] and tile.num == 7
    assert (tile.walker.groups, tile.walker.waits, tile.walker.takes_turns) == ({"mob"}, 1, 0)
    with pytest.raises(KeyError):
        crowd.promote(member)
    again = crowd.demote(tile)
    assert tile.deleted and crowd.at(2, 3) == again != member


def test_a_wanderer_keeps_its_home():
    room, crowd = crowd_in()
    crowd.wander(crowd.add(7, (4, 4), speed=20), radius=1)
    seen = set()
    for _ in range(30):
        room.world.advance(0.07)
        tile = crowd.promote(crowd.ids[0])
        room.world.advance(0.07)
        seen.add((tile.x, tile.y))
        seen.add(crowd.cell_of(crowd.demote(tile)))
    assert seen == {(x, y) for x in (3, 4, 5) for y in (3, 4, 5)}


def test_a_field_becomes_a_route_to_its_goal_and_back():
    room, crowd = crowd_in("..#.... ..#.#.. ....#..")
    crowd.follow(room.terrain.path_map.distance_field([(6, 2)]), crowd.add(7, (0, 0)))
    room.world.advance(0.25)
    tile = crowd.promote(1)
    room.world.advance(0.3)
    member = crowd.demote(tile)
    room.world.advance(0.65)
    assert crowd.cell_of(member) == (6, 2) and not crowd.moving.any()


def test_a_step_of_a_turn_is_finished_without_another_turn():
    room, crowd = crowd_in("@... ....", timing=ts.Timing.TURNS)
    crowd.plan([ts.Dir(RIGHT)] * 3, crowd.add(7, (0, 1)))
    room.hero.tile.step(RIGHT)
    room.world.advance(0.05)
    tile = crowd.promote(1)
    room.world.advance(1)
    assert tile.x == 1
    room.walk(RIGHT)
    room.world.advance(1)
    assert tile.x == 2


def test_a_plain_tile_can_join():
    room, crowd = crowd_in()
    tile = room.tile(1, 1)
    tile.step(DOWN, 3)
    room.world.advance(0.15)
    member = crowd.demote(tile)
    room.world.advance(0.15)
    assert crowd.cell_of(member) == (1, 4)


def test_what_cannot_be_a_member_is_refused_and_left_as_it_was():
    room, crowd = crowd_in("@.#... ...... ......")
    chaser = room.add(0, 2)
    chaser.mover.follow().start()
    crowd.add(7, (5, 0))
    refused = [
        (room.hero.tile, ValueError, "hero"),
        (room.add(3, 1, size=(2, 2)).tile, ValueError, "several cells"),
        (room.add(2, 0).tile, ValueError, "solid"),
        (room.tile(5, 0), ValueError, "taken"),
        (chaser.tile, TypeError, "cannot take the step"),
        (chaser, TypeError, "takes a dynamic tile"),
    ]
    before = room.world.hash()
    for tile, error, message in refused:
        with pytest.raises(error, match=message):
            crowd.demote(tile)
    assert room.world.hash() == before and room.terrain.walkers_at(0, 2) == (chaser,)
