"""Changing a YAML file's entries, as the editor's Tile Rules panel does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilestep import DataError, load_rules
from tilestep._data.rewriting import Rewriter

RULES = """\
# What each tile does.
rules:
  0:     solid    # the void

  # The ground.
  ice: slippery  # careful
  plate: { on_enter: onto_plate,
           on_leave: off_plate }

  # What stands in the way.
  wall: &wall [solid, opaque]
  pillar: *wall
  door:
    # Until it is opened.
    solid: yes
    on_hit: "knock(times=2, loud=true)"  # twice

# Cells come last.
cells:
  Cellar:
  - {at: [1,2], cost: 2.50}
"""
NAMES = {name: num for num, name in enumerate(["ice", "plate", "wall", "pillar", "door", "mud"], 1)}
SAVED = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "wide": lambda text: text.replace("\n  ", "\n    ").replace("\n      ", "\n        "),
    "title": lambda text: "---\n\n" + text,
    "capitals": lambda text: text.replace("rules:", "Rules:"),
}


def changed(text, *edits):
    file = Rewriter("rules.yaml", text)
    for name, value in edits:
        file.put("rules", name, value)
    return file.text()


def rules_in(text):
    book = load_rules("rules.yaml", text=text, names=NAMES)
    return book.tiles, book.cells


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_only_the_changed_lines_differ(saved):
    wanted = RULES.replace("ice: slippery  #", "ice: solid     #")
    wanted = wanted.replace("# twice\n", "# twice\n  mud: {cost: 3}\n")
    assert changed(saved(RULES)) == saved(RULES)
    assert changed(saved(RULES), ("ice", "solid"), ("mud", {"cost": 3})) == saved(wanted)


def test_a_block_stays_a_block():
    door = {"solid": "yes", "on_hit": "knock(times=2, loud=true)", "opaque": True}
    wanted = RULES.replace("# twice\n", "# twice\n    opaque: true\n")
    assert changed(RULES, ("door", door)) == wanted


def test_those_that_share_an_anchor_keep_their_value():
    tiles, _ = rules_in(changed(RULES, ("wall", "solid")))
    assert (tiles[NAMES["wall"]].opaque, tiles[NAMES["pillar"]].opaque) == (False, True)


def test_a_renamed_entry_keeps_its_place_and_comment():
    file = Rewriter("rules.yaml", RULES)
    file.rename("rules", "ice", "mud")
    assert file.text() == RULES.replace("ice: slippery", "mud: slippery")


def test_a_file_is_begun_and_emptied():
    begun = changed("# Mine.\n", ("ice", "slippery"))
    assert begun == "# Mine.\nrules:\n  ice: slippery\n"
    assert changed(begun, ("ice", None)) == "# Mine.\nrules:\n"


def test_a_file_with_tabs_means_the_same_afterwards():
    text = "rules:\n\t# Cold.\n\tice: slippery\n\tdoor:\n\t\tsolid: true\n"
    after = changed(text, ("mud", "solid"))
    assert "# Cold." in after
    assert rules_in(after) == rules_in(text + "\tmud: solid\n")


@pytest.mark.parametrize("name", ["null", "a: b", "# x", "*star", "yes", "1e3", "it's"])
def test_a_name_stays_text(name):
    text = changed(RULES, (name, "solid"))
    assert load_rules("rules.yaml", text=text, names=NAMES | {name: 9}).tiles[9].solid


@pytest.mark.parametrize("text", ["rules: [", "- a list", "a: 1\na: 2"])
def test_a_faulty_file_is_refused_with_its_line(text):
    with pytest.raises(DataError, match=r"rules.yaml:\d"):
        Rewriter("rules.yaml", text)


VALUES = [None, "solid", ["solid", "opaque"], {"cost": 2}, {"solid": True, "on_hit": "a(b=1, c=2)"}]


@settings(max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([*NAMES]), st.sampled_from(VALUES)), max_size=4))
def test_any_edits_hold_and_no_comment_is_lost(edits):
    text, (tiles, cells) = RULES, rules_in(RULES)
    for name, value in edits:
        text = changed(text, (name, value))
        tiles.pop(NAMES[name], None)
        if value is not None:
            tiles |= rules_in(changed("", (name, value)))[0]
    assert rules_in(text) == (tiles, cells)
    for comment in (line[line.index("#") :] for line in RULES.splitlines() if "#" in line):
        assert text.count(comment) == 1
