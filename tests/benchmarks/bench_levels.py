"""A large map on screen beside the engine's scene, and the readers' growth: docs/performance.md."""

import base64
import json
import struct
import time
import zlib
from pathlib import Path

import numpy as np

import tilestep as ts
from harness.bench import Row

SIDE, ROUNDS = 1024, 5
GROWTH_TARGET = 5
"""For four times the size. Time that grew with its square would give 16."""
TILESET = {"name": "sheet", "tilewidth": 16, "tileheight": 16, "tilecount": 64, "columns": 8}


def cells(side):
    return np.random.default_rng(1).integers(1, 65, (side, side), "<u4")


def sheet():
    """A PNG of 8 by 8 tiles, each of one colour."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    colours = np.random.default_rng(2).integers(0, 256, (8, 8, 3), np.uint8)
    rows = b"".join(b"\0" + row.tobytes() for row in colours.repeat(16, 0).repeat(16, 1))
    head = b"IHDR" + struct.pack(">IIBBBBB", 128, 128, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        map(chunk, (head, b"IDAT" + zlib.compress(rows), b"IEND"))
    )


def tmx(side, data, more=""):
    tileset = " ".join(f'{key}="{value}"' for key, value in TILESET.items())
    return f"""<map version="1.10" orientation="orthogonal" width="{side}" height="{side}"
 tilewidth="16" tileheight="16">
<tileset firstgid="1" {tileset}><image source="sheet.png" width="128" height="128"/></tileset>
<layer id="1" name="ground" width="{side}" height="{side}">{data}</layer>{more}
</map>"""


def tmx_csv(side, more=""):
    rows = ",\n".join(",".join(map(str, row)) for row in cells(side).tolist())
    return tmx(side, f'<data encoding="csv">\n{rows}\n</data>', more)


def tmx_zlib(side):
    packed = base64.b64encode(zlib.compress(cells(side).tobytes())).decode()
    return tmx(side, f'<data encoding="base64" compression="zlib">{packed}</data>')


def tmx_objects(count):
    each = (f'<object id="{n + 1}" gid="1" x="{n % 256}" y="16"/>\n' for n in range(count))
    return tmx_csv(16, f'<objectgroup id="2" name="things">{"".join(each)}</objectgroup>')


def tiled_json(side):
    size = {"width": side, "height": side}
    image = {"firstgid": 1, "image": "sheet.png", "imagewidth": 128, "imageheight": 128}
    layer = {"type": "tilelayer", "id": 1, "name": "ground", "data": cells(side).ravel().tolist()}
    head = {"type": "map", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
    return json.dumps(head | size | {"tilesets": [TILESET | image], "layers": [layer | size]})


def sokoban(count):
    board = "#######\n#     #\n# .$@ #\n# $.  #\n#######\n"
    return "\n".join(f"; Level {n}\n{board}" for n in range(count))


def stage(count):
    return "world 9000 9000\n" + "".join(f"collision {n} {n % 500} 16 16\n" for n in range(count))


def growth(folder):
    readers = (
        ("TMX, CSV: 1,024 and 512 cells a side", ts.load_tiled, "tmx", tmx_csv, 1024, 512),
        ("TMX, zlib: 1,024 and 512 cells a side", ts.load_tiled, "tmx", tmx_zlib, 1024, 512),
        ("Tiled's JSON: 1,024 and 512 cells a side", ts.load_tiled, "tmj", tiled_json, 1024, 512),
        ("TMX: 8,000 and 2,000 objects", ts.load_tiled, "tmx", tmx_objects, 8000, 2000),
        ("Sokoban: 2,000 and 500 levels", ts.load_sokoban, "sok", sokoban, 2000, 500),
        ("a stage: 8,000 and 2,000 rectangles", ts.load_stage, "map", stage, 8000, 2000),
    )
    for name, read, suffix, write, *sizes in readers:
        times = {folder / f"{size}.{suffix}": [] for size in sizes}
        for path, size in zip(times, sizes, strict=True):
            path.write_text(write(size))
        for _ in range(ROUNDS):
            for path, taken in times.items():
                began = time.process_time()
                read(path)
                taken.append(1000 * (time.process_time() - began))
        yield Row(name, *times.values(), "ms", GROWTH_TARGET)


def measure(make_project):
    race = (Path(__file__).with_name("levels") / "race.py").read_bytes()
    files = {"race.py": race, "csv.tmx": tmx_csv(SIDE), "zlib.tmx": tmx_zlib(SIDE)}
    project = make_project(files | {"sheet.png": sheet()})
    project.import_assets()
    log = project.run("--script", "res://race.py", display=True, timeout=600).log
    times = json.loads(log.partition("RESULTS ")[2].splitlines()[0])
    for ours, peer in (("zlib.tmx", "map.tscn"), ("csv.tmx", "map.tscn"), ("zlib.tmx", "map.scn")):
        name = f"1,024 x 1,024 on screen: {ours}, beside {peer}"
        yield Row(name, times[ours], times[peer], "ms", 1)
    yield from growth(project.path)
