"""Bodies and thrown swords against the members of a crowd."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from unit.collision.arenas import Arena

LEFT, UP, RIGHT, DOWN = list(ts.FaceDirection)[1:5]
PASS, STOP = ts.Response.PASS, ts.Response.STOP
FIELD = " ".join(["." * 12] * 12)


def crowded(*cells, picture=FIELD):
    arena = Arena(picture)
    crowd = ts.Crowd(arena.realm, arena.layer)
    crowd.add(2, cells)
    return arena, crowd


def record(arena, response=PASS):
    met = []
    arena.space.on_crowd_contact("ball", lambda ball, member: met.append(member.id) or response)
    return met


@pytest.mark.parametrize("speed", [3, 100, 1e6])
def test_a_body_meets_each_member_once_and_in_order_at_any_speed(speed):
    arena, _ = crowded((9, 1), (3, 1), (5, 1), (5, 2))
    met = record(arena)
    arena.body(0.5, 1.5, speed)
    arena.world.advance(4)
    assert met == [2, 3, 1]


def test_stop_lays_the_body_against_the_member():
    arena, crowd = crowded((5, 1), (7, 1))
    met, body, contacts = record(arena, STOP), arena.body(0.5, 1.5, 900), []
    body.add_hook(on_blocked=lambda body, contact: contacts.append(contact))
    arena.world.advance(0.1)
    assert met == [1] and body.entity.position == pytest.approx((4.5, 1.5))
    assert [(c.other, c.normal) for c in contacts] == [(ts.CrowdMember(crowd, 1), (-1, 0))]


def test_walls_shield_members_and_bodies_without_a_handler_fly_through():
    arena, _ = crowded((1, 0), (4, 0), picture="...#.")
    met, stone = record(arena), arena.body(0.5, 0.5, 50, kind="stone")
    arena.body(2.5, 0.5, 900, solid=False)
    arena.world.advance(1)
    assert met == [] and stone.entity.position == (2.5, 0.5)


def test_a_member_that_one_body_removes_is_not_met_by_the_next(caplog):
    arena, crowd = crowded((5, 1), (6, 1), (7, 1))
    met = []

    def kill(ball, member):
        met.append((ball, member.id))
        crowd.remove(member.id)
        arena.system.remove_entity(ball)
        return STOP

    arena.space.on_crowd_contact("ball", kill)
    near, far = (arena.body(x, 1.5, 900, solid=False).entity for x in (2.5, 0.5))
    arena.world.tick()
    assert met == [(near, 1), (far, 2)] and crowd.ids.tolist() == [3] and not caplog.records


def test_a_failing_handler_is_logged_and_the_body_flies_on(caplog):
    arena, _ = crowded((5, 1))
    record(arena, None)
    body = arena.body(0.5, 1.5, 20)
    arena.world.advance(1)
    assert body.entity.position[0] == 11.5 and caplog.text.count("the handler for") == 1
    with pytest.raises(ValueError, match="has a handler"):
        record(arena)


WAYS = st.sampled_from(list(ts.FaceDirection)[1:])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.builds(ts.Dir, WAYS) | st.just(ts.Jump(4, 0, True)), min_size=1, max_size=4),
    st.sampled_from([23, 47, 110]),
    st.integers(0, 12),
    st.integers(0, 30),
    st.sampled_from([13.7, 61.3, 907.1]),
)
def test_a_moving_member_is_hit_just_when_a_walker_would_be(steps, pace, wait, row, speed):
    times = []
    for is_member in True, False:
        arena, crowd = crowded()
        times.append(mine := [])

        def note(ball, other, arena=arena, mine=mine):
            mine.append(arena.space.contact.time)
            return PASS

        if is_member:
            crowd.plan(steps, crowd.add(2, (4, 5), speed=pace))
            arena.space.on_crowd_contact("ball", note)
        else:
            arena.walker("rat", 4, 5).tile.mover.speed(pace).push(steps).start()
            arena.space.on_contact("ball", "rat", note)
        for _ in range(wait):
            arena.world.tick()
        arena.body(2.01, 4.03 + row / 10, speed, size=(0.2, 0.2))
        arena.world.advance(0.7)
    assert times[0] == pytest.approx(times[1], abs=1)


def test_a_sword_hits_each_member_once_a_throw_across_a_load_too():
    arena, _ = crowded((2, 1), (4, 1), (9, 1))
    knight, sword, hits = arena.spawn("player", 0.5, 1.5), ts.ThrownSword(arena.system), []
    sword.add_hook(on_hit_member=lambda sword, member: hits.append(member.id))
    for _ in range(2):
        sword.throw(knight, RIGHT)
        arena.world.advance(0.25)
        arena.world.restore(arena.world.snapshot())
        arena.world.advance(1)
    assert hits == [1, 2, 1, 2]


def test_a_member_that_a_sword_wakes_as_a_monster_is_hurt_by_it():
    arena, crowd = crowded((3, 1))
    sword, monsters = ts.ThrownSword(arena.system, damage=4), []

    def wake(sword, member):
        entity = arena.system.spawn("monster", tile=crowd.promote(member.id))
        monsters.append(arena.monster(entity))

    sword.add_hook(on_hit_member=wake)
    sword.throw(arena.spawn("player", 0.5, 1.5), RIGHT)
    arena.world.advance(1)
    assert [monster.hp for monster in monsters] == [6] and len(crowd) == 0
