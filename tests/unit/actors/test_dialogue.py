"""Inventories, dialogue files, and conversations played by commands."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilestep import (
    Command,
    Conversations,
    DataError,
    FaceDirection,
    Floor,
    Inventory,
    Realm,
    Steering,
    TimeLoopError,
    World,
    check_file,
    load_dialogues,
)

TEXT = """\
dialogues:
  smith:
    - Hello.
    - {say: Hi., speaker: You}
    - label: menu
      say: What now?
      choices:
        - text: Trade
          shop: {currency: coin, sells: {potion: 5}, buys: {pelt: 2}}
        - text: Here is the ore
          if: {ore: 2}
          unless: sword
          take: {ore: 2}
          give: sword
          event: forged
          then: [Take this.]
        - {text: Bye, goto: farewell}
    - goto: menu
  farewell:
    - if: sword
      then: Mind the edge.
      else: [Bring ore., goto: end]
    - {say: The door shuts., speaker: ""}
"""


class Game:
    def __init__(self, text=TEXT, name="smith", **items):
        self.world, self.bag = World(), Inventory(items)
        self.hero = (
            Floor(9, 9, world=self.world).add_layer("a").dynamic_layer.create_dynamic(1, 0, 0)
        )
        realm = Realm(self.world)
        realm.add_hero(self.hero)
        self.steering, self.talks = Steering.of(realm), Conversations.of(self.world)
        self.dialogues, self.said = load_dialogues("talk.yaml", text=text), []
        self.talks.add_hook(on_prompt=lambda p: self.said.append((p.speaker, p.text)))
        self.task = self.start(name)

    def start(self, name):
        task = self.world.spawn(self.talks.talk(self.dialogues[name], self.bag, "Smith"))
        self.world.tick()
        return task

    def answer(self, *indexes):
        for index in indexes:
            self.talks.answer(index)
            self.world.tick()
        return [choice.text for choice in self.talks.prompt.choices] if self.talks.prompt else None


def test_an_inventory_gives_all_or_nothing():
    bag = Inventory({"coin": 3, "air": 0})
    assert not bag.remove("coin", 4) and bag.snapshot() == {"coin": 3}
    assert bag.remove("coin", 3) and "coin" not in bag and list(bag) == []
    for change in (bag.add, bag.remove):
        with pytest.raises(ValueError, match="zero or more"):
            change("coin", -1)


def test_a_choice_is_hidden_until_its_condition_holds():
    game = Game(ore=1)
    assert game.answer(0, 0) == ["Trade", "Bye"]
    game.answer(1, 0)
    assert game.task.result() == ()
    assert game.said == [
        ("Smith", "Hello."),
        ("You", "Hi."),
        ("Smith", "What now?"),
        ("Smith", "Bring ore."),
    ]


def test_a_choice_takes_gives_and_tells_the_game():
    game = Game(ore=5)
    assert game.answer(0, 0, 1, 0) == ["Trade", "Bye"]
    game.answer(1, 0, 0)
    assert game.said[-2:] == [("Smith", "Mind the edge."), ("", "The door shuts.")]
    assert (game.task.result(), game.bag.snapshot()) == (("forged",), {"ore": 3, "sword": 1})


def test_a_choice_whose_items_went_meanwhile_gives_nothing():
    game = Game(ore=2)
    game.answer(0, 0)
    game.bag.remove("ore")
    assert game.answer(1) == ["Trade", "Bye"] and "sword" not in game.bag


def test_a_shop_trades_only_what_can_be_paid():
    game, trades = Game(coin=4, pelt=1), []
    game.talks.add_hook(on_trade=lambda *trade: trades.append(trade))
    assert game.answer(0, 0, 0) == ["Buy potion for 5 coin", "Sell pelt for 2 coin", "Leave"]
    assert [choice.enabled for choice in game.talks.prompt.choices] == [False, True, True]
    game.answer(0, 1, 1, 0, 0)
    assert trades == [("pelt", -1, 2), ("potion", 1, 5)]
    assert game.bag.snapshot() == {"coin": 1, "potion": 1}
    table = {"You have {count} {currency}.": "{currency}: {count} {x}", "coin": "{count}"}
    assert game.talks.prompt.translated(lambda t: table.get(t, t)).text == "{count}: 1 {x}"
    game.talks.leave()
    game.world.tick()
    assert game.talks.prompt.text == "What now?"


def test_a_double_press_answers_once():
    game = Game()
    game.talks.answer()
    game.world.send("dialogue.answer", game.talks.prompt.id, 0, tick=game.world.tick_count + 2)
    game.answer(0)
    game.world.advance(1)
    assert game.talks.prompt.text == "Hi."


@pytest.mark.parametrize("end", [lambda g: g.task.cancel(), lambda g: g.talks.leave()])
def test_the_hero_stands_until_it_ends_in_any_way(end):
    game, ended = Game(), []
    game.talks.add_hook(on_end=lambda dialogue: ended.append(dialogue.name))
    game.world.send("hero.press", FaceDirection.RIGHT)
    game.world.advance(0.5)
    assert game.hero.x == 0
    end(game)
    game.world.advance(0.1)
    assert ended == ["smith"] and game.talks.prompt is None and not game.talks.active
    game.world.send("hero.press", FaceDirection.RIGHT)
    game.world.advance(0.35)
    assert game.hero.x == 3


def test_conversations_wait_their_turn():
    game = Game()
    second, third = game.start("smith"), game.start("farewell")
    game.task.cancel()
    second.cancel()
    game.world.tick()
    assert game.talks.prompt.text == "Bring ore." and game.steering.locked
    game.answer(0)
    assert third.done() and not game.steering.locked


async def test_an_asyncio_task_can_talk_and_be_cancelled():
    world = World()
    talks = Conversations.of(world)
    task = asyncio.create_task(talks.talk(load_dialogues("t", text=TEXT)["smith"], Inventory()))
    await asyncio.sleep(0)
    world.tick()
    assert talks.prompt.text == "Hello."
    task.cancel()
    await asyncio.wait([task])
    assert talks.prompt is None and not talks.active


def test_a_loop_that_says_nothing_is_ended():
    game = Game("dialogues:\n  a: [{unless: key, goto: a}]", "a")
    with pytest.raises(TimeLoopError, match='dialogue "a"'):
        game.task.result()
    assert not game.steering.locked


@given(st.lists(st.integers(-1, 3), max_size=25))
def test_any_play_replays_and_conserves_worth(answers):
    game, again = (Game(coin=11, pelt=2, ore=2) for _ in range(2))
    with game.world.journal.collect() as changes:
        game.answer(*answers)
    for command in changes:
        if isinstance(command, Command):
            again.world.send(command.name, *command.args, tick=command.tick)
    for _ in answers:
        again.world.tick()
    assert (again.world.hash(), again.said) == (game.world.hash(), game.said)
    bag = game.bag
    assert bag.count("coin") + 5 * bag.count("potion") + 2 * bag.count("pelt") == 15


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("sya: Hi", 'unknown key "sya"; did you mean "say"?'),
        ("goto: strat", 'unknown label or dialogue "strat"; did you mean "start"?'),
        ("label: start", 'repeated label "start"; it is first on line 3'),
        ("{label: x, give: coin, goto: x}", "goes round for ever"),
        ("end", 'write "goto: end"'),
        ("choices: [a]", '"choices" needs "say"'),
        ("{say: a, else: b}", '"else" needs "if"'),
        ("if: key", "does nothing"),
        ("give: {coin: -1}", 'the count of "coin" must be a whole number'),
        ("{say: a, choices: [{goto: end}]}", 'a choice needs "text"'),
        ("shop: {sells: {a: 1}}", 'a shop needs "currency"'),
        ("shop: {currency: a, sells: {a: 1}}", "currency, so it has no price"),
        ("Well then: go", "put it in quotes"),
    ],
)
def test_a_fault_names_its_line(step, cause):
    with pytest.raises(DataError) as caught:
        load_dialogues(
            "t.yaml", text=f"dialogues:\n  a:\n    - {{label: start, say: Hi}}\n    - {step}\n"
        )
    (fault,) = caught.value.faults
    assert fault.line == 4 and cause in fault.cause


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = "\ufeff# Title\n\n" + TEXT.replace("say:", "Say:").replace("dialogues", "DIALOGUES")
    (path := tmp_path / "talk.yaml").write_bytes(text.replace("\n", "\r\n").encode())
    assert load_dialogues(path) == load_dialogues("t", text=TEXT)
    assert check_file(path) == "2 dialogues"


FORGE = """
dialogues:
  smith: [{say: Give me the ore., take: ore}, Clang!, {say: Here., give: sword}, Bye.]
  gift: [{give: sword}, {take: ore}, Bye.]
"""


@pytest.mark.parametrize("how", ["leave", "load"])
@pytest.mark.parametrize(
    ("name", "answers", "left"),
    [("smith", 1, "ore"), ("smith", 2, "ore"), ("smith", 3, "sword"), ("gift", 0, "sword")],
)
def test_a_talk_that_is_broken_off_takes_nothing_that_it_has_not_paid_for(how, name, answers, left):
    world, bag = World(), Inventory({"ore": 1})
    world.add_state("bag", bag)
    talks = Conversations.of(world)
    world.spawn(talks.talk(load_dialogues("d", text=FORGE)[name], bag))
    for _ in range(answers + 1):
        talks.answer()
        world.tick()
    assert "ore" not in bag
    talks.leave() if how == "leave" else world.restore(world.snapshot())
    world.tick()
    assert dict(bag) == bag.snapshot() == {left: 1} and not talks.active


def test_plain_text_is_said_as_one_line():
    world = World()
    talks = Conversations.of(world)
    world.spawn(talks.talk("Hello", Inventory(), "Ann"))
    world.tick()
    assert (talks.prompt.speaker, talks.prompt.text) == ("Ann", "Hello")
    with pytest.raises(TypeError, match="load_dialogues"):
        world.run(talks.talk(["Hello"], Inventory()))


@pytest.mark.parametrize("key", ["", "say: "])
@pytest.mark.parametrize(
    "line",
    ['"Hello," she said.', "*cough* Hello", "*cough*", "[sighs] Fine.", "'Tis cold.", "% off!"],
)
def test_a_line_that_yaml_trips_over_gets_the_advice_to_quote_it(key, line):
    with pytest.raises(DataError) as caught:
        load_dialogues("d", text=f"dialogues:\n  a:\n    - {key}{line}\n" + "    - More.\n" * 9)
    assert caught.value.faults[0].line == 3 and "double quotes" in caught.value.faults[0].cause


def test_an_inventory_reads_as_a_dict_and_tells_of_changes():
    bag, heard = Inventory({"ore": 2}), []
    bag.add_hook(on_change=lambda *change: heard.append(change))
    bag.add("gem")
    bag.remove("ore", 3)
    assert dict(bag) == {"gem": 1, "ore": 2} and bag.items() == [("gem", 1), ("ore", 2)]
    bag.restore({"gem": 1})
    assert heard == [("gem", 0, 1), ("ore", 2, 0)]
    assert Inventory() and {bag: 1}[bag]
