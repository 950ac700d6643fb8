"""Times frames with Python's part of the debugger and without it, by turns.

The engine's own part stays connected on both sides, as it would in a game of GDScript.
"""

import importlib
import json
import pkgutil
import time

from godot import OS, Engine, Node, SceneTree, exposed, load
from godot._debugger.language import DebuggedLanguage

from tilestep import World

NODES, RULES = 10_000, 200


@exposed
class Race(SceneTree):
    async def _initialize(self):
        try:
            for module in pkgutil.iter_modules(["res://python/"]):
                importlib.import_module(module.name)
            await self.process_frame
            results = {"10,000 callbacks": await self.callbacks()}
            results["rules at 60 Hz, in a project of 20,000 lines"] = await self.rules()
            print("RESULTS", json.dumps(results))
        finally:
            self.quit()

    async def callbacks(self):
        OS.low_processor_usage_mode_sleep_usec = 0
        script, crowd = load("res://ticker.py"), Node()
        for _ in range(NODES):
            crowd.add_child(script.new())
        self.root.add_child(crowd)
        times = await self.race(lambda: None, rounds=200, frames=5)
        assert crowd.get_child(0).age > 0
        crowd.free()
        return times

    async def rules(self):
        Engine.max_fps = 60
        world, steps = World(), [0]

        async def rule():
            while True:
                await world.sleep(1 / world.tick_rate)
                steps[0] += 1

        for _ in range(RULES):
            world.spawn(rule())
        times = await self.race(world.tick, rounds=20, frames=30)
        assert steps[0] > RULES * 1000
        return times

    async def race(self, work, rounds, frames):
        """Each side's processor time for a frame, in each round."""
        languages = map(Engine.get_script_language, range(Engine.get_script_language_count()))
        (language,) = filter(None, map(DebuggedLanguage.of, languages))
        ours, peer = [], []
        for _ in range(rounds):
            ours.append(await self.time_frames(work, frames))
            language._undo.close()
            peer.append(await self.time_frames(work, frames))
            language._init()
        return ours, peer

    async def time_frames(self, work, frames):
        await self.process_frame
        began = time.thread_time()
        for _ in range(frames):
            work()
            await self.process_frame
        return (time.thread_time() - began) * 1000 / frames
