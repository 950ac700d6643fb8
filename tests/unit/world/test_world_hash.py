"""The same seed and commands give the same state. All new state belongs in `play`."""

import json
import os
import subprocess
import sys

import pytest

import tilestep as ts
from tilestep import FaceDirection as D

LAST_TICK = 200


class Biter(ts.BaseMonster):
    def on_patrol(self):
        for other in self.system.interest.query(self.entity, 2.5, kind="prey")[:1]:
            self.set_target(other.id)
            self.enter_state("attack")

    def on_attack(self):
        world = self.system.world
        self.system.actor_of(self.target_id).take_damage(world.random.randrange(4))
        self.system.spawn("crumb", *self.entity.position, floor=self.entity.floor)
        self.enter_state("patrol")


def add_actors(world, hunter, hunted):
    system, biter, prey = ts.ActorSystem.of(world), Biter("biter", 5), ts.BasePlayer(20)
    for actor, kind, tile in (biter, "biter", hunter), (prey, "prey", hunted):
        actor.bind_entity(system.spawn(kind, tile=tile))
        system.add(actor)
    system.interest.watch(prey.entity, 2, on_leave=lambda other: prey.heal(1))
    return prey


def play(fps=None, seed=1, last_direction=D.UP):
    """The hash at every tenth tick of a small game."""
    world, hashes = ts.World(seed), []
    floor = ts.Floor(8, 8, world=world)
    floor.set_face_binder(ts.RoleFaceBinder([ts.FaceGroup(D.DOWN, {D.DOWN: 1, D.LEFT: 2})]))
    layer = floor.add_layer("things")
    layer.set_block(9, 5, 5)
    hero, guard, rat = (layer.dynamic_layer.create_dynamic(1, x, 0) for x in range(3))
    guard.mover.speed(73).step(D.LEFT, 2).jump(2, 0, rel=True).loop().start()

    async def wander():
        while True:
            await rat.mover.speed(41).step(world.random.choice(list(D))).run()
            await world.sleep(world.random.random() / 10)

    async def push():
        box = layer.dynamic_layer.transfer_to_dynamic(5, 5)
        await box.mover.step(D.LEFT).run()
        box.to_static()

    rules = {1: ts.TileRule(pushable=True), 2: ts.TileRule(slippery=True)}
    stairs = {"hall": {(2, 0): ts.TileRule(stairs=ts.Stairs("cellar", (0, 0)))}}
    realm = ts.Realm(world, ts.RuleBook(rules, stairs), timing=ts.Timing.TURNS)
    hall = ts.Floor(name="hall", world=world).add_layer("a", [[0, 1, 0, 0], [0, 2, 2, 0]])
    cellar = ts.Floor(2, 2, name="cellar", world=world).add_layer("a")
    player = realm.add_hero(hall.dynamic_layer.create_dynamic(3, 0, 0), groups=["x", "y", "z"])
    skater = realm.add(hall.dynamic_layer.create_dynamic(3, 0, 1), waits=True)
    skater.mover.speed(37).step(D.RIGHT).step(D.LEFT).loop().start()
    world.on_command("shove", lambda: player.tile.step(D.RIGHT))
    for tick in (7, 45):
        world.send("shove", tick=tick)

    prey = add_actors(world, guard, hero)
    world.spawn(wander())
    world.on_command("walk", lambda direction: hero.step(direction))
    world.on_command("push", push)
    world.send("push", tick=33)
    for tick, direction in [(3, D.LEFT), (5, D.UP), (9, D.RIGHT_DOWN), (150, last_direction)]:
        world.send("walk", direction, tick=tick)
    world.add_hook(on_tick_end=lambda _: world.tick_count % 10 or hashes.append(world.hash()))
    while world.tick_count < LAST_TICK:
        world.tick() if fps is None else world.advance(1 / fps)
    assert (layer.get_block(4, 5), hero.x) == (9, 0)
    assert (hall.get_block(3, 0), player.tile.layer.map_layer, realm.turn) == (1, cellar, 2)
    assert prey.is_dead
    return hashes[: LAST_TICK // 10]


@pytest.mark.parametrize("fps", [10, 30, 60, 144])
def test_every_frame_rate_gives_the_hashes_of_bare_ticks(fps):
    assert play(fps) == play()


def test_another_seed_or_command_gives_another_hash():
    assert len({play()[-1], play(seed=2)[-1], play(last_direction=D.DOWN)[-1]}) == 3


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_gives_the_same_hash(hash_seed):
    code = "import runpy, sys; print(runpy.run_path(sys.argv[1])['play']()[-1])"
    env = os.environ | {"PYTHONHASHSEED": hash_seed}
    output = subprocess.check_output([sys.executable, "-c", code, __file__], env=env, text=True)
    assert output.strip() == play()[-1]


def small_world():
    world = ts.World()
    layer = ts.Floor(2, 2, world=world).add_layer("a")
    return world, layer, layer.dynamic_layer.create_dynamic(1, 0, 0)


@pytest.mark.parametrize(
    "change",
    [
        lambda world, layer, tile: world.tick(),
        lambda world, layer, tile: world.new_id(),
        lambda world, layer, tile: world.random.random(),
        lambda world, layer, tile: layer.set_block(1, 1, 1),
        lambda world, layer, tile: layer.set_z_index(1),
        lambda world, layer, tile: layer.resize(2, 2, (-1, 0)),
        lambda world, layer, tile: tile.set_pos(0, 1),
        lambda world, layer, tile: tile.set_num(2),
        lambda world, layer, tile: tile.set_face_direction(D.UP),
        lambda world, layer, tile: tile.mover.step(D.UP),
        lambda world, layer, tile: tile.mover.start(),
        lambda world, layer, tile: world.run(tile.mover.speed(5).run()),
    ],
)
def test_each_part_of_the_state_is_in_the_hash(change):
    world, layer, tile = small_world()
    before = world.hash()
    change(world, layer, tile)
    assert world.hash() != before


@pytest.mark.parametrize(
    "change",
    [
        lambda realm, walker: walker.mover.config(auto_save=True),
        lambda realm, walker: setattr(walker, "pushing", ts.Pushing.CHAIN),
        lambda realm, walker: setattr(walker, "waits", True),
        lambda realm, walker: setattr(realm, "timing", ts.Timing.TURNS),
        lambda realm, walker: setattr(realm, "diagonals", ts.Diagonals.NONE),
        lambda realm, walker: realm.add_hero(walker.tile),
        lambda realm, walker: walker.terrain.set_cell_rule(1, 1, ts.TileRule(solid=True)),
    ],
)
def test_each_part_of_the_rules_is_in_the_hash(change):
    world, _, tile = small_world()
    realm = ts.Realm(world)
    walker = realm.add(tile)
    before = world.hash()
    change(realm, walker)
    assert world.hash() != before


@pytest.mark.parametrize(
    "change",
    [
        lambda system, monster: monster.take_damage(1),
        lambda system, monster: setattr(monster, "max_hp", 9),
        lambda system, monster: monster.set_target(1),
        lambda system, monster: monster.enter_state("chase"),
        lambda system, monster: monster.bind_entity(None),
        lambda system, monster: monster.entity.move(0.25, 0),
        lambda system, monster: setattr(monster.entity, "spatial", False),
        lambda system, monster: setattr(monster.entity, "floor", "cellar"),
        lambda system, monster: setattr(monster.entity, "velocity", (1, 0)),
        lambda system, monster: system.interest.watch(monster.entity, 1),
        lambda system, monster: system.add(ts.BaseNPC("smith")),
        lambda system, monster: system.remove(monster),
    ],
)
def test_each_part_of_the_actors_is_in_the_hash(change):
    system, monster = ts.ActorSystem(ts.World()), ts.BaseMonster("rat", 5)
    monster.bind_entity(system.spawn("monster"))
    system.add(monster)
    before = system.world.hash()
    change(system, monster)
    assert system.world.hash() != before


def test_looking_changes_nothing_and_the_snapshot_is_plain_data():
    world, _, tile = small_world()
    before = world.snapshot()
    assert not tile.mover.moving
    assert world.snapshot() == before == json.loads(json.dumps(before))


def test_a_game_adds_state_of_its_own():
    class Purse:
        coins = 3

        def snapshot(self):
            return self.coins

    world, purse = ts.World(), Purse()
    world.add_state("purse", purse)
    assert world.snapshot()["state"] == {"purse": 3}
    assert (world.has_state("purse"), world.has_state("bag")) == (True, False)
    with pytest.raises(ValueError, match="already has"):
        world.add_state("purse", purse)
    purse.coins = {"gold"}
    with pytest.raises(TypeError, match="not plain data"):
        world.hash()
