"""Directions, face bindings, and the tile file."""

import pytest

import tilestep as ts
from tilestep import FaceDirection as D

FILE = """\
tiles:
  wall: 1
  cat_down: {num: 10, atlas: [0, 2], walk: [cat_step, 10]}
  cat_step: {source: 3, atlas: [1, 2], alternative: 1}
faces:
  cat: {main: down, left: 11, down: cat_down, right_up: 12}
"""


@pytest.fixture
def cat():
    floor = ts.Floor(1, 1)
    floor.set_face_binder(ts.load_tiles("tiles.yaml", text=FILE).face_binder())
    return floor.add_layer("a").dynamic_layer.create_dynamic(10, 0, 0)


@pytest.mark.parametrize("direction", D)
def test_an_offset_follows_the_name_and_the_opposite_undoes_it(direction):
    name, eight, four = direction.name, ts.Dir8FaceHandler(), ts.Dir4FaceHandler()
    x, y = ("RIGHT" in name) - ("LEFT" in name), ("DOWN" in name) - ("UP" in name)
    assert eight.movement(direction) == ts.get_face_movement(direction) == (x, y)
    assert eight.movement(eight.opposite(direction)) == (-x, -y)
    assert four.movement(direction) == (x, 0 if x else y)
    assert four.movement(four.opposite(direction)) == (-x, 0 if x else -y)
    assert ts.degrade_face(direction) is D[name.split("_")[0]]


@pytest.mark.parametrize(
    ("direction", "num"),
    [(D.LEFT, 11), (D.RIGHT_UP, 12), (D.LEFT_UP, 11), (D.RIGHT_DOWN, 10), (D.UP, 10)],
)
@pytest.mark.parametrize("by_mover", [False, True])
async def test_a_turn_takes_the_bound_tile_or_the_degraded_or_none(cat, direction, num, by_mover):
    assert cat.face_direction is D.DOWN
    if by_mover:
        await cat.mover.step(direction).run()
    else:
        cat.set_face_direction(direction)
    assert (cat.num, cat.face_direction, cat.mover.face_direction) == (num, direction, direction)


async def test_the_number_follows_a_facing_set_on_the_mover_only_at_a_step(cat):
    cat.mover.set_face_dir(D.LEFT)
    await cat.mover.speed(5).run()
    assert (cat.num, cat.face_direction) == (10, D.LEFT)
    await cat.mover.backward().run()
    assert (cat.num, cat.x) == (11, 1)


def test_a_flipped_tile_keeps_its_flip_until_it_turns(cat):
    cat.set_num(11 | 1 << 31)
    assert (cat.face_direction, cat.num_facing(D.LEFT)) == (D.LEFT, 11 | 1 << 31)
    assert cat.num_facing(D.DOWN) == 10


def test_a_binder_refuses_what_would_be_ambiguous():
    binder = ts.RoleFaceBinder()
    binder.malloc(1, D.DOWN)
    binder.malloc(5, D.DOWN)
    binder.bind(2, 1, D.UP)
    for args, cause in [
        ((3, 9, D.UP), "in no group"),
        ((3, 1, D.DOWN), "already has tile 1"),
        ((2, 5, D.UP), "another group"),
    ]:
        with pytest.raises(ValueError, match=cause):
            binder.bind(*args)
    assert (binder.get_face_of(2, D.DOWN), binder.get_face_of(5, D.UP)) == (1, None)
    assert (binder.get_main_face(2), binder.get_main_face(3)) == (1, None)


def test_a_tile_file_gives_names_places_frames_and_groups():
    catalog = ts.load_tiles("x", text=FILE)
    assert catalog.tiles == (
        ts.NamedTile("wall", 1),
        ts.NamedTile("cat_down", 10, 0, (0, 2), 0, (1_000_003, 10)),
        ts.NamedTile("cat_step", 1_000_003, 3, (1, 2), 1),
    )
    assert [tile.line for tile in catalog.tiles] == [2, 3, 4]
    assert catalog.faces == (ts.FaceGroup(D.DOWN, {D.LEFT: 11, D.DOWN: 10, D.RIGHT_UP: 12}, "cat"),)


def test_names_may_come_from_elsewhere_and_one_tile_may_face_two_ways():
    catalog = ts.load_tiles("x", text="faces: {bat: {up: bat, down: bat}}", names={"bat": 4})
    assert catalog.face_binder().get_face_of(4, D.DOWN) == 4


def test_all_faults_of_a_file_come_at_once():
    text = """\
tiles:
  wall: 1
  door: 1
  key: {atlas: [1], numb: 4}
faces:
  cat:
    rigth: 5
    left: 6
    Left: 7
    up: wal
    left_up: 8
    up_left: 9
  dog:
    main: up
    down: 6
  cat: {}
  bat: {}
"""
    with pytest.raises(ts.DataError) as caught:
        ts.load_tiles("data/faces.yaml", text=text)
    assert str(caught.value).replace("data/faces.yaml:", "").splitlines() == [
        '3: "door" has the same number as "wall" on line 2',
        '4: unknown key "numb"; did you mean "num"?',
        '4: "atlas" must be two numbers, as in [3, 4]',
        '7: unknown direction "rigth"; did you mean "right"?',
        '9: repeated key "Left"; it is first on line 8',
        '10: unknown tile "wal"; did you mean "wall"?',
        '12: repeated direction "up_left"',
        '14: the group has no tile for its main direction "up"',
        '15: tile "6" is already in the group "cat" on line 8',
        '16: repeated key "cat"; it is first on line 6',
        '17: the group "bat" needs a direction, such as "down: 12"',
    ]
