"""What undo costs: memory for 10,000 moves, and processor time for a mark and an undo."""

import gc
import random
import time
import tracemalloc

import numpy as np

import tilestep as ts
from harness.bench import Row

WALL, BOX = 1, 2
RULES = ts.RuleBook({WALL: ts.TileRule(solid=True, opaque=True), BOX: ts.TileRule(pushable=True)})
WAYS = tuple(ts.FaceDirection)[1:5]


def build(side, floors=1, monsters=0, rest=False):
    """Floors of two layers, with a box on one cell in eight, and the hero in the middle."""
    world, chance = ts.World(), np.random.default_rng(1)
    realm, layers = ts.Realm(world, RULES, rest_other_floors=rest), []
    for number in range(floors):
        floor = ts.Floor(name=f"floor {number}", world=world)
        floor.add_layer("ground", chance.integers(10, 20, (side, side)))
        layers.append(floor.add_layer("things", (chance.random((side, side)) < 1 / 8) * BOX))
        realm.add_floor(floor)

    def spawn(layer, x, y, spec):
        layer.set_block(0, x, y)
        ts.spawn_actor(realm, layer.dynamic_layer.create_dynamic(9, x, y), spec)

    spawn(layers[0], side // 2, side // 2, ts.PlayerSpec(max_hp=10**6))
    for number in range(monsters):
        spawn(layers[number % floors], number % side, 3 * (number // floors), ts.MonsterSpec())
    ts.Steering.of(realm)
    return realm


def moves(realm, count):
    """Taps a free direction, `count` times, and yields after each whether it pushed."""
    world, hero, chance = realm.world, realm.hero, random.Random(1)
    for _ in range(count):
        way = chance.choice([way for way in WAYS if not hero.blocked(way)] or WAYS)
        pushes = hero.blocked(way, push=False) is not None
        world.send("hero.press", way)
        world.send("hero.release", way)
        world.advance(0.15)
        yield pushes


def memory():
    realm = build(256)
    start = realm.world.snapshot()["state"]["floor:floor 0"]
    tracemalloc.start()
    undo = ts.Undo.of(realm.world)
    pushes = sum(moves(realm, 10_000))
    gc.collect()
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    # All in one tick, to show that every move was kept.
    for _ in range(10_000):
        realm.world.send("history.undo")
    realm.world.tick()
    assert realm.world.snapshot()["state"]["floor:floor 0"] == start and not undo.can_undo
    return Row(
        f"10,000 moves ({pushes} pushes) on 256 x 256, to the limit", used / 1e6, 20, "MB", 1
    )


def timed(work):
    start = time.thread_time()
    work()
    return (time.thread_time() - start) * 1000


def times(name, realm):
    world, marks, undos = realm.world, [], []
    undo = ts.Undo.of(world)
    undo.enabled = False
    for _ in moves(realm, 100):
        undo.enabled = True
        marks.append(timed(undo.mark))
        undo.enabled = False
    undo.enabled = True
    for _ in range(15):
        undos.append(timed(undo.undo))
        world.tick()
    yield Row(f"a mark, {name}, to the limit", marks, 1, "ms", 1)
    yield Row(f"an undo, {name}, to a frame", undos, 1000 / 60, "ms", 1)


def measure(make_project):
    yield from times("256 x 256", build(256))
    yield from times("8 floors and 60 actors", build(48, floors=8, monsters=59))
    yield from times("100 floors resting, 300 actors", build(48, 100, monsters=299, rest=True))
    yield memory()
