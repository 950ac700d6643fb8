"""A named class of either language is a type in the other, in the game and in the editor."""

import pytest

CLASSES = {
    "guard.gd": """
        class_name Guard
        extends Resource

        enum Mood { CALM, ANGRY = 5 }
        const POST = Vector2(1, 2)
        static var count := 0
        class Badge:
            var number := 7

        @export var loot: Loot
        var rounds: Array[int]

        func _init(given: Array[int] = []):
            rounds = given

        static func total(numbers: Array[int]) -> int:
            return numbers.size()

        func worth(all: Array[Loot]) -> int:
            return all.size()
    """,
    "captain.gd": "class_name Captain\nextends Guard\n",
    "loot.py": """
        import enum
        from godot import RefCounted, Resource, Vector2, export, exposed
        from godot.globals import Guard

        @exposed(class_name="Loot")
        class Loot(Resource):
            class Rarity(enum.IntEnum):
                COMMON = 0
                RARE = 5

            class Tag(RefCounted):
                text = "tag"

            SIZE = Vector2(3, 4)
            NAMES = ["gold"]
            found: int = 0

            keeper = export(Guard)
            keepers = export(list[Guard])
            following = export("Loot")
            others = export(list["Loot"])

            def title(self) -> str:
                return "loot"

            def alike(self, keeper: Guard | None = None) -> "list[Loot]":
                return [self, Loot()]

            def guards(self) -> list[Guard]:
                return [Guard()]

            @classmethod
            def find(cls) -> "Loot":
                Loot.found += 1
                return cls()
    """,
    # Its name sorts before its base's, so the editor's first scan meets it first.
    "gem.py": """
        from godot import export, exposed
        from godot.globals import Guard, Loot

        @exposed(class_name="Gem")
        class Gem(Loot):
            carat = export(int)
    """,
    "animal.py": """
        from godot import Node, export, exposed
        from godot.globals import Dog

        @exposed(class_name="Animal")
        class Animal(Node):
            friend = export(Dog)

            def is_dog(self):
                return type(self) is Dog
    """,
    "dog.py": """
        from godot import export, exposed
        from godot.globals import Animal

        @exposed(class_name="Dog")
        class Dog(Animal):
            prey = export(Animal)
    """,
    "puppy.py": """
        from godot import exposed
        from godot.globals import Dog

        @exposed
        class Puppy(Dog):
            pass
    """,
    "chest.py": """
        from godot import Node, export, exposed
        from godot.globals import Guard, Loot

        @exposed
        class Chest(Node):
            mood = export(Guard.Mood, default=Guard.Mood.ANGRY)
            rarity = export(Loot.Rarity, default=Loot.Rarity.RARE)
            loot = export(list[Loot])
    """,
}

FROM_GDSCRIPT = """
    extends SceneTree

    func _initialize():
        var guard := Guard.new()
        var loot := Loot.find()
        var title := loot.title()
        var alike := loot.alike(guard)
        var guards: Array[Guard] = loot.guards()
        var width := Loot.SIZE.x
        loot.others = [Gem.new()]
        loot.keepers = guards
        loot.keeper = guard
        var keeper: Guard = loot.keeper
        var others: Array[Loot] = loot.others
        Loot.found += 10
        match 5:
            Loot.Rarity.RARE: print("matched")
        print([title.length(), guard.worth(alike), width, Loot.NAMES[0], Gem.found])
        print([Loot.Rarity.keys(), loot.Rarity.RARE, Loot.Tag.new().text, others[0] is Gem])
        ResourceSaver.save(loot, "res://saved.tres")
        var again: Loot = ResourceLoader.load("res://saved.tres", "", 0)
        print([again.others[0] is Gem, again.keepers[0] is Guard])
        var puppy: Animal = load("res://puppy.py").new()
        print("its base is held: ", ResourceLoader.has_cached("res://dog.py"))
        puppy.free()
"""

FROM_PYTHON = """
    from godot import Resource, SceneTree, exposed, load
    from godot.globals import {first}
    from godot.globals import Animal, Captain, Dog, Gem, Guard, Loot

    def refusal(action):
        try:
            action()
        except TypeError as error:
            return str(error)

    def extend():
        class Major(Guard):
            pass

    @exposed
    class Main(SceneTree):
        def _initialize(self):
            captain, loot = Captain(), Gem()
            assert isinstance(captain, Guard) and isinstance(None, Guard | None)
            assert not isinstance(Guard([1]), Captain) and not isinstance(3, Guard)
            assert issubclass(Captain, Guard) and captain.get_script() is Captain
            assert (Guard.Mood.ANGRY, Guard.POST.y, Guard.Badge().number) == (5, 2, 7)
            Guard.count += 2
            assert (Captain.count, Guard.total([1, 2]), captain.worth([loot])) == (2, 2, 1)
            loot.keeper, loot.following, loot.keepers = captain, Loot(), [captain]
            print(refusal(lambda: setattr(loot, "keeper", Resource())))
            print(refusal(lambda: loot.keepers.append(loot)))
            print(refusal(extend))
            dog, animal = Dog(), Animal()
            dog.prey, animal.friend = animal, dog
            print("dogs:", dog.is_dog(), animal.is_dog())
            self.root.add_child(dog)
            self.root.add_child(animal)
"""

DECLARED = """
    extends SceneTree

    func _initialize():
        for name in ["loot", "gem", "animal", "dog", "chest"]:
            var script: Script = load("res://%s.py" % name)
            print("> ", script.get_global_name(), script.get_script_method_list())
            for row in script.get_script_property_list():
                var default = script.get_property_default_value(row.name)
                print("> ", row.name, "=", row.hint_string, "=", default, row)
"""

HEIRS = {
    "heir.gd": "extends Loot\n",
    "other_heir.gd": 'class_name Other extends "res://loot.py"\n',
    "heirs.gd": """
        extends SceneTree

        func _initialize():
            load("res://heir.gd")
            load("res://other_heir.gd")
    """,
}


@pytest.fixture(scope="module")
def project(make_project):
    made = make_project(CLASSES)
    made.import_assets()
    return made


def run(project, name, source, *arguments, **options):
    project.write({name: source})
    return project.run(*arguments, "--script", f"res://{name}", frames=2, **options).log


def test_each_language_uses_the_others_classes(project):
    log = run(project, "main.gd", FROM_GDSCRIPT)
    assert 'matched\n[4, 2, 3.0, "gold", 11]\n[["COMMON", "RARE"], 5, "tag", true]' in log
    assert "[true, true]\nits base is held: true" in log
    for first in ("Animal, Guard", "Dog, Loot"):
        log = run(project, "main.py", FROM_PYTHON.replace("{first}", first))
        assert "'keeper' must be Guard, not Resource" in log
        assert "must be Guard, not Gem" in log
        assert "a Python class cannot extend Guard, a GDScript class" in log
        assert "dogs: True False" in log

    project.write(HEIRS)
    expected = [r"cannot extend Loot, a Python class.*\s+at: extends \(res://heir.gd:1"]
    expected += ["cannot extend res://loot.py, a Python class"]
    engines = ["Could not resolve super class", "Failed to load script"]
    project.run("--script", "res://heirs.gd", frames=1, expect=expected, allow=engines)


def test_the_editor_reads_what_the_game_runs(project):
    in_game, in_editor = (
        [
            line
            for line in run(project, "main.gd", DECLARED, *how, allow=noise).splitlines()
            if line[:2] == "> "
        ]
        for how, noise in (([], []), (["--editor"], ["."]))
    )
    assert in_game == in_editor
    rows = {line[2:].partition("{")[0] for line in in_editor}
    assert {"keeper=Guard=<null>", "following=Loot=<null>", "friend=Dog=<null>"} <= rows
    assert {"mood=Calm:0,Angry:5=5", "rarity=Common:0,Rare:5=5", "loot=24/17:Loot=[]"} <= rows
    assert '"base": &"Loot"' in (project.path / ".godot/global_script_class_cache.cfg").read_text()
