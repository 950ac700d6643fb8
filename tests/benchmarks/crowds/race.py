"""Runs each contestant in turn, and prints the processor time of a whole frame with it."""

import ctypes
import gc
import json
import math
import time

from godot import Engine, SceneTree, exposed, load

ROUNDS, WARM_UP = 5, 24
DENSITY = 0.15
# The script, the walkers, and the frames of a round: whole steps of twelve frames.
ENTRIES = [
    ("ours.py", 10_000, 240),
    ("packed.gd", 10_000, 240),
    ("sprites.gd", 10_000, 24),
    ("ours.py", 100_000, 60),
    ("packed.gd", 100_000, 60),
]


class Heap(ctypes.Structure):
    """glibc's `mallinfo2`, which counts for numpy, the C kernel and the engine alike."""

    _fields_ = (("sizes", ctypes.c_size_t * 10),)

    @classmethod
    def in_use(cls) -> int:
        gc.collect()
        ask = ctypes.CDLL(None).mallinfo2
        ask.restype = cls
        mapped, allocated = (ask().sizes[index] for index in (4, 7))
        return mapped + allocated


@exposed
class Race(SceneTree):
    async def _initialize(self) -> None:
        await self.process_frame
        results = {}
        for _ in range(ROUNDS):
            for script, count, frames in ENTRIES:
                result = await self.measure(script, count, frames)
                results.setdefault(f"{script} {count}", []).append(result)
        print("RESULTS", json.dumps(results))
        self.quit()

    async def measure(self, script: str, count: int, frames: int) -> dict[str, float]:
        node = load(f"res://{script}").new()
        node.lay_out(round(math.sqrt(count / DENSITY)))
        self.root.add_child(node)
        await self.wait(WARM_UP)  # The last contestant's tweens are freed only by now.
        empty = Heap.in_use()
        node.populate(count)
        await self.wait(WARM_UP)
        size = Heap.in_use() - empty
        before, began = list(node.counts()), time.thread_time()
        frames = await self.wait(frames)
        seconds = time.thread_time() - began
        tries, steps = (new - old for new, old in zip(node.counts(), before, strict=True))
        cells = len(set(node.cells()))
        node.free()
        return {
            "ms": 1000 * seconds / frames,
            "tries": tries / count / (frames / 60),
            "share": steps / tries,
            "cells": cells,
            "bytes": size / count,
        }

    async def wait(self, frames: int) -> int:
        """No script of the race itself runs meanwhile. Gives the frames that have passed."""
        first = Engine.get_process_frames()
        await self.create_timer((frames - 0.5) / 60).timeout
        return Engine.get_process_frames() - first
