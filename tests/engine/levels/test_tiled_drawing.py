"""A TiledLevel puts each pixel where Tiled does."""

import base64

import numpy as np
import pytest
from godot import RenderingServer, SubViewport, Vector2, Vector2i

from engine.levels import tiled_maps
from engine.levels.tiled_maps import (
    FLIPS,
    SHEET,
    D,
    H,
    V,
    layer,
    objects,
    open_level,
    tileset,
    write_map,
)

pytestmark = pytest.mark.engine(display=True)
folder = tiled_maps.folder
SIDE, RIM = 320, 32


@pytest.fixture
def screen(node):
    viewport = SubViewport()
    viewport.size, viewport.transparent_bg = Vector2i(SIDE, SIDE), True
    viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
    viewport.canvas_item_default_texture_filter = 0
    node.add_child(viewport)
    return viewport


def show(screen, file):
    return open_level(screen, file, position=Vector2(RIM, RIM))


async def pixels(screen):
    for _ in range(2):
        await RenderingServer.frame_post_draw
    data = bytes(screen.get_texture().get_image().get_data())
    return np.frombuffer(data, np.uint8).reshape(SIDE, SIDE, 4)


def flipped(picture, flips):
    picture = picture.transpose(1, 0, 2) if flips & D else picture
    return picture[:: -1 if flips & V else 1, :: -1 if flips & H else 1]


async def assert_shows(screen, *stamps):
    """Each stamp is a picture, with the x and y of its bottom left corner."""
    wanted = np.zeros((SIDE, SIDE, 4), np.uint8)
    for picture, x, y in stamps:
        height, width, _ = picture.shape
        wanted[RIM + y - height : RIM + y, RIM + x : RIM + x + width] = picture
    assert np.count_nonzero(wanted != await pixels(screen)) == 0


@pytest.mark.parametrize(
    ("size", "offset"), [((8, 8), (0, 0)), ((12, 20), (0, 0)), ((8, 4), (3, -2))]
)
async def test_all_eight_flips_from_a_sheet_with_gaps_painted_and_lifted(
    screen, folder, size, offset
):
    tiles = tileset(f'<tileoffset x="{offset[0]}" y="{offset[1]}"/>', size, margin=1, spacing=2)
    row = [num for flips in FLIPS for num in (2 | flips, 0, 0)]
    level = show(screen, write_map(folder, tiles, layer([row]), size=(24, 1)))
    picture = SHEET[1 : 1 + size[1], 3 + size[0] : 3 + 2 * size[0]]
    stamps = [(flipped(picture, f), 24 * n + offset[0], 8 + offset[1]) for n, f in enumerate(FLIPS)]
    await assert_shows(screen, *stamps)
    for x in range(0, 24, 3):
        level.floor["ground"].dynamic_layer.transfer_to_dynamic(x, 0)
    await assert_shows(screen, *stamps)


async def test_tile_objects_are_flipped_and_stretched(screen, folder):
    each = (f'gid="{1 | f}" x="{20 * n}" y="16" width="16" height="8"' for n, f in enumerate(FLIPS))
    show(screen, write_map(folder, tileset(), objects(*each)))
    pictures = [flipped(SHEET[:8, :8], flips).repeat(2, 1) for flips in FLIPS]
    await assert_shows(screen, *((it, 20 * n, 16) for n, it in enumerate(pictures)))


async def test_large_tiles_of_a_collection_overlap_row_by_row(screen, folder):
    tile = '<tile id="5" x="8" y="0" width="16" height="24"><image source="sheet.png"/></tile>'
    tiles = f'<tileset firstgid="1" name="c" tilewidth="16" tileheight="24">{tile}</tileset>'
    show(screen, write_map(folder, tiles, layer([[6, 6], [6, 6]]), size=(2, 2)))
    await assert_shows(screen, *((SHEET[:24, 8:24], x, y) for y in (8, 16) for x in (0, 8)))


async def test_isometric_tiles_and_objects_meet_on_the_corner_cells(screen, folder):
    corners, tiles = [(0, 0), (2, 0), (0, 2), (2, 2)], tileset(size=(16, 8))
    stamps = [(SHEET[:8, :16], 8 * (x - y), 4 * (x + y) + 8) for x, y in corners]
    each = [f'gid="1" x="{8 * x + 8}" y="{8 * y + 8}" width="16" height="8"' for x, y in corners]
    for content in (layer([[1, 0, 1], [0, 0, 0], [1, 0, 1]]), objects(*each)):
        level = show(
            screen, write_map(folder, tiles, content, cell=(16, 8), orientation="isometric")
        )
        await assert_shows(screen, *stamps)
        level.free()


@pytest.mark.parametrize(
    ("orientation", "side", "axis", "index"),
    [
        ("staggered", 0, "y", "odd"),
        ("staggered", 0, "x", "even"),
        ("hexagonal", 6, "y", "even"),
        ("hexagonal", 6, "x", "odd"),
        ("hexagonal", 4, "y", "odd"),
        ("hexagonal", 4, "x", "even"),
    ],
)
async def test_staggered_cells_overlap_from_the_top_down(
    screen, folder, orientation, side, axis, index
):
    more = f'hexsidelength="{side}" staggeraxis="{axis}" staggerindex="{index}"'
    parts = tileset(size=(12, 12)), layer([[1, 1, 1]] * 3)
    file = write_map(folder, *parts, cell=(12, 12), orientation=orientation, more=more)
    level, pitch, even = show(screen, file), 6 + side // 2, index == "even"
    places = [(12 * a + 6 * ((b + even) % 2), pitch * b) for a in range(3) for b in range(3)]
    places = sorted((x, y) if axis == "x" else (y, x) for x, y in places)
    await assert_shows(screen, *((SHEET[:12, :12], x, y + 12) for y, x in places))
    assert level.floor.board == level.map.level.floor.board


async def test_a_hexagon_is_turned_painted_and_lifted(screen, folder):
    parts = tileset(), layer([[1 | D | 1 << 28 | H]])
    file = write_map(folder, *parts, size=(1, 1), orientation="hexagonal", more='hexsidelength="4"')
    level = show(screen, file)
    await assert_shows(screen, (SHEET[7::-1, :8], 0, 8))
    level.floor["ground"].dynamic_layer.transfer_to_dynamic(0, 0)
    await assert_shows(screen, (SHEET[7::-1, :8], 0, 8))


async def test_an_embedded_image_is_drawn(screen, folder):
    data = base64.b64encode((folder / "sheet.png").read_bytes()).decode()
    image = f'<image format="png"><data encoding="base64">{data}</data></image>'
    tiles = f'<tileset firstgid="1" tilewidth="8" tileheight="8">{image}</tileset>'
    show(screen, write_map(folder, tiles, layer([[10]]), size=(1, 1)))
    await assert_shows(screen, (SHEET[8:16, 8:16], 0, 8))


async def test_layers_stack_in_the_files_order_with_their_groups_offsets(screen, folder):
    image = '<imagelayer name="sky" offsetx="4"><image source="sheet.png"/></imagelayer>'
    group = f'<group name="g" offsetx="2" offsety="3">{image}{layer([[3]], "top")}</group>'
    hidden = layer([[4]], "hidden", 'visible="0"')
    show(screen, write_map(folder, tileset(), layer([[2]]), group, hidden, size=(1, 1)))
    await assert_shows(screen, (SHEET[:8, 8:16], 0, 8), (SHEET, 6, 67), (SHEET[:8, 16:24], 2, 11))


async def test_a_repeated_image_fills_the_view_and_moves_by_its_parallax(screen, folder):
    image = '<imagelayer repeatx="1" parallaxx="0.75"><image source="sheet.png"/></imagelayer>'
    show(screen, write_map(folder, tileset(), image))
    shift = RIM + (SIDE // 2 - RIM) // 4
    await assert_shows(screen, (np.roll(np.tile(SHEET, (1, 5, 1)), shift, 1), -RIM, 64))


@pytest.mark.parametrize("content", [layer([[1]]), objects('gid="1" y="8" width="8" height="8"')])
async def test_an_animation_takes_its_frames_from_anywhere(screen, folder, content):
    frames = "".join(f'<frame tileid="{id}" duration="50"/>' for id in (9, 2, 63))
    tiles = tileset(f'<tile id="0"><animation>{frames}</animation></tile>')
    show(screen, write_map(folder, tiles, content, size=(1, 1)))
    seen = {(await pixels(screen))[RIM : RIM + 8, RIM : RIM + 8].tobytes() for _ in range(8)}
    assert seen == {SHEET[y : y + 8, x : x + 8].tobytes() for x, y in ((8, 8), (16, 0), (56, 56))}


async def test_the_transparent_colour_is_left_out(screen, folder):
    image = f'source="sheet.png" trans="{SHEET[2, 3, :3].tobytes().hex()}"'
    show(screen, write_map(folder, tileset(image=image), layer([[1]]), size=(1, 1)))
    picture = SHEET[:8, :8].copy()
    picture[2, 3] = 0
    await assert_shows(screen, (picture, 0, 8))


async def test_a_sheet_of_many_tiles_is_drawn_whole(screen, folder):
    rows = np.arange(1, 21 * 21 + 1).reshape(21, 21).tolist()
    tiles = tileset(size=(2, 2), margin=1, spacing=1)
    show(screen, write_map(folder, tiles, layer(rows), size=(21, 21), cell=(2, 2)))
    kept = np.arange(64) % 3 != 0
    await assert_shows(screen, (SHEET[kept][:, kept], 0, 42))
