"""Commands that are sent to a paused world."""

import tempfile

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts

ACTORS = ts.load_actors(
    "a.yaml", text="monsters:\n  slime: {max_hp: 9}\nplayers:\n  knight: {max_hp: 500}"
)
BOOK = ts.load_stories(
    "s.yaml", text="stats: {luck: 0}\nitems:\n  clover: {use: [{set: stats.luck += 1}]}"
)


class Game:
    def __init__(self):
        world = self.world = ts.World(3)
        realm = ts.Realm(world)
        layer = ts.Floor(name="yard", world=world).add_layer("all", np.zeros((8, 8), int))
        tiles = layer.dynamic_layer
        ts.spawn_actor(realm, tiles.create_dynamic(2, 1, 1), ACTORS["knight"])
        self.slime = tiles.create_dynamic(3, 3, 3)
        ts.spawn_actor(realm, self.slime, ACTORS["slime"])
        ts.Steering.of(realm)
        self.stories = ts.Stories.of(world)
        self.stories.add(BOOK)
        self.stories.bag.add("clover", 200)
        self.undo = ts.Undo.of(world)


def test_a_command_acts_at_once_while_no_time_passes_and_is_undone():
    game = Game()
    world = game.world
    world.advance(0.31)
    world.paused = True
    before = world.now, world.ticks_played, game.slime.x, game.slime.y
    for count in range(1, 101):
        game.stories.use("clover")
        assert game.stories.stats.luck == count
        world.advance(1)
    assert (world.now, world.ticks_played, game.slime.x, game.slime.y) == before
    world.send("history.undo")
    assert (game.stories.stats.luck, game.stories.bag.count("clover")) == (99, 101)
    world.paused = False
    game.stories.use("clover")
    assert game.stories.stats.luck == 99
    world.tick()
    assert game.stories.stats.luck == 100


DEEDS = ["pause", "pause", "use", "use", "undo", "redo", "restart", "walk", "save", "load"]


@settings(max_examples=25, deadline=None)
@given(st.lists(st.sampled_from([*DEEDS, 0.007, 0.05, 0.21]), min_size=8, max_size=25))
def test_any_play_with_pauses_replays_to_the_same_hash(deeds):
    game = Game()
    world = game.world
    with tempfile.TemporaryDirectory() as folder:
        saves, recorder = ts.Saves(world, folder), ts.Recorder(world, exact=True, in_saves=True)
        for deed in deeds:
            match deed:
                case "pause":
                    world.paused = not world.paused
                case "use":
                    game.stories.use("clover")
                case "undo" | "redo" | "restart":
                    world.send(f"history.{deed}")
                case "walk":
                    world.send("hero.walk_to", 5, 1)
                case "save":
                    saves.save(1)
                case "load":
                    saves.slots() and saves.load(1)
                case seconds:
                    world.advance(seconds)
        recorder.stop().save(path := f"{folder}/run.replay")
        assert ts.replay(path, Game().world).hash() == world.hash()
