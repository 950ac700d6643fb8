"""Small Tiled maps, written for a test, on a sheet in which no two pixels are alike."""

import numpy as np
import pytest
from godot import Image, PackedByteArray

from tilestep.nodes import TiledLevel

H, V, D = 1 << 31, 1 << 30, 1 << 29
FLIPS = [flips << 29 for flips in range(8)]
OPEN = '<properties><property name="solid" type="bool" value="false"/></properties>'
"""Says that a map needs no walls."""
SHEET = np.random.default_rng(1).integers(0, 256, (64, 64, 4), np.uint8) | np.uint8([0, 0, 0, 255])


@pytest.fixture
def folder(tmp_path):
    data = PackedByteArray(SHEET.tobytes())
    Image.create_from_data(64, 64, False, Image.FORMAT_RGBA8, data).save_png(
        f"{tmp_path}/sheet.png"
    )
    return tmp_path


def tileset(inside="", size=(8, 8), margin=0, spacing=0, image='source="sheet.png"'):
    columns, rows = ((64 - margin + spacing) // (side + spacing) for side in size)
    return f"""<tileset firstgid="1" name="sheet" tilewidth="{size[0]}" tileheight="{size[1]}"
     margin="{margin}" spacing="{spacing}" columns="{columns}" tilecount="{columns * rows}">
     <image {image} width="64" height="64"/>{inside}</tileset>"""


def layer(rows, name="ground", more=""):
    data = ",".join(str(num) for row in rows for num in row)
    return f"""<layer name="{name}" width="{len(rows[0])}" height="{len(rows)}" {more}>
     <data encoding="csv">{data}</data></layer>"""


def objects(*each):
    tags = "".join(f'<object id="{id}" {it}/>' for id, it in enumerate(each, 1))
    return f'<objectgroup name="things">{tags}</objectgroup>'


def write_map(folder, *parts, size=(3, 3), cell=(8, 8), orientation="orthogonal", more=""):
    path = folder / "map.tmx"
    path.write_text(f"""<map version="1.10" orientation="{orientation}" width="{size[0]}" {more}
     height="{size[1]}" tilewidth="{cell[0]}" tileheight="{cell[1]}">{OPEN}
     {"".join(parts)}</map>""")
    return str(path)


def open_level(parent, file, **properties):
    level = TiledLevel()
    for name, value in {"file": file, **properties}.items():
        setattr(level, name, value)
    parent.add_child(level)
    return level
