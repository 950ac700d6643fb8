"""The C that narrows a monster's searches leaves out nobody whom a full search would find."""

import random
from itertools import product

import numpy as np
import pytest

import tilestep as ts
from tilestep.actors._ready_made.player_positions import PlayerPositions
from tilestep.actors._ready_made.reach import distance_in_sight
from tilestep.paths._internal import core

SIDE = 18


def bustle(seed):
    """Walkers of several sizes, many in mid-step, and players on them, on plain tiles and free."""
    chance, world = random.Random(seed), ts.World(seed)
    realm, system = ts.Realm(world), ts.ActorSystem.of(world)
    layer = ts.Floor(name="f", world=world).add_layer("all", np.zeros((SIDE, SIDE), int))
    walkers = []
    for x, y in chance.sample(list(product(range(0, SIDE, 3), repeat=2)), 20):
        tile = layer.dynamic_layer.create_dynamic(1, x, y)
        if chance.random() < 0.85:
            size = chance.choice([(1, 1), (1, 1), (2, 3), (3, 1)])
            walkers.append(realm.add(tile, size=size, groups=chance.choice(["a", "a", "b"])))
            tile.mover.speed(chance.choice([40, 170])).wander().start()
        if chance.random() < 0.5:
            system.spawn("player", tile=tile)
    system.spawn("player", chance.random() * SIDE, chance.random() * SIDE, floor="f")
    for _ in range(8):
        world.advance(0.11)
        yield realm, system, walkers
    world.close()


@pytest.mark.parametrize("seed", range(3))
def test_the_nearest_player_is_the_nearest_of_all(seed):
    found = set()
    for realm, system, walkers in bustle(seed):
        positions = PlayerPositions(realm)
        for walker, sight in product(walkers, (0, 1.5, 4)):
            players = system.entities.values()
            ranks = [(distance_in_sight(walker, it, sight), it.id) for it in players]
            _, nearest = min((it for it in ranks if it[0] is not None), default=(0, None))
            assert positions.nearest_player(walker, sight) is system.entities.get(nearest)
            found.add(nearest)
    assert len(found) > 3


@pytest.mark.parametrize("seed", range(3))
def test_the_cells_held_around_a_walker_are_those_held_against_it(seed):
    count = 0
    for _, _, walkers in bustle(seed):
        for walker in walkers:
            (x, y), (width, height) = walker.destination, walker.size
            around = product(range(x - 2, x + width + 2), range(y - 2, y + height + 2))
            held = core.held_around(walker, 2)
            assert set(held) == walker.obstacles().intersection(around)
            count += len(held)
    assert count > 100
