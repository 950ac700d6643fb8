import os
import sys
from pathlib import Path

import pytest

from tilestep.cli import main
from tilestep.cli._setup import SetupError, engine, find_xvfb
from tilestep.cli._setup.engine import find_engine
from tilestep.cli._setup.runtime import Runtime
from tilestep.cli._setup.steps import cached


def program_of_version(path, version):
    path.write_text(f"#!/bin/sh\necho '{version}'\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("version", ["4.6.stable.official.89cea", "4.10.1.stable", "5.0.dev1"])
def test_a_new_enough_engine_on_the_path_is_used(bare_path, version):
    program = program_of_version(bare_path / "godot", version)
    assert find_engine(bare_path) == program


@pytest.mark.parametrize("version", ["4.5.2.stable.official", "3.6.stable", "not an engine"])
def test_with_no_engine_to_be_had_the_message_says_what_to_install(bare_path, version):
    program_of_version(bare_path / "godot", version)
    with pytest.raises(SetupError, match=r"Install Godot 4\.6 or newer .* set GODOT"):
        find_engine(bare_path)


def test_the_godot_variable_comes_before_the_path(bare_path, tmp_path, monkeypatch):
    program_of_version(bare_path / "godot", "4.6.stable")
    chosen = program_of_version(tmp_path / "My Godot", "4.7.stable")
    monkeypatch.setenv("GODOT", str(chosen))
    assert find_engine(bare_path) == chosen


@pytest.mark.parametrize("name", ["old", "absent"])
def test_an_unfit_godot_variable_is_passed_over_aloud(
    bare_path, tmp_path, monkeypatch, capsys, name
):
    program_of_version(tmp_path / "old", "4.2.stable")
    fit = program_of_version(bare_path / "godot4", "4.6.stable")
    monkeypatch.setenv("GODOT", str(tmp_path / name))
    assert find_engine(bare_path) == fit
    assert f"passing over GODOT={tmp_path / name}" in capsys.readouterr().err


def test_an_engine_that_is_named_once_is_remembered(bare_path, tmp_path, monkeypatch, capsys):
    first, second = tmp_path / "first game", tmp_path / "second game"
    named = program_of_version(tmp_path / "Gödot", "4.7.stable")
    with monkeypatch.context() as once:
        once.setenv("GODOT", f'"{named}"')
        assert find_engine(first) == named
    assert find_engine(second) == named  # in place of a download
    on_the_path = program_of_version(bare_path / "godot", "4.6.stable")
    assert (find_engine(first), find_engine(second)) == (named, on_the_path)
    named.unlink()
    assert find_engine(first) == find_engine(first) == on_the_path
    assert capsys.readouterr().err.count(f"forgetting the engine {named}") == 1


def test_an_unfit_engine_on_the_command_line_is_refused(tmp_path, capsys):
    old = program_of_version(tmp_path / "old", "4.2.stable")
    assert main(["new", str(tmp_path / "game"), "--godot", str(old)]) == 1
    assert f"{old} is not the program of Godot 4.6" in capsys.readouterr().err
    assert not (tmp_path / "game").exists()


@pytest.mark.parametrize("system_has_them", [False, True])
def test_the_fetched_engine_uses_its_own_font_settings_where_the_system_has_none(
    bare_path, tmp_path, monkeypatch, system_has_them
):
    monkeypatch.setattr(os, "environ", {k: v for k, v in os.environ.items() if "FONT" not in k})
    monkeypatch.setattr(engine, "_is_debian", lambda: True)
    monkeypatch.setattr(engine, "_FONT_SETTINGS", tmp_path / "fonts.conf")
    if system_has_them:
        (tmp_path / "fonts.conf").touch()
    prefix = cached("godot-forky", lambda folder: None)
    assert find_engine(bare_path) == prefix / "usr/bin/godot"
    expected = None if system_has_them else str(prefix / "etc/fonts")
    assert os.environ.get("FONTCONFIG_PATH") == expected


def test_with_no_xvfb_to_be_had_the_message_names_the_package(bare_path):
    with pytest.raises(SetupError, match="the package is xvfb"):
        find_xvfb()


def test_the_library_and_headers_of_this_python_are_found():
    runtime = Runtime.of(Path(sys.executable))
    assert runtime.libpython().read_bytes().startswith(b"\x7fELF")
    assert (runtime.include_folders()[0] / "Python.h").exists()


def test_a_python_of_ones_own_never_gets_the_systems_library(tmp_path):
    runtime = Runtime("3.11", tmp_path, tmp_path / "lib", tmp_path / "include", tmp_path)
    with pytest.raises(SetupError, match=r"has no shared library.*--enable-shared"):
        runtime.libpython()
    with pytest.raises(SetupError, match="has no headers"):
        runtime.include_folders()


@pytest.mark.parametrize(
    ("mark", "advice"), [("conda-meta", "conda install libpython=3.15"), ("", "Microsoft Store")]
)
def test_the_advice_fits_where_python_came_from(tmp_path, mark, advice):
    prefix = tmp_path / ("conda" if mark else "WindowsApps")
    (prefix / mark).mkdir(parents=True)
    with pytest.raises(SetupError, match=advice):
        Runtime("3.15", prefix, prefix, prefix, prefix).libpython()
