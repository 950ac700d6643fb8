"""The C that makes plain steps does just what the Python does, and runs no Python unasked."""

import gc
import random
import sys

import pytest

import tilestep as ts
from tilestep.motion._movers import tiles as tiles_module
from tilestep.world._internal import current_task
from unit.motion.rooms import NUMS, Room, held, realm_of, rebuilt

WAYS = list(ts.FaceDirection)
LEFT, UP, RIGHT, DOWN = SIDES = WAYS[1:5]
FACES = ts.FaceGroup(DOWN, {DOWN: 20, LEFT: 21, RIGHT: 22})
MAP = """
@.........
..#...$...
.....~~...
.v......c.
.......#..
..........
....p.....
..........
"""


class Play:
    """A seeded play, with meddling from outside and from inside hooks. `log` is all it saw."""

    def __init__(self, seed):
        self.chance, self.log, self.undo_hooks = random.Random(seed), [], []
        self.room = room = Room(MAP, rest_other_floors=seed % 3 == 0)
        self.world, self.realm, self.layer = room.world, room.realm, room.things.dynamic_layer
        room.realm.diagonals = tuple(ts.Diagonals)[(seed + 1) % 3]
        room.floor.set_face_binder(ts.RoleFaceBinder([FACES]))
        room.realm.on_trigger("coin", self.hear("coin"), anyone=seed % 5 == 0)
        for name in "gone", "press", "lift":
            room.realm.on_trigger(name, self.hear(name))
        self.tiles, self.saved = [room.hero.tile], None
        for index in range(9):
            self.tiles.append(tile := room.tile(index + 1, 5 + 2 * (index % 2), 20))
            if index < 7:
                room.realm.add(tile, waits=index < 4, groups=["ghost" if index == 6 else "default"])
        self.system = ts.ActorSystem.of(self.world)
        for tile in self.tiles[2::3] if seed % 2 else ():
            self.system.spawn("rider", tile=tile, size=(1, 2))
        if seed % 4 == 0:
            crowd = ts.Crowd(room.realm, room.things)
            crowd.scatter(20, 4, speed=70)
            crowd.wander()

    def hear(self, name):
        def hook(*args):
            shown = [it if isinstance(it, int | ts.Motion) else type(it).__name__ for it in args]
            task = current_task()
            self.log.append((name, repr(shown), getattr(task, "time", None), self.look()))
            if self.chance.random() < 0.05:
                self.meddle()
            waits = name.startswith("on_step") and self.chance.random() < 0.1
            return self.world.sleep(0.03) if waits else None

        return hook

    def look(self):
        def of(tile):
            walker, mover = tile.walker, tile.mover
            there = [it.id for it in tile.layer.get_dynamic_tiles_at(tile.x, tile.y)]
            rules = walker and (walker.destination, walker.last_blocked, walker.last_turn)
            there += [mover.controller and mover.controller.route]
            there += mover.current_speed, mover.curr_anim_dir, mover.move_direction
            return tile.x, tile.y, tile.num, tile.face_direction, mover.motion, there, repr(rules)

        now, riders = self.world.now, self.system.entities.values()
        ways = [(it.position, it.position_at(now - 30_000), it.velocity) for it in riders]
        near = [it.id for it in self.system.interest.query((5, 5), 2.5)]
        return now, [of(tile) for tile in self.tiles], ways, near

    def plan(self, mover):
        chance = self.chance
        mover.clear().speed(chance.choice([50, 50, 100, 33.3335, 0.0004]))
        for _ in range(chance.randint(1, 4)):
            way, count = chance.choice(SIDES * 4 + WAYS), chance.randint(1, 3)
            chance.choice([
                *[lambda way, count: mover.step(way, count).backward(count)] * 3,
                mover.step,
                lambda way, count: mover.anim_dir(count % 2).speed(40 * count).face(way),
                lambda way, count: mover.step_face(way, UP, count).forward(),
                lambda way, count: mover.tile.walker and mover.wander(count=count),
                lambda way, count: mover.tile.walker and mover.wander(1, count=9, diagonal=True),
                lambda way, count: mover.tile.walker and mover.move_to(way, count, diagonal=True),
                lambda way, count: mover.tile.walker and self.chase(mover, way),
            ])(way, count)  # fmt: skip
        if chance.random() < 0.5:
            chance.choice([mover.loop, mover.patrol])().speed(50).step(RIGHT).step(LEFT)
        mover.start()

    def chase(self, mover, place):
        if (target := self.tiles[place]) is not mover.tile:
            mover.follow(target, until_reached=True, timeout=0.3)

    def listen(self, tile):
        owner, name = self.chance.choice([
            (tile.mover, "on_step_start"), (tile.mover, "on_step_end"), (tile.mover, "on_move_end"),
            (self.layer, "on_move_tile"), (self.layer, "on_update_tile"),
            (self.layer, "on_tile_motion"), (self.room.floor, "on_move_dynamic_tile"),
            (self.room.floor, "on_dynamic_tile_motion"),
            (self.room.floor, "on_update_dynamic_tile"),
            (None, "journal"),
        ])  # fmt: skip
        if owner is None:
            self.undo_hooks.append(self.world.journal.subscribe(self.hear(name)))
        else:
            self.undo_hooks.append(owner.add_hook(**{name: self.hear(name)}).unload)

    def meddle(self):
        chance = self.chance
        tile, cell = chance.choice(self.tiles), (chance.randrange(10), chance.randrange(8))
        run, way = tile.mover.controller, chance.choice(SIDES)
        if tile.deleted or self.world.restoring:
            return
        chance.choice([
            *[lambda: self.plan(tile.mover)] * 12,
            *[lambda: self.listen(tile)] * 2,
            lambda: [self.undo_hooks.pop()() for _ in tuple(self.undo_hooks)],
            lambda: run and run.stop(),
            lambda: run and run.cancel(),
            lambda: run and run.task.cancel(),
            lambda: run and run.insert(ts.Dir(way)),
            lambda: tile.set_pos(*cell),
            lambda: tile.set_face_direction(way),
            lambda: tile.mover.set_move_dir(way),
            lambda: tile.walker and setattr(tile.walker, "waits", not tile.walker.waits),
            lambda: tile.walker and tile.mover.config(ignore_terrain=chance.random() < 0.3),
            lambda: tile.set_num(chance.choice([20, 21, 30])),
            lambda: self.room.floor["ground"].set_block(chance.choice([0, NUMS["#"]]), *cell),
            lambda: chance.random() < 0.2 and tile.delete(),
            lambda: chance.random() < 0.3 and tile.walker and self.realm.add_hero(tile),
        ])()  # fmt: skip

    def run(self):
        for frame in range(150):
            for _ in range(self.chance.choice([0, 1, 1, 3])):
                self.meddle()
            self.world.advance(self.chance.choice([1 / 60, 0.05, 0.12]))
            self.log.append((self.look(), self.holders()))
            if frame % 25 == 0:
                self.log.append(self.world.hash())
            if frame == 60:
                self.saved = self.world.snapshot()
            elif frame == 90:
                self.world.restore(self.saved)
            elif frame in (120, 130):
                self.realm.timing = ts.Timing.TURNS if frame == 120 else ts.Timing.REAL_TIME
        self.log.append(self.world.hash())
        return self.log

    def holders(self):
        return {cell: {it.tile.id for it in all} for cell, all in held(self.room.terrain).items()}


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(it, marks=pytest.mark.thorough) for it in range(6, 60))]
)
def test_a_play_is_the_same_with_the_c_and_without(seed, monkeypatch):
    with_c = Play(seed).run()
    monkeypatch.setattr(tiles_module, "_steps_as_usual", lambda kind: False)
    without = Play(seed).run()
    for ours, theirs in zip(with_c, without, strict=True):
        assert ours == theirs


def python_calls(work):
    calls = []
    gc.collect()  # Closing the coroutines of an earlier test's world would count as calls.
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


def patrolling_room():
    room = Room("@....... ........ ........ ........")
    room.floor.set_face_binder(ts.RoleFaceBinder([FACES]))
    ts.Undo(room.world)
    tiles = [room.tile(1, y, 20) for y in (1, 2, 3)]
    for tile in tiles[:2]:
        room.realm.add(tile)
    for tile in tiles:
        tile.mover.speed(100).step(RIGHT, 2).step(LEFT).backward().step_face(
            LEFT, UP, 2
        ).patrol().start()
    room.world.advance(1.25)
    return room, tiles


def test_steps_that_nobody_hears_of_run_no_python():
    room, tiles = patrolling_room()
    calls = python_calls(lambda: room.world.advance(1.3))
    assert [tile.x for tile in tiles] == [2, 2, 2]
    assert held(room.terrain) == rebuilt(room.terrain)
    assert not {"take_turn", "_walk", "judge", "land", "hold"} & set(calls)


def test_nor_do_steps_that_carry_an_entity():
    room, tiles = patrolling_room()
    rider = ts.ActorSystem.of(room.world).spawn("rider", tile=tiles[0])
    calls = python_calls(lambda: room.world.advance(1.3))
    assert rider.position == (3.0, 1.5)
    assert not {"take_turn", "_walk", "judge", "land", "hold"} & set(calls)


def quietly(room, seconds):
    calls = python_calls(lambda: room.world.advance(seconds))
    assert not {"_walk", "judge", "land", "hold", "sleep", "_decide"} & set(calls)


def test_waiting_for_another_to_leave_runs_no_python():
    room = Room("@... .... ....")
    slow, quick = room.add(2, 1), room.add(0, 1, waits=True)
    slow.mover.speed(500).step(UP).step(RIGHT).start()
    quick.mover.step(RIGHT, 3).start()
    room.world.advance(0.05)
    quietly(room, 0.4)
    assert quick.destination == (1, 1)
    quietly(room, 0.2)
    assert quick.destination == (3, 1)


def test_one_who_has_waited_long_and_becomes_the_hero_is_as_slow_to_spend_turns(monkeypatch):
    def turns():
        room = Room("@... ...#")
        walker = room.add(2, 1)
        walker.mover.step(RIGHT).patrol().start()
        room.world.advance(2)
        room.realm.add_hero(walker.tile)
        room.realm.timing = ts.Timing.TURNS
        return [room.world.advance(0.05) and room.realm.turn for _ in range(6)]

    with_c = turns()
    monkeypatch.setattr(tiles_module, "_steps_as_usual", lambda kind: False)
    assert with_c == turns() and with_c[0] == 0 < with_c[-1]


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_steps_of_a_way_that_stays_open_run_no_python(diagonal):
    room = Room("@......... " + ".......... " * 9)
    walkers = room.add(9, 3), room.add(0, 9)
    walkers[0].mover.follow(diagonal=diagonal).start()
    walkers[1].mover.move_to(9, 7, diagonal=diagonal).start()
    room.world.advance(0.05)
    quietly(room, 0.6)
    assert [it.mover.controller.route.steps for it in walkers] == [7, 7]
    assert held(room.terrain) == rebuilt(room.terrain)


@pytest.mark.parametrize("options", [{}, {"radius": 1}, {"radius": 2, "diagonal": True}])
def test_wanderers_run_no_python_and_draw_what_python_would(options, monkeypatch):
    def wandering():
        room = Room("@......... " + "..#....... " * 9)
        for cell in (0, 8), (4, 4), (9, 9):
            room.add(*cell).mover.wander(**options).start()
        room.world.advance(0.05)
        return room

    quietly(with_c := wandering(), 3)
    monkeypatch.setattr(tiles_module, "_steps_as_usual", lambda kind: False)
    (without := wandering()).world.advance(3)
    assert with_c.world.hash() == without.world.hash()


@pytest.mark.parametrize("shape", [ts.BoardShape.HEXAGON, ts.BoardShape.ISOMETRIC])
@pytest.mark.parametrize("vertical", [False, True])
def test_cells_of_other_shapes_are_walked_the_same_with_the_c(shape, vertical, monkeypatch):
    def play():
        chance, realm = random.Random(1), realm_of()
        board = ts.Board(shape, vertical=vertical)
        floor = ts.Floor(9, 9, origin=(-3, -4), world=realm.world, board=board)
        layer = floor.add_layer("things")
        layer.set_block(NUMS["#"], 1, 1)
        for index in range(12):
            tile = layer.dynamic_layer.create_dynamic(20, index % 4 - 1, index // 4 * 2 - 2)
            realm.add(tile).mover.speed(50 + index)
            for way in chance.choices(WAYS[1:] if index % 2 else board.sides, k=3):
                tile.mover.step(way, 2).backward(2)
            tile.mover.patrol().start()
        hashes = []
        calls = python_calls(lambda: realm.world.advance(1))
        for _ in range(10):
            realm.world.advance(0.07)
            hashes.append(realm.world.hash())
        return hashes, calls.count("judge")

    hashes, verdicts = play()
    monkeypatch.setattr(tiles_module, "_steps_as_usual", lambda kind: False)
    without = play()
    assert hashes == without[0] and verdicts < without[1] / 2


def test_a_hook_wakes_only_its_own_tile_and_leaves_the_rules_to_the_c():
    room, tiles = patrolling_room()
    seen = []
    tiles[0].mover.add_hook(on_step_end=lambda code, step, tile, mover: seen.append((code, tile.x)))
    calls = python_calls(lambda: room.world.advance(0.3))
    assert seen == [(ts.HeroMoveCode.STEP, x) for x in (2, 3, 2)]
    assert calls.count("_walk") == 3 and not {"judge", "land", "hold"} & set(calls)


def test_a_class_of_tiles_that_overrides_a_part_of_a_step_is_obeyed():
    class Counting(ts.DynamicTile):
        def num_facing(self, direction):
            return self.num + 1

    class CountingFloor(ts.Floor):
        tile_type = Counting

    world = ts.World()
    floor = CountingFloor(9, 9, world=world)
    floor.set_face_binder(ts.RoleFaceBinder([FACES]))
    tile = floor.add_layer("a").dynamic_layer.create_dynamic(1, 0, 0)
    world.run(tile.step(RIGHT, 3))
    assert tile.num == 4


@pytest.mark.parametrize("x", [2**29 - 2, 2**63 - 2, -(10**30)])
def test_cells_too_far_for_the_c_are_walked_all_the_same(tile, world, x):
    tile.set_pos(x, 0)
    world.run(tile.step(RIGHT, 4))
    assert tile.layer.get_dynamic_tiles_at(x + 4, 0) == (tile,)


def test_a_hook_that_is_added_between_two_landings_of_one_instant_hears_the_second():
    room, tiles = patrolling_room()
    heard, layer = [], room.things.dynamic_layer
    tiles[1].mover.add_hook(
        on_step_end=lambda *_: layer.add_hook(on_move_tile=lambda tile, *_: heard.append(tile))
    )
    room.world.advance(0.1)
    assert heard == [tiles[2]]
