"""A large map on screen beside the engine's scene: see docs/performance.md."""

import base64
import json
import struct
import zlib
from pathlib import Path

import numpy as np

from harness.bench import Row

SIDE = 1024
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


def tmx(side, data):
    tileset = " ".join(f'{key}="{value}"' for key, value in TILESET.items())
    return f"""<map version="1.10" orientation="orthogonal" width="{side}" height="{side}"
 tilewidth="16" tileheight="16">
<tileset firstgid="1" {tileset}><image source="sheet.png" width="128" height="128"/></tileset>
<layer id="1" name="ground" width="{side}" height="{side}">{data}</layer>
</map>"""


def tmx_csv(side):
    rows = ",\n".join(",".join(map(str, row)) for row in cells(side).tolist())
    return tmx(side, f'<data encoding="csv">\n{rows}\n</data>')


def tmx_zlib(side):
    packed = base64.b64encode(zlib.compress(cells(side).tobytes())).decode()
    return tmx(side, f'<data encoding="base64" compression="zlib">{packed}</data>')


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
