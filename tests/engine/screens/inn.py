"""The rules of inn.tscn."""

from tilestep import Stories, load_stories


def set_up(realm, scene):
    stories = Stories.of(realm.world)
    stories.add(load_stories("res://tests/engine/screens/inn.yaml"))
    for item, count in {"potion": 3, "key": 1, "map": 1}.items():
        stories.bag.add(item, count)
    return stories
