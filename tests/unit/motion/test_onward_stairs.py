"""Stairs that name no floor, and triggers with arguments."""

import pytest

import tilestep as ts
from tilestep import FaceDirection

RULES = """
rules:
  1: {stairs: next}
  2: {stairs: previous}
  3: {on_enter: "pit(depth=-2, kind=spikes, say='Ow, ow', at=[1, 2], deadly=true)"}
"""


def tower(*rows):
    world = ts.World()
    realm = ts.Realm(world, ts.load_rules("rules.yaml", text=RULES, floors=["a"]))
    pairs = zip("abc", rows, strict=False)
    layers = [ts.Floor(name=name, world=world).add_layer("all", [row]) for name, row in pairs]
    return realm.add_hero(layers[0].dynamic_layer.create_dynamic(9, 0, 0))


def walk(hero, *ways):
    for way in ways:
        hero.realm.world.run(hero.mover.step(FaceDirection[way]).run())
    return hero.terrain.floor.name, hero.tile.x


def test_stairs_lead_to_the_other_stairs_of_the_floor_beside():
    hero = tower([0, 1, 0, 0], [0, 0, 1, 2], [2, 0, 0, 0])
    assert walk(hero, "RIGHT") == ("b", 3)
    assert walk(hero, "LEFT") == ("c", 0)
    assert walk(hero, "RIGHT", "LEFT") == ("b", 2)
    hero.realm.floor_order = ["b", "c", "a"]
    with pytest.raises(LookupError, match="previous floor, and there is none"):
        walk(hero, "RIGHT")


def test_a_floor_with_no_stairs_back_is_reported():
    with pytest.raises(LookupError, match='"b" has no stairs back to "a"'):
        walk(tower([0, 1], [0, 0]), "RIGHT")


def test_a_trigger_takes_arguments():
    hero, heard = tower([0, 3]), []
    assert hero.realm.unhandled_triggers == {"pit"}
    hero.realm.on_trigger("pit", heard.append)
    walk(hero, "RIGHT")
    wanted = {"depth": -2, "kind": "spikes", "say": "Ow, ow", "at": (1, 2), "deadly": True}
    assert (heard[0].name, heard[0].args) == ("pit", wanted)


@pytest.mark.parametrize("text", ["pit(a=1", "pit(a=f())", "pit(a=1, 2)", "pit(a=1)(b=2)"])
def test_wrong_arguments_are_a_fault_at_their_line(text):
    with pytest.raises(ts.DataError, match="r:2: cannot read the trigger"):
        ts.load_rules("r", text=f'rules:\n  1: {{on_hit: "{text}"}}')
