"""A package that pip installs in the project's environment is imported by a script."""

import os
import subprocess
import sys
import zipfile

from harness.projects import remove_environment
from tilestep.cli._setup import host, prepare

WHEEL = {
    "loot_table/__init__.py": "PRIZE = 'a brass key'\n",
    "loot_table-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: loot-table\nVersion: 1.0\n",
    "loot_table-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
    "loot_table-1.0.dist-info/RECORD": "",
}
SCRIPT = """
    import loot_table
    from godot import SceneTree, exposed

    @exposed
    class Main(SceneTree):
        def _initialize(self):
            print("found", loot_table.PRIZE)
"""


def test_a_local_wheel_is_imported_by_a_script(make_project, tmp_path):
    wheel = tmp_path / "loot_table-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, text in WHEEL.items():
            archive.writestr(name, text)
    project = make_project({"main.py": SCRIPT})
    venv = project.path / ".venv"  # the checkout's, which the test must not change
    remove_environment(venv)
    subprocess.run([sys.executable, "-m", "venv", venv], check=True, timeout=120)
    prepare(project.path, import_assets=False)
    assert list(venv.glob(f"{host.VENV_PACKAGES}/godot-stubs/__init__.pyi"))

    env = {**os.environ, "PIP_NO_INDEX": "1"}
    subprocess.run([venv / host.VENV_COMMANDS / "pip", "install", wheel], env=env, check=True)

    assert "found a brass key" in project.run("--script", "res://main.py", frames=2).log
