"""Routes that foresee ice, and clicks that bump."""

import random

import pytest

import tilestep as ts
from tilestep import FaceDirection, PathGoal
from unit.motion.rooms import Room, at

SIDES = LEFT, UP, RIGHT, DOWN = tuple(FaceDirection)[1:5]
RINK = "@~~~# #~~~~ #~~~# #.###"


def test_a_route_that_foresees_ice_takes_the_slides_that_get_there():
    room = Room(RINK)
    run = room.hero.mover.move_to(1, 3, foresee_ice=True).start()
    assert room.world.run(run) is ts.EndReason.FINISHED and at(room.hero) == (1, 3)
    room = Room(RINK)
    run = room.hero.mover.move_to(1, 3, foresee_ice=True, max_slides=2).start()
    assert room.world.run(run) is ts.EndReason.NO_ROUTE and at(room.hero) == (0, 0)


def test_a_follower_foresees_ice_too():
    room = Room(".~~~# #~~~~ #~~~# #.@##")
    dog = room.add(0, 0)
    run = dog.mover.follow(until_reached=True, foresee_ice=True).start()
    assert room.world.run(run, limit=9) is ts.EndReason.FINISHED and at(dog) in [(1, 3), (2, 2)]


@pytest.mark.parametrize("seed", range(12))
def test_it_reaches_just_the_cells_on_which_keys_can_stop(seed):
    chance = random.Random(seed)
    cells = ["@", *chance.choices("~.#v", [8, 2, 2, 1], k=24)]
    room = Room(" ".join("".join(cells[row : row + 5]) for row in range(0, 25, 5)))
    stops = [(0, 0)]
    for cell in stops:
        for side in SIDES:
            room.hero.tile.set_pos(*cell)
            if (end := room.walk(side)) not in stops:
                stops.append(end)
    for goal in (divmod(n, 5) for n in range(25)):
        room.hero.tile.set_pos(0, 0)
        room.world.run(room.hero.mover.speed(1).move_to(*goal, foresee_ice=True).run())
        assert at(room.hero) == (goal if goal in stops else (0, 0))


@pytest.mark.parametrize(
    ("picture", "goal", "end"),
    [("@~~~.", (2, 0), (4, 0)), ("@~~.#", (4, 0), (3, 0)), ("@.~.#.", (5, 0), (1, 0))],
)
def test_the_nearest_slides_only_to_get_there(picture, goal, end):
    room = Room(picture)
    ts.Steering.of(room.realm).click_foresees_ice = True
    room.world.send("hero.walk_to", *goal)
    room.world.advance(3)
    assert at(room.hero) == end and not room.hero.mover.moving


def test_only_a_route_that_foresees_says_so_in_a_snapshot():
    room = Room(RINK)
    room.hero.mover.move_to(1, 3).move_to(1, 3, arrive=PathGoal.AT, foresee_ice=True)
    room.world.restore(room.world.snapshot())
    usual, foreseeing = room.hero.mover.snapshot()["planned"]
    assert usual == ["MoveTo", False, 1, 3, 0, "reroute", 5.0]
    assert foreseeing == [*usual, {"foresee_ice": True}]


def clicking(picture):
    room = Room(picture)
    ts.Steering.of(room.realm).click_bumps = True
    room.events = []
    for name in "door", "talk":
        room.realm.on_trigger(name, lambda it: room.events.append((it.name, it.cell)))

    def click(x, y):
        room.world.send("hero.walk_to", x, y)
        room.world.advance(3)

    return room, click


def test_a_click_on_a_door_walks_there_and_bumps_it_once():
    room, click = clicking("@... ..#D")
    click(3, 1)
    assert at(room.hero) == (3, 0) and room.events == [("door", (3, 1))]
    click(3, 1)
    assert len(room.events) == 2


def test_a_click_on_what_has_no_hit_trigger_interacts():
    room, click = clicking("@..#")
    room.terrain.set_cell_rule(3, 0, ts.TileRule(on_interact="talk"))
    click(3, 0)
    assert room.events == [("talk", (3, 0))]


def test_a_click_pushes_a_box_only_from_beside_it():
    room, click = clicking("@..$..")
    click(3, 0)
    assert (at(room.hero), room.boxes()) == ((2, 0), [(3, 0)])
    click(3, 0)
    assert (at(room.hero), room.boxes()) == ((3, 0), [(4, 0)])


def test_a_click_goes_after_one_who_walks_on_and_is_one_move():
    room, click = clicking("@........")
    undo = ts.Undo.of(room.world)
    other = room.realm.add(room.tile(3, 0, num=7))
    other.mover.cells_per_second(5).step(RIGHT, 4).start()
    click(3, 0)
    assert room.events == [("door", (4, 0))]
    assert undo.undo() and at(room.hero) == (0, 0)


def test_a_key_takes_over_and_nothing_is_bumped():
    room, _ = clicking("@....D ......")
    room.world.send("hero.walk_to", 5, 0)
    room.world.advance(0.35)
    room.world.send("hero.press", DOWN)
    room.world.advance(1)
    assert at(room.hero) == (4, 1) and room.events == []
