"""Walking, pushing, routes and sight on boards that are not square."""

import heapq
import math
import random
from itertools import product

import pytest

import tilestep as ts
from tilestep import Board, BoardLayout, BoardShape, Diagonals, PathGoal, PathOutcome
from tilestep import FaceDirection as Way

SHAPES = (BoardShape.ISOMETRIC, BoardShape.HEXAGON)
BOARDS = [Board(*it) for it in product(SHAPES, BoardLayout, (False, True))]
HEX, COLUMNS = Board(BoardShape.HEXAGON), Board(BoardShape.HEXAGON, vertical=True)
ISO = Board(BoardShape.ISOMETRIC)
WALL, BOX, ICE, PLATE, MAN = range(1, 6)
RULES = {
    WALL: ts.TileRule(solid=True, opaque=True),
    BOX: ts.TileRule(pushable=True),
    ICE: ts.TileRule(slippery=True),
    PLATE: ts.TileRule(on_enter="press"),
}
every_board = pytest.mark.parametrize("board", BOARDS, ids=str)


class Field:
    def __init__(self, board):
        self.world, self.board = ts.World(), board
        self.realm = ts.Realm(self.world, ts.RuleBook(RULES))
        self.floor = ts.Floor(21, 21, origin=(-9, -11), world=self.world, board=board)
        self.ground, self.things = map(self.floor.add_layer, ("ground", "things"))
        self.hero = self.realm.add_hero(self.tile((0, 0)))
        self.steering = ts.Steering.of(self.realm)

    def tile(self, cell):
        return self.things.dynamic_layer.create_dynamic(MAN, *cell)

    def along(self, side, steps, cell=(0, 0)):
        for _ in range(steps):
            cell = self.board.neighbour(cell, side)
        return cell

    def run(self, mover):
        self.world.run(mover.run(), limit=60)
        return mover.tile.x, mover.tile.y

    def keys(self, *ways, diagonal=False):
        self.hero.tile.set_pos(0, 0)
        for way in ways:
            self.world.send("hero.press", way, 0, diagonal)
        self.world.tick()
        for way in ways:
            self.world.send("hero.release", way)
        self.world.advance(0.5)
        return self.hero.destination


def cheapest(board, costs, start, barred, diagonals):
    """Dijkstra's algorithm, on nothing but `Board.neighbour`."""

    def side(cell, way):
        near = cell and board.neighbour(cell, way)
        return near if near in costs and (near, way) not in barred else None

    best, heap = {}, [(0.0, start)]
    while heap:
        cost, cell = heapq.heappop(heap)
        if cell in best:
            continue
        best[cell] = cost
        steps = [(side(cell, way), 1) for way in board.sides]
        if diagonals and len(board.sides) == 4:
            for one, other in product((Way.LEFT, Way.RIGHT), (Way.UP, Way.DOWN)):
                ends = side(side(cell, one), other), side(side(cell, other), one)
                steps.append((ends[0] and ends[1], math.sqrt(2)))
        for near, length in steps:
            if near:
                heapq.heappush(heap, (cost + costs[near] * length, near))
    return best


@every_board
def test_routes_and_fields_are_the_cheapest_by_the_boards_own_neighbours(board):
    dice = random.Random(str(board))
    for diagonals in Diagonals.NONE, Diagonals.NO_CORNER_CUTTING:
        left, top = dice.randrange(-5, 5), dice.randrange(-5, 5)
        paths = ts.PathMap(9, 9, (left, top), board=board)
        cells = list(product(range(left, left + 9), range(top, top + 9)))
        costs = {cell: dice.choice([1, 1, 2.5]) for cell in cells if dice.random() > 0.2}
        barred = {(cell, dice.choice(board.sides)) for cell in dice.sample(cells, 12)}
        for cell in cells:
            edges = [way for way in board.sides if (cell, way) in barred]
            paths.set_cell(*cell, cost=costs.get(cell, math.inf), no_enter=edges)
            assert paths.get_edges(*cell) == (set(edges), set())
        start = dice.choice(list(costs))
        best = cheapest(board, costs, start, barred, diagonals.value)
        for goal in dice.sample(cells, 15):
            route, expected = paths.find(start, goal, diagonals=diagonals), best.get(goal, math.inf)
            assert (route.cost if route.reached else math.inf) == pytest.approx(expected)
            field = paths.distance_field([goal], diagonals=diagonals)
            assert field.cost(*start) == pytest.approx(expected)
            cell = start
            for way in route.directions:
                assert paths.can_step(cell, way, diagonals=diagonals)
                cell = board.neighbour(cell, way)
            assert cell == route.end
            beside = paths.find(start, goal, arrive=PathGoal.NEXT_TO)
            assert beside.reached == any(it in best for it in board.neighbours(goal))
            assert not beside.reached or beside.end in board.neighbours(goal)


@every_board
def test_sight_is_mutual_and_stops_at_a_wall(board):
    paths, dice = ts.PathMap(15, 15, (-7, -7), board=board), random.Random(1)
    cells = list(product(range(-7, 8), repeat=2))
    assert paths.field_of_view((0, 0), 1) == {(0, 0), *board.neighbours((0, 0))}
    for eye in (0, 0), (-7, -7), (7, -6):
        assert paths.field_of_view(eye) == set(cells)
    for side in board.sides:
        paths.set_cell(*(wall := board.neighbour((0, 0), side)), opaque=True)
        assert paths.line_of_sight((0, 0), wall)
        assert not paths.line_of_sight((0, 0), board.neighbour(wall, side))
        paths.set_cell(*wall, opaque=False)
    for cell in dice.sample(cells, 30):
        paths.set_cell(*cell, opaque=True)
    for one, other in (dice.sample(cells, 2) for _ in range(100)):
        assert paths.line_of_sight(one, other) == paths.line_of_sight(other, one)


@every_board
def test_he_pushes_a_box_over_ice_onto_a_plate_by_every_side(board):
    field, pressed = Field(board), []
    field.realm.on_trigger("press", lambda trigger: pressed.append(trigger.cell), anyone=True)
    for side in board.sides:
        field.things.set_block(BOX, *field.along(side, 1))
        field.ground.set_block(ICE, *field.along(side, 2))
        field.ground.set_block(PLATE, *field.along(side, 3))
        assert field.run(field.hero.mover.step(side)) == field.along(side, 1)
        field.world.advance(0.3)
        assert field.things.get_block(*field.along(side, 3)) == BOX
        assert pressed.pop() == field.along(side, 3)
        assert field.run(field.hero.mover.backward()) == (0, 0)


@pytest.mark.parametrize("board", [HEX, COLUMNS, ISO], ids=str)
def test_a_click_a_party_and_a_follower_keep_to_sides_and_outlast_a_restore(board):
    field, steps = Field(board), []
    dog, friend = field.realm.add(field.tile((4, -6))), field.tile((0, 1))
    field.realm.party.add(friend)
    dog.mover.follow().start()
    field.things.dynamic_layer.add_hook(
        on_move_tile=lambda tile, x, y, layer: steps.append(
            board.distance((x, y), (tile.x, tile.y))
        )
    )
    field.world.send("hero.walk_to", -5, 7)
    field.world.advance(4)
    assert field.hero.destination == (-5, 7) and set(steps) == {1}
    assert {dog.destination, (friend.x, friend.y)} <= set(board.neighbours((-5, 7)))
    dog.tile.delete()
    other = ts.World()
    other.restore(field.world.snapshot())
    hero = ts.Realm.of(other).hero
    other.run(hero.mover.move_to(3, 3).run(), limit=30)
    assert hero.destination == (3, 3)


def test_a_monster_hunts_and_strikes_across_a_hexagons_side():
    field = Field(HEX)
    player = ts.spawn_actor(field.realm, field.hero.tile, ts.PlayerSpec())
    monster = field.tile((3, -4))
    ts.spawn_actor(field.realm, monster, ts.MonsterSpec(sight=6, damage=1))
    field.world.advance(4)
    assert HEX.distance((monster.x, monster.y), (0, 0)) == 1 and player.hp < player.max_hp
    assert HEX.neighbour((monster.x, monster.y), monster.face_direction) == (0, 0)


def test_two_keys_point_between_them_and_one_zigzags_round_what_is_in_its_way():
    field = Field(HEX)
    assert field.keys(Way.RIGHT) == (1, 0)
    assert field.keys(Way.UP, Way.LEFT) == (-1, -1)
    assert field.keys(Way.UP) == (0, -1)
    field.ground.set_block(WALL, 0, -1)
    assert field.keys(Way.UP) == (-1, -1)


def test_on_diamonds_one_key_is_a_side_or_with_diagonals_straight_across_the_screen():
    field = Field(ISO)
    assert field.keys(Way.RIGHT) == field.keys(Way.RIGHT, Way.DOWN) == (0, 1)
    assert field.keys(Way.UP, Way.LEFT) == (-1, -1)
    assert field.keys(Way.RIGHT, diagonal=True) == (1, 0)
    assert field.keys(Way.UP, diagonal=True) == (0, -2)


def test_a_one_way_edge_is_one_of_the_boards_sides():
    rules = ts.load_rules("r.yaml", text="rules: {7: {one_way: right_down}}")
    field, squares = Field(HEX), Field(Board())
    for it in field, squares:
        it.realm.add_floor(it.floor, rules)
        it.ground.set_block(7, 0, 1)
    assert field.run(field.hero.mover.step(Way.RIGHT_DOWN).backward()) == (0, 1)
    with pytest.raises(
        ValueError, match=r"LEFT, UP, RIGHT or DOWN, not .* where cells have 4 sides"
    ):
        squares.hero.blocked(Way.DOWN)


def test_what_needs_squares_refuses():
    field = Field(HEX)
    refusal = r'needs square cells, .* and floor "floor" is hexagon \(stacked\)'
    with pytest.raises(ValueError, match=f"a crowd {refusal}"):
        ts.Crowd(field.realm, field.things)
    with pytest.raises(ValueError, match=f"more than one cell {refusal}"):
        field.realm.add(field.tile((3, 3)), size=(2, 2))
    with pytest.raises(ValueError, match="needs square cells"):
        field.hero.terrain.path_map.find((0, 0), (3, 3), size=(2, 1))
    ball = ts.ActorSystem.of(field.world).spawn("ball", 1, 1, floor="floor")
    with pytest.raises(ValueError, match=f"moves freely {refusal}"):
        ts.Space.of(field.world).add_body(ball)


@pytest.mark.parametrize("board", [Board(), HEX, ISO], ids=str)
def test_a_route_leaves_a_cell_that_has_turned_solid(board):
    field = Field(board)
    field.ground.set_block(WALL, 0, 0)
    assert field.run(field.hero.mover.move_to(4, 2)) == (4, 2)
    assert field.hero.terrain.path_map.find((0, 0), (4, 2)).outcome is PathOutcome.BLOCKED_START
    field.ground.set_block(WALL, 4, 2)
    field.world.send("hero.walk_to", -2, 0)
    field.world.advance(2)
    assert field.hero.destination == (-2, 0)


@pytest.mark.parametrize("board", [Board(), HEX, ISO], ids=str)
def test_the_cells_within_reach_come_with_their_cheapest_ways(board):
    field, dice = Field(board), random.Random(3)
    costs = dict.fromkeys(product(range(-9, 12), range(-11, 10)), 1.0)
    for cell in dice.sample(sorted(set(costs) - {(0, 0), (1, 1)}), 120):
        costs[cell] = dice.choice([0.5, 2, 3])
        field.hero.terrain.set_cell_rule(*cell, ts.TileRule(cost=costs[cell]))
    field.realm.add(field.tile((1, 1)))
    del costs[1, 1]
    best, found = cheapest(board, costs, (0, 0), (), False), field.hero.reachable(4)
    assert {cell: it.cost for cell, it in found.items()} == {
        c: n for c, n in best.items() if n <= 4
    }
    cell, route = list(found.items())[-1]
    assert field.run(field.hero.mover.push(map(ts.Dir, route.directions))) == cell
