"""Watches the playthrough in the dungeon's scene, and prints what each frame has cost."""

import gc
import json
import time

from godot import SceneTree, exposed, load


@exposed
class Frames(SceneTree):
    def _initialize(self):
        self.dungeon = load("res://scenes/dungeon.tscn").instantiate()
        history = self.dungeon.get_node("History")
        assert history.watch("res://data/playthrough.replay") is history
        history.watch_ended.connect(self.report)
        self.root.add_child(self.dungeon)
        self.frames, self.collections, self.began = {}, [], None
        gc.callbacks.append(self.time_collection)

    def _process(self, delta):
        # From one frame's start to the next, so no script, signal or callback is left out.
        now = time.thread_time()
        if self.began is not None:
            self.frames.setdefault(self.dungeon.rules.floor, []).append((now - self.began) * 1000)
        self.began = time.thread_time()
        return False

    def time_collection(self, phase, info):
        if phase == "start":
            self.collecting = time.thread_time()
        elif self.began is not None:
            self.collections.append((time.thread_time() - self.collecting) * 1000)

    def report(self, mismatch):
        gc.callbacks.remove(self.time_collection)
        result = {"frames": self.frames, "collections": self.collections}
        print("RESULT", json.dumps(result | {"mismatch": mismatch, "won": self.dungeon.rules.won}))
        self.quit()
