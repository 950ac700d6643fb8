"""Attacking by walking into a monster, as in a roguelike."""

import pytest

import tilestep as ts

RAT = 2


@pytest.mark.parametrize(("attacks", "rat_hp"), [(True, 7), (False, 10)])
def test_a_bump_takes_one_turn_whether_or_not_it_attacks(attacks, rat_hp):
    world = ts.World(seed=5)
    rules = ts.RuleBook({RAT: ts.TileRule(on_hit=("fight",))})
    realm = ts.Realm(world, rules, timing=ts.Timing.TURNS)
    things = ts.Floor(4, 1, world=world).add_layer("things").dynamic_layer
    player = ts.spawn_actor(realm, things.create_dynamic(1, 0, 0), ts.PlayerSpec())
    rat = ts.spawn_actor(realm, things.create_dynamic(RAT, 1, 0), ts.MonsterSpec())
    realm.on_trigger("fight", lambda trigger: attacks and player.attack())

    for _ in range(3):
        world.run(realm.hero.mover.step(ts.FaceDirection.RIGHT).run())
        world.advance(0.2)
    assert (realm.turn, player.hp, rat.hp) == (3, 97, rat_hp)


def test_a_world_tells_its_seed():
    assert ts.World(seed=5).seed == 5
