"""Actor nodes as the editor saves them, in a game of their own."""

SCENE = """\
[gd_scene format=3]

[ext_resource type="Script" path="res://main.py" id="1"]
[ext_resource type="Script" path="res://addons/tilestep/monster_node.py" id="2"]
[ext_resource type="Script" path="res://addons/tilestep/player_node.py" id="3"]
[ext_resource type="Script" path="res://addons/tilestep/npc_node.py" id="4"]
[ext_resource type="Script" path="res://addons/tilestep/dialogue_box.py" id="5"]

[sub_resource type="TileSet" id="1"]

[node name="Main" type="TileMapLayer"]
tile_set = SubResource("1")
script = ExtResource("1")
bounds = Rect2i(0, 0, 9, 9)

[node name="Pack" type="Node2D" parent="."]
position = Vector2(32, 0)

[node name="Slime" type="Node2D" parent="Pack"]
position = Vector2(20, 20)
script = ExtResource("2")
damage = 3
waypoints = Array[Vector2i]([Vector2i(3, 1), Vector2i(3, 4)])
drops = Dictionary[String, float]({"gel": 2.0, "": 1.0})

[node name="Player" type="Node2D" parent="."]
position = Vector2(24, 24)
script = ExtResource("3")
max_hp = 20
items = Dictionary[String, int]({"coin": 4})

[node name="Sign" type="Node2D" parent="."]
position = Vector2(8, 8)
script = ExtResource("4")
dialogue_file = "res://talk.yaml"
dialogue = "sign"

[node name="Box" type="CanvasLayer" parent="."]
script = ExtResource("5")

[connection signal="damaged" from="Player" to="." method="hurt"]
"""

MAIN = """\
from godot import exposed, onready
from tilestep.nodes import GridLayer, MonsterNode, PlayerNode


@exposed
class Main(GridLayer):
    player = onready(PlayerNode, "Player")

    def _ready(self):
        print("slime at", self.child("Pack/Slime", MonsterNode).actor.entity.cell)

    def hurt(self, amount):
        print("hurt", amount, self.player.actor.hp, self.player.actor.inventory)
"""


def test_a_saved_scene_gives_its_actors_their_cells_numbers_and_connections(make_project):
    files = {"main.tscn": SCENE, "main.py": MAIN, "talk.yaml": "dialogues: {sign: Keep out.}"}
    log = make_project(files).run(frames=120).log
    assert "slime at (3, 1)" in log and "hurt 3 17 Inventory({'coin': 4})" in log


RULES = """\
from tilestep import BaseMonster, BasePlayer, MonsterSpec, PlayerSpec


class Ooze(BaseMonster):
    def on_patrol(self):
        self.take_damage(4)


def make_actor(spec, dialogues):
    if isinstance(spec, MonsterSpec):
        return Ooze(spec.name, spec.max_hp)
    return BasePlayer() if isinstance(spec, PlayerSpec) else None


def set_up(realm, scene):
    pass
"""

LAIR = """\
from godot import exposed
from tilestep import load_scene
from tilestep.nodes import GridWorld, MonsterNode


@exposed
class Lair(GridWorld):
    def _ready(self):
        slime = self.child("Main/Pack/Slime", MonsterNode)
        slime.died.connect(lambda: print("the node's monster died"))
        print("placed", type(slime.actor).__name__, slime.actor.entity.tile.walker.size)
        baked = load_scene("res://main.tscn").build().world
        print("as baked:", baked.hash() == self.world.hash())
        baked.close()
"""

LAIR_SCENE = """\
[gd_scene format=3]

[ext_resource type="Script" path="res://lair.py" id="1"]
[ext_resource type="PackedScene" path="res://layer.tscn" id="2"]

[node name="Lair" type="Node2D"]
script = ExtResource("1")
rules_script = "res://lair_rules.py"

[node name="Main" parent="." instance=ExtResource("2")]
"""


def test_the_rules_choose_a_nodes_actor_live_and_baked(make_project):
    files = {
        "main.tscn": LAIR_SCENE,
        "layer.tscn": SCENE.replace("damage = 3", "size = Vector2i(2, 3)"),
        "main.py": MAIN,
        "lair.py": LAIR,
        "lair_rules.py": RULES,
        "talk.yaml": "dialogues: {sign: Keep out.}",
    }
    log = make_project(files).run(frames=20).log
    for line in "placed Ooze (2, 3)", "as baked: True", "the node's monster died":
        assert line in log


PARTY = """\
from godot import exposed
from tilestep import load_scene
from tilestep.nodes import GridLayer, MonsterNode


@exposed
class Main(GridLayer):
    def _ready(self):
        slime = self.child("Pack/Slime", MonsterNode)
        slime.wound_up.connect(lambda cells: self.flee([(it.x, it.y) for it in cells]))

    def flee(self, cells):
        steering, world = self.get_node("Input").steering, self.realm.world
        baked = load_scene("res://main.tscn").build()
        print("aimed at", cells, "clicks", steering.click_bumps, steering.click_foresees_ice)
        print("baked", baked.steering.click_bumps, len(baked.realm.party.members))
        baked.world.close()
        world.send("hero.walk_to", 1, 8)
        self.realm.hero.mover.add_hook(on_move_end=lambda *_: self.arrived())

    def arrived(self):
        print("party", [(it.x, it.y) for it in self.realm.party.members])

    def hurt(self, amount):
        print("hurt")
"""


def test_the_exports_for_a_party_a_wind_up_and_clicks(make_project):
    script = '[ext_resource type="Script" path="res://addons/tilestep/grid_input.py" id="6"]\n'
    node = '[node name="Input" type="Node" parent="."]\nscript = ExtResource("6")\n'
    scene = (
        SCENE.replace("\n[sub_resource", script + "\n[sub_resource")
        .replace("damage = 3", "wind_up = 5.0")
        .replace('dialogue = "sign"', 'dialogue = "sign"\nin_party = true')
        .replace("[connection", f"{node}click_bumps = true\n\n[connection")
    )
    files = {"main.tscn": scene, "main.py": PARTY, "talk.yaml": "dialogues: {sign: Keep out.}"}
    log = make_project(files).run(frames=120).log
    assert "aimed at [(1, 1)] clicks True False" in log and "baked True 1" in log
    assert "party [(1, 7)]" in log and "hurt" not in log
