import zipfile

import pytest
from godot import PCKPacker, ProjectSettings

from tilestep import DataError, find_stage
from tilestep.levels._stage.assets import read_texture

STAGE = "map packed\nworld 9 9\nplayer_spawn 1 1\ntileset t art/é.png 1 1 0 0 0 1"


def pack(folder, members):
    packer = PCKPacker()
    packer.pck_start(str(folder / "a.pck"))
    for number, (name, data) in enumerate(members.items()):
        (folder / f"{number}").write_bytes(data)
        packer.add_file(f"res://{name}", str(folder / f"{number}"))
    packer.flush()
    return folder / "a.pck"


def test_a_pack_that_the_engine_wrote_is_read_without_mounting_it(tmp_path):
    file = pack(tmp_path, {"art/é.png": b"image", "assets/map/stage_01.map": STAGE.encode()})
    stage = find_stage(root=tmp_path, archives=["a.pck"])
    assert (stage.id, stage.warnings) == ("packed", ())
    assert read_texture(stage, "art/é.png").data == b"image"
    file.write_bytes(file.read_bytes()[:120])
    with pytest.raises(DataError, match="damaged"):
        find_stage(root=tmp_path, archives=["a.pck"])


def test_res_paths_reach_into_a_mounted_pack_and_a_zip_within_it(tmp_path):
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.writestr("map/b.map", STAGE.replace("packed", "zipped"))
    members = {
        "mounted/map/a.map": STAGE.encode(),
        "mounted/more.zip": (tmp_path / "more.zip").read_bytes(),
        # All that an export keeps under an image's own name.
        "mounted/art/é.png.import": b"",
    }
    assert ProjectSettings.load_resource_pack(str(pack(tmp_path, members)))
    for name, expected in ("map/a.map", "packed"), ("map/b.map", "zipped"):
        stage = find_stage(name, root="res://mounted", archives=["more.zip"])
        assert (stage.id, stage.warnings) == (expected, ())
    assert find_stage("map/c.map", root="res://mounted", archives=["more.zip"]).id == "whitebox"
