import gc
import sys

import pytest
from pytest import approx

import tilestep as ts
from tilestep import FaceDirection
from unit.collision.arenas import Arena

RIGHT, DOWN = FaceDirection.RIGHT, FaceDirection.DOWN


def test_each_flight_hurts_each_monster_once_and_never_the_thrower():
    arena = Arena()
    thrower, *others = (arena.monster(arena.spawn("monster", x, 0)) for x in (0, 0.5, 3, 5, 7))
    sword = ts.ThrownSword(arena.system, damage=2)
    for hp in 8, 6:
        assert sword.throw(thrower.entity, RIGHT)
        assert not sword.throw(thrower.entity, DOWN)
        arena.world.advance(1)
        assert [monster.hp for monster in (thrower, *others)] == [10, hp, hp, hp, 10]
        assert sword.entity.position == approx((5, 0), abs=1e-12)
        assert (sword.flying, sword.entity.spatial, arena.space.rule_count) == (False, False, 0)


def test_it_inherits_the_velocity_of_a_walking_thrower():
    arena = Arena("........ " * 8)
    hero, sword = arena.walker("player", 0, 0), ts.ThrownSword(arena.system)
    hero.tile.mover.speed(250).step(DOWN).start()
    arena.world.advance(0.125)
    sword.throw(hero, (3, 0))
    arena.world.advance(0.125)
    assert sword.entity.velocity == (8, 4)
    assert sword.entity.position == approx((1.5, 1.5))


def test_a_throw_that_the_throwers_velocity_cancels_lands():
    arena = Arena()
    sword = ts.ThrownSword(arena.system)
    sword.throw(arena.body(0, 0, -8).entity, RIGHT)
    arena.world.tick()
    assert not sword.flying


def test_a_wall_ends_the_flight():
    arena = Arena("..#..")
    safe, sword = arena.monster(arena.walker("monster", 3, 0)), ts.ThrownSword(arena.system)
    sword.throw(arena.walker("player", 0, 0), RIGHT)
    arena.world.advance(1)
    assert (safe.hp, sword.flying, sword.entity.position) == (10, False, (1.75, 0.5))


@pytest.mark.parametrize(
    ("wait", "row", "hp"), [(0.1, 1, 10), (0.5, 1, 9), (0.5, 0, 9), (0.9, 0, 10)]
)
def test_it_hits_a_monster_where_it_is_in_mid_step(wait, row, hp):
    arena = Arena("..... .....")
    monster, sword = (
        arena.monster(arena.walker("monster", 3, 0)),
        ts.ThrownSword(arena.system, speed=900),
    )
    monster.entity.tile.mover.speed(1000).step(DOWN).start()
    arena.world.advance(wait)
    sword.throw(arena.walker("player", 0, row), RIGHT)
    arena.world.tick()
    assert monster.hp == hp


def test_a_walker_that_crosses_a_body_within_one_tick_meets_it():
    arena = Arena("." * 12, tick_rate=1)
    calls, bat = arena.record("ball", "bat"), arena.walker("bat", 3, 0)
    arena.body(3.25, 0.5, size=(0.1, 0.1))
    bat.tile.mover.speed(600).step(RIGHT, 2).start()
    arena.world.tick()
    assert len(calls) == 1


def test_removing_it_in_flight_leaves_nothing():
    arena = Arena()
    before, hero = arena.space.snapshot(), arena.spawn("player", 0, 0)
    arena.spawn("monster", 2, 0)
    sword = ts.ThrownSword(arena.system)
    sword.add_hook(on_hit=lambda sword, entity: sword.remove())
    sword.throw(hero, RIGHT)
    arena.world.advance(1)
    assert arena.space.snapshot() == before
    with pytest.raises(ValueError, match="removed"):
        sword.throw(hero, RIGHT)


def test_after_100_000_throws_rules_and_memory_are_where_they_began():
    arena = Arena()
    hero, monster = arena.spawn("player", 0, 0), arena.monster(arena.spawn("monster", 2, 0), 10**6)
    swords = [ts.ThrownSword(arena.system, speed=600) for _ in range(100)]

    def blocks_after(rounds):
        for _ in range(rounds):
            for sword in swords:
                sword.throw(hero, RIGHT)
            arena.world.tick()
        gc.collect()
        return sys.getallocatedblocks()

    state, before = arena.space.snapshot(), blocks_after(10)
    assert blocks_after(1000) - before < 200
    assert (arena.space.snapshot(), monster.hp) == (state, 10**6 - 101_000)


def play(fps, gravity=9):
    arena = Arena("........ ....#... ........ ........", seed=3)
    world, hero, sword = arena.world, arena.walker("player", 0, 2), ts.ThrownSword(arena.system)
    monster, hashes = arena.monster(arena.walker("monster", 3, 0), 99), []
    monster.entity.tile.mover.speed(430).step(DOWN, 3).start()
    arena.body(6.5, 0.5, -1, gravity=(0, gravity))
    world.add_hook(
        on_tick=lambda _: sword.throw(hero, (1, world.random.uniform(-0.3, 0.3))),
        on_tick_end=lambda _: world.tick_count % 20 or hashes.append(world.hash()),
    )
    while world.tick_count < 120:
        world.advance(1 / fps)
    assert monster.hp < 99
    return tuple(hashes)


def test_one_hash_at_any_frame_rate():
    assert play(30) == play(60) == play(144) != play(60, gravity=8)


@pytest.mark.parametrize("delay", [0, 3])
def test_a_long_jump_that_lands_within_the_tick_is_met_on_its_way(delay):
    arena = Arena("." * 60, tick_rate=1)
    calls, bat = arena.record("ball", "bat"), arena.walker("bat", 0, 0)
    for x in range(50, 56):
        arena.walker("bat", x, 0)
    arena.body(9.5, 0.5)
    arena.world.advance(delay)
    bat.tile.mover.speed(20).jump(40, 0).start()
    arena.world.tick()
    assert (bat.cell, [other for _, other in calls]) == ((40, 0), [bat])


def test_a_sword_thrown_again_as_it_hits_hurts_the_same_monster_again():
    arena = Arena()
    thrower, target = arena.spawn("player", 0, 0), arena.monster(arena.spawn("monster", 2, 0))
    sword = ts.ThrownSword(arena.system)

    def again(sword, entity):
        sword.land()
        if target.hp > 7:
            sword.throw(thrower, RIGHT)

    sword.add_hook(on_hit=again)
    sword.throw(thrower, RIGHT)
    arena.world.advance(3)
    assert (target.hp, arena.space.rule_count) == (7, 0)
