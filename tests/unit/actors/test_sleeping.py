"""A tick leaves out monsters that have nothing to do, and nobody can tell."""

import numpy as np
import pytest

import tilestep as ts


class Watchful(ts.MonsterActor):
    def on_patrol(self):
        CALLS.append(self)
        super().on_patrol()


CALLS = []


def field(kind, timing):
    world = ts.World(seed=3)
    realm, system = ts.Realm(world, timing=timing), ts.ActorSystem.of(world)
    layer = ts.Floor(name="field", world=world).add_layer("all", np.zeros((20, 20), int))
    tiles = layer.dynamic_layer
    hero = ts.spawn_actor(realm, tiles.create_dynamic(2, 1, 1), ts.PlayerSpec())
    monsters = [kind(ts.MonsterSpec()) for _ in range(8)]
    for n, monster in enumerate(monsters):
        tile = tiles.create_dynamic(3, 3 + 2 * n, 3 + n)
        realm.add(tile)
        monster.bind_entity(system.spawn("monster", tile=tile))
        system.add(monster)
    hero.entity.tile.mover.wander().start()
    return world, monsters


def test_a_method_that_is_overridden_runs_on_every_tick():
    world, monsters = field(Watchful, ts.Timing.REAL_TIME)
    CALLS.clear()
    for _ in range(20):
        world.tick()
    assert CALLS.count(monsters[-1]) == 20


@pytest.mark.parametrize("timing", ts.Timing)
def test_sleepers_act_as_those_that_are_always_called(timing):
    def story(kind):
        world, monsters = field(kind, timing)
        for _ in range(240):
            world.tick()
            yield [(m.entity.position, m.ai_state, m.snapshot()["wake"]) for m in monsters]

    assert list(story(ts.MonsterActor)) == list(story(Watchful))
