"""What stands on the floor. Each picture is two cells high, and belongs to the lower one."""

from .canvas import CELL, Canvas, drawn
from .fire import FRAMES, flame
from .ground import COLOURS
from .terrain import THEMES

HEIGHT = 2 * CELL
FURNITURE = (
    *("statue", "bookshelf", "table", "bed", "rack", "armour", "anvil", "sacks", "ice_spike"),
    *("mushroom", "stalagmite", "throne", "hoard", "plant", "lantern", "counter"),
)


def stand(picture: Canvas) -> Canvas:
    """A picture outlined and set on its shadow, at the foot of the lower cell."""
    body = picture.outlined()
    left = (CELL - body.width) // 2
    tile = Canvas(CELL, HEIGHT).rect(left, HEIGHT - 4, body.width, 3, ",")
    tile.rect(left + 1, HEIGHT - 1, body.width - 2, 1, ",")
    return tile.centre(body, HEIGHT - 1 - body.height)


def gate(colour: str) -> Canvas:
    """Bars with the symbol of the plates and crystals that open them."""
    bars = drawn("gate").centre(drawn(colour), 7)
    return stand(bars.swapped("RrK", COLOURS[colour]))


def crystal(inks: str, symbol: str | None, frame: int) -> Canvas:
    """A gem that bobs over its pedestal. One with no symbol has been lit, and sparkles."""
    foot = drawn("pedestal")
    if symbol:
        foot.centre(drawn(symbol).swapped("w", inks[2]), 2)
    tile = stand(foot).centre(drawn("gem").swapped("RrK", inks).outlined(), 7 + (0, 1, 2, 1)[frame])
    if not symbol:
        x, y = ((2, 9), (13, 14), (2, 17), (13, 7))[frame]
        tile.rect(x - 1, y, 3, 1, "Y").rect(x, y - 1, 1, 3, "Y").dot(x, y, "w")
    return tile


def brazier(frame: int) -> Canvas:
    """A bowl of fire."""
    return stand(drawn("brazier")).centre(flame(10, 13, frame), 9)


def candles(frame: int) -> Canvas:
    """A stand of three candles."""
    tile = stand(drawn("candles"))
    for index, (x, y) in enumerate(((2, 12), (6, 9), (10, 12))):
        tile.put(flame(4, 5, (frame + index) % FRAMES), x, y)
    return tile


def cauldron(frame: int) -> Canvas:
    """A pot of something green that bubbles."""
    tile = stand(drawn("cauldron"))
    return tile.rect(5, 20 - frame * 2, 2, 2, "L").dot(10, 20 - (frame + 2) % FRAMES * 2, "L")


def sheet() -> Canvas:
    """props.png: things to use, crystals, fires, furniture, and each theme's pillar and rock."""
    atlas = Canvas(16 * CELL, 5 * HEIGHT)
    box, lying = drawn("box"), Canvas(CELL, HEIGHT).put(drawn("gate_open"), 1, CELL + 5)
    names = ("door", "door_open", "chest", "chest_open", "sign", "pot", "barrel")
    usable = [stand(box), stand(box.swapped("bnot5", "otyYw")), *(stand(drawn(it)) for it in names)]
    usable[3] = Canvas(CELL, HEIGHT).centre(drawn("door_open").outlined(), 8)
    atlas.row([*usable, lying], 0, 0).row(map(gate, COLOURS), 12, 0)
    frames = range(FRAMES)
    atlas.row((crystal(inks, it, frame) for it, inks in COLOURS.items() for frame in frames), 0, 1)
    atlas.row((crystal("Cxw", None, frame) for frame in frames), 0, 2)
    atlas.row((fire(frame) for fire in (brazier, candles, cauldron) for frame in frames), 4, 2)
    atlas.row((stand(drawn(name)) for name in FURNITURE), 0, 3)
    stones = (theme.dye(stand(drawn(name))) for name in ("pillar", "rock") for theme in THEMES)
    return atlas.row(stones, 0, 4)
