"""A painted board keeps its shape when its scene is baked."""

from tilestep import BoardShape, FaceDirection, load_scene

SCENE = """
[gd_scene format=4]
[ext_resource type="Script" path="res://addons/tilestep/grid_layer.py" id="1"]
[sub_resource type="TileSet" id="tiles"]
tile_shape = 3
[node name="Field" type="TileMapLayer"]
tile_set = SubResource("tiles")
script = ExtResource("1")
bounds = Rect2i(0, 0, 5, 5)
"""


def test_a_baked_floor_of_hexagons_is_walked_by_its_own_neighbours(make_project):
    project = make_project({"field.tscn": SCENE})
    built = load_scene(project.path / "field.tscn").build()
    [floor] = built.floors.values()
    assert floor.board.shape is BoardShape.HEXAGON
    hero = built.realm.add_hero(floor.layers[0].dynamic_layer.create_dynamic(1, 2, 0))
    built.world.run(hero.mover.step(FaceDirection.RIGHT_DOWN, 2).run())
    assert (hero.tile.x, hero.tile.y) == (3, 2)
