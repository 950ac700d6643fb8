"""Moments keep a floor's tile rules apart, and share them with the living terrain."""

import numpy as np

import tilestep as ts


def build():
    world = ts.World()
    realm = ts.Realm(world, ts.RuleBook({1: ts.TileRule(solid=True)}))
    floor = ts.Floor(name="hall", world=world)
    floor.add_layer("all", np.array([[1, 2]]))
    return world, realm, realm.add_floor(floor), ts.Undo.of(world)


def test_undo_and_redo_bring_back_the_rules_of_tiles_and_cells():
    world, realm, terrain, undo = build()
    before = world.snapshot()
    undo.mark()
    realm.add_floor(terrain.floor, ts.RuleBook({2: ts.TileRule(cost=3, on_enter="bell")}))
    terrain.set_cell_rule(0, 0, ts.TileRule(stairs=ts.Stairs("hall", [1, 0])))
    world.advance(1)
    after = world.snapshot()
    assert undo.undo() and world.snapshot() == before
    assert (terrain.rule_at(1, 0), terrain.rule_at(0, 0).stairs) == (ts.TileRule(), None)
    assert undo.redo() and world.snapshot() == after
    assert terrain.rule_at(1, 0).on_enter == ("bell",)


def test_changing_a_snapshot_changes_no_rule():
    world, _, terrain, undo = build()
    undo.mark()
    digest = world.hash()
    world.snapshot()["state"]["realm"]["floors"]["hall"]["tiles"][0][1].clear()
    assert undo.undo() and world.hash() == digest and terrain.rule_at(0, 0).solid


def test_stairs_whose_cell_is_a_list_can_be_a_tiles_rule():
    _, realm, terrain, _ = build()
    realm.add_floor(terrain.floor, ts.RuleBook({2: ts.TileRule(stairs=ts.Stairs("hall", [0, 0]))}))
    assert terrain.rule_at(1, 0).stairs == ts.Stairs("hall", (0, 0))
