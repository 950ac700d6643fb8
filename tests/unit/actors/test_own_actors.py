"""Sizes in specs, and actors of a game's own class."""

import copy

import pytest

import tilestep as ts
from tilestep import (
    BaseMonster,
    DataError,
    Floor,
    MonsterSpec,
    NpcSpec,
    PlayerSpec,
    Realm,
    World,
    load_actors,
    spawn_actor,
)


class Boulder(BaseMonster):
    pass


@pytest.fixture
def realm():
    return Realm(World())


@pytest.fixture
def people(realm):
    return Floor(8, 8, world=realm.world).add_layer("people").dynamic_layer


@pytest.mark.parametrize("section", ["monsters", "players", "npcs"])
def test_a_size_reaches_the_walker_and_the_entity_and_outlasts_a_load(realm, people, section):
    spec = load_actors("actors.yaml", text=f"{section}: {{giant: {{size: [2, 3]}}}}")["giant"]
    tile = people.create_dynamic(1, 1, 1)
    actor = spawn_actor(realm, tile, spec)
    assert tile.walker.size == actor.entity.size == (2, 3)
    other = World()
    other.restore(realm.world.snapshot())
    assert other.get_state("actors").actors[0].spec == spec


@pytest.mark.parametrize("size", ["2", "[0, 1]", "[1, 65]", "[1, 2, 3]", "[1.5, 1]"])
def test_a_wrong_size_is_reported_by_its_line(size):
    with pytest.raises(DataError, match=r"actors\.yaml:3: .*size"):
        load_actors("actors.yaml", text=f"monsters:\n  giant:\n    size: {size}\n")


@pytest.mark.parametrize("kind", [MonsterSpec, PlayerSpec, NpcSpec])
def test_a_spec_refuses_a_size_of_nothing(kind):
    with pytest.raises(ValueError, match="size must be"):
        kind(size=(0, 1))


def test_an_actor_of_ones_own_is_placed_once(realm, people):
    boulder, spec = Boulder("boulder", 3), MonsterSpec(size=(2, 2))
    assert spawn_actor(realm, people.create_dynamic(1, 0, 0), spec, actor=boulder) is boulder
    assert (boulder.entity.kind, boulder.entity.size) == ("monster", (2, 2))
    assert boulder.system.actors == (boulder,)
    with pytest.raises(ValueError, match="has an entity already"):
        spawn_actor(realm, people.create_dynamic(1, 4, 4), spec, actor=boulder)


def test_a_class_is_no_actor(realm, people):
    with pytest.raises(TypeError, match="expected an actor for monster"):
        spawn_actor(realm, people.create_dynamic(1, 0, 0), MonsterSpec(), actor=Boulder)


def test_copies_of_a_prototype_are_actors_of_their_own():
    class Rat(ts.BaseMonster):
        def __init__(self):
            super().__init__("rat", 3)
            self.ticket, self.sleep = "cheese", 2

    system, prototype = ts.ActorSystem.of(ts.World()), Rat()
    for _ in range(2):
        system.add(copy.copy(prototype))
    own = {"sleep": ["value", 2], "ticket": ["value", "cheese"]}
    rows = system.snapshot()["actors"]
    assert [(row["id"], row["attributes"]) for row in rows] == [(1, own), (2, own)]
    assert prototype.system is None


def test_a_ready_made_npc_wakes_for_an_on_idle_that_it_is_given_at_any_time():
    world = World()
    layer = Floor(3, 1, name="f", world=world).add_layer("a").dynamic_layer
    realm, idled = Realm(world), []
    early, late = (spawn_actor(realm, layer.create_dynamic(1, x, 0), NpcSpec("A")) for x in (0, 1))
    early.on_idle = lambda: idled.append("early")
    for _ in range(2):
        world.tick()
    late.on_idle = lambda: idled.append("late")
    for _ in range(2):
        world.tick()
    assert idled == ["early", "early", "early", "late", "early", "late"]
