"""An app for macOS: all that can be seen of it without a Mac.

There is no macOS template here. The stand-in has the binding's loader for a program, which is
Mach-O code for both processors, and so can be signed.
"""

import hashlib
import plistlib
import struct
import sys
import zipfile

import pytest
from macholib import mach_o
from macholib.MachO import MachO

from engine.export.exporting import SCENE, export, files_in
from tilestep.cli._setup import Target, libraries_for

GAME = {
    "project.godot": """
        config_version=5
        [application]
        config/name="Lilla Spelet"
        run/main_scene="res://main.tscn"
        [rendering]
        textures/vram_compression/import_etc2_astc=true
    """,
    "main.tscn": SCENE,
    "main.py": "import ssl\n\nimport yaml\n",
}
PLIST = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
<key>CFBundleExecutable</key>
<string>$binary</string>
<key>CFBundleIdentifier</key>
<string>$bundle_identifier</string>
<key>LSMinimumSystemVersion</key>
<string>$min_version_arm64</string>
</dict>
</plist>
"""
PROCESSORS = {"arm64": 0x0100000C, "x86_64": 0x01000007}


@pytest.fixture(scope="module")
def build(make_project, home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("macos")
    with zipfile.ZipFile(folder / "macos.zip", "w") as template:
        template.writestr("macos_template.app/Contents/Info.plist", PLIST)
        program = "macos_template.app/Contents/MacOS/godot_macos_release.universal"
        template.write(libraries_for(Target.MACOS_ARM64).loader, program)
    options = ("--platform", "macos", "--template", folder / "macos.zip")
    return export(make_project(GAME).path, folder / "build", *options, home=home)


@pytest.fixture(scope="module")
def app(build):
    return build.executable / "Contents"


def code_of(file, processor):
    """The bytes for one processor, and their load commands."""
    header = next(h for h in MachO(str(file)).headers if h.header.cputype == PROCESSORS[processor])
    return file.read_bytes()[header.offset : header.offset + header.size], header.commands


def has_valid_signature(file, processor):
    """Whether each page has the digest that the signature's first code directory gives."""
    code, commands = code_of(file, processor)
    start = next(body.dataoff for c, body, _ in commands if c.cmd == mach_o.LC_CODE_SIGNATURE)
    start += struct.unpack_from(">I", code, start + 16)[0]
    table, _, _, pages, end, size, kind, _, shift = struct.unpack_from(">5I4B", code, start + 16)
    digest = hashlib.sha1 if kind == 1 else hashlib.sha256
    found = [digest(code[at : min(at + 2**shift, end)]).digest() for at in range(0, end, 2**shift)]
    return b"".join(found) == code[start + table : start + table + pages * size]


def test_the_app_says_what_it_is_and_that_it_has_never_run(build, app):
    assert build.executable.name == "Lilla Spelet.app"
    assert "built, never run" in build.stderr
    assert plistlib.loads((app / "Info.plist").read_bytes()) == {
        "CFBundleExecutable": "Lilla Spelet",
        "CFBundleIdentifier": "com.example.lilla-spelet",
        "LSMinimumSystemVersion": "12.0",
    }
    assert "openssl" in (app / "Resources/LICENSES/SOURCES.txt").read_text("utf-8")


@pytest.mark.parametrize("processor", PROCESSORS)
def test_each_processor_has_a_whole_python_where_its_loader_looks(app, processor):
    place = f"../Resources/python.{processor}"
    assert place.encode() in code_of(app / "Frameworks/libgodot_python.dylib", processor)[0]
    home = app / "Frameworks" / place
    libpython = (home / "runtime.cfg").read_text("utf-8").removeprefix("libpython=").strip()
    assert (home / libpython).is_file()
    assert (home / "lib/python{}{}.zip".format(*sys.version_info)).is_file()
    binaries = [file for file in files_in(home) if file.suffix in (".so", ".dylib")]
    assert {"_ssl", "_yaml", "libssl"} <= {file.name.partition(".")[0] for file in binaries}
    for binary in binaries:
        for command, _, text in code_of(binary, processor)[1]:
            if command.cmd == mach_o.LC_LOAD_DYLIB and not text.startswith(b"/usr/lib/"):
                name = text.rstrip(b"\0").decode()
                is_carried = (home / "lib" / name.removeprefix("@rpath/")).is_file()
                assert is_carried or name.startswith("/System/"), (binary, name)


def test_all_code_for_apples_processors_has_a_valid_signature(app):
    files = [*files_in(app / "Resources/python.arm64"), *files_in(app / "Frameworks")]
    binaries = [app / "MacOS/Lilla Spelet", *(f for f in files if f.suffix in (".so", ".dylib"))]
    assert len(binaries) > 20
    assert [file.name for file in binaries if not has_valid_signature(file, "arm64")] == []


def test_the_apps_seal_covers_its_python(app):
    seal = plistlib.loads((app / "_CodeSignature/CodeResources").read_bytes())["files2"]
    sealed = {name: entry["hash2"] for name, entry in seal.items() if name.startswith("Resources/")}
    assert sealed == {
        file.relative_to(app).as_posix(): hashlib.sha256(file.read_bytes()).digest()
        for file in files_in(app / "Resources")
    }
