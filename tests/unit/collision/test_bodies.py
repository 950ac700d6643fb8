import itertools
import math
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import tilestep as ts
from tilestep import Response
from unit.collision.arenas import Arena

SPEEDS = [5, 500, 1e6, 1e12, 1e30]
SEEDED = settings(max_examples=200, derandomize=True, deadline=None)


@pytest.mark.parametrize("speed", SPEEDS)
@pytest.mark.parametrize("what", ["cell", "rect", "entity", "body"])
def test_nothing_tunnels(what, speed):
    arena = Arena("....#..." if what == "cell" else None)
    if what == "rect":
        arena.space.add_solid("", 4, 0, 4, 1)
    elif what == "entity":
        arena.spawn("rock", 4.5, 0.5)
    elif what == "body":
        arena.body(4.5, 0.5)
    ball = arena.body(0.5, 0.5, speed)
    arena.world.advance(1)
    assert ball.entity.position == approx((3.5, 0.5))
    assert ball.velocity == (0, 0)


@pytest.mark.parametrize("speed", SPEEDS)
def test_two_bodies_meet_head_on_in_the_middle(speed):
    arena = Arena()
    a, b = arena.body(0, 0, speed), arena.body(9, 0, -speed)
    arena.world.advance(1)
    assert (a.entity.position[0], b.entity.position[0]) == approx((4, 5))


def test_a_faster_body_falls_in_behind_a_slower_one():
    arena = Arena()
    a, b = arena.body(0, 0, 10), arena.body(3, 0, 1)
    arena.world.advance(1)
    assert (a.entity.position[0], b.entity.position[0]) == approx((3, 4))


def test_drops_and_pairs_with_a_rule_do_not_block():
    arena = Arena()
    ball, friend = arena.body(0, 0, 9), arena.spawn("rock", 2, 0)
    arena.spawn("drop", 4, 0)
    arena.spawn("rock", 6, 0).spatial = False
    arena.space.remove_solid(arena.space.add_solid("", 7, -1, 8, 1))
    arena.space.add_collision_rule(friend, ball.entity, False)
    arena.world.advance(1)
    assert ball.entity.position == approx((9, 0))


@pytest.mark.parametrize("ground", ["cells", "rects", "entities"])
def test_a_body_falls_and_slides_over_seams(ground):
    arena = Arena(("." * 12 + " ") * 3 + ("#" if ground == "cells" else ".") * 12)
    for x in reversed(range(12)):
        if ground == "rects":
            arena.space.add_solid("room", x, 3, x + 1, 4)
        elif ground == "entities":
            arena.spawn("crate", x + 0.5, 3.5)
    ball = arena.body(0.5, 0.5, 3, gravity=(0, 30))
    arena.world.tick()
    assert not ball.on_ground
    arena.world.advance(3 - arena.world.now / 1e6)
    assert ball.entity.position == approx((9.5, 2.5))
    assert (ball.velocity, ball.on_ground) == ((3, 0), True)


def test_a_stack_stands():
    arena = Arena(". " * 12)
    stack = [arena.body(0.5, y + 0.5, gravity=(0, 40)) for y in (0, 4, 2, 6)]
    arena.world.advance(3)
    assert [body.entity.position[1] for body in stack] == approx([8.5, 10.5, 9.5, 11.5])
    assert all(body.on_ground for body in stack)


@pytest.mark.parametrize("size", [(1, 1), (0, 0)])
def test_a_diagonal_wall_has_no_gaps(size):
    arena = Arena(".# #.")
    ball = arena.body(0.5, 0.5, 99, 99, size=size)
    arena.world.advance(1)
    assert ball.entity.cell == (0, 0)


def test_walls_follow_edits():
    arena = Arena("......")
    ball, stops = arena.body(0.5, 0.5, 2), []
    ball.add_hook(on_blocked=lambda body, contact: stops.append(contact))
    arena.world.advance(0.5)
    arena.layer.set_block(1, 4, 0)
    arena.world.advance(2)
    assert stops == [ts.Contact(1_500_000, ball.entity, (4, 0), (-1, 0))]


def test_contacts_of_all_bodies_come_in_order_of_time():
    arena = Arena(tick_rate=1)
    calls = arena.record("ball", "post")
    posts = {x: arena.spawn("post", x, y) for x, y in [(9, 0), (3, 0), (7, 5), (2, 5), (5, 0)]}
    arena.body(0, 0, 10), arena.body(0, 5, 10)
    arena.world.tick()
    assert [post for _, post in calls] == [posts[x] for x in sorted(posts)]


def test_endless_bouncing_ends_with_the_tick():
    arena = Arena()
    arena.spawn("pad", -1, 0), arena.spawn("pad", 1, 0)
    ball = arena.body(0, 0, 5)

    def bounce(entity, pad):
        entity.velocity = 5 * arena.space.contact.normal[0], 0
        return Response.STOP

    arena.space.on_contact("ball", "pad", bounce)
    arena.world.advance(0.1)
    assert (ball.entity.position, abs(ball.velocity[0])) == ((0, 0), 5)


@pytest.mark.parametrize("speed", SPEEDS)
@pytest.mark.parametrize("limit", [0, 2.5, 5])
def test_a_limit_ends_the_flight_exactly_and_stays_spent(limit, speed):
    arena, ends = Arena(), []
    ball = arena.body(0, 0, 0.6 * speed, 0.8 * speed, distance_limit=limit)
    ball.add_hook(on_spent=ends.append)
    arena.world.advance(1)
    assert ends == [ball]
    ball.velocity, ball.gravity = (7, 7), (0, 9)
    arena.world.advance(1)
    assert ball.entity.position == approx((0.6 * limit, 0.8 * limit), abs=1e-12)
    assert (ball.distance_limit, ends) == (0, [ball])


def test_a_limit_counts_the_way_along_a_wall():
    arena = Arena()
    arena.space.add_solid("", -9, 4.5, 99, 5)
    ball = arena.body(0, 0, 30, 40, distance_limit=7)
    arena.world.advance(1)
    assert ball.entity.position == approx((5, 4))


@pytest.mark.parametrize(
    "options", [{"distance_limit": -1}, {"velocity": (math.nan, 0)}, {"gravity": (0, math.inf)}]
)
def test_bad_numbers_add_no_body(options):
    arena = Arena()
    ball = arena.spawn("ball", 0, 0)
    with pytest.raises(ValueError, match="must be"):
        arena.space.add_body(ball, **options)
    assert arena.space.body_of(ball) is None


def first_overlap(a, b):
    """By exact arithmetic: try the middle of each stretch between times at which edges meet."""
    offset, speed, reach = (
        [Fraction(a[k + i]) + sign * Fraction(b[k + i]) for i in (0, 1)]
        for k, sign in ((0, -1), (2, -1), (4, 1))
    )
    times = {Fraction(0), Fraction(1)}
    for i, side in itertools.product((0, 1), (-1, 1)):
        if speed[i]:
            times.add((side * reach[i] / 2 - offset[i]) / speed[i])
    for begin, end in itertools.pairwise(sorted(t for t in times if 0 <= t <= 1)):
        if all(abs(offset[i] + speed[i] * (begin + end) / 2) < reach[i] / 2 for i in (0, 1)):
            return float(begin)
    return None


def quarters(low, high):
    return st.integers(low * 4, high * 4).map(lambda n: n / 4)


SIZES = st.sampled_from([0.25, 1, 1.5, 3])
# No contact falls on the tick's very end, where a touch would count and an overlap would not.
PACES = st.just(0) | quarters(-30, 30).map(lambda v: v * 1.0009765625)
BOXES = st.tuples(quarters(-6, 6), quarters(-6, 6), PACES, PACES, SIZES, SIZES)


@SEEDED
@given(st.lists(BOXES, min_size=4, max_size=9), st.integers(0, 4))
def test_contacts_agree_with_brute_force(boxes, resting):
    arena, found = Arena(tick_rate=1), []
    boxes = [(x, y, 0, 0, w, h) for x, y, _, _, w, h in boxes[:resting]] + boxes[resting:]
    for number, (x, y, vx, vy, *size) in enumerate(boxes):
        entity = arena.spawn("box", x, y, size)
        if number >= resting:
            arena.space.add_body(entity, velocity=(vx, vy))

    def note(a, b):
        found.append(((a.id, b.id), arena.space.contact.time / 1e6))
        return Response.PASS

    arena.space.on_contact("box", "box", note)
    arena.world.tick()
    ids = list(arena.system.entities)
    expected = {
        (ids[i], ids[j]): time
        for (i, a), (j, b) in itertools.combinations(enumerate(boxes), 2)
        if j >= resting and (time := first_overlap(a, b)) is not None
    }
    assert len(found) == len(expected)
    assert dict(found) == approx(expected, abs=1e-6)
    assert [time for _, time in found] == sorted(time for _, time in found)


@SEEDED
@given(st.sets(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=5), BOXES, st.booleans())
def test_the_first_wall_agrees_with_brute_force(cells, box, as_rects):
    box = x, y, vx, vy, width, height = (box[0] / 2 + 5, box[1] / 2 + 5, *box[2:])
    cells = {
        (i, j)
        for i, j in cells
        if abs(i + 0.5 - x) >= (width + 1) / 2 or abs(j + 0.5 - y) >= (height + 1) / 2
    }
    rows = ("".join(".#"[(i, j) in cells] for i in range(10)) for j in range(10))
    arena, stops = Arena(None if as_rects else " ".join(rows), tick_rate=1), []
    if as_rects:
        for i, j in sorted(cells):
            arena.space.add_solid("", i, j, i + 1, j + 1)
    else:
        cells |= {cell for i in range(-1, 11) for cell in ((i, -1), (i, 10), (-1, i), (10, i))}
    ball = arena.body(x, y, vx, vy, size=(width, height))
    ball.add_hook(on_blocked=lambda body, contact: stops.append(contact.time / 1e6))
    arena.world.tick()
    times = {first_overlap(box, (i + 0.5, j + 0.5, 0, 0, 1, 1)) for i, j in cells} - {None}
    assert stops[:1] == approx(sorted(times)[:1], abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_a_crowd_never_overlaps_itself_or_a_wall(seed):
    chance, rows = random.Random(seed), ["........", "..#.....", ".....##.", "........", "#...#..."]
    arena = Arena(" ".join(rows))
    cells = [(x + 0.5, y + 0.5, char) for y, row in enumerate(rows) for x, char in enumerate(row)]
    walls = [((x, y), (1, 1)) for x, y, char in cells if char == "#"]
    bodies = [
        arena.body(x, y, size=(chance.choice([0.3, 1]), 0.7), gravity=(0, seed % 2 * 20))
        for x, y, _ in chance.sample([cell for cell in cells if cell[2] == "."], 10)
    ]
    for _ in range(40):
        for body in chance.sample(bodies, 4):
            speed = 10 ** chance.uniform(0, 5)
            body.velocity = chance.uniform(-speed, speed), chance.uniform(-speed, speed)
        arena.world.tick()
        boxes = [(body.entity.position, body.entity.size) for body in bodies]
        assert all(0 < x < 8 and 0 < y < 5 for (x, y), _ in boxes)
        for (a, size_a), (b, size_b) in itertools.combinations(boxes + walls, 2):
            assert any(abs(a[i] - b[i]) > (size_a[i] + size_b[i]) / 2 - 1e-7 for i in (0, 1))


@pytest.mark.parametrize("seed", range(8))
def test_contacts_with_walkers_agree_with_looking_every_two_milliseconds(seed):
    chance, arena = random.Random(seed), Arena(("." * 16 + " ") * 16, tick_rate=10)
    calls, ways = (
        arena.record("ball", "bat"),
        [ts.FaceDirection[name] for name in ("LEFT", "UP", "RIGHT", "DOWN")],
    )
    bats = [arena.walker("bat", n % 16, n // 16) for n in chance.sample(range(256), 25)]
    for bat in bats:
        bat.tile.mover.speed(chance.randint(100, 300))
        for _ in range(6):
            bat.tile.mover.step(chance.choice(ways))
        bat.tile.mover.start()
    courses = [[chance.uniform(*span) for span in [(6, 10)] * 2 + [(-5, 5)] * 2] for _ in range(8)]
    balls = [arena.body(*course, size=(0.2, 0.2), solid=False).entity for course in courses]
    nearest = dict.fromkeys(itertools.product(balls, bats), math.inf)
    for n in range(501):
        arena.world.advance(0.002 * bool(n))
        places = [(bat, *bat.position) for bat in bats]
        for ball, (x, y, vx, vy) in zip(balls, courses, strict=True):
            for bat, bat_x, bat_y in places:
                gap = max(abs(x + vx * n / 500 - bat_x), abs(y + vy * n / 500 - bat_y)) - 0.6
                nearest[ball, bat] = min(nearest[ball, bat], gap)
    sure, perhaps = ({pair for pair, gap in nearest.items() if gap < most} for most in (0, 0.02))
    assert sure
    assert sure <= set(calls) <= perhaps
    assert len(calls) == len(set(calls))
