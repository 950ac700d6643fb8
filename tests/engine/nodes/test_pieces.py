"""A game that is made of the pieces' nodes alone, in the engine, baked, and in the editor."""

import json
import re

from engine.binding.editor.driving import drive
from harness import keep
from tilestep import Conversations, Pieces, Stories, load_scene, replay

PLAYER = """\
import json

from godot import Input, InputEventAction, Node, exposed
from tilestep import Conversations, Pieces, Recorder, Stories


@exposed
class Player(Node):
    async def _ready(self):
        keep, tree, seen = self.get_parent(), self.get_tree(), []
        door = keep.get_node("Hall/Things/Door")
        door.changed.connect(lambda is_on: seen.append(f"door {is_on}"))
        await tree.process_frame
        world, camera = keep.world, keep.get_node("Camera")
        recorder = Recorder(world)
        talks = Conversations.of(world)
        talks.add_hook(on_prompt=lambda it: seen.append(it.text), on_event=seen.append)
        for key in "drurruirrrruirrrruirrri":
            action = {"u": "move_up", "d": "move_down", "r": "move_right", "i": "interact"}[key]
            for pressed in True, False:
                event = InputEventAction()
                event.action, event.pressed = action, pressed
                Input.parse_input_event(event)
                await tree.process_frame
            for _ in range(20):
                await tree.process_frame
        recorder.save("res://won.replay")
        on = [it.name for it in Pieces.of(world) if it.is_on]
        print("SEEN", json.dumps([seen, on, world.hash(), list(camera.global_position)]))
        tree.quit()
"""
WRONG = (
    keep.piece("Lost", "Hall/Things", "stairs", 1, 3, tile_name="stairs", far_target="Cave/Upp")
    + keep.piece("Twin", "Hall/Things", "pickup", 2, 1, tile_name="key")
    + keep.piece("Chatty", "Hall/Things", "npc", 2, 3, tile_name="guard", dialogue="Hi: there")
    + keep.piece("Muddled", "Hall/Things", "sign", 3, 4, tile_name="sign",
                 story_lines="Hi\nGive: key")
    + keep.piece("Ghost", "Hall/Things", "npc", 4, 3, tile_name="gost", story_lines="Boo.")
    + keep.piece("Loud", "Hall/Things", "zone", 5, 3,
                 story_lines="sound: bell\nsound: bel\nsound: {who}\nHi\nportrait: ann")
)  # fmt: skip
DOUBTS = [
    'Story Lines, line 2: there is no sound "bel" in res://data/sounds; did you mean "bell"?',
    'Story Lines, line 5: there is no portrait "ann" in res://data/portraits; add res://data/',
]
# A check reads only the names of the files.
BELL = {"data/sounds/bell.wav": "", "data/sounds/.gdignore": ""}
ERRORS = [
    'Hall/Things/Lost: these stairs lead nowhere: unknown target "Cave/Upp"; did you mean',
    "Hall/Things/Twin: Hall/Things/Key is on the same cell",
    'Hall/Things/Muddled: Story Lines, line 2: write "give: key" to do this',
    'Hall/Things/Ghost is left out: Ghost: no tile or face group is "gost"',
]


def test_a_game_with_no_code_is_won_past_its_wrong_nodes_and_replays_without_the_engine(
    make_project, caplog
):
    script = '[ext_resource type="Script" path="res://player.py" id="player"]\n'
    files = keep.files(WRONG, in_world=keep.node("Player", ".", "player", kind="Node"))
    files["main.tscn"] = files["main.tscn"].replace(keep.HEAD, keep.HEAD + script)
    project = make_project(files | BELL | {"player.py": PLAYER})
    log = project.run(expect=[re.escape(it) for it in ERRORS]).log
    seen, on, state_hash, camera = json.loads(re.search("^SEEN (.*)", log, re.MULTILINE)[1])
    assert seen == [
        "Note: mind the guard.",
        "door True",
        "You find: coin x3.",
        "You have 3 coins.",
        "won",
    ]
    assert {"Hall/Plate", "Hall/Door", "Cave/Gate", "Cave/Lever"} <= set(on)
    # The view is 128 wide and high, and the cave 144 by 64.
    assert camera == [144 - 64, 32]

    scene = load_scene(project.path / "main.tscn")
    assert all(any(it in warning.cause for warning in scene.warnings) for it in ERRORS + DOUBTS)
    assert len(scene.warnings) == len(ERRORS + DOUBTS)
    world = replay(project.path / "won.replay", scene.build().world)
    assert world.hash() == state_hash
    assert [it.name for it in Pieces.of(world) if it.is_on] == on
    assert len(caplog.records) == len(ERRORS) - 1  # The ghost is not in the bake at all.
    assert Stories.of(world).items["key"].name == "Iron key"
    Stories.of(world).start("Hall/Chatty")
    world.tick()
    assert Conversations.of(world).prompt.text == "Hi: there"


def test_the_editor_warns_suggests_and_snaps_across_scenes(make_project):
    seen = drive(make_project(keep.files(WRONG) | BELL), "pieces")
    warnings = seen["warnings"]
    assert warnings.keys() == {"Lost", "Twin", "Chatty", "Muddled", "Ghost", "Loud"}
    assert all(it in told for it, told in zip(DOUBTS, warnings["Loud"], strict=True))
    assert 'did you mean "Cave/Up"' in warnings["Lost"][0]
    assert "move the text to Story Lines" in warnings["Chatty"][0]
    assert "Cave/Up" in seen["far_target"].split(",")
    assert seen["key"] == "coin,key" and seen["story_name"] == "greet"
    assert "door_open" in seen["tile_name"].split(",")
    assert seen["snapped"] == [24, 40]
    assert seen["no key"][0].startswith("Nothing opens this door")
    assert "no DialogueBox" in seen["no box"][0]
    # Opened alone, the cave still knows the hall, whose stairs lead to its own.
    assert seen["cave"] == {}
    assert "Hall/Down" in seen["from the cave"].split(",")
    assert 'nothing sets the flag "mett"; did you mean "met"?' in seen["misspelt"][0]
    assert all(seen["icons"].values()) and {"DoorNode", "GridLayer"} <= seen["icons"].keys()


RULES = """\
from tilestep import Pieces


def set_up(realm, scene):
    print("RULES", sorted(scene.actors), Pieces.of(realm.world)["Hall/Door"].is_on)
"""
TALES = """\
from tilestep import story


@story
async def intro(s):
    await s.say("Anyone?")
"""
LEVER = """\
from godot import exposed
from tilestep.nodes import SwitchNode


@exposed
class Lever(SwitchNode):
    def _ready(self):
        self.used.connect(lambda: print("USED", self.piece.name))
        self.piece.use()
"""


def test_python_works_pieces_past_a_wrong_actor_and_a_story_with_no_box_says_so(make_project):
    hall = "Hall/Things"
    files = keep.files(
        keep.piece("Ghost", hall, "npc", 1, 3, tile_name="gost")
        + keep.piece("Intro", hall, "zone", 1, 1, story_name="intro")
        + keep.piece("Own", hall, "own", 3, 4, 'doors = Array[NodePath]([NodePath("../Door")])')
    )
    script = '[ext_resource type="Script" path="res://lever.py" id="own_node"]\n'
    files["main.tscn"] = (
        files["main.tscn"]
        .replace(keep.HEAD, keep.HEAD + script)
        .replace(
            'stories.yaml"])', 'stories.yaml", "res://tales.py"])\nrules_script = "res://r.py"'
        )
        .replace(keep.node("Box", ".", "dialogue_box", kind="CanvasLayer"), "")
    )
    project = make_project(files | {"r.py": RULES, "tales.py": TALES, "lever.py": LEVER})
    told = [
        "Hall/Things/Ghost is left out: .*gost",
        '"Hall/Intro" has something to say.*DialogueBox',
    ]
    log = project.run(frames=120, expect=told).log
    assert "RULES ['Hall/Things/Guard'] True" in log and "USED Hall/Own" in log
    assert log.count("is left out") == 1


BOARDS = """\
import json

from godot import SceneTree, TileSet, Vector2i, exposed, load
from tilestep import Pieces
from tilestep.nodes import (
    DoorNode, GridInput, GridLayer, GridLevel, HeroCamera, PickupNode, ZoneNode,
)


@exposed
class Boards(SceneTree):
    async def _initialize(self):
        await self.process_frame
        for shape, layout in ("HEXAGON", "STACKED"), ("ISOMETRIC", "DIAMOND_DOWN"):
            tiles = load("res://tiles.tres").duplicate()
            tiles.tile_shape = getattr(TileSet, f"TILE_SHAPE_{shape}")
            tiles.tile_layout = getattr(TileSet, f"TILE_LAYOUT_{layout}")
            await self.play(shape, tiles)
        self.quit()

    async def play(self, shape, tiles):
        level, ground, things, camera = GridLevel(), GridLayer(), GridLayer(), HeroCamera()
        level.tiles_file, level.rules_file = "res://tiles.yaml", "res://rules.yaml"
        level.name, ground.name, things.name = "Hall", "Ground", "Things"
        ground.tile_set = things.tile_set = tiles
        for x in range(21):
            for y in range(21):
                ground.set_cell(Vector2i(x, y), 0, Vector2i(0, 0))
            things.set_cell(Vector2i(x, 9), 0, Vector2i(1, 0))
        things.set_cell(Vector2i(10, 6), 0, Vector2i(3, 0))
        key, door, zone = PickupNode(), DoorNode(), ZoneNode()
        key.tile_name, door.tile_name, door.key = "key", "door", "key"
        zone.size, zone.sets_flag = Vector2i(3, 3), "inside"
        places = {"Key": (key, (9, 7)), "Door": (door, (10, 9)), "Zone": (zone, (9, 11))}
        for name, (node, cell) in places.items():
            node.name, node.position = name, things.map_to_local(Vector2i(*cell))
            things.add_child(node)
        for child in ground, things, camera, GridInput():
            level.add_child(child)
        level.get_child(-1).click_bumps = True
        self.root.add_child(level)
        await self.process_frame
        for cell in (9, 7), (10, 9), (10, 12):
            level.world.send("hero.walk_to", *cell)
            await self.create_timer(1.5).timeout
        hero, on = level.realm.hero.tile, [it.name for it in Pieces.of(level.world) if it.is_on]
        gap = camera.global_position.distance_to(things.map_to_local(Vector2i(10, 12)))
        print("SEEN", json.dumps([shape, hero.x, hero.y, sorted(on), gap]))
        level.free()
"""


def test_pieces_zones_and_the_camera_work_on_hexagons_and_diamonds(make_project):
    log = make_project(keep.files() | {"boards.py": BOARDS}).run("--script", "res://boards.py").log
    on = ["Hall/Door", "Hall/Key", "Hall/Zone"]
    assert [json.loads(it) for it in re.findall("^SEEN (.*)", log, re.MULTILINE)] == [
        ["HEXAGON", 10, 12, on, 0],
        ["ISOMETRIC", 10, 12, on, 0],
    ]
