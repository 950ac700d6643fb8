import gc
import weakref

import pytest

import tilestep as ts
from tilestep import FaceDirection as D


class Doer(ts.BaseActor):
    def __init__(self, act):
        super().__init__()
        self.act = act

    def update(self):
        self.act()


@pytest.fixture
def system():
    return ts.ActorSystem.of(ts.World())


def tile_on(system, name="hall", x=0, y=0):
    layer = ts.Floor(8, 8, name=name, world=system.world).add_layer("a")
    return layer.dynamic_layer.create_dynamic(1, x, y)


def test_a_world_has_one_system(system):
    assert ts.ActorSystem.of(system.world) is system
    with pytest.raises(ValueError, match="already has"):
        ts.ActorSystem(system.world)


def test_adding_and_removing_during_a_tick_keeps_the_order(system):
    log = []
    b, c, d, e = (Doer(lambda name=name: log.append(name)) for name in "bcde")

    def shuffle():
        log.append("a")
        for actor in a, b, c:
            system.remove(actor)
        system.add(e)
        system.add(c)

    a = Doer(shuffle)
    for actor in a, b, c, d, d:
        system.add(actor)
    system.add_hook(on_update_end=lambda _: log.append("|"))
    system.world.tick()
    system.world.tick()
    assert "".join(log) == "ad|dec|"


def test_an_error_is_logged_and_the_rest_go_on(system, caplog):
    log = []
    system.add(Doer(lambda: 1 / 0))
    system.add(Doer(lambda: log.append(1)))
    system.world.tick()
    assert log == [1]
    assert [r.message for r in caplog.records] == ["<Doer> failed in tick 1: division by zero"]


@pytest.mark.parametrize("way", ["actor", "entity", "tile", "floor"])
def test_an_actor_and_its_entity_go_together_and_leave_nothing(system, way):
    tile, actor, gone = tile_on(system), Doer(list), []
    actor.bind_entity(system.spawn("rat", tile=tile))
    system.add(actor)
    id = actor.entity.id
    assert system.actor_of(id) is actor
    system.add_hook(on_remove_entity=lambda entity: gone.append(entity.id))
    match way:
        case "actor":
            system.remove(actor)
        case "entity":
            system.remove_entity(actor.entity)
        case "tile":
            tile.delete()
        case "floor":
            tile.layer.map_layer.floor.close()
    system.remove(actor)
    system.remove_entity(actor.entity)
    assert (gone, system.actors, system.actor_of(id), actor.system) == ([id], (), None, None)
    assert system.interest.query((0, 0), 9) == []
    entity = weakref.ref(actor.entity)
    del actor
    gc.collect()
    assert entity() is None


def test_binding_again_frees_the_former_entity(system):
    actor, first, second = Doer(list), system.spawn("a"), system.spawn("a")
    actor.bind_entity(first)
    actor.bind_entity(second)
    assert (first.actor, second.actor) == (None, actor)
    with pytest.raises(ValueError, match="already"):
        Doer(list).bind_entity(second)
    with pytest.raises(ValueError, match="another world"):
        ts.ActorSystem(ts.World()).add(actor)


@pytest.mark.parametrize("given", [{"x": float("nan")}, {"y": float("inf")}, {"size": (-1, 1)}])
def test_an_impossible_entity_is_refused_and_changes_nothing(system, given):
    before = system.world.hash()
    with pytest.raises(ValueError, match=r"finite|negative"):
        system.spawn("a", **given)
    assert system.world.hash() == before


def test_a_walking_entity_lies_between_its_cells(system):
    tile = tile_on(system)
    entity, landings = system.spawn("rat", tile=tile), []
    tile.layer.add_hook(on_move_tile=lambda *_: landings.append(entity.position))
    tile.mover.step(D.RIGHT).step(D.DOWN).start()
    system.world.advance(0.125)
    assert (entity.position, entity.velocity, entity.cell) == ((1.5, 0.75), (0, 10), (1, 0))
    assert [entity.position_at(t) for t in (50_000, 150_000)] == [(1, 0.5), (1.5, 1)]
    system.world.advance(0.1)
    assert (entity.position_at(150_000), entity.velocity) == ((1.5, 1), (0, 0))
    assert landings == [(1.5, 0.5), (1.5, 1.5)]
    entity.move_to(5.9, 6.0)
    assert (tile.x, tile.y, entity.position_at(150_000)) == (5, 6, (5.5, 6.5))


def test_an_entity_follows_its_tile_to_another_floor(system):
    tile, cellar = tile_on(system), tile_on(system, "cellar").layer
    found = []
    cellar.add_hook(on_move_tile=lambda *_: found.extend(system.interest.query((7.5, 7.5), 0)))
    entity = system.spawn("rat", tile=tile)
    cellar.adopt(tile, 3, 3)
    assert (entity.removed, entity.floor, entity.position) == (False, "cellar", (3.5, 3.5))
    assert system.interest.in_box("hall", 0, 0, 8, 8) == []
    tile.set_pos(7, 7)
    assert found == [entity]


def test_a_pushed_box_and_a_large_walker_carry_their_entities(system):
    realm, tile = ts.Realm(system.world), tile_on(system)
    box, ogre = tile.layer.create_dynamic(2, 1, 0), tile.layer.create_dynamic(3, 4, 4)
    realm.add_hero(tile)
    realm.add(box, pushable=True)
    realm.add(ogre, size=(2, 2))
    entities = [system.spawn("thing", tile=each) for each in (tile, box, ogre)]
    tile.step(D.RIGHT)
    system.world.advance(0.05)
    assert [entity.position for entity in entities] == [(1, 0.5), (2, 0.5), (5, 5)]
    system.world.advance(1)
    assert [entity.position for entity in entities] == [(1.5, 0.5), (2.5, 0.5), (5, 5)]
