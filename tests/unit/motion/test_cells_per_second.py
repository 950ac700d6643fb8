"""Speeds in cells a second, on movers, in plan files and in crowds."""

import math

import pytest

from tilestep import Crowd, DataError, Dir, FaceDirection, Floor, Realm, Speed, World, load_plans

RIGHT = FaceDirection.RIGHT
NO_SPEEDS = [0, -1, math.nan]


@pytest.fixture
def world():
    return World()


@pytest.fixture
def people(world):
    return Floor(20, 2, world=world).add_layer("people")


def test_a_mover_walks_that_many_cells_in_a_second(world, people):
    tile = people.dynamic_layer.create_dynamic(1, 0, 0)
    tile.mover.cells_per_second(2.5).step(RIGHT, 10).start()
    world.advance(2)
    assert (tile.x, tile.mover.current_speed) == (5, 400)


@pytest.mark.parametrize("speed", [*NO_SPEEDS, "4", None])
def test_a_mover_refuses_what_is_no_speed(people, speed):
    with pytest.raises(ValueError, match="more than zero cells a second"):
        people.dynamic_layer.create_dynamic(1, 0, 0).mover.cells_per_second(speed)


def test_a_plan_file_says_it_with_a_decimal():
    plan = load_plans("a.yaml", text="plans: {p: [cells_per_second: 2.5, right]}")["p"]
    assert plan.steps == (Speed(400), Dir(RIGHT))


@pytest.mark.parametrize("value", ["0", "-2", "fast", "[2]", "2000000"])
def test_a_plan_file_tells_the_line_of_what_is_no_speed(value):
    with pytest.raises(DataError, match=r"a\.yaml:3: the cells a second must be a number from"):
        load_plans("a.yaml", text=f"plans:\n  p:\n    - cells_per_second: {value}\n")


def test_each_member_of_a_crowd_may_have_its_own(world, people):
    crowd = Crowd(Realm(world), people)
    crowd.cells_per_second([4, 2.5], crowd.add(1, [(0, 0), (0, 1)]))
    crowd.plan([Dir(RIGHT)] * 15)
    world.advance(2)
    assert crowd.cells.tolist() == [[8, 0], [5, 1]]


@pytest.mark.parametrize("speed", NO_SPEEDS)
def test_a_crowd_refuses_what_is_no_speed(world, people, speed):
    crowd = Crowd(Realm(world), people)
    crowd.add(1, [(0, 0)])
    with pytest.raises(ValueError, match="more than zero cells a second"):
        crowd.cells_per_second(speed)
    assert crowd.speeds.tolist() == [100]
