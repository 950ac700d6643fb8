"""Runs each piece of work on both sides by turns, and checks that they end alike."""

import gc
import json
import random
import tracemalloc
from time import thread_time

import numpy as np
from godot import (
    OS,
    Image,
    ImageTexture,
    PackedByteArray,
    PackedInt32Array,
    Rect2i,
    SceneTree,
    TileMapLayer,
    TileSet,
    TileSetAtlasSource,
    Vector2,
    Vector2i,
    exposed,
    load,
)
from plans import FRAMES_A_STEP, WAYS, random_walks, side_for

from tilestep import Dir, FaceDirection, Floor, ObjectMover, World
from tilestep.nodes import GridLayer

ROUNDS, WALKERS, STEPS, BARE_STEPS, RESTING, SIDE, KINDS = 7, 1000, 10, 100_000, 10_000, 512, 8


def make_layer(parent, side, kind=GridLayer):
    atlas, layer = TileSetAtlasSource(), kind()
    image = Image.create_empty(16 * KINDS, 16, False, Image.FORMAT_RGBA8)
    atlas.texture = ImageTexture.create_from_image(image)
    for column in range(KINDS):
        atlas.create_tile(Vector2i(column, 0))
    layer.tile_set = TileSet()
    layer.tile_set.add_source(atlas, 0)
    if kind is GridLayer:
        layer.bounds = Rect2i(0, 0, side, side)
    parent.add_child(layer)
    return layer


def tile_numbers(layer):
    return [layer.tiles.num_at((0, column, 0, 0)) for column in range(KINDS)]


def is_between_cells(node):
    return node.position.x % 16 != 8 or node.position.y % 16 != 8


def add_rested_tiles(layer, world, num):
    """Tiles that have walked a step, and so have their movers."""
    side = side_for(RESTING)
    for index in range(RESTING):
        layer.create_dynamic(num, index % side, index // side * 6).step(FaceDirection.RIGHT)
    world.advance(0.2)
    assert len(layer) == RESTING and all(tile.x and not tile.mover.moving for tile in layer)


class Pawn:
    def __init__(self):
        self.x = self.y = 0

    def set_pos(self, x, y):
        self.x, self.y = x, y

    def get_current_face_direction(self):
        return FaceDirection.DOWN


async def walk_bare(steps):
    mover, total = ObjectMover(Pawn()).push(steps), 0

    def add_up(code, step, tile, mover):
        nonlocal total
        total += tile.x

    mover.add_hook(on_step_end=add_up)
    began = thread_time()
    await mover.run()
    return thread_time() - began, [mover.tile.x, mover.tile.y, total]


@exposed
class Race(SceneTree):
    async def _initialize(self):
        try:
            await self.time_frames(30)  # A new engine's first frames are uneven.
            races = {
                "free": lambda: self.race_walkers(collide=False),
                "colliding": lambda: self.race_walkers(collide=True),
                "bare": self.race_bare_movers,
                "rest": self.race_rest,
                "fill": self.race_fill,
                "memory": self.weigh,
            }
            wanted = OS.get_cmdline_user_args() or races
            print("RESULTS", json.dumps({name: await races[name]() for name in wanted}))
        finally:
            self.quit()

    async def time_frames(self, count):
        """The processor's seconds for a whole frame."""
        began = thread_time()
        for _ in range(count):
            await self.process_frame
        return (thread_time() - began) / count

    async def race_walkers(self, collide):
        starts, plans, ends = random_walks(WALKERS, STEPS)
        places = [Vector2(x * 16 + 8, y * 16 + 8) for x, y in ends]
        times = [], []
        for _ in range(ROUNDS):
            for start, taken in zip((self.start_tiles, self.start_sprites), times, strict=True):
                gc.collect()
                scene, nodes = await start(starts, plans, collide)
                await self.time_frames(FRAMES_A_STEP)
                taken.append(await self.time_frames((STEPS - 3) * FRAMES_A_STEP))
                assert sum(map(is_between_cells, nodes)) >= WALKERS * 0.8
                await self.time_frames(3 * FRAMES_A_STEP)
                assert [node.position for node in nodes] == places
                scene.free()
        return times

    async def start_tiles(self, starts, plans, collide):
        layer = make_layer(self.root, side_for(WALKERS))
        num = tile_numbers(layer)[0]
        tiles = [layer.dynamic_layer.create_dynamic(num, *cell) for cell in starts]
        for tile, plan in zip(tiles, plans, strict=True):
            if collide:
                layer.realm.add(tile)
            tile.mover.speed(200)
            for way in plan:
                tile.mover.step(way)
        await self.process_frame
        for frame in range(FRAMES_A_STEP):
            for tile in tiles[frame::FRAMES_A_STEP]:
                tile.mover.start()
            await self.process_frame
        return layer, [layer.view_of(tile) for tile in tiles]

    async def start_sprites(self, starts, plans, collide):
        scene = load("res://walkers.gd").new()
        scene.set_up(side_for(WALKERS), collide)
        texture = ImageTexture.create_from_image(Image.create_empty(16, 16, False, Image.FORMAT_L8))
        sprites = [
            scene.add(texture, Vector2i(*cell), PackedByteArray(bytes(plan)))
            for cell, plan in zip(starts, plans, strict=True)
        ]
        self.root.add_child(scene)
        await self.time_frames(FRAMES_A_STEP)
        return scene, sprites

    async def race_bare_movers(self):
        ways, peer = random.Random(1).choices(WAYS, k=BARE_STEPS), load("res://loops.gd").new()
        peer.plan(PackedByteArray(bytes(ways)))
        steps, times = [Dir(way) for way in ways], ([], [])
        for _ in range(2 * ROUNDS + 1):
            seconds, ours = await walk_bare(steps)
            times[0].append(seconds / BARE_STEPS)
            began = thread_time()
            theirs = peer.walk()
            times[1].append((thread_time() - began) / BARE_STEPS)
            assert ours == list(theirs), (ours, theirs)
        return times

    async def race_rest(self):
        """Frames with the tiles, with their layer and world alone, and with no node at all."""
        full, empty = (make_layer(self.root, side_for(RESTING)) for _ in range(2))
        add_rested_tiles(full.dynamic_layer, full.world, tile_numbers(full)[0])
        self.root.remove_child(full)
        self.root.remove_child(empty)
        times = [], [], []
        for _ in range(2 * ROUNDS + 1):
            for layer, taken in zip((full, empty, None), times, strict=True):
                if layer:
                    self.root.add_child(layer)
                await self.time_frames(10)
                before = layer and layer.world.now
                taken.append(await self.time_frames(1000))
                if layer:
                    assert layer.world.now > before
                    self.root.remove_child(layer)
        full.free()
        empty.free()
        return times

    async def race_fill(self):
        columns = np.random.default_rng(1).integers(KINDS, size=(SIDE, SIDE), dtype=np.int32)
        packed, peer = PackedInt32Array(columns.ravel().tolist()), load("res://loops.gd").new()
        times = [], []
        for _ in range(ROUNDS):
            ours, theirs = make_layer(self.root, SIDE), make_layer(self.root, SIDE, TileMapLayer)
            cells = np.array(tile_numbers(ours))[columns]
            # Hidden, a layer is not redrawn, but still reports its changed cells to the kit.
            for layer in ours, theirs:
                layer.visible = layer.collision_enabled = layer.navigation_enabled = False
                layer.update_internals()
            began = thread_time()
            ours.map_layer.put_map_data(cells, 0, 0)
            ours.update_internals()
            times[0].append(thread_time() - began)
            began = thread_time()
            peer.fill(theirs, packed, SIDE)
            theirs.update_internals()
            times[1].append(thread_time() - began)
            painted = bytes(ours.tile_map_data)
            assert painted == bytes(theirs.tile_map_data) and len(painted) > SIDE * SIDE
            ours.free()
            theirs.free()
        return times

    async def weigh(self):
        """A tile's bytes: alone, then with its view in Python, and in the engine."""
        world, shown = World(), make_layer(self.root, side_for(RESTING))
        bare = Floor(1, 1, world=world).add_layer("tiles")
        sizes = []
        for layer in bare, shown.map_layer:
            gc.collect()
            engine = OS.get_static_memory_usage()
            tracemalloc.start()
            add_rested_tiles(layer.dynamic_layer, layer.floor.world, tile_numbers(shown)[0])
            await self.time_frames(3)
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0] / RESTING)
            tracemalloc.stop()
        sizes.append((OS.get_static_memory_usage() - engine) / RESTING)
        shown.free()
        return sizes
