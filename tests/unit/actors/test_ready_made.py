import math
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from tilestep import DropChance, MonsterSpec, MonsterState, NpcSpec, Patrol, PlayerSpec

LEFT, UP, RIGHT, DOWN = (ts.FaceDirection[name] for name in ("LEFT", "UP", "RIGHT", "DOWN"))
RULES = ts.RuleBook({1: ts.TileRule(solid=True, opaque=True), 2: ts.TileRule(solid=True)})
OPEN = "......... " * 9
TALK = """
dialogues:
  smith:
    - say: What now?
      choices:
        - text: Bye
        - text: Trade
          shop: {currency: coin, sells: {potion: 5}}
"""


@pytest.fixture(autouse=True)
def no_logged_errors(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


class Arena:
    """`#` is a wall, and `=` a window."""

    def __init__(self, picture=OPEN, seed=0, **options):
        self.world = ts.World(seed)
        self.realm = ts.Realm(self.world, RULES, **options)
        rows = [[".#=".index(char) for char in row] for row in picture.split()]
        self.layer = ts.Floor(name="arena", world=self.world).add_layer("all", rows)
        self.system, self.drops = ts.ActorSystem.of(self.world), ts.Drops.of(self.world)

    def spawn(self, x, y, spec, **options):
        tile = self.layer.dynamic_layer.create_dynamic(9, x, y)
        return ts.spawn_actor(self.realm, tile, spec, **options)

    def player(self, x, y, **numbers):
        return self.spawn(x, y, PlayerSpec(**numbers))

    def monster(self, x, y, **numbers):
        return self.spawn(x, y, MonsterSpec(**{"patrol": Patrol.STAND} | numbers))

    def trail(self, actor):
        cells = []
        actor.entity.tile.mover.add_hook(on_step_end=lambda *_: cells.append(actor.entity.cell))
        return cells

    def turn(self, count=1):
        for _ in range(count):
            self.world.run(self.realm.pass_turn())
            self.world.advance(0.2)


def test_a_stroll_stays_near_home_and_off_the_walls():
    arena = Arena("....... ..#.... ....... ....#.. ....... .......")
    trail = arena.trail(arena.monster(3, 2, patrol=Patrol.RANDOM, roam=2, speed=10, pause=0.1))
    arena.world.advance(60)
    assert set(trail) == {(x, y) for x in range(1, 6) for y in range(5)} - {(2, 1), (4, 3)}


def test_waypoints_are_walked_in_a_round_with_no_gap_between_steps():
    arena = Arena()
    monster = arena.monster(0, 0, patrol=((2, 0), (2, 1), (0, 1), (0, 0)), speed=7, pause=0)
    trail, times = arena.trail(monster), []
    monster.entity.tile.mover.add_hook(on_step_end=lambda *_: times.append(arena.world.now))
    arena.world.advance(3)
    assert trail[:12] == [(1, 0), (2, 0), (2, 1), (1, 1), (0, 1), (0, 0)] * 2
    assert {b - a for a, b in pairwise(times)} == {142_857}


def test_a_new_spec_may_have_fewer_waypoints():
    arena = Arena()
    monster = arena.monster(0, 0, patrol=((1, 0), (2, 0), (2, 1)), speed=10, pause=1)
    trail = arena.trail(monster)
    arena.world.advance(2)
    assert trail == [(1, 0), (2, 0)]
    monster.spec = MonsterSpec(patrol=((0, 0),), speed=10)
    arena.world.advance(2)
    assert trail[2:] == [(1, 0), (0, 0)]


def test_it_pauses_at_a_waypoint_and_skips_one_in_a_wall():
    arena = Arena("..#")
    monster = arena.monster(0, 0, patrol=((1, 0), (2, 0), (0, 0)), speed=10, pause=1)
    trail = arena.trail(monster)
    arena.world.advance(1.1)
    assert trail == [(1, 0)]
    arena.world.advance(1.6)
    assert trail == [(1, 0), (0, 0)]


@pytest.mark.parametrize(
    ("row", "sight", "sees"), [("..=..", 4, True), ("..#..", 4, False), ("..=..", 3.9, False)]
)
def test_sight_needs_range_and_a_clear_line(row, sight, sees):
    arena = Arena(row)
    player, monster = arena.player(0, 0), arena.monster(4, 0, sight=sight)
    arena.world.advance(1)
    assert monster.target_id == (player.entity.id if sees else None)


def test_it_goes_for_the_nearest_living_player():
    arena = Arena()
    far, near, dead = arena.player(0, 4), arena.player(7, 4), arena.player(4, 5)
    dead.take_damage(100)
    arena.monster(4, 4, damage=3)
    arena.world.advance(1.5)
    assert (far.hp, near.hp) == (100, 97)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(0, 39), st.integers(0, 39)), min_size=2, max_size=12, unique=True
    ),
    st.floats(0, 30),
)
def test_the_target_is_the_one_that_a_look_at_every_player_finds(cells, sight):
    arena = Arena(("." * 40 + " ") * 40)
    monster = arena.monster(*cells[0], sight=sight, speed=0.01, damage=0)
    ranked = [(math.dist(cells[0], cell), arena.player(*cell).entity.id) for cell in cells[1:]]
    noticed = []
    monster.add_hook(on_state=lambda *_: noticed.append(monster.target_id))
    arena.world.advance(0.3)
    assert noticed[:1] == [id for distance, id in sorted(ranked) if distance <= sight][:1]


def test_a_script_can_set_it_on_a_player_out_of_sight():
    arena = Arena()
    player, monster = arena.player(0, 0), arena.monster(5, 0, sight=1, speed=4)
    arena.world.advance(1)
    monster.set_target(player.entity.id)
    monster.enter_state("chase")
    arena.world.advance(1.5)
    assert player.hp == 99


def test_by_turns_quick_attacks_rob_no_monster_of_its_step():
    arena = Arena(timing=ts.Timing.TURNS)
    player, _, far = arena.player(0, 0), arena.monster(0, 1), arena.monster(5, 0)
    assert [player.attack(), player.attack()] == [True, False]
    arena.world.advance(0.1)
    assert player.attack()
    arena.world.advance(0.1)
    assert far.entity.cell == (3, 0)


def test_it_chases_round_a_wall_and_attacks_by_its_cooldown():
    arena = Arena("..=.. ..=.. ..#.. .....")
    player, hits = arena.player(0, 0), []
    monster = arena.monster(4, 0, chase_speed=5, cooldown=0.5, damage=2)
    monster.add_hook(on_attack=lambda _, target: hits.append((arena.world.now, target)))
    trail = arena.trail(monster)
    arena.world.advance(4)
    assert len(trail) == 9 and (2, 3) in trail and trail[-1] in [(1, 0), (0, 1)]
    assert hits == [(hits[0][0] + n * 500_000, player) for n in range(len(hits))]
    assert len(hits) >= 4 and player.hp == 100 - 2 * len(hits)


def test_a_pack_surrounds_its_target():
    arena = Arena()
    arena.player(4, 4, max_hp=1000)
    pack = [arena.monster(x, 0, chase_speed=5) for x in range(2, 6)]
    arena.world.advance(6)
    assert {monster.entity.cell for monster in pack} == {(3, 4), (5, 4), (4, 3), (4, 5)}


def test_a_large_monster_reaches_from_its_nearest_cell():
    arena = Arena()
    player, tile = arena.player(6, 1), arena.layer.dynamic_layer.create_dynamic(9, 0, 0)
    arena.realm.add(tile, size=(2, 2))
    ogre = ts.spawn_actor(arena.realm, tile, MonsterSpec(speed=10))
    arena.world.advance(1)
    assert (ogre.entity.cell, player.hp) == ((4, 0), 99)


@pytest.mark.parametrize("how", ["hides", "dies", "is removed", "takes the stairs"])
def test_it_gives_up_a_lost_target(how):
    arena = Arena("...#.")
    ts.Floor(3, 3, name="cellar", world=arena.world).add_layer("all")
    player, monster, states = arena.player(2, 0), arena.monster(0, 0, patience=2), []
    monster.add_hook(on_state=lambda _, old, new: states.append(new))
    arena.world.advance(1)
    if how == "hides":
        player.entity.tile.set_pos(4, 0)
        arena.world.advance(1.9)
        assert monster.ai_state is MonsterState.CHASE
    elif how == "dies":
        player.take_damage(100)
    elif how == "is removed":
        arena.system.remove(player)
    else:
        arena.realm.hero.change_floor("cellar", 2, 0)
    arena.world.advance(0.7)
    assert (states[:2], states[-1], monster.target_id) == (["chase", "attack"], "patrol", None)


def test_a_script_may_borrow_its_mover():
    arena = Arena()
    monster = arena.monster(0, 0, patrol=((0, 0),), pause=0)
    trail = arena.trail(monster)
    arena.world.run(monster.entity.tile.mover.step(RIGHT, 4).run())
    arena.world.advance(3)
    assert [x for x, _ in trail] == [1, 2, 3, 4, 3, 2, 1, 0]


def test_death_in_mid_step_leaves_only_the_drops_which_a_player_picks_up():
    arena = Arena()
    player, picked = arena.player(0, 0, items=(("coin", 1),)), []
    player.add_hook(on_pick_up=lambda _, drop: picked.append(drop.item))
    monster = arena.monster(4, 0, drops=(DropChance("coin", count=(3, 3), num=7),), rolls=2)
    arena.world.advance(0.3)
    assert monster.entity.tile.mover.moving
    monster.take_damage(10)
    assert arena.system.actors == (player,)
    assert arena.realm.terrain("arena").walkers == (arena.realm.hero,)
    assert [e.kind for e in arena.system.interest.query(player.entity, 20)] == ["drop", "drop"]
    assert sorted(tile.num for tile in arena.layer.dynamic_layer) == [7, 7, 9]
    arena.world.run(arena.realm.hero.mover.speed(1).step(RIGHT, 8).run())
    assert (player.inventory.count("coin"), picked, len(arena.drops)) == (7, ["coin"] * 2, 0)
    assert (len(arena.system.entities), len(list(arena.layer.dynamic_layer))) == (1, 1)


def test_drops_follow_their_weights():
    arena = Arena()
    table = DropChance("a", 6, (1, 3)), DropChance("b", 1), DropChance(None, 3), DropChance("c", 0)
    arena.monster(0, 0, drops=table, rolls=1000).take_damage(10)
    counts = Counter(drop.item for drop in arena.drops)
    assert counts == {"a": pytest.approx(600, abs=50), "b": pytest.approx(100, abs=30)}
    assert {drop.count for drop in arena.drops if drop.item == "a"} == {1, 2, 3}


def test_a_player_attacks_what_it_faces_by_its_cooldown():
    arena = Arena()
    player = arena.player(4, 4, damage=4, cooldown=0.5)
    behind, ahead, far = (arena.monster(x, 4, sight=0) for x in (3, 5, 6))
    player.entity.tile.set_face_direction(RIGHT)
    assert [player.attack(far), player.attack(), player.attack()] == [False, True, False]
    arena.world.advance(0.49)
    assert not player.can_attack
    arena.world.advance(0.01)
    assert player.attack(behind) and player.entity.tile.face_direction is LEFT
    assert (behind.hp, ahead.hp, far.hp) == (6, 6, 10)


def test_a_dead_player_stays_put_until_it_revives_where_it_began():
    arena = Arena()
    player, events = arena.player(0, 0, revive_after=2), []
    player.add_hook(on_death=lambda _: events.append("death"), on_revive=events.append)
    hero = arena.realm.hero
    assert not player.revive()
    hero.mover.step(RIGHT, 8).start()
    arena.world.advance(0.25)
    player.take_damage(500)
    arena.world.advance(1)
    arena.world.run(hero.mover.step(DOWN).run())
    assert (player.entity.cell, player.is_dead) == ((3, 0), True)
    arena.world.advance(1)
    arena.world.run(hero.mover.step(DOWN).run())
    assert (player.entity.cell, player.hp, events) == ((0, 1), 100, ["death", player])


def test_by_turns_a_monster_acts_once_for_each_of_the_heros_actions():
    arena = Arena(timing=ts.Timing.TURNS)
    player, monster = arena.player(0, 0, damage=5), arena.monster(4, 0, cooldown=2)
    arena.world.advance(5)
    assert (monster.entity.cell, monster.ai_state) == ((4, 0), MonsterState.PATROL)
    arena.world.run(arena.realm.hero.mover.step(RIGHT).run())
    assert monster.entity.cell == (3, 0)
    seen = []
    for _ in range(4):
        arena.turn()
        seen.append((monster.entity.cell[0], player.hp))
    assert seen == [(2, 100), (2, 99), (2, 99), (2, 98)]
    assert player.attack() and player.attack()
    assert (monster.is_dead, arena.realm.turn, player.hp) == (True, 7, 98)


def test_by_turns_a_chaser_keeps_up_with_a_running_hero():
    arena = Arena(timing=ts.Timing.TURNS)
    arena.player(2, 0)
    monster = arena.monster(0, 0)
    arena.world.run(arena.realm.hero.mover.step(RIGHT, 6).run())
    assert (monster.entity.cell, arena.world.now) == ((6, 0), 600_000)


@pytest.mark.parametrize("timing", ts.Timing)
def test_the_hero_talks_to_an_npc_and_buys_from_it(timing):
    arena = Arena(timing=timing)
    world, player = arena.world, arena.player(0, 0, items=(("coin", 7),))
    spec = NpcSpec("smith", dialogue="smith", speaker="Smith")
    smith = arena.spawn(1, 0, spec, dialogues=ts.load_dialogues("t.yaml", text=TALK))
    talks, hero = ts.Conversations.of(world), arena.realm.hero
    assert not world.run(hero.interact())
    hero.tile.set_face_direction(RIGHT)
    visit = world.spawn(hero.interact())
    world.tick()
    smith.interact(player)
    assert (talks.prompt.speaker, smith.entity.tile.face_direction) == ("Smith", LEFT)
    for choice in (1, 0):
        talks.answer(choice)
        world.tick()
    assert not visit.done()
    talks.leave()
    world.tick()
    assert visit.result() and not talks.active
    assert player.inventory.snapshot() == {"coin": 2, "potion": 1}


def test_a_conversation_ends_when_its_player_dies():
    arena = Arena()
    world, player = arena.world, arena.player(0, 0)
    arena.spawn(1, 0, NpcSpec(dialogue="smith"), dialogues=ts.load_dialogues("t.yaml", text=TALK))
    arena.realm.hero.tile.set_face_direction(RIGHT)
    visit, talks = world.spawn(arena.realm.hero.interact()), ts.Conversations.of(world)
    world.tick()
    assert talks.active
    player.take_damage(999)
    world.tick()
    assert visit.result() and not talks.active


def test_a_wrong_set_up_is_refused_and_leaves_nothing_behind():
    arena = Arena()
    with pytest.raises(KeyError, match="smit"):
        arena.spawn(0, 0, NpcSpec(dialogue="smit"))
    with pytest.raises(ValueError, match="speed must be from"):
        MonsterSpec(speed=0)
    assert not arena.system.entities and not arena.realm.terrain("arena").walkers


def test_a_spec_in_code_takes_the_values_of_a_file():
    assert MonsterSpec(patrol="stand") == MonsterSpec(patrol=Patrol.STAND)
    assert DropChance("coin", count=3).count == (3, 3)
    with pytest.raises(ValueError, match='unknown patrol "stnad"; did you mean "stand"'):
        MonsterSpec(patrol="stnad")

    arena, other = Arena(), Arena()
    arena.player(0, 0, items={"potion": 2})
    arena.spawn(8, 8, MonsterSpec(sight=0, patrol="stand"))
    arena.world.advance(2)
    other.world.restore(arena.world.snapshot())
    assert other.world.snapshot() == arena.world.snapshot()
    assert dict(other.system.actors[0].spec.items) == {"potion": 2}


def brawl(seed, timing, fps):
    arena = Arena(
        "......... ..#...#.. ......... ....=.... ......... .........", seed, timing=timing
    )
    arena.player(4, 2, max_hp=5, revive_after=0.5)
    arena.realm.hero.mover.step(LEFT, 3).step(DOWN, 2).step(RIGHT, 6).start()
    pack = [arena.monster(x, 5, patrol=Patrol.RANDOM, sight=3, speed=6) for x in range(0, 9, 2)]
    hashes = []

    def check(world):
        cells = [entity.cell for entity in arena.system.entities.values()]
        assert len(set(cells)) == len(pack) + 1
        assert not any(arena.layer.get_block(*cell) for cell in cells)
        if world.tick_count == 170:
            hashes.append(world.hash())

    arena.world.add_hook(on_tick_end=check)
    for _ in range(3 * fps):
        arena.world.advance(1 / fps)
    return hashes[0]


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(0, 1000), st.sampled_from(ts.Timing), st.integers(7, 144))
def test_a_brawl_is_the_same_at_any_frame_rate(seed, timing, fps):
    assert brawl(seed, timing, fps) == brawl(seed, timing, 60)
