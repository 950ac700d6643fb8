"""Scripts import and extend each other, and serve as autoloads, resources and named classes."""

import codecs
import re

import pytest

from engine.binding.projects.scenes import game, scene, settings

ANIMAL = """
    from godot import Node, export, exposed, signal
    print("animal runs")

    @exposed(class_name="Animal")
    class Animal(Node):
        legs = export(int, default=4)
        called = signal()
        KINGDOM = "animalia"

        @staticmethod
        def count_legs(heads):
            return heads * 4

        def sound(self):
            return "..."
"""
DOG = """
    from godot import exposed
    from .animal import Animal

    @exposed
    class Dog(Animal):
        def sound(self):
            return super().sound() + "woof"
"""
ZOO = {"python/zoo/animal.py": ANIMAL, "python/zoo/dog.py": DOG}


def test_a_script_extends_a_script_and_each_file_runs_once(make_project):
    ready = """
        import python.zoo.animal, res.python.zoo.animal, zoo.animal
        self.add_child(dog := load("res://dog.tscn").instantiate())
        assert python.zoo.animal is zoo.animal is res.python.zoo.animal
        assert isinstance(dog, zoo.animal.Animal) and dog.has_signal("called")
        print(dog.sound(), dog.legs, dog.get_script().get_base_script().resource_path)
    """
    files = {**ZOO, "dog.tscn": scene("python/zoo/dog.py", "Node", "legs = 3")}
    log = make_project({**game(ready), **files}).run(frames=5).log
    assert "...woof 3 res://python/zoo/animal.py" in log
    assert log.count("animal runs") == 1


def test_gdscript_knows_a_named_class(make_project):
    visitor = """
        extends Node
        func _ready():
            var animal: Animal = Animal.new()
            var dog = load("res://python/zoo/dog.py").new()
            prints(animal.legs, animal.sound(), dog is Animal, Animal.KINGDOM, Animal.count_legs(2))
            animal.free()
            dog.free()
    """
    project = make_project({**ZOO, "visitor.gd": visitor, "main.tscn": scene("visitor.gd")})
    assert "animal runs" not in project.import_assets().log
    assert "4 ... true animalia 8" in project.run(frames=2).log


@pytest.mark.parametrize("path", ["platform.py", "my scripts/v1.2/ça va.py", "json/tool.py"])
def test_any_file_name_serves_and_shadows_nothing(make_project, path):
    ready = f"""
        import json.tool, platform
        self.add_child(animal := load("res://{path}").new())
        print(animal.legs, bool(platform.system()), callable(json.tool.main))
    """
    assert "4 True True" in make_project({**game(ready), path: ANIMAL}).run(frames=5).log


def test_line_ends_and_a_byte_order_mark_change_nothing(make_project):
    files = game("print('played')")
    files["main.py"] = codecs.BOM_UTF8 + files["main.py"].replace("\n", "\r\n").encode()
    assert "played" in make_project(files).run(frames=5).log


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"x = 1\ndef f(:\n", r"SyntaxError.*\s+at: <module> \(res://main.py:2\)"),
        (b"\n\nimport nowhere\n", r"ModuleNotFoundError.*\s+at: <module> \(res://main.py:3\)"),
        (b"x = 1\n", "res://main.py has no @exposed class"),
    ],
)
def test_a_faulty_script_is_reported_and_its_scene_runs(make_project, source, message):
    project = make_project({"main.py": source, "main.tscn": scene("main.py")})
    project.run(frames=2, expect=[message])


def test_a_file_that_is_not_utf8_is_refused_at_its_line(make_project):
    project = make_project({"main.py": b"\n# \xe9\n", "main.tscn": scene("main.py")})
    project.run(frames=2, expect=[r"res://main.py:2: .*UTF-8"], allow=["res://main.py"])


def test_autoloads_are_imported_by_name_in_any_order(make_project):
    first = """
        from godot import Node, exposed
        from godot.globals import Score

        @exposed
        class First(Node):
            def _ready(self):
                Score.points += 1
                print("same", Score is self.get_node("/root/Score"))
    """
    files = {
        **game(
            "print('points', Score.points, First.name)", "from godot.globals import First, Score"
        ),
        **settings(("First", "first.py"), ("Score", "score.gd")),
        "first.py": first,
        "score.gd": "extends Node\nvar points := 10\n",
    }
    log = make_project(files).run(frames=5).log
    assert "same True" in log
    assert "points 11 First" in log


def test_a_custom_resource_is_saved_and_loaded(make_project):
    item = """
        from godot import Resource, Vector2, export, exposed

        @exposed(class_name="Item")
        class Item(Resource):
            price = export(int, default=1)
            offset = export(Vector2)
            parts = export(list[Resource])
    """
    save = """
        sword, hilt = Item(), Item()
        sword.price, sword.parts, hilt.offset.x = 30, [hilt], 2
        ResourceSaver.save(sword, "res://sword.tres")
    """
    top = "from godot import ResourceSaver\nfrom item import Item"
    project = make_project({**game(save, top), "item.py": item})
    project.run(frames=5)
    assert 'script_class="Item"' in (project.path / "sword.tres").read_text()
    show = """
        sword = load("res://sword.tres")
        print(type(sword) is Item, sword.price, sword.parts[0].offset)
    """
    project.write(game(show, top))
    assert "True 30 (2.0, 0.0)" in project.run(frames=5).log


def test_fifty_scripted_scenes_load_on_the_engines_threads(make_project):
    files = {}
    for number in range(50):
        files[f"item{number}.py"] = f"""
            from godot import Resource, export, exposed
            import shared

            @exposed
            class Item(Resource):
                worth = export(int, default=shared.WORTH + {number})
        """
        files[f"room{number}.tscn"] = f"""
            [gd_scene format=3]
            [ext_resource type="Script" path="res://python/zoo/dog.py" id="1"]
            [ext_resource type="Script" path="res://item{number}.py" id="2"]
            [sub_resource type="Resource" id="3"]
            script = ExtResource("2")
            [node name="Room" type="Node"]
            script = ExtResource("1")
            metadata/item = SubResource("3")
        """
    ready = """
        paths = [f"res://room{number}.tscn" for number in range(50)]
        for path in paths:
            ResourceLoader.load_threaded_request(path, use_sub_threads=True)
        for path in paths:
            self.add_child(ResourceLoader.load_threaded_get(path).instantiate())
        print("worth", sum(room.get_meta("item").worth for room in self.get_children()))
    """
    files |= {**game(ready, "from godot import ResourceLoader"), **ZOO, "shared.py": "WORTH = 100"}
    # Now and then the engine's loader drops its own token of a load without freeing it (Godot's
    # pull request 118824). That is a plain RefCounted that nobody holds, and no other leak passes.
    token = r"Leaked instance: RefCounted:\d+ - Reference count: 0"
    allowed = [token, "ObjectDB instances leaked", "Hint: Leaked instances"]
    log = make_project(files).run("--verbose", frames=5, allow=allowed).log
    assert f"worth {sum(range(100, 150))}" in log
    assert len(re.findall(token, log)) == log.count("Leaked instance:")
