"""Floors, walls, things to use and furniture."""

from figures.items import item, items
from figures.maps import recoloured
from scenery import ground, props, terrain
from scenery.blob import FULL
from scenery.canvas import CELL, Canvas, drawn
from scenery.fire import FRAMES, flame

from .sheets import Tile, tile, variants

STONE, BRICK, *_ = terrain.THEMES
_DYES = {"yellow": "tyY", "blue": "UuC", "red": "RrK"}
_FURNITURE = (
    *("pillar", "statue", "armour", "bookshelf", "table", "bed", "throne", "counter", "anvil"),
    *("sacks", "plant", "hoard", "mushroom", "stalagmite", "well"),
)


def standing(picture: Canvas) -> Canvas:
    """A picture outlined and set on its shadow, within one cell."""
    body = picture.outlined()
    shadow = Canvas().rect((CELL - body.width) // 2, CELL - 3, body.width, 3, ",")
    return shadow.centre(body, max(0, CELL - 1 - body.height) - (body.height > CELL))


def _lying(picture: Canvas) -> Canvas:
    return Canvas().centre(picture, (CELL - picture.height) // 2)


def _capstones() -> Canvas:
    top = Canvas(ink="2")
    for x, y, width in ((1, 0, 8), (10, 0, 5), (1, 8, 5), (7, 8, 8)):
        top.rect(x, y, width, 7, "3").rect(x, y, width - 1, 1, "4").dot(x, y + 1, "4")
    return top.rect(0, 0, 1, CELL, "k").rect(15, 0, 1, CELL, "k").dot(4, 4, "2").dot(11, 12, "2")


def _walls() -> list[Tile]:
    faces = [terrain.face(STONE, it) for it in range(4)]
    hung = [
        terrain.face(STONE).centre(drawn(it).outlined(), 1)
        for it in ("banner", "window", "niche", "chains", "emblem")
    ]
    sconce = terrain.face(STONE).centre(drawn("sconce").outlined(), 7)
    torch = (Canvas().put(sconce).centre(flame(6, 8, it), 0) for it in range(FRAMES))
    return [*variants("wall", [_capstones(), *faces, *hung]), tile("torch", *torch)]


def _floors() -> list[Tile]:
    shades = ((True, False), (False, True), (True, True))
    return [
        *variants("ground", (terrain.floor(STONE, it) for it in (0, 1, 2, 4, 6))),
        *variants("planks", (BRICK.dye(terrain.floor(BRICK, it)) for it in (0, 1))),
        tile("carpet", ground.carpet(FULL, 1)),
        tile("ice", ground.ice(FULL, 0)),
        *variants("shadow", (ground.shade(north=north, west=west) for north, west in shades)),
        *(tile(it, _lying(drawn(it))) for it in ("grate", "bones", "straw", "puddle")),
    ]


def _things() -> list[Tile]:
    box, lever, plate = drawn("box"), drawn("lever"), ground.plate("gold")
    flipped = Canvas.of(lambda x, y: lever.at(11 - x if y < 6 else x, y), 12, lever.height)
    return [
        tile("box", standing(box)),
        tile("box_on_plate", standing(box.swapped("bnot5", "otyYw"))),
        tile("key", item("key")),
        *(tile(it, drawn(f"low_{it}")) for it in ("door", "door_open", "gate", "gate_open")),
        tile("plate", plate),
        tile("plate_down", plate.swapped("oyY", "not")),
        tile("stairs_up", ground.stairs(down=False)),
        tile("stairs_down", ground.stairs(down=True)),
        *(tile(it, standing(drawn(it))) for it in ("chest", "chest_open", "sign")),
        tile("lever", standing(lever)),
        tile("lever_on", standing(flipped.swapped("RrK", "GgL"))),
    ]


def _door(dark: str, middle: str, light: str) -> Canvas:
    door = drawn("low_door").swapped("not", dark + middle * 2).rect(3, 3, 10, 1, light)
    return door.rect(6, 7, 4, 5, light).rect(7, 8, 2, 3, "k")


def _items() -> list[Tile]:
    jewel = drawn("jewel").outlined()
    return [
        *(tile(it, item(it)) for it in ("coin", "heart", "potion")),
        tile("blue_potion", recoloured(item("potion"), "RrK", "UuC")),
        tile("red_gem", _lying(jewel)),
        tile("blue_gem", _lying(jewel.swapped("RrK", "UuC"))),
        tile("sword", item("sword")),
        tile("shield", _lying(drawn("buckler").outlined())),
        tile("lantern", _lying(drawn("oil_lamp").outlined())),
        tile("crown", _lying(drawn("crown").outlined())),
        *(tile(f"{it}_key", recoloured(item("key"), "tyY", dye)) for it, dye in _DYES.items()),
        *(tile(f"{it}_door", _door(*dye)) for it, dye in _DYES.items()),
    ]


def rows() -> list[list[Tile]]:
    """rooms.png"""
    stores = [tile(it, standing(drawn(it))) for it in ("barrel", "pot")]
    hearts = [
        tile(name, items().crop((column * CELL, 0, (column + 1) * CELL, CELL)))
        for name, column in (("heart_half", 6), ("heart_empty", 7))
    ]
    return [_floors(), _walls() + stores, _things(), _items(), hearts]


def furniture() -> list[list[Tile]]:
    """furniture.png, whose tiles are two cells high."""
    frames = range(FRAMES)
    lights = [
        tile("lamp_post", props.stand(drawn("lantern"))),
        tile("brazier", *map(props.brazier, frames)),
        tile("candles", *map(props.candles, frames)),
        tile("crystal", *(props.crystal("UuC", None, it) for it in frames)),
    ]
    return [[tile(it, props.stand(drawn(it))) for it in _FURNITURE], lights]
