"""The crowd's scene, reached from the title and used through real input events."""

import numpy as np
import pytest
from godot import InputEventMouseButton

from engine.game.test_menus import PICTURES, player  # noqa: F401

pytestmark = pytest.mark.engine(assets=True, fps=20, display=bool(PICTURES), timeout=90)
A, B, LB, RB = 0, 1, 9, 10


@pytest.fixture
async def hall(player):  # noqa: F811
    await player.click("Crowd")
    await player.sees("10,000 walkers", "Crowd")
    hall = player.main.get_node("CrowdHall")
    hall.player = player
    return hall


def near_the_hero(hall, reach):
    tile = hall.throng.hero.tile
    return np.count_nonzero(np.hypot(*(hall.people.crowd.cells - (tile.x, tile.y)).T) <= reach)


async def test_keys_gamepad_and_mouse_set_the_count(hall):
    crowd, user = hall.people.crowd, hall.player
    assert len(crowd) == 10_000
    await user.keys("Q")
    assert len(crowd) == 5000
    await user.pad(RB, RB, LB, RB)
    assert len(crowd) == 20_000
    click, box = InputEventMouseButton(), hall.slider.get_global_rect()
    point = box.get_center().lerp(box.end, 0.98)
    click.button_index, click.position = 1, hall.get_viewport().get_final_transform() * point
    await user.send(click)
    assert len(crowd) == 100_000
    assert hall.get_node("%Count").text == "100,000 walkers"
    await user.pad(B)
    await user.sees("New game")
    assert crowd.closed


async def test_they_flee_from_the_hero_and_gather_round_her(hall):
    world, user = hall.things.world, hall.player
    usual = near_the_hero(hall, 6)
    await user.pad(A, A)
    world.advance(8)
    await user.sees("10,000 walkers", "Flee")
    assert near_the_hero(hall, 6) == 0 < usual
    await user.keys("Left")
    await user.frames(4)
    assert hall.throng.hero.tile.x == 11
    await user.keys("Space")
    world.advance(1)
    assert hall.people.crowd.moving.all()
    await user.keys("Space")
    world.advance(8)
    await user.sees("10,000 walkers", "Follow")
    assert near_the_hero(hall, 6) > 2 * usual
