"""The world of `version1.save`. `python castle.py FOLDER` plays it, and writes such a save.

The committed file is never written again: it stands for the saves that players already have.
"""

import sys

from tilestep import (
    ActorSystem,
    FaceDirection,
    Floor,
    Realm,
    Saves,
    Space,
    StagePlay,
    Steering,
    ThrownSword,
    World,
    load_actors,
    load_rules,
    load_stage,
    spawn_actor,
)

LEFT, RIGHT, DOWN = FaceDirection.LEFT, FaceDirection.RIGHT, FaceDirection.DOWN
WALL, BOX, COIN = 1, 2, 3
RULES = """
rules:
  1: [solid, opaque]
  2: pushable
  3: {on_enter: collect}
cells:
  hall:
    - {at: [2, 1], stairs: {floor: cellar, to: [0, 0], face: right}}
"""
ACTORS = """
monsters:
  rat: {max_hp: 1, patrol: stand, sight: 0, drops: [{item: cheese, num: 7}]}
  ogre: {max_hp: 30, damage: 2, patrol: stand, sight: 9, chase_speed: 4, cooldown: 5}
players:
  knight: {max_hp: 20, items: {potion: 2}}
"""
STAGE = """
map moat
world 1600 720
camera 0 0 1600 720
player_spawn 650 610
collision 0 610 1600 110
battle_zone gate 640 0 64 720 640 0 640 720
spawn eel 1200 610
endbattle_zone
"""


class Castle:
    def __init__(self, folder):
        world = self.world = World(2026)
        self.gold, self.specs = 0, load_actors("actors.yaml", text=ACTORS)
        self.realm = Realm(world, load_rules("rules.yaml", text=RULES), load_floor=self.dig)
        self.realm.on_trigger("collect", self.collect)
        cells = [[0, COIN, BOX, 0, WALL], [0] * 5, [0] * 5, [0] * 5]
        self.hall = Floor(name="hall", world=world).add_layer("things", cells)
        create = self.hall.dynamic_layer.create_dynamic
        self.knight = spawn_actor(self.realm, create(9, 0, 0), self.specs["knight"])
        self.rat = spawn_actor(self.realm, create(8, 4, 2), self.specs["rat"])
        self.sentry = create(6, 0, 3)
        self.sword = ThrownSword(ActorSystem.of(world), speed=1)
        self.moat = StagePlay(self.realm, load_stage("moat.map", text=STAGE))
        self.moat.add_runner()
        Steering.of(self.realm)
        world.add_state("purse", self)
        self.saves = Saves(world, folder)

    def dig(self, name):
        floor = Floor(6, 6, name=name, world=self.world)
        tile = floor.add_layer("things").dynamic_layer.create_dynamic(5, 2, 2)
        spawn_actor(self.realm, tile, self.specs["ogre"])
        return floor

    def collect(self, trigger):
        trigger.layer.set_block(0, *trigger.cell)
        self.gold += 10

    def snapshot(self):
        return {"gold": self.gold}

    def restore(self, data):
        self.gold = data["gold"]

    def play(self):
        world, hero = self.world, self.realm.hero
        self.sentry.mover.step(RIGHT, 3).step(LEFT, 3).loop().start()
        self.rat.take_damage(1)
        world.run(hero.mover.step(RIGHT, 2).step(DOWN).run())
        world.advance(1.5)
        self.sword.throw(self.knight.entity, DOWN)
        Space.of(world).add_collision_rule(self.knight.entity, self.moat.runner.entity, False)
        hero.mover.face(RIGHT).jump(5, 5).start()
        world.advance(0.05)


if __name__ == "__main__":
    castle = Castle(sys.argv[1])
    castle.play()
    castle.saves.save("version1", {"place": "The cellar"})
    print(castle.world.random.random())
