"""Sokoban collections, as people write them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilestep import DataError, load_sokoban
from tilestep.levels._sokoban.file import summarise

A = "#####\n#@$.#\n#####"
B = "  ####\n###  #\n#+$* #\n#   ##\n#####"
A_ROWS = ("#####", "#@$.#", "#####")
B_ROWS = ("  ####", "###  #", "#+$* #", "#   ##", "##### ")


def read(text, **options):
    return load_sokoban("set.sok", text=text, **options)


def faults(text):
    with pytest.raises(DataError) as caught:
        read(text)
    return [f"{fault.line}: {fault.cause}" for fault in caught.value.faults]


def slc(*boards, head=""):
    levels = "".join(
        f'<Level Id="L{n}">\n' + "".join(f"<L>{row}</L>\n" for row in it.split("\n")) + "</Level>\n"
        for n, it in enumerate(boards, 1)
    )
    return f'{head}<SokobanLevels><Title>Café</Title><LevelCollection Copyright="Me">\n{levels}' + (
        "</LevelCollection></SokobanLevels>"
    )


@pytest.mark.parametrize(
    "layout",
    [
        "One\n{A}\n\nTwo\n{B}",
        "One\n{A}\nTwo\n{B}\n",
        "; One\n\n{A}\n\n; Two\n\n{B}\n\nThe end",
        "; Set\n; by me\n;\n; One\n\n{A}\n\n; Two\n\n{B}",
        "Some prose\nthat runs on.\nOne\n{A}\n\nTwo\n{B}",
        "{A}\nOne\n\n{B}\nTwo",
        "My set\n\n{A}\n; One\n\n{B}\n; Two\n",
        "{A}\n\n; One\n\n{B}\n\n; Two\n",
        "Title: Set\n\n{A}\nTitle: One\nAuthor: Me\n\n{B}\ntitle:Two",
        "{A}\nTitle: One\n{B}\nTitle: Two",
        "{A}\n\nTitle: One\n\n{B}\n\nTitle: Two",
        "Title: Set\n\nTitle: One\nAuthor: Me\n{A}\n\nTitle: Two\nAuthor: Me\n{B}",
        "Title: One\n\n{A}\n\nTitle: Two\n\n{B}",
        ";1\n{A}\nTitle: One\nComment:\n#####\n\nx\nComment-End:\n\n;2\n{B}\nTitle: Two",
        "One\n{A}\nAuthor: Me\nSolution\nR\n\nTwo\n{B}\nAuthor: Me",
        "##########\n# My set #\n##########\n\nOne\n{A}\n\n----------\nTwo\n{B}\n**********",
        "# One\n{A}\n\n# Two\n{B}",
        "One\n{A}\n-----\nTwo\n-----\n{B}",
    ],
)
def test_titles_stay_with_their_levels(layout):
    collection = read(layout.format(A=A, B=B))
    assert [(it.title, it.rows) for it in collection.puzzles] == [("One", A_ROWS), ("Two", B_ROWS)]
    assert collection.warnings == ()


@pytest.mark.parametrize("title", ["#1", "## 12", "12", "1.", "Level 1: Go", "Up #2", "1-2", "bob"])
def test_a_title_is_not_taken_for_a_row(title):
    (it,) = read(f"{title}\n{A}").puzzles
    assert (it.title, it.rows) == (title.removeprefix("## "), A_ROWS)


@pytest.mark.parametrize(
    "text",
    [
        B.replace(" ", "-"),
        B.replace(" ", "_"),
        "\n".join(B_ROWS),
        "\ufeff" + B.replace("\n", "\r\n") + "\r\n\x1a",
        B.replace("\n", "\r"),
        B.replace("\n", " \t\n"),
        B.replace(" ", "\xa0"),
        "\t" + B.replace("\n", "\n\t"),
        "   " + B.replace("\n", "\n   "),
        B.replace("+$*", "PbB"),
        B.replace("* #", "* #  ; the start"),
        "2-4#|3#2-#|#+$*-#|#3-2#|5#",
        "2-2(2#)|\n3#2-#|#+$*-#|\n#3-2#|5#",
        "2 4#\n3#2 #\n#+$* #\n#3 2#\n5#",
        slc(B),
        slc(B, head='\ufeff\n<?xml version="1.0"?><!DOCTYPE SokobanLevels SYSTEM "none.dtd">'),
    ],
)
def test_spellings_give_one_board(text):
    for given_as in (text, text.encode()):
        collection = read(given_as)
        assert ([it.rows for it in collection.puzzles], collection.warnings) == ([B_ROWS], ())


def test_packed_levels_need_no_blank_line_between_them():
    assert len(read("5#|#@$.#|5#\n5#|#.$@#|5#").puzzles) == 2


def test_a_row_of_floor_does_not_split_a_level():
    assert read(f"{A}\n-\n##").puzzles[0].rows == (*A_ROWS, "     ", "##   ")


def test_notes_are_kept():
    text = f"Title: Set\nAuthor: Zoë\n\n{A}\nID: 7\nTitle: One\nComment:\na\n\nb\nComment-End:"
    collection = read(text.encode())
    (it,) = collection.puzzles
    assert (collection.title, it.author, it.comment, it.line) == ("Set", "Zoë", "a\n\nb", 4)
    assert it.properties == {"id": "7"}
    assert (it.player, it.boxes, it.goals, len(it.walls)) == ((1, 1), {(2, 1)}, {(3, 1)}, 12)


def test_xml_has_the_encoding_that_it_declares():
    head = '<?xml version="1.0" encoding="ISO-8859-1"?>'
    collection = read(slc(A, B, head=head).encode("latin-1"))
    assert (collection.title, collection.puzzles[1].title) == ("Café", "L2")
    assert collection.puzzles[1].author == "Me"


@pytest.mark.parametrize(
    ("board", "fault"),
    [
        ("#####\n#@$x#\n#####", '6: level 2: unknown cell "x"'),
        ("##o##\n#@$.#\n#####", '5: level 2: unknown cell "o"'),
        ("######\n#@$. #\n#oops#\n######", '7: level 2: unknown cell "o"'),
        ("#####\n# $.#\n#####", "5: level 2: there is no player"),
        ("#####\n#@$.#\n# @ #\n#####", "7: level 2: a second player"),
        ("#####\n#@$$#\n#.###\n###", "5: level 2: 2 boxes but 1 goal"),
        ("#####\n#@  #\n#####", "5: level 2: there is no box"),
        ("#####\n#@$.#\n#   \n#####", "7: level 2: the wall is open"),
        ("5#|#@$.#|2(5#", '5: level 2: a "(" is never closed'),
        ("5#|#@$.#|5#3", '5: level 2: the count "3"'),
        ("5#|#@$.#|0#", "5: level 2: a count must be"),
    ],
)
def test_a_broken_level_is_reported_and_keeps_its_place(board, fault):
    text = f"{A}\n\n{board}\n\n{B}"
    (found,) = faults(text)
    assert found.startswith(fault)
    first, broken, last = (kept := read(text, keep_broken=True)).puzzles
    assert (first.rows, last.rows, last.number) == (A_ROWS, B_ROWS, 3)
    assert kept.warnings == broken.faults != ()
    with pytest.raises(DataError):
        broken.level()


def test_every_fault_is_reported_at_once():
    bad = A.replace("@", " ")
    assert [it.split(":")[0] for it in faults(slc(bad, A, bad))] == ["3", "13"]
    assert len(faults(f"{bad}\n\n" * 300)) == 101


@pytest.mark.parametrize(
    ("text", "count", "warning"),
    [
        (f"{A}\nComment:\nno end\n\n{B}\nComment:\nComment-End:", 2, "4: .*never closed"),
        (f"{A}\nComment:\n{B}\nComment-End:", 1, "4: .*holds a board"),
        (f"{A}\n\n# $ #", 1, "5: .*piece of a level"),
        ("##########\n#@$.\t #\n##########", 1, "2: a tab"),
        (f"Café\n{A}".encode("latin-1"), 1, "1: .*UTF-8"),
        (slc(A).replace("Title>", "Titel>"), 1, '1: .*did you mean "Title"'),
        (slc(A).replace("Id=", 'Height="4" Id='), 1, "2: .*has 3 rows"),
        ("##*##\n#@$.#\n#####", 1, "1: .*only boxes"),
    ],
)
def test_what_is_doubtful_is_a_warning(text, count, warning):
    collection = read(text)
    (found,) = collection.warnings
    assert len(collection.puzzles) == count and re.match(f"set.sok:{warning}", str(found))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no Sokoban level"),
        (A.encode("utf-16"), "UTF-8"),
        ("x" * 8_000_001, "larger than"),
        ("\n" * 500_001, "lines; split"),
        ("2#" * 100_001, "characters"),
        ("#@$.|9999(9999(9999(9999#)))", "cells; split"),
        ("#@$.|3000#|#", "cells a side"),
        ("#@$.|2000(2000#|)\n\n" * 9, "cells; split"),
        ("#@$.|" + "(" * 99 + "#" + ")" * 99, "nested"),
        (slc(A)[:-5], "well-formed"),
        (slc(A, head='<!DOCTYPE a [<!ENTITY b "c">]>'), "entities"),
        (slc(A, head='<?xml version="1.0" encoding="x"?>').encode(), "encoding"),
        (slc(A).replace("Level ", "Levle ").replace("/Level>", "/Levle>"), "did you mean"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals(text, cause):
    assert cause in faults(text)[0]


def test_a_summary(tmp_path):
    (path := tmp_path / "a.xsb").write_text(f"{A}\n\n{B}")
    assert summarise(path) == ("2 Sokoban levels, 3 boxes, 30 walls, up to 6 by 5 cells", ())
    with pytest.raises(DataError, match="cannot read"):
        summarise(tmp_path / "none.xsb")


@st.composite
def boards(draw):
    width, boxes = draw(st.integers(1, 12)), draw(st.integers(1, 3))
    cells = ["@", *"$." * boxes, *draw(st.text(" #*", max_size=20))]
    cells = "".join(draw(st.permutations(cells + [" "] * (-len(cells) % width))))
    inner = [f"#{cells[at : at + width]}#" for at in range(0, len(cells), width)]
    return ("#" * (width + 2), *inner, "#" * (width + 2))


@settings(max_examples=60)
@given(st.lists(boards(), min_size=1, max_size=3), st.sampled_from("-_"), st.sampled_from("|\n"))
def test_run_lengths_round_trip(levels, floor, between):
    def packed(row):
        return re.sub(r"(.)\1+", lambda run: f"{len(run[0])}{run[1]}", row.replace(" ", floor))

    text = "\n\n".join(between.join(map(packed, rows)) for rows in levels)
    assert [it.rows for it in read(text).puzzles] == levels


@settings(max_examples=150)
@given(st.integers(0, len(B) - 1), st.sampled_from("#@$.* xé3(|;\t"))
def test_one_slip_never_loses_a_level_silently(at, letter):
    text = f"{A}\n\n{B[:at]}{letter}{B[at + 1 :]}\n\n{A}"
    collection = read(text, keep_broken=True)
    assert len(collection.puzzles) == 3 or collection.warnings
    assert collection.puzzles[0].rows == collection.puzzles[-1].rows == A_ROWS
