import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from tilestep import DropChance, MonsterSpec, NpcSpec, Patrol, PlayerSpec
from tilestep.history._replay.digests import _text_of

LEFT, UP, RIGHT, DOWN = SIDES = [ts.FaceDirection[name] for name in ("LEFT", "UP", "RIGHT", "DOWN")]
TALKS = ts.load_dialogues("talk.yaml", text="dialogues: {smith: [Hello, {give: gem}, Bye]}")
LOOT = (DropChance("coin", 3, (1, 4), num=7), DropChance(None))
DUMMY = MonsterSpec("dummy", max_hp=2, sight=0, patrol=Patrol.STAND, drops=LOOT[:1])


@pytest.fixture(autouse=True)
def no_logged_errors(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


class Yard:
    def __init__(self, timing=ts.Timing.REAL_TIME, **player):
        self.world = world = ts.World(5)
        self.realm = ts.Realm(world, ts.RuleBook({1: ts.TileRule(solid=True)}), timing=timing)
        rows = [[int((x, y) in [(4, 3), (4, 4), (2, 5)]) for x in range(9)] for y in range(9)]
        self.layer = ts.Floor(name="yard", world=world).add_layer("all", rows)
        self.system = ts.ActorSystem.of(world)
        self.player = self.spawn(1, 1, PlayerSpec(**player))
        ts.Steering.of(self.realm)

    def spawn(self, x, y, spec):
        tile = self.layer.dynamic_layer.create_dynamic(9, x, y)
        return ts.spawn_actor(self.realm, tile, spec, dialogues=TALKS)

    def save(self):
        return json.loads(json.dumps(self.world.snapshot()))

    def send(self, *command, seconds=0.3):
        self.world.send(*command)
        self.world.advance(seconds)

    def tap(self, way, seconds=0.3):
        self.world.send("hero.press", way)
        self.send("hero.release", way, seconds=seconds)


class Wisp(ts.BaseMonster):
    def __init__(self, system, prey, pace):
        super().__init__("wisp", 3)
        self.prey, self.pace, self.age = prey, (pace, 0), 0
        self.bind_entity(system.spawn("monster", 0.5, 2.5, floor="yard"))
        system.add(self)

    def on_patrol(self):
        self.age += 1
        self.entity.move(*self.pace)
        if self.age % 40 == 0:
            self.prey.heal(1)

    def on_death(self):
        self.system.remove(self)

    def snapshot(self):
        return super().snapshot() | {"age": self.age}

    def restore(self, data):
        super().restore(data)
        self.age = data["age"]


def busy_yard(timing):
    yard = Yard(timing, max_hp=4, damage=2, cooldown=0.2, revive_after=0.5)
    yard.spawn(3, 1, MonsterSpec("rat", max_hp=2, cooldown=0.3, speed=5, drops=LOOT))
    yard.spawn(7, 7, MonsterSpec("guard", sight=2, speed=7, patrol=((7, 2), (2, 7)), pause=0.1))
    yard.spawn(1, 2, NpcSpec("smith", "smith"))
    yard.system.interest.watch(yard.player.entity, 3)
    return yard


def play(yard, deeds):
    world, system = yard.world, yard.system
    for deed, n, ticks in deeds:
        if deed == "walk":
            yard.tap(SIDES[n], seconds=0)
        elif deed in ("attack", "interact", "wait"):
            world.send(f"hero.{deed}")
        elif deed == "answer":
            ts.Conversations.of(world).answer()
        elif deed == "monster" and not yard.realm.terrain("yard").walkers_at(n + 2, 2):
            yard.spawn(n + 2, 2, MonsterSpec("bat", max_hp=1 + n, speed=3.5, drops=LOOT))
        elif deed == "wisp":
            Wisp(system, yard.player, n / 100)
        elif deed == "hurt":
            victim = system.actors[n % len(system.actors)]
            system.remove(victim) if isinstance(victim, ts.BaseNPC) else victim.take_damage(9)
        elif deed == "throw":
            ts.ThrownSword(system, damage=2).throw(yard.player.entity, SIDES[n])
        elif deed == "rock":
            space = ts.Space.of(world)
            space.add_body(system.spawn("rock", n + 0.3, 0.5, floor="yard"), gravity=(1, 9))
            space.add_solid("yard", n, 7, n + 1, 8)
        for _ in range(ticks):
            world.tick()


NAMES = ["walk", "walk", "attack", "interact", "wait", "answer"]
NAMES += ["monster", "wisp", "hurt", "throw", "rock"]
DEEDS = st.lists(
    st.tuples(st.sampled_from(NAMES), st.integers(0, 3), st.integers(1, 25)), max_size=8
)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sampled_from(ts.Timing), DEEDS, DEEDS, DEEDS, DEEDS)
def test_worlds_with_different_pasts_agree_after_a_restore(timing, start, past, other, future):
    one, two = busy_yard(timing), busy_yard(timing)
    play(one, start)
    saved = one.save()
    play(one, past)
    play(two, other)
    for yard in one, two:
        yard.world.restore(saved)
    assert one.save() == two.save()
    for part in "actors", "drops", "space":
        assert one.save()["state"].get(part) == saved["state"].get(part)
    for yard in one, two:
        play(yard, [*future, ("wait", 0, 30)])
    assert one.save() == two.save()
    assert one.world.hash() == two.world.hash()
    assert one.world.snapshot_with(one.world.state_parts.capture()) == one.save()
    assert _text_of(one.world, "actors") == _text_of(two.world, "actors")


def test_a_kill_and_its_loot_are_taken_back_whole():
    yard = Yard(damage=2)
    monster, heard = yard.spawn(2, 1, DUMMY), []
    monster.add_hook(on_death=lambda _: heard.append("death"))
    saved, before = yard.save(), yard.world.hash()
    yard.send("hero.attack")
    yard.tap(RIGHT)
    assert "coin" in yard.player.inventory and monster.entity.removed
    yard.system.add_hook(on_add_entity=lambda entity: heard.append(entity.actor))
    yard.world.restore(saved)
    assert (yard.world.hash(), heard) == (before, ["death", monster])
    assert (monster.hp, list(yard.player.inventory)) == (2, [])
    assert yard.system.interest.query(yard.player.entity, 1) == [monster.entity]
    yard.send("hero.attack")
    assert heard.count("death") == 2


def test_a_players_death_is_taken_back_and_brought_back():
    yard = Yard()
    alive = yard.save()
    yard.player.take_damage(100)
    dead = yard.save()
    yard.world.restore(alive)
    yard.tap(RIGHT)
    assert (yard.player.hp, yard.player.entity.cell) == (100, (2, 1))
    for other in yard, Yard():
        other.world.restore(dead)
        other.tap(RIGHT)
        assert (other.player.hp, other.player.entity.cell) == (0, (1, 1))
        other.player.revive()
        other.tap(DOWN)
        assert other.player.entity.cell == (1, 2)


def test_a_monster_is_made_anew_with_its_spec_and_goes_on_with_its_chase():
    one, two = Yard(), Yard()
    spec = MonsterSpec("ogre", damage=7, cooldown=9.5, patrol=((1, 2), (3, 4)), drops=LOOT)
    one.spawn(5, 1, spec)
    one.world.advance(0.6)
    two.world.restore(one.save())
    ogre = two.system.actors[1]
    assert (ogre.spec, ogre.ai_state, ogre.target_id) == (spec, "chase", two.player.entity.id)
    two.world.advance(4)
    assert two.player.hp == 93


def test_a_monster_put_back_at_a_bend_cuts_no_corner():
    for ticks in range(20, 80, 3):
        yard = Yard()
        tile = yard.spawn(
            6, 6, MonsterSpec(sight=0, speed=6, patrol=((8, 8), (6, 6)), pause=0)
        ).entity.tile
        yard.world.advance(ticks / 60)
        yard.world.restore(yard.save())
        x, y = tile.x, tile.y
        while (tile.x, tile.y) == (x, y) and yard.world.tick_count < 200:
            yard.world.tick()
        assert abs(tile.x - x) + abs(tile.y - y) == 1


def test_a_games_actor_is_made_anew_without_its_constructor():
    one, two = Yard(), Yard()
    Wisp(one.system, one.player, 0.01)
    one.world.advance(0.5)
    two.world.restore(one.save())
    wisp = two.system.actors[1]
    assert (type(wisp), wisp.prey, wisp.pace, wisp.age) == (Wisp, two.player, (0.01, 0), 30)
    assert len(two.system.entities) == 2


class Forgetful(ts.BaseNPC):
    def snapshot(self):
        return super().snapshot() | {"mood": 1}


class Chatty(ts.BaseNPC):
    def __init__(self):
        super().__init__("chatty")
        self.say = print


def test_an_actor_that_cannot_come_back_whole_is_an_error():
    one, two = Yard(), Yard()
    one.system.add(Chatty())
    before = two.world.hash()
    with pytest.raises(ValueError, match=r'Chatty is made anew .* lacks "say"'):
        two.world.restore(one.save())
    assert two.world.hash() == before
    one.system.add(Forgetful("x"))
    with pytest.raises(TypeError, match=r"Forgetful has snapshot\(\) but no restore"):
        one.world.restore(one.save())


@pytest.mark.parametrize(
    "damage",
    [{"type": "os.system"}, {"hp": -1}, {"entity": 99}, {"spec": {"speed": 0}}, {"id": 1}],
    ids=str,
)
def test_damaged_data_changes_nothing(damage):
    yard = Yard()
    monster = yard.spawn(5, 5, DUMMY)
    saved = yard.save()
    saved["state"]["actors"]["actors"][1] |= damage
    monster.take_damage(1)
    before = yard.world.hash()
    with pytest.raises((ValueError, KeyError)):
        yard.world.restore(saved)
    assert (yard.world.hash(), yard.system.actors) == (before, (yard.player, monster))


def test_a_sword_in_flight_keeps_its_hooks_and_hits_nobody_twice():
    yard, landed = Yard(), []
    near, far = yard.spawn(2, 1, DUMMY), yard.spawn(5, 1, DUMMY)
    sword = ts.ThrownSword(yard.system)
    sword.add_hook(on_land=landed.append)
    sword.throw(yard.player.entity, RIGHT)
    yard.world.advance(0.1)
    saved = yard.save()
    yard.world.advance(1)
    sword.remove()
    yard.world.restore(saved)
    assert (sword.flying, sword.thrower, near.hp, far.hp) == (True, yard.player.entity, 1, 2)
    yard.world.advance(1)
    assert (near.hp, far.hp, landed) == (1, 1, [sword, sword])


def test_a_rectangle_and_a_body_come_back_as_the_same_objects():
    yard = Yard()
    space = ts.Space.of(yard.world)
    rect = space.add_solid("air", 0, 4, 9, 5)
    body = space.add_body(yard.system.spawn("rock", 1, 1, floor="air"), gravity=(0, 20))
    saved = yard.save()
    space.remove_solid(rect)
    yard.system.remove_entity(body.entity)
    yard.world.restore(saved)
    yard.world.advance(1)
    assert body.on_ground and body.entity.position == (1, 3.5)
    space.remove_solid(rect)
    yard.world.advance(0.2)
    assert not body.on_ground


def test_a_watch_remembers_who_was_inside_and_can_be_claimed_again():
    one, two, seen = Yard(), Yard(), []
    watch = one.system.interest.watch(one.player.entity, 3, on_enter=seen.append)
    coin = one.system.spawn("coin", 2, 2, floor="yard")
    one.world.tick()
    saved = one.save()
    watch.unload()
    for yard in one, two:
        yard.world.restore(saved)
    two.system.interest.watch(two.player.entity, 3, on_enter=seen.append)
    gems = [yard.system.spawn("gem", 2, 1, floor="yard") for yard in (one, two)]
    for yard in one, two:
        yard.world.tick()
    assert seen == [coin, *gems] and one.world.hash() == two.world.hash()


@pytest.mark.parametrize("ending", ["restore", "removal"])
def test_a_conversation_ends_and_frees_the_hero(ending):
    yard = Yard()
    smith, talks = yard.spawn(2, 1, NpcSpec("smith", "smith")), ts.Conversations.of(yard.world)
    yard.tap(RIGHT)
    yard.send("hero.interact")
    assert talks.prompt.text == "Hello"
    yard.world.restore(yard.save()) if ending == "restore" else smith.entity.tile.delete()
    yard.world.advance(0.1)
    assert not talks.active and talks.prompt is None
    yard.tap(DOWN)
    assert yard.player.entity.cell == (1, 2)


def test_an_npc_that_is_made_anew_finds_its_dialogue():
    yard = Yard()
    yard.spawn(2, 1, NpcSpec("smith", "smith")).entity.tile.set_face_direction(UP)
    yard.tap(RIGHT)
    saved, fresh = yard.save(), Yard()
    with pytest.raises(ValueError, match='unknown dialogue "smith"'):
        fresh.world.restore(saved)
    ts.Conversations.of(fresh.world).dialogues.update(TALKS)
    fresh.world.restore(saved)
    fresh.send("hero.interact")
    assert ts.Conversations.of(fresh.world).prompt.text == "Hello"


@pytest.mark.parametrize("timing", ts.Timing)
def test_an_attack_is_a_move_to_undo_unless_it_meets_nobody(timing):
    yard = Yard(timing)
    undo = ts.Undo.of(yard.world)
    yard.send("hero.attack")
    assert not undo.can_undo
    monster = yard.spawn(2, 1, DUMMY)
    yard.send("hero.attack")
    assert (monster.hp, yard.player.entity.tile.face_direction) == (1, RIGHT)
    yard.send("history.undo")
    assert (monster.hp, yard.player.can_attack, yard.realm.turn) == (2, True, 0)
