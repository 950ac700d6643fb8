"""One small level of each format."""

import struct
import zlib


def png(width, height, colour):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + bytes(colour) * width) * height)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


STAGE = """\
map cave
world 640 360
camera 0 0 640 360
player_spawn 40 200
collision 0 300 640 60
layer ground LevelVisual 1
rect_sprite 0 300 640 60 1 1 1 1 rock.png
endlayer
"""
BOARD = "#####\n#@$.#\n#####\n"
MAP = """\
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="grass.tsx"/>
 <layer id="1" name="ground" width="3" height="2"><data encoding="csv">1,1,1,1,1,0</data></layer>
 <properties><property name="solid" value="false"/></properties>
</map>
"""
TILESET = """\
<tileset version="1.10" name="grass" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <image source="grass.png" width="16" height="16"/>
</tileset>
"""
LEVELS = {
    "levels/cave.map": STAGE,
    "levels/rock.png": png(16, 16, (200, 0, 200)),
    "levels/första rum.xsb": BOARD,
    "levels/field.tmx": MAP,
    "levels/grass.tsx": TILESET,
    "levels/grass.png": png(16, 16, (0, 200, 0)),
}
SCENE = """
    [gd_scene format=3]
    [ext_resource type="PackedScene" path="res://levels/cave.map" id="1"]
    [ext_resource type="PackedScene" path="res://levels/första rum.xsb" id="2"]
    [ext_resource type="PackedScene" path="res://levels/field.tmx" id="3"]
    [node name="Main" type="Node2D"]
    [node name="Cave" parent="." instance=ExtResource("1")]
    [node name="Room" parent="." instance=ExtResource("2")]
    [node name="Field" parent="." instance=ExtResource("3")]
"""
