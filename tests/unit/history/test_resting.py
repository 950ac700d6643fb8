"""With `rest_other_floors`, monsters and endless runs wait for the hero."""

import pytest

import tilestep as ts
from tilestep import FaceDirection as D
from unit.motion.rooms import Room, build


class House(Room):
    def __init__(self, rest=True):
        super().__init__("@... ....", rest_other_floors=rest)
        realm = self.realm
        build(realm, " ".join(["." * 12] * 12), "cellar")
        self.layer = layer = realm.terrain("cellar").floor.layers[-1].dynamic_layer
        spec = ts.MonsterSpec(patrol=ts.Patrol.RANDOM, pause=0)
        slime = ts.spawn_actor(realm, layer.create_dynamic(20, 8, 8), spec).entity.tile
        self.guard = realm.add(layer.create_dynamic(23, 0, 1))
        self.guard.mover.step(D.RIGHT, 2).step(D.LEFT, 2).loop().start()
        cat = realm.add(layer.create_dynamic(24, 8, 1))
        cat.mover.push([ts.Wander(radius=1)]).start()
        self.tiles = slime, self.guard.tile, cat.tile

    def who_moves(self):
        self.world.advance(1)
        seen = []
        for _ in range(180):
            self.world.tick()
            seen.append([(tile.x, tile.y) for tile in self.tiles])
        return [len(set(cells)) > 1 for cells in zip(*seen, strict=True)]


def test_without_the_option_all_floors_run():
    assert House(rest=False).who_moves() == [True] * 3


def test_they_rest_until_the_hero_comes_and_again_when_he_has_gone():
    house = House()
    assert house.who_moves() == [False] * 3
    house.hero.change_floor("cellar", 0, 11)
    assert house.who_moves() == [True] * 3
    house.hero.change_floor("room", 0, 0)
    assert house.who_moves() == [False] * 3
    state = house.world.snapshot()["state"]
    house.world.advance(5)
    assert house.world.snapshot()["state"] == state


@pytest.mark.parametrize(
    "wake",
    [
        lambda house: house.layer.adopt(house.hero.tile, 0, 11),
        lambda house: house.hero.tile.delete(),
        lambda house: house.realm.add_hero(house.layer.create_dynamic(9, 0, 11)),
    ],
)
def test_they_wake_however_the_hero_comes_or_ends(wake):
    house = House()
    house.world.advance(1)
    wake(house)
    assert house.who_moves() == [True] * 3


def test_one_that_is_put_on_the_floor_of_the_hero_wakes_alone():
    house = House()
    house.world.advance(1)
    house.guard.change_floor("room", 0, 1)  # This ends its run.
    house.world.tick()
    house.guard.mover.step(D.RIGHT).step(D.LEFT).loop().start()
    assert house.who_moves() == [False, True, False]


def test_a_resting_run_can_be_stopped_and_one_that_ends_does_not_rest():
    house = House()
    house.world.advance(1)

    async def send_away():
        assert await house.guard.mover.controller.stop() is ts.EndReason.STOPPED
        await house.guard.mover.step(D.DOWN, 2).run()

    house.world.run(send_away(), limit=2)
    assert house.guard.cells == ((0, 3),)


def test_a_restored_world_rests_and_wakes_as_the_first_does():
    one, two = House(), House()
    one.hero.change_floor("cellar", 0, 11)
    one.world.advance(0.75)
    one.hero.change_floor("room", 0, 0)
    one.world.advance(2)
    two.world.restore(one.world.snapshot())
    for house in (one, two):
        assert house.who_moves() == [False] * 3
        house.hero.change_floor("cellar", 0, 11)
        assert house.who_moves() == [True] * 3
    assert one.world.hash() == two.world.hash()
