"""Floors that a scene's rules make are drawn, and are the same without the engine."""

import pytest
from godot import Camera2D, Vector2, Vector2i, load

from tilestep import FaceDirection, load_scene

SCENE = "generated/caves.tscn"


@pytest.fixture
def open_caves(node, beside):
    def open_():
        caves = load(beside(SCENE)).instantiate()
        caves.process_mode = node.PROCESS_MODE_DISABLED
        node.add_child(caves)
        return caves

    return open_


def assert_deep_is_shown(caves):
    things = caves.get_node("Deep/Things")
    assert list(things.get_used_cells()) == [Vector2i(1, 0)]
    assert things.view_of(caves.realm.hero.tile).is_visible_in_tree()
    assert not caves.get_node("Top").visible


def test_ready_sees_the_hero_that_the_rules_have_made(open_caves):
    caves = open_caves()
    assert caves.hero_when_ready is caves.realm.hero is not None


def test_a_new_floor_has_the_looks_and_rules_of_its_model(open_caves):
    caves = open_caves()
    caves.realm.hero.change_floor("Deep", 0, 0)
    assert_deep_is_shown(caves)
    things = caves.get_node("Deep/Things")
    assert (things.y_sort_enabled, things.z_index, things.jump_height) == (True, 2, 2)
    assert things.global_position == Vector2(8, 4)
    assert (things.map_layer.origin, things.map_layer.width) == ((-1, 0), 5)
    assert caves.realm.hero.blocked(FaceDirection.RIGHT)


def test_it_is_the_same_without_the_engine(open_caves, beside):
    caves, built = open_caves(), load_scene(beside(SCENE)).build()
    for game in (caves, built):
        game.realm.hero.change_floor("Deep", 0, 0)
    assert caves.world.hash() == built.world.hash()


async def test_a_load_into_a_new_game_draws_it(open_caves, frames):
    played, fresh = open_caves(), open_caves()
    played.realm.hero.change_floor("Deep", 0, 0)
    fresh.world.restore(played.world.snapshot())
    await frames(2)
    assert_deep_is_shown(fresh)


@pytest.mark.parametrize("way_back", ["restore", "stairs"])
async def test_it_is_drawn_again_after_it_was_taken_back(open_caves, frames, way_back):
    caves = open_caves()
    hero, above, camera = caves.realm.hero, caves.world.snapshot(), Camera2D()
    caves.get_node("Top/Things").view_of(hero.tile).add_child(camera)
    hero.change_floor("Deep", 0, 0)
    below = caves.world.snapshot()
    caves.world.restore(above)
    await frames(2)
    assert caves.get_node("Top").visible and not caves.get_node("Deep").visible

    if way_back == "restore":
        caves.world.restore(below)
    else:
        hero.change_floor("Deep", 0, 0)
    await frames(2)
    assert_deep_is_shown(caves)
    assert caves.get_node("Deep").is_ancestor_of(camera)
    assert [str(child.name) for child in caves.get_children()] == ["Top", "Deep"]


def test_a_name_that_is_taken_or_unknown_is_refused(open_caves):
    scene = open_caves().rules
    with pytest.raises(ValueError, match='has a floor "Top" already'):
        scene.new_floor("Top", like="Top")
    with pytest.raises(KeyError, match='did you mean "Top"'):
        scene.new_floor("Deep", like="Topp")
