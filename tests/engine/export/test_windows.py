"""Builds for Windows, made here and run under Wine."""

import io
import json
import re
import shutil

import pefile
import pytest
from PIL import Image

from engine.export.exporting import (
    FULL_GAME,
    PRESET,
    WORKS,
    contents,
    export,
    export_as_the_dialog_does,
    files_in,
)
from harness import CHECKOUT
from harness.log import problems_in
from harness.wine import windows_engine
from tilestep import load_recording

PLAYTHROUGH = "res://data/playthrough.replay"
NO_3D = "Falling back to dummy PhysicsServer3D"  # the engines that we test with have none
PART_OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|kernel32|advapi32|user32|ws2_32|version|bcrypt|crypt32|ole32|oleaut32|rpcrt4"
    r"|iphlpapi|winmm|propsys|msvcrt|ntdll)\.dll"
)


@pytest.fixture(scope="module")
def game(launcher, home, tmp_path_factory):
    """The program of this checkout's game."""
    options = ("--platform", "windows", "--template", windows_engine("template"))
    folder = tmp_path_factory.mktemp("windows") / "build"
    return export(launcher.imported_checkout, folder, *options, home=home).executable


def problems(log):
    return [problem for problem in problems_in(log) if NO_3D not in problem]


def test_the_game_plays_to_the_same_hash_from_a_read_only_folder(game, wine, tmp_path):
    moved = shutil.copytree(game.parent, tmp_path / "Mes jeux" / "Éditions größer 迷宫")
    for path in (moved, *moved.rglob("*")):
        path.chmod(0o555)
    before = contents(moved)
    arguments = "--headless", "--fixed-fps", "2", "--", "--verify", PLAYTHROUGH

    log = wine.run(moved / game.name, *arguments, cwd=tmp_path, timeout=600).log

    assert f"ended in the state {load_recording(PLAYTHROUGH).hash}" in log
    assert problems(log) == []
    assert contents(moved) == before  # root could have written there all the same


def test_the_program_has_the_name_and_icon_of_the_game_and_no_console(game):
    assert [file.name for file in game.parent.glob("*.exe")] == ["Emberdeep.exe"]
    with pefile.PE(game, fast_load=True) as image:
        image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_RESOURCE"]])
        assert pefile.SUBSYSTEM_TYPE[image.OPTIONAL_HEADER.Subsystem].endswith("WINDOWS_GUI")
        about = next(each for each in image.FileInfo[0] if each.Key == b"StringFileInfo")
        names = about.StringTable[0].entries
        assert names[b"ProductName"] == names[b"FileDescription"] == b"Emberdeep"
        kinds = {each.id: each for each in image.DIRECTORY_ENTRY_RESOURCE.entries}
        entries = kinds[pefile.RESOURCE_TYPE["RT_ICON"]].directory.entries
        places = [each.directory.entries[0].data.struct for each in entries]
        icons = [Image.open(io.BytesIO(image.get_data(p.OffsetToData, p.Size))) for p in places]
    own = Image.open(CHECKOUT / "data/images/icon.png")
    # Multiplied by alpha, since importing an image colours what cannot be seen of it.
    assert own.convert("RGBa").tobytes() in [icon.convert("RGBa").tobytes() for icon in icons]


def test_python_with_the_kit_adds_at_most_70_mb(game):
    files = [file for file in files_in(game.parent) if file.suffix not in (".exe", ".pck")]
    assert {"numpy", "tilestep"} <= {part for file in files for part in file.parts}
    assert sum(file.stat().st_size for file in files) <= 70_000_000


def test_every_library_is_in_the_build_or_part_of_windows(game):
    files = files_in(game.parent)
    binaries = [file for file in files if file.suffix in (".dll", ".pyd")]
    assert len(binaries) > 20 and not [file for file in files if ".so" in file.suffixes]
    needed = set()
    for binary in binaries:
        image = pefile.PE(data=binary.read_bytes(), fast_load=True)
        image.parse_data_directories([1], import_dllnames_only=True)
        needed |= {
            each.dll.decode().lower() for each in vars(image).get("DIRECTORY_ENTRY_IMPORT", ())
        }
    needed -= {file.name.lower() for file in binaries}
    assert [name for name in needed if not PART_OF_WINDOWS.fullmatch(name)] == []


def test_packages_and_the_standard_library_work_from_the_dialogs_build(
    make_project, wine, https, tmp_path
):
    preset = PRESET.format(name="Windows", platform="Windows Desktop").replace(
        "pck=false", "pck=true"
    )
    preset += f'    custom_template/release="{windows_engine("template").as_posix()}"\n'
    project = make_project(FULL_GAME | {"export_presets.cfg": preset})
    program = tmp_path / "build" / "Spel.exe"
    export_as_the_dialog_does(project, program, preset="Windows")
    listed = (program.parent / "python/build-files.txt").read_text("utf-8").splitlines()
    assert sorted(listed) == sorted(contents(program.parent))

    def play(**variables):
        env = {"PAGE": https[0], "no_proxy": "127.0.0.1", **variables}
        log = wine.run(program, "--headless", cwd=tmp_path, env=env).log
        assert problems(log) == []
        return json.loads(re.search(r"^report (.*)", log, re.MULTILINE)[1])

    assert play()["works"] == WORKS
    assert play(SSL_CERT_FILE=https[1])["page"] == "hello"
