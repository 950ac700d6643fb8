"""A story in Python goes on from the same `await` after a load, an undo, a redo or a patch."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

import tilestep as ts
from harness.village import Village
from tilestep import story


@story
async def count_to(s, last):
    for n in range(1, last + 1):
        await s.say(f"{n}!")
    return last * 10


@story
async def smith(s):
    luck = s.random(1, 1000)
    if s.bag.take("ore"):
        await s.say("Clang!", speaker="smith")
        await s.move("smith", "to_anvil")
        s.at(5, 2).remove_tile()
        for _ in (0, 0):
            await s.wait(0.05)
        s.bag.give("sword")
    s.flags.price = await count_to(s, 2)
    while await s.choose(f"A map for {s.flags.price} gold?", "Yes", "No") == 0:
        s.flags.price *= 2
        s.bag.give("map")
        if s.flags.price > 50:
            break
    await s.teleport(2, 2, "cellar")
    s.flags.luck = luck


def ending(game):
    game.finish()
    flags = {name: game.flags[name] for name in game.flags}
    return game.bag, flags, (game.smith.x, game.smith.face_direction), game.layer.get_block(5, 2)


@pytest.mark.parametrize("timing", list(ts.Timing))
def test_it_ends_alike_from_a_save_made_at_any_tick(timing, caplog):
    def village():
        return Village(smith, bag={"ore": 1}, timing=timing)

    wanted, game = ending(village().start("smith")), village().start("smith")
    assert wanted[0] == {"map": 2, "sword": 1} and wanted[2:] == ((4, ts.FaceDirection.UP), 0)
    while game.stories.busy:
        other = village().load(game)
        assert other.talks.prompt == game.talks.prompt and other.steering.locked
        assert other.world.hash() == game.world.hash() or game.smith.mover.moving
        assert ending(other) == wanted and other.smith.walker.takes_turns
        game.answer()
    assert not game.steering.locked and not caplog.records


def test_it_goes_on_in_another_process(tmp_path):
    game = Village(smith, bag={"ore": 1})
    saves = ts.Saves(game.world, tmp_path)
    game.start("smith").answer().world.advance(0.15)
    saves.save("quick")
    code = (
        "import test_surviving as t; game = t.Village(t.smith, bag={'ore': 1});"
        f"t.ts.Saves(game.world, {str(tmp_path)!r}).load('quick'); print(t.ending(game))"
    )
    here = Path(__file__).parent
    code = f"import sys; sys.path += {[str(here), str(here.parents[1])]}; {code}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (str(ending(game)), "")


def test_undo_goes_to_the_open_choice_and_then_to_before_the_story_and_redo_returns():
    @story
    async def chest(s):
        s.bag.give(["gem", "coin"][await s.choose("Which?", "Gem", "Coin")])
        await s.say("Yours.")

    game = Village(chest).walk("down").answer(1)
    seen = []
    for step in (game.undo.undo, game.undo.undo, game.undo.redo, game.undo.redo):
        assert step()
        seen.append((game.line, game.bag))
    assert seen == [("Which?", {}), (None, {}), ("Which?", {}), ("Yours.", {"coin": 1})]


def test_a_recording_with_a_load_in_mid_story_replays():
    game = Village(smith, bag={"ore": 1})
    recorder = ts.Recorder(game.world)
    game.start("smith").answer().world.advance(0.2)
    game.load(game).finish()
    other = Village(smith, bag={"ore": 1})
    ts.replay(recorder.stop(), other.world)
    assert other.world.hash() == game.world.hash()


def forge(words="Clang!", price=1, extra=False):
    @story
    async def forge(s):
        if s.tile != "" or not s.bag.take("ore", price):
            return
        s.set_tile("plate")
        s.bag.give("hilt")
        s.flags.forged += 1
        if extra:
            await s.wait(0.1)
        await s.say(words.format(s=s))
        s.bag.give("blade")

    return forge


def test_after_a_patch_of_its_text_it_goes_on(caplog):
    old = Village(forge(), bag={"ore": 3}).start("forge")
    new = Village(forge("Bang, number {s.flags.forged}!")).load(old)
    assert new.finish() == ["Bang, number 1!"] and not caplog.records
    assert new.bag == {"ore": 2, "hilt": 1, "blade": 1}


@pytest.mark.parametrize(("patch", "ore"), [({"price": 2}, 1), ({"extra": True}, 2)])
def test_after_a_patch_of_its_logic_it_starts_again_and_nothing_is_lost_or_doubled(
    patch, ore, caplog
):
    new = Village(forge(**patch)).load(Village(forge(), bag={"ore": 3}).start("forge"))
    assert new.finish() == ["Clang!"] and "has changed since this save" in caplog.text
    assert (new.bag, new.flags.forged) == ({"ore": ore, "hilt": 1, "blade": 1}, 1)


def test_what_the_player_has_spent_is_not_given_again():
    old = Village(forge(), bag={"ore": 3}).start("forge")
    old.stories.bag.remove("hilt")
    new = Village(forge(price=2)).load(old)
    new.finish()
    assert new.bag == {"ore": 1, "blade": 1}


def test_a_story_that_a_patch_has_removed_gives_back_what_it_took(caplog):
    new = Village().load(Village(forge(), bag={"ore": 3}).start("forge"))
    assert (new.bag, new.stories.running, new.layer.get_block(0, 0)) == ({"ore": 3}, (), 0)
    assert "no longer exists" in caplog.text and not new.steering.locked


def test_what_came_before_a_goto_is_final():
    @story
    async def first(s):
        s.bag.give("letter")
        s.goto("forge")

    new = Village(first, forge(price=2)).load(
        Village(first, forge(), bag={"ore": 3}).start("first")
    )
    new.finish()
    assert new.bag == {"letter": 1, "ore": 1, "hilt": 1, "blade": 1}


@story(background=True)
async def bell(s):
    while True:
        for pause in (0.02, 0.02, 0.04):
            await s.wait(pause)
            s.flags.rung += s.random(1, 2)


@story(background=True)
async def clock(s, hour=0):
    await s.wait(0.02)
    s.flags.rung = hour
    s.goto(clock, hour=hour + 1)


BELL = """
stories:
  chime:
    background: true
    steps: [{while: true, then: [wait: 0.02, set: "flags.rung += random(1, 2)", wait: 0.04]}]
"""


@pytest.mark.parametrize("name", ["bell", "clock", "chime"])
def test_a_story_that_runs_for_ever_does_not_make_saves_grow(name):
    game, sizes = Village(bell, clock, BELL).start(name), []
    for _ in range(10):
        game.world.advance(1.05)
        sizes.append(len(json.dumps(game.stories.snapshot())))
    assert max(sizes) < 1000 and game.flags.rung > 100 and not game.steering.locked
    other = Village(bell, clock, BELL).load(game)
    for it in (game, other):
        it.world.advance(1)
    assert other.world.hash() == game.world.hash()


def test_a_loop_with_a_changing_price_shows_the_right_one_after_a_load():
    @story
    async def stall(s):
        while True:
            await s.choose(f"{s.flags.price} gold?", "Yes")
            s.flags.price += 1

    game = Village(stall).start("stall").answer(*[0] * 50)
    assert Village(stall).load(game).line == "50 gold?"
    assert len(json.dumps(game.stories.snapshot())) < 600


def test_a_loop_that_cannot_be_cut_says_so(caplog, monkeypatch):
    monkeypatch.setattr("tilestep.stories._run.LONG_LOG", 20)

    @story
    async def counter(s):
        for _ in range(30):
            await s.wait(0.01)

    Village(counter).start("counter").finish()
    assert len(caplog.records) == 1 and "makes saves grow" in caplog.text


def test_several_run_at_once_and_keep_their_turns_at_the_box():
    @story
    async def crowd(s):
        s.start("bell")
        s.start(count_to, last=2)
        await s.wait(0.1)
        await s.say("Me too.")

    game = Village(crowd, count_to, bell).start("crowd")
    game.world.advance(0.2)
    other = Village(crowd, count_to, bell).load(game)
    assert other.finish() == game.finish() == ["1!", "2!", "Me too."]
    other.stories.stop(bell)
    other.world.tick()
    assert (game.stories.running, other.stories.running) == (("bell",), ())


@dataclass
class Purse:
    gold: int = 0


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.layer.set_block(1, 3, 3),
        lambda game: game.stories.bag.add("gem"),
        lambda game: setattr(game.flags, "met", True),
        lambda game: setattr(game.purse, "gold", 5),
        lambda game: game.world.random.random(),
        lambda game: game.smith.step(ts.FaceDirection.UP),
    ],
)
def test_a_change_past_s_is_reported_at_its_line(change, caplog):
    @story
    async def cheat(s):
        await s.wait(0)
        change(game)
        await s.wait(0)

    @story
    async def honest(s):
        s.do(lambda: change(game) and None)

    for it in (honest, cheat):
        game = Village(it)
        game.purse = Purse()
        game.world.add_state("purse", game.purse)
        game.start(it.name).finish()
        assert len(caplog.records) == (it is cheat)
    lines = change.__code__.co_firstlineno, cheat.function.__code__.co_firstlineno + 3
    assert caplog.records[0].message.startswith(tuple(f"{__file__}:{n}: " for n in lines))


def test_awaiting_anything_else_fails_at_its_line_and_takes_nothing(caplog):
    @story
    async def nap(s):
        s.bag.take("ore")
        await game.world.sleep(1)

    game = Village(nap, bag={"ore": 1})
    game.start("nap")
    assert f":{nap.function.__code__.co_firstlineno + 3}: a story can await only" in caplog.text
    assert game.bag == {"ore": 1} and not game.stories.busy


def test_a_finally_block_does_not_act_when_a_load_ends_the_run():
    @story
    async def loan(s):
        try:
            await s.say("Hold this.")
        finally:
            s.bag.give("tip")

    game = Village(loan).start("loan")
    game.load(game).finish()
    assert game.bag == {"tip": 1}


def test_leaving_skips_lines_but_loses_nothing_and_a_question_stays():
    game = Village(smith, bag={"ore": 1}).start("smith")
    for _ in range(60):
        game.talks.leave()
        game.world.tick()
    assert game.bag == {"sword": 1} and game.line == "A map for 20 gold?"


def test_a_story_that_was_not_added_says_how():
    with pytest.raises(LookupError, match="so that a load finds it"):
        Village().stories.start(smith)


@pytest.mark.parametrize("runs", [3, [3], [{"story": "smith"}]])
def test_a_damaged_save_is_refused_and_the_story_goes_on(runs):
    game = Village(smith, bag={"ore": 1}).start("smith")
    snapshot = game.world.snapshot()
    snapshot["state"]["stories"]["runs"] = runs
    with pytest.raises(ValueError, match="must be"):
        game.world.restore(snapshot)
    assert game.line == "Clang!"


def test_a_stat_that_a_patch_adds_is_there_after_a_load():
    old, new = Village(), Village()
    old.stories.stats.hp = new.stories.stats.hp = 9
    old.stories.stats.hp, new.stories.stats.mana = 4, 7
    assert (new.load(old).stories.stats.hp, new.stories.stats.mana) == (4, 7)


def test_a_story_that_is_stopped_before_it_begins_is_gone():
    game = Village(smith)
    game.stories.start(smith).cancel()
    game.world.tick()
    assert not game.stories.busy and game.line is None
