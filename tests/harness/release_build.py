"""A benchmark's project as players would run it: exported with the release template."""

import copy
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from harness.log import problems_in
from tilestep.cli._setup.steps import cache_folder

# A release template has no --script, so the main scene gives the script to the tree and leaves.
_STARTER = {
    "starter.gd": """
        extends Node

        func _ready() -> void:
        \tif OS.is_debug_build():
        \t\tpush_error("This is not a release build.")
        \tvar tree := get_tree()
        \ttree.set_script(load(OS.get_environment("BENCHMARK_SCRIPT")))
        \ttree.call_deferred("_initialize")
        \tqueue_free()
    """,
    "main.tscn": """
        [gd_scene format=3]

        [ext_resource type="Script" path="res://starter.gd" id="1"]

        [node name="Starter" type="Node"]
        script = ExtResource("1")
    """,
}


class ReleaseBuild:
    """The export of a project of `files`, which takes many seconds: make one, and run it often.

    GDScript's `assert` does nothing in it, so a peer must report what is to be checked.
    """

    def __init__(self, make_project, files):
        self.project = make_project({**files, **_STARTER})
        root = self.project.path
        folders = {f"XDG_{kind}_HOME": str(root / ".home") for kind in ("CONFIG", "DATA", "CACHE")}
        folders |= {"TILESTEP_PROJECT": str(root), "TILESTEP_CACHE": str(cache_folder())}
        done = subprocess.run(
            [Path(sys.executable).with_name("tilestep"), "export", "build"],
            cwd=root,
            env=os.environ | folders,
            capture_output=True,
            text=True,
        )
        assert (done.returncode, problems_in(done.stderr)) == (0, []), done.stderr
        self.executable = Path(done.stdout.splitlines()[-1])

    def without_python(self, make_project, files):
        """A build of the GDScript `files` with the same program, and no addon."""
        presets = (self.project.path / "export_presets.cfg").read_bytes()
        bare = copy.copy(self)
        bare.project = make_project({**files, **_STARTER, "export_presets.cfg": presets})
        for folder in ("addons", ".godot"):
            shutil.rmtree(bare.project.path / folder)
        folder, packs = self.executable.parent, shutil.ignore_patterns("*.pck")
        shutil.copytree(folder, folder.with_name("bare"), ignore=packs, copy_function=os.link)
        bare.executable = folder.with_name("bare") / self.executable.name
        bare.project.run("--export-pack", "Linux", bare.executable.with_suffix(".pck"), fps=None)
        return bare

    def run(self, script, *arguments, env=None, **options):
        """Run the `SceneTree` script at that `res://` path, as the editor's `--script` does.

        It gets `arguments` from `OS.get_cmdline_user_args()`. The `options` and the result are
        those of `DrivenProject.run`.
        """
        env = {**(env or {}), "BENCHMARK_SCRIPT": script}
        return self.project.run("--", *arguments, build=self.executable, env=env, **options)

    def results(self, script, *arguments, timeout=600, **options):
        """Run it, and return the JSON that it prints after `RESULTS `."""
        log = self.run(script, *arguments, timeout=timeout, **options).log
        return json.loads(log.partition("RESULTS ")[2].splitlines()[0])
