"""Recording and playing back, without the engine."""

import inspect
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from tilestep.cli import main
from tilestep.history._replay.recording import as_data
from tilestep.history._store import write_stored

KEPT = Path(__file__).parent / "recordings"
ACTORS = ts.load_actors(
    "a.yaml", text="monsters:\n  slime: {max_hp: 9}\nplayers:\n  knight: {max_hp: 500}"
)
TALKS = """
dialogues:
  smith:
    - say: What will it be?
      choices:
        - {text: Ore, then: [{give: ore}]}
        - {text: Coal, then: [{give: coal}]}
"""
STAGE = (
    "map cave\nworld 900 400\ncamera 0 0 900 400\nplayer_spawn 120 200\ncollision 0 320 900 80\n"
)


class Part:
    def __init__(self, **data):
        self.data = data

    def snapshot(self):
        return self.data

    def restore(self, data):
        self.data = data


class Game:
    """A knight, two slimes, a purse that a command fills by chance, and a large ledger."""

    def __init__(self, seed=3):
        self.world = world = ts.World(seed)
        realm = ts.Realm(world)
        self.layer = ts.Floor(name="yard", world=world).add_layer("all", np.zeros((8, 8), int))
        tiles = self.layer.dynamic_layer
        self.knight = ts.spawn_actor(realm, tiles.create_dynamic(2, 1, 1), ACTORS["knight"])
        for y in (5, 7):
            ts.spawn_actor(realm, tiles.create_dynamic(3, 6, y), ACTORS["slime"])
        ts.Steering.of(realm)
        self.purse, self.ledger = Part(coins=0), Part(rows=[0] * 900)
        world.add_state("purse", self.purse)
        world.add_state("ledger", self.ledger)
        world.on_command("dig", self.dig)

    def dig(self):
        self.purse.data = {"coins": self.purse.data["coins"] + self.world.random.randrange(1, 99)}

    def play(self, *commands, pause=0.31):
        for command in commands:
            self.world.send(*command)
            self.world.advance(pause)


def record(**options):
    game = Game()
    recorder = ts.Recorder(game.world, **options)
    game.play(("hero.walk_to", 4, 2), ("dig",), ("hero.walk_to", 0, 4), ("dig",))
    return recorder.stop()


def run_at(world, recording, fps):
    playback = ts.Playback(recording, world)
    while not playback.done:
        world.advance(1 / fps)
    return playback


DEEDS = st.one_of(
    st.tuples(st.just("hero.walk_to"), st.integers(0, 7), st.integers(0, 7)),
    st.tuples(st.sampled_from(["hero.press", "hero.release"]), st.integers(1, 4)),
    st.tuples(st.sampled_from(["dig", "history.undo", "history.redo", "history.restart"])),
    st.tuples(st.sampled_from(["save", "load", "load inside", "undo outside", "lock"])),
)


@settings(max_examples=25, deadline=None)
@given(st.lists(st.tuples(DEEDS, st.floats(0, 0.3)), max_size=14), st.sampled_from([7, 30, 144]))
def test_any_play_replays_at_any_frame_rate(tmp_path_factory, deeds, fps):
    game, other = Game(), Game()
    world, saved = game.world, game.world.snapshot()
    undo, recorder = ts.Undo.of(world), ts.Recorder(world, exact=fps == 30)
    world.on_command("load inside", lambda: world.restore(saved))
    other.world.on_command("load inside", lambda: None)
    for deed, pause in deeds:
        if deed == ("save",):
            saved = world.snapshot()
        elif deed == ("load",):
            world.restore(saved)
        elif deed == ("undo outside",):
            undo.undo()
        elif deed == ("lock",):
            with ts.Steering.of(ts.Realm.of(world)).lock():
                world.advance(pause)
        else:
            world.send(*deed)
        world.advance(pause)
    path = tmp_path_factory.getbasetemp() / "any.replay"
    recorder.stop().save(path)

    assert ts.load_recording(path) == recorder.recording
    playback = run_at(other.world, ts.load_recording(path), fps)
    assert (playback.mismatch, playback.hash) == (None, world.hash())


def test_dialogue_choices_replay():
    def build():
        world, bag = ts.World(), ts.Inventory()
        smith = ts.load_dialogues("d.yaml", text=TALKS)["smith"]
        world.spawn(ts.Conversations.of(world).talk(smith, bag))
        return world, bag

    world, _ = build()
    recorder = ts.Recorder(world)
    world.tick()
    ts.Conversations.of(world).answer(1)
    world.advance(0.1)
    other, bag = build()
    ts.replay(recorder.stop(), other)
    assert bag.snapshot() == {"coal": 1}


def test_a_playback_ignores_the_player_until_its_end():
    game, ended = Game(), []
    playback = ts.Playback(record(), game.world)
    playback.add_hook(on_end=ended.append)
    while not playback.done:
        game.play(("dig",), pause=1 / 60)
    assert ended == [playback] and playback.mismatch is None
    before = game.purse.data["coins"]
    game.play(("dig",))
    assert game.purse.data["coins"] > before


@pytest.mark.parametrize(
    ("part", "fault"),
    [
        ("purse", lambda game: game.purse.data.update(coins=-1)),
        ("floor:yard", lambda game: game.layer.set_block(9, 7, 0)),
        ("random", lambda game: game.world.random.random()),
        ("ids", lambda game: game.world.new_id()),
        ("extra", lambda game: game.world.add_state("extra", Part())),
        ("purse", lambda game: game.world.remove_state("purse")),
    ],
)
def test_a_mismatch_names_the_first_tick_and_the_part(part, fault):
    game = Game()
    game.world.add_hook(on_tick=lambda world: world.tick_count == 33 and fault(game))
    with pytest.raises(ts.ReplayMismatch, match=f'tick 33 .* "{part}"') as caught:
        ts.replay(record(), game.world)
    assert (caught.value.tick, caught.value.parts) == (33, (part,))


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("tick", [33, 74])
def test_a_large_part_is_caught_within_a_range_or_exactly(exact, tick):
    game = Game()
    game.world.add_hook(on_tick=lambda it: it.tick_count == tick and game.ledger.data.update(a=1))
    with pytest.raises(ts.ReplayMismatch, match='"ledger"') as caught:
        ts.replay(record(exact=exact), game.world)
    found = caught.value
    assert found.agreed < tick <= found.tick
    assert found.tick - found.agreed <= (1 if exact else 30)


def test_an_unused_part_and_keys_of_mixed_kinds_make_no_mismatch():
    world, other = ts.World(), ts.World()
    for each in (world, other):
        each.add_state("doors", doors := Part())
        doors.data = {1: 2, "a": 3}
    recorder = ts.Recorder(world)
    world.advance(0.1)
    ts.Conversations.of(world)
    world.advance(0.1)
    assert ts.replay(recorder.stop(), other).hash() == world.hash()


def test_another_start_is_told_on_the_first_tick():
    game = Game()
    game.layer.set_block(9, 7, 0)
    with pytest.raises(ts.ReplayMismatch, match=r'tick 1 .* "floor:yard"; is the world set up'):
        ts.replay(record(), game.world)
    with pytest.raises(ValueError, match="the seed 3, and this world 4"):
        ts.replay(record(), Game(4).world)


def test_a_command_that_the_game_has_lost_is_a_mismatch():
    game = Game()
    del game.world.command_queue._handlers["dig"]
    with pytest.raises(ts.ReplayMismatch, match=r'tick 19 .* no command "dig"'):
        ts.replay(record(), game.world)


def test_a_recording_may_begin_in_mid_game():
    game = Game()
    game.play(("dig",), ("hero.walk_to", 5, 1))
    recorder = ts.Recorder(game.world)
    game.play(("hero.walk_to", 0, 3), ("dig",))
    assert ts.replay(recorder.stop(), Game(9).world).hash() == game.world.hash()


def test_saving_inside_a_tick_includes_that_tick(tmp_path):
    game = Game()
    recorder = ts.Recorder(game.world)
    game.world.on_command("dig", lambda: (recorder.save(tmp_path / "won"), game.dig()))
    game.play(("dig",), pause=1 / 60)
    assert ts.load_recording(tmp_path / "won").hash == game.world.hash()
    assert ts.replay(tmp_path / "won", Game().world).hash() == game.world.hash()


def test_a_run_goes_on_through_a_save_into_a_new_world(tmp_path):
    first, second, watcher = Game(), Game(), Game()
    ts.Recorder(first.world, in_saves=True)
    first.play(("dig",), ("hero.walk_to", 5, 1))
    ts.Saves(first.world, tmp_path).save("a")

    recorder = ts.Recorder(second.world, in_saves=True)
    second.play(("dig",), pause=0.1)
    ts.Saves(second.world, tmp_path).load("a")
    second.play(("hero.walk_to", 0, 3))
    recording = recorder.stop()

    assert [name for _, name, _ in recording.inputs] == ["dig", "hero.walk_to", "hero.walk_to"]
    assert ts.replay(recording, watcher.world).hash() == second.world.hash()


def test_the_debug_mode_reports_changes_from_outside_with_their_place(caplog):
    game = Game()
    recorder = ts.Recorder(game.world, debug=True)
    game.layer.set_block(9, 7, 1)  # The set-up is not over.
    game.play(("hero.walk_to", 2, 2), ("dig",))
    game.world.restore(game.world.snapshot())
    game.play(("dig",))
    assert recorder.outside_changes == []

    line = inspect.currentframe().f_lineno
    game.layer.set_block(9, 7, 0)
    game.knight.entity.tile.mover.step(ts.FaceDirection.UP).start()
    game.purse.data["coins"] = 1000
    game.world.tick()
    found = {it.part: it.place for it in recorder.outside_changes}
    assert found["floor:yard"] == f"{__file__}:{line + 1}"
    assert found["coroutines"] == f"{__file__}:{line + 2}"
    assert found["purse"] is None
    assert '"purse" was changed from outside a tick' in caplog.text


def test_a_stage_is_built_from_the_recording(tmp_path):
    (tmp_path / "cave.map").write_text(STAGE)
    world = ts.World(5)
    ts.StagePlay(ts.Realm(world), ts.load_stage(tmp_path / "cave.map"), cell_size=16).add_runner()
    recorder = ts.Recorder(world, "cave.map")
    for command in (("runner.run", 1.0), ("runner.jump", True), ("runner.run", -0.4)):
        world.send(*command)
        world.advance(0.4)
    recorder.save(tmp_path / "cave.replay")
    assert ts.replay(tmp_path / "cave.replay").hash() == world.hash()


def test_a_recording_of_version_1_gives_its_hash_under_another_hash_seed():
    done = subprocess.run(
        [sys.executable, "-m", "tilestep.cli", "replay", KEPT / "version_1.replay"],
        env={**os.environ, "PYTHONHASHSEED": "4242"},
        capture_output=True,
        text=True,
    )
    recording = ts.load_recording(KEPT / "version_1.replay")
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{recording.hash}\n", "")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": "gone.xsb"}, "cannot read the recording's start"),
        ({"start": "/other/project/main.tscn"}, "needs a res:// path"),
        ({"start": "res://../main.tscn"}, "needs a res:// path"),
        ({"start": __file__}, "starts from a scene, a Sokoban file or a stage"),
        ({"start": None}, "names no start"),
        ({"level": 99}, "99"),
        ({"level": 2}, "tick 1 "),
        ({"inputs": []}, "differs from the recording"),
        ({"inputs": [[0, "x"]]}, 'a tick in "inputs"'),
        ({"ticks": 10**12}, '"ticks" must be from'),
        ({"checks": "?"}, "damaged"),
        ({"tracks": []}, "a track that the recording lacks"),
        ({"snapshots": [{}]}, "load does not fit this game"),
        ({"hash": "0"}, "differs from the recording"),
    ],
)
def test_the_command_tells_what_is_wrong(tmp_path, capsys, change, message):
    data = as_data(ts.load_recording(KEPT / "version_1.replay"))
    start = {"start": str(KEPT / data["start"])}
    write_stored(tmp_path / "bad", "recording", 1, data | start | change)
    assert main(["replay", str(tmp_path / "bad")]) == 1
    out, err = capsys.readouterr()
    assert not out and message in err


def test_a_cut_or_newer_file_is_refused(tmp_path):
    whole = (KEPT / "version_1.replay").read_bytes()
    newer = whole.replace(b"recording 1", b"recording 2", 1)
    for content, message in ((whole[:-9], "cut short"), (newer, "newer")):
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(ts.DataError, match=message):
            ts.replay(tmp_path / "bad")


def test_a_recording_under_user_finds_the_level_beside_it(tmp_path, monkeypatch):
    (tmp_path / "project.godot").write_text('[application]\nconfig/name="Boxes"\n')
    monkeypatch.setenv("TILESTEP_PROJECT", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("APPDATA", str(tmp_path))
    level = tmp_path / "godot" / "app_userdata" / "Boxes" / "one.xsb"
    level.parent.mkdir(parents=True)
    level.write_text("######\n#@$ .#\n######\n")
    world = ts.SokobanGame(ts.load_sokoban(level)).world
    recorder = ts.Recorder(world, "one.xsb")
    world.send("hero.press", ts.FaceDirection.RIGHT)
    world.advance(0.5)
    recorder.stop().save("user://one.replay")
    assert ts.replay("user://one.replay").hash() == world.hash()
