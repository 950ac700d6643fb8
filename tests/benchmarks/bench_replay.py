"""Replays beside real time: see docs/performance.md."""

import random
import time

import numpy as np

import tilestep as ts
from harness import CHECKOUT
from harness.bench import Row

SECONDS, FLOORS, SIDE, MONSTERS = 60, 8, 48, 60
ROUNDS = 3
ACTORS = ts.load_actors(
    "actors.yaml",
    text="monsters:\n  slime: {max_hp: 1000000}\nplayers:\n  knight: {max_hp: 1000000}",
)
BOARD = "\n".join(["#" * 12, "#@         #", *["#  $    .  #", "#          #"] * 4, "#" * 12])


def puzzle():
    return ts.SokobanGame(ts.load_sokoban("board.xsb", text=BOARD)).world


def dungeon():
    world = ts.World(seed=1)
    realm, empty = ts.Realm(world), np.zeros((SIDE, SIDE), int)
    floors = [ts.Floor(name=f"floor {n}", world=world) for n in range(FLOORS)]
    layers = [floor.add_layer("all", empty).dynamic_layer for floor in floors]
    ts.spawn_actor(realm, layers[0].create_dynamic(2, 1, 1), ACTORS["knight"])
    for n in range(MONSTERS):
        place = 4 + 5 * (n // FLOORS)
        ts.spawn_actor(realm, layers[n % FLOORS].create_dynamic(3, place, place), ACTORS["slime"])
    ts.Steering.of(realm)
    return world


def play(build):
    """A new goal each second and an undo each ten. Gives the recording."""
    world, chance = build(), random.Random(1)
    ts.Undo.of(world)
    recorder = ts.Recorder(world)
    for second in range(SECONDS):
        if second % 10 == 9:
            world.send("history.undo")
        else:
            world.send("hero.walk_to", chance.randint(1, 10), chance.randint(1, 9))
        world.advance(1)
    return recorder.stop()


def measure(make_project):
    for name, build in (
        ("Sokoban", puzzle),
        (f"{MONSTERS} monsters on {FLOORS} floors", dungeon),
    ):
        recording, speeds = play(build), []
        for _ in range(ROUNDS):
            world, began = build(), time.process_time()
            ts.replay(recording, world)
            speeds.append(recording.seconds / (time.process_time() - began))
        yield Row(f"replay, {name}", speeds, 1, "x real time", 100, higher_is_better=True)
    recording, speeds = ts.load_recording(CHECKOUT / "data/playthrough.replay"), []
    scene = ts.load_scene(CHECKOUT / "scenes/dungeon.tscn")
    for _ in range(ROUNDS):
        world, began = scene.build(seed=recording.seed).world, time.process_time()
        ts.replay(recording, world)
        speeds.append(recording.seconds / (time.process_time() - began))
    name = "replay, the game's playthrough"
    yield Row(name, speeds, 1, "x real time", 200, higher_is_better=True)
