"""The room's rules on the map that is painted in its scene, with no engine running."""

from tilestep import FaceDirection, load_scene

WAYS = {str(way)[0]: way for way in FaceDirection if str(way) in ("left", "right", "up", "down")}


def test_the_painted_room_can_be_solved():
    built = load_scene("res://tests/room/room.tscn").build()
    world, room = built.world, built.rules
    for letter in "dllurrrrrrurd":
        assert not room.solved
        world.send("hero.press", WAYS[letter])
        world.send("hero.release", WAYS[letter])
        world.advance(19 / 60)
    assert room.solved
