import pytest

from tilestep.cli._setup.assets import survey

FILES = {
    "project.godot": "config_version=5\n",
    "art.png": "pixels",
    "art.png.import": "[remap]\n",
    "room.tscn": '[gd_scene uid="uid://a"]\n[node name="A"]\n',
    "level.yaml": "size: 3\n",
    "plain.py": "@exposed\nclass Plain(Node):\n    pass\n",
    "named.py": '@exposed(class_name="Named")\nclass Named(Node):\n    pace = 1\n',
    "docs/.gdignore": "",
}


def changes_survey(root, name, text):
    def write(files):
        for path, content in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(content)

    write(FILES)
    before = survey(root)
    write({name: text})
    return survey(root) != before


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("art.png", "other pixels"),
        ("art.png.import", "[remap]\ncompress=1\n"),
        ("sounds/new.wav", "samples"),
        ("project.godot", "config_version=5\n[importer_defaults]\n"),
        ("room.tscn", '[gd_scene uid="uid://b"]\n[node name="A"]\n'),
        ("plain.py", '@exposed(class_name="Plain")\nclass Plain(Node):\n    pass\n'),
        ("named.py", '@exposed(class_name="Named")\nclass Named(Node2D):\n    pace = 1\n'),
    ],
)
def test_what_the_import_records_makes_it_stale(tmp_path, name, text):
    assert changes_survey(tmp_path, name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("level.yaml", "size: 40\n"),
        ("room.tscn", '[gd_scene uid="uid://a"]\n[node name="Other"]\n'),
        ("named.py", '@exposed(class_name="Named")\nclass Named(Node):\n    pace = 22\n'),
        ("docs/picture.png", "pixels"),
        (".venv/lib/icon.png", "pixels"),
        ("__pycache__/plain.pyc", "code"),
    ],
)
def test_everyday_edits_cost_no_import(tmp_path, name, text):
    assert not changes_survey(tmp_path, name, text)
