"""Runs the real editor with a plugin from drivers/, and collects what that saw."""

import json
import re
from pathlib import Path

DRIVERS = Path(__file__).parent / "drivers"
SETTINGS = """
config_version=5
[application]
config/name="Scratch"
run/main_scene="res://main.tscn"
[editor]
run/main_run_args="--headless"
[editor_plugins]
enabled=PackedStringArray("res://addons/driver/plugin.cfg")
[rendering]
renderer/rendering_method="gl_compatibility"
"""
PLUGIN = '[plugin]\nname="Driver"\ndescription=""\nauthor=""\nversion=""\nscript="steps.gd"\n'


def drive(project, driver, settings="", **options):
    project.write(
        {
            "project.godot": SETTINGS + settings,
            "addons/driver/plugin.cfg": PLUGIN,
            "addons/driver/driver.gd": (DRIVERS / "driver.gd").read_bytes(),
            "addons/driver/steps.gd": (DRIVERS / f"{driver}.gd").read_bytes(),
        }
    )
    log = project.run("--editor", **{"fps": None, "timeout": 120, **options}).log
    return {"log": log} | dict(map(json.loads, re.findall(r"^SAW (.*)$", log, re.MULTILINE)))


def scene(root, **children):
    """A Node2D with the script `root`, and a child for each other script."""
    scripts = [root, *children.values()]
    lines = ["[gd_scene format=3]"]
    lines += [
        f'[ext_resource type="Script" path="res://{s}" id="{i}"]' for i, s in enumerate(scripts)
    ]
    lines += ['[node name="Main" type="Node2D"]', 'script = ExtResource("0")']
    for number, name in enumerate(children, 1):
        lines += [
            f'[node name="{name}" type="Node2D" parent="."]',
            f'script = ExtResource("{number}")',
        ]
    return "\n".join(lines) + "\n"
