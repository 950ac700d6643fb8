import subprocess
import sys
from pathlib import Path

import pytest

from tilestep.cli import main
from tilestep.cli._setup import SetupError, install
from tilestep.cli._setup.native import build_libraries

LIMITED = "#define Py_LIMITED_API 0x030B0000\n#include <Python.h>\n"
ANSWER = '__attribute__((visibility("default"))) int answer(void) { return ANSWER; }\n'


@pytest.fixture
def native(tmp_path):
    folder = tmp_path / "a folder, é" / "native"
    for part, includes in (("loader", ""), ("core", LIMITED)):
        (folder / part).mkdir(parents=True)
        (folder / part / "main.c").write_text(f'{includes}#include "shared.h"\n{ANSWER}')
    (folder / "shared.h").write_text("#define ANSWER 1\n")
    return folder


def build(native):
    build_libraries(native, native.parent / "bin", Path(sys.executable))
    return {file.name: file.stat().st_ino for file in (native.parent / "bin").glob("lib*")}


def answer_of(library):
    ask = "import ctypes, sys; sys.exit(ctypes.CDLL(sys.argv[1]).answer())"
    return subprocess.call([sys.executable, "-c", ask, library])


def test_only_what_changed_is_built_again_and_never_in_place(native):
    first = build(native)
    assert build(native) == first
    with (native / "loader" / "main.c").open("a") as source:
        source.write("/* edited */\n")
    second = build(native)
    assert second["libgodot_python_core.so"] == first["libgodot_python_core.so"]
    assert second["libgodot_python.so"] != first["libgodot_python.so"]


def test_a_shared_header_reaches_both_libraries(native):
    build(native)
    (native / "shared.h").write_text("#define ANSWER 2\n")
    assert [answer_of(native.parent / "bin" / name) for name in build(native)] == [2, 2]


def test_a_deleted_library_comes_back(native):
    build(native)
    (native.parent / "bin" / "libgodot_python.so").unlink()
    assert "libgodot_python.so" in build(native)


def test_a_compile_error_is_shown_every_time_and_keeps_the_old_library(native):
    build(native)
    (native / "shared.h").write_text("#error mend me\n")
    for _ in range(2):
        with pytest.raises(SetupError, match=r"(?s)did not compile.*shared\.h:1:.*mend me"):
            build(native)
    assert answer_of(native.parent / "bin" / "libgodot_python.so") == 1


def test_a_compiler_that_is_named_but_absent_is_reported(native, monkeypatch):
    monkeypatch.setenv("CC", "no-such-cc")
    with pytest.raises(SetupError, match=r"No C compiler was found at CC=no-such-cc"):
        build(native)


@pytest.mark.parametrize("command", ["check", "replay"])
def test_commands_without_the_engine_follow_the_kits_sources(command, tmp_path, monkeypatch):
    monkeypatch.setattr(install, "PACKAGE", tmp_path)
    source = tmp_path / "paths" / "native" / "main.c"
    source.parent.mkdir(parents=True)
    for answer in (1, 2):
        source.write_text(f"#define ANSWER {answer}\n{ANSWER}")
        main([command, str(tmp_path / "absent.replay")])
        assert answer_of(tmp_path / "paths" / "_core.abi3.so") == answer


def test_with_no_compiler_ziglang_builds_them(native, tmp_path, monkeypatch):
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert [answer_of(native.parent / "bin" / name) for name in build(native)] == [1, 1]
