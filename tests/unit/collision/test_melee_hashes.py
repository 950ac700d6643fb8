"""The sweep decides hashes, so it must give on every system what it gave to stored recordings."""

import hashlib
import random

import numpy as np
import pytest

import tilestep as ts

KINDS = ("ball", "ghost", "drop", "crate")
SIDE = 24
DIGESTS = "72e672ac83f0b167", "733592e6882e8887", "76a566c2fd84c24d"


class Melee:
    """Bodies, walkers, rectangles and walls, on a lattice so that many contacts tie."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.world = world = ts.World(seed, tick_rate=(60, 7, 144)[seed % 3])
        self.told = hashlib.sha256()
        realm = ts.Realm(world, ts.RuleBook({1: ts.TileRule(solid=True)}))
        walls = np.array([[int(chance.random() < 0.06) for _ in range(SIDE)] for _ in range(SIDE)])
        layer = ts.Floor(name="f", world=world).add_layer("all", walls).dynamic_layer
        self.system, self.space = ts.ActorSystem.of(world), ts.Space.of(world)
        free = np.argwhere(walls == 0).tolist()
        for _ in range(25):
            y, x = free.pop(self.below(len(free)))
            realm.add(tile := layer.create_dynamic(2, x, y))
            self.system.spawn("walker", tile=tile, size=self.pick((1, 1), (0.5, 0.75)))
            tile.mover.speed(self.pick(5, 100, 330)).wander().start()
        for _ in range(8):
            x, y = self.point()
            self.space.add_solid("f", x, y, x + self.pick(0, 1, 2.5), y + self.pick(0.5, 1))
        for side in 90, 80, 1, 2, 3, 9:
            mist = self.system.spawn("mist", *self.point(), floor="f", size=(side, side))
            self.space.set_solid(mist, False)
        for pair in ("ball", "walker"), ("ghost", "ghost"), ("drop", "ball"), ("mist", "ghost"):
            self.space.on_contact(*pair, self.meet)
        self.space.set_cell_test("ghost", lambda _, x, y: not (0 < x < SIDE and 0 < y < SIDE))
        for _ in range(40):
            self.launch()

    # Only `random()` is promised to stay the same from one Python to the next.
    def below(self, count):
        return int(self.chance.random() * count)

    def pick(self, *options):
        return options[self.below(len(options))]

    def point(self):
        return 1 + self.below(4 * SIDE - 8) / 4, 1 + self.below(4 * SIDE - 8) / 4

    def velocity(self):
        speeds = 0, 3, -3, 8, -8, 90, self.chance.random() * 40 - 20
        return self.pick(*speeds), self.pick(*speeds)

    def launch(self):
        size = self.pick((0, 0), (0.5, 0.5), (1, 1), (2.5, 0.3))
        entity = self.system.spawn(self.pick(*KINDS), *self.point(), floor="f", size=size)
        if self.below(8):
            self.space.add_body(
                entity,
                velocity=self.velocity(),
                gravity=self.pick((0, 0), (0, 0), (0, 30)),
                distance_limit=self.pick(None, None, 0, 6.5),
                solid=self.pick(None, None, False),
            ).add_hook(on_blocked=self.bounce, on_spent=self.renew)

    def note(self, contact):
        other = getattr(contact.other, "id", contact.other)
        told = contact.time, contact.entity.id, contact.entity.position, other, contact.normal
        self.told.update(repr(told).encode())

    def meet(self, a, b):
        self.note(self.space.contact)
        deed = self.below(12) if a.tile is None and a.kind != "mist" else None
        if deed == 0:
            a.move_to(*self.point())
        elif deed == 1:
            a.velocity = self.velocity()
        elif deed == 2:
            self.system.remove_entity(a)
            self.launch()
        return self.pick(ts.Response.STOP, ts.Response.PASS)

    def bounce(self, body, contact):
        self.note(contact)
        if self.below(3):
            body.velocity = self.velocity()

    def renew(self, body):
        body.distance_limit, body.velocity = 4, self.velocity()

    def play(self, ticks):
        for _ in range(ticks):
            self.world.tick()
            near = self.system.interest.query(self.point(), 3)
            near += self.system.interest.in_box("f", 3, 3, 9.5, 7, kind="walker")
            self.told.update(repr([(it.id, it.position) for it in near]).encode())
        self.told.update(self.world.hash().encode())
        self.world.close()
        return self.told.hexdigest()[:16]


@pytest.mark.parametrize(("seed", "digest"), list(enumerate(DIGESTS)))
def test_a_melee_has_the_contacts_and_the_hash_that_it_always_had(seed, digest, caplog):
    assert Melee(seed).play(60) == digest
    assert caplog.records == []
