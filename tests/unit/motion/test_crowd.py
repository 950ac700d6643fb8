import logging
import tracemalloc

import numpy as np
import pytest

from tilestep import (
    BlockReason,
    Crowd,
    Diagonals,
    Dir,
    Face,
    FaceDirection,
    Floor,
    Jump,
    MoveTo,
    Plan,
    Realm,
    RoleFaceBinder,
    RuleBook,
    Speed,
    Teleport,
    TileRule,
    Timing,
    World,
)
from tilestep.actors._ready_made.monster_walk import MonsterWalk
from tilestep.paths import PathGoal

LEFT, UP, RIGHT, DOWN = tuple(FaceDirection)[1:5]
RIGHT_DOWN = FaceDirection.RIGHT_DOWN
SIGNS = ".#b~$>"
WALL, BOX, ICE, COIN = 1, 2, 3, 4
RULES = RuleBook(
    {
        WALL: TileRule(solid=True),
        BOX: TileRule(pushable=True),
        ICE: TileRule(slippery=True),
        COIN: TileRule(on_enter="collect"),
        5: TileRule(no_enter=[LEFT], no_leave=[LEFT]),
    }
)


class Hall:
    def __init__(self, *rows, waits=False, takes_turns=True, **options):
        self.world = World(seed=3)
        self.realm = Realm(self.world, RULES, **options)
        cells = [[SIGNS.index(sign) for sign in row] for row in rows]
        self.layer = Floor(name="hall", world=self.world).add_layer("things", cells)
        self.crowd = Crowd(self.realm, self.layer, waits=waits, takes_turns=takes_turns)
        self.told = []
        self.crowd.add_hook(
            on_arrive=lambda crowd, events: self.note(events, "arrived"),
            on_blocked=lambda crowd, events, reason: self.note(events, reason),
            on_trigger=lambda crowd, events, name: self.note(events, name),
        )

    def note(self, events, what):
        columns = events.ids, events.x, events.y, events.times
        self.told.append((what, np.stack(columns, axis=1).tolist()))

    def walker(self, x, y, **options):
        return self.realm.add(self.layer.dynamic_layer.create_dynamic(9, x, y), **options)

    def hero(self, x, y):
        return self.realm.add_hero(self.layer.dynamic_layer.create_dynamic(9, x, y))

    def after(self, seconds):
        self.world.advance(seconds)
        return self.crowd.cells.tolist()


def open_hall(side, **options):
    return Hall(*["." * side] * side, **options)


def test_a_step_holds_both_cells_until_its_microsecond():
    hall = Hall("...")
    (id,) = hall.crowd.add(9, [(0, 0)], speed=105)
    hall.crowd.plan([Dir(RIGHT)])
    assert hall.crowd.at(1, 0) is None
    assert hall.after(0.104999) == [[0, 0]]
    assert hall.crowd.at(0, 0) == hall.crowd.at(1, 0) == id
    assert hall.crowd.destinations.tolist() == [[1, 0]]
    assert hall.after(0.000001) == [[1, 0]]
    assert hall.crowd.at(0, 0) is None and not hall.crowd.moving.any()


def test_each_has_its_own_speed_even_a_very_slow_one():
    hall = open_hall(9)
    hall.crowd.add(9, [(0, 0), (0, 1), (0, 2), (0, 3)], speed=[0, 0.3, 1000, 2500])
    hall.crowd.plan([Dir(RIGHT)] * 8)
    assert hall.after(5) == [[8, 0], [8, 1], [5, 2], [2, 3]]


def test_of_two_that_want_a_cell_the_first_told_gets_it():
    hall = Hall("...")
    left, right = hall.crowd.add(9, [(0, 0), (2, 0)])
    hall.crowd.plan([Dir(LEFT)], right)
    hall.crowd.plan([Dir(RIGHT)], left)
    assert hall.after(1) == [[0, 0], [1, 0]]
    assert hall.told == [
        (BlockReason.OCCUPIED, [[left, 1, 0, 0]]),
        ("arrived", [[right, 1, 0, 100_000]]),
    ]


@pytest.mark.parametrize(
    ("row", "end", "reason"),
    [("...", 0, "bounds"), ("#..", 1, "terrain"), ("b..", 1, "terrain"), (".>.", 2, "terrain")],
)
def test_terrain_ends_a_plan(row, end, reason):
    hall = Hall(row)
    hall.crowd.add(9, (2, 0))
    hall.crowd.plan([Dir(LEFT)] * 5 + [Dir(RIGHT)])
    assert hall.after(1) == [[end, 0]]
    assert [what for what, _ in hall.told] == [BlockReason(reason)]


def test_edits_of_the_terrain_count_at_once():
    hall = Hall("..#.....")
    hall.crowd.add(9, (0, 0))
    hall.crowd.plan([Dir(RIGHT)] * 7)
    hall.after(0.05)
    hall.layer.set_block(COIN, 2, 0)
    hall.crowd.terrain.set_cell_rule(3, 0, TileRule(on_enter="bell"))
    hall.layer.set_block(WALL, 5, 0)
    assert hall.after(1) == [[4, 0]]
    assert [what for what, _ in hall.told] == ["collect", "bell", BlockReason.TERRAIN]


def test_a_resize_keeps_members_and_strands_those_outside():
    hall = open_hall(4)
    hall.crowd.add(9, [(0, 0), (3, 3)])
    hall.crowd.plan([Dir(LEFT)] * 3)
    hall.layer.floor.resize(4, 2, (-2, 0))
    assert hall.after(1) == [[-2, 0], [3, 3]]
    assert hall.crowd.at(-2, 0) == 1


def test_a_batch_has_all_who_entered_a_trigger_in_one_tick():
    hall = Hall(".$", ".$", "..")
    hall.crowd.add(9, [(0, 0), (0, 1), (0, 2)], speed=[110, 105, 105])
    hall.crowd.plan([Dir(RIGHT)])
    hall.after(1)
    assert hall.told[0] == ("collect", [[2, 1, 1, 105_000], [1, 1, 0, 110_000]])
    assert [row[0] for row in hall.told[1][1]] == [2, 3, 1]


def test_ice_carries_a_member_on_even_after_a_stop():
    hall = Hall(".~~..", ".~~#.")
    hall.crowd.add(9, [(0, 0), (0, 1)])
    hall.crowd.plan([Dir(RIGHT), Dir(LEFT)])
    hall.after(0.05)
    hall.crowd.stop()
    assert hall.after(1) == [[3, 0], [2, 1]]
    assert hall.told == []


def test_jumps_and_teleports_pass_walls_but_land_on_nobody():
    hall = Hall(".#.#.")
    first, _ = hall.crowd.add(9, [(0, 0), (4, 0)])
    hall.crowd.plan([Teleport(2, 0), Jump(-2, 0, True), Jump(4, 0)], first)
    assert hall.after(0.199)[0] == [2, 0]
    assert hall.after(1)[0] == [0, 0]
    assert hall.told == [(BlockReason.OCCUPIED, [[first, 4, 0, 200_000]])]


def test_numbers_follow_the_facing_and_later_bindings():
    hall, binder = open_hall(3), RoleFaceBinder()
    binder.malloc(10, DOWN)
    binder.bind(11, 10, RIGHT)
    hall.layer.floor.set_face_binder(binder)
    hall.crowd.add([10, 9], [(0, 0), (0, 1)])
    assert hall.crowd.faces.tolist() == [DOWN, 0]
    hall.crowd.plan([Dir(RIGHT), Face(UP)])
    hall.after(0.05)
    assert hall.crowd.nums.tolist() == [11, 9]
    binder.bind(12, 10, UP)
    hall.after(1)
    assert hall.crowd.nums.tolist() == [12, 9]
    hall.crowd.set_face(DOWN)
    assert hall.crowd.nums.tolist() == [10, 9]


def test_members_and_walkers_block_each_other():
    hall = Hall("....")
    hall.crowd.add(9, (0, 0))
    hero = hall.hero(3, 0)
    hall.crowd.plan([Dir(RIGHT)] * 3)
    hero.mover.step(LEFT, 3).start()
    assert (hall.after(1), hero.tile.x) == ([[1, 0]], 2)
    assert hero.last_blocked.reason is BlockReason.OCCUPIED
    assert hero.obstacles() == {(1, 0)}
    hall.world.run(hero.mover.tp(1, 0).run())
    assert hero.tile.x == 2


def test_other_groups_pass_through():
    hall = Hall("....")
    hall.crowd.add(9, (0, 0))
    ghost = hall.walker(3, 0, groups=["ghosts"])
    hall.crowd.plan([Dir(RIGHT)] * 3)
    ghost.mover.step(LEFT, 3).start()
    assert (hall.after(1), ghost.tile.x) == ([[3, 0]], 0)


def test_one_that_waits_goes_on_when_the_way_is_free():
    hall = Hall("...", waits=True)
    hall.crowd.add(9, (0, 0))
    ogre = hall.walker(1, 0)
    hall.crowd.plan([Dir(RIGHT)] * 2)
    assert hall.after(1) == [[0, 0]]
    ogre.tile.delete()
    assert hall.after(1) == [[2, 0]]


def test_a_box_is_not_pushed_onto_a_member_nor_walked_into_on_its_way():
    hall = Hall(".b..", "....")
    _, below = hall.crowd.add(9, [(3, 0), (2, 1)])
    hero = hall.hero(0, 0)
    hero.mover.step(RIGHT, 2).start()
    hall.after(0.05)
    hall.crowd.plan([Dir(UP)], below)
    assert hall.after(1) == [[3, 0], [2, 1]]
    assert (hero.tile.x, hall.layer.get_block(2, 0)) == (1, BOX)


def test_routes_and_monsters_go_round_members():
    hall = open_hall(3)
    hall.crowd.add(9, [(1, 0), (1, 1)])
    walker = hall.walker(0, 0)
    walk = MonsterWalk(walker)
    assert not walk.is_open((0, 0), RIGHT, (1, 0))
    assert walk.towards((2, 0), (1, 1), PathGoal.AT, None) is DOWN
    hall.world.run(walker.mover.move_to(2, 0).run())
    assert (walker.cells, hall.world.now) == (((2, 0),), 600_000)


@pytest.mark.parametrize(
    ("rule", "passes"), [(Diagonals.NO_CORNER_CUTTING, False), (Diagonals.CORNER_CUTTING, True)]
)
def test_a_member_at_a_corner_counts_as_a_wall(rule, passes):
    hall = open_hall(4, diagonals=rule)
    mover, *_ = hall.crowd.add(9, [(0, 0), (1, 0), (3, 2)])
    assert (hall.walker(2, 2).blocked(RIGHT_DOWN) is None) is passes
    hall.crowd.plan([Dir(RIGHT_DOWN)], mover)
    assert hall.after(1)[0] == ([1, 1] if passes else [0, 0])


def test_a_diagonal_step_holds_its_corners():
    hall = open_hall(2)
    hall.crowd.add(9, (0, 0))
    hall.crowd.plan([Dir(RIGHT_DOWN)])
    hall.after(0.05)
    assert len(hall.crowd.free_cells()) == 0
    hall.after(0.05)
    assert hall.crowd.free_cells().tolist() == [[0, 0], [1, 0], [0, 1]]


def test_two_crowds_keep_apart_and_end_alike_at_any_frame_rate():
    def play(frames):
        hall = open_hall(12)
        other = Crowd(hall.realm, hall.layer, name="other")
        for crowd, speed in (hall.crowd, 70), (other, 110):
            crowd.scatter(9, 30, speed=speed)
            crowd.wander(diagonal=True)
        start = hall.after(0)
        for _ in range(frames):
            cells = hall.after(2 / frames) + other.cells.tolist()
            assert len(set(map(tuple, cells))) == 60
        assert cells[:30] != start
        return cells

    assert play(1) == play(250)


def test_wanderers_keep_to_their_radius_and_their_pace():
    hall = open_hall(9)
    hall.crowd.add(9, (4, 4))
    hall.crowd.wander(radius=1, pause=0.4)
    way = [tuple(hall.after(0.1)[0]) for _ in range(1000)]
    assert set(way) == {(x, y) for x in (3, 4, 5) for y in (3, 4, 5)}
    assert 100 < np.diff(way, axis=0).any(axis=1).sum() <= 200


def test_followers_drain_through_a_door():
    hall = Hall("...#..", "......", "...#.#", "....##")
    hall.crowd.scatter(9, 8, area=(0, 0, 3, 4))
    hall.crowd.add_hook(on_arrive=lambda crowd, events: crowd.remove(events.ids))
    hall.crowd.follow(hall.crowd.terrain.path_map.distance_field([(5, 0)]))
    assert hall.after(10) == []
    ends = [row[1:3] for what, rows in hall.told if what == "arrived" for row in rows]
    assert ends == [[5, 0]] * 8


def test_a_follower_sidesteps_and_one_with_no_way_is_blocked():
    hall = Hall("..#.", "..##")
    hall.crowd.add(9, [(1, 1), (3, 0)])
    field = hall.crowd.terrain.path_map.distance_field([(0, 0)])
    hall.walker(*((0, 1) if field.direction(1, 1) is LEFT else (1, 0)))
    hall.crowd.follow(field)
    assert hall.after(0.2) == [[0, 0], [3, 0]]
    assert [what for what, _ in hall.told] == [BlockReason.TERRAIN, "arrived"]


def test_old_fields_are_forgotten_and_plans_in_use_are_not():
    hall = open_hall(9)
    walker, chaser = hall.crowd.add(9, [(0, 0), (0, 8)])
    for x in range(30):
        if x == 3:
            hall.crowd.plan([Dir(RIGHT)] * 8, walker)
        field = hall.crowd.terrain.path_map.distance_field([(x % 9, 5 + x // 9)])
        hall.crowd.follow(field, chaser)
    assert len(hall.crowd.member_arrays.plans) < 10
    assert hall.after(2) == [[8, 0], [2, 8]]


def test_by_turns_each_makes_one_step_and_the_hero_waits_for_it():
    hall = open_hall(6, timing=Timing.TURNS)
    hall.crowd.add(9, (0, 1), speed=300)
    hall.crowd.plan([Dir(RIGHT)] * 5)
    hero = hall.hero(0, 0)
    assert hall.after(1) == [[0, 1]]
    hero.mover.step(RIGHT, 2).start()
    assert (hall.after(0.399), hero.tile.x) == ([[1, 1]], 1)
    assert (hall.after(5), hero.tile.x) == ([[2, 1]], 2)
    hall.realm.timing = Timing.REAL_TIME
    assert hall.after(1) == [[5, 1]]


def test_a_crowd_that_takes_no_turns_walks_on():
    hall = Hall("...", timing=Timing.TURNS, takes_turns=False)
    hall.crowd.add(9, (0, 0))
    hall.crowd.plan([Dir(RIGHT)] * 2)
    assert hall.after(1) == [[2, 0]]


def test_endless_orders_rest_with_their_floor():
    hall = open_hall(4, rest_other_floors=True)
    Floor(2, 2, name="cellar", world=hall.world).add_layer("things")
    looper, errand = hall.crowd.add(9, [(0, 0), (0, 1)])
    hall.crowd.plan(Plan((Dir(RIGHT), Dir(LEFT)), loop=True), looper)
    hall.crowd.plan([Dir(RIGHT)] * 3, errand)
    hero = hall.hero(3, 3)
    hall.after(0.05)
    hero.change_floor("cellar", 0, 0)
    assert hall.after(0.6) == hall.after(0.1) == [[1, 0], [3, 1]]
    hero.change_floor("hall", 3, 1)
    assert hero.cells != ((3, 1),)
    assert hall.after(0.1) == [[0, 0], [3, 1]]


def test_ids_stay_and_steps_go_on_when_others_are_removed():
    hall = open_hall(8)
    ids = hall.crowd.add(9, [(0, y) for y in range(8)])
    hall.crowd.plan([Dir(RIGHT)] * 2)
    hall.after(0.05)
    hall.crowd.remove(ids[0])
    assert hall.crowd.at(1, 0) is None and ids[0] not in hall.crowd
    hall.crowd.remove(ids[1:6])
    assert hall.after(0.15) == [[2, 6], [2, 7]]
    assert (hall.crowd.at(2, 7), hall.crowd.cell_of(ids[6])) == (ids[7], (2, 6))
    assert hall.crowd.add(9, (0, 0)).tolist() == [9]
    with pytest.raises(KeyError, match="no member 1"):
        hall.crowd.stop(ids)


@pytest.mark.parametrize(
    ("cell", "why"),
    [((1, 0), "solid"), ((2, 0), "taken"), ((9, 0), "outside"), ((0, 0), "given twice")],
)
def test_one_bad_cell_adds_nobody(cell, why):
    hall = Hall(".#.")
    hall.walker(2, 0)
    with pytest.raises(ValueError, match=why):
        hall.crowd.add(9, [(0, 0), cell])
    assert len(hall.crowd) == 0


def test_wrong_orders_are_refused():
    crowd = open_hall(2).crowd
    crowd.scatter(9, 3)
    with pytest.raises(ValueError, match="room for 0 to 1"):
        crowd.scatter(9, 2)
    with pytest.raises(ValueError, match="one for each of 3"):
        crowd.set_speed([1, 2])
    with pytest.raises(ValueError, match="a speed is"):
        crowd.set_speed(float("nan"))
    with pytest.raises(TypeError, match="distance field"):
        crowd.plan([MoveTo(1, 1)])


def test_a_loop_without_time_is_an_error_and_not_a_hang(caplog):
    hall = Hall("..")
    hall.crowd.add(9, (0, 0))
    hall.crowd.plan(Plan((Speed(0), Dir(RIGHT), Dir(LEFT)), loop=True))
    with caplog.at_level(logging.ERROR, "tilestep"):
        hall.after(0.1)
    assert "loops while no time passes" in caplog.text and not hall.crowd.moving.any()
    caplog.clear()


@pytest.mark.parametrize("end", [lambda h: h.crowd.close(), lambda h: h.layer.floor.close()])
def test_a_world_does_nothing_for_crowds_once_the_last_has_gone(end):
    hall = open_hall(3)
    hall.crowd.scatter(9, 3)
    hall.crowd.wander()
    end(hall)
    assert hall.after(0.1) == [] and hall.crowd.closed
    assert hall.world.scheduler.before_time is None


def test_a_member_takes_under_200_bytes():
    hall = open_hall(258)
    assert hall.crowd.terrain.path_map.width == 258
    tracemalloc.start()
    try:
        hall.crowd.scatter(9, 10_000)
        hall.crowd.wander()
        size = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    dates = 28  # The agenda's, which Python does not see.
    assert 88 < size / 10_000 < 200 - dates


def test_a_route_sees_the_far_end_of_a_long_row_of_members():
    hall = open_hall(60)
    hall.crowd.add(9, [(30, y) for y in range(59)])
    walker = hall.walker(29, 0)
    hall.world.run(walker.mover.move_to(31, 0).run())
    assert (walker.cells, hall.world.now) == (((31, 0),), 120 * 100_000)
