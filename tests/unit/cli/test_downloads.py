"""Fetching the official editor and its templates, from a server of the tests' own."""

import random
import zipfile

import pytest

from harness.releases import Releases, zipped
from tilestep.cli._setup import SetupError, Target, engine_template, releases, templates_folder
from tilestep.cli._setup.engine import find_engine
from tilestep.cli._setup.steps import cache_folder

RELEASE = releases.EDITOR_RELEASE
EDITOR_ZIP = f"Godot_v{RELEASE}_linux.x86_64.zip"
TEMPLATES_ZIP = f"Godot_v{RELEASE}_export_templates.tpz"
WANTED = "windows_release_x86_64.exe"
TEMPLATES = {
    f"templates/{name}": random.Random(name).randbytes(size)
    for name, size in (("android.apk", 2_000_000), (WANTED, 600_000), ("macos.zip", 2_000_000))
}


def engine_saying(version):
    return f"#!/bin/sh\necho {version}\n".encode()


@pytest.fixture
def server(bare_path, tmp_path, monkeypatch):
    with Releases() as server:
        monkeypatch.setenv("TILESTEP_GODOT_RELEASES", server.address)
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
        editor = {releases.editor_program(Target.LINUX_X86_64): engine_saying("4.6.3.stable")}
        server.publish(RELEASE, EDITOR_ZIP, zipped(editor))
        server.publish(RELEASE, TEMPLATES_ZIP, zipped(TEMPLATES, zipfile.ZIP_STORED))
        yield server


@pytest.fixture
def engine(tmp_path):
    (program := tmp_path / "godot").write_bytes(engine_saying("4.6.3.stable.official.35e80b3a8"))
    program.chmod(0o755)
    return program


def damage(server, name, at):
    content = bytearray(server.files[f"/{RELEASE}/{name}"])
    content[at] ^= 1
    server.files[f"/{RELEASE}/{name}"] = bytes(content)


def test_the_editor_is_downloaded_once_with_progress(server, tmp_path, capsys):
    program = find_engine(tmp_path)
    assert program == cache_folder() / f"godot-{RELEASE}" / f"Godot_v{RELEASE}_linux.x86_64"
    assert "100% of" in capsys.readouterr().err
    sent = server.sent
    assert find_engine(tmp_path) == program and server.sent == sent


@pytest.mark.parametrize(
    ("target", "archive", "program"),
    [
        (Target.WINDOWS_X86_64, "win64.exe.zip", "Godot_v4.6.3-stable_win64.exe"),
        (Target.LINUX_ARM64, "linux.arm64.zip", "Godot_v4.6.3-stable_linux.arm64"),
        (Target.MACOS_ARM64, "macos.universal.zip", "Godot.app/Contents/MacOS/Godot"),
    ],
)
def test_each_system_gets_its_own_editor(server, tmp_path, target, archive, program):
    server.publish(RELEASE, f"Godot_v4.6.3-stable_{archive}", zipped({program: b"it"}))
    releases.download_editor(target, tmp_path)
    assert (tmp_path / program).read_bytes() == b"it"


def test_an_editor_with_the_wrong_sum_is_never_unpacked(server, tmp_path):
    damage(server, EDITOR_ZIP, 12)  # in its date, which the archive itself does not check
    with pytest.raises(SetupError, match="does not have its published SHA-512 sum"):
        find_engine(tmp_path)
    assert not list(cache_folder().rglob("Godot*"))


def test_an_editor_with_no_sum_is_not_fetched(server, tmp_path):
    server.files[f"/{RELEASE}/SHA512-SUMS.txt"] = b"<html>Sign in to use this network</html>"
    with pytest.raises(SetupError, match=f"has no sum for {EDITOR_ZIP}"):
        find_engine(tmp_path)


def test_sums_may_have_any_line_ends_and_letter_case(server, tmp_path):
    sums = f"/{RELEASE}/SHA512-SUMS.txt"
    digest = server.files[sums].split()[0].upper()
    server.files[sums] = b"\xef\xbb\xbf" + digest + b"\t*" + EDITOR_ZIP.encode() + b"\r\n\r\n"
    assert find_engine(tmp_path).exists()


def test_only_the_wanted_template_is_downloaded(server, engine, tmp_path, capsys):
    file = engine_template(engine, WANTED)
    assert file == tmp_path / "data/godot/export_templates/4.6.3.stable" / WANTED
    assert file.read_bytes() == TEMPLATES[f"templates/{WANTED}"]
    assert list(file.parent.iterdir()) == [file]
    assert server.sent < 800_000 and "100% of" in capsys.readouterr().err
    server.files.clear()
    assert engine_template(engine, WANTED) == file


@pytest.mark.parametrize("serves_ranges", [True, False])
def test_a_template_comes_whole_or_not_at_all(server, engine, serves_ranges):
    server.serves_ranges, server.hangs_up_after = serves_ranges, 300_000
    with pytest.raises(SetupError, match=r"[Rr]un this again"):
        engine_template(engine, WANTED)
    assert list(templates_folder(engine).iterdir()) == []
    server.hangs_up_after = None
    assert engine_template(engine, WANTED).read_bytes() == TEMPLATES[f"templates/{WANTED}"]


@pytest.mark.parametrize(("serves_ranges", "cause"), [(True, "Bad CRC"), (False, "SHA-512")])
def test_a_damaged_template_is_refused(server, engine, serves_ranges, cause):
    server.serves_ranges = serves_ranges
    damage(server, TEMPLATES_ZIP, 2_300_000)
    with pytest.raises(SetupError, match=cause):
        engine_template(engine, WANTED)
    assert list(templates_folder(engine).iterdir()) == []


def test_an_interrupted_download_is_done_again(server, engine, tmp_path, monkeypatch):
    def interrupt(message):
        if "%" in message:
            raise KeyboardInterrupt

    for fetch in (lambda: find_engine(tmp_path), lambda: engine_template(engine, WANTED)):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(releases, "announce", interrupt)
            fetch()
        sent = server.sent
        assert fetch().exists() and server.sent > sent


def test_what_a_release_lacks_is_named(server, engine):
    with pytest.raises(SetupError, match=r"has no export template amiga\.zip"):
        engine_template(engine, "amiga.zip")
    engine.write_bytes(engine_saying("4.7.beta2.official"))
    with pytest.raises(SetupError, match=r"(?s)4\.7-beta2_export_templates.*404.*--template"):
        engine_template(engine, WANTED)


def test_the_dotnet_editor_has_templates_of_its_own(server, engine):
    engine.write_bytes(engine_saying("4.6.3.stable.mono.official.35e80b3a8"))
    name = f"Godot_v{RELEASE}_mono_export_templates.tpz"
    server.publish(RELEASE, name, zipped({f"templates/{WANTED}": b"with .NET"}))
    file = engine_template(engine, WANTED)
    assert (file.parent.name, file.read_bytes()) == ("4.6.3.stable.mono", b"with .NET")


def test_a_self_contained_editor_keeps_templates_beside_itself(engine):
    engine.with_name("_sc_").touch()
    assert templates_folder(engine) == engine.parent / "editor_data/export_templates/4.6.3.stable"


def test_downloads_can_be_switched_off(server, engine, monkeypatch):
    monkeypatch.setattr(releases, "_OFFICIAL", server.address)
    monkeypatch.setenv("TILESTEP_GODOT_RELEASES", "off")
    with pytest.raises(SetupError, match='TILESTEP_GODOT_RELEASES is "off"'):
        engine_template(engine, WANTED)
    assert server.sent == 0
