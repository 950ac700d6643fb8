"""Every Tiled map gives the counts that are recorded for it."""

import json

import numpy as np
import pytest

from harness.scenarios import FOLDER
from tilestep import Realm, World, load_tiled

if not FOLDER.is_dir():
    pytest.skip(f"no conformance folder at {FOLDER}", allow_module_level=True)

CASES = {
    file.parent / name: expected
    for file in sorted((FOLDER / "tiled").rglob("expected.json"))
    for name, expected in json.loads(file.read_bytes()).items()
}


def counts(layer):
    found = {"name": layer.name, "groups": list(layer.groups), "type": layer.kind}
    if layer.kind == "objectgroup":
        found["objects"] = len(layer.objects)
    if layer.tiles is not None:
        cells, (left, top) = layer.tiles.cells, layer.tiles.origin
        ys, xs = np.nonzero(cells)
        xs, ys = xs + left, ys + top
        found["non_empty"] = len(xs)
        found["flipped"] = np.count_nonzero(cells >> 29)
        found["gid_sum"] = (cells & 0x0FFFFFFF).sum(dtype=np.int64)
        found["bounds"] = [xs.min(), ys.min(), xs.max(), ys.max()] if len(xs) else None
    elif layer.kind == "objectgroup":
        found["flipped_objects"] = sum(it.num >> 29 != 0 for it in layer.objects)
    return found


def test_there_are_maps():
    assert CASES


@pytest.mark.parametrize("path", CASES, ids=lambda path: str(path.relative_to(FOLDER / "tiled")))
def test_a_map_gives_its_counts(path):
    expected, tiled = CASES[path], load_tiled(path)
    assert (tiled.orientation, tiled.infinite) == (expected["orientation"], expected["infinite"])
    assert tiled.size == (expected["width"], expected["height"])
    assert tiled.tile_size == (expected["tilewidth"], expected["tileheight"])
    # Templates may bring more tilesets, which come last.
    tilesets = [{"firstgid": it.first, "source": it.source} for it in tiled.tilesets]
    assert tilesets[: len(expected["tilesets"])] == expected["tilesets"]
    spelling = ("encoding", "compression")
    assert [counts(layer) for layer in tiled.layers] == [
        {key: value for key, value in layer.items() if key not in spelling}
        for layer in expected["layers"]
    ]
    assert len(tiled.level.spawns) == sum(layer.get("objects", 0) for layer in expected["layers"])
    floor = tiled.level.build(Realm(World()))
    assert floor.name == path.stem
