"""An export that fails says where and why, and leaves the earlier build as it was."""

import os
import shutil
import signal
import subprocess
import textwrap

import pytest

from engine.export.exporting import (
    PLAIN_GAME,
    PLAIN_SCRIPT,
    PRESET,
    TILESTEP,
    contents,
    environment,
    export,
    export_as_the_dialog_does,
    play,
    try_export,
)

FAULTS = {
    "rules/broken.py": "LIVES = 3\n\ndef jump(:\n    pass\n",
    "rules/lacking.py": "import json\nimport no_such_package\n",
    "rules/window.py": "import tkinter\n",
    "rules/optional.py": "try:\n    import no_such_package\nexcept ImportError:\n    pass\n",
}


@pytest.fixture
def earlier(plain_build, tmp_path):
    return shutil.copytree(plain_build.folder, tmp_path / "earlier", symlinks=True)


def is_intact(folder, build):
    same_entries = sorted(os.listdir(folder)) == sorted(os.listdir(build.folder))
    return same_entries and contents(folder) == contents(build.folder)


def test_the_command_gives_each_fault_its_file_and_line(make_project, plain_build, earlier, home):
    done = try_export(make_project(PLAIN_GAME | FAULTS).path, earlier, home=home)
    assert (done.returncode, done.stdout) == (1, "")
    faults = dict(line.split(": ", 1) for line in done.stderr.splitlines() if line[:6] == "rules/")
    assert set(faults) == {"rules/broken.py:3", "rules/lacking.py:2", "rules/window.py:1"}
    assert "no_such_package" in faults["rules/lacking.py:2"]
    assert is_intact(earlier, plain_build)


def test_the_dialog_gives_each_fault_its_file_and_line(make_project, plain_build, earlier):
    done = export_as_the_dialog_does(
        make_project(PLAIN_GAME | FAULTS),
        earlier / plain_build.executable.name,
        exit_code=1,
        expect=[r"res://rules/broken\.py:3: ", r"res://rules/lacking\.py:2: .*no_such_package"],
        allow=["(?i)export", "(?i)template"],
    )
    assert done.log.count("res://rules/broken.py:3") == 1, done.log
    assert is_intact(earlier, plain_build)


# The command turns SIGTERM into the exception that Ctrl+C raises, so the first covers both.
@pytest.mark.parametrize(
    "ending", [signal.SIGTERM, pytest.param(signal.SIGINT, marks=pytest.mark.thorough)]
)
def test_an_interrupted_export_leaves_the_earlier_build(
    full_project, plain_build, earlier, home, ending
):
    with subprocess.Popen(
        [TILESTEP, "export", earlier],
        cwd=full_project.path,
        env=environment(home),
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts its background jobs deaf to Ctrl+C, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        next(_ for _ in command.stderr if any(earlier.glob(".*/new/*")))
        command.send_signal(ending)
        assert "interrupted" in command.stderr.read()
    assert command.returncode == 130
    assert is_intact(earlier, plain_build)


def test_a_new_build_replaces_the_earlier_and_keeps_the_users_files(make_project, earlier, home):
    own = {"README.txt": "Arrow keys walk.", "LICENSES/music.txt": "CC0", "saves/1.json": "{}"}
    for name, text in own.items():
        (earlier / name).parent.mkdir(exist_ok=True)
        (earlier / name).write_text(text)
    renamed = textwrap.dedent(PLAIN_GAME["export_presets.cfg"]).replace(
        "runnable", 'export_path="out/Second Edition.x86_64"\nrunnable'
    )
    changes = {"main.py": PLAIN_SCRIPT.replace(": 1", ": 2"), "export_presets.cfg": renamed}
    project = make_project(PLAIN_GAME | changes)
    folder = earlier.rename(project.path / "my builds")

    build = export(project.path, "my builds", home=home)

    assert build.executable == folder / "Second Edition.x86_64"
    assert play(build.executable, home) == {"edition": 2}
    assert {name: (folder / name).read_text() for name in own} == own
    assert not list(folder.glob("scratch*"))
    assert (folder / ".gdignore").exists()
    assert not list(folder.rglob("*.uid")), "the editor has looked into the build"


def test_the_dialog_refuses_the_projects_own_folder(make_project):
    project = make_project(PLAIN_GAME)
    export_as_the_dialog_does(
        project,
        project.path / "game.x86_64",
        exit_code=1,
        expect=["python export: .* is the project itself"],
        allow=["(?i)export", "(?i)template"],
    )
    assert not list(project.path.glob("game.*")) and not (project.path / "python").exists()


def test_a_platform_without_a_python_is_refused_by_both_routes(make_project, home, tmp_path):
    template = tmp_path / "template.exe"
    template.write_bytes(b"MZ")
    preset = PRESET.format(name="Win", platform="Windows Desktop")
    preset += f'    custom_template/release="{template}"\n    binary_format/architecture="x86_32"\n'
    project = make_project(PLAIN_GAME | {"export_presets.cfg": preset})
    for option, words in (("--preset=Win", "Windows on x86_32"), ("--platform=ios", "for ios")):
        done = try_export(project.path, tmp_path / "out", option, home=home)
        assert (done.returncode, words in done.stderr) == (1, True), done.stderr
    assert not (tmp_path / "out").exists()

    export_as_the_dialog_does(
        project,
        tmp_path / "out" / "game.exe",
        preset="Win",
        exit_code=1,
        expect=["python export: .*x86_32"],
        allow=["(?i)export", "(?i)template"],
    )
    assert os.listdir(tmp_path / "out") == []


@pytest.mark.parametrize(
    ("folder", "message"),
    [(".", "the project itself"), ("rules", "has files of the project"), ("main.py", "is a file")],
)
def test_the_projects_own_files_are_no_place_for_a_build(full_project, home, folder, message):
    done = try_export(full_project.path, folder, home=home)
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr
    assert not (full_project.path / folder / ".gdignore").exists()
