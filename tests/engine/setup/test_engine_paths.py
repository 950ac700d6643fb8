"""`res://` and `user://` mean the same to the kit's loaders in the engine and without it."""

from pathlib import Path

import pytest

from tilestep import DataError, check_file, load_plans, load_tiles

# It imports no node of the kit, and its res:// files are in a pack alone.
SCRIPT = """
    from godot import FileAccess, PCKPacker, ProjectSettings, SceneTree, exposed
    from tilestep import DataError, check_file, load_plans, load_tiles

    @exposed
    class Main(SceneTree):
        def _initialize(self):
            file = FileAccess.open("user://plans.yaml", FileAccess.WRITE)
            file.store_string("plans: {saved: [up: 1]}")
            file.close()
            pack = PCKPacker()
            pack.pck_start("user://data.pck")
            pack.add_file("res://packed/tiles.yaml", "res://a.txt")
            pack.add_file("res://packed/faces.yaml", "res://b.txt")
            pack.flush()
            ProjectSettings.load_resource_pack("user://data.pck")
            assert open("res://packed/tiles.yaml").read() == open("res://a.txt").read()
            print(list(load_plans("user://plans.yaml")), load_tiles("res://packed/tiles.yaml").names)
            try:
                check_file("res://packed/faces.yaml")
            except DataError as error:
                print(error)
"""
CUSTOM = "config/use_custom_user_dir=true\n"


@pytest.mark.parametrize(
    "settings",
    [
        "",
        'config/name=" Gäme: \\"1/2\\" 游戏.. "\nconfig/description="a\nconfig/name=\\"b\\""',
        f'config/name="Game"\r\n{CUSTOM}',
        f'config/name="Game"\n{CUSTOM}config/custom_user_dir_name="studio\\\\../a?"',
    ],
)
def test_both_find_the_same_files(make_project, tmp_path, monkeypatch, settings):
    files = {"a.txt": "tiles: {bat: 4}", "b.txt": "faces: {bat: {up: cat}}", "main.py": SCRIPT}
    header = f"config_version=5\n[application]\n{settings}\n"
    project = make_project(files | {"project.godot": header.encode()})
    env = dict.fromkeys(("XDG_DATA_HOME", "APPDATA"), str(tmp_path))
    log = project.run("--script", "res://main.py", frames=2, env=env).log
    assert "['saved'] {'bat': 4}" in log
    assert 'res://packed/faces.yaml:1: unknown tile "cat"' in log

    for name, folder in env.items():
        monkeypatch.setenv(name, folder)
    monkeypatch.delenv("TILESTEP_PROJECT", raising=False)
    monkeypatch.chdir(project.path / "addons")
    assert list(load_plans("user://plans.yaml")) == ["saved"]
    assert load_tiles(Path("res://a.txt")).names == {"bat": 4}


def test_outside_a_project_the_message_says_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.delenv("TILESTEP_PROJECT", raising=False)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(
        DataError, match=r"res://a\.yaml:1: cannot read the file: No project\.godot"
    ):
        check_file("res://a.yaml")
