"""A bridge over a road, with a ramp at each end."""

import random

import pytest

import tilestep as ts
from tilestep import FaceDirection as Way

NUMS = {char: num for num, char in enumerate(".#/=c$+@", 1)}
RULES = """
rules:
  "#": [solid, opaque]
  /: ramp
  "=": {storey: 1}
  +: {storey: 1, on_enter: high, on_leave: high}
  c: {on_enter: low, on_leave: low}
  $: {storey: 1, pushable: true}
"""
GROUND = "###.### ./.c./. ###.###"
ABOVE = "_______ __=+=__ _______"


class Crossing:
    def __init__(self, ground=GROUND, above=ABOVE, board=None):
        self.world, self.heard = ts.World(), []
        self.realm = ts.Realm(self.world, ts.load_rules("r.yaml", text=RULES, names=NUMS))
        self.floor = ts.Floor(world=self.world, board=board or ts.Board())
        for name, picture in ("ground", ground), ("things", above), ("bridge", above):
            self.floor.add_layer(name, [[NUMS.get(c, 0) for c in row] for row in picture.split()])
        self.floor["things"].clear()
        self.hero = self.realm.add_hero(self.tile(0, 1))
        ts.Steering.of(self.realm)
        for name in "high", "low":
            self.realm.on_trigger(name, lambda it: self.heard.append((it.name, it.event.value)))

    def tile(self, x, y):
        return self.floor["things"].dynamic_layer.create_dynamic(NUMS["@"], x, y)

    def add(self, x, y):
        return self.realm.add(self.tile(x, y))

    def run(self, mover):
        self.world.run(mover.run(), limit=30)
        return spot(mover.tile.walker)

    def click(self, x, y):
        self.world.send("hero.walk_to", x, y)
        self.world.advance(3)
        return spot(self.hero)


def spot(walker):
    return walker.tile.x, walker.tile.y, walker.storey


def test_he_walks_up_over_and_down_and_hears_only_the_bridge():
    it = Crossing()
    storeys = [it.run(it.hero.mover.step(Way.RIGHT))[2] for _ in range(6)]
    assert storeys == [0, 1, 1, 1, 0, 0]
    assert it.heard == [("high", "on_enter"), ("high", "on_leave")]


def test_he_walks_under_it_and_cannot_take_a_ramp_from_there():
    it = Crossing()
    it.hero.tile.set_pos(3, 0)
    assert it.run(it.hero.mover.step(Way.DOWN).step(Way.LEFT, 2)) == (2, 1, 0)
    assert it.heard == [("low", "on_enter"), ("low", "on_leave")]


def test_nobody_steps_off_its_side_or_hits_one_below():
    it = Crossing()
    it.add(3, 0)
    assert it.run(it.hero.mover.step(Way.RIGHT, 3).step(Way.UP)) == (3, 1, 1)
    assert it.hero.last_blocked.reason is ts.BlockReason.TERRAIN


def test_walkers_block_only_on_their_own_storey():
    it = Crossing()
    other = it.add(3, 1)
    assert other.storey == 0 and it.click(6, 1) == (6, 1, 0)
    other.storey = 1
    assert it.click(0, 1) == (4, 1, 1)
    assert it.hero.blocked(Way.LEFT).tile is other.tile
    assert it.run(it.add(3, 0).mover.move_to(3, 2)) == (3, 2, 0)
    with pytest.raises(ValueError, match="storey 2 has nothing to stand on"):
        other.storey = 2


def test_a_click_means_the_top_and_a_route_may_name_the_ground():
    it = Crossing("....... ./.../. .......")
    it.hero.tile.set_pos(3, 0)
    assert it.click(3, 1) == (3, 1, 1)
    assert it.run(it.hero.mover.move_to(3, 1, storey=0)) == (3, 1, 0)
    assert it.hero.reachable(1).keys() == {(3, 1), (2, 1), (4, 1), (3, 0), (3, 2)}


def test_a_click_on_an_arch_with_no_way_up_leads_under_it():
    assert Crossing("....... ./..... .......", "_______ ____=__ _______").click(4, 1) == (4, 1, 0)


def test_raised_tiles_with_nothing_beneath_are_a_plateau():
    it = Crossing("....... ./___.. .......")
    it.hero.tile.set_pos(3, 0)
    assert it.hero.blocked(Way.DOWN) and it.click(4, 1) == (4, 1, 1)
    assert it.hero.blocked(Way.RIGHT) and it.add(2, 1).storey == 1


def test_a_box_is_pushed_along_the_bridge_and_not_off_it():
    it = Crossing()
    below = it.add(3, 1)
    it.floor["things"].set_block(NUMS["$"], 2, 1)
    assert it.run(it.hero.mover.step(Way.RIGHT, 5)) == (3, 1, 1)
    assert it.floor["things"].get_block(4, 1) == NUMS["$"] and spot(below) == (3, 1, 0)
    assert it.run(below.mover.step(Way.RIGHT)) == (4, 1, 0)


def test_the_party_and_a_follower_come_up_too():
    it = Crossing("....... ./.../. .......")
    it.realm.party.add(friend := it.tile(0, 0))
    (dog := it.add(4, 0)).mover.follow().start()
    assert it.click(3, 1) == (3, 1, 1) and spot(friend.walker) == (2, 1, 1)
    assert dog.storey == 1


def test_a_monster_below_does_not_strike_through_the_bridge():
    it = Crossing()
    it.click(3, 1)
    player, spec = ts.spawn_actor(it.realm, it.hero.tile, ts.PlayerSpec()), ts.MonsterSpec(damage=1)
    ts.spawn_actor(it.realm, it.tile(3, 0), spec)
    it.world.advance(3)
    assert player.hp == player.max_hp
    (above := it.add(2, 1)).storey = 1
    ts.spawn_actor(it.realm, above.tile, spec)
    it.world.advance(1)
    assert player.hp < player.max_hp


def test_a_crowd_passes_beneath_him():
    it = Crossing()
    it.click(3, 1)
    crowd = ts.Crowd(it.realm, it.floor["things"])
    crowd.add(NUMS["@"], [(3, 0)])
    crowd.plan([ts.Dir(Way.DOWN)])
    it.world.advance(1)
    assert crowd.cells.tolist() == [[3, 1]]
    assert it.click(4, 1) == (4, 1, 1) and it.click(2, 1) == (2, 1, 1)


def test_he_falls_when_the_bridge_is_taken_away():
    it = Crossing()
    it.click(3, 1)
    it.floor["bridge"].set_block(0, 3, 1)
    assert it.hero.storey == 0


def test_a_bridge_among_hexagons():
    it = Crossing(board=ts.Board(ts.BoardShape.HEXAGON))
    assert it.click(4, 1) == (4, 1, 1) and it.click(6, 1) == (6, 1, 0)


def test_the_storey_is_saved_undone_and_replayed(tmp_path):
    it = Crossing()
    assert "storey" not in it.hero.snapshot()
    undo, saves, recorder = (
        ts.Undo.of(it.world),
        ts.Saves(it.world, tmp_path),
        ts.Recorder(it.world),
    )
    it.click(3, 1)
    saves.save("up")
    it.click(6, 1)
    it.world.send("history.undo")
    it.world.advance(0.1)
    assert spot(it.hero) == (3, 1, 1) and undo.can_redo
    again = Crossing()
    ts.Undo.of(again.world)
    ts.replay(recorder.stop(), again.world)
    assert again.world.hash() == it.world.hash()
    fresh = Crossing()
    ts.Saves(fresh.world, tmp_path).load("up")
    assert spot(fresh.hero) == (3, 1, 1)


@pytest.mark.parametrize("shape", ["square", "isometric", "hexagon"])
def test_on_any_ground_he_can_walk_to_just_the_cells_that_a_search_finds(shape):
    dice = random.Random(shape)

    def picture(chars):
        return " ".join("".join(dice.choices(chars, k=6)) for _ in range(6))

    for _ in range(4):
        it = Crossing(picture("....//#_"), picture("__="), ts.Board(shape))
        hero, start = it.hero, it.world.snapshot()
        routes, spots = hero.reachable(1000, diagonal=True), [spot(hero)]
        for x, y, storey in spots:
            for way in list(Way)[1:]:
                hero.tile.set_pos(x, y)
                hero.storey = storey
                if not hero.blocked(way) and (end := it.run(hero.mover.step(way))) not in spots:
                    spots.append(end)
        assert routes.keys() == {(x, y) for x, y, _ in spots}
        cell, route = list(routes.items())[-1]
        it.world.restore(start)
        assert it.run(hero.mover.push(map(ts.Dir, route.directions)))[:2] == cell
