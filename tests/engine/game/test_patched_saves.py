"""Emberdeep's saves in a scene that has been patched, and between the engine and plain Python."""

import pytest
from godot import Vector2, load

from tilestep import ActorSystem, Saves, load_scene
from tilestep.nodes import GridHistory

pytestmark = pytest.mark.engine(assets=True, fps=20, timeout=120)

SCENE = "res://scenes/dungeon.tscn"


async def test_an_npc_above_the_hero_leaves_her_the_hero(node, frames, tmp_path):
    baked = load_scene(SCENE)
    old, migrations = baked.build(), baked.migrations()
    old.rules.hero.change_floor("Cellar", 17, 15)
    old.rules.player.take_damage(3)
    Saves(old.world, tmp_path, max(migrations) + 1, migrations).save("old")
    old.world.close()
    [slot] = GridHistory.slots_of(load(SCENE), str(tmp_path))
    assert (slot.problem, slot.scene) == (None, SCENE)

    game = load(SCENE).instantiate()
    things, history = game.get_node("Cellar/Things"), game.get_node("History")
    cat = things.get_node("Elder").duplicate()
    cat.name, cat.position = "Cat", Vector2(17 * 16 + 8, 15 * 16 + 8)
    things.add_child(cat)
    things.move_child(cat, 0)
    history.saves_folder = str(tmp_path)
    node.add_child(game)
    notes = history.saves.try_file(slot.path)
    await frames(2)
    rules = game.rules
    assert len(notes) == 2 and notes[0] == '"Cat" at (17, 15) on floor "Cellar" is new', notes
    assert rules.hero is rules.realm.hero and rules.player.hp == 5
    assert abs(rules.cell[0] - 17) + abs(rules.cell[1] - 15) == 1
    assert {cat.actor, rules.player} <= set(ActorSystem.of(rules.world).actors)
    assert things.view_of(rules.hero.tile).visible
