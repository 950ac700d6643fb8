"""A file past a limit is refused before the slow reading, and a slip is blamed only once."""

import pytest

from tilestep import DataError, load_sokoban, load_stage
from tilestep.levels._sokoban import file as _sokoban_file
from tilestep.levels._stage import reader as _stage_reader


def faults(load, text):
    with pytest.raises(DataError) as caught:
        load("level", text=text)
    return [(fault.line, fault.cause) for fault in caught.value.faults]


@pytest.mark.parametrize(
    "line", ["tile_rect t 0 0 4096 2048", '\tTILE_RECT "a b" -1 .5 4096.0 2048']
)
def test_a_stage_is_measured_before_it_is_read(line, monkeypatch):
    monkeypatch.delattr(_stage_reader.StageReader, "_values")
    assert faults(load_stage, "world 9 9\n" + f"{line} 0 1 1 1\n" * 3) == [
        (4, "the stage has more than 16,777,216 cells of tiles")
    ]


@pytest.mark.parametrize(
    "form", ["{}\n\n", "<Level><L>{}</L></Level>\n\n"], ids=["plain text", "slc"]
)
def test_a_collection_is_measured_before_it_is_unpacked(form, monkeypatch):
    monkeypatch.setattr(_sokoban_file, "make_puzzles", lambda reading: ())
    head, tail = ("<SokobanLevels>", "</SokobanLevels>") if "<" in form else ("", "")
    full = head + form.format("2048#|#@$.2043-#|" + "#2046-#|" * 2045 + "2048#") * 4
    assert not load_sokoban("at the limit", text=full + tail).warnings
    assert faults(load_sokoban, full + form.format("5#|#@$.#|5#") + tail) == [
        (9, "the levels have more than 16,777,216 cells; split the file")
    ]


@pytest.mark.parametrize(
    ("text", "typed", "meant"),
    [
        ("layer a PropsBack 1\nEnd Layer", "End Layer", "endlayer"),
        ("battle_zone z 0 0 1 1 0 0 1 1\nend battle zone", "end battle zone", "endbattle_zone"),
        ("\nbattle zone z 0 0 1 1 0 0 1 1\nendbattle_zone", "battle zone", "battle_zone"),
        ("\nplayer spawn 1 1", "player spawn", "player_spawn"),
    ],
)
def test_a_command_with_a_space_in_it_is_one_fault(text, typed, meant):
    assert faults(load_stage, f"world 9 9\n{text}") == [
        (3, f'unknown command "{typed}"; did you mean "{meant}"?')
    ]


def test_a_comment_of_another_language_is_told_the_right_mark():
    assert faults(load_stage, "world 9 9\n//layer a PropsBack 1") == [
        (2, 'unknown command "//layer"; a comment begins with "#"')
    ]


def test_a_misspelt_level_is_blamed_and_the_reading_goes_on():
    rows = "<L>#####</L><L>#@$.#</L><L>#####</L>"
    levels = [f"<Levle>{rows}</Levle>", f"<Level>{rows.replace('.', ' ')}</Level>"]
    assert faults(load_sokoban, "<LevelCollection>\n{}\n{}</LevelCollection>".format(*levels)) == [
        (2, 'level 1: unknown element "Levle"; did you mean "Level"?'),
        (3, "level 2: 1 box but 0 goals; there must be as many of each"),
    ]


def test_levels_are_counted_before_the_xml_is_parsed():
    text = "<LevelCollection><!-- <Level> --> & \n" + "<Level/>\n" * 50_001
    assert faults(load_sokoban, text) == [(50_002, "more than 50,000 levels; split the file")]
