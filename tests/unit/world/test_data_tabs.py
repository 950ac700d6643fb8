"""YAML that is indented with tabs."""

import pytest

from tilestep import DataError, load_rules

SPACES = "cells:\n  hall:\n    - at: [1, 2]\n      solid: yes\n\n    - at: [0, 0]\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        SPACES.replace("  ", "\t"),
        SPACES.replace("  ", "\t").replace("- ", "-\t"),
        "\ufeffcells:\n\thall:\n\t\t- at: [1, 2]\n\t\t  solid: yes\n\t\n\t\t- at: [0, 0]\n",
        SPACES.replace("  hall", "\thall"),
    ],
)
def test_tabs_mean_what_spaces_do(text, end):
    assert load_rules("r", text=text.replace("\n", end)) == load_rules("r", text=SPACES)


def test_a_tab_whose_width_changes_the_meaning_is_a_fault():
    with pytest.raises(DataError, match="r:3: this line is indented with a tab"):
        load_rules("r", text="rules:\n  1:\n\tsolid: yes\n")


@pytest.mark.parametrize(
    ("last", "fault"), [("\t2: sold", 'r:3: unknown flag "sold"'), ("\t2: [a}", "r:3: not valid")]
)
def test_another_fault_is_not_blamed_on_the_tabs(last, fault):
    with pytest.raises(DataError, match=fault):
        load_rules("r", text=f"rules:\n\t1: solid\n{last}\n")
