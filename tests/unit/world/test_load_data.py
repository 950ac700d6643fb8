"""A game's own YAML, read into dataclasses."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import Enum
from typing import Annotated

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tilestep import DataError, load_data


class Mood(Enum):
    CALM = 1
    VERY_CROSS = 2


@dataclass(frozen=True)
class Trap:
    damage: Annotated[int, range(1, 10)]
    delay: Annotated[float, range(6)] = 0.5
    at: tuple[int, int] = (0, 0)
    sound: Annotated[str, "sound"] | None = None
    mood: Mood = Mood.CALM
    is_hidden: bool = False
    notes: list[str] = field(default_factory=list)

    def __post_init__(self):
        if self.is_hidden and self.damage > 5:
            raise ValueError("a hidden trap does 5 damage at most")


def read(text):
    return load_data("t.yaml", Mapping[str, Trap], text=text, names={"sound": ["snap"]})


def test_every_kind_of_field_is_read():
    text = """
    Pit: {damage: 2, delay: 5, at: [3, -4], sound: snap, mood: Very cross, Is-Hidden: yes}
    dart: {damage: 9, notes: [no, 12], sound: null}
    """
    assert read(text) == {
        "Pit": Trap(2, 5.0, (3, -4), "snap", Mood.VERY_CROSS, True),
        "dart": Trap(9, notes=["no", "12"]),
    }


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{damage: 10}", '"damage" must be a whole number from 1 to 9, not "10"'),
        ("{damage: 1, delay: nan}", '"delay" must be a number from 0 to 5, not "nan"'),
        ("{damage: 1, delay: 5.5}", '"delay" must be a number from 0 to 5, not "5.5"'),
        ("{damage: 1, at: [1]}", '"at" must have 2 items, not 1'),
        ("{damage: 1, notes: x}", '"notes" must be a list, not "x"'),
        ("{damage: 1, sound: snip}", 'unknown sound "snip"; did you mean "snap"?'),
        ("{damge: 1}", 'unknown key "damge"; did you mean "damage"?'),
        ("{delay: 1}", '"pit" needs "damage"'),
        ("{damage: 6, is_hidden: on}", "a hidden trap does 5 damage at most"),
    ],
)
def test_a_fault_has_its_line_and_cause(entry, cause):
    with pytest.raises(DataError) as caught:
        read(f"dart: {{damage: 1}}\npit: {entry}")
    assert str(caught.value) == f"t.yaml:2: {cause}"


def test_all_faults_come_at_once():
    with pytest.raises(DataError) as caught:
        read("a: {damage: x, is_hidden: on}\nb: 3\nc: {damage: 0}")
    assert [fault.line for fault in caught.value.faults] == [1, 2, 3]


def test_an_annotation_that_cannot_be_read_is_the_programmers_error():
    with pytest.raises(TypeError, match="cannot read"):
        load_data("t.yaml", set[int], text="[1]")


@given(st.builds(Trap, st.integers(1, 9), st.floats(0, 5), st.tuples(*[st.integers(-9, 9)] * 2)))
def test_what_yaml_writes_is_read_back(trap):
    assert read(yaml.safe_dump({"it": asdict(trap) | {"mood": "calm"}})) == {"it": trap}
