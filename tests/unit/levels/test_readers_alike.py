"""What all readers of level files do alike."""

import pytest

from tilestep import DataError, load_sokoban, load_stage, load_tiled
from tilestep.cli._levels import is_sound

SLC = """<SokobanLevels><LevelCollection>
<Level Id="{}"><L>#####</L><L>#@$.#</L><L>#####</L></Level>
</LevelCollection></SokobanLevels>"""
TMX = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<properties><property name="title">{}</property></properties>
</map>"""
XML = [pytest.param(load_sokoban, SLC, id="slc"), pytest.param(load_tiled, TMX, id="tmx")]
GOOD, BROKEN = "#####\n#@$.#\n#####\n", "#####\n#@$ #\n#####\n"


def only_fault(load, text):
    with pytest.raises(DataError) as caught:
        load("level", text=text)
    (fault,) = caught.value.faults
    return fault


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("load", "text"), XML)
def test_an_unclosed_element_is_named_with_its_true_line(load, text, ending):
    cut = "\n\n" + text.rpartition("</")[0]
    fault = only_fault(load, cut.replace("\n", ending))
    assert fault.line == 5
    assert fault.cause.endswith("from line 3 is not closed")


@pytest.mark.parametrize(("load", "text"), XML)
def test_declared_defaults_are_refused(load, text):
    fault = only_fault(load, '<!DOCTYPE a [<!ATTLIST Level Note CDATA "long">]>' + text)
    assert "declar" in fault.cause


def test_a_dtd_that_only_describes_a_collection_is_passed_over():
    head = "<!DOCTYPE a [<!ELEMENT L (#PCDATA)><!ATTLIST Level Id CDATA #REQUIRED>]>"
    assert load_sokoban("a.slc", text=head + SLC.format("One")).puzzle(1).title == "One"


def test_a_named_letter_is_not_lost_from_a_map():
    head = '<!DOCTYPE map SYSTEM "map.dtd">'
    assert load_tiled("a.tmx", text=head + TMX.format("Caf&eacute;")).level.title == "Café"
    assert only_fault(load_tiled, head + TMX.format("&nope;")).cause == 'unknown entity "nope"'


@pytest.mark.parametrize(
    ("load", "text"),
    [
        (
            load_stage,
            "world 9 9\n" + "".join(f"layer a{n} PropsBack 1\nendlayer\n" for n in range(200)),
        ),
        (load_sokoban, "#########\n#@$.\t#\n#########\n\n" * 200),
    ],
    ids=["stage", "sokoban"],
)
def test_a_list_of_warnings_that_is_cut_says_so(load, text):
    causes = [warning.cause for warning in load("level", text=text).warnings]
    assert len(causes) == 101
    assert causes[-1] == "no more warnings are listed after the first 100"


@pytest.mark.parametrize(("levels", "plays"), [([BROKEN, GOOD], True), ([BROKEN, BROKEN], False)])
def test_play_takes_a_collection_while_any_level_is_sound(levels, plays, tmp_path, capsys):
    (file := tmp_path / "set.sok").write_text("\n".join(levels))
    assert is_sound(str(file), {}) is plays
    assert ("level 1: 1 box but 0 goals" in capsys.readouterr().err) is not plays
