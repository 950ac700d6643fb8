"""A bump that changes nothing is no move, and makes no autosave."""

from dataclasses import dataclass

import pytest

import tilestep as ts
from tilestep import FaceDirection
from tilestep.history._replay.recording import as_data, from_data

LEFT, UP, RIGHT, DOWN = tuple(FaceDirection)[1:5]
LOCKED = ts.load_dialogues("d.yaml", text="dialogues: {locked: [It is locked.]}")["locked"]


@dataclass
class Purse:
    gold: int = 0


class Game:
    """The hero has taken one step, and has a door below him."""

    def __init__(self, folder, handler):
        self.world, self.purse, self.written = ts.World(), Purse(), []
        self.world.add_state("purse", self.purse)
        door = ts.TileRule(solid=True, on_hit="door", on_interact="door")
        self.realm = ts.Realm(self.world, ts.RuleBook({1: door}))
        self.things = ts.Floor(world=self.world).add_layer("things", [[0, 0, 0], [0, 1, 0]])
        self.hero = self.realm.add_hero(self.things.dynamic_layer.create_dynamic(9, 0, 0))
        self.guard = self.realm.add(self.things.dynamic_layer.create_dynamic(8, 2, 1))
        self.hero.mover.config(auto_save=True)
        self.realm.on_trigger("door", lambda _: handler(self))
        ts.Steering.of(self.realm)
        self.talks, self.undo = ts.Conversations.of(self.world), ts.Undo.of(self.world)
        self.saves = ts.Saves(self.world, folder)
        self.saves.add_hook(on_save=lambda _, slot: self.written.append(slot.name))

    def send(self, *commands):
        for command in commands:
            self.world.send(*command)
        for _ in range(20):
            self.world.tick()
            self.talks.answer()

    def tap(self, *ways):
        for way in ways:
            self.send(("hero.press", way), ("hero.release", way))


def later(work):
    async def wait(game):
        await game.world.sleep(0.1)
        work(game)

    return lambda game: game.world.spawn(wait(game)) and None


def pay(game):
    game.purse.gold += 1


IDLE = [bool, later(bool), lambda game: game.talks.talk(LOCKED, ts.Inventory())]
CHANGES = [
    pay,
    later(pay),
    lambda game: game.things.set_block(0, 1, 1),
    lambda game: game.world.random.random(),
    lambda game: game.hero.tile.set_num(7),
    lambda game: game.guard.mover.pause(5).loop().start() and None,
    lambda game: game.guard.tile.set_face_direction(LEFT),
]


@pytest.mark.parametrize("handler", IDLE)
def test_leaning_on_a_locked_door_leaves_no_trace(tmp_path, handler):
    game = Game(tmp_path, handler)
    game.tap(RIGHT, RIGHT)
    game.undo.undo()
    game.tap(DOWN, DOWN)
    game.send(("hero.interact",))
    assert game.written == [] and game.undo.can_redo
    assert game.undo.undo() and game.hero.tile.x == 0 and not game.undo.can_undo


@pytest.mark.parametrize("handler", CHANGES)
def test_a_bump_that_changes_anything_is_a_move_with_a_save_from_before_it(tmp_path, handler):
    game = Game(tmp_path, handler)
    game.tap(RIGHT, DOWN)
    assert game.undo.undo() and game.hero.tile.x == 1 and game.undo.can_undo
    game.tap(DOWN)
    game.saves.load("autosave")
    assert (game.purse.gold, game.things.get_block(1, 1), game.hero.tile.num) == (0, 1, 9)


def test_by_turns_a_bump_spends_a_turn_and_so_is_a_move(tmp_path):
    game = Game(tmp_path, bool)
    game.realm.timing = ts.Timing.TURNS
    game.tap(RIGHT, DOWN)
    assert game.undo.undo() and (game.hero.tile.x, game.realm.turn) == (1, 1)


@pytest.mark.parametrize(("edition", "x"), [(1, 1), (2, 0)])
def test_a_recording_plays_under_the_rules_that_it_was_made_under(tmp_path, edition, x):
    game, twin = Game(tmp_path, bool), Game(tmp_path, bool)
    game.world.scheduler.edition = edition
    recorder = ts.Recorder(game.world)
    game.tap(RIGHT, DOWN)
    game.send(("history.undo",))
    data = as_data(recorder.stop())
    if edition == 1:
        del data["editions"]
    assert ts.replay(from_data(data), twin.world).hash() == game.world.hash()
    assert twin.hero.tile.x == x and twin.world.scheduler.edition == 2
