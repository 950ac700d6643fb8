"""What a reload keeps and changes in a running game."""

import pytest

from engine.binding.projects.scenes import game

PET = """
import enum
from godot import Node, export, exposed, signal

class Mood(enum.IntEnum):
    CALM = 1
    def word(self):
        return "old"

class Bowl:
    pass

BOWL = Bowl()

@exposed
class Pet(Node):
    age = export(int, default=1)
    mood = export(Mood)
    fed = signal()
    # more

    def eat(self):
        super().get_name()
        self.ate = "old"
"""
STEPS = """
script = load("res://pet.py")
dog = pet.Pet()
self.add_child(dog)
dog.age = 5
dog.fed.connect(dog.eat)
changed = script.source_code.replace("old", "new")
script.source_code = changed.replace("# more", "legs = export(default=4)")
script.reload()
dog.fed.emit()
print("values", dog.age, dog.legs)
print("connection", dog.ate)
print("enum", dog.mood is pet.Mood.CALM, dog.mood.word())
print("classes", isinstance(dog, pet.Pet), isinstance(pet.BOWL, pet.Bowl))
script.source_code = script.source_code.replace("new", "newest") + "raise ValueError('halfway')"
failed = script.reload() != 0
dog.eat()
print("failure", failed, dog.ate, dog.age)
"""


@pytest.fixture(scope="module")
def log(make_project):
    project = make_project({**game(STEPS, "import pet"), "pet.py": PET})
    return project.run(frames=60, expect=["halfway"]).log


@pytest.mark.parametrize(
    "line",
    ["values 5 4", "connection new", "enum True new", "classes True True", "failure True new 5"],
)
def test_a_reload_brings_new_code_to_old_state(log, line):
    assert line in log.splitlines()
