from math import hypot, inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from tilestep import FaceDirection as D

FLOORS, KINDS = ("up", "down"), ("rat", "bat")
RADII = (0, 1, 2.5, 4, 7, inf)


def centre(entity, now):
    """From the tile and its mover, and not from what the entity keeps."""
    if (tile := entity.tile) is None:
        return entity.position
    x, y = tile.x + 0.5, tile.y + 0.5
    if (step := tile.mover.motion) is None:
        return x, y
    share = step.progress(now)
    return x + (step.target[0] - tile.x) * share, y + (step.target[1] - tile.y) * share


def present(system, floor, kind):
    for e in system.entities.values():
        on = e.floor if e.tile is None else e.tile.layer.map_layer.floor.name
        if e.spatial and floor in (None, on) and kind in (None, e.kind):
            yield e, *centre(e, system.world.now)


def around(system, point, radius, kind, floor):
    found = [
        (hypot(x - point[0], y - point[1]), e.id, e) for e, x, y in present(system, floor, kind)
    ]
    return [e for distance, _, e in sorted(found) if distance <= radius]


def stir(system, layers, chance):
    entity, layer = chance.choice(list(system.entities.values())), chance.choice(layers)
    x, y, tile = chance.randint(-48, 48) / 4, chance.randint(-48, 48) / 4, entity.tile
    match chance.randrange(7), tile:
        case 0, _:
            entity.spatial = not entity.spatial
        case 1, _:
            system.remove_entity(entity) if tile is None else tile.delete()
        case 2, None:
            entity.floor = chance.choice(FLOORS)
        case 2, _:
            layer.adopt(tile, int(x), int(y))
        case (3, _) | (_, None):
            entity.move_to(x, y)
        case _ if tile.mover.moving:
            tile.mover.controller.cancel()
        case 4, _:
            tile.mover.jump(int(x), int(y)).start()
        case _:
            tile.step(chance.choice([D.LEFT, D.UP, D.RIGHT_DOWN]), 3)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.randoms(use_true_random=True))
def test_the_index_agrees_with_brute_force(chance):
    system = ts.ActorSystem(world := ts.World())
    index = system.interest
    layers = [ts.Floor(4, 4, name=n, world=world).add_layer("a").dynamic_layer for n in FLOORS]
    for _ in range(chance.choice([45, 160])):
        x, y, kind = chance.randint(-12, 12), chance.randint(-12, 12), chance.choice(KINDS)
        if chance.random() < 0.5:
            system.spawn(kind, tile=chance.choice(layers).create_dynamic(1, x, y))
        else:
            size = chance.choice([0, 0.5, 1, 9, 90]), chance.choice([0, 1, 90])
            system.spawn(kind, x, y, floor=chance.choice(FLOORS), size=size)
    eye, seen = system.spawn("eye", floor="up"), []
    index.watch(eye, 7, kind="rat", on_enter=seen.append, on_leave=seen.remove)
    for _ in range(20):
        for _ in range(2):
            stir(system, layers, chance)
        world.advance(chance.random() / 20)
        for _ in range(6):
            kind, floor = chance.choice([None, *KINDS]), chance.choice(FLOORS)
            x, y = point = chance.randint(-24, 24) / 2, chance.randint(-24, 24) / 2
            radius, where = chance.choice(RADII), chance.choice([floor, None])
            found = index.query(point, radius, kind=kind, floor=where)
            assert found == around(system, point, radius, kind, where)
            assert index.in_box(floor, x, y, x + radius, y + radius, kind=kind) == [
                e
                for e, ex, ey in present(system, floor, kind)
                if ex - e.size[0] / 2 <= x + radius and ex + e.size[0] / 2 >= x
                if ey - e.size[1] / 2 <= y + radius and ey + e.size[1] / 2 >= y
            ]
        world.tick()
        if not eye.removed:
            expected = around(system, eye.position, 7, "rat", eye.floor) if eye.spatial else []
            assert sorted(e.id for e in seen) == sorted(e.id for e in expected)


def test_a_query_looks_only_at_neighbours_of_its_kind(monkeypatch):
    system, looked = ts.ActorSystem(ts.World()), []
    for n in range(2500):
        system.spawn("rat", n % 50 * 4, n // 50 * 4)
        system.spawn("bat", 100, 100)
    position = ts.Entity.position.fget
    monkeypatch.setattr(ts.Entity, "position", property(lambda e: looked.append(e) or position(e)))
    system.world.tick()
    assert looked == []
    assert len(system.interest.query((100, 100), 4, kind="rat")) == 5
    assert len(looked) <= 25


def test_a_watch_tells_who_left_and_then_who_entered_until_it_ends():
    system, log = ts.ActorSystem(world := ts.World()), []
    eye, far, near = (system.spawn(kind, x) for kind, x in [("eye", 0), ("far", 9), ("near", 1)])
    watch = system.interest.watch(
        eye, 2, on_enter=lambda e: log.append(f"+{e.kind}"), on_leave=lambda e: log.append(e.kind)
    )
    world.advance(0.1)
    eye.move(8, 0)
    world.advance(0.1)
    assert (log, watch.inside) == (["+near", "near", "+far"], (far,))
    system.remove_entity(eye)
    near.move_to(8, 0)
    world.tick()
    assert (len(log), system.interest.snapshot()) == (3, [])


@pytest.mark.parametrize("radius", [-1, float("nan")])
def test_an_impossible_radius_is_refused(radius):
    with pytest.raises(ValueError, match="radius"):
        ts.ActorSystem(ts.World()).interest.query((0, 0), radius)


def test_a_teleport_to_the_end_of_a_cancelled_jump_is_indexed():
    system = ts.ActorSystem(world := ts.World())
    layer = ts.Floor(4, 4, world=world).add_layer("a").dynamic_layer
    rat, *_ = [system.spawn("rat", tile=layer.create_dynamic(1, 0, 0)) for _ in range(20)]
    run = rat.tile.mover.jump(20, 0).start()
    world.tick()
    run.cancel()
    rat.spatial = False
    rat.spatial = True
    world.advance(5)
    rat.tile.set_pos(20, 0)
    assert system.interest.query((20.5, 0.5), 1) == [rat]
