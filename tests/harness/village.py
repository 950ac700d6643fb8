"""A small world for the tests of stories."""

import json

import tilestep as ts

TILES = {"wall": 1, "plate": 2, "chest": 3, "ghost": 4, "stairs": 5}
RULES = """
rules:
  wall: solid
  plate: {on_enter: "plate(power=3)"}
  chest: {solid: true, on_hit: chest}
  stairs: {stairs: cellar}
"""
PLANS = ts.load_plans("plans", text="plans: {to_anvil: [right: 3, face: up]}")
ACTORS = ts.load_actors("actors", text="{npcs: {smith: {speaker: Smith}}, monsters: {bat: {}}}")
ROWS = [
    [0, 2, 0, 0, 0, 0],
    [3, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 1],
    [5, 0, 0, 0, 0, 0],
]


class Village:
    """The hero at (0, 0) beside a plate and a chest, and a smith at (1, 2)."""

    def __init__(self, *stories, bag=None, timing=ts.Timing.REAL_TIME):
        self.world = world = ts.World(seed=1)
        self.realm = ts.Realm(world, ts.load_rules("r", text=RULES, names=TILES), timing=timing)
        self.layer = ts.Floor(name="village", world=world).add_layer("all", ROWS)
        ts.Floor(name="cellar", world=world).add_layer("all", [[0] * 4] * 4)
        figures = self.layer.dynamic_layer
        self.hero = self.realm.add_hero(figures.create_dynamic(9, 0, 0)).tile
        self.smith = figures.create_dynamic(8, 1, 2)
        ts.spawn_actor(self.realm, self.smith, ACTORS["smith"])
        self.steering, self.undo = ts.Steering.of(self.realm), ts.Undo.of(world)
        self.stories, self.talks = ts.Stories.of(world), ts.Conversations.of(world)
        self.stories.tiles.update(TILES)
        self.stories.plans.update(PLANS)
        self.stories.bag.restore(bag or {})
        self.flags = self.stories.flags
        for it in stories:
            self.stories.add(ts.load_stories("s.yaml", text=it) if isinstance(it, str) else it)

    @property
    def bag(self):
        return dict(self.stories.bag)

    @property
    def line(self):
        return self.talks.prompt and self.talks.prompt.text

    def start(self, name, **args):
        self.world.send("story.start", name, args)
        self.world.tick()
        return self

    def answer(self, *answers):
        for index in answers or (0,):
            self.talks.answer(index)
            self.world.tick()
        return self

    def walk(self, *ways):
        for way in ways:
            self.world.advance(0.05)
            self.world.send("hero.press", ts.FaceDirection[way.upper()])
            self.world.send("hero.release", ts.FaceDirection[way.upper()])
            self.world.advance(0.15)
        return self

    def finish(self, choice=0):
        """Sit the stories out, and return what was said."""
        said = []
        for _ in range(2000):
            if not self.stories.busy:
                return said
            said += filter(None, [self.line])
            self.answer(choice if self.line and self.talks.prompt.choices else 0)
        raise TimeoutError(said[-3:])

    def load(self, other):
        """Take on another's state, as if through a file."""
        self.world.restore(json.loads(json.dumps(other.world.snapshot())))
        return self
