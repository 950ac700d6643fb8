"""Runs each piece of work on both sides by turns, and checks that they end alike."""

import ctypes
import gc
import json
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
from plans import FRAMES_A_STEP, random_walks, side_for

from tilestep import FaceDirection, Undo
from tilestep.nodes import GridLayer

ROUNDS, WALKERS, STEPS, RESTING, SIDE, KINDS = 7, 1000, 13, 10_000, 512, 4
LARGEST_POOLED = 512


class Heap(ctypes.Structure):
    """glibc's `mallinfo2`. A release build does not count the engine's memory itself."""

    _fields_ = (("sizes", ctypes.c_size_t * 10),)

    @classmethod
    def in_use(cls):
        gc.collect()
        ask = ctypes.CDLL(None).mallinfo2
        ask.restype = cls
        mapped, allocated = (ask().sizes[index] for index in (4, 7))
        return mapped + allocated


def make_texture():
    image = Image.create_empty(16 * KINDS, 16 * KINDS, False, Image.FORMAT_RGBA8)
    return ImageTexture.create_from_image(image)


def make_layer(parent, side, kind=GridLayer):
    atlas, layer = TileSetAtlasSource(), kind()
    atlas.texture = make_texture()
    for column, row in np.ndindex(KINDS, KINDS):
        atlas.create_tile(Vector2i(column, row))
    layer.tile_set = TileSet()
    layer.tile_set.add_source(atlas, 0)
    if kind is GridLayer:
        layer.bounds, layer.tiles_file = Rect2i(0, 0, side, side), "res://walker.yaml"
    parent.add_child(layer)
    return layer


def tile_numbers(layer):
    return [layer.tiles.num_at((0, column, 0, 0)) for column in range(KINDS)]


def add_rested_tiles(layer, world, num):
    """Tiles that have walked a step, and so have their movers."""
    side = side_for(RESTING)
    for index in range(RESTING):
        layer.create_dynamic(num, index % side, index // side * 6).step(FaceDirection.RIGHT)
    world.advance(0.2)
    assert len(layer) == RESTING and all(tile.x and not tile.mover.moving for tile in layer)


class Tiles:
    """Our walkers, as a game has them: with undo, walk frames and face bindings."""

    def __init__(self, parent, starts, plans, hooked):
        self.layer = layer = make_layer(parent, side_for(WALKERS))
        self.total = -sum(x for x, _ in starts) * hooked  # Setting the speed is a step too.
        Undo(layer.world)
        self.tiles = [layer.dynamic_layer.create_dynamic(layer.tiles["down"], *at) for at in starts]
        for tile, plan in zip(self.tiles, plans, strict=True):
            layer.realm.add(tile, waits=True).mover.speed(200)
            for way in plan:
                tile.mover.step(way)
            if hooked:
                tile.mover.add_hook(on_step_end=self.add_up)

    def add_up(self, code, step, tile, mover):
        self.total += tile.x

    def places(self):
        """Where their sprites end. Asking for a view would put it on its cell in any case."""
        assert all(tile.grid_sprite.motion() is None for tile in self.tiles)
        return [self.layer.map_to_local(Vector2i(tile.x, tile.y)) for tile in self.tiles]

    def free(self):
        self.layer.free()


@exposed
class Race(SceneTree):
    async def _initialize(self):
        try:
            await self.time_frames(30)  # A new engine's first frames are uneven.
            races = {
                "colliding": lambda: self.race_walkers(hooked=False),
                "hooked": lambda: self.race_walkers(hooked=True),
                "rest": self.race_rest,
                "fill": self.race_fill,
                "memory": lambda: self.weigh(at_set_up=False),
                "memory at set-up": lambda: self.weigh(at_set_up=True),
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

    async def race_walkers(self, hooked):
        """Frames of our tiles, of sprites with tweens, and of bare canvas items."""
        starts, plans, ends, frames, held_up = random_walks(WALKERS, STEPS)
        assert held_up > WALKERS * STEPS / 20
        places = [Vector2(x * 16 + 8, y * 16 + 8) for x, y in ends]
        times, totals = ([], [], []), set()
        for _ in range(ROUNDS):
            for script, taken in zip((None, "walkers.gd", "items.gd"), times, strict=True):
                if script is None:
                    side = await self.start_tiles(starts, plans, hooked)
                else:
                    side = await self.start_peer(script, starts, plans, hooked)
                gc.collect()
                await self.time_frames(FRAMES_A_STEP)
                taken.append(await self.time_frames((STEPS - 3) * FRAMES_A_STEP))
                await self.time_frames(frames - (STEPS - 2) * FRAMES_A_STEP)
                assert list(side.places()) == places, script
                totals.add(side.total)
                side.free()
        assert len(totals) == 1 and bool(totals.pop()) == hooked
        return times

    async def start_tiles(self, starts, plans, hooked):
        ours = Tiles(self.root, starts, plans, hooked)
        await self.process_frame
        for frame in range(FRAMES_A_STEP):
            for tile in ours.tiles[frame::FRAMES_A_STEP]:
                tile.mover.start()
            await self.process_frame
        return ours

    async def start_peer(self, script, starts, plans, hooked):
        scene = load(f"res://{script}").new()
        scene.set_up(side_for(WALKERS), make_texture(), hooked)
        for cell, plan in zip(starts, plans, strict=True):
            scene.add(Vector2i(*cell), PackedByteArray(bytes(plan)))
        self.root.add_child(scene)
        await self.time_frames(FRAMES_A_STEP)
        return scene

    async def race_rest(self):
        """Frames with the tiles, and with their layer and world alone."""
        full, empty = (make_layer(self.root, side_for(RESTING)) for _ in range(2))
        add_rested_tiles(full.dynamic_layer, full.world, tile_numbers(full)[0])
        self.root.remove_child(full)
        self.root.remove_child(empty)
        times = [], []
        for _ in range(2 * ROUNDS + 1):
            for layer, taken in zip((full, empty), times, strict=True):
                self.root.add_child(layer)
                await self.time_frames(10)
                before = layer.world.now
                taken.append(await self.time_frames(1000))
                assert layer.world.now > before
                self.root.remove_child(layer)
        full.free()
        empty.free()
        return times

    async def race_fill(self):
        columns = np.random.default_rng(1).integers(KINDS, size=(SIDE, SIDE), dtype=np.int32)
        packed, peer = PackedInt32Array(columns.ravel().tolist()), load("res://fill.gd").new()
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

    async def weigh(self, at_set_up):
        """A tile's bytes in Python's own pools, which are not the heap's, and on the heap.

        A world keeps a snapshot of all that its first frame finds, so tiles cost more `at_set_up`.
        """
        layers = []

        async def add_tiles(begin_weighing):
            layers.append(layer := make_layer(self.root, side_for(RESTING)))
            if not at_set_up:
                await self.time_frames(3)
            before = begin_weighing()
            add_rested_tiles(layer.dynamic_layer, layer.world, layer.tiles["down"])
            await self.time_frames(3)
            return before

        before = await add_tiles(Heap.in_use)
        heap = Heap.in_use() - before
        # The tracer's own tables are on the heap, so it looks at a second layer.
        await add_tiles(tracemalloc.start)
        gc.collect()
        sizes = [trace.size for trace in tracemalloc.take_snapshot().traces]
        tracemalloc.stop()
        pooled = sum(-(-size // 16) * 16 for size in sizes if size <= LARGEST_POOLED)
        for layer in layers:
            layer.free()
        return pooled / RESTING, heap / RESTING
