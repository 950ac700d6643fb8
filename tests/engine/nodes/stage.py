"""A small TileSet with one tile of every kind, and layers painted with it."""

import pytest
from godot import (
    TYPE_INT,
    TYPE_STRING,
    AnimatedSprite2D,
    Color,
    Image,
    ImageTexture,
    PackedByteArray,
    PackedScene,
    Rect2i,
    Sprite2D,
    SpriteFrames,
    TileSet,
    TileSetAtlasSource,
    TileSetScenesCollectionSource,
    Vector2i,
)

from tilestep.nodes import GridLayer

FLIP_H, FLIP_V, TRANSPOSE = 4096, 8192, 16384
FLAGS = [h | v | t for h in (0, FLIP_H) for v in (0, FLIP_V) for t in (0, TRANSPOSE)]

# Source, atlas x, atlas y, alternative.
WALL, BOX, PLAIN, TERRAIN = (0, 0, 0, 0), (0, 1, 0, 0), (0, 2, 0, 0), (0, 3, 0, 0)
TINTED, TALL, TORCH, CHEST = (0, 1, 0, 1), (0, 7, 0, 0), (0, 0, 3, 0), (1, 0, 0, 1)
MAN_DOWN, MAN_RIGHT = (0, 0, 1, 0), (0, 1, 1, 0)

TILES_YAML = """\
tiles:
  box: 7
  man_down: {atlas: [0, 1]}
  man_right: {atlas: [1, 1], walk: [stride_1, stride_2, stride_3]}
  stride_1: {atlas: [2, 1]}
  stride_2: {atlas: [3, 1]}
  stride_3: {atlas: [4, 1]}
faces:
  man: {down: man_down, right: man_right}
"""


def flipped(place, flags):
    return (*place[:3], place[3] | flags)


def texture(width, height):
    """No two pixels are alike, so any wrong flip, shift or region shows."""
    data = bytes(
        value for y in range(height) for x in range(width) for value in (x * 2, y * 4, 200, 255)
    )
    image = Image.create_from_data(width, height, False, Image.FORMAT_RGBA8, PackedByteArray(data))
    return ImageTexture.create_from_image(image)


def packed(root):
    scene = PackedScene()
    scene.pack(root)
    root.free()
    return scene


def make_tile_set():
    tile_set, atlas = TileSet(), TileSetAtlasSource()
    for layer, (name, kind) in enumerate([("name", TYPE_STRING), ("num", TYPE_INT)]):
        tile_set.add_custom_data_layer()
        tile_set.set_custom_data_layer_name(layer, name)
        tile_set.set_custom_data_layer_type(layer, kind)
    tile_set.add_terrain_set()
    tile_set.add_terrain(0)
    atlas.texture = texture(128, 64)
    tile_set.add_source(atlas, 0)
    for x in range(5):
        atlas.create_tile(Vector2i(x, 0))
        atlas.create_tile(Vector2i(x, 1))
    atlas.create_tile(Vector2i(7, 0), Vector2i(1, 2))
    atlas.create_tile(Vector2i(0, 3))
    atlas.set_tile_animation_frames_count(Vector2i(0, 3), 2)
    atlas.set_tile_animation_frame_duration(Vector2i(0, 3), 0, 10_000)
    atlas.create_alternative_tile(Vector2i(1, 0), 1)

    data_of(tile_set, WALL).set_custom_data("name", "wall")
    data_of(tile_set, WALL).set_custom_data("num", 1)
    data_of(tile_set, BOX).set_custom_data("name", "box")
    terrain, tinted, tall = (data_of(tile_set, place) for place in (TERRAIN, TINTED, TALL))
    terrain.terrain_set, terrain.terrain = 0, 0
    tinted.modulate, tinted.texture_origin = Color(1, 0.5, 0.25), Vector2i(3, -2)
    tinted.flip_h = tinted.transpose = True
    tall.texture_origin, tall.y_sort_origin = Vector2i(0, 8), 4

    chest, scenes = Sprite2D(), TileSetScenesCollectionSource()
    chest.name, chest.texture, chest.position = "Chest", texture(12, 8), Vector2i(2, 1)
    scenes.create_scene_tile(packed(chest), 1)
    tile_set.add_source(scenes, 1)
    return tile_set


def data_of(tile_set, place):
    return tile_set.get_source(place[0]).get_tile_data(Vector2i(*place[1:3]), place[3])


def paint(layer, cells):
    for cell, (source, x, y, alternative) in cells.items():
        layer.set_cell(Vector2i(*cell), source, Vector2i(x, y), alternative)


def painted(layer):
    """Every painted cell, as the engine's getters tell it."""
    cells = {}
    for at in layer.get_used_cells():
        atlas = layer.get_cell_atlas_coords(at)
        place = layer.get_cell_source_id(at), atlas.x, atlas.y, layer.get_cell_alternative_tile(at)
        cells[at.x, at.y] = place
    return cells


def make_layer(parent, cells, kind=GridLayer, **properties):
    layer = kind()
    for name, value in ({"tile_set": make_tile_set()} | properties).items():
        setattr(layer, name, value)
    paint(layer, cells)
    if parent is not None:
        parent.add_child(layer)
    return layer


def tiles_file(folder, text=TILES_YAML):
    (folder / "tiles.yaml").write_text(text)
    return str(folder / "tiles.yaml")


def lift(layer, x=0, y=0):
    tile = layer.dynamic_layer.transfer_to_dynamic(x, y)
    return tile, layer.view_of(tile)


def xy(vector):
    return vector.x, vector.y


@pytest.fixture
def layer(node, tmp_path):
    cells = {(0, 0): BOX, (0, 1): MAN_DOWN, (0, 2): MAN_RIGHT}
    return make_layer(node, cells, tiles_file=tiles_file(tmp_path), bounds=Rect2i(0, 0, 9, 9))


@pytest.fixture
async def film(tree, frames):
    """Gives what `look()` sees after each frame, until a run or task is done."""
    await frames(1)

    async def record(run, look):
        seen = []
        while not (run.done() if callable(run.done) else run.done):
            await tree.process_frame
            await tree.create_timer(0).timeout  # The end of that frame, which is what is drawn.
            seen.append(look())
        return seen

    return record


def walker_scene():
    sprite, sprite.sprite_frames = AnimatedSprite2D(), SpriteFrames()
    for name in ("walk_right", "idle_right", "idle_down", "attack"):
        sprite.sprite_frames.add_animation(name)
        sprite.sprite_frames.set_animation_speed(name, 8)
        for _ in range(8):
            sprite.sprite_frames.add_frame(name, texture(4, 4))
    return packed(sprite)


def slow_slide(view, motion):
    tween = view.create_tween()
    tween.tween_property(view, "position", view.position_of(motion.target), 0.5)
    return tween
