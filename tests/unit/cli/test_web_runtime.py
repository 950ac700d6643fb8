"""The parts of the web's export that need neither Emscripten nor a browser."""

import io
import json
import struct
import subprocess
import sys
import tarfile
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tilestep._data.zstd import zstd
from tilestep.cli import main
from tilestep.cli._setup import SetupError
from tilestep.cli._web import archive, page, runtime, wheel
from tilestep.cli._web.server import serving
from tilestep.cli._web.stages import stage


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TILESTEP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(runtime, "PACKAGE", "tilestep_web_of_a_test")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return folder


def test_an_interrupted_stage_goes_on_and_a_changed_one_starts_anew():
    found = []

    def fill(folder):
        found.append(sorted(file.name for file in folder.iterdir()))
        (folder / "object").touch()
        if len(found) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        stage("numpy", "-O2", fill, "compiling")
    for flags in ("-O2", "-O2", "-Os"):
        stage("numpy", flags, fill, "compiling")
    assert found == [[], ["object"], []]


def test_with_no_runtime_an_export_says_how_to_get_one():
    with pytest.raises(SetupError, match=r"wheel of tilestep-web .* `tilestep web-runtime`"):
        runtime.find()


def test_the_wheel_is_found_once_installed_and_only_if_its_sources_match(tmp_path, monkeypatch):
    description = json.dumps({"sources": runtime.digest_of_sources()})
    built = write(tmp_path / "built", {"runtime.json": description, "python/lib/os.pyc": "code"})
    file = wheel.write_wheel(runtime.WebRuntime(built), tmp_path)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--target", tmp_path / "site"]
    subprocess.run([*pip, file], check=True, capture_output=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    found = runtime.find()
    assert (found.python / "lib" / "os.pyc").read_text() == "code"
    write(found.folder, {"runtime.json": '{"sources": "others"}'})
    with pytest.raises(SetupError, match="built for another version"):
        runtime.find()


def test_the_archive_gives_its_size_and_each_folder_before_its_files(tmp_path):
    files = {"lib/python3.13/encodings/höhle.pyc": "a", "lib/python3.13/os": "b", "x.cfg": ""}
    packed = archive.pack(write(tmp_path / "home", files))
    plain = zstd.decompress(packed)
    assert struct.unpack_from("<I", packed, 8) == (len(plain),)
    seen, contents = {""}, {}
    with tarfile.open(fileobj=io.BytesIO(plain)) as entries:
        for entry in entries:
            assert entry.name.rpartition("/")[0] in seen
            seen.add(entry.name)
            if entry.isfile():
                contents[entry.name] = entries.extractfile(entry).read().decode()
    assert contents == {f"python/{name}": content for name, content in files.items()}


def test_a_name_too_long_for_the_archive_is_refused(tmp_path):
    with pytest.raises(SetupError, match="up to 100 bytes"):
        archive.pack(write(tmp_path / "home", {"n" * 101: ""}))


def test_only_godot_s_own_page_gets_the_progress_script(tmp_path):
    own, other = '<progress id="status-progress"><script src="a.js">', '<script src="a.js">'
    write(tmp_path, {"own.html": own, "other.html": other, "it's.pck": "12345"})
    for name in ("own.html", "other.html"):
        page.add_progress(tmp_path / name, [tmp_path / "it's.pck"])
    assert """({"it's.pck": 5});\n</script>\n<script src""" in (tmp_path / "own.html").read_text()
    assert (tmp_path / "other.html").read_text() == other


def test_the_server_is_local_and_a_port_in_use_is_named(tmp_path):
    with serving(write(tmp_path, {"index.wasm": "code"}), port=0) as address:
        place = urlsplit(address)
        line = HTTPConnection(place.hostname, place.port)
        line.request("GET", "/index.wasm")
        with line.getresponse() as answer:
            assert (answer.headers["Content-Type"], answer.read()) == ("application/wasm", b"code")
        assert place.hostname == "127.0.0.1"
        with pytest.raises(SetupError, match="--port"), serving(tmp_path, place.port):
            pass


@pytest.mark.parametrize("words", [["--web", "a.tscn"], ["--port", "8000"]])
def test_play_refuses_options_that_would_do_nothing(words, capsys):
    assert main(["play", *words]) == 1
    assert "--web" in capsys.readouterr().err
