"""Which cells stop the bodies of one kind."""

import pytest

from tilestep import ActorSystem, Floor, Realm, RuleBook, Space, TileRule, World


def flight(kind, *tests):
    """Where a body ends that flies at water on column 2 and a wall on column 4."""
    world = World()
    floor = Floor(name="moat", world=world)
    floor.add_layer("ground", [[0, 0, 1, 0, 2, 0]])
    Realm(world, RuleBook({1: TileRule(solid=True), 2: TileRule(solid=True)})).add_floor(floor)
    space = Space.of(world)
    for test in tests:
        space.set_cell_test("arrow", test)
    entity = ActorSystem.of(world).spawn(kind, 0.5, 0.5, floor="moat", size=(0.5, 0.5))
    space.add_body(entity, velocity=(9, 0))
    world.advance(1)
    return round(entity.position[0], 6)


def walls_only(floor, x, y):
    return (floor, x, y) == ("moat", 4, 0)


def test_a_kind_with_a_test_meets_only_the_cells_that_it_names():
    assert flight("arrow", walls_only) == 3.75


def test_other_kinds_still_meet_the_terrain():
    assert flight("ball", walls_only) == 1.75


def test_none_brings_the_terrain_back():
    assert flight("arrow", walls_only, None) == 1.75


def test_an_async_test_is_refused():
    async def slow(floor, x, y):
        return False

    with pytest.raises(TypeError, match="plain function"):
        flight("arrow", slow)
