"""Dungeons drawn as text, under the game's own rules and numbers. They need no engine."""

import shutil
from dataclasses import replace
from pathlib import Path

from game.rules.dungeon import set_up
from tilestep import (
    FaceDirection,
    FaceGroup,
    FloorDefinition,
    LayerDefinition,
    Level,
    NpcSpec,
    PieceKind,
    PlayerSpec,
    Presser,
    Scene,
    Spawn,
    Timing,
    load_dialogues,
    load_rules,
    load_tiles,
)
from tilestep.levels._internal import FigureSpec, Layout, Lore, PieceSpec, Spot, Words
from tilestep.levels._scenes.scene import PlacedActor
from tilestep.levels._scenes.scene_world import LayerTiles

DATA = Path(__file__).parents[3] / "data"
WAYS = {
    "L": FaceDirection.LEFT,
    "U": FaceDirection.UP,
    "R": FaceDirection.RIGHT,
    "D": FaceDirection.DOWN,
}
GROUND = {
    "~": "ice",
    "_": "chasm",
    "r": "plate_red",
    "b": "plate_blue",
    "*": "rune",
    "v": "ledge_down",
    ">": "ledge_right",
    "S": "stairs_down",
}
THINGS = {
    "#": "wall",
    "$": "box",
    "R": "gate_red",
    "B": "gate_blue",
    "X": "crystal_red",
    "D": "door",
    "C": "chest",
    "P": "pot",
    "?": "sign",
    "k": "key",
    "c": "coin",
    "h": "heart",
    "p": "potion",
    "e": "ember",
}
FILES = {
    "plans": """
plans:
  pace: {patrol: true, steps: [speed: 200, right: 3, left: 3]}
  stare: [face: left]
  back: [speed: 200, backward: 2]
  leap: [{jump: [0, -2], rel: true}, up: 3]
""",
    "dialogues": """
dialogues:
  shop:
    - shop: {currency: coin, sells: {heart_container: 1, potion: 1}}
""",
    "cutscenes": """
stories:
  opening:
    - {camera: king, move: king, plan: back}
    - {say: Mine!, speaker: King, give: coin}
    - {sound: hop, move: king, plan: leap}
    - {wait: 0.5, remove_figure: king}
    - event: checkpoint
""",
}


def make_project(folder):
    """Fill a folder, to be made the current one, with the data that small floors use."""
    (folder / "data").mkdir()
    (folder / "project.godot").touch()
    for name in ("game", "actors", "combat"):
        shutil.copy(DATA / f"{name}.yaml", folder / "data")
    for name, text in FILES.items():
        (folder / "data" / f"{name}.yaml").write_text(text)


def _tiles():
    names = {name: n for n, name in enumerate(load_tiles(DATA / "tiles.yaml").names, 1)}
    numbers, faces = {name: (n,) for name, n in names.items()}, []
    for group in ("hero", "guard", "trader", "king"):
        sides = {way: names[f"{group}_{way.name.lower()}"] for way in WAYS.values()}
        numbers[group] = tuple(sides.values())
        faces.append(FaceGroup(FaceDirection.DOWN, sides, group))
    return names, LayerTiles(numbers, tuple(faces))


NAMES, TILES = _tiles()
RULES = load_rules(DATA / "rules.yaml", names=NAMES)


PIECES = {
    "R": (PieceKind.DOOR, {"changed_tile": "gate_open", "stays": True}),
    "B": (PieceKind.DOOR, {"changed_tile": "gate_open", "stays": True}),
    "D": (PieceKind.DOOR, {"key": "key"}),
    "r": (PieceKind.PLATE, {"pressed_by": Presser.BOX}),
    "b": (PieceKind.PLATE, {"pressed_by": Presser.BOX}),
    "X": (PieceKind.SWITCH, {"changed_tile": "crystal_lit", "by_hand": False, "stays": True}),
    "C": (PieceKind.CHEST, {"item": "coin"}),
    "P": (PieceKind.CHEST, {"by_hand": False, "spills": True}),
    "?": (PieceKind.SIGN, {"words": Words("Mind the gap.")}),
    "S": (PieceKind.STAIRS, {"targets": ("Vault/Start",)}),
} | dict.fromkeys("kchpe", (PieceKind.PICKUP, {}))
OPENS = {"r": "R", "X": "R", "b": "B"}
LORE = Lore(story_files=("res://data/cutscenes.yaml",), plans_file="res://data/plans.yaml")


def _level(name, picture, markers):
    rows = picture.split()
    cells = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    ground = [[NAMES[GROUND.get(sign, "floor")] for sign in row] for row in rows]
    things = [[NAMES.get(THINGS.get(sign), 0) for sign in row] for row in rows]
    layers = LayerDefinition("Ground", ground), LayerDefinition("Things", things, 1)
    cast = {c: {"path": "It"} | it for c, it in markers.items() if "cast" in it}
    spawns = tuple(Spawn("It", "marker", c, properties=it) for c, it in cast.items())
    return Level(FloorDefinition(name, layers), RULES, NAMES, spawns), cells


def _spot(cell, size=(1, 1)):
    return Spot(f"Cellar/{cell}", str(cell), "Cellar", "Things", cell, size)


def _pieces(cells, extras):
    """What the nodes of a real floor would say."""
    for cell, sign in cells.items():
        if sign in PIECES:
            kind, exports = PIECES[sign]
            doors = tuple(_spot(c).name for c, it in cells.items() if it == OPENS.get(sign))
            given = {"targets": doors, "properties": {"path": "It"}} | exports
            picture = (GROUND | THINGS)[sign]
            yield PieceSpec(kind, _spot(cell), picture, **given | extras.get(cell, {}))
    for cell, it in extras.items():
        if "cutscene" in it or "hint" in it:
            spot = replace(_spot(cell, it.get("size", (1, 1))), name=f"Cellar/Zone{cell}")
            words = Words(story=it.get("cutscene", ""))
            yield PieceSpec(PieceKind.ZONE, spot, words=words, stays=True, properties=it)


def _guard(cell, plan):
    watch = {"sight": 3, "sight_angle": 0, "seen": Words(story="caught")}
    return FigureSpec("npc", _spot(cell), "guard", plan_name=plan, **watch)


def _actor(name, cell, spec, face="down"):
    dialogues = load_dialogues("res://data/dialogues.yaml")
    given = {"path": str(cell), "spec": spec, "dialogues": dialogues}
    return PlacedActor("Cellar", Spawn(name, name, cell, "Things", NAMES[f"{name}_{face}"], given))


class Game:
    """A dungeon whose Cellar is `picture`. `@` is the start, and `T` a trader.

    `extras` has, by cell, more exports of the piece there, or else a guard, a zone or a figure.
    """

    def __init__(self, picture, extras=None, below="@..."):
        extras = extras or {}
        cellar, cells = _level("Cellar", picture, extras)
        levels = {"Cellar": cellar, "Vault": _level("Vault", below, {})[0]}
        specs = {
            "@": ("hero", PlayerSpec("wren", max_hp=8)),
            "T": ("trader", NpcSpec("trader", "shop")),
        }
        placed = [_actor(specs[s][0], c, specs[s][1]) for c, s in cells.items() if s in specs]
        guards = {cell: it["guard"] for cell, it in extras.items() if "guard" in it}
        placed += [_actor("guard", cell, NpcSpec("guard"), "left") for cell in guards]
        layout = Layout(
            (LORE,),
            tuple(_pieces(cells, extras)),
            tuple(_guard(*it) for it in guards.items()),
            (Spot("Vault/Start", "Start", "Vault", "Things", (0, 0)),),
        )
        tiles = {name: {"Ground": TILES, "Things": TILES} for name in levels}
        scene = Scene("small", 0, 60, Timing.REAL_TIME, levels, {}, (), tiles, tuple(placed))
        built = replace(scene, _layout=layout).build()
        self.world, self.dungeon, self.events = built.world, set_up(built.realm, built), []
        self.bag = self.dungeon.player.inventory
        self.dungeon.add_hook(on_event=lambda name, cell: self.events.append(name))

    @property
    def cell(self):
        return self.dungeon.cell

    def at(self, x, y):
        """The name of the front tile on a cell."""
        return self.dungeon.tiles.names_at((x, y))[-1]

    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            self.world.tick()

    def send(self, name, *args):
        """Send a command, and wait until the hero and the boxes are at rest."""
        self.world.send(name, *args)
        self.wait(0.05)
        hero = self.dungeon.hero
        while not self.dungeon.talks.active and any(
            it.mover.moving for it in hero.terrain.walkers if it is hero or it.pushable
        ):
            self.world.tick()
        self.wait(0.05)

    def walk(self, steps):
        for step in steps:
            self.world.send("hero.press", WAYS[step])
            self.send("hero.release", WAYS[step])

    def click(self, x, y):
        self.send("hero.walk_to", x, y)

    def answer(self, index=0):
        self.send("dialogue.answer", self.dungeon.talks.prompt.id, index)
