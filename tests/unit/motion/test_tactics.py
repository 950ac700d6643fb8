"""Turns that go round without a hero, and fog."""

import pytest

import tilestep as ts
from tilestep import FaceDirection as Way

WALL = 1


class Battle:
    def __init__(self):
        self.world, self.turns = ts.World(), []
        self.realm = ts.Realm(self.world, ts.RuleBook({WALL: ts.TileRule(solid=True, opaque=True)}))
        self.land = ts.Floor(20, 5, name="field", world=self.world).add_layer("land")
        self.a, self.b, self.c = (self.unit(0, y) for y in range(3))
        self.order = ts.TurnOrder.of(self.realm)
        self.order.add_hook(on_turn=lambda order: self.turns.append(order.acting))

    def unit(self, x, y):
        return self.realm.add(self.land.dynamic_layer.create_dynamic(9, x, y))

    def columns(self):
        return [it.tile.x for it in (self.a, self.b, self.c)]

    def end(self):
        self.world.send("turn.end")
        self.world.advance(0.5)


def test_a_side_moves_together_and_the_other_waits():
    it = Battle()
    for walker, side in (it.a, "blue"), (it.b, "red"), (it.c, "blue"):
        it.order.add(walker, side)
        walker.mover.step(Way.RIGHT, 3).start()
    it.world.advance(1)
    assert it.columns() == [3, 0, 3] and it.realm.hero is None
    it.end()
    assert it.columns() == [3, 3, 3] and (it.order.round, it.order.side) == (1, "red")
    it.end()
    assert it.order.round == 2 and it.turns == [(it.a, it.c), (it.b,), (it.a, it.c)]


def test_initiative_orders_the_turns_and_the_dead_leave():
    it = Battle()
    for walker, initiative in (it.a, 3), (it.b, 9), (it.c, 3):
        it.order.add(walker, initiative=initiative, steps=2)
        walker.mover.step(Way.RIGHT, 4).start()
    assert it.order.walkers == (it.b, it.a, it.c)
    it.world.advance(0.3)
    assert it.columns() == [0, 2, 0]
    it.a.tile.delete()
    it.world.advance(2)
    assert it.turns[:5] == [(it.b,), (it.a,), (it.c,), (it.b,), (it.c,)]
    assert it.columns()[1:] == [4, 4]


def test_one_who_is_removed_walks_on_at_once():
    it = Battle()
    it.order.add(it.a, "blue")
    it.order.add(it.b, "red")
    it.b.mover.step(Way.RIGHT).start()
    it.world.advance(0.5)
    it.order.remove(it.b)
    it.world.advance(0.5)
    assert it.columns() == [0, 1, 0]


def test_the_heros_keys_and_a_monster_take_turns():
    it = Battle()
    player = ts.spawn_actor(it.realm, it.a.tile, ts.PlayerSpec(max_hp=10))
    orc = it.unit(7, 0)
    ts.spawn_actor(it.realm, orc.tile, ts.MonsterSpec(damage=1, sight=10, cooldown=1))
    ts.Steering.of(it.realm)
    it.order.add(it.a, "blue", steps=2)
    it.order.add(orc, "red", steps=3)
    it.world.advance(1)
    assert orc.tile.x == 7
    it.world.send("hero.walk_to", 2, 0)
    it.world.advance(2)
    assert (it.a.tile.x, orc.tile.x, player.hp) == (2, 4, 10)
    it.world.send("hero.wait")
    it.world.advance(2)
    assert (orc.tile.x, player.hp, it.order.round) == (3, 9, 3)


def played():
    it = Battle()
    it.order.add(it.a, "blue")
    it.order.add(it.b, "red")
    it.order.add(it.c, "red")
    it.order.play_side("red", lambda walker: walker.mover.move_to(3, walker.tile.y).run())
    fog = ts.Fog.of(it.realm)
    fog.eyes, fog.radius = [it.b], 2
    return it


def test_a_load_in_a_played_turn_goes_on_and_a_recording_replays(tmp_path):
    it = played()
    recorder = ts.Recorder(it.world)
    it.world.tick()
    it.world.send("turn.end")
    it.world.advance(0.15)
    ts.Saves(it.world, tmp_path).save("mid")
    it.world.advance(1)
    assert it.columns() == [0, 3, 3] and it.order.side == "blue"
    assert ts.replay(recorder.stop(), played().world).hash() == it.world.hash()
    again = played()
    ts.Saves(again.world, tmp_path).load("mid")
    assert again.columns() == [0, 1, 0] and again.order.side == "red"
    again.world.advance(1)
    assert again.columns() == [0, 3, 3] and again.order.round == 2
    assert ts.Fog.of(again.realm).seen("field") == ts.Fog.of(it.realm).seen("field")


def test_fog_remembers_follows_edits_and_is_undone():
    it = Battle()
    hero, fog, undo = it.realm.add_hero(it.a.tile), ts.Fog.of(it.realm), ts.Undo.of(it.world)
    fog.radius = 3
    it.land.set_block(WALL, 8, 0)
    it.world.tick()
    first = fog.seen("field")
    it.world.run(hero.mover.step(Way.RIGHT, 7).run())
    it.world.tick()
    assert (0, 3) in fog.seen("field") - fog.visible("field")
    assert (8, 0) in fog.visible("field") and (9, 0) not in fog.seen("field")
    it.land.set_block(0, 8, 0)
    assert (10, 0) in fog.visible("field")
    undo.undo()
    assert fog.seen("field") == first
    fog.reveal("field", [(19, 4)])
    bare = ts.World()
    bare.restore(it.world.snapshot())
    assert ts.Fog.of(ts.Realm.of(bare)).seen("field") == first | {(19, 4)}
    fog.forget("field")
    assert fog.seen("field") == first


def test_wrong_values_are_refused():
    it = Battle()
    with pytest.raises(TypeError, match=r"such as tile\.walker"):
        it.order.add(it.a.tile)
    with pytest.raises(ValueError, match="1 or more steps"):
        it.order.add(it.a, steps=0)
    with pytest.raises(ValueError, match="a radius must be"):
        ts.Fog.of(it.realm).radius = -1
    with pytest.raises(ValueError, match="a cost must be 0 or more"):
        it.a.reachable(-1)
