"""A tick leaves out monsters that have nothing to do, and nobody can tell."""

import random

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


def test_a_death_a_stun_or_a_newcomer_wakes_no_other_monster(monkeypatch):
    world, monsters = field(ts.MonsterActor, ts.Timing.REAL_TIME)
    for monster in monsters:
        monster.stun(5)
    world.advance(0.5)
    update, needless = ts.BaseMonster.update, []

    def counting(monster):
        needless.append(monster.snapshot()["wake"] > world.now)
        update(monster)

    monkeypatch.setattr(ts.BaseMonster, "update", counting)
    monsters[0].take_damage(99)
    monsters[1].stun(6)
    ts.ActorSystem.of(world).add(ts.BaseNPC("newcomer"))
    world.advance(0.5)
    assert len(needless) >= 7 and not any(needless)


@pytest.mark.parametrize("seed", range(4))
def test_a_round_calls_those_who_were_there_at_its_start_and_still_are(seed, caplog):
    chance, called, gone = random.Random(seed), [], set()

    class Meddler(ts.BaseActor):
        def update(self):
            assert self not in gone
            called.append(self)
            if chance.random() < 0.4:
                gone.add(other := chance.choice(system.actors))
                system.remove(other)
                system.add(chance.choice([other, Meddler()]))

    world = ts.World()
    system = ts.ActorSystem.of(world)
    for _ in range(9):
        system.add(Meddler())
    for _ in range(40):
        before = system.actors
        called.clear()
        gone.clear()
        world.tick()
        assert called == [it for it in before if it in called or it not in gone]
        assert caplog.records == []
