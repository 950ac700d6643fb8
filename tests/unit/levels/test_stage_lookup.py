import os
import zipfile

import pytest

from tilestep import DataError, find_stage, load_stage, whitebox_stage, write_stage
from tilestep.levels._stage.assets import read_texture
from tilestep.levels._stage.file import named_files
from tilestep.levels._stage.lookup import stage_paths

NAME = "map/stage_01.map"


def stage(name):
    return f"map {name}\nworld 9 9\nplayer_spawn 1 1\ntileset t art\\é.png 1 1 0 0 0 1"


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def pack(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def test_the_order_is_asset_fallback_archives_whitebox(tmp_path):
    files = {
        "asset": put(tmp_path / NAME, stage("asset")),
        "fallback": put(tmp_path / "assets" / NAME, stage("fallback")),
        "first": pack(tmp_path / "a.zip", {f"assets/{NAME}": stage("first")}),
        "second": pack(tmp_path / "b.zip", {NAME.replace("/", "\\"): stage("second")}),
    }
    where = {"root": tmp_path, "archives": ["a.zip", tmp_path / "b.zip"]}
    assert stage_paths(**where) == tuple(file.as_posix() for file in files.values())
    for name, file in files.items():
        assert find_stage(**where).id == name
        file.unlink()
    found = find_stage(**where)
    assert found == whitebox_stage()
    assert f"{tmp_path.as_posix()}/assets/{NAME}" in found.warnings[0].cause
    assert "whitebox" in found.warnings[0].cause


def test_the_whitebox_stage_is_a_faultless_one():
    assert load_stage("whitebox.map", text=write_stage(whitebox_stage())).warnings == ()


def test_a_wrong_stage_is_an_error_even_with_a_good_one_behind_it(tmp_path):
    put(tmp_path / NAME, "world 9 -9")
    put(tmp_path / "assets" / NAME, stage("fallback"))
    with pytest.raises(DataError, match=r"stage_01.map:1: world_height must not be negative"):
        find_stage(root=tmp_path)


def test_a_file_called_map_is_not_taken_for_an_archive(tmp_path):
    put(tmp_path / "map", "notes")
    put(tmp_path / "assets" / NAME, stage("fallback"))
    assert find_stage(root=tmp_path).id == "fallback"


@pytest.mark.parametrize("make", [os.mkdir, *([os.mkfifo] if os.name == "posix" else [])])
def test_only_regular_files_are_read(tmp_path, make):
    make(tmp_path / "a.map")
    with pytest.raises(DataError, match="not a regular file"):
        find_stage("a.map", root=tmp_path)


def test_loading_a_missing_file_does_not_fall_back(tmp_path):
    with pytest.raises(DataError, match=r"a.map:1: cannot read the file: No such file"):
        load_stage(tmp_path / "a.map")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: put(path, "not a zip"), r"a.zip:1: .*damaged"),
        (lambda path: put(path, "GDPC"), "damaged"),
        (lambda path: pack(path, {NAME: "wrld 1 1"}), r"a.zip/map/stage_01.map:1: unknown"),
        (lambda path: pack(path, {NAME: " " * 5_000_000}), "larger than"),
        (lambda path: pack(path, {NAME: stage("a")}, zipfile.ZIP_BZIP2), "deflate"),
    ],
)
def test_a_bad_archive_is_an_error(tmp_path, make, cause):
    make(tmp_path / "a.zip")
    with pytest.raises(DataError, match=cause):
        find_stage(root=tmp_path, archives="a.zip")


def test_textures_come_from_the_same_places_nearest_first(tmp_path):
    put(tmp_path / "assets" / NAME, stage("a"))
    files = {
        place: put(tmp_path / place / "art/é.png", place) for place in ("assets/map", "assets", ".")
    }
    files["zip"] = pack(tmp_path / "a.zip", {"art/e\u0301.png": "zip"})
    for content, file in files.items():
        found = find_stage(root=tmp_path, archives=["a.zip"])
        asset = read_texture(found, "art/é.png")
        assert (asset.data, asset.path, asset.suffix) == (content.encode(), file.as_posix(), ".png")
        assert found.warnings == ()
        file.unlink()
    assert read_texture(found, "art/é.png") is None


def test_a_stage_in_an_archive_finds_its_textures_there_and_nothing_but_images(tmp_path):
    archive = pack(tmp_path / "a.zip", {NAME: stage("a"), "art/é.png": "image", "a.py": "code"})
    found = load_stage(archive / NAME)
    assert read_texture(found, "art/é.png").data == b"image"
    assert read_texture(found, "a.py") is None


def test_engine_paths_work_without_the_engine(tmp_path, monkeypatch):
    monkeypatch.setenv("TILESTEP_PROJECT", str(tmp_path))
    put(tmp_path / "project.godot", "")
    put(tmp_path / "art/é.png", "image")
    file = put(tmp_path / "assets/deep/down/a.map", stage("a"))
    found = find_stage("deep\\down\\a.map", root="res://")
    assert (found.file, found.warnings) == ("res://assets/deep/down/a.map", ())
    assert named_files(found.file) == ("res://art/é.png",)
    assert named_files(file) == ((tmp_path / "art/é.png").as_posix(),)
