"""Worlds with a floor drawn as text, for the tests of collision."""

import tilestep as ts


class Arena:
    """With a picture, it has a realm in which `#` is solid."""

    def __init__(self, picture=None, **options):
        self.world = ts.World(**options)
        self.system, self.space = ts.ActorSystem.of(self.world), ts.Space.of(self.world)
        self.name = "" if picture is None else "room"
        if picture is not None:
            self.realm = ts.Realm(self.world, ts.RuleBook(tiles={1: ts.TileRule(solid=True)}))
            rows = [[int(char == "#") for char in row] for row in picture.split()]
            self.layer = ts.Floor(name=self.name, world=self.world).add_layer("things", rows)

    def spawn(self, kind, x, y, size=(1, 1)):
        return self.system.spawn(kind, x, y, floor=self.name, size=size)

    def body(self, x, y, vx=0, vy=0, kind="ball", size=(1, 1), **options):
        return self.space.add_body(self.spawn(kind, x, y, size), velocity=(vx, vy), **options)

    def walker(self, kind, x, y):
        tile = self.realm.add(self.layer.dynamic_layer.create_dynamic(2, x, y)).tile
        return self.system.spawn(kind, tile=tile)

    def monster(self, entity, hp=10):
        monster = Dummy("dummy", hp)
        monster.bind_entity(entity)
        self.system.add(monster)
        return monster

    def record(self, kind_a, kind_b, response=ts.Response.PASS):
        calls = []
        self.space.on_contact(kind_a, kind_b, lambda a, b: calls.append((a, b)) or response)
        return calls


class Dummy(ts.BaseMonster):
    """A monster that does nothing."""
