"""A save of format 1 loads for good. When this fails, add an upgrade; leave the file as it is."""

import runpy
from pathlib import Path

from tilestep import ActorSystem, BattleState, Drops, FaceDirection, Space

FOLDER = Path(__file__).with_name("saves")
Castle = runpy.run_path(FOLDER / "castle.py")["Castle"]


def loaded():
    castle = Castle(FOLDER)
    slot = castle.saves.load("version1")
    assert (slot.info, round(slot.play_time, 2)) == ({"place": "The cellar"}, 1.85)
    actors = ActorSystem.of(castle.world).actors
    return castle, next(it for it in actors if getattr(it, "monster_id", "") == "ogre")


def test_it_has_the_state_that_was_saved():
    castle, ogre = loaded()
    world, knight, hero = castle.world, castle.knight, castle.realm.hero
    assert (world.tick_count, world.random.random()) == (111, 0.8841197954362969)
    assert (castle.gold, castle.hall.cells[0].tolist()) == (10, [0, 0, 0, 2, 1])
    assert (hero.terrain.floor.name, hero.tile.x, hero.tile.y) == ("cellar", 0, 0)
    assert hero.tile.face_direction is FaceDirection.RIGHT and not hero.mover.moving
    assert (knight.hp, knight.inventory.count("potion"), knight.entity.tile) == (18, 2, hero.tile)
    assert (ogre.ai_state, ogre.target_id, ogre.entity.cell) == ("chase", knight.entity.id, (0, 1))
    assert castle.rat.system is None and [drop.item for drop in Drops.of(world)] == ["cheese"]
    assert castle.sword.flying and castle.sword.thrower is knight.entity
    assert Space.of(world).collision_rule(knight.entity, castle.moat.runner.entity) is False
    assert castle.moat.state_of("gate") is BattleState.FIGHTING


def test_it_plays_on():
    castle, ogre = loaded()
    (eel,) = castle.moat.enemies_of("gate")
    eel_x = eel.position[0]
    castle.world.advance(0.35)
    assert castle.sentry.x == 3 and eel.position[0] < eel_x
    castle.world.advance(3.5)
    assert (castle.knight.hp, ogre.hp, castle.sword.flying) == (18, 29, True)
    castle.world.advance(1.5)
    assert (castle.knight.hp, castle.sword.flying) == (16, False)
