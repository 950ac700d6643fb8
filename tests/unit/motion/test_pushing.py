"""Pushing boxes."""

import pytest

import tilestep as ts
from tilestep import FaceDirection as D
from unit.motion.rooms import NUMS, Room, at, build, held


def test_a_box_is_lifted_moves_in_step_and_is_put_back():
    room = Room("@$..#")
    run = room.hero.mover.speed(130).step(D.RIGHT, 9).start()
    room.world.advance(0.2)
    hero, box = (tile.mover.motion for tile in room.things.dynamic_layer)
    assert (box.origin, box.target, room.boxes()) == ((2, 0), (3, 0), [])
    assert (box.start, box.duration) == (hero.start, hero.duration) == (130_000, 130_000)
    room.world.run(run)
    assert (at(room.hero), room.boxes(), len(room.things.dynamic_layer)) == ((2, 0), [(3, 0)], 1)


@pytest.mark.parametrize(
    ("row", "pushing", "boxes"),
    [
        ("@$.", ts.Pushing.NONE, [1]),
        ("@$$.", ts.Pushing.SINGLE, [1, 2]),
        ("@$$$.", ts.Pushing.CHAIN, [2, 3, 4]),
        ("@$$#", ts.Pushing.CHAIN, [1, 2]),
        ("@$D.", ts.Pushing.CHAIN, [1]),
        ("@$", ts.Pushing.CHAIN, [1]),
        ("@$~~..", ts.Pushing.SINGLE, [4]),
        ("@$~~$.", ts.Pushing.CHAIN, [3, 4]),
    ],
)
def test_what_gives_way(row, pushing, boxes):
    room = Room(row)
    room.hero.pushing = pushing
    room.walk(D.RIGHT)
    room.world.advance(1)
    assert room.boxes() == [(x, 0) for x in boxes]
    assert held(room.terrain) == {at(room.hero): {room.hero}}


def test_a_box_goes_neither_diagonally_nor_up_a_ledge_nor_into_a_walker():
    room = Room("v... $$.. @$..")
    room.add(2, 2, groups=["other"])
    assert [room.walk(way) for way in (D.RIGHT_UP, D.UP, D.RIGHT)] == [(0, 2)] * 3


def test_a_box_that_is_also_called_solid_is_still_pushed():
    room = Room("@..", "  77: [solid, pushable]")
    room.things.set_block(77, 1, 0)
    assert room.walk(D.RIGHT) == (1, 0)


def test_a_large_pusher_moves_all_the_boxes_before_it_or_none():
    room = Room("..$.. ..$.#")
    assert room.walk(D.RIGHT, 2, room.add(0, 0, size=(2, 2), pushing=ts.Pushing.SINGLE)) == (1, 0)
    assert room.boxes() == [(3, 0), (3, 1)]


def test_a_large_dynamic_crate_is_pushed_and_stays_dynamic():
    room = Room("..... @...#")
    crate = room.add(1, 0, size=(2, 2), pushable=True)
    assert (room.walk(D.RIGHT, 3), at(crate), crate.tile.deleted) == ((1, 1), (2, 0), False)


def test_a_box_pushed_over_a_tile_of_its_own_layer_loses_neither():
    room = Room("@$..")
    room.things.set_block(77, 2, 0)
    room.walk(D.RIGHT, 2)
    assert room.things.cells.tolist() == [[0, 0, 77, NUMS["$"]]]


@pytest.mark.parametrize("how", ["cancel", "teleport", "delete"])
def test_a_push_that_is_given_up_puts_the_box_back(how):
    room = Room("@$. ...")
    tile = room.hero.tile
    run = tile.step(D.RIGHT)
    room.world.advance(0.05)
    {"cancel": run.cancel, "teleport": lambda: tile.set_pos(0, 1), "delete": tile.delete}[how]()
    room.world.advance(1)
    assert room.boxes() == [(1, 0)]
    assert held(room.terrain) == ({} if tile.deleted else {at(room.hero): {room.hero}})


def test_a_box_on_a_plate_can_send_the_hero_to_the_next_floor():
    room = Room("@$p")
    build(room.realm, "... ...", "next")
    room.realm.on_trigger("press", lambda _: room.hero.change_floor("next", 2, 1), anyone=True)
    assert (room.walk(D.RIGHT, 2), room.boxes()) == ((2, 1), [(2, 0)])
