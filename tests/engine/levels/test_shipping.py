"""Level files in a build, and under `tilestep play`."""

import subprocess
from pathlib import Path

import pytest

from engine.export.exporting import TILESTEP, environment, export, play
from engine.levels.level_files import LEVELS, SCENE
from harness.log import problems_in

# In GDScript, so that only the level files tell the export that the kit is needed.
REPORTER = """
    extends Node
    func _ready():
        var levels = get_parent().get_children().slice(0, 3)
        var layer = levels[2].find_children("*", "TileMapLayer", true, false)[0]
        var atlas = layer.tile_set.get_source(layer.get_cell_source_id(Vector2i.ZERO))
        print("report ", JSON.stringify({
            "warnings": levels.map(func(each): return Array(each._get_configuration_warnings())),
            "cells": layer.get_used_cells().size(),
            "colour": atlas.texture.get_image().get_pixel(8, 8).to_html(false),
            "raw": FileAccess.file_exists("res://levels/rock.png"),
            "excluded": FileAccess.file_exists("res://draft.xsb"),
        }))
        get_tree().quit()
"""


@pytest.fixture(scope="module")
def project(make_project):
    script = '[ext_resource type="Script" path="res://reporter.gd" id="4"]'
    node = '    [node name="Reporter" type="Node" parent="."]\n    script = ExtResource("4")\n'
    return make_project(
        {
            **LEVELS,
            "main.tscn": SCENE.replace("[node", f"{script}\n    [node", 1) + node,
            "reporter.gd": REPORTER,
            "draft.xsb": "####\n#@*#\n####\n",
            "pyproject.toml": '[tool.godot_python]\nexclude = ["draft.xsb"]\n',
        }
    )


def test_a_build_holds_the_levels_and_what_they_name(project, tmp_path):
    build = export(project.path, tmp_path / "build", home=tmp_path)
    assert play(build.executable, tmp_path) == {
        "warnings": [[], [], []],
        "cells": 5,
        "colour": "00c800",
        "raw": True,
        "excluded": False,
    }


def test_a_level_outside_the_project_plays(project, tmp_path):
    level = tmp_path / "100%20 boxes.txt"
    level.write_text("; A title\n\n#####\n#@$.#\n#####\n")
    done = subprocess.run(
        [TILESTEP, "play", level],
        cwd=project.path,
        env=environment(tmp_path, DISPLAY="", WAYLAND_DISPLAY=""),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, problems_in(done.stderr)) == (0, []), done.stderr
    assert Path(done.stdout.strip()).read_bytes().startswith(b"\x89PNG")
