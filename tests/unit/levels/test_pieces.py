"""The rules of pieces, patrols and watches, on drawn rooms."""

import itertools
import random

import numpy as np
import pytest

from tilestep import (
    Board,
    BoardShape,
    Conversations,
    FaceDirection,
    FloorDefinition,
    Item,
    LayerDefinition,
    Level,
    MonsterSpec,
    NpcSpec,
    PathMap,
    Patrol,
    PieceKind,
    Pieces,
    PlayerSpec,
    Presser,
    Realm,
    RuleBook,
    Saves,
    Steering,
    Stories,
    TileRule,
    Timing,
    Undo,
    World,
    load_plans,
    spawn_actor,
)
from tilestep.levels._internal import (
    FigureSpec,
    GameCode,
    Layout,
    Lore,
    PieceSpec,
    Review,
    Spot,
    Words,
    round_of,
    seen_cells,
    set_up_layout,
)

NAMES = [
    "floor", "wall", "box", "hero", "door", "door_open", "chest", "chest_open", "key", "plate",
    "lever", "lever_on",
]  # fmt: skip
TILES = {name: (num,) for num, name in enumerate(NAMES, 1)}
RULES = RuleBook({2: TileRule(solid=True, opaque=True), 3: TileRule(pushable=True)})
WAYS = {it[0]: FaceDirection[it.upper()] for it in ("left", "right", "up", "down")}
PICTURES = {"pickup": "key", "switch": "lever", "zone": "", "stairs": "plate", "sign": "lever"}


def spot(name, x, y, size=(1, 1), layer="Things"):
    return Spot(f"Hall/{name}", name, "Hall", layer, (x, y), size)


def piece(kind, x, y, name="", lines="", opens=(), size=(1, 1), **more):
    more = {"tile_name": PICTURES.get(kind, kind), "words": Words(lines), **more}
    targets = tuple(f"Hall/{it}" for it in opens)
    where = spot(name or kind.title(), x, y, size, more.pop("layer", "Things"))
    return PieceSpec(PieceKind(kind), where, targets=targets, **more)


def npc(x, y, name="Guard", kind="npc", **more):
    return FigureSpec(kind, spot(name, x, y), name, **more)


def level(rows):
    things = np.array([[".#b".find(it) for it in row] for row in rows.split()])
    things = np.where(things > 0, things + 1, 0)
    layers = LayerDefinition("Ground", np.ones_like(things)), LayerDefinition("Things", things)
    return Level(FloorDefinition("Hall", layers), RULES)


def layout_of(specs, lores=()):
    pieces = tuple(it for it in specs if isinstance(it, PieceSpec))
    figures = tuple(it for it in specs if isinstance(it, FigureSpec))
    return Layout(lores, pieces, figures, tuple(it for it in specs if isinstance(it, Spot)))


class Game:
    """The hero begins at (0, 0)."""

    def __init__(
        self, *specs, rows="........ ........ ........", timing=Timing.REAL_TIME, plans=""
    ):
        self.world, self.said = World(), []
        self.realm = realm = Realm(self.world, timing=timing)
        self.things = level(rows).build(realm)["Things"]
        create, layout = self.things.dynamic_layer.create_dynamic, layout_of(specs)
        self.player = spawn_actor(realm, create(4, 0, 0), PlayerSpec())
        kinds = {
            "npc": NpcSpec,
            "monster": lambda name: MonsterSpec(name, patrol=Patrol.STAND, sight=2),
        }
        self.actors = {
            it.spot.path: spawn_actor(
                realm, create(4, *it.spot.cell), kinds[it.kind](it.actor_name)
            )
            for it in layout.figures
        }
        self.stories, self.talks = Stories.of(self.world), Conversations.of(self.world)
        self.stories.plans.update(load_plans("plans", text=plans) if plans else {})
        set_up_layout(realm, layout, lambda *_: TILES, self.actors, lambda path: None)
        self.talks.add_hook(on_prompt=lambda it: self.said.append(it.text))
        self.pieces, self.bag = Pieces.of(self.world), self.stories.bag
        Steering.of(realm)

    def play(self, keys):
        """Letters walk, "i" interacts, "a" answers and "." waits."""
        for key in keys:
            if key in WAYS:
                self.world.send("hero.press", int(WAYS[key]))
                self.world.send("hero.release", int(WAYS[key]))
            elif key == "i":
                self.world.send("hero.interact")
            elif key == "a":
                self.talks.answer()
            for _ in range(15):
                self.world.tick()
        return self

    def cell(self, name=""):
        return (self.actors[name] if name else self.player).entity.cell

    def shown(self, x, y):
        return ["", *NAMES][self.things.get_block(x, y)]

    def on(self):
        return [it.name.removeprefix("Hall/") for it in self.pieces if it.is_on]


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    yield
    assert [it.getMessage() for it in caplog.get_records("call") if it.levelno > 30] == []


@pytest.mark.parametrize("keeps", [False, True])
def test_a_door_wants_the_item_that_a_pickup_defines(keeps):
    door = piece("door", 1, 0, key="key", keeps_key=keeps, locked_lines="Locked.")
    game = Game(door, piece("pickup", 0, 1, item_title="Iron key")).play("ra")
    assert (game.said, game.cell()) == (["Locked."], (0, 0))
    assert game.realm.terrain("Hall").rule_at(1, 0).opaque
    game.play("durr")
    assert (game.cell(), game.shown(1, 0), game.shown(0, 1)) == ((1, 0), "door_open", "")
    assert game.bag.count("key") == keeps
    assert game.stories.items["key"] == Item("Iron key", "key")


def test_a_door_in_a_wall_leaves_a_gap():
    game = Game(piece("door", 1, 0, unlocked=True, tile_name="key"), rows=".#. .#.").play("rrr")
    assert game.cell() == (2, 0)


@pytest.mark.parametrize("kind", ["sign", "switch"])
def test_a_sign_or_a_lever_hangs_on_its_wall(kind):
    game = Game(piece(kind, 1, 0), rows=".#. .#.")
    assert game.shown(1, 0) == "lever"
    assert game.things.floor["Ground"].get_block(1, 0) == TILES["wall"][0]
    assert game.realm.terrain("Hall").rule_at(1, 0).opaque


def test_a_chest_gives_once_and_waits_for_room():
    game = Game(piece("chest", 1, 0, item="gold_coin", count=3, lines="Got {loot}."))
    game.stories.items["gold_coin"] = Item(stack=2)
    assert game.play("r").on() == []
    game.stories.items["gold_coin"] = Item(stack=3)
    game.play("rari")
    assert (game.said, game.bag.count("gold_coin"), game.cell()) == (
        ["Got gold coin x3."],
        3,
        (0, 0),
    )


def test_a_pot_is_broken_by_the_game_alone_and_spills_its_loot():
    game = Game(piece("chest", 1, 0, item="key", by_hand=False, spills=True, tile_name="plate"))
    assert game.play("ri").on() == []
    assert game.pieces.at("Hall", 1, 0)[0].use() and "key" not in game.bag
    assert "key" in game.play("r").bag


def test_a_pickup_adds_to_a_stat_of_its_name():
    game = Game(piece("pickup", 1, 0, item="attack", count=2))
    game.stories.stats.attack = 10
    assert game.play("r").stories.stats.attack == 12 and not list(game.bag)


def test_a_door_follows_its_plate_and_does_not_shut_on_anyone():
    game = Game(piece("plate", 1, 0, opens=["Door"], sets_flag="down"), piece("door", 2, 0))
    assert game.play("r").on() == ["Plate", "Door"] and game.stories.flags.down
    assert game.play("r").on() == ["Door"] and not game.stories.flags.down
    assert game.play("r").on() == [] and game.play("l").cell() == (3, 0)


def test_gates_open_for_good_once_a_box_is_on_the_plate_and_the_crystal_is_struck():
    game = Game(
        piece("plate", 2, 0, opens=["Door"], pressed_by=Presser.BOX),
        piece("switch", 0, 1, opens=["Door"], by_hand=False, stays=True),
        piece("door", 5, 1, stays=True),
        rows=".b.... ......",
    )
    assert game.play("dir").on() == ["Plate"]
    assert game.pieces["Hall/Switch"].use() and not game.pieces["Hall/Switch"].use()
    assert game.play("r").on() == ["Switch", "Door"]


def test_a_plate_stays_down_as_the_hero_takes_the_place_of_his_box():
    game, changes = Game(piece("plate", 2, 0), rows=".b..."), []
    game.pieces.add_hook(on_change=lambda it: changes.append(it.is_on))
    game.play("rr")
    assert changes == [True]


def test_a_plate_that_nobody_is_on_follows_edits_of_its_cell_and_of_its_state():
    game = Game(piece("plate", 2, 0))
    plate, terrain = game.pieces["Hall/Plate"], Realm.of(game.world).terrain("Hall")
    layer = terrain.floor.layers[0]
    ground, empty = layer.get_block(2, 0), game.play(".").world.snapshot()
    for change, is_on in (
        (lambda: layer.set_block(3, 2, 0), True),
        (lambda: layer.set_block(ground, 2, 0), False),
        (lambda: layer.set_block(3, 2, 0), True),
        (lambda: plate.set(False), True),
        (lambda: game.world.restore(empty), False),
        (lambda: plate.set(True), True),
        (lambda: plate.set(False), False),
    ):
        change()
        assert game.play(".").on() == ["Plate"] * is_on


def test_a_lever_flips_and_a_script_opens_a_door_by_a_flag():
    game = Game(
        piece("switch", 1, 0, opens=["Door"]),
        piece("door", 5, 0, needs_flag="spell", needs_all=False),
        piece("sign", 0, 1, lines="set: flags.spell = true"),
    )
    assert game.play("rri").on() == ["Switch", "Door"] and game.shown(1, 0) == "lever_on"
    assert game.play("i").on() == []
    assert game.play("d").on() == ["Door", "Sign"]


def test_a_zone_runs_at_each_coming_in_and_stops_a_held_key_at_its_rim():
    game = Game(
        piece("zone", 0, 0, "Start", "Hi.", stays=True), piece("zone", 2, 0, "", "In.", size=(3, 3))
    )
    game.play(".a").world.send("hero.press", int(FaceDirection.RIGHT))
    assert game.play("....").cell() == (2, 0)
    assert game.play("arlllrr").said == ["Hi.", "In.", "In."]


def test_stairs_lead_back_and_a_script_teleports_to_a_marker():
    game = Game(
        piece("stairs", 1, 0, "A", opens=["B"], facing=FaceDirection.UP),
        piece("stairs", 5, 2, "B"),
        piece("zone", 2, 0, lines="teleport: Hall/Far"),
        spot("Far", 7, 1),
    )
    assert game.play("r").cell() == (5, 2) and game.player.entity.tile.face_direction is WAYS["u"]
    assert game.play("lr").cell() == (1, 0) and game.play("r").cell() == (7, 1)


@pytest.mark.parametrize("timing", Timing)
def test_an_npc_walks_back_and_forth(timing):
    goals = round_of((3, 2), [(5, 2), (5, 1)], back_and_forth=True)
    game, seen = Game(npc(3, 2, goals=goals, pause=0, speed=4), timing=timing), []
    game.actors["Guard"].entity.tile.mover.add_hook(
        on_step_end=lambda *_: seen.append(game.cell("Guard"))
    )
    game.play("rl" * 4)
    assert seen[:7] == [(4, 2), (5, 2), (5, 1), (5, 2), (4, 2), (3, 2), (4, 2)]


@pytest.mark.parametrize("duty", [{"goals": ((7, 0), (2, 0))}, {"plan_name": "pace"}])
def test_a_guard_stands_still_for_his_lines_and_then_goes_on(duty):
    plans = "plans: {pace: {patrol: true, steps: [right: 4, left: 4]}}"
    guard = npc(3, 0, pause=0, speed=8, sight=3, sight_angle=0, seen=Words("Halt!"), **duty)
    game = Game(guard, plans=plans).play("." * 8)
    assert game.said == ["Halt!"]
    assert (stood := game.cell("Guard")) == game.play("....").cell("Guard")
    assert game.play("a.").cell("Guard") != stood


def test_a_monster_leaves_its_plan_for_the_chase():
    plans = "plans: {pace: {patrol: true, steps: [left: 4, right: 4]}}"
    game = Game(npc(6, 0, "Ogre", "monster", plan_name="pace"), plans=plans).play("." * 16)
    assert game.player.hp < 100


@pytest.mark.parametrize("shape", BoardShape)
def test_a_view_is_a_line_a_cone_or_all_round_on_any_board(shape):
    board = Board(shape)
    ground, face, line = PathMap(15, 15, board=board), board.sides[0], [(7, 7)]
    for _ in range(3):
        line.append(board.neighbour(line[-1], face))
    views = [set(seen_cells(ground, (7, 7), face, 3, angle)) for angle in (0, 90, 360)]
    assert set(line[1:]) == views[0] < views[1] < views[2]


@pytest.mark.parametrize("angle", [0, 90, 360])
def test_the_watched_cells_are_those_on_which_the_hero_is_seen(angle):
    game = Game(npc(3, 1, sight=3, sight_angle=angle), rows="....... ....... ..#.... .......")
    seen, hero = [], game.realm.hero
    game.actors["Guard"].entity.tile.set_face_direction(FaceDirection.DOWN)
    game.pieces.add_hook(on_sight=lambda *_: seen.append(game.cell()))
    for wall in (2, 2), (3, 2):
        game.things.set_block(2, *wall)
        seen.clear()
        for cell in itertools.product(range(7), range(4)):
            for each in ((0, 3), cell) if cell != (3, 1) and not game.shown(*cell) else ():
                hero.tile.set_pos(*each)
                game.world.tick()
        assert sorted(game.pieces.watched_cells("Hall")) == seen
    assert not game.pieces.watched_cells("Cellar")


def test_a_wall_that_goes_shows_a_hero_who_stands_still():
    game = Game(npc(2, 0, sight=3, sight_angle=360), rows=".#. .#.")
    seen = []
    game.pieces.add_hook(on_sight=lambda name, _: seen.append(name))
    game.play(".").things.set_block(0, 1, 0)
    assert not seen and game.play(".") and seen == ["Hall/Guard"]


def busy_game(chest=(0, 2), more=()):
    return Game(
        piece("pickup", 1, 0),
        piece("door", 2, 0, key="key"),
        piece("plate", 2, 1, opens=["Gate"]),
        piece("door", 3, 2, "Gate"),
        piece("chest", *chest, item="coin", lines="Coins."),
        piece("zone", 3, 0, lines="Hello.\ngive: coin", size=(2, 2)),
        npc(6, 0, goals=((6, 2), (4, 2)), pause=0.2, sight=2, seen=Words("set: flags.seen += 1")),
        *more,
        rows="........ .b...... ........",
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_load_gives_the_saved_game_and_two_loads_play_alike(seed, tmp_path):
    chance, games = random.Random(seed), [busy_game(), busy_game()]
    saves = [Saves(it.world, tmp_path) for it in games]
    games[0].play(chance.choices("rrrdduula", k=14))
    saves[0].save("one")
    before, keys = games[0].on(), chance.choices("rdula", k=8)
    games[0].play("lurd")
    for each in saves:
        each.load("one")
    assert games[0].on() == games[1].on() == before
    assert games[0].play(keys).world.hash() == games[1].play(keys).world.hash()


def test_an_undo_shuts_the_door_and_gives_the_key_back():
    game = Game(piece("pickup", 1, 0), piece("door", 2, 0, key="key"))
    undo = Undo.of(game.world)
    game.play("rr")
    undo.undo()
    assert (game.on(), game.shown(2, 0), game.bag.count("key")) == (["Pickup"], "door", 1)
    assert game.play("rr").cell() == (2, 0)


def test_a_patch_moves_an_opened_chest_and_gives_an_open_gate_one_more_switch(tmp_path):
    old = busy_game()
    saves = Saves(old.world, tmp_path)
    old.play("ddar")
    saves.save("one")
    new = busy_game(chest=(1, 2), more=[piece("switch", 7, 2, opens=["Gate"])])
    Saves(new.world, tmp_path).load("one")
    assert (new.shown(0, 2), new.shown(1, 2)) == ("", "chest_open")
    assert old.on() == ["Plate", "Gate", "Chest"] and new.on() == ["Plate", "Chest"]
    assert new.play("dld").cell() == (0, 2) and new.bag.count("coin") == 1


def test_a_used_piece_that_a_patch_renames_is_told_as_gone():
    old = Game(piece("pickup", 1, 0, "Key"), piece("pickup", 3, 0, "Spare"))
    data = Pieces.of(old.play("r").world).snapshot()
    assert Pieces.of(Game(piece("pickup", 2, 0, "Key")).world).gone_from(data) == []
    assert Pieces.of(Game(piece("pickup", 1, 0, "Pick")).world).gone_from(data) == ["Hall/Key"]


def test_a_save_from_before_the_pieces_is_read_from_its_cells(tmp_path):
    def game(*specs):
        made = Game(*specs)
        for x, name in (1, "door"), (2, "key"), (3, "key"):
            made.things.set_block(TILES[name][0], x, 0)
        return made, Saves(made.world, tmp_path)

    old, saves = game()
    old.things.set_block(TILES["door_open"][0], 1, 0)
    old.things.set_block(0, 2, 0)
    saves.save("one")
    new, saves = game(piece("door", 1, 0), piece("pickup", 2, 0, "A"), piece("pickup", 3, 0, "B"))
    saves.load("one")
    assert new.on() == ["Door", "A"] and new.play("rrr").bag.count("key") == 1


DOUBTS = {
    "nothing opens this door": [piece("door", 1, 0)],
    'Key: nothing gives the item "kye"; did you mean "key"': [
        piece("door", 1, 0, key="kye"), piece("pickup", 2, 0),
    ],
    'nothing sets the flag "opne"; did you mean "open"': [
        piece("door", 1, 0, needs_flag="opne"), piece("switch", 2, 0, sets_flag="open"),
    ],
    'nothing defines or uses the item "kye"; did you mean "key"': [
        piece("zone", 1, 0, lines="give: {kye: 2}"), piece("pickup", 2, 0),
    ],
    'Tile Name: unknown tile "dor"': [piece("door", 1, 0, tile_name="dor")],
    "(9, 0) is off the floor": [piece("pickup", 9, 0)],
    "the waypoint (0, 9) is off the floor": [npc(1, 0, goals=((0, 9),), words=Words("Hi"))],
    "the waypoint (3, 0) is solid": [npc(1, 0, goals=((3, 0),), words=Words("Hi"))],
    "stairs lead nowhere": [piece("stairs", 1, 0)],
    "nobody can stand on its target": [piece("stairs", 1, 0, opens=["M"]), spot("M", 3, 0)],
    'it opens an unknown door "Hall/Dor"': [piece("plate", 1, 0, opens=["Dor"])],
    "Sign is on the same cell": [piece("sign", 1, 0, lines="A"), npc(1, 0, words=Words("B"))],
    "another tile is painted on its cell": [piece("pickup", 4, 0)],
    "a solid tile is painted on its cell": [piece("pickup", 3, 0, layer="Ground")],
    "has nothing to say": [npc(1, 0)],
    'unknown plan "walk"': [npc(1, 0, plan_name="walk", words=Words("Hi"))],
    'Story Name: unknown story "intro"': [piece("zone", 1, 0, words=Words(story="intro"))],
    'write "event: won"': [piece("zone", 1, 0, lines="event: win")],
    'Story Lines, line 2: unknown stat "gold"': [piece("zone", 1, 0, lines="A\n{stats.gold}")],
    "but no Sight": [npc(1, 0, words=Words("A"), seen=Words("B"))],
    "no picture": [piece("sign", 1, 0, lines="A", tile_name="")],
}  # fmt: skip


def review(specs, words=(), lores=()):
    layout, code = layout_of(specs, lores), GameCode(frozenset(words))
    found = Review({"Hall": level("...#b")}, lambda *_: TILES, layout, code, has_box=True)
    return [it.cause for it in found.problems]


@pytest.mark.parametrize("cause", DOUBTS)
def test_a_wrong_set_up_is_told_once(cause):
    [told] = review(DOUBTS[cause])
    assert cause in told


def test_a_gift_needs_no_declaring_unless_it_looks_like_a_slip():
    def told(lines, words=()):
        lore = Lore(items={"potion": "box", "gem1": "box"}, stats={"gold": 0})
        return review([piece("zone", 1, 0, lines=lines)], words, [lore])

    for slip, meant in ("potoin", "potion"), ("Potion", "potion"), ("glod", "gold"):
        [cause] = told(f"give: [map, {slip}]")
        assert cause.endswith(f'"{slip}"; did you mean "{meant}"?')
    assert told("give: [potion, gold, map, gem2]") == told('give: "{who}"') == []
    assert told("give: lotion\ntake: lotion") == told("give: lotion", ["lotion"]) == []


@pytest.mark.parametrize(
    "step", ["move: %s\nto: [0, 0]", "camera: %s", "join_party: %s", "leave_party: %s",
             "remove_figure: %s"],
)  # fmt: skip
def test_a_figure_that_the_scene_lacks_is_told(step):
    def told(name, before="", words=()):
        return review([npc(1, 0, words=Words(before + step % name))], words)

    assert told("Gaurd") == ['Story Lines, line 1: unknown figure "Gaurd"; did you mean "Guard"?']
    assert told("Guard") == told("hero") == told("box") == told("{who}") == []
    assert told("Cat", words=["Cat"]) == told("Cat", "add_figure: Cat\ntile: box\n") == []


def test_a_story_for_talking_to_nobody_is_told(tmp_path):
    file = tmp_path / "stories.yaml"
    file.write_text("stories:\n  hello:\n    on: talk\n    who: Gaurd\n    steps: [Hi.]\n")
    told = review([npc(1, 0, words=Words("Hi"))], lores=(Lore(story_files=(str(file),)),))
    assert told == [f'{file}:4: unknown figure "Gaurd"; did you mean "Guard"?']


def test_what_the_games_code_or_its_world_names_is_not_doubted():
    specs = [piece("door", 1, 0), npc(2, 0), piece("zone", 0, 0, lines="{flags.x} {stats.gold}")]
    assert review(specs, ["Door", "Guard", "x"], (Lore(stats={"gold": 1}),)) == []
