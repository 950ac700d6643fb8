"""Small rooms drawn as text, for the tests of the rules."""

import tilestep as ts

NUMS = {char: num for num, char in enumerate("#$~v%cDp@", 1)}
RULES = """
rules:
  "#": [solid, opaque]
  $: pushable
  "~": slippery
  v: {one_way: down}
  "%": {cost: 5}
  c: {on_enter: coin, on_leave: gone}
  D: {solid: true, on_hit: door, on_interact: talk}
  p: {on_enter: press, on_leave: lift}
"""


def realm_of(text="", **options):
    return ts.Realm(ts.World(), ts.load_rules("r.yaml", text=RULES + text, names=NUMS), **options)


def build(realm, picture, name="room"):
    """A floor with `$` and `D` on the layer "things", and the rest on "ground"."""
    floor = ts.Floor(name=name, world=realm.world)
    rows = picture.split()
    for layer, chars in (("ground", "#~v%cp"), ("things", "$D")):
        floor.add_layer(layer, [[NUMS[c] if c in chars else 0 for c in row] for row in rows])
    realm.add_floor(floor)
    return floor


class Room:
    """A realm with one floor, whose hero starts on `@`."""

    def __init__(self, picture, text="", **options):
        self.realm = realm_of(text, **options)
        self.world, self.floor = self.realm.world, build(self.realm, picture)
        self.things, self.terrain = self.floor["things"], self.realm.terrain("room")
        for y, row in enumerate(picture.split()):
            if "@" in row:
                self.hero = self.realm.add_hero(self.tile(row.index("@"), y))

    def tile(self, x, y, num=NUMS["@"]):
        return self.things.dynamic_layer.create_dynamic(num, x, y)

    def add(self, x, y, **options):
        return self.realm.add(self.tile(x, y), **options)

    def walk(self, direction, count=1, who=None):
        walker = who or self.hero
        self.world.run(walker.mover.step(direction, count).run(), limit=30)
        return at(walker)

    def boxes(self):
        rows, columns = (self.things.cells == NUMS["$"]).nonzero()
        return list(zip(columns.tolist(), rows.tolist(), strict=True))


def at(walker):
    return walker.tile.x, walker.tile.y


def held(terrain):
    """Who holds what, by the terrain's index."""
    cells = ((x, y) for x in range(-2, 12) for y in range(-2, 12))
    return {cell: set(found) for cell in cells if (found := terrain.walkers_at(*cell))}


def rebuilt(terrain):
    """Who should hold what, by the live tiles and their steps in progress alone."""
    cells = {}
    for tile in (tile for layer in terrain.floor.layers for tile in layer.dynamic_layer):
        if tile.walker is None:
            continue
        motion, (width, height) = tile.mover.motion, tile.walker.size
        spots = {(tile.x, tile.y)}
        if motion is not None:
            spots.add(motion.target)
            cuts = terrain.realm.diagonals is ts.Diagonals.CORNER_CUTTING
            if not cuts and not isinstance(motion.step, ts.Jump):
                spots |= {(tile.x, motion.target[1]), (motion.target[0], tile.y)}
        for left, top in spots:
            for x in range(left, left + width):
                for y in range(top, top + height):
                    cells.setdefault((x, y), set()).add(tile.walker)
    return cells
