"""Each route through the real 50-floor tower gives the original engine's state at every action."""

import logging
import random

import pytest

import tilestep as ts
from harness.tower import FOLDER, Player, Translation, read_route

if not FOLDER.parent.is_dir():
    pytest.skip(f"no conformance folder at {FOLDER.parent}", allow_module_level=True)

ROUTES = {path.stem: read_route(path) for path in sorted(FOLDER.glob("*.jsonl"))}
ACTS = [line["act"] for route in ROUTES.values() for line in route]
BREAKS = 24


@pytest.fixture(scope="module")
def tower():
    return Translation({act[1] for act in ACTS if act[0] == "give"})


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    yield
    assert [it.message for it in caplog.get_records("call") if it.levelno >= logging.WARNING] == []


def test_there_are_routes():
    assert ROUTES


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_plays_as_recorded(tower, name):
    Player(tower.build()).follow(ROUTES[name])


@pytest.mark.parametrize("name", ROUTES)
def test_saves_and_undos_on_the_way_change_nothing(tower, name, tmp_path):
    chance, route, broken = random.Random(name), ROUTES[name], []

    def fresh():
        world = tower.build()
        return world, ts.Saves(world, tmp_path, autosave_slot=None)

    def load(player):
        nonlocal saves
        saves.save("slot")
        if chance.random() < 0.3:
            player.world, saves = fresh()
        saves.load("slot")

    def undo_and_redo(player):
        undo, state = ts.Undo.of(player.world), player.state()
        steps = sum(undo.undo() for _ in range(chance.randint(1, 3)))
        broken.append(("undone", player.state() != state))
        assert all(undo.redo() for _ in range(steps))

    def between(player):
        stories, talks = ts.Stories.of(player.world), ts.Conversations.of(player.world)
        # Mostly where it is hardest: in the middle of a story.
        if chance.random() < (0.03 if stories.busy else BREAKS / 4 / len(route)) or not broken:
            before = player.state(), stories.snapshot(), talks.prompt
            chance.choice([load, undo_and_redo])(player)
            stories, talks = ts.Stories.of(player.world), ts.Conversations.of(player.world)
            assert (player.state(), stories.snapshot(), talks.prompt) == before
            broken.append(("in a story", stories.busy))

    world, saves = fresh()
    Player(world, between).follow(route)
    assert {("in a story", True), ("undone", True)} <= set(broken) or len(route) < 500
