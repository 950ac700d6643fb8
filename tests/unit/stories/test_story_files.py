"""Stories as data: the commands, what they hang on, and the faults of their files."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts
from harness.village import ACTORS, Village

SHOW = """
stats: {gold: 30, hp: 5}
flags: {price: 10}
commands: [cheer]
functions: [double]
items:
  potion: {name: Red potion, picture: red.png, stack: 2, can_use: stats.hp < 9, use: [set: stats.hp += 4]}
  lamp: {use: greet, keep: true}
stories:
  greet:
    args: {name: you}
    steps: ["Hello, {name}. {{Wow}}"]
  show:
    - {camera: smith, sound: bell}
    - {say: Look., speaker: Ann, portrait: ann}
    - {call: greet, with: {name: "{double(flags.price)}"}}
    - while: flags.n < 5
      set: flags.n += 1
      then: [{if: flags.n == 3, break: true, else: [wait: 0.02]}]
    - {move: smith, to: [3, 2]}
    - {at: [2, 0], add_figure: spook, tile: ghost}
    - {move: spook, plan: [up: 2], remove_figure: spook}
    - {each: neighbour, at: [4, 2], where: "tile() == 'wall'", set_tile: plate}
    - {each: cell, where: "tile() == 'chest'", remove_tile: here}
    - remove_tile: [0, 3]
    - {give: {potion: 5, coin: flags.n}, take: coin}
    - cheer: {times: 2, who_for: "Ann {flags.n}"}
    - {teleport: {floor: cellar, to: [1, 1], face: left}, event: done}
    - goto: end
    - Never said.
  stall:
    - say: "A map for {flags.price} gold?"
      choices:
        - {text: Secret, if: bag.lamp}
        - {text: Buy, enabled: stats.gold >= flags.price, give: map, set: [stats.gold -= flags.price, flags.price *= 3], goto: stall}
        - {text: Wares, shop: {currency: gold, sells: {potion: flags.price // 10}, buys: {map: 4}}}
        - {text: Bye, cancel: true}
"""  # noqa: E501


@ts.story
def cheer(s, times, who_for):
    s.flags.cheer = who_for * times


def show(**options):
    game = Village(SHOW, cheer, **options)
    game.stories.functions["double"] = lambda n: 2 * n
    return game


@pytest.mark.parametrize("loads", [False, True])
def test_every_command(loads, caplog):
    game, heard, said = show(), [], []
    game.talks.add_hook(on_sound=heard.append, on_event=heard.append)
    game.start("show")
    assert game.stories.focus is game.smith
    assert (game.talks.prompt.speaker, game.talks.prompt.portrait) == ("Ann", "ann")
    for tick in range(200):
        if loads and tick % 7 < 2:
            game.load(game)
        said += filter(None, [game.line])
        game.answer()
    assert said == ["Look.", "Hello, 20. {Wow}"] and heard == ["bell", "done"]
    assert game.bag == {"potion": 2, "coin": 2} and game.flags.cheer == "Ann 3Ann 3"
    assert (game.smith.x, game.layer.get_block(5, 2), game.layer.get_block(0, 1)) == (3, 2, 0)
    assert len(game.layer.dynamic_layer.by_id()) == 1 and game.stories.focus is None
    assert game.stories.visited("cellar") and game.hero.face_direction is ts.FaceDirection.LEFT
    assert not caplog.records


def test_options_are_hidden_or_greyed_and_a_shop_trades_in_a_stat():
    def offers():
        return [(it.text, it.enabled) for it in game.talks.prompt.choices]

    game = show().start("stall").answer(0)
    assert offers() == [("Buy", False), ("Wares", True), ("Bye", True)]
    table = {"A map for {flags.price} gold?": "{flags.price}?"}
    assert game.talks.prompt.translated(lambda text: table.get(text, text)).text == "30?"
    game.answer(0, 1, 0, 0, 1).load(game)
    assert offers()[:2] == [("Buy Red potion for 3 gold", False), ("Sell map for 4 gold", False)]
    assert game.line == "You have 18 gold." and game.bag == {"potion": 2}
    game.talks.leave()
    game.world.tick()
    assert not game.stories.busy


def test_an_item_is_used_up_unless_it_is_kept_and_that_can_be_undone():
    game = show(bag={"potion": 2, "lamp": 1})
    for item in ("potion", "potion", "lamp"):
        game.stories.use(item)
        game.world.tick()
    assert game.finish() == ["Hello, you. {Wow}"] and not game.stories.can_use("potion")
    assert (game.bag, game.stories.stats.hp) == ({"potion": 1, "lamp": 1}, 9)
    assert game.undo.undo() and game.undo.undo() and game.bag["potion"] == 2


HUNG = """
stories:
  plate: {args: [power], steps: [set: flags.power += power]}
  special: {on: chest, at: [0, 1], floor: village, once: true, steps: ["A {who}!"]}
  usual: {on: chest, steps: [Empty.]}
  thanks: {on: talk, who: smith, when: flags.power, steps: [Thanks.]}
  plea: {on: talk, who: smith, steps: [Step on the plate.]}
  below: {on: arrive, floor: cellar, once: true, steps: [Dark here.]}
  slain: {on: defeat, who: bat, steps: ["Fell at {here.x}."]}
  hum: {when: flags.power > 5, steps: [set: flags.hums += 1]}
"""


def test_a_story_hangs_on_a_tile_and_on_a_condition_coming_true():
    game = Village(HUNG).walk("right", "left", "right", "left", "right")
    assert (game.flags.power, game.flags.hums) == (9, 1)
    game.load(game).flags.power = 0
    game.walk("left", "right", "left", "right")
    assert game.flags.hums == 2


def test_a_story_with_no_wait_does_not_break_a_stride():
    game = Village(HUNG)
    game.world.send("hero.press", ts.FaceDirection.RIGHT)
    game.world.advance(0.45)
    assert game.hero.x == 4 and game.flags.power == 3


def test_the_first_page_that_fits_answers():
    game = Village(HUNG)
    assert [game.walk("down").finish() for _ in range(2)] == [["A chest!"], ["Empty."]]
    game.hero.set_pos(1, 1)
    for power, line in ((0, "Step on the plate."), (1, "Thanks.")):
        game.flags.power = power
        game.walk("down").world.send("hero.interact")
        game.world.tick()
        assert game.talks.prompt.speaker == "Smith" and game.finish() == [line]
    assert game.smith.face_direction is ts.FaceDirection.UP


def test_a_story_hangs_on_a_defeat_and_on_a_first_arrival():
    game = Village(HUNG)
    tile = game.layer.dynamic_layer.create_dynamic(7, 4, 0)
    ts.spawn_actor(game.realm, tile, ACTORS["bat"]).take_damage(999)
    assert game.finish() == ["Fell at 4."]
    for lines in (["Dark here."], []):
        game.hero.walker.change_floor("village", 0, 2)
        assert game.walk("down").finish() == lines


def test_a_dialogue_file_is_a_story_file_too():
    text = """
    dialogues:
      smith:
        - label: menu
          say: What now?
          choices:
            - {text: Forge, if: ore, take: ore, then: [Clang!, give: sword], goto: menu}
            - {text: Trade, shop: {currency: coin, buys: {sword: 7}}}
    """
    game = Village(text, bag={"ore": 1}).start("smith").answer(0)
    other = Village(text).load(game)
    assert other.line == "Clang!" and other.answer(0, 0, 0, 1).bag == {"coin": 7}
    assert not other.stories.busy


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("{if: gold > 5, say: Hi}", "write flags.gold, stats.gold, bag.gold"),
        ("{if: flags.a = 5, say: Hi}", 'compare with "=="'),
        ("{if: flag.a, say: Hi}", 'did you mean "flags"'),
        ("{if: __import__('os'), say: Hi}", "unknown function"),
        ("{if: flags.a.b, say: Hi}", "not allowed"),
        ("set: flags.a = 9 ** 9 ** 9", "not allowed"),
        ("set: flags.a = 1 / 2", 'divide with "//"'),
        ("set: bag.key += 1", 'use "give" and "take"'),
        ("set: stats.glod = 1", 'did you mean "gold"'),
        ("set: flags.a = " + "-" * 500 + "1", "nested more than"),
        ('"It costs {flags.a"', "lone brace"),
        ("{say: Hello, friend.}", "a comma ends a value"),
        ("give: 5 coin", "{coin: 5}"),
        ("Ann: Hello", "put it in quotes"),
        ("Smith: Hello", "put it in quotes"),
        ("sya: Hello", 'did you mean "say"'),
        ("{give: coin, count: 3}", "give: {coin: 5}"),
        ("{if: sword in bag, say: Hi}", 'as in "bag.sword"'),
        ("call: tale2", 'did you mean "tale"'),
        ("{call: tale, with: {n: 1}}", "unknown argument"),
        ("break", 'in no "while"'),
        ("move: smith", 'either "plan" or "to"'),
        ("{move: smith, plan: [rigth]}", 'did you mean "right"'),
        ("{wait: 1, speaker: Ann}", 'needs "say"'),
    ],
)
def test_check_finds_a_fault_at_its_line(step, cause, tmp_path):
    path = tmp_path / "tale.yaml"
    path.write_text("stats: {gold: 0}\nstories:\n  tale:\n    - Fine.\n")
    assert ts.check_file(path) == "1 story, 0 items"
    path.write_text(path.read_text() + f"    - {step}\n")
    with pytest.raises(ts.DataError) as caught:
        ts.check_file(path)
    assert [it.line for it in caught.value.faults] == [5] and cause in str(caught.value)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("{while: true, set: flags.a += 1}", "while no time passed"),
        ("{while: true, wait: 0}", "while no time passed"),
        ("goto: tale", "while no time passed"),
        ("{while: true, set: flags.a = flags.a * 9 + 2}", "a number has grown past"),
        ("{set: flags.a = 'x', then: {while: true, set: flags.a += flags.a}}", "a text has grown"),
        ("call: tale", "40 deep"),
        ("wait: 1 // flags.a", "by zero"),
        ("set: flags.a = 'x' * 99", "a text is no number"),
        ("{move: smiht, to: [1, 1]}", 'did you mean "smith"'),
    ],
)
def test_a_runaway_is_stopped_with_its_line(step, cause, caplog, monkeypatch):
    monkeypatch.setattr("tilestep.stories._run.LOOP_LIMIT", 500)
    game = Village(f"stories:\n  tale:\n    - {step}\n").start("tale")
    assert "s.yaml:3: " in caplog.text and cause in caplog.text
    assert not game.stories.busy and not game.flags.a


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda s: s.choose("Well?", ["Yes", "No"]), "give the options one by one"),
        (lambda s: s.wait("1"), "a time is a number of seconds"),
        (lambda s: s.move(7, (1, 1)), "give a figure by its name"),
        (lambda s: s.move("smith", ts.FaceDirection.RIGHT), "a way is a plan"),
        (lambda s: s.shop("coin", sells=["potion"]), "items with their prices"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_explained(slip, cause, caplog):
    game = Village(ts.story(slip, name="tale")).start("tale")
    assert cause in caplog.text and not game.stories.busy


def test_names_that_the_game_lacks_are_reported_on_the_first_tick(caplog):
    text = "commands: [dance]\nstories:\n  a: [set_tile: wal, {move: hero, plan: jig}, dance: {}]"
    text += "\n  b: {floor: celar, steps: Hi}"
    Village(text).world.tick()
    found = [it.message.split(";")[0] for it in caplog.records]
    assert found == [
        's.yaml:1: unknown story "dance"',
        's.yaml:3: unknown tile "wal"',
        's.yaml:3: unknown plan "jig"',
        's.yaml:4: unknown floor "celar"',
    ]


OPERATORS = ["+", "-", "*", "//", "%", "<", "<=", "==", "!=", "and", "or"]
SUMS = st.recursive(
    st.sampled_from(["0", "1", "7", "-3", "flags.a"]),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(OPERATORS), inner),
        st.builds("(not {})".format, inner),
        st.builds("({} < {} <= {})".format, inner, inner, inner),
        st.builds("({} if {} else {})".format, inner, inner, inner),
        st.builds("max({}, abs({}))".format, inner, inner),
    ),
    max_leaves=10,
)


@settings(max_examples=100)
@given(SUMS)
def test_an_expression_means_what_it_does_in_python(text):
    stories = ts.Stories.of(ts.World())
    stories.add(ts.load_stories("s", text=f"stories: {{s: [set: 'flags.b = {text}']}}"))
    stories.flags.a = 5
    try:
        wanted = eval(text, {"flags": stories.flags})
    except ZeroDivisionError:
        with pytest.raises(ts.DataError):
            stories.world.run(stories.start("s"))
    else:
        stories.world.run(stories.start("s"))
        assert stories.flags.b == wanted


PIECES = [
    *"{}[]():,'\"-.\n #*&\\\0é", "  ", "{}", "[]", "while", "break", "goto", "end", "if", "at",
    "flags", "None", "lambda: 0", "1e999", "9" * 30, "[x for x in bag]", "f'{1}'", "s", "with",
]  # fmt: skip


def test_a_mangled_file_is_refused_with_lines_or_else_plays(caplog, monkeypatch):
    monkeypatch.setattr("tilestep.stories._run.LOOP_LIMIT", 500)
    chance, played = random.Random(21), 0
    for _ in range(300):
        text = chance.choice([SHOW, HUNG])
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(PIECES) + text[at + chance.choice([0, 1, 5]) :]
        try:
            book = ts.load_stories("s.yaml", text=text)
        except ts.DataError as error:
            assert all(1 <= it.line <= text.count("\n") + 1 for it in error.faults)
            continue
        game, played = Village(book, cheer), played + 1
        for name in book.stories:
            game.stories.start(name)
        game.answer(*[0] * 8)
    assert played > 30
    failures = [it.exc_info[1] for it in caplog.records if it.exc_info]
    assert all(isinstance(it, ts.DataError) or "argument" in str(it) for it in failures)


def test_a_walk_that_does_not_get_through_is_a_warning_and_the_story_goes_on(caplog):
    game = Village("stories:\n  a:\n    - {move: smith, plan: [right: 9]}\n    - Oof.").start("a")
    assert game.finish() == ["Oof."] and 's.yaml:3: "smith" did not get through' in caplog.text


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        ("on: talk, who: Smith", 'did you mean "smith"'),
        ("on: tlak", 'did you mean "talk"'),
        ("who: smith", 'no "on"'),
        ("on: walk", None),
        ("on: defeat, who: dragon", None),
        ("on: plate, who: plate", None),
    ],
)
def test_a_story_that_nothing_would_set_off_is_a_warning(head, cause, caplog):
    Village(f"stories: {{a: {{{head}, steps: Hi}}}}").world.advance(0.1)
    assert [cause in it.message for it in caplog.records] == ([True] if cause else [])


def test_a_misspelt_currency_is_reported(caplog):
    Village("stats: {gold: 9}\nstories: {a: [shop: {currency: glod, sells: {x: 1}}]}").start("a")
    assert 's.yaml:2: unknown currency "glod"; did you mean the stat "gold"' in caplog.text
