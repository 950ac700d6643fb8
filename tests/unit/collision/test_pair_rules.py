import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from tilestep import Response
from unit.collision.arenas import Arena

PASS = Response.PASS
IDS = st.integers(0, 5)
VERBS = st.sampled_from(["yes", "no", "no", "drop", "clear", "hide", "replace"])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(VERBS, IDS, IDS), min_size=5, max_size=30))
def test_rules_agree_with_a_plain_table(steps):
    arena, table = Arena(), {}
    space, things = arena.space, [arena.spawn("thing", 0, 0) for _ in range(6)]
    for verb, i, j in steps:
        a, b = things[i], things[j]
        if verb in ("yes", "no") and a is not b:
            space.add_collision_rule(a, b.id, verb == "yes")
            table[frozenset((a.id, b.id))] = verb == "yes"
        elif verb == "drop":
            space.remove_collision_rule(a, b)
            table.pop(frozenset((a.id, b.id)), None)
        elif verb == "hide":
            a.spatial = not a.spatial
        elif verb in ("clear", "replace"):
            table = {pair: rule for pair, rule in table.items() if a.id not in pair}
            if verb == "clear":
                space.clear_collision_rules(a)
            else:
                arena.system.remove_entity(a)
                things[i] = arena.spawn("thing", 0, 0)
        assert space.rule_count == len(table)
    for a, b in itertools.product(things, repeat=2):
        rule = table.get(frozenset((a.id, b.id)))
        assert space.collision_rule(a, b) is rule
        expected = a is not b and a.spatial and b.spatial and rule is not False
        assert space.should_collide(a, b) is expected
    assert space.snapshot()["rules"] == sorted([*sorted(p), rule] for p, rule in table.items())


def test_a_rule_needs_two_entities_of_this_world():
    arena = Arena()
    a, gone = arena.spawn("a", 0, 0), arena.spawn("b", 0, 0)
    arena.system.remove_entity(gone)
    for other in a, gone, 99, Arena().spawn("a", 0, 0):
        with pytest.raises(ValueError, match=r"itself|world"):
            arena.space.add_collision_rule(a, other, True)
    assert not arena.space.should_collide(a, gone)


def test_floors_do_not_meet():
    arena = Arena()
    ball, below = arena.body(0, 0, 6), arena.system.spawn("rock", 3, 0, floor="cellar")
    arena.space.add_solid("cellar", 2, -1, 3, 1)
    arena.world.advance(1)
    assert ball.entity.position == pytest.approx((6, 0))
    assert not arena.space.should_collide(ball.entity, below)


@pytest.mark.parametrize("moving", ["arrow", "bat"])
def test_a_handler_gets_its_kinds_in_order_and_a_pass_fires_once(moving):
    arena = Arena()
    calls = arena.record("arrow", "bat")
    arena.spawn("bat" if moving == "arrow" else "arrow", 3, 0)
    body = arena.body(0, 0, 6, kind=moving)
    arena.world.advance(1)
    assert [(a.kind, b.kind) for a, b in calls] == [("arrow", "bat")]
    assert arena.space.collision_rule(*calls[0]) is False
    assert body.entity.position == pytest.approx((6, 0))


def test_a_stop_holds_even_what_is_not_solid_and_adds_no_rule():
    arena = Arena()
    calls = arena.record("ball", "net", Response.STOP)
    ball, _ = arena.body(0, 0, 6, solid=False), arena.spawn("net", 3, 0)
    arena.world.advance(1)
    assert (len(calls), arena.space.rule_count) == (1, 0)
    assert ball.entity.position == pytest.approx((2, 0))


def test_a_pair_of_kinds_has_one_handler():
    arena = Arena()
    arena.record("a", "b")
    with pytest.raises(ValueError, match="have a handler"):
        arena.record("b", "a")
    with pytest.raises(ValueError, match="have a handler"):
        ts.ThrownSword(arena.system, kind="a", targets="b")
    arena.space.on_contact("b", "a", None)
    calls = arena.record("b", "a")
    a, b = arena.body(0, 0, kind="a"), arena.spawn("b", 0, 0)
    arena.world.tick()
    assert calls == [(b, a.entity)]


@pytest.mark.parametrize("handler", [lambda a, b: None, lambda a, b: 1 / 0])
def test_a_broken_handler_is_logged_and_the_rest_goes_on(handler, caplog):
    arena = Arena()
    arena.space.on_contact("ball", "rock", handler)
    arena.spawn("rock", 3, 0)
    ball, other = arena.body(0, 0, 6), arena.body(0, 5, 6)
    arena.world.advance(1)
    assert (ball.entity.position[0], other.entity.position[0]) == pytest.approx((2, 6))
    assert len(caplog.records) == 1
    caplog.clear()


def test_a_handler_may_remove_or_move_either():
    arena = Arena()
    arena.space.on_contact("ball", "coin", lambda a, b: arena.system.remove_entity(b) or PASS)
    arena.space.on_contact("ball", "portal", lambda a, b: a.move_to(0, 9) or PASS)
    coin, _, missed = (
        arena.spawn("coin", 2, 0),
        arena.spawn("portal", 5, 0),
        arena.spawn("coin", 7, 0),
    )
    ball = arena.body(0, 0, 600)
    arena.world.tick()
    assert (coin.removed, missed.removed, arena.space.rule_count) == (True, False, 1)
    assert ball.entity.position == pytest.approx((6, 9), abs=1e-3)
