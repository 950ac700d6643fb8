"""The one index of a floor's cells answers as a look at every walker and member would."""

import enum
import random

import pytest

import tilestep as ts
from tilestep.motion._rules.obstacles import Obstacles
from tilestep.motion._rules.routes import Others
from unit.motion.rooms import Room, build

GROUPS = [(), ("a",), ("b",), ("a", "b")]
FAR = [(-(2**31), 0), (2**31, 1), (10**30, -(10**30)), (2**31 - 1, -1)]
NEAR = [(x, y) for x in range(-1, 9) for y in range(-1, 9)]
OPEN = "...... " * 6


def members_cells(crowd):
    return {tuple(cell) for cell in (*crowd.cells.tolist(), *crowd.destinations.tolist())}


@pytest.mark.parametrize("seed", range(4))
def test_walkers_and_crowds_hold_what_they_stand_on_against_those_who_share_a_group(seed):
    chance, room = random.Random(seed), Room(OPEN)
    build(room.realm, OPEN, "cellar")
    crowds = [ts.Crowd(room.realm, room.things, name=f"{it}", groups=it) for it in GROUPS]
    for crowd in crowds:
        crowd.scatter(20, 3, speed=70)
        crowd.wander()
    walkers = [
        room.add(*chance.choice(NEAR), groups=groups, size=size)
        for groups in GROUPS
        for size in ((1, 1), (1, 1), (3, 2))
    ]
    saved = room.world.snapshot()
    for turn in range(30):
        walker = chance.choice(walkers)
        if turn == 10:
            room.floor["ground"].resize(8, 8)
        elif turn == 20:
            room.world.restore(saved)
        elif chance.random() < 0.2 and walker.size == (1, 1):
            walker.change_floor(chance.choice(["room", "cellar"]), 2, 2)
        else:
            walker.tile.set_pos(*chance.choice(chance.choice([NEAR, FAR])))
        before = [members_cells(crowd) for crowd in crowds]
        room.world.advance(0.05)
        here = [it for it in walkers if it.terrain is room.terrain]
        for cell in NEAR + FAR:
            assert room.terrain.walkers_at(*cell) == tuple(it for it in here if cell in it.cells)
        for it in here:
            others = [other for other in here if other is not it and other.groups & it.groups]
            taken = {cell for other in others for cell in other.cells}
            for crowd, old in zip(crowds, before, strict=True):
                if crowd.groups & it.groups:
                    taken |= (cells := members_cells(crowd))
                    assert (cells - old).isdisjoint(it.cells)
            assert it.obstacles() == taken
            assert it.held_among(NEAR + FAR) == [cell for cell in NEAR + FAR if cell in taken]


@pytest.mark.parametrize("diagonals", ts.Diagonals)
def test_the_verdict_of_the_c_is_that_of_the_rules_in_python(diagonals):
    chance = random.Random(1)
    picture = " ".join("".join(chance.choices("......#v$", k=8)) for _ in range(8))
    room = Room(picture, diagonals=diagonals)
    ts.Crowd(room.realm, room.things, groups=["a"]).scatter(20, 6)
    walkers = [
        room.add(chance.randint(1, 6), chance.randint(1, 6), groups=chance.choice(GROUPS))
        for _ in range(24)
    ]
    for walker in walkers:
        for way in tuple(ts.FaceDirection)[1:]:
            origin = walker.destination
            met = Obstacles(walker, origin, room.floor.board.neighbour(origin, way), way, False)
            assert walker.blocked(way, push=False) == met.obstruction()


@pytest.mark.parametrize("reach", [None, 1, 9])
def test_a_search_meets_the_same_others_packed_as_listed(reach):
    chance, room = random.Random(2), Room(OPEN)
    ts.Crowd(room.realm, room.things).scatter(20, 9)
    walkers = [room.add(*chance.choice(NEAR * 2 + FAR), size=(2, 1)) for _ in range(12)]
    for walker in walkers:
        others = Others(walker, (*chance.choice(walkers).cells, *FAR), reach)
        fits = room.terrain.path_map.fits
        for cell in NEAR:
            assert fits(cell, obstacles=[others.packed()]) == fits(cell, obstacles=others.cells())


def test_a_group_is_the_same_by_any_name_that_equals_it():
    room, side = Room(OPEN), enum.StrEnum("Side", ["foes"])
    one, two = room.add(0, 0, groups=[side.foes, "a"]), room.add(1, 0, groups=["foes"])
    assert one.collides_with(two) and two.obstacles() == {(0, 0)}


def test_a_cell_is_found_by_any_numbers_that_equal_its_own():
    room = Room(OPEN)
    walker = room.add(1, 2)
    assert room.terrain.walkers_at(1.0, 2) == (walker,)
    assert room.terrain.walkers_at(1.5, 2) == ()
