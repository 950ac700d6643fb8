"""A reload keeps a widened object, and a class that exports its own type, as they were."""

LINK = """
    from godot import Node, export, exposed

    @exposed
    class Link(Node):
        following = export("Link")

        def word(self, times: int) -> str:
            return "old" * times
"""
MAIN = """
    from pathlib import Path
    from godot import SceneTree, Sprite2D, exposed, load

    @exposed
    class Main(SceneTree):
        def _initialize(self):
            script = load("res://link.py")
            self.root.add_child(sprite := Sprite2D())
            sprite.set_script(script)
            sprite.following = sprite
            file = Path("link.py")
            file.write_text(file.read_text().replace('"old"', '"new"'))
            script.reload(True)
            print("kept:", sprite.following is sprite, isinstance(sprite, Sprite2D))
            sprite.add_child(other := script.new())
            sprite.following = other
            print(sprite.call("word", 2.5))
"""


def test_a_reload_keeps_them(make_project):
    project = make_project({"link.py": LINK, "main.py": MAIN})
    assert "kept: True True\nnewnew" in project.run("--script", "res://main.py", frames=2).log
