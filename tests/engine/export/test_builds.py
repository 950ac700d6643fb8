"""What is in a build, and what works from it."""

import json
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from engine.export.exporting import (
    PLAIN_GAME,
    WORKS,
    contents,
    environment,
    export,
    export_as_the_dialog_does,
    files_in,
    play,
    report_of,
    try_export,
)
from harness.minimal_root import why_unavailable

MB = 1_000_000


@pytest.fixture(scope="module")
def report(full_build, tmp_path_factory):
    return play(full_build.executable, tmp_path_factory.mktemp("player"))


def test_scripts_data_and_compiled_packages_work_from_a_release_build(report):
    assert (report["works"], report["debug"]) == (WORKS, False)


def test_the_dialog_gives_the_same_files_as_the_command(full_project, full_build, tmp_path):
    export_as_the_dialog_does(full_project, tmp_path / full_build.executable.name)
    assert contents(tmp_path) == contents(full_build.folder)


@pytest.mark.thorough  # test_data_files.py plays a debug build in every run
def test_a_debug_build_works_and_is_the_same_by_both_routes(full_project, home, tmp_path):
    build = export(full_project.path, tmp_path / "command", "--debug", home=home)
    export_as_the_dialog_does(full_project, tmp_path / "dialog" / build.executable.name, debug=True)
    assert contents(tmp_path / "dialog") == contents(build.folder)
    report = play(build.executable, tmp_path)
    assert (report["works"], report["debug"]) == (WORKS, True)


def test_no_game_code_runs_while_exporting(full_build, home, tmp_path):
    assert not (home / "game code ran").exists()
    play(full_build.executable, tmp_path, WITNESS=str(tmp_path / "game code ran"))
    assert (tmp_path / "game code ran").exists()


def test_tests_tools_and_caches_stay_out(full_build, report):
    assert report["strays"] == []
    names = {path.name for path in full_build.folder.rglob("*")}
    for bundle in full_build.folder.rglob("*.modules"):
        index = json.loads(bundle.read_bytes().partition(b"\n")[0])
        names |= {part for module in index for part in module.split("/")}
    assert "_route.pyc" in names
    assert not names & {"tests", "pytest", "_pytest", "pip", "godot-stubs", ".venv", "cli"}
    assert not names & {"_editor", "ruamel", "rewriting.pyc"}


def test_modules_from_archives_have_the_paths_that_they_would_have_as_files(full_build, report):
    files = [Path(it).relative_to(full_build.folder / "python") for it in report["files"]]
    archive = "lib/python{}{}.zip".format(*sys.version_info)
    assert [it.as_posix() for it in files] == [
        *("packages/tilestep/paths/__init__.pyc", "packages/yaml/reader.pyc"),
        *(f"{archive}/xml/etree/__init__.pyc", f"{archive}/xml/etree/ElementTree.pyc"),
    ]
    assert not any((full_build.folder / "python" / it).exists() for it in files)


def test_python_and_every_loaded_library_come_from_the_build(full_build, report):
    assert any("libpython" in library for library in report["libraries"])
    used = [*report["libraries"], *(p for p in report["path"] if not p.startswith("res://"))]
    foreign = [path for path in used if not Path(path).is_relative_to(full_build.folder)]
    # The engine finds gamepads through the player's own udev, if there is one.
    assert [path for path in foreign if "libudev" not in path] == []


def test_a_build_moves_and_ignores_the_players_python_settings(full_build, tmp_path):
    foreign = tmp_path / "another python"
    foreign.mkdir()
    for module in ("sitecustomize", "json", "numpy", "encodings"):
        (foreign / f"{module}.py").write_text("raise SystemExit('not the Python of the build')")
    moved = tmp_path / "Mina spel" / "größer 迷宫"
    moved.parent.mkdir()
    full_build.folder.rename(moved)
    try:
        before = files_in(moved)
        settings = dict.fromkeys(("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE"), str(foreign))
        assert play(moved / full_build.executable.name, tmp_path, **settings)["works"] == WORKS
        assert files_in(moved) == before
    finally:
        moved.rename(full_build.folder)


def test_https_reaches_a_server_that_is_trusted_and_no_other(full_build, https, tmp_path):
    url, certificate = https
    assert "CERTIFICATE_VERIFY_FAILED" in play(full_build.executable, tmp_path, PAGE=url)["page"]
    trusting = play(full_build.executable, tmp_path, PAGE=url, SSL_CERT_FILE=str(certificate))
    assert trusting["page"] == "hello"


def sources_of(build):
    """Each part's version and source, by its first word."""
    text = (build.folder / "LICENSES/SOURCES.txt").read_text("utf-8")
    found = re.findall(r"(?m)^(\S+) (?:\(.*?\) )?(\S+).*\n  licence: .*\n  source: (.*)", text)
    return {name: (version, source) for name, version, source in found}


def test_a_build_has_the_known_python_and_its_expat_though_the_engine_has_another(
    full_build, report
):
    sources = sources_of(full_build)
    assert report["python"].startswith(sources["python"][0])
    assert any(library.endswith("engine/libexpat.so.1") for library in report["libraries"])
    assert ".".join(map(str, report["expat"])) == sources["libexpat"][0]


def test_every_carried_library_has_its_version_and_source(full_build):
    text = (full_build.folder / "LICENSES/SOURCES.txt").read_text("utf-8")
    assert [f.name for f in files_in(full_build.folder / "engine") if f.name not in text] == []
    assert "not known" not in text
    version, source = sources_of(full_build)["libc6"]
    assert source == f"https://snapshot.debian.org/package/glibc/{version}/"


def test_a_system_as_new_as_the_engine_lends_its_c_library_which_its_drivers_need(
    full_build, launcher, tmp_path
):
    """The newer system is this one, with the libraries that came with Debian's engine."""
    system = Path("/usr/lib/x86_64-linux-gnu")
    newer = launcher.engine.parents[1] / "lib" / system.name
    if not newer.exists() or why_unavailable():
        pytest.skip("this needs Debian's engine, and the right to mount")
    script = 'mount --bind "$1" "$2" && exec "$3" --headless'
    done = subprocess.run(
        ["unshare", "--mount", "sh", "-c", script, "sh", newer, system, full_build.executable],
        env={"HOME": str(tmp_path), "PATH": "/usr/bin", "GODOT_SILENCE_ROOT_WARNING": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=60,
    )
    report = report_of(done)
    folders = {Path(library).name: Path(library).parent for library in report["libraries"]}
    assert (folders["libc.so.6"], folders["libm.so.6"], report["works"]) == (system, system, WORKS)
    assert folders["libenet.so.7"].name == "own"


def test_a_build_that_does_not_start_fails_the_export(make_project, home, tmp_path):
    """The survey cannot see that this part of a package is one that no build has."""
    script = "import numpy._core._simd\n"
    project = make_project(PLAIN_GAME | {"rules.py": script})
    done = try_export(project.path, tmp_path / "build", home=home)
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    assert "does not start" in done.stderr and "numpy._core._simd" in done.stderr
    assert not (tmp_path / "build").exists()


def test_a_build_starts_through_a_link(plain_build, tmp_path):
    (tmp_path / "shortcut").symlink_to(plain_build.executable)
    assert play(tmp_path / "shortcut", tmp_path) == {"edition": 1}


def test_a_build_runs_no_code_from_the_folder_in_which_it_is_started(full_build, tmp_path):
    for name in ["numpy.py", "python/yaml.py", "main/__init__.py", "rules/names/__init__.py"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("raise SystemError('not of the game')", encoding="utf-8")
    assert play(full_build.executable, tmp_path)["works"] == WORKS


def added_by_python(build):
    """All but the engine, its libraries and the game's own pack."""
    ours = [file for file in files_in(build.folder) if file.suffix not in (".pck", ".bin")]
    return [file for file in ours if not file.is_relative_to(build.folder / "engine")]


def test_python_with_numpy_adds_at_most_70_mb_and_25_zipped(game_build):
    files = added_by_python(game_build)
    assert any("numpy" in file.parts for file in files)
    assert sum(file.stat().st_size for file in files) <= 70 * MB
    # A zip holds each name twice, beside 76 bytes of headers.
    names = sum(76 + 2 * len(str(file.relative_to(game_build.folder))) for file in files)
    assert names + sum(len(zlib.compress(file.read_bytes())) for file in files) <= 25 * MB


def test_python_without_numpy_adds_at_most_20_mb(plain_build):
    files = added_by_python(plain_build)
    assert not any("numpy" in file.parts for file in files)
    assert sum(file.stat().st_size for file in files) <= 20 * MB


def test_the_sizes_are_the_result_and_progress_is_kept_apart(full_build):
    *lines, executable = full_build.stdout.splitlines()
    sizes = dict(re.fullmatch(r"\s*(.*?):?\s+([\d.]+) MB", line).groups() for line in lines)
    total = float(sizes.pop("total"))
    on_disk = sum(file.stat().st_size for file in files_in(full_build.folder)) / MB
    assert total == pytest.approx(on_disk, abs=0.5)
    assert sum(map(float, sizes.values())) == pytest.approx(on_disk, abs=1)
    assert any("numpy" in part for part in sizes)
    assert executable == str(full_build.folder / "scratch.x86_64")
    assert full_build.stderr.count("tilestep: ") >= 4


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("Godot", "Godot Engine contributors"),
        ("Python", "Python Software Foundation License"),
        ("Python", "OpenSSL"),
        ("Python", "SQLite"),
        ("numpy", "NumPy Developers"),
        ("numpy", "OpenBLAS"),
        ("PyYAML", "Kirill Simonov"),
        ("Tilestep", "Permission is hereby granted"),
        ("Engine libraries", "GNU C Library"),
        ("LGPL-2.1", "Lesser General Public License"),
    ],
)
def test_the_licence_of_each_bundled_part_is_written(full_build, part, words):
    notice = (full_build.folder / "LICENSES" / f"{part}.txt").read_text(encoding="utf-8")
    assert words.lower() in notice.lower()


def test_official_templates_are_preferred_where_the_editor_has_them(
    make_project, launcher, tmp_path
):
    """The editor here has another name for its templates' folder, as the .NET edition does."""
    project = make_project(PLAIN_GAME)
    version = re.search(r"\d[\d.]+\.[a-z]+\d*", project.run("--version").log)[0]
    edition = "mono".rjust(len(version), "4")
    editor = Path(shutil.copy(launcher.engine, tmp_path / "godot"))
    editor.write_bytes(
        editor.read_bytes().replace(f"\0{version}\0".encode(), f"\0{edition}\0".encode())
    )
    official = tmp_path / "data/godot/export_templates" / edition / "linux_release.x86_64"
    official.parent.mkdir(parents=True)
    debians = launcher.engine.with_name("godot-template-release")
    if not debians.exists():
        pytest.skip("Debian's template, which stands in for an official one, is absent")
    shutil.copy(debians, official)
    with official.open("ab") as template:
        template.write(b"the official one")

    (program := tmp_path / "build" / "game.x86_64").parent.mkdir()
    command = [editor, "--headless", "--path", project.path, "--export-release", "Linux", program]
    subprocess.run(command, env=environment(tmp_path), check=True, capture_output=True, timeout=240)

    assert program.read_bytes() == official.read_bytes()
    assert not (program.parent / "engine").exists()
    assert play(program, tmp_path) == {"edition": 1}
