"""Only the tested minor version is taken from Debian. The real apt reads a mirror in a folder."""

import hashlib
import shutil
import subprocess

import pytest

from tilestep.cli._setup import SetupError, debian, engine, releases

pytestmark = pytest.mark.skipif(not shutil.which("apt-get"), reason="this needs Debian's apt")
OTHERS = ("godot-template-release", "godot-template-debug", "patchelf")
DRIVERS = ("libgl1", "libegl1", "libgl1-mesa-dri")


@pytest.fixture
def find_with(tmp_path, monkeypatch):
    """Looks for an engine on a Debian that has none, and whose mirror has that version of it."""
    mirror = tmp_path / "mirror"
    mirror.mkdir()
    switch_to = debian._Apt.switch_to

    def switch_to_folder(apt, suite):
        switch_to(apt, suite)
        (apt.folder / "sources.list").write_text(f"deb [trusted=yes] copy:{mirror} ./\n")

    monkeypatch.setattr(debian._Apt, "_mirrors", staticmethod(lambda *apt: [f"copy:{mirror}"]))
    monkeypatch.setattr(debian._Apt, "switch_to", switch_to_folder)
    monkeypatch.setattr(engine, "_is_debian", lambda: True)
    monkeypatch.setattr(engine, "engine_at", lambda name: None)
    monkeypatch.setattr(engine, "_relocate", lambda prefix: None)
    monkeypatch.setattr(releases, "mirror", lambda: None)
    monkeypatch.setenv("TILESTEP_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("GODOT", raising=False)

    def find(version):
        packages = dict.fromkeys(OTHERS + DRIVERS, "1") | ({"godot": version} if version else {})
        (mirror / "Packages").write_text("\n".join(publish(mirror, *p) for p in packages.items()))
        return engine.find_engine(tmp_path / "game")

    return find


def publish(mirror, name, version):
    """Make a package with one program, and return its entry in the mirror's list."""
    about = f"Package: {name}\nVersion: {version}\nArchitecture: all\n"
    about += "Maintainer: nobody\nDescription: a stand-in\n"
    files = {"DEBIAN/control": about, f"usr/bin/{name}": "#!/bin/sh\necho 4.6.9.stable\n"}
    for path, text in files.items():
        (file := mirror / name / path).parent.mkdir(parents=True)
        file.write_text(text)
        file.chmod(0o755)
    package = mirror / f"{name}.deb"
    subprocess.run(["dpkg-deb", "-Znone", "--build", mirror / name, package], check=True)
    digest = hashlib.sha256(package.read_bytes()).hexdigest()
    return f"{about}Filename: ./{package.name}\nSize: {package.stat().st_size}\nSHA256: {digest}\n"


@pytest.mark.parametrize("version", ["4.6+ds-1", "1:4.6.9+ds-2"])
def test_any_patch_of_the_tested_version_is_taken(find_with, version):
    assert engine.version_of(find_with(version)).number == "4.6.9"


@pytest.mark.parametrize(
    ("version", "words"),
    [("4.7+ds-1", "now has Godot 4.7+ds-1"), ("4.60-1", "Godot 4.60-1"), (None, "has no Godot")],
)
def test_another_is_not_fetched_and_the_message_says_what_to_do(
    find_with, tmp_path, version, words
):
    with pytest.raises(SetupError, match=r"tested with Godot 4\.6.*setup --godot PATH") as refusal:
        find_with(version)
    assert words in str(refusal.value)
    assert not list((tmp_path / "cache").rglob("*.deb"))
