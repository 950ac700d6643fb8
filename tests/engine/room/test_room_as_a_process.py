"""The room in an engine of its own: one hash at any frame rate, and a save by the editor."""

import json
import random
import shutil
import sys

from tilestep import load_scene

TICKS = 400


def commands():
    """A push, then keys at random: some land in mid-step, some on the same tick."""
    chance = random.Random(1)
    keys = [(1, "hero.press", 3), (45, "hero.release", 3)]
    for tick in sorted(chance.choices(range(46, TICKS), k=60)):
        keys.append((tick, chance.choice(["hero.press", "hero.release"]), chance.randint(1, 4)))
    return [
        *keys,
        (150, "hero.walk_to", 2, 3),
        (300, "hero.walk_to", 15, 8),
        (330, "hero.interact"),
    ]


def hashes_without_the_engine(keys):
    world, hashes = load_scene("res://tests/room/room.tscn").build().world, []
    for tick, name, *args in keys:
        world.send(name, *args, tick=tick)
    world.add_hook(on_tick_end=lambda world: hashes.append(world.hash()))
    for _ in range(TICKS):
        world.tick()
    world.close()
    return hashes


def test_the_same_commands_give_one_hash_at_30_60_and_144_fps_and_without_the_engine(
    checkout, tmp_path
):
    runs, file = [], tmp_path / "run.json"
    for fps in (30, 60, 144):
        file.write_text(json.dumps({"ticks": TICKS, "commands": commands()}))
        checkout.run("--script", "res://tests/engine/room/fixtures/hashes.py", "--", file, fps=fps)
        runs.append(json.loads(file.read_text()))
    expected = hashes_without_the_engine(commands())
    assert "godot" not in sys.modules
    assert [run["hashes"] for run in runs] == [expected] * 3
    assert hashes_without_the_engine([])[-1] != expected[-1]


PLUGIN = """
    @tool
    extends EditorPlugin

    func _process(_delta):
        var files = EditorInterface.get_resource_filesystem()
        var room = EditorInterface.get_edited_scene_root()
        if room and not files.is_scanning():
            set_process(false)
            room.get_node("Things").step_transition = Tween.TRANS_SINE
            EditorInterface.save_scene_as("res://saved.tscn", false)
            get_tree().quit()
"""


def test_the_editor_sets_the_easing_and_keeps_the_rooms_other_settings(checkout, make_project):
    project = make_project(
        {
            "project.godot": (checkout.path / "project.godot").read_text()
            + '[editor_plugins]\nenabled=PackedStringArray("res://addons/probe/plugin.cfg")\n',
            "addons/probe/probe.gd": PLUGIN,
            "addons/probe/plugin.cfg": '[plugin]\nname="Probe"\ndescription=""\nauthor=""\n'
            'version="1"\nscript="probe.gd"\n',
        }
    )
    for folder in ("data", "scenes", "python/game", "tests/room"):
        shutil.copytree(checkout.path / folder, project.path / folder)
    project.run("--editor", "res://tests/room/room.tscn", fps=None, timeout=120)
    saved = (project.path / "saved.tscn").read_text().splitlines()
    assert {"step_transition = 1", "steps_per_walk_cycle = 2"} <= set(saved)
    assert sum(line.startswith(("tiles_file", "rules_script", "rules_file")) for line in saved) == 3
    assert sum(line.startswith("[node") for line in saved) == 14
