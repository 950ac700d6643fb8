"""Fights, hazards and flying."""

import pytest

import tilestep as ts
from tilestep import TowerMonster

TILES = {"b": 1, "w": 2, "g": 3}
MONSTERS = {
    "b": TowerMonster(30, 15, 0, gold=2, weak_to="cross"),
    "w": TowerMonster(9, 0, 0, zone_damage=20),
    "g": TowerMonster(9, 0, 0, pincer=True),
}
TEXT = """
stats: {hp: 101, attack: 10, defence: 10, gold: 0}
commands: [fight, set_monster]
stories:
  ambush: [set_monster: {monster: b, first_strike: 99}, fight: {monster: b}, set: flags.after = 1]
  bomb: [{at: [1, 0], fight: {instant: true}}]
  fallen: {on: lose, steps: [set: flags.lost = true]}
  beaten: {on: defeat, who: b, steps: [set: flags.beaten += 1]}
"""


class Game:
    def __init__(self, picture, bag=(), hero=(0, 0), text=TEXT):
        self.world = ts.World()
        rule = ts.TileRule(solid=True, on_hit="attack")
        realm = ts.Realm(self.world, ts.RuleBook(dict.fromkeys(TILES.values(), rule)))
        rows = [[TILES.get(sign, 0) for sign in row] for row in picture.split()]
        layers = [ts.Floor(name=name, world=self.world).add_layer("all", rows) for name in "123"]
        self.hero = realm.add_hero(layers[0].dynamic_layer.create_dynamic(9, *hero))
        self.stories = ts.Stories.of(self.world)
        self.stories.tiles.update(TILES)
        self.stories.add(ts.load_stories("t", text=text))
        self.stories.bag.restore(dict.fromkeys(bag, 1))
        landings = dict.fromkeys("123", ((0, 0), (1, 0)))
        self.tower = ts.Tower(realm, MONSTERS, landings=landings, no_flying=["3"])
        self.stats, self.flags = self.stories.stats, self.stories.flags

    def step(self):
        self.world.run(self.hero.mover.step(ts.FaceDirection.RIGHT).run())
        return self.hero.tile.x, self.stats.hp, self.stats.gold

    def play(self, name, **args):
        self.world.run(self.stories.start(name, **args))
        return self.hero.terrain.floor.name, self.hero.tile.x


@pytest.mark.parametrize(
    ("bag", "hp", "after"),
    [([], 11, (1, 1, 2)), ([], 10, (0, 10, 0)), (["cross", "lucky_coin"], 10, (1, 5, 4))],
)
def test_the_hero_attacks_only_what_he_can_beat(bag, hp, after):
    game = Game(".b", bag)
    game.stats.hp = hp
    assert game.step() == after and game.flags.beaten == after[0]


def test_a_forced_fight_can_be_lost_and_an_instant_one_cannot():
    game = Game(".b", ["lucky_coin"])
    game.play("ambush")
    assert (game.stats.hp, game.flags.lost, game.flags.after) == (0, True, 0)
    game.play("bomb")
    assert (game.stats.gold, game.flags.beaten) == (2, 1)


def test_hazards_cost_hit_points_but_never_the_last():
    game = Game(".wgw. ..... ..g..", hero=(0, 1))
    assert [game.step()[:2] for _ in range(2)] == [(1, 81), (2, 41)]
    game.stats.hp = 20
    assert game.step()[:2] == (2, 20)
    game.flags.immune = True
    assert game.step()[:2] == (3, 20)


def test_he_flies_to_visited_floors_and_lands_by_the_way_that_he_comes():
    game = Game("..", ["wings"])
    assert game.play("fly", floor="2") == ("1", 0)
    game.hero.change_floor("2", 0, 0)
    assert [game.play("fly", floor=it) for it in "12"] == [("1", 1), ("2", 0)]
    game.hero.change_floor("3", 0, 0)
    assert not game.tower.can_fly("1")


def test_the_monsters_of_the_heros_floor_are_found_by_their_cells():
    game = Game(".b. ..w")
    assert ts.Tower.of(game.world) is game.tower and ts.Tower.of(ts.World()) is None
    assert game.tower.monsters_here() == {(1, 0): "b", (2, 1): "w"}
    game.step()
    assert game.tower.monsters_here() == {(2, 1): "w"}


@pytest.mark.parametrize(("is_answered", "last"), [(True, "lose"), (False, "lost")])
def test_a_fight_is_refused_aloud_and_a_loss_ends_the_game_unless_a_story_answers(
    is_answered, last
):
    game, events = Game(".b", text=TEXT if is_answered else TEXT.replace("fallen", "#")), []
    ts.Conversations.of(game.world).add_hook(on_event=events.append)
    game.stats.hp = 1
    game.step()
    assert events == ["outmatched"]
    game.play("ambush")
    assert events[-1] == last
