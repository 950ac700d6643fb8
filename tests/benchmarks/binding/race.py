"""Runs each piece of work in both languages by turns, and checks that they end alike."""

import json
import math
import time

import floors
import loops
from godot import Node, Node2D, SceneTree, exposed, load

ROUNDS, REPEATS, NODES, FRAMES = 21, 100_000, 10_000, 3
LOOPS = {
    "an engine call": "call_engine",
    "an engine call with arguments": "call_with_arguments",
    "a property, read and written": "use_property",
    "Vector2 arithmetic": "add_vectors",
}


def race_loops(function):
    """The times of Python, of GDScript and, for a loop that has one, of Python's floor."""
    owners = (loops, load("res://loops.gd").new(), floors)
    sides = [getattr(owner, function) for owner in owners if hasattr(owner, function)]
    times = [[] for _ in sides]
    for _ in range(ROUNDS):
        results = []
        for loop, taken in zip(sides, times, strict=True):
            node = Node2D()
            node.rotation = 0.25
            began = time.thread_time_ns()
            results.append(loop(node, REPEATS))
            taken.append((time.thread_time_ns() - began) / REPEATS)
            node.free()
        assert len(set(results)) == 1 and results[0], results
    return times


@exposed
class Race(SceneTree):
    async def _initialize(self):
        try:
            await self.process_frame
            results = {name: race_loops(function) for name, function in LOOPS.items()}
            results["a _process callback"] = await self.race_nodes("ticker", lambda n: n.age)
            results["bunnymark"] = await self.race_nodes("bunny", lambda n: n.position.y)
            print("RESULTS", json.dumps(results))
        finally:
            self.quit()

    async def race_nodes(self, name, outcome):
        """The time of a whole frame, for each node."""
        crowds, times = [], ([], [])
        for language in ("py", "gd"):
            script, crowd = load(f"res://{name}.{language}"), Node()
            for _ in range(NODES):
                crowd.add_child(script.new())
            crowds.append(crowd)
        for _ in range(ROUNDS):
            for crowd, taken in zip(crowds, times, strict=True):
                self.root.add_child(crowd)
                await self.process_frame  # entering the tree is not the work
                await self.process_frame
                began = time.thread_time_ns()
                for _ in range(FRAMES):
                    await self.process_frame
                taken.append((time.thread_time_ns() - began) / FRAMES / NODES)
                self.root.remove_child(crowd)
        ours, peer = (outcome(crowd.get_child(-1)) for crowd in crowds)
        assert ours and math.isclose(ours, peer, rel_tol=1e-4), (ours, peer)
        for crowd in crowds:
            crowd.free()
        return times
