"""A monster's wind-up and what a game overrides; and NPCs with a hero who is no actor."""

import json

import pytest

import tilestep as ts
from tilestep import FaceDirection

LEFT, UP, RIGHT, DOWN = tuple(FaceDirection)[1:5]
OGRE = ts.MonsterSpec("ogre", wind_up=1, cooldown=2, patrol=ts.Patrol.STAND)


def arena(kind=ts.MonsterActor, spec=OGRE, x=1, **options):
    realm = ts.Realm(world := ts.World(), **options)
    people = ts.Floor(8, 3, world=world).add_layer("people").dynamic_layer
    knight = ts.spawn_actor(realm, people.create_dynamic(1, 0, 0), ts.PlayerSpec(max_hp=10))
    ogre = ts.spawn_actor(realm, people.create_dynamic(2, x, 0), spec, actor=kind(spec))
    return world, realm.hero, knight, ogre


def test_it_strikes_after_its_wind_up_also_across_a_load():
    world, _, _, ogre = arena()
    told = []
    ogre.add_hook(on_wind_up=lambda _, cells: told.append(cells))
    world.advance(0.9)
    assert told == [ogre.aimed_cells] == [((0, 0),)]
    fresh, _, knight, twin = arena()
    fresh.restore(json.loads(json.dumps(world.snapshot())))
    assert knight.hp == 10 and twin.aimed_cells == ((0, 0),)
    for each in world, fresh:
        each.advance(0.5)
    assert (knight.hp, twin.aimed_cells, twin.can_attack) == (9, (), False)
    assert world.hash() == fresh.hash()


def test_a_step_aside_dodges_and_a_stun_breaks_it_off():
    world, hero, knight, ogre = arena()
    world.advance(0.5)
    world.run(hero.mover.step(DOWN).run())
    world.advance(1)
    assert knight.hp == 10 and not ogre.can_attack
    world.advance(2)
    assert ogre.aimed_cells == ((0, 1),)
    ogre.stun(3)
    world.advance(2.9)
    assert (knight.hp, ogre.aimed_cells) == (10, ())
    world.advance(1.2)
    assert knight.hp == 9


def test_by_turns_the_wind_up_is_a_turn():
    world, hero, knight, ogre = arena(timing=ts.Timing.TURNS)
    world.run(hero.realm.pass_turn())
    assert ogre.aimed_cells and knight.hp == 10
    world.run(hero.realm.pass_turn())
    assert knight.hp == 9


def test_a_kind_of_ones_own_aims_strikes_and_approaches_its_own_way():
    struck = []

    class Archer(ts.MonsterActor):
        def aim(self, target):
            x, y = self.entity.tile.walker.destination
            return [(column, y) for column in range(x)] if y == 2 else []

        def strike(self, cells):
            struck.append(cells)
            super().strike(cells)

        def approach(self, target):
            return DOWN

    world, hero, knight, archer = arena(Archer, x=3)
    world.advance(1.5)
    assert archer.entity.tile.face_direction is LEFT
    world.run(hero.mover.step(DOWN, 2).run())
    world.advance(1)
    assert struck == [((0, 2), (1, 2), (2, 2))] and knight.hp == 9


def test_a_monster_without_one_has_the_snapshot_that_it_always_had():
    world, _, knight, slime = arena(spec=ts.MonsterSpec())
    world.advance(0.5)
    assert knight.hp == 9 and not {"aimed", "held"} & slime.snapshot().keys()


@pytest.mark.parametrize("hero_spec", [None, ts.NpcSpec("bard")])
def test_an_npc_answers_any_hero_and_its_gift_is_kept(hero_spec):
    realm = ts.Realm(world := ts.World())
    people = ts.Floor(3, 1, world=world).add_layer("people").dynamic_layer
    hero = realm.add_hero(people.create_dynamic(1, 0, 0))
    if hero_spec:
        ts.spawn_actor(realm, hero.tile, hero_spec)
    dialogues = ts.load_dialogues("d.yaml", text="dialogues: {hi: [Hello, {give: key}]}")
    tile = people.create_dynamic(2, 1, 0)
    npc = ts.spawn_actor(realm, tile, ts.NpcSpec(dialogue="hi"), dialogues=dialogues)
    players, before = [], world.snapshot()
    npc.add_hook(on_interact=lambda _, player: players.append(player))
    hero.tile.set_face_direction(RIGHT)
    talk = world.spawn(hero.interact())
    world.tick()
    ts.Conversations.of(world).answer()
    assert world.run(talk) and tile.face_direction is LEFT
    after, bag = world.snapshot(), players[0].inventory
    world.restore(before)
    assert "key" not in bag
    world.restore(after)
    assert "key" in bag


def test_a_file_puts_actors_into_the_party():
    text = "{players: {a: {in_party: true}, b: {}}, npcs: {dog: {in_party: true}}}"
    realm = ts.Realm(world := ts.World())
    people = ts.Floor(5, 1, world=world).add_layer("people").dynamic_layer
    tiles = [people.create_dynamic(1, x, 0) for x in (4, 2, 0)]
    for tile, spec in zip(tiles, ts.load_actors("a.yaml", text=text).values(), strict=True):
        ts.spawn_actor(realm, tile, spec)
    world.tick()
    assert realm.hero.tile is tiles[1] and realm.party.members == (tiles[0], tiles[2])
    assert [it.x for it in realm.party.members] == [1, 0]
