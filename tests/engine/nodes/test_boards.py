"""Painted boards of every shape, held against the engine's own neighbours, and bridges."""

from itertools import product

import pytest
from godot import (
    Input,
    InputEventKey,
    InputEventMouseButton,
    InputEventScreenTouch,
    Key,
    MouseButton,
    Rect2i,
    TileSet,
    Vector2,
    Vector2i,
)

from engine.nodes.stage import (
    MAN_DOWN,
    MAN_RIGHT,
    PLAIN,
    TERRAIN,
    make_layer,
    make_tile_set,
    tiles_file,
)
from tilestep import BoardLayout, BoardShape, FaceDirection, RuleBook, TileRule
from tilestep.nodes import FogNode, GridInput, GridLevel

SIDES = {
    "left": "LEFT",
    "up": "TOP",
    "right": "RIGHT",
    "down": "BOTTOM",
    "left_up": "TOP_LEFT",
    "right_up": "TOP_RIGHT",
    "left_down": "BOTTOM_LEFT",
    "right_down": "BOTTOM_RIGHT",
}


def shaped(shape, layout=0, axis=0):
    tile_set = make_tile_set()
    tile_set.tile_shape, tile_set.tile_layout, tile_set.tile_offset_axis = shape, layout, axis
    return tile_set


def send(event, **properties):
    for name, value in properties.items():
        setattr(event, name, value)
    Input.parse_input_event(event)


@pytest.mark.parametrize("shape", range(4), ids=[it.value for it in BoardShape])
def test_steps_and_routes_go_to_the_engines_neighbours(node, shape):
    tile_set = make_tile_set()
    for layout, axis in product(range(len(BoardLayout)), range(2)):
        tile_set.tile_shape, tile_set.tile_layout, tile_set.tile_offset_axis = shape, layout, axis
        layer = make_layer(node, {}, tile_set=tile_set, bounds=Rect2i(-5, -5, 11, 11))
        board, hero = (
            layer.floor.board,
            layer.realm.add_hero(layer.dynamic_layer.create_dynamic(1, 0, 0)),
        )
        assert layer.floor_definition().board == board
        for cell in (0, 0), (-1, -1), (1, -2), (-2, 1):
            around = {(it.x, it.y) for it in layer.get_surrounding_cells(Vector2i(*cell))}
            hero.tile.set_pos(*cell)
            assert set(board.neighbours(cell)) == around == hero.reachable(1).keys() - {cell}
            for seen in list(FaceDirection)[1:]:
                way = board.seen_as(seen)
                kind = "SIDE" if way in board.sides else "CORNER"
                if len(board.sides) == 4 or kind == "SIDE":
                    name = f"CELL_NEIGHBOR_{SIDES[str(seen)]}_{kind}"
                    near = layer.get_neighbor_cell(Vector2i(*cell), getattr(TileSet, name))
                    assert board.neighbour(cell, way) == (near.x, near.y), (board, cell, seen)
        layer.free()


@pytest.mark.parametrize("shape", [TileSet.TILE_SHAPE_ISOMETRIC, TileSet.TILE_SHAPE_HEXAGON])
async def test_keys_and_a_click_do_what_the_picture_suggests(node, tmp_path, frames, shape):
    settings = {"tiles_file": tiles_file(tmp_path), "bounds": Rect2i(0, 0, 8, 8)}
    layer = make_layer(None, {(2, 2): MAN_DOWN}, tile_set=shaped(shape), **settings)
    keys = GridInput()
    keys.hero_tile = "man"
    layer.add_child(keys)
    node.add_child(layer)
    await frames(2)
    hero = layer.realm.hero.tile
    view = layer.view_of(hero)
    before = view.position
    for pressed in True, False:
        for code in Key.KEY_RIGHT, Key.KEY_DOWN:
            send(InputEventKey(), physical_keycode=code, pressed=pressed)
        await frames(3)
    await frames(12)
    assert (hero.x, hero.y) == (2, 3) and view.position.x > before.x and view.position.y > before.y
    assert hero.num == layer.tiles["man_right"]
    point = layer.get_global_transform_with_canvas() * layer.map_to_local(Vector2i(4, 5))
    point = node.get_viewport().get_final_transform() * point
    for pressed in True, False:
        button = MouseButton.MOUSE_BUTTON_LEFT
        send(InputEventMouseButton(), button_index=button, position=point, pressed=pressed)
    await frames(45)
    assert view.position == layer.map_to_local(Vector2i(4, 5))
    send(InputEventScreenTouch(), position=Vector2(400, 400), pressed=True)
    send(InputEventScreenTouch(), position=Vector2(250, 200), pressed=False)
    await frames(15)
    assert (hero.x, hero.y) == (4, 4)


async def test_a_walker_is_drawn_over_a_bridge_or_under_it(node):
    level, tile_set = GridLevel(), make_tile_set()
    road = {(x, y): PLAIN for x in range(4) for y in range(2)}
    people = make_layer(level, road, tile_set=tile_set, name="People")
    bridge = {(1, 0): TERRAIN, (2, 0): MAN_RIGHT}
    bridge = make_layer(level, bridge, tile_set=tile_set, name="Bridge", z_index=3)
    node.add_child(level)
    ramp, deck = (bridge.map_layer.get_block(x, 0) for x in (1, 2))
    level.realm.add_floor(
        level.floor, RuleBook({ramp: TileRule(ramp=True), deck: TileRule(storey=1)})
    )
    hero = level.realm.add_hero(people.dynamic_layer.create_dynamic(1, 0, 0))
    view, start = people.view_of(hero.tile), level.world.snapshot()
    await hero.mover.step(FaceDirection.RIGHT, 2).run()
    assert (hero.storey, view.z_index) == (1, 4)
    above = level.world.snapshot()
    hero.storey = 0
    assert view.z_index == 0
    level.world.restore(above)
    assert view.z_index == 4
    level.world.restore(start)
    assert view.z_index == 0


async def test_fog_covers_the_unseen_dims_the_remembered_and_hides_walkers(node, frames):
    layer = make_layer(None, {}, tile_set=shaped(3), bounds=Rect2i(0, 0, 12, 3))
    fog = FogNode()
    fog.radius = 2
    layer.add_child(fog)
    node.add_child(layer)
    hero = layer.realm.add_hero(layer.dynamic_layer.create_dynamic(1, 0, 1))
    other = layer.view_of(layer.realm.add(layer.dynamic_layer.create_dynamic(1, 7, 1)).tile)
    await frames(2)
    veil, start = layer.get_node("Fog"), layer.world.snapshot()

    def row():
        return "".join("#+ "[veil.get_cell_alternative_tile(Vector2i(x, 1))] for x in range(10))

    assert (row(), other.visible) == ("   #######", False)
    await hero.mover.step(FaceDirection.RIGHT, 5).run()
    await frames(2)
    assert (row(), other.visible) == ("+++     ##", True)
    layer.world.restore(start)
    await frames(2)
    assert (row(), other.visible) == ("   #######", False)
    fog.visible = False
    await frames(2)
    assert other.visible and not veil
