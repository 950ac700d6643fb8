"""Rules as data."""

import pytest

import tilestep as ts
from tilestep import FaceDirection as D
from tilestep.motion._rules.rule_file import read_rule

NAMES = {"wall": 1, "ledge": 2}
TEXT = """\
rules:
  wall: [solid, opaque]
  ledge: {one_way: down, no_enter: left, cost: 2.5}
  7: {on_enter: [coin, chime], stairs: attic}
cells:
  hall:
    - {at: [-1, 2], stairs: {floor: cellar, to: [3, 4], face: up}, on_hit: trap}
"""


def load(text):
    return ts.load_rules("r.yaml", text=text, names=NAMES)


def test_a_file_gives_plain_rules():
    assert load(TEXT) == ts.RuleBook(
        {
            1: ts.TileRule(solid=True, opaque=True),
            2: ts.TileRule(cost=2.5, no_enter={D.UP, D.LEFT}, no_leave={D.UP}),
            7: ts.TileRule(on_enter=("coin", "chime"), stairs=ts.Stairs("attic")),
        },
        {"hall": {(-1, 2): ts.TileRule(on_hit="trap", stairs=ts.Stairs("cellar", (3, 4), D.UP))}},
    )


def test_spelling_and_line_ends_change_nothing():
    typed = TEXT.replace("one_way: down", "One-Way: DOWN").replace("solid", "Solid")
    assert load("\ufeff# My rules\r\n\r\n" + typed.replace("\n", "\r\n")) == load(TEXT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules:\n  wal: solid", '2: unknown tile "wal"; did you mean "wall"?'),
        ("rules:\n  wall: soild", '2: unknown flag "soild"; did you mean "solid"?'),
        ("rules:\n  wall:\n    on_entr: x", '3: unknown key "on_entr"; did you mean "on_enter"?'),
        ("rules:\n  wall: {cost: 0}", '2: "cost" must be a number from 0.001'),
        ("rules:\n  wall: {cost: .nan}", '2: "cost" must be a number from 0.001'),
        ("rules:\n  wall: {one_way: sideways}", '2: unknown direction "sideways"'),
        ("rules:\n  wall: solid\n  1: opaque", '3: tile "1" already has a rule, on line 2'),
        ("rules:\n  wall: {stairs: {to: [1, 1]}}", '2: "stairs" needs "floor"'),
        ("cells:\n  a:\n    - solid: true", '3: a cell needs "at"'),
        ("cells:\n  a:\n    - {at: [1, 1], pushable: yes}", "3: a cell cannot be pushed"),
        ("cells:\n  a:\n    - at: [1, 1]\n    - at: [1, 1]", "4: the cell [1, 1] already has"),
    ],
)
def test_a_fault_has_file_line_and_cause(text, message):
    with pytest.raises(ts.DataError) as caught:
        load(text)
    assert [str(fault)[: len(message) + 7] for fault in caught.value.faults] == [
        f"r.yaml:{message}"
    ]


def test_check_takes_names_from_the_tile_file_beside_it(tmp_path):
    (path := tmp_path / "rules.yaml").write_text(TEXT)
    assert ts.check_file(path) == "3 tile rules, 1 cell rule, 3 triggers"
    (tmp_path / "tiles.yaml").write_text("tiles: {wall: 1}")
    with pytest.raises(ts.DataError, match=':3: unknown tile "ledge"'):
        ts.check_file(path)


def test_custom_data_gives_the_same_rule_and_unset_values_are_absent():
    data = {"solid": False, "cost": 2.5, "one_way": "down", "no_enter": ["left"], "on_hit": ""}
    assert read_rule(data) == load(TEXT).tiles[2]
    assert read_rule({"cost": 0.0}) == ts.TileRule()
    with pytest.raises(ts.DataError, match=r"^tile 5:1: unknown direction"):
        read_rule({"one_way": "dwn"}, "tile 5")
