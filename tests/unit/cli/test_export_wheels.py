"""Which wheels a build gets. The index is a folder of wheels made here."""

import json
import zipfile

import pytest

from tilestep.cli._export import wheels
from tilestep.cli._export.abi import Abi
from tilestep.cli._setup import SetupError

WINDOWS = Abi((3, 11), ("win_amd64",), "win32", "Windows", "AMD64")
NATIVE = Abi((3, 11), ("manylinux_2_28_x86_64",), "linux", "Linux", "x86_64", is_native=True)
HERE, THERE, ANYWHERE = "cp311-cp311-linux_x86_64", "cp311-cp311-win_amd64", "py3-none-any"


def files_of(name, version, tag, requires):
    info = f"{name}-{version}.dist-info"
    head = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {r}" for r in requires)]
    return {
        f"{info}/METADATA": "\n".join(["Metadata-Version: 2.1", *head, ""]),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n",
        f"{info}/RECORD": "",
    }


@pytest.fixture
def publish(tmp_path, monkeypatch):
    (index := tmp_path / "index").mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))
    monkeypatch.setenv("TILESTEP_CACHE", str(tmp_path / "cache"))

    def publish(name, version, tag, *requires):
        with zipfile.ZipFile(index / f"{name}-{version}-{tag}.whl", "w") as wheel:
            for path, text in files_of(name, version, tag, requires).items():
                wheel.writestr(path, text)

    return publish


@pytest.fixture
def install(tmp_path, monkeypatch):
    (site := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(site)

    def install(name, version, tag, *requires, origin=None):
        (info := site / f"{name}-{version}.dist-info").mkdir()
        for path, text in files_of(name, version, tag, requires).items():
            (site / path).write_text(text)
        if origin:
            (info / "direct_url.json").write_text(json.dumps({"url": origin}))

    return install


def chosen(*arguments):
    found = wheels.for_build(*arguments)
    return {each.name: (each.version, each.read_text("WHEEL").split()[-1]) for each in found}


def test_a_build_has_its_platforms_wheels_in_the_versions_of_the_project(install, publish):
    install("plain", "1.0", ANYWHERE)
    install("fast", "1.0", HERE)
    publish("fast", "1.0", THERE, "console<2; os_name == 'nt'", "terminal; os_name == 'posix'")
    publish("fast", "2.0", THERE)
    publish("console", "1.5", ANYWHERE)
    publish("console", "2.0", ANYWHERE)
    assert chosen(["plain", "fast"], [], WINDOWS) == {
        "plain": ("1.0", ANYWHERE),
        "fast": ("1.0", THERE),
        "console": ("1.5", ANYWHERE),
    }


def test_each_package_without_a_wheel_is_named(install, publish):
    install("too_new", "2.0", HERE)
    publish("too_new", "1.0", THERE)
    install("private", "1.0", HERE, origin="file:///home/me/private")
    publish("private", "1.0", THERE)  # a stranger's, of the same name
    with pytest.raises(SetupError) as refusal:
        wheels.for_build(["too_new", "private"], [], WINDOWS)
    first, second = str(refusal.value).splitlines()
    assert first.startswith("too_new==2.0 has no wheel for Python 3.11 on win_amd64.")
    assert second.startswith("private, which was not installed from an index, has no wheel")


def test_what_was_compiled_here_serves_a_build_for_this_system(install, publish, capsys):
    install("homemade", "1.0", HERE)
    assert chosen(["homemade"], [], NATIVE) == {"homemade": ("1.0", HERE)}
    assert "homemade goes in as it was compiled here" in capsys.readouterr().err
