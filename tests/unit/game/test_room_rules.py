"""The room's rules on the map that is painted in its scene, with no engine running."""

from game.room import Room
from tilestep import FaceDirection, load_plans, load_scene

WAYS = {str(way)[0]: way for way in FaceDirection if str(way) in ("left", "right", "up", "down")}


def test_the_painted_room_can_be_solved():
    scene, rooms = load_scene("res://scenes/room.tscn"), []

    def ready(it):
        names, patrol = scene.levels["Room"].names, load_plans("res://data/plans.yaml")["patrol"]
        rooms.append(Room(it.realm, it.lift("hero"), it.lift("guard"), names, patrol))

    world = scene.build(ready).world
    for letter in "dllurrrrrrurd":
        assert not rooms[0].solved
        world.send("hero.press", WAYS[letter])
        world.send("hero.release", WAYS[letter])
        world.advance(19 / 60)
    assert rooms[0].solved
