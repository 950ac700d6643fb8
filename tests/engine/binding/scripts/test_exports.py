"""Exports hold their type, show their hints, and are stored in scenes."""

import enum

import pytest
from godot import (
    Array,
    Color,
    Node,
    Node2D,
    PackedScene,
    PropertyHint,
    RefCounted,
    Texture2D,
    Tween,
    Vector2,
    export,
)


class Mood(enum.Enum):
    CALM = "calm"
    VERY_ANGRY = "angry"


class Element(enum.IntFlag):
    FIRE = 1
    WATER = 2


class Monster(Node2D):
    health = export(int, default=10, range=(0, 99), group="Numbers")
    pace = export(default=1.5, group="Numbers")
    title = export(str, multiline=True)
    home = export(Vector2, default=(1, 2))
    tint = export(Color, default=Color.RED)
    mood = export(Mood)
    immune = export(Element, default=Element.FIRE)
    easing = export(Tween.EaseType, default=Tween.EASE_OUT)
    picture = export(Texture2D)
    target = export(Node2D | None)
    loot = export(list[str], default=["coin"])
    scenes = export(dict[str, PackedScene])
    script_file = export(str, file="*.yaml")

    def __init__(self):
        self.ages = []

    @export(int, default=3)
    @property
    def age(self):
        return self.ages[-1]

    @age.setter
    def age(self, value):
        self.ages.append(value)


@pytest.fixture
def monster(node):
    node.add_child(made := Monster())
    return made


def test_defaults_are_the_stated_value_or_the_types_zero(monster):
    values = (monster.health, monster.pace, monster.title, monster.home, monster.mood)
    assert values == (10, 1.5, "", Vector2(1, 2), Mood.CALM)
    assert (monster.picture, monster.loot, monster.scenes, monster.age) == (None, ["coin"], {}, 3)


def test_objects_do_not_share_a_default(node, monster):
    monster.loot.append("gem")
    monster.home.x = 9
    node.add_child(other := Monster())
    assert (other.loot, other.home) == (["coin"], Vector2(1, 2))


@pytest.mark.parametrize(
    ("name", "hint", "hint_string"),
    [
        ("health", PropertyHint.RANGE, "0,99"),
        ("title", PropertyHint.MULTILINE_TEXT, ""),
        ("mood", PropertyHint.ENUM, "CALM,VERY_ANGRY"),
        ("immune", PropertyHint.FLAGS, "Fire:1,Water:2"),
        ("easing", PropertyHint.ENUM, "In:0,Out:1,In Out:2,Out In:3"),
        ("picture", PropertyHint.RESOURCE_TYPE, "Texture2D"),
        ("target", PropertyHint.NODE_TYPE, "Node2D"),
        ("loot", PropertyHint.TYPE_STRING, "4:"),
        ("scenes", PropertyHint.TYPE_STRING, "4:;24/17:PackedScene"),
        ("script_file", PropertyHint.FILE, "*.yaml"),
    ],
)
def test_the_inspector_is_told_which_control_to_show(monster, name, hint, hint_string):
    (row,) = (each for each in monster.get_property_list() if each["name"] == name)
    assert (row["hint"], row["hint_string"]) == (hint, hint_string)


def test_a_group_is_a_heading_above_its_exports(monster):
    names = [each["name"] for each in monster.get_property_list()]
    start = names.index("Numbers")
    assert names[start : start + 5] == ["Numbers", "health", "pace", "", "title"]


def test_a_value_takes_the_exports_type(monster):
    monster.set("pace", 2)
    monster.set("mood", "VERY_ANGRY")
    monster.set("easing", 0)
    monster.loot = ("a", "b")
    assert type(monster.pace) is float
    assert monster.mood is Mood.VERY_ANGRY
    assert monster.easing is Tween.EASE_IN
    assert isinstance(monster.loot, Array)
    assert monster.get("mood") == "VERY_ANGRY"


@pytest.mark.parametrize(
    ("name", "value"), [("health", "ten"), ("loot", [1]), ("target", 3), ("scenes", {"a": 1})]
)
def test_a_value_of_another_type_is_refused_by_name(monster, name, value):
    with pytest.raises(TypeError, match=name):
        setattr(monster, name, value)


def test_a_scene_stores_what_differs_from_the_defaults_and_gives_it_back(node, monster):
    monster.add_child(target := Node2D())
    target.owner, target.name = monster, "Target"
    monster.health, monster.mood, monster.age, monster.target = 4, Mood.VERY_ANGRY, 8, target
    scene = PackedScene()
    scene.pack(monster)
    state = scene.get_state()
    stored = {state.get_node_property_name(0, i) for i in range(state.get_node_property_count(0))}
    assert stored == {"script", "health", "mood", "age", "target"}
    node.add_child(copy := scene.instantiate())
    assert (copy.health, copy.mood, copy.ages) == (4, Mood.VERY_ANGRY, [3, 8])
    assert copy.target is copy.get_node("Target")


async def test_a_tween_moves_an_export(monster):
    tween = monster.create_tween()
    tween.tween_property(monster, "health", 40, 0.1)
    await tween
    assert monster.health == 40


def test_an_export_cannot_take_the_name_of_a_property():
    class Clash(Node):
        name = export(str)

    with pytest.raises(TypeError, match="a Node has that already"):
        Clash()


def test_a_type_that_the_engine_cannot_store_is_refused():
    with pytest.raises(TypeError, match="can store"):
        export(set)


def test_a_method_may_stand_for_a_getter():
    class Named(RefCounted):
        @export(str)
        def greeting(self):
            return "hello"

    assert Named().get("greeting") == "hello"
