"""Each usual way to read a data file gives the same from the folder and from a build."""

import json

from engine.export.exporting import SCENE, export, play

GAME = {
    "main.tscn": SCENE,
    "rules/__init__.py": "",
    "rules/loot.py": "",
    "rules/motto.txt": "på väg",
    "main.py": """
        import importlib.resources
        import json
        import pkgutil
        from pathlib import Path

        from godot import OS, Node, exposed

        import rules

        @exposed
        class Main(Node):
            def _ready(self):
                Path("user://note.txt").write_text("på väg", "utf-8")
                here = Path(__file__).resolve().parent
                with open("res://rules/motto.txt", encoding="utf-8") as file:
                    texts = [
                        file.read(),
                        Path("res://rules/motto.txt").read_bytes().decode(),
                        Path("user://note.txt").read_text("utf-8"),
                        Path("rules/motto.txt").read_text("utf-8"),
                        next(here.glob("rules/*.txt")).read_text("utf-8"),
                        (importlib.resources.files("rules") / "motto.txt").read_text("utf-8"),
                    ]
                texts += [each.name for each in pkgutil.iter_modules(rules.__path__)]
                try:
                    Path("res://nothing.txt").read_text()
                except FileNotFoundError:
                    print("report", json.dumps([*texts, OS.is_debug_build()]))
                self.get_tree().quit()
    """,
}


def test_data_files_read_alike_in_the_folder_and_in_a_debug_build(make_project, home, tmp_path):
    project, expected = make_project(GAME), ["på väg"] * 6 + ["loot", True]
    assert f"report {json.dumps(expected)}" in project.run(frames=5).log
    build = export(project.path, tmp_path / "build", "--debug", home=home)
    assert play(build.executable, home) == expected
