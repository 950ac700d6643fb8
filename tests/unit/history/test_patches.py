"""Saves of one version of a game, loaded by another."""

from dataclasses import dataclass, field, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from tilestep.history._store import write_stored

NAMES = ("wall", "grass", "door", "hero", "beast")


@dataclass(frozen=True)
class Version:
    """All that an author can change."""

    names: tuple = NAMES
    floors: tuple = ("hall", "cellar")
    paint: tuple = ()
    beasts: tuple = (("ann", 10, "hall", 5), ("bob", 10, "hall", 6), ("cid", 10, "cellar", 5))
    solid: tuple = ("wall",)
    left: int = 0


@dataclass
class Notes:
    ids: dict[str, int] = field(default_factory=dict)
    friend: ts.BaseActor | None = None


class Game:
    def __init__(self, folder, version=None, **options):
        version = version or Version()
        text = "tiles:\n" + "".join(f"  {name}: {{}}\n" for name in version.names)
        self.nums = nums = ts.load_tiles("tiles.yaml", text=text).names
        self.world, self.notes = ts.World(3), Notes()
        rules = ts.RuleBook({nums[it]: ts.TileRule(solid=True) for it in version.solid})
        self.realm = ts.Realm(self.world, rules)
        for name in version.floors:
            size = {"width": 8 - version.left, "height": 8, "origin": (version.left, 0)}
            ts.Floor(**size, name=name, world=self.world).add_layer("a")
        for floor, x, y, name in version.paint:
            self.layer(floor).set_block(nums[name], x, y)
        self.beasts = {
            name: self.spawn("beast", floor, x, 7, self.spec(name, hp))
            for name, hp, floor, x in version.beasts
        }
        self.player = self.spawn("hero", version.floors[0], 0, 0, ts.PlayerSpec())
        self.hero = self.realm.hero
        ts.Steering.of(self.realm)
        self.world.add_state("notes", self.notes)
        self.saves = ts.Saves(self.world, folder, **options)

    def spec(self, name, hp):
        return ts.MonsterSpec(name, max_hp=hp, sight=0, patrol=ts.Patrol.STAND)

    def layer(self, floor):
        return self.world.get_state(f"floor:{floor}")["a"]

    def spawn(self, look, floor, x, y, spec, **more):
        tile = self.layer(floor).dynamic_layer.create_dynamic(self.nums[look], x, y)
        return ts.spawn_actor(self.realm, tile, spec, **more)

    def name_at(self, floor, x, y):
        return {num: name for name, num in self.nums.items()}.get(self.layer(floor).get_block(x, y))

    def save_as_released(self, slot):
        data = {"game_version": 1, "saved_at": "2026-01-01T00:00:00+00:00", "play_time": 0}
        data |= {"info": {}, "world": self.world.snapshot()}
        write_stored(f"{self.saves.folder}/{slot}.save", "save", 1, data)


def place(walker):
    return walker.terrain.floor.name, walker.tile.x, walker.tile.y


FLOOR, AT = st.sampled_from(["hall", "cellar"]), st.integers(1, 3)
CELLS = st.dictionaries(st.tuples(FLOOR, AT, AT), st.sampled_from(NAMES[:3]), max_size=5)
BEASTS = st.sampled_from(["ann", "bob", "cid"])


@settings(max_examples=40)
@given(
    first=CELLS,
    dug=CELLS,
    blows=st.dictionaries(BEASTS, st.integers(1, 12)),
    hero=st.tuples(FLOOR, AT, AT),
    summons=st.integers(0, 2),
    repainted=CELLS,
    names=st.permutations([*NAMES, "key"]),
    order=st.permutations(["ann", "bob", "cid", "dot"]),
    removed=st.sets(BEASTS, max_size=1),
    hp=st.sampled_from([5, 10, 20]),
    floors=st.sampled_from([("hall", "cellar"), ("hall", "attic", "cellar")]),
    left=st.sampled_from([0, -2]),
)
def test_a_load_has_all_of_play_and_the_rest_of_the_patch(
    tmp_path_factory, first, dug, blows, hero, summons,
    repainted, names, order, removed, hp, floors, left,
):  # fmt: skip
    folder, painted = tmp_path_factory.mktemp("saves"), lambda it: [(*k, v) for k, v in it.items()]
    old = Game(folder, released := Version(paint=painted(first)))
    undo = ts.Undo.of(old.world)
    undo.mark()
    dug = {cell: name for cell, name in dug.items() if first.get(cell) != name}
    for (floor, x, y), name in dug.items():
        old.layer(floor).set_block(old.nums[name], x, y)
    if has_moved := old.name_at(*hero) != "wall":
        old.hero.change_floor(*hero)
    old.notes.ids = {name: it.entity.id for name, it in old.beasts.items()}
    for name, blow in blows.items():
        old.beasts[name].take_damage(blow)
    for x in range(summons):
        imp = old.notes.friend = old.spawn("beast", "hall", x, 6, old.spec("imp", 3))
        old.notes.ids[f"imp{x}"] = imp.entity.id
        ts.Space.of(old.world).add_collision_rule(imp.entity, old.player.entity, False)
    old.world.tick()
    old.world.random.random()
    old.saves.save(1)
    same = Game(folder, released)
    same.saves.load(1)
    assert same.world.hash() == old.world.hash()

    homes = {it[0]: it[2:] for it in released.beasts} | {"dot": ("cellar", 7)}
    beasts = [(it, hp, *homes[it]) for it in order if it not in removed]
    new = Game(folder, Version(names, floors, painted(first | repainted), beasts, NAMES[:1], left))
    ts.Undo.of(new.world)
    new.saves.load(1)
    system, cells = ts.ActorSystem.of(new.world), first | repainted | dug
    assert {cell: new.name_at(*cell) for cell in cells} == cells
    assert all(new.layer(floor).origin == (left, 0) for floor in floors)
    assert new.realm.hero is new.hero and new.hero.tile.num == new.nums["hero"]
    assert new.player.entity.id == old.player.entity.id and new.player in system.actors
    if has_moved and cells.get(hero) == "wall":
        assert not new.hero.terrain.rule_at(*place(new.hero)[1:]).solid
    else:
        assert place(new.hero) == place(old.hero)
    for name, beast in new.beasts.items():
        blow = blows.get(name, 0)
        assert (beast in system.actors) == (blow < 10)
        if blow < 10:
            assert (beast.max_hp, beast.hp) == (hp, min(hp, 10 - blow) if blow else hp)
            assert beast.entity.tile.walker and beast.entity.cell == (homes[name][1], 7)
    for name, id in new.notes.ids.items():
        found = system.actor_of(id)
        if name.startswith("imp"):
            assert found.monster_id == "imp" and found.entity.tile.num == new.nums["beast"]
            assert ts.Space.of(new.world).collision_rule(found.entity, new.player.entity) is False
        else:
            assert found is (new.beasts.get(name) if blows.get(name, 0) < 10 else None)
    assert new.notes.friend is (system.actors[-2] if summons else None)
    assert new.world.random.random() == old.world.random.random()

    new.saves.save(2)
    again = Game(
        folder, Version(names, floors, painted(first | repainted), beasts, NAMES[:1], left)
    )
    again.saves.load(2)
    assert again.world.hash() == new.world.hash() and again.realm.hero is again.hero
    assert ts.Undo.of(new.world).restart() and place(new.hero) == ("hall", 0, 0)
    assert [it.hp for it in new.beasts.values() if it in system.actors] == [hp] * len(beasts)


CROWDED = Version(beasts=(("new", 1, "hall", 2), *Version().beasts))


def test_a_hero_in_a_new_wall_or_monster_goes_to_the_nearest_free_cell(tmp_path):
    old = Game(tmp_path)
    old.hero.change_floor("hall", 2, 7)
    old.saves.save(1)
    walls = [("hall", 1, 7, "wall"), ("hall", 2, 6, "grass")]
    new = Game(tmp_path, replace(CROWDED, paint=walls, solid=("wall", "grass")))
    notes = new.saves.try_file(str(tmp_path / "1.save"))
    assert place(new.hero) == ("hall", 3, 7) and new.beasts["new"].entity.cell == (2, 7)
    assert 'the hero goes from (2, 7), which is now blocked, to (3, 7) on floor "hall"' in notes


def test_a_save_on_a_floor_that_is_gone_is_refused_or_mended(tmp_path):
    old, version = Game(tmp_path), Version(floors=("hall",), beasts=())
    old.hero.change_floor("cellar", 2, 2)
    old.layer("cellar").set_block(old.nums["door"], 1, 1)
    old.saves.save(1)
    new = Game(tmp_path, version)
    before = new.world.hash()
    with pytest.raises(ts.SaveError, match='the hero is on floor "cellar", which is gone'):
        new.saves.load(1)
    assert new.world.hash() == before

    def load_floor(name):
        floor = ts.Floor(name=name, world=new.world)
        floor.add_layer("a", [[new.nums["grass"]] * 4] * 4)
        return floor

    new.realm.load_floor = load_floor
    new.saves.load(1)
    assert place(new.hero) == ("cellar", 2, 2)
    assert (new.name_at("cellar", 0, 0), new.name_at("cellar", 1, 1)) == ("grass", "door")

    def upstairs(snapshot):
        state = snapshot["state"]
        state["floor:hall"]["layers"][0]["tiles"] += state["floor:cellar"]["layers"][0]["tiles"]
        state["floor:cellar"]["layers"][0]["tiles"] = []

    migrated = Game(tmp_path, version)
    ts.Saves(migrated.world, tmp_path, 2, {1: upstairs}).load(1)
    assert place(migrated.hero) == ("hall", 2, 2) and not migrated.world.has_state("floor:cellar")


def test_a_failed_load_gives_the_ids_back(tmp_path):
    class Fussy:
        def snapshot(self):
            return self.value

        def restore(self, data):
            self.value = 1 // data

    old, new, one, other = Game(tmp_path), Game(tmp_path, CROWDED), Fussy(), Fussy()
    one.value, other.value = 0, 1
    old.world.add_state("fussy", one)
    new.world.add_state("fussy", other)
    old.saves.save(1)
    before = new.world.hash()
    with pytest.raises(ts.SaveError):
        new.saves.load(1)
    assert new.world.hash() == before and new.player.entity.tile is new.realm.hero.tile


def test_a_patched_load_is_recorded_and_replays(tmp_path):
    old, new, fresh = Game(tmp_path), Game(tmp_path, CROWDED), Game(tmp_path, CROWDED)
    old.beasts["ann"].take_damage(3)
    old.saves.save(1)
    recorder = ts.Recorder(new.world)
    new.world.tick()
    new.saves.load(1)
    new.saves.load(1)
    new.world.send("hero.press", ts.FaceDirection.DOWN)
    new.world.advance(0.3)
    ts.replay(recorder.stop(), fresh.world)
    assert place(fresh.hero) == place(new.hero) != ("hall", 0, 0) and fresh.beasts["ann"].hp == 7


@pytest.mark.parametrize("version", [Version(), replace(CROWDED, floors=("hall", "cellar", "pit"))])
def test_format_1_wins_for_what_it_holds_and_gets_what_is_new(tmp_path, version):
    old, new = Game(tmp_path), Game(tmp_path, version)
    old.beasts["ann"].take_damage(3)
    old.beasts["bob"].take_damage(99)
    old.hero.change_floor("cellar", 1, 1)
    old.save_as_released(1)
    new.saves.load(1)
    alive = {name: it.hp for name, it in new.beasts.items() if it.system is not None}
    assert alive == {"ann": 7, "cid": 10} | ({"new": 1} if version != Version() else {})
    assert new.realm.hero is new.hero and place(new.hero) == ("cellar", 1, 1)
    assert all(new.world.has_state(f"floor:{it}") for it in version.floors)
    assert (new.world.hash() == old.world.hash()) == (version == Version())


def test_a_key_tells_tiles_apart_that_a_patch_has_moved_and_redrawn(tmp_path):
    def build(*levers):
        world = ts.World()
        things = ts.Floor(9, 9, world=world).add_layer("a").dynamic_layer
        tiles = {key: things.create_dynamic(num, x, 0, key=key) for key, num, x in levers}
        return tiles, ts.Saves(world, tmp_path)

    tiles, saves = build(("red", 1, 0), ("blue", 1, 1))
    tiles["red"].set_num(7)
    saves.save(1)
    tiles, saves = build(("green", 1, 0), ("blue", 2, 5), ("red", 2, 4))
    saves.load(1)
    assert {k: (it.num, it.x) for k, it in tiles.items()} == {
        "green": (1, 0), "blue": (2, 5), "red": (7, 4),
    }  # fmt: skip


def test_a_pushed_box_with_a_key_stays_one_box_and_out_of_new_walls(tmp_path):
    def build(start, row):
        world = ts.World()
        realm = ts.Realm(world, ts.RuleBook({1: ts.TileRule(solid=True)}))
        things = ts.Floor(world=world).add_layer("a", [row]).dynamic_layer
        box = realm.add(things.create_dynamic(2, start, 0, key="box"), pushable=True)
        return world, realm.add_hero(things.create_dynamic(9, 0, 0)), box, ts.Saves(world, tmp_path)

    world, hero, box, saves = build(1, [0, 0, 0, 0, 0])
    world.run(hero.mover.step(ts.FaceDirection.RIGHT).run())
    saves.save(1)
    world, hero, box, saves = build(4, [0, 0, 1, 0, 0])
    saves.load(1)
    assert [it.tile.x for it in hero.terrain.walkers] == [box.tile.x, hero.tile.x] == [3, 1]


def test_a_follower_and_a_new_crowd_go_on_after_a_patch(tmp_path):
    def build(is_patched):
        world = ts.World()
        realm = ts.Realm(world, ts.RuleBook({1: ts.TileRule(solid=True)}))
        layer = ts.Floor(9, 9, world=world).add_layer("a")
        if is_patched:
            layer.dynamic_layer.create_dynamic(5, 8, 8)
            layer.set_block(1, 3, 6)
        cat, dog = (realm.add(layer.dynamic_layer.create_dynamic(n, n, 0)) for n in (2, 3))
        dog.mover.follow(cat.tile).start()
        crowds = [ts.Crowd(realm, layer, name=it) for it in ("hens", "ants")[: 1 + is_patched]]
        for y, crowd in enumerate(crowds):
            crowd.add(9, [(1, 6 + y)])
        crowds[-1].wander(radius=is_patched or 0)
        return world, cat, dog, crowds, ts.Saves(world, tmp_path)

    world, cat, dog, [hens], saves = build(False)
    hens.add(9, [(3, 6)])
    world.advance(5)
    saves.save(1)
    world, cat, dog, (hens, ants), saves = build(True)
    saves.load(1)
    cat.tile.set_pos(8, 3)
    world.advance(3)
    assert abs(dog.tile.x - 8) + abs(dog.tile.y - 3) == 1
    assert (len(hens), len(ants)) == (2, 1) and [3, 6] not in hens.cells.tolist()


def test_a_world_drawn_from_its_seed_is_saved_whole_and_the_seed_comes_back(tmp_path):
    def build(seed):
        world = ts.World(seed)
        ts.Floor(world=world).add_layer("a", [[world.random.randrange(99) for _ in range(9)]])
        return world, ts.Saves(world, tmp_path)

    (world, saves), (other, other_saves) = build(1), build(2)
    saves.save(1)
    assert other_saves.load(1).seed == other.seed == 1 and other.hash() == world.hash()


def test_a_world_without_a_baseline_saves_everything(tmp_path):
    world, other = ts.World(), ts.World()
    layer = ts.Floor(2, 1, world=world).add_layer("a")
    world.tick()
    layer.set_block(4, 0, 0)
    ts.Saves(world, tmp_path).save(1)
    ts.Saves(other, tmp_path).load(1)
    assert other.hash() == world.hash()


def test_a_save_of_another_scene_is_refused(tmp_path):
    old, new = Game(tmp_path), Game(tmp_path)
    old.saves.scene, new.saves.scene = "res://town.tscn", "res://cave.tscn"
    old.saves.save(1)
    with pytest.raises(ts.SaveError, match=r'another scene: it is of "res://town\.tscn"'):
        new.saves.load(1)


def test_old_commands_play_to_the_end_on_a_changed_game(tmp_path):
    old, new = Game(tmp_path), Game(tmp_path, Version(paint=[("hall", 3, 0, "wall")]))
    recorder = ts.Recorder(old.world)
    old.world.send("hero.press", ts.FaceDirection.RIGHT)
    old.world.advance(1)
    playback = ts.Playback(recording := recorder.stop(), new.world, inputs_only=True)
    new.world.advance(2)
    assert playback.tick == recording.ticks and place(new.hero) == ("hall", 2, 0)
    assert playback.mismatch.tick == 1 and 12 < playback.moved_otherwise.tick < 24
