"""Lines and steps as they are typed into the inspector."""

import pytest

from tilestep import Conversations, DataError, Stories, World, load_stories
from tilestep.stories._internal import read_lines


def play(text, *answers):
    world, said, answers = World(), [], list(answers)
    stories, talks = Stories.of(world), Conversations.of(world)
    stories.add(read_lines("it", "Sign (Story Lines)", text, {}))
    stories.start("it")
    for _ in range(20):
        world.tick()
        if (prompt := talks.prompt) is not None:
            said.append(f"{prompt.speaker}> {prompt.text}" if prompt.speaker else prompt.text)
            talks.answer(answers.pop(0) if prompt.choices else 0)
    return said, dict(stories.bag)


@pytest.mark.parametrize(
    "line",
    [
        "Halt: who goes there?", "Ann: Hello", "Wait: I know you!", "note: it is 12:30",
        '"Run," she said.', '"Run!"', "*sigh*", "[The door creaks]", "#1 fan", "yes", "end",
        "100% sure & more", "take care of yourself", "Set: a fine word.", "¿Qué tal? 你好",
        "\u2014 Bonjour\xa0!", "Ann\uff1aHello", "Room # 5", "cre\u0300me",
    ],
)  # fmt: skip
def test_a_line_is_said_as_it_was_typed(line):
    assert play(line)[0] == [line]


SCRIPT = """\
# The toll.
give: {coin: 2}
if: flags.paid
  Oh, it is you.
else:
  A coin for the key?
  speaker: Ann
  - Yes: gladly
    enabled: bag.coin
    take: coin
    give: key
  - No
    Suit yourself.
You have {bag.coin}.
"""


@pytest.mark.parametrize(
    "text",
    [SCRIPT, SCRIPT.replace("  ", "\t"), "\ufeff" + SCRIPT.replace("\n", " \r\n\r\n"),
     SCRIPT.replace("  ", "\xa0\xa0"), SCRIPT.replace("- ", "-\xa0").replace("# ", "#\t"),
     SCRIPT.replace("give: ", "give\uff1a").replace("enabled: ", "enabled\uff1a"),
     SCRIPT.replace("give: key", "\u200bgive: key\u200b"), "#\n" + SCRIPT,
     SCRIPT.replace("give: key", "give: key  # It's her spare.")],
)  # fmt: skip
def test_steps_branch_by_their_indentation(text):
    assert play(text, 0) == (["Ann> A coin for the key?", "You have 1."], {"coin": 1, "key": 1})
    assert play(text, 1)[0][1:] == ["Suit yourself.", "You have 2."]


def test_names_that_look_alike_are_alike():
    text = "give: cre\u0300me\ngive: iron\xa0ore\nif: bag.crème\xa0and bag['iron ore']\n  Both."
    assert play(text) == (["Both."], {"crème": 1, "iron ore": 1})


def test_speech_with_a_dash_may_have_a_speaker_and_answers():
    assert play("\u2014 Well?\n  speaker: Ann\n  - Yes\n    give: key", 0) == (
        ["Ann> \u2014 Well?"],
        {"key": 1},
    )


def test_steps_may_have_the_dashes_of_a_story_file():
    assert play('- give: key\n- say: "A: b"\n- give:\n    coin: 2') == (
        ["A: b"],
        {"key": 1, "coin": 2},
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Give: key", 'write "give: key" to do this, or "say: Give: key" to say it'),
        ("giv: key", 'write "give: key"'),
        ("give key", 'write "give: key"'),
        ("if flags.met:", 'write "if: flags.met"'),
        ("if: flags.met", "nothing is indented below"),
        ("set: met", 'write it as "flags.met = true"'),
        ("give: 3 coins", "write a count as in"),
        ("give: [key", "not valid YAML"),
        ("A lone { brace", "has a lone brace"),
        ("\u2013 Yes\n  give: key", 'begin an answer with "- "'),
        ("\u2022 Yes\n  Thanks.", 'begin an answer with "- "'),
        ("-Yes\n  give: key", 'begin an answer with "- "'),
        ("wait: 0,5", "write a number with no comma"),
        ("else: Bye", '"else" needs "if"'),
    ],
)
def test_a_slip_is_told_with_its_node_and_line(line, cause):
    with pytest.raises(DataError) as raised:
        play(f"Hello.\n\n{line}")
    assert str(raised.value).startswith("Sign (Story Lines):3: ") and cause in str(raised.value)


def test_a_story_file_warns_of_a_flag_that_is_nearly_one_that_it_sets(caplog):
    text = """stories:
  a: [set: flags.met_smith = true, set: flags.door1 = 1]
  b: [{if: flags.met_smiht or flags.door2 or flags.other, say: Hi}]"""
    Stories.of(world := World()).add(load_stories("it.yaml", text=text))
    world.tick()
    assert caplog.messages == [
        'it.yaml:3: nothing sets the flag "met_smiht"; did you mean "met_smith"?'
    ]
