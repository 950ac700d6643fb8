"""What marks, digests and hashes keep from the last time is never stale, not even in spelling."""

import json
from dataclasses import dataclass, field

import pytest

import tilestep as ts
from tilestep import FaceDirection as D
from tilestep.history._replay.digests import _text_of
from tilestep.history._undo.pile import Moment
from tilestep.world._plain import canonical, in_order
from unit.motion.rooms import Room, build


def assert_nothing_is_stale(world):
    fresh = world.snapshot()
    assert canonical(world.snapshot_with(world.state_parts.capture())) == canonical(fresh)
    assert canonical(Moment.of(world, None).snapshot()) == canonical(fresh)
    for name, data in fresh["state"].items():
        if name.startswith("floor:"):
            rows = [
                [it[k] for k in ("name", "z_index", "origin", "tiles")] for it in data["layers"]
            ]
            assert _text_of(world, name) == canonical(rows)
        else:
            assert world.state_parts[name].state_text(canonical) == canonical(data)


def cellar():
    room = Room("@...", rest_other_floors=True)
    build(room.realm, ".... ....", "cellar")
    layer = room.realm.terrain("cellar").floor.layers[-1].dynamic_layer
    monster = ts.spawn_actor(room.realm, layer.create_dynamic(20, 0, 0), ts.MonsterSpec(max_hp=5))
    guard = room.realm.add(layer.create_dynamic(23, 0, 1))
    guard.mover.step(D.RIGHT).step(D.LEFT).loop().start()
    room.world.advance(0.1)
    return room.world, monster, guard


CHANGES = {
    "hurt": lambda monster, guard: monster.take_damage(1),
    "killed": lambda monster, guard: monster.take_damage(9),
    "target": lambda monster, guard: monster.set_target(1),
    "state": lambda monster, guard: monster.enter_state("chase"),
    "spec": lambda monster, guard: setattr(monster, "spec", ts.MonsterSpec(sight=1)),
    "planned": lambda monster, guard: monster.entity.tile.mover.step(D.RIGHT),
    "loop": lambda monster, guard: monster.entity.tile.mover.loop(),
    "moved": lambda monster, guard: guard.tile.set_pos(2, 1),
    "turned": lambda monster, guard: guard.mover.set_face_dir(D.UP),
    "way": lambda monster, guard: guard.mover.set_move_dir(D.UP),
    "number": lambda monster, guard: guard.tile.set_num(24),
    "setting": lambda monster, guard: guard.mover.config(ignore_terrain=True),
    "waits": lambda monster, guard: setattr(guard, "waits", 1),
    "pushing": lambda monster, guard: setattr(guard, "pushing", ts.Pushing.SINGLE),
    "pushed": lambda monster, guard: guard.mover.controller.push(ts.Dir(D.UP)),
    "stopped": lambda monster, guard: guard.mover.controller.stop(),
    "rule": lambda monster, guard: guard.terrain.set_cell_rule(3, 0, ts.TileRule(solid=True)),
    "order": lambda monster, guard: guard.tile.layer.map_layer.set_z_index(9),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_on_a_resting_floor_is_seen(change):
    world, monster, guard = cellar()
    assert_nothing_is_stale(world)
    before = world.hash()
    CHANGES[change](monster, guard)
    assert_nothing_is_stale(world)
    assert world.hash() != before


def test_the_hash_does_not_remember_how_an_equal_number_was_spelt():
    world, monster, _ = cellar()
    mover = monster.entity.tile.mover
    for speed in (200, 200.0, 200):
        mover.clear().speed(speed)
        assert_nothing_is_stale(world)


def test_what_a_mixin_adds_to_a_monster_is_seen():
    class Moody(ts.BaseMonster):
        mood = 0

        def snapshot(self):
            return super().snapshot() | {"mood": self.mood}

    class Cyclops(ts.MonsterActor, Moody):
        pass

    room = Room("@...")
    system, tile = ts.ActorSystem.of(room.world), room.realm.add(room.tile(2, 0, 20)).tile
    troll = Cyclops(ts.MonsterSpec())
    troll.bind_entity(system.spawn("monster", tile=tile))
    system.add(troll)
    for troll.mood in range(2):
        assert (
            json.loads(system.world.state_parts["actors"].state_text(canonical))["actors"][0][
                "mood"
            ]
            == troll.mood
        )


@dataclass
class Grudge:
    against: list[int] = field(default_factory=list)

    def snapshot(self):
        return "the game's own, which the kit never asks for"


class Troll(ts.MonsterActor, state=Grudge):
    pass


def test_changes_of_players_drops_swords_and_records_are_seen():
    room = Room("@...")
    world, system, spec = room.world, ts.ActorSystem.of(room.world), ts.MonsterSpec()
    troll = ts.spawn_actor(room.realm, room.tile(3, 0, 20), spec, actor=Troll(spec))
    player = ts.spawn_actor(room.realm, room.tile(2, 0, 20), ts.PlayerSpec())
    loose, sword, drops = system.spawn("loose"), ts.ThrownSword(system), ts.Drops.of(world)
    seen = {}
    for change in (
        lambda: None,
        lambda: troll.state.against.append(1),
        lambda: player.inventory.add("coin"),
        lambda: player.take_damage(1),
        lambda: setattr(player, "revival_point", ("cellar", 1, 1)),
        lambda: loose.move(0.5, 0),
        lambda: setattr(loose, "velocity", (-0.0, 0.0)),
        lambda: setattr(loose, "floor", "cellar"),
        lambda: setattr(troll.entity, "spatial", False),
        lambda: drops.place("coin", 1, troll.entity.tile.layer, (1, 0)),
        lambda: system.remove_entity(next(iter(drops)).entity),
        lambda: sword.throw(loose, D.RIGHT),
        lambda: system.remove_entity(loose),
    ):
        change()
        assert_nothing_is_stale(world)
        assert seen.setdefault(world.hash(), change) is change


def test_emptying_the_snapshot_of_a_part_leaves_the_world_alone():
    def empty(data):
        if isinstance(data, dict | list):
            for item in list(data.values() if isinstance(data, dict) else data):
                empty(item)
            data.clear()

    room = Room("@...")
    world, steering = room.world, ts.Steering.of(room.realm)
    room.hero.terrain.set_cell_rule(3, 0, ts.TileRule(solid=True))
    world.send("hero.press", D.RIGHT)
    world.tick()
    before = world.hash()
    for part in room.realm, room.hero.terrain.floor, steering:
        empty(part.snapshot())
    assert world.hash() == before


def test_an_undo_reads_an_actors_old_text_right_whatever_has_changed_since():
    world = ts.World()
    realm, system = ts.Realm(world), ts.ActorSystem.of(world)
    layer = ts.Floor(6, 1, name="f", world=world).add_layer("a").dynamic_layer
    monsters = [
        ts.spawn_actor(realm, layer.create_dynamic(2, x, 0), ts.MonsterSpec(max_hp=9))
        for x in range(5)
    ]
    system.spawn("loose")
    text, then = system.state_text(in_order), json.loads(canonical(system.snapshot()))
    for change in (lambda: None, lambda: monsters[1].take_damage(1), monsters[2].on_death):
        for refresh in (change, system.capture_state, lambda: system.state_text(in_order)):
            refresh()
            assert system.read_state_text(text) == then
    assert system.read_state_text(text)["actors"][0] is system.capture_state()["actors"][0]
