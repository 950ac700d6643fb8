"""Plays the playthrough's inputs in the dungeon's scene, and prints what each frame has cost.

It is play, and no replay: the game is recorded, and each checkpoint writes an autosave.
"""

import gc
import json
import tempfile
import time
from collections import defaultdict

from godot import SceneTree, exposed, load

from tilestep import load_recording


@exposed
class Frames(SceneTree):
    def _initialize(self):
        self.recording, self.inputs = (
            load_recording("res://data/playthrough.replay"),
            defaultdict(list),
        )
        for tick, name, args in self.recording.inputs:
            self.inputs[tick].append((name, *args))
        self.folder = tempfile.TemporaryDirectory()
        self.dungeon = load("res://scenes/dungeon.tscn").instantiate()
        self.history = history = self.dungeon.get_node("History")
        history.saves_folder, history.recording_file = self.folder.name, ""
        history.record = history.record_in_saves = True
        self.root.add_child(self.dungeon)
        self.frames, self.collections, self.saved, self.began = {}, [], [], None
        self.world = None
        gc.callbacks.append(self.time_collection)

    def _process(self, delta):
        # From one frame's start to the next, so no script, signal or callback is left out.
        now = time.thread_time()
        if self.began is not None:
            self.frames.setdefault(self.dungeon.rules.floor, []).append((now - self.began) * 1000)
        if self.world is None:
            self.join()
        elif self.world.ticks_played >= self.recording.ticks:
            return self.report()
        self.began = time.thread_time()
        for command in self.inputs.pop(self.world.ticks_played + 1, ()):
            self.world.send(*command)
        return False

    def join(self):
        saves = self.history.saves
        self.world = saves.world
        saves.add_hook(on_save=lambda _, slot: self.saved.append(slot.name))
        self.dungeon.rules.add_hook(on_checkpoint=lambda: self.call_deferred("autosave"))

    async def autosave(self):
        await self.process_frame  # As in python/game/menus/adventure.py.
        self.history.saves.save_soon("autosave")

    def time_collection(self, phase, info):
        if phase == "start":
            self.collecting = time.thread_time()
        elif self.began is not None:
            self.collections.append((time.thread_time() - self.collecting) * 1000)

    def report(self):
        gc.callbacks.remove(self.time_collection)
        self.history.saves.close()
        self.folder.cleanup()
        result = {"frames": self.frames, "collections": self.collections, "saves": len(self.saved)}
        print("RESULT", json.dumps(result | {"won": self.dungeon.rules.won}))
        return True
