"""A crowd of monsters under a hail of swords, beside a frame's budget: see docs/performance.md."""

import gc
import math
import time
from collections import Counter

import numpy as np

import tilestep as ts
from harness.bench import Row

FRAME_MS = 1000 / 60
ROUNDS, FRAMES = 9, 60
# Nobody dies, so the crowd keeps its size. The rest is a monster's defaults.
ACTORS = ts.load_actors(
    "actors.yaml",
    text="monsters:\n  slime: {max_hp: 1000000}\nplayers:\n  knight: {max_hp: 1000000}",
)
RULES = ts.RuleBook({1: ts.TileRule(solid=True, opaque=True)})
FACES = ts.FaceGroup(
    ts.FaceDirection.DOWN,
    {ts.FaceDirection[way]: num for num, way in enumerate(("DOWN", "LEFT", "UP", "RIGHT"), 2)},
)


class Battle:
    """For each 1,000 monsters: 128 by 128 cells, and 25 wandering players with 8 swords each."""

    def __init__(self, scale):
        self.world = world = ts.World(seed=1)
        realm, system = ts.Realm(world, RULES), ts.ActorSystem.of(world)
        chance, side = np.random.default_rng(1), round(128 * math.sqrt(scale))
        walls = (chance.random((side, side)) < 0.08).astype(int)
        floor = ts.Floor(name="field", world=world)
        floor.set_face_binder(ts.RoleFaceBinder([FACES]))
        layer = floor.add_layer("all", walls).dynamic_layer
        self.undo = ts.Undo.of(world)
        free = chance.permutation(np.argwhere(walls == 0)).tolist()

        def spawn(name):
            y, x = free.pop()
            return ts.spawn_actor(realm, layer.create_dynamic(2, x, y), ACTORS[name])

        self.players = [spawn("knight") for _ in range(25 * scale)]
        self.monsters = [spawn("slime") for _ in range(1000 * scale)]
        self.swords = [ts.ThrownSword(system) for _ in range(200 * scale)]
        self.owners = {sword: self.players[n // 8].entity for n, sword in enumerate(self.swords)}
        for player in self.players:
            player.entity.tile.mover.speed(400).wander().start()
        for sword in self.swords:
            sword.add_hook(on_land=self.throw)
            self.throw(sword)
        world.advance(2)
        self.times, self.counts = [], Counter()

    def throw(self, sword):
        angle = self.world.random.random() * math.tau
        sword.throw(self.owners[sword], (math.cos(angle), math.sin(angle)))

    def totals(self):
        return Counter(
            hits=-sum(monster.hp for monster in self.monsters),
            bites=-sum(player.hp for player in self.players),
        )

    def time_a_round(self):
        began = time.process_time()
        for _ in range(FRAMES):
            self.world.tick()
        self.times.append((time.process_time() - began) * 1000 / FRAMES)

    def check(self):
        """Watch two more seconds, untimed, and give the pace of what was measured."""
        seconds, crowd, before = 2, len(self.monsters), self.totals()
        with self.world.journal.collect() as changes:
            self.world.advance(seconds)
        tiles = {monster.entity.tile for monster in self.monsters}
        steps = [c.tile for c in changes if isinstance(c, ts.TileMoved) and c.tile in tiles]
        states = Counter(monster.ai_state for monster in self.monsters)
        dealt = self.totals()
        dealt.subtract(before)
        assert len(set(steps)) > 0.8 * crowd, "the monsters do not walk"
        assert states["chase"] > 0.1 * crowd and dealt["bites"] > 0, "the monsters do not hunt"
        assert dealt["hits"] > 0.1 * crowd, "the swords do not hit"
        assert {tile.num for tile in tiles} == {*FACES.faces.values()}, "the monsters do not turn"
        assert self.undo.can_undo, "undo is off"
        assert all(sword.flying for sword in self.swords), "a sword lies on the ground"
        began = time.process_time()
        self.undo.mark()
        mark = (time.process_time() - began) * 1000
        print(
            f"{crowd:,} monsters: {states['chase']:,} chase and {states['attack']:,} attack; "
            f"each second has {len(steps) / seconds:,.0f} of their steps, "
            f"{dealt['bites'] / seconds:,.0f} bites and {dealt['hits'] / seconds:,.0f} sword hits; "
            f"a mark for undo takes {mark:,.0f} ms"
        )
        return self.times


def measure(make_project):
    battles = Battle(1), Battle(10)
    # As docs/guides/monsters.md tells a game to. What play makes from here on is still collected.
    thresholds = gc.get_threshold()
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)
    try:
        for _ in range(ROUNDS):
            for battle in battles:
                battle.time_a_round()
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()
    small, large = (battle.check() for battle in battles)
    tuned = "(garbage collector set as the manual says)"
    yield Row(f"1,000 monsters and 200 swords, beside a frame {tuned}", small, FRAME_MS, "ms", 0.12)
    yield Row(f"ten times as many, beside those {tuned}", large, small, "ms", 11)
