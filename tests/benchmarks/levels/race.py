"""Brings one map on screen from its Tiled files and from Godot's scenes, by turns."""

import gc
import json
import time
import zlib

from godot import (
    Node2D,
    PackedScene,
    RenderingServer,
    ResourceLoader,
    ResourceSaver,
    SceneTree,
    TileMapLayer,
    TileSet,
    TileSetAtlasSource,
    Vector2i,
    exposed,
    load,
)

from tilestep.nodes import TiledLevel

ROUNDS = 3
FILES = "zlib.tmx", "map.tscn", "csv.tmx", "map.scn"


def save_scenes():
    """The same cells as a user would have painted them: one plain TileMapLayer and no script."""
    level, atlas, tile_set = make("zlib.tmx"), TileSetAtlasSource(), TileSet()
    atlas.texture = load("res://sheet.png")
    for id in range(64):
        atlas.create_tile(Vector2i(id % 8, id // 8))
    tile_set.add_source(atlas)
    level.reload()
    root, layer = Node2D(), TileMapLayer()
    layer.tile_set = tile_set
    layer.tile_map_data = level.find_child("ground", True, False).tile_map_data
    root.add_child(layer)
    layer.owner = root
    scene = PackedScene()
    scene.pack(root)
    for name in ("map.tscn", "map.scn"):
        assert ResourceSaver.save(scene, f"res://{name}") == 0
    root.free()
    level.free()


def make(name):
    if not name.endswith(".tmx"):
        return ResourceLoader.load(
            f"res://{name}", "", ResourceLoader.CACHE_MODE_IGNORE
        ).instantiate()
    level = TiledLevel()
    level.file = f"res://{name}"
    return level


@exposed
class Race(SceneTree):
    async def _initialize(self):
        try:
            await self.process_frame
            save_scenes()
            times, results = {name: [] for name in FILES}, set()
            for _ in range(ROUNDS):
                for name, taken in times.items():
                    milliseconds, result = await self.show(name)
                    taken.append(milliseconds)
                    results.add(result)
            assert len(results) == 1, f"the cells or the pictures differ: {results}"
            print("RESULTS", json.dumps(times))
        finally:
            self.quit()

    async def show(self, name):
        gc.collect()
        await self.process_frame
        began = time.perf_counter()
        node = make(name)
        self.root.add_child(node)
        # The second frame has whatever either side has put off.
        for _ in range(2):
            await RenderingServer.frame_post_draw
        milliseconds = 1000 * (time.perf_counter() - began)
        picture = bytes(self.root.get_texture().get_image().get_data())
        assert len(set(picture)) > 64, "nothing is drawn"
        (layer,) = node.find_children("*", "TileMapLayer", True, False)
        result = zlib.crc32(picture), zlib.crc32(bytes(layer.tile_map_data))
        node.free()
        await RenderingServer.frame_post_draw
        return milliseconds, result
