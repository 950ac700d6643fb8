"""Slots, migrations, autosave, and files that must be refused."""

import gzip
import hashlib
import os
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilestep import (
    DataError,
    FaceDirection,
    Floor,
    Playback,
    Realm,
    Recorder,
    SaveError,
    Saves,
    Steering,
    World,
    check_file,
    load_rules,
    replay,
)
from tilestep.history import _store
from tilestep.history._store import read_stored, write_stored

RIGHT, DOWN = FaceDirection.RIGHT, FaceDirection.DOWN
RULES = """
rules:
  1: {solid: true, on_hit: smash}
  2: pushable
cells:
  hall:
    - {at: [0, 1], stairs: {floor: cellar, to: [2, 2]}}
"""


class Game:
    def __init__(self, folder, **options):
        self.world, self.gold = World(7), 0
        self.realm = Realm(self.world, load_rules("rules.yaml", text=RULES))
        self.hall = Floor(name="hall", world=self.world).add_layer(
            "a", [[0, 2, 0, 0], [0, 1, 0, 0]]
        )
        Floor(4, 4, name="cellar", world=self.world).add_layer("a")
        self.hero = self.realm.add_hero(self.hall.dynamic_layer.create_dynamic(9, 0, 0))
        self.realm.on_trigger("smash", lambda hit: hit.layer.set_block(0, *hit.cell))
        Steering.of(self.realm)
        self.world.add_state("purse", self)
        self.saves = Saves(self.world, folder, **options)

    def snapshot(self):
        return {"gold": self.gold}

    def restore(self, data):
        self.gold = data["gold"]

    def tap(self, *ways):
        for way in ways:
            self.world.send("hero.press", way)
            self.world.send("hero.release", way)
            for _ in range(20):
                self.world.tick()

    def walk(self, *ways):
        for way in ways:
            self.world.run(self.hero.mover.step(way).run())


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


def refused(game, slot, match=None):
    """Load a bad slot in mid-step: neither the state nor the running step may notice."""
    run = game.hero.mover.face(DOWN).jump(3, 1).start()
    game.world.tick()
    before = game.world.hash()
    with pytest.raises(SaveError, match=match):
        game.saves.load(slot)
    assert game.world.hash() == before and game.hero.mover.controller is run and run is not None


def framed(body, head=b"tilestep save 1 "):
    return b"%b%d %b\n%b" % (
        head,
        len(body),
        hashlib.sha256(head + body).hexdigest().encode(),
        body,
    )


def test_another_world_goes_on_from_a_save(game, tmp_path):
    game.walk(RIGHT)
    game.gold = game.world.random.randrange(1000)
    game.saves.save("one")
    other = Game(tmp_path)
    other.saves.load("one")
    assert (other.gold, other.hero.tile.x) == (game.gold, 1)
    for each in (game, other):
        each.walk(RIGHT)
    assert other.hall.cells[0].tolist() == [0, 0, 0, 2] and other.world.hash() == game.world.hash()


def test_a_save_in_the_middle_of_a_push_loads_on_whole_cells(game):
    game.hero.mover.step(RIGHT).start()
    game.world.advance(0.05)
    game.saves.save(1)
    game.world.advance(1)
    game.saves.load(1)
    game.world.advance(1)
    assert (game.hero.tile.x, game.hall.cells[0].tolist()) == (0, [0, 2, 0, 0])


def test_slots_have_what_a_menu_shows_newest_first(game, tmp_path):
    game.saves.info["chapter"] = "Hall"
    game.world.advance(2)
    game.saves.save(1)
    game.world.advance(1)
    saved = game.saves.save("Zoë 2", {"gold": 5})
    (tmp_path / "broken.save").write_bytes(b"\0" * 40)
    os.utime(tmp_path / "broken.save", (0, 0))
    (tmp_path / "notes.txt").write_text("no save")
    new, old, broken = game.saves.slots()
    assert new == saved and abs((datetime.now(UTC) - new.saved_at).total_seconds()) < 60
    assert (new.play_time, new.info, new.problem) == (3, {"chapter": "Hall", "gold": 5}, None)
    assert (old.name, old.play_time, broken.name) == ("1", 2, "broken")
    assert "not a Tilestep save" in broken.problem
    for slot in ("broken", 1, "never used"):
        game.saves.delete(slot)
    assert game.saves.slots() == [saved] and Game(tmp_path / "none").saves.slots() == []


def test_play_time_goes_on_from_that_of_the_save(game, tmp_path):
    game.world.advance(5)
    game.saves.save(1)
    other = Game(tmp_path)
    other.world.advance(9)
    other.saves.load(1)
    other.world.advance(1)
    assert other.saves.play_time == 6


@pytest.mark.parametrize("name", ["", "..", "../x", "a/b", "a\\b", ".a", "a\n", "c:", "x" * 51])
def test_a_name_that_could_be_another_file_is_refused(game, tmp_path, name):
    for call in (game.saves.save, game.saves.load, game.saves.delete):
        with pytest.raises(ValueError, match="cannot name a slot"):
            call(name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["सहेजें", "บันทึก ๑", "セーブ・1", "ذخیره\u200cی", "Zoe\u0308"])
def test_a_slot_may_be_named_in_any_script(game, name):
    game.saves.save(name)
    assert game.saves.load(game.saves.slots()[0].name).name == name


def test_listing_reads_only_headers_and_a_load_checks_the_rest(game, tmp_path):
    game.saves.save(1, {"picture": "x" * 5000})
    file = tmp_path / "1.save"
    file.write_bytes(file.read_bytes()[:-20] + bytes(20))
    [slot] = game.saves.slots()
    assert (slot.problem, slot.seed, len(slot.info["picture"])) == (None, 7, 5000)
    refused(game, 1, "checksum")


def test_a_save_does_not_grow_with_each_load(game, tmp_path):
    game.hall.resize(100, 100)
    Recorder(game.world, in_saves=True)
    sizes = []
    for _ in range(12):
        game.tap(DOWN)
        game.saves.save(1)
        game.saves.load(1)
        sizes.append(len(str(read_stored(tmp_path / "1.save", "save", 2))))
    assert sizes[-1] - sizes[1] < 10_000 < sizes[1]
    recording, fresh = Recorder.of(game.world).stop(), Game(tmp_path)
    fresh.hall.resize(100, 100)
    assert replay(recording, fresh.world).hash() == game.world.hash()


def test_a_recording_that_is_too_long_is_left_out_of_the_save(game, monkeypatch, caplog):
    Recorder(game.world, in_saves=True)
    game.world.on_command("say", len)
    game.world.send("say", "x" * 50_000)
    game.world.tick()
    monkeypatch.setattr(_store, "MAX_BYTES", 40_000)
    game.saves.load(game.saves.save(1).name)
    assert "saved without its recording" in caplog.text
    caplog.clear()


def test_user_paths_are_the_engines_without_it(tmp_path, monkeypatch):
    (tmp_path / "project.godot").write_text('[application]\nconfig/name="Cave"\n')
    monkeypatch.setenv("TILESTEP_PROJECT", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("APPDATA", str(tmp_path))
    saves = Saves(World())
    saves.save("𠀀" * 50)
    assert (tmp_path / "godot/app_userdata/Cave/saves" / f"{'𠀀' * 50}.save").is_file()
    assert saves.load(saves.slots()[0].name).path.startswith("user://saves/")


def test_a_load_inside_a_tick_waits_for_its_end(game):
    game.saves.save(1)
    game.gold, seen = 9, []
    game.saves.add_hook(on_load=lambda saves, slot: seen.append((slot.name, game.gold)))
    game.world.on_command("load", lambda: (game.saves.load(1), seen.append(game.gold)))
    game.world.send("load")
    game.world.tick()
    assert seen == [9, ("1", 0)]


def test_the_hero_saves_before_a_hit_and_on_a_new_floor(game):
    game.walk(RIGHT)
    game.hero.mover.config(auto_save=True)
    assert game.saves.slots() == []
    game.walk(DOWN)
    assert game.hall.get_block(1, 1) == 0
    game.saves.load("autosave")
    assert (game.hall.get_block(1, 1), game.hero.tile.x, game.hero.tile.y) == (1, 1, 0)
    game.walk(FaceDirection.LEFT, DOWN, RIGHT)
    game.saves.load("autosave")
    assert (game.hero.terrain.floor.name, game.hero.tile.x, game.hero.tile.y) == ("cellar", 2, 2)
    game.saves.delete("autosave")
    game.saves.close()
    game.hero.change_floor("hall", 0, 0)
    assert game.saves.slots() == []


def test_an_autosave_that_fails_is_logged_and_the_game_goes_on(tmp_path, caplog):
    (tmp_path / "file").touch()
    game = Game(tmp_path / "file")
    game.hero.mover.config(auto_save=True)
    game.walk(RIGHT, DOWN)
    assert game.hall.get_block(1, 1) == 0 and "cannot write the save" in caplog.text
    caplog.clear()


def test_migrations_run_in_order_and_leave_the_file(game, tmp_path):
    game.gold = 3
    game.saves.save(1)

    def to_cents(snapshot):
        snapshot["state"]["purse"]["gold"] *= 100

    def add_gift(snapshot):
        snapshot["state"]["purse"]["gold"] += 1
        return snapshot

    newer = Game(tmp_path, version=3, migrations={2: add_gift, 1: to_cents})
    for _ in range(2):
        newer.saves.load(1)
        assert newer.gold == 301
    newer.saves.save(2)
    refused(game, 2, "newer game: it is of version 3, and the game of version 1")
    refused(Game(tmp_path, version=3, migrations={2: add_gift}), 1, "too old")
    failing = Game(tmp_path, version=2, migrations={1: lambda snapshot: snapshot["nothing"]})
    refused(failing, 1, "migration from version 1 failed: KeyError")
    with pytest.raises(ValueError, match="would never run"):
        Game(tmp_path, version=2, migrations={2: add_gift})


def test_a_part_that_cannot_be_restored_is_named_when_saving(game):
    game.world.add_state("score", type("Score", (), {"snapshot": lambda self: 1})())
    with pytest.raises(TypeError, match=r'"score".*restore'):
        game.saves.save(1)


def test_every_cut_and_every_changed_byte_is_refused(tmp_path):
    file = tmp_path / "small"
    write_stored(file, "save", 1, {"gold": 5})
    whole = file.read_bytes()
    for at in range(len(whole)):
        file.write_bytes(whole[:at])
        with pytest.raises(DataError, match="cut short"):
            read_stored(file, "save", 1)
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :])
        with pytest.raises(DataError):
            read_stored(file, "save", 9)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda raw: raw[:-1], "cut short"),
        (lambda raw: b"", "cut short"),
        (lambda raw: raw + b"\n", "checksum"),
        (lambda raw: raw[:120] + bytes(20) + raw[140:], "checksum"),
        (lambda raw: raw.replace(b"save 2", b"save 3", 1), "newer Tilestep: it has format 3"),
        (lambda raw: raw.replace(b"save", b"recording", 1), "a Tilestep recording, not a save"),
        (lambda raw: b"\x89PNG\r\n", "not a Tilestep save"),
        (lambda raw: framed(b"{}"), "damaged"),
        (lambda raw: framed(gzip.compress(b"{}")), '"game_version" is missing'),
        (lambda raw: framed(gzip.compress(b"[]")), "not a mapping"),
        (lambda raw: framed(gzip.compress(b'{"a":1e999}')), "not a finite number"),
        (lambda raw: framed(gzip.compress(b"[" * 100_000)), "nested"),
        (lambda raw: framed(gzip.compress(b'{"a":' + b"[" * 200 + b"]" * 200 + b"}")), "nested"),
        (lambda raw: framed(gzip.compress(b"[" + b"[]," * 20_000_000, 1)), "lists and mappings"),
        (lambda raw: framed(gzip.compress(b" " * (_store.MAX_BYTES + 1), 1)), "more than 64 MB"),
    ],
)
def test_a_bad_file_changes_nothing(game, tmp_path, change, message):
    game.saves.save(1)
    file = tmp_path / "1.save"
    file.write_bytes(change(file.read_bytes()))
    refused(game, 1, message)
    assert message in game.saves.slots()[0].problem
    with pytest.raises(DataError, match="recording" if "recording" in message else message):
        check_file(file)


def test_an_empty_slot_and_another_games_save_change_nothing(tmp_path):
    refused(Game(tmp_path), 1, "cannot read the save")
    other = World()
    Floor(3, 3, name="hall", world=other)
    other.add_state("oxygen", Game(tmp_path))
    Saves(other, tmp_path).save(1)
    refused(Game(tmp_path), 1, 'does not fit this game.*"oxygen"')


@settings(max_examples=60)
@given(st.data())
def test_wrong_data_under_a_right_checksum_loads_or_changes_nothing(tmp_path_factory, data):
    game = Game(tmp_path_factory.mktemp("saves"))
    game.walk(RIGHT)
    path = game.saves.save(1).path
    holder = content = read_stored(path, "save", 2)[1]
    if data.draw(st.integers(0, 4)):
        holder = content["world"]["changes"]
    while True:
        key = data.draw(
            st.sampled_from(list(holder if type(holder) is dict else range(len(holder))))
        )
        if not (holder[key] and type(holder[key]) in (dict, list) and data.draw(st.integers(0, 3))):
            break
        holder = holder[key]
    holder[key] = data.draw(st.sampled_from([None, -1, 10**30, "x", [], {}, [[1]], 0.5]))
    write_stored(path, "save", 2, content)
    game.walk(RIGHT)
    before = game.world.hash()
    try:
        game.saves.load(1)
    except SaveError:
        assert game.world.hash() == before
    else:
        assert game.world.hash() != before


def test_a_recording_goes_on_from_a_save_in_another_world(game, tmp_path):
    Recorder(game.world, in_saves=True)
    game.tap(RIGHT)
    game.saves.save(1)
    other = Game(tmp_path)
    recorder = Recorder(other.world, in_saves=True)
    other.tap(DOWN)
    other.saves.load(1)
    other.tap(RIGHT)
    recorder.stop().save(file := tmp_path / "run")
    assert replay(file, Game(tmp_path).world).hash() == other.world.hash()
    assert check_file(file) == "a recording, 40 ticks, 4 inputs"
    assert check_file(tmp_path / "1.save").endswith("with a recording")


def test_watching_a_recording_leaves_the_players_saves_alone(tmp_path):
    played, watched = Game(tmp_path), Game(tmp_path)
    for game in (played, watched):
        game.hero.mover.config(auto_save=True)
        game.world.on_command("load", lambda game=game: game.saves.load("autosave"))
    recorder = Recorder(played.world)
    played.tap(RIGHT, DOWN)
    played.world.send("load")
    played.tap(RIGHT, RIGHT)
    recording = recorder.stop()
    played.saves.delete("autosave")
    playback = Playback(recording, watched.world)
    watched.world.advance(recording.seconds)
    assert playback.done and playback.mismatch is None and watched.saves.slots() == []


def test_check_sums_up_a_save_under_any_name(game, tmp_path):
    game.world.advance(65)
    os.rename(game.saves.save(1).path, tmp_path / "report.txt")
    assert check_file(tmp_path / "report.txt").endswith("1:05 played, 2 floors")
